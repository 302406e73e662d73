-- The requests that only `play --dev` makes.
local advise = require "moonkeep.kit.advice"
local clock = require "moonkeep.kit.clock"
local edit = require "moonkeep.kit.editing"
local environment = require "moonkeep.sandbox.environment"
local files = require "moonkeep.kit.files"
local findings = require "moonkeep.kit.findings"
local floors = require "moonkeep.kit.floors"
local geometry = require "moonkeep.kit.geometry"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local input = require "moonkeep.kit.input"
local losses = require "moonkeep.tools.losses"
local panels = require "moonkeep.kit.panels"
local resuming = require "moonkeep.kit.resuming"
local scheduler = require "moonkeep.kit.scheduler"
local showing = require "moonkeep.kit.showing"
local slips = require "moonkeep.tools.slips"
local speech = require "moonkeep.kit.speech"
local timers = require "moonkeep.kit.timers"
local tree = require "moonkeep.tools.inspector_tree"
local unsaved = require "moonkeep.tools.unsaved"
local world = require "moonkeep.kit.world"

local requests = {}

local function show(format, ...)
  local parts = {}
  for index = 1, select("#", ...) do parts[index] = format((select(index, ...))) end
  if parts[1] then speech.tell { kind = "output", text = table.concat(parts, "\t") .. "\n" } end
end

-- The window shows no descriptions, which is what `print` otherwise gives.
hooks.around_call("print", function(_, ...) show(files.env.tostring, ...) end)

local SETUP_LOCAL = 'the local "%s" changes after its `setup` has ended, and that is not saved. '
  .. "Declare it at the file's top level."

losses.watch()
losses.watch_functions()
hooks.on("script_stop", function(script)
  for _, it in ipairs(script.id and unsaved.locals() or {}) do
    hooks.loss(string.format(SETUP_LOCAL, it.name), it.place)
  end
end)

slips.in_declarations(findings.tell_once)
slips.in_play(findings.tell_once)

function requests.inspect(request)
  host.answer(tree.lines(request.toggled, request.search))
end

--- Runs a line of Lua. If it is an expression, shows its value.
function requests.run(request)
  local line, problem = environment.compile("return " .. request.code, "@console", files.env)
  if not line then line, problem = environment.compile(request.code, "@console", files.env) end
  if not line then error(problem, 0) end
  edit(function() show(tree.preview, line()) end)
end

local function middle_of(room)
  local floor = floors.of(room, world.player)
  local island = floors.islands(floor)[1]
  if not island then return world.player.x, world.player.y end
  local left, top, right, bottom = geometry.bounds(island[1])
  local middle = geometry.round { (left + right) / 2, (top + bottom) / 2 }
  return table.unpack(floors.place(floor, middle))
end

--- Skips what is under way, walks out of any dialogue, and arrives in a room or shows it.
function requests.jump(request)
  clock.run_while(input.blocked)
  resuming.checkpoint()
  local player, room = world.player, world.get("room", request.room)
  edit(function()
    local script = input.chooser()
    while script do
      scheduler.cancel(script)
      script = script.parent
    end
    if panels.kind(room) then return showing.show(room) end
    if room.walk then player.x, player.y = middle_of(request.room) end
    player.room = request.room
  end)
end

--- Answers with the first syntax error in these files, if there is one.
function requests.compile(request)
  for _, name in ipairs(request.files) do
    local ok, problem = pcall(files.chunk, name)
    if not ok then return host.answer(advise(problem)) end
  end
end

--- Answers with the game's time, and when its first timer is due.
function requests.time()
  host.answer { now = scheduler.now, due = timers.first() and timers.first().due }
end

return requests
