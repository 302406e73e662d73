-- The requests that `moonkeep check` makes while it plays. checker/survey.lua has the others.
local answers = require "moonkeep.tools.checker.answers"
local clock = require "moonkeep.kit.clock"
local commands = require "moonkeep.kit.commands"
local defaults = require "moonkeep.tools.checker.defaults"
local faults = require "moonkeep.tools.checker.faults"
local findings = require "moonkeep.kit.findings"
local functions = require "moonkeep.tools.checker.functions"
local gestures = require "moonkeep.tools.gestures"
local host = require "moonkeep.base.host"
local input = require "moonkeep.kit.input"
local json = require "moonkeep.base.json"
local kit_requests = require "moonkeep.kit.requests"
local losses = require "moonkeep.tools.losses"
local order = require "moonkeep.base.order"
local panels = require "moonkeep.kit.panels"
local parser = require "moonkeep.kit.parser"
local rebuilding = require "moonkeep.kit.rebuilding"
local scripts = require "moonkeep.tools.checker.scripts"
local story = require "moonkeep.kit.story"
local unsaved = require "moonkeep.tools.unsaved"
local world = require "moonkeep.kit.world"

-- Most of these VMs live for one action.
collectgarbage("incremental", 400)

local requests = {}

findings.enable()
losses.watch()

--- What has come to light since the last time.
function requests.observe()
  host.answer {
    faults = faults.take(), defaults = defaults(), disturbed = scripts.were_disturbed(),
    due_in = scripts.due_in(), input_blocked = input.blocked(), room = world.player.room,
    unsaved = unsaved.values, in_motion = findings.IN_MOTION,
  }
end

function requests.functions()
  host.answer(functions.list())
end

function requests.rebuilt(request)
  host.answer(functions.rebuilt(request.items))
end

function requests.ambients()
  host.answer(input.ended() and json.list() or unsaved.ambients())
end

--- Leaves only the ambient scripts that a load would start.
function requests.set_up_again()
  rebuilding.rebuild()
end

requests.idle, requests.run_ahead = scripts.idle, scripts.run_ahead

--- As `advance`, but a line that a load repeats does not make the clock wait.
function requests.pass_time(request)
  clock.set_pause(0)
  kit_requests.advance(request)
end

function requests.visit(request)
  local room = world.get("room", request.room)
  if not panels.kind(room) then return story.set(world.player, "room", request.room) end
  story.command { show = room }
end

function requests.open_rooms()
  local rooms = order.keys(world.room_files())
  for index, name in ipairs(rooms) do
    pcall(world.open_room, name)
    host.progress(index, #rooms)
  end
end

--- The commands that would reach a handler now. A refusal counts only if it is a function.
function requests.moves()
  local moves, asking = json.list(), input.chooser()
  if input.wanted() == "text" then return host.answer(answers(asking)) end
  if asking then
    for number in ipairs(asking.action.options) do moves[number] = tostring(number) end
    return host.answer(moves)
  end
  for _, command in ipairs(commands.available()) do
    local is_handled = command.handler or command.is_gift or not command.item
      and commands.handles(command.target, command.act)
    if is_handled or type(command.refusal) == "function" then
      moves[#moves + 1] = parser.words_for(command)
    end
  end
  for _, it in ipairs(input.wanted() and gestures.available() or {}) do
    moves[#moves + 1] = parser.words_for(it.command)
  end
  if gestures.can_look_round() then moves[#moves + 1] = "look" end
  host.answer(moves)
end

return requests
