-- Tells which of a table's own fields have changed since a copy of it was made.
local order = require "moonkeep.base.order"
local tracking = require "moonkeep.base.tracking"

local snapshot = {}

function snapshot.copy(t)
  local copy = {}
  for key, value in next, t do copy[key] = value end
  return copy
end

function snapshot.changed_keys(t, copy)
  local changed = {}
  for key, value in next, t do changed[key] = not tracking.same(value, copy[key]) or nil end
  for key in next, copy do changed[key] = changed[key] or rawget(t, key) == nil or nil end
  return order.keys(changed)
end

return snapshot
