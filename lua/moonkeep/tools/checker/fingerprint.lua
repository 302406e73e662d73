-- A value as text that is the same in every VM where the value is.
local blame = require "moonkeep.base.blame"
local entities = require "moonkeep.persist.entities"
local order = require "moonkeep.base.order"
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

--- Nil if the value holds a table of which `is_foreign` is true.
---@param value any
---@param is_foreign? fun(t: table): boolean
---@return string|nil
return function(value, is_foreign)
  if type(value) ~= "table" or records[value] then return name_of(value) end
  local queue, numbers, bodies = { value }, { [value] = 1 }, {}

  local function mention(item)
    if type(item) ~= "table" or records[item] then return name_of(item) end
    if not numbers[item] then queue[#queue + 1], numbers[item] = item, #queue + 1 end
    return "#" .. numbers[item]
  end

  for index, t in ipairs(queue) do
    if is_foreign and is_foreign(t) then return nil end
    local contents, parts, by_object = tracking.contents(t), {}, {}
    for at, key in ipairs(order.plain_keys(contents)) do
      parts[at] = tostring(key) .. "=" .. mention(contents[key])
    end
    -- `order.keys` would fix the order of these keys earlier than the game does.
    for key, item in next, contents do
      if type(key) == "table" or type(key) == "function" then
        by_object[#by_object + 1] = name_of(key) .. "=" .. name_of(item)
      end
    end
    table.sort(by_object)
    table.move(by_object, 1, #by_object, #parts + 1, parts)
    bodies[index] = "{" .. table.concat(parts, ",") .. "}"
  end
  return table.concat(bodies)
end
