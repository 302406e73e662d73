-- The moves that are commands. Each first reads just what decides whether it can be given.
local catalogue = require "moonkeep.tools.solver.catalogue"
local cells = require "moonkeep.tools.solver.cells"
local commands = require "moonkeep.kit.commands"
local geometry = require "moonkeep.kit.geometry"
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
    or type((world.player.refusals or {}).reach) == "function"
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
  return give { back = closeup() }
end

local tried, finer, numbers = {}, {}, nil

local function is_finer(kind)
  tried[kind] = true
  return trace.rely_on(finer, kind)
end

--- Tries more points for "walk" or "drag", near the code's numbers. Returns whether that is news.
function commanding.sharpen(kind, literals)
  numbers = literals.numbers
  return tried[kind] and cells.switch_on(finer, kind)
end

local function choose_point(points)
  trace.current().outcome.point = points[trace.choose(#points)]
  return table.unpack(trace.current().outcome.point)
end

function commanding.drag(figure)
  if not (is_in_reach(figure) and panels.of(figure) and type(figure.drag) == "function") then
    return
  end
  trace.remark("drag", records[figure].title)
  local points = gestures.drop_points(figure)
  for _, number in ipairs(is_finer "drag" and numbers or {}) do
    for near = math.floor(number), math.floor(number) + 1 do
      points[#points + 1], points[#points + 2] = { near, figure.y or 0 }, { figure.x or 0, near }
    end
  end
  local x, y = choose_point(points)
  return give { drag = figure, x = x, y = y }
end

--- Walks into a region or out of it, or to a corner from which to go round.
function commanding.walk(region)
  trace.note(KIT, "room")
  local points = {}
  gestures.each_walk(function(id, command)
    if string.match(id, "^walk (.*) %S+ %S+$") ~= records[region].title then return end
    points[#points + 1] = { command.walk.x, command.walk.y }
  end)
  if points[1] and is_finer "walk" then
    local left, top, right, bottom = geometry.bounds(geometry.polygon(region.area))
    for _, x in ipairs { left - 2, right + 2 } do
      points[#points + 1] = geometry.round { x, top - 2 }
      points[#points + 1] = geometry.round { x, bottom + 2 }
    end
  end
  if not points[1] then return end
  local x, y = choose_point(points)
  return give { walk = { x = x, y = y } }
end

return commanding
