-- For `moonkeep check`: the tables that play has changed, which a porter should mark, and the
-- local variables, which belong in such a table.
local cautions = require "moonkeep.terminal.cautions"
local heap = require "moonkeep.base.heap"
local json = require "moonkeep.base.json"
local looks = require "moonkeep.base.looks"
local order = require "moonkeep.base.order"
local snapshot = require "moonkeep.terminal.snapshot"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local changes = {}

local FIELDS_LISTED = 8

-- Every table as it was at the first read, with the way to it.
local tables, copies, ways, coroutines = nil, {}, {}, {}
local first_variables, has_checkpoints

-- Each local variable by its name and place, and in a list as well.
local function variables()
  local found = {}
  heap.walk(order.plain_keys, function() end, function(value, way)
    local key = way.key .. " " .. way.place
    if found[key] then return end
    found[key] = { key = key, name = way.key, place = way.place, value = value }
    found[#found + 1] = found[key]
  end)
  return found
end

--- Call it at the first read. It doubles the game's memory, so it is for authors only.
function changes.watch()
  tables, first_variables = {}, variables()
  heap.walk(order.plain_keys, function(object, way)
    if looks.is_coroutine(object) and way.key then coroutines[#coroutines + 1] = way end
    if type(object) ~= "table" then return end
    tables[#tables + 1], copies[object], ways[object] = object, snapshot.copy(object), way
    local has_row = tracking.records[object] or writer.class_names[object]
    way.marked = has_row ~= nil or way.from and way.from.marked
  end)
end

local function path_and_place(way)
  local keys = {}
  while way.from do
    table.insert(keys, 1, way.key)
    way = way.from
  end
  local path = way.key == "_G" and keys[1] ~= nil and "" or way.key
  for _, key in ipairs(keys) do path = writer.path(path, key) end
  return path, way.place
end

--- Call it at each checkpoint.
function changes.at_checkpoint()
  has_checkpoints = true
  if tables then cautions.look(function(t) return ways[t] and path_and_place(ways[t]) end) end
end

local function describe(t, keys)
  local path, place = path_and_place(ways[t])
  local fields = {}
  for at = 1, math.min(#keys, FIELDS_LISTED) do fields[at] = writer.path("", keys[at]) end
  return { path = path, place = place, fields = fields, marked = ways[t].marked == true }
end

local function add_variables(found)
  local listed = {}
  for _, now in ipairs(variables()) do
    local first, file = first_variables[now.key], string.gsub(now.place, ":%d+$", "")
    -- Many functions may share one variable.
    local key = now.name .. " " .. file
    if first and not listed[key] and not tracking.same(first.value, now.value) then
      listed[key], found[#found + 1] = true,
        { path = now.name, place = file, fields = json.list(), marked = false, variable = true }
    end
  end
end

--- A list of { path, place, fields, marked, variable }: tables, nearest the game's variables
--- first, and then variables. After them come those with a `caution`: see cautions.lua.
function changes.list()
  local found = json.list()
  for _, t in ipairs(tables or error("changed_tables needs a game that was started with dev", 0)) do
    local keys = snapshot.changed_keys(t, copies[t])
    local change = keys[1] ~= nil and describe(t, keys)
    if change and change.path ~= "package.loaded" then found[#found + 1] = change end
  end
  add_variables(found)
  for _, way in ipairs(has_checkpoints and coroutines or {}) do
    local path, place = path_and_place(way)
    found[#found + 1] = { path = path, place = place, caution = "coroutine" }
  end
  for _, caution in ipairs(cautions.found) do found[#found + 1] = caution end
  return found
end

return changes
