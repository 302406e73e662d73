-- A value as text that is the same in every VM where the value is.
local blame = require "moonkeep.base.blame"
local entities = require "moonkeep.persist.entities"
local order = require "moonkeep.base.order"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"

local records = tracking.records

local function name_of(value)
  local kind = type(value)
  if kind == "string" then return string.format("%q", value) end
  if kind == "function" then return "the function at " .. (blame.definition(value) or "?") end
  if records[value] then return entities.describe(records[value]) end
  if kind == "table" or kind == "thread" then return "a " .. kind end
  return tostring(value)
end

--- `label(t, parent, key)` may give a table a name, which then stands for its contents.
---@param value any
---@param label? fun(t: table, parent: table?, key: any): string?
---@return string
return function(value, label)
  local queue, numbers, bodies = {}, {}, {}

  local function mention(item, parent, key)
    if type(item) ~= "table" or records[item] then return name_of(item) end
    local name = label and label(item, parent, key)
    if name then return name end
    if not numbers[item] then queue[#queue + 1], numbers[item] = item, #queue + 1 end
    return "#" .. numbers[item]
  end

  local function brief(item)
    return type(item) == "table" and templates.reference(item) or name_of(item)
  end

  local first = mention(value)
  for index, t in ipairs(queue) do
    local contents, parts, by_object = tracking.contents(t), {}, {}
    for at, key in ipairs(order.plain_keys(contents)) do
      parts[at] = tostring(key) .. "=" .. mention(contents[key], t, key)
    end
    -- `order.keys` would fix the order of these keys earlier than the game does.
    for key, item in next, contents do
      if type(key) == "table" or type(key) == "function" then
        by_object[#by_object + 1] = brief(key) .. "=" .. brief(item)
      end
    end
    table.sort(by_object)
    table.move(by_object, 1, #by_object, #parts + 1, parts)
    bodies[index] = "{" .. table.concat(parts, ",") .. "}"
  end
  return bodies[1] and table.concat(bodies) or first
end
