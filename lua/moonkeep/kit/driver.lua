-- Runs a game that was made with the adventure kit.
local additions = require "moonkeep.kit.additions"
local advise = require "moonkeep.kit.advice"
local bridge = require "moonkeep.persist.bridge"
local clock = require "moonkeep.kit.clock"
local effects = require "moonkeep.base.effects"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local files = require "moonkeep.kit.files"
local findings = require "moonkeep.kit.findings"
local input = require "moonkeep.kit.input"
local install_api = require "moonkeep.kit.globals"
local loading = require "moonkeep.persist.loading"
local migrations = require "moonkeep.persist.migrations"
local nondeterminism = require "moonkeep.kit.nondeterminism"
local removed = require "moonkeep.persist.removed"
local requests = require "moonkeep.kit.requests"
local resuming = require "moonkeep.kit.resuming"
local scheduler = require "moonkeep.kit.scheduler"
local tracking = require "moonkeep.base.tracking"
local translation = require "moonkeep.kit.translation"
local world = require "moonkeep.kit.world"

tracking.enable()
entities.on_persist(bridge.persist)

-- The requests that a tool adds.
local tool = {}

local function run_main(request, leave_open)
  install_api()
  files.top_level("main.lua", nil, function()
    for _, name in ipairs(engine.NAMES) do files.add(entities.declare("engine", name, {})) end
    files.chunk("main.lua")()
  end, leave_open)
  if not world.player then
    error('main.lua:1: the game needs a player: Player "name" { room = "first room" }', 0)
  end
  migrations.check(request.save_version)
end

local function start(request)
  nondeterminism.set_seed(request.seed)
  resuming.set_code(request.config.code)
  if request.dev then
    findings.enable()
    findings.watch_unsaved()
  end
  if request.tool then tool = require("moonkeep.tools." .. request.tool) end
  -- What a file prints as it loads was heard when the game was new.
  if request.moment then effects.set_mode "silent" end
  files.before_rows(function()
    run_main(request)
    additions.run(request.moment)
  end)
  scheduler.excuse(request.excused)
  if request["do"] == "upgrade" then
    require "moonkeep.kit.upgrade"(request)
  elseif request.moment then
    resuming.resume(request.moment, request.drop)
  else
    resuming.begin()
  end
end

local function serve(request)
  local name = request["do"]
  if name == "migrate" then
    run_main(request, true)
    migrations.run(request)
    return {}
  end
  removed.release()
  loading.forget_told_rows()
  nondeterminism.set_wall_clock(request.time)
  if name == "upgrade" then
    start(request)
    return {}
  end
  local answer = name == "start" and start or requests[name] or tool[name]
  answer(request)
  resuming.checkpoint()
  return {
    room = world.label(world.get("room", world.player.room)),
    at_rest = not scheduler.stories[1],
    in_turn = input.in_turn() or clock.settling ~= nil,
    held = clock.settling ~= nil,
    ended = input.ended(),
    doomed = engine.story.ending == "lost",
    no_saving = translation.show(engine.story.no_saving or nil),
    next_wake = clock.next_wake(),
    moment = resuming.moment(),
  }
end

return function(request)
  local ok, result = pcall(serve, request)
  return ok and result or error(type(result) == "string" and advise(result) or result, 0)
end
