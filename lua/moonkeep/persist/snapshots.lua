-- Remembers a draft's tables as they were read, to tell which keys a migration has changed.
local tracking = require "moonkeep.base.tracking"

local snapshots = {}

local next, same, type = next, tracking.same, type

-- By each table inside a row that has an overlay: its `copy`, its `class`, its `parent` and `key`,
-- and an overlay's `changed` keys.
local taken = setmetatable({}, { __mode = "k" })

local function copy_of(t)
  local copy = {}
  for key, value in next, t do copy[key] = value end
  return copy
end

--- Takes a table as it stands under `key` of `parent`. An overlay has `changed` keys.
function snapshots.take_table(t, changed, parent, key)
  taken[t] = { copy = copy_of(t), changed = changed, parent = parent, key = key }
end

--- Takes a row's fields, and the reading that filled them.
function snapshots.take(fields, reading, is_lean)
  local has_overlay = false
  for _, item in ipairs(reading) do has_overlay = has_overlay or item.changed end
  if not has_overlay then return end
  for _, item in ipairs(reading) do
    local t = item.table
    taken[t] = {
      copy = copy_of(t), class = getmetatable(t), changed = item.changed, is_lean = is_lean,
    }
  end
  for at = 0, #reading do
    local parent = at == 0 and fields or reading[at].table
    for key, value in next, parent do
      local child = taken[value]
      if child then child.parent, child.key = parent, key end
    end
  end
end

--- Whether a table's own keys are no longer those of a copy.
local function differs(copy, t)
  for key, value in next, t do
    if not same(value, copy[key]) then return true end
  end
  for key in next, copy do
    if rawget(t, key) == nil then return true end
  end
  return false
end

local function differs_inside(root)
  local queue, seen = { root }, { [root] = true }
  for _, t in ipairs(queue) do
    if differs(taken[t].copy, t) or getmetatable(t) ~= taken[t].class then return true end
    for _, value in next, t do
      if taken[value] and not seen[value] then queue[#queue + 1], seen[value] = value, true end
    end
  end
  return false
end

--- The writer's note for a table. An overlay stays one while it is where it was, and lists the
--- migration's changes too. One that was moved is whole, as it lies over no declaration there.
function snapshots.note(t, parent, key)
  local was = taken[t]
  if not (was and was.changed) then return true end
  local has_moved = parent and not (rawequal(parent, was.parent) and rawequal(key, was.key))
  local is_remade = getmetatable(t) ~= was.class or rawget(t, 1) ~= nil and differs_inside(t)
  if (has_moved or is_remade) and not was.is_lean then return true end
  local changed = copy_of(was.changed)
  for name in next, was.copy do changed[name] = changed[name] or rawget(t, name) == nil or nil end
  for name, value in next, t do
    local is_inner = type(value) == "table" and taken[value]
    if not same(value, was.copy[name]) or is_inner and differs_inside(value) then
      changed[name] = true
    end
  end
  return { changed = changed }
end

return snapshots
