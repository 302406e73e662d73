-- A figure's art as the host is given it.
local tracking = require "moonkeep.base.tracking"

local sprites = {}

local DEEPEST_FIELD = 4

local function plain(value, depth)
  if type(value) ~= "table" then return type(value) ~= "function" and value or nil end
  if depth > DEEPEST_FIELD or tracking.records[value] then return nil end
  local copy, count = {}, 0
  for key, item in next, tracking.contents(value) do
    copy[key] = plain(item, depth + 1)
    count = count + (math.type(key) and 1 or 0)
  end
  if copy[1] == nil or copy[count] ~= nil and count == #copy then return copy end
  -- As a JSON list, { [1] = "a.ogg", [3] = "b.ogg" } would lose all after its gap.
  local by_name = {}
  for key, item in next, copy do by_name[tostring(key)] = item end
  return by_name
end

--- A copy of a field that JSON can hold.
function sprites.plain(value)
  return plain(value, 1)
end

return sprites
