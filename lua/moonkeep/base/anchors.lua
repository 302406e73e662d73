-- Maps with weak keys, of which those that are known to stay alive can be anchored.
-- The collector goes through a weak table many times over, and all in one step. With 100,000
-- entities in such tables, that step took a quarter of a second.
local anchors = {}

local rawget = rawget

local loose = {}

--- What is assigned to the map itself is anchored.
function anchors.new()
  local map, weak = {}, setmetatable({}, { __mode = "k" })
  loose[map] = weak
  return setmetatable(map, { __index = weak })
end

--- The entries of a map that are not anchored.
function anchors.loose(map)
  return loose[map]
end

function anchors.set(map, key, is_anchored)
  local from, to = map, loose[map]
  if is_anchored then from, to = to, from end
  local value = rawget(from, key)
  if value ~= nil then to[key], from[key] = value, nil end
end

return anchors
