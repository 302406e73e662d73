-- Runs a game that was made with the adventure kit.
require "moonkeep.kit.globals"
local advise = require "moonkeep.kit.advice"
local clock = require "moonkeep.kit.clock"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local files = require "moonkeep.kit.files"
local journal = require "moonkeep.kit.journal"
local migrations = require "moonkeep.persist.migrations"
local outside = require "moonkeep.kit.outside"
local requests = require "moonkeep.kit.requests"
local resuming = require "moonkeep.kit.resuming"
local scheduler = require "moonkeep.kit.scheduler"
local story = require "moonkeep.kit.story"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"

tracking.enabled = true

local function run_main(request, leave_open)
  files.top_level("main.lua", nil, function()
    for _, name in ipairs(engine.NAMES) do files.add(entities.declare("engine", name, {})) end
    files.chunk("main.lua")()
  end, leave_open)
  if not world.player then
    error('main.lua:1: the game needs a player: Player "name" { room = "first room" }', 0)
  end
  migrations.check(request.save_version)
end

function requests.start(request)
  outside.seed, story.dev, resuming.code = request.seed, request.dev, request.config.code
  if request.tool then require("moonkeep.tools." .. request.tool) end
  -- What a file prints as it loads was heard when the game was new.
  journal.replaying = request.moment ~= nil
  run_main(request)
  if request.moment then
    resuming.resume(request.steps, request.moment, request.drop)
  else
    resuming.begin()
  end
end

local function serve(request)
  if request["do"] == "migrate" then
    run_main(request, true)
    migrations.run(request)
    return {}
  end
  outside.wall_clock = request.time
  requests[request["do"]](request)
  resuming.checkpoint()
  return {
    room = world.label(world.get("room", world.player.room)),
    at_rest = not scheduler.stories[1],
    in_turn = story.in_turn() or clock.settling ~= nil,
    held = clock.settling ~= nil,
    ended = story.ended(),
    no_saving = engine.story.no_saving and tostring(engine.story.no_saving),
    next_wake = clock.next_wake(),
    moment = resuming.moment(),
  }
end

return function(request)
  local ok, result = pcall(serve, request)
  return ok and result or error(type(result) == "string" and advise(result) or result, 0)
end
