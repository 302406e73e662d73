-- The difference between two snapshots of a game's heap, as data. A patch holds no code, so there
-- is none for a stretch of play that kept a new function.
--   values: strings, { bytes }, numbers, booleans, [] for a new table, [parent, key] for an old one
--   writes: "table key value " over and over, each the number of a value, with 0 for nil
local bytes = require "moonkeep.ported.bytes"
local json = require "moonkeep.base.json"
local plots = require "moonkeep.instead.plots"
local snapshots = require "moonkeep.instead.snapshots"
local tracking = require "moonkeep.base.tracking"

local patches = {}

local gsub, next, same, type = string.gsub, next, tracking.same, type
local IS_OBJECT, METATABLE, GLOBALS = snapshots.IS_OBJECT, snapshots.METATABLE, snapshots.GLOBALS

-- The values that every patch begins with are the roots, METATABLE and GLOBALS.
local GIVEN = 3
local EMPTY, UNFIT = {}, {}

-- Where a list has a hole, its length depends on how it was filled.
local function has_sure_length(t, copy)
  local length = 0
  while copy[length + 1] ~= nil do length = length + 1 end
  return copy[METATABLE] and rawget(copy[METATABLE], "__len") or #t == length
end

-- Cyrillic and punctuation stay as they are, at a third of the size of their escapes.
local function as_json(text)
  local rest = gsub(gsub(text, "[\194-\223][\128-\191]", " "), "\226[\128-\191][\128-\191]", " ")
  return string.find(rest, "[\128-\255]") and { bytes = bytes.to_text(text) } or text
end

-- Returns the list of values, and the function that adds to it.
local function new_values(before)
  local values, numerals = json.list(), {}
  local numbers = { [before.objects[1]] = 1, [METATABLE] = 2, [GLOBALS] = 3 }
  local number_of

  local function describe(value)
    if type(value) == "string" then return as_json(value) end
    if not IS_OBJECT[type(value)] then return value end
    local parent = before.parents[value]
    if parent then return { number_of(parent), number_of(before.keys[value]) } end
    if before.copies[value] ~= nil or type(value) ~= "table" then error(UNFIT) end
    return json.list()
  end

  function number_of(value)
    if value == nil then return 0 end
    local known, key = numbers, value
    -- As keys, 1 and 1.0 would be one.
    if type(value) == "number" then known, key = numerals, json.number(value) or error(UNFIT) end
    if not known[key] then
      local description = describe(value)
      values[#values + 1] = description
      known[key] = GIVEN + #values
    end
    return known[key]
  end

  return values, number_of
end

local function make(before, after)
  local writes, values, number_of = {}, new_values(before)
  local left_out
  local function write(object, key, value)
    if key == 1 and type(value) == "string" and plots.is_large(value) then
      value, left_out = plots.LEFT_OUT, true
    end
    writes[#writes + 1] = number_of(object) .. " " .. number_of(key) .. " " .. number_of(value)
  end
  for _, object in ipairs(after.objects) do
    local old, new = before.copies[object] or EMPTY, after.copies[object] or EMPTY
    local earlier = #writes
    for key, value in next, new do
      if not same(old[key], value) then write(object, key, value) end
    end
    for key in next, old do
      if new[key] == nil then write(object, key, nil) end
    end
    local changed_table = #writes > earlier and type(object) == "table"
    if changed_table and not has_sure_length(object, new) then error(UNFIT) end
  end
  return { values = values, writes = table.concat(writes, " ") }, left_out
end

--- The patch from one snapshot to a later one of the same roots, or nil if there can be none.
--- Then whether it leaves out a plot.
function patches.between(before, after)
  if not (before.whole and after.whole) then return nil end
  local ok, patch, left_out = pcall(make, before, after)
  if not ok and patch ~= UNFIT then error(patch, 0) end
  return ok and patch or nil, left_out
end

--- `roots` must lead to what they led to when the patch's first snapshot was taken.
--- Returns the tables that it made.
function patches.apply(patch, roots)
  local values = { roots, METATABLE, GLOBALS }
  local made = {}
  for index, value in ipairs(patch.values) do
    if type(value) == "table" and value.bytes then
      value = bytes.from_text(value.bytes)
    elseif type(value) == "table" and value[1] then
      value = snapshots.get(values[value[1]], values[value[2]])
    elseif type(value) == "table" then
      made[#made + 1] = value
    end
    values[GIVEN + index] = value
  end
  for object, key, value in string.gmatch(patch.writes, "(%d+) (%d+) (%d+)") do
    snapshots.set(values[tonumber(object)], values[tonumber(key)], values[tonumber(value)])
  end
  return made
end

return patches
