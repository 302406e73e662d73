-- The commands that are worth trying now. One that can only make the player say a line is not.
-- A move has the fields of Move in solve/run.py.
local catalogue = require "moonkeep.tools.solver.catalogue"
local cells = require "moonkeep.tools.solver.cells"
local dialogue = require "moonkeep.kit.dialogue"
local json = require "moonkeep.base.json"
local parser = require "moonkeep.kit.parser"
local scheduler = require "moonkeep.kit.scheduler"
local story = require "moonkeep.kit.story"
local tracking = require "moonkeep.base.tracking"
local verbs = require "moonkeep.kit.verbs"
local wording = require "moonkeep.tools.checker.wording"
local world = require "moonkeep.kit.world"

local moves = {}

local records = tracking.records

local function add(list, verb, target, item)
  local line = wording { act = verb, target = target, item = item }
  local with = item and " with " .. records[item].title or ""
  list[#list + 1] = { id = verb .. " " .. records[target].title .. with, line = line }
end

local function refusal(verb)
  return world.player.refusals and world.player.refusals[verb]
end

local function add_verbs(list, marks, target, wander)
  local carried = world.player:has(target)
  for _, verb in ipairs(verbs.ALL) do
    local handler = (verb ~= "go" or records[target].kind == "thing") and target[verb]
    if verb ~= "take" or not carried then
      local leaves = not handler and target.exit and (verb == "go" or verb == "use")
      marks[catalogue.name(target) .. ": " .. verb] = handler and true or nil
      handler = handler or not leaves and refusal(verb)
      if type(handler) == "function" or handler == true or verb == "go" and (leaves or wander) then
        add(list, verb, target)
      end
    end
  end
end

local function add_pair(list, marks, item, target)
  local handler, owner, key = verbs.combination(item, target)
  if handler then marks[catalogue.name(owner) .. ": with." .. key] = true end
  if type(handler or refusal "with") == "function" then add(list, "use", target, item) end
end

local function add_commands(list, marks, wander)
  local reach = parser.within_reach()
  for _, target in ipairs(reach) do add_verbs(list, marks, target, wander) end
  for _, item in ipairs(world.inventory()) do
    for _, target in ipairs(reach) do
      if target ~= item then add_pair(list, marks, item, target) end
    end
  end
  if type(world.get("room", world.player.room).look) == "function" then
    list[#list + 1] = { id = "look", line = "look" }
  end
  if scheduler.ambients[1] then list[#list + 1] = { id = "linger", line = "/wait 60" } end
end

local function add_options(list, marks, options)
  for number, option in ipairs(options) do
    local home = catalogue.home(option)
    marks[home.name] = true
    list[number] = {
      id = home.name, line = tostring(number), label = option[1],
      once = option.once and cells.name(home.record.title .. "\tids", option.id) or nil,
    }
  end
end

--- Adds what is at hand to `marks`. With `wander`, walking up to a thing is a move too.
function moves.list(marks, wander)
  local list, asking = json.list(), dialogue.waiting()
  for _, group in ipairs { world.visible(), world.inventory() } do
    for _, entity in ipairs(group) do marks[catalogue.name(entity)] = true end
  end
  if asking then
    add_options(list, marks, asking.action.options)
  elseif not story.ended() then
    add_commands(list, marks, wander)
  end
  return list
end

return moves
