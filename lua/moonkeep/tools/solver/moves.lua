-- The commands that are worth trying now. One that can only make the player say a line is not.
-- A move has the fields of Move in solve/run.py.
local answers = require "moonkeep.tools.checker.answers"
local catalogue = require "moonkeep.tools.solver.catalogue"
local cells = require "moonkeep.tools.solver.cells"
local commands = require "moonkeep.kit.commands"
local gestures = require "moonkeep.tools.gestures"
local input = require "moonkeep.kit.input"
local json = require "moonkeep.base.json"
local panels = require "moonkeep.kit.panels"
local parser = require "moonkeep.kit.parser"
local scheduler = require "moonkeep.kit.scheduler"
local tracking = require "moonkeep.base.tracking"
local verbs = require "moonkeep.kit.verbs"
local world = require "moonkeep.kit.world"

local moves = {}

local records = tracking.records

local function add_command(list, marks, command, wander)
  local verb, target, item, handler = command.act, command.target, command.item, command.handler
  if verb == "take" and world.player:has(target) then return end
  if handler then marks[catalogue.name(command.owner) .. ": " .. command.field] = true end
  local leaves = not (handler or item) and target.exit and (verb == "go" or verb == "use")
  -- A line may stand in the way of these for now, and only playing it shows when that ends.
  local acts_otherwise = type(command.refusal) == "function" and not leaves
    or item and verbs.named[verb] == verbs.for_giving() and world.is_player(target)
      and target ~= world.player
  if type(handler) == "function" or handler == true or acts_otherwise
    or verb == "go" and (leaves or wander) then
    local with = item and " with " .. records[item].title or ""
    local id = verb .. " " .. records[target].title .. with
    list[#list + 1] = { id = id, line = parser.words_for(command) }
  end
end

local function add_commands(list, marks, wander)
  wander = wander or gestures.live_regions()[1]
  for _, command in ipairs(commands.available()) do add_command(list, marks, command, wander) end
  for _, it in ipairs(gestures.available()) do
    list[#list + 1] = { id = it.id, line = parser.words_for(it.command) }
  end
  if gestures.can_look_round() then list[#list + 1] = { id = "look", line = "look" } end
  if scheduler.ambients[1] then list[#list + 1] = { id = "linger", line = "/wait 60" } end
end

--- Marks the panels that are open, and all that is on show.
local function mark_what_shows(marks)
  local groups = { world.visible(), world.inventory(), panels.shown() }
  for _, room in ipairs(panels.shown()) do
    groups[#groups + 1] = world.visible(records[room].name)
    marks[records[room].title .. ": leave"] = panels.kind(room) == "closeup" or nil
  end
  for _, group in ipairs(groups) do
    for _, entity in ipairs(group) do marks[catalogue.name(entity)] = true end
  end
end

local function add_options(list, marks, options)
  for number, option in ipairs(options) do
    local move, declared = { id = "choose " .. option[1], line = tostring(number) }, option.declared
    local home = declared and catalogue.home(declared)
    if home then
      marks[home.name], move.id = true, home.name
      move.once = declared.once and cells.name(home.record.title .. "\tids", option.id) or nil
    end
    list[number], move.label = move, option[1]
  end
end

--- Adds what is at hand to `marks`. With `wander`, walking up to a thing is a move too.
function moves.list(marks, wander)
  local list, asking = json.list(), input.chooser()
  mark_what_shows(marks)
  if input.wanted() == "text" then
    for n, text in ipairs(answers(asking)) do list[n] = { id = "answer " .. text, line = text } end
  elseif asking then
    add_options(list, marks, asking.action.options)
  elseif not input.ended() then
    add_commands(list, marks, wander)
  end
  return list
end

return moves
