-- The moves that are commands. Each first reads just what decides whether it can be given.
local catalogue = require "moonkeep.tools.solver.catalogue"
local cells = require "moonkeep.tools.solver.cells"
local commands = require "moonkeep.kit.commands"
local gestures = require "moonkeep.tools.gestures"
local panels = require "moonkeep.kit.panels"
local story = require "moonkeep.kit.story"
local trace = require "moonkeep.tools.solver.trace"
local tracking = require "moonkeep.base.tracking"
local verbs = require "moonkeep.kit.verbs"
local watching = require "moonkeep.tools.solver.watching"
local world = require "moonkeep.kit.world"

local commanding = {}

local records, CARRIED, KIT = tracking.records, cells.CARRIED, cells.KIT

local function closeup()
  trace.note(KIT, "panels")
  return panels.closeup()
end

local function is_at_hand(thing)
  if trace.read(CARRIED, thing) ~= world.player or thing.removed then return false end
  return not closeup() or closeup().inventory ~= false
end

local function is_on_show(figure)
  if trace.read(CARRIED, figure) then return is_at_hand(figure) end
  if figure == world.player then return not closeup() end
  local room = not figure.removed and not figure.hidden and figure.room
  if not room then return false end
  return not closeup() and room == trace.read(KIT, "room") or panels.of(figure) ~= nil
end

local function is_in_reach(figure)
  return is_on_show(figure) and (not figure.scenery or CARRIED[figure] ~= nil)
end

local function give(command)
  story.command(command)
  return true
end

--- Only marks a figure that shows.
function commanding.see(figure)
  if is_on_show(figure) then trace.mark(catalogue.name(figure)) end
end

--- Whether walking up to a thing can make a difference.
local function is_worth_walking()
  trace.note(KIT, "room")
  return watching.is_asked(world.player) or gestures.live_regions()[1]
end

--- Plays a verb, unless it could only make the player say a line.
function commanding.verb(verb, target, item)
  if item and not is_at_hand(item) or not is_in_reach(target) then return end
  if verb.name == "take" and CARRIED[target] then return end
  local command = commands.outline(verb, target, item)
  local handler = command.handler
  if handler then trace.mark(catalogue.name(command.owner) .. ": " .. command.field) end
  local leaves = not (handler or item) and (verb.name == "go" or verb.name == "use") and target.exit
  if leaves and verb.name == "use" and verbs.named.go then return end
  if type(handler or command.refusal) == "function" or handler == true or leaves or command.is_gift
    or verb.name == "go" and not CARRIED[target] and is_worth_walking() then
    return give { act = verb.name, target = target, item = item }
  end
end

function commanding.look()
  trace.note(KIT, "room")
  closeup()
  return gestures.can_look_round() and give { act = "look" }
end

function commanding.switch(player)
  return player ~= world.player and player.selectable ~= false and give { switch = player }
end

function commanding.back()
  local room = closeup()
  trace.mark(records[room].title .. ": leave")
  return give { back = room }
end

local function give_one_of(list)
  if not list[1] then return end
  local command = list[trace.choose(#list)]
  trace.current().outcome.point = { command.x or command.walk.x, command.y or command.walk.y }
  return give(command)
end

function commanding.drag(figure)
  if not (is_in_reach(figure) and panels.of(figure) and type(figure.drag) == "function") then
    return
  end
  trace.remark("drag", records[figure].title)
  local list = {}
  for index, point in ipairs(gestures.drop_points(figure)) do
    list[index] = { drag = figure, x = point[1], y = point[2] }
  end
  return give_one_of(list)
end

function commanding.walk()
  trace.note(KIT, "room")
  if closeup() or not gestures.live_regions()[1] then return end
  local list = {}
  gestures.each_walk(function(_, command) list[#list + 1] = command end)
  return give_one_of(list)
end

return commanding
