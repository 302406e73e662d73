-- Lua values from the JSON that writer.lua makes. Nothing here runs anything that it reads.
local json = require "moonkeep.base.json"
local order = require "moonkeep.base.order"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local reader = {}

local next, null, sub, type = next, json.null, string.sub, type

--- For each tag, a function from its argument and the reading back to the value.
reader.resolvers = {}

local search = function() end

--- `fn(test)` is to run more of the game's files until the test holds.
function reader.set_search(fn)
  search = fn
end

local resolvers = reader.resolvers
local FLOATS = { nan = 0 / 0, inf = math.huge, ["-inf"] = -math.huge }

resolvers["$float"] = function(name) return FLOATS[name] end

local function class_named(name)
  if name ~= nil and not writer.classes[name] then
    search(function() return writer.classes[name] end)
  end
  return writer.classes[name]
end
resolvers["$metatable"], reader.class_named = class_named, class_named

resolvers["$bytes"] = function(hex)
  return (string.gsub(hex, "%x%x", function(pair) return string.char(tonumber(pair, 16)) end))
end

local function new_table(reading, spare)
  return reading.reuse and type(spare) == "table" and reading.reuse(spare) or {}
end

resolvers["$ref"] = function(number, reading, spare)
  reading.tables = reading.tables or {}
  if not reading.tables[number] then
    local body = type(reading.row["$tables"]) == "table" and reading.row["$tables"][number]
    if type(body) ~= "table" then error("a $ref leads nowhere", 0) end
    reading.tables[number] = new_table(reading, spare)
    reading[#reading + 1] = { reading.tables[number], body }
  end
  return reading.tables[number]
end

--- The value of a parsed node. `spare` is what a template has in the same place.
local function read(node, reading, spare)
  if type(node) ~= "table" then return node end
  if node == null then return nil end
  local tag, argument = next(node)
  if resolvers[tag] and next(node, tag) == nil then
    return resolvers[tag](argument, reading, spare)
  end
  local t = new_table(reading, spare)
  reading[#reading + 1] = { t, node }
  return t
end

--- Sets the fields of a parsed table in `contents`. A function that is gone leaves the old value.
local function read_fields(contents, node, reading, spares)
  local function set(key, item)
    local value = read(item, reading, rawget(spares, key))
    if value ~= nil or item == null then rawset(contents, key, value) end
  end

  for key, item in next, node do
    if type(key) ~= "string" or sub(key, 1, 1) ~= "$" then
      if type(item) == "table" then set(key, item) else rawset(contents, key, item) end
    elseif key == "$entries" then
      for _, entry in ipairs(item) do
        local entry_key = read(entry[1], reading)
        if type(entry_key) == "table" then order.put_last(entry_key) end
        if entry_key ~= nil then set(entry_key, entry[2]) end
      end
    elseif key ~= "$class" and key ~= "$tables" and key ~= "$replaced" then
      set(sub(key, 2, 2) == "$" and sub(key, 2) or key, item)
    end
  end
end

local function fill(t, node, reading)
  local contents, spares = tracking.contents(t), {}
  for key, value in next, contents do
    spares[key] = value
    -- A function with no place was left out of the save, which says nothing against it.
    if type(value) ~= "function" or writer.tags[value] then contents[key] = nil end
  end
  read_fields(contents, node, reading, spares)
  tracking.restore_metatable(t, class_named(node["$class"]))
end

-- Tables wait in the reading's own list, not on the stack, so that any depth loads.
local function finish(reading)
  for _, waiting in ipairs(reading) do fill(waiting[1], waiting[2], reading) end
end

--- Applies `reading.row`, a parsed row, to an entity's fields. `reading.reuse(table)` may return
--- a template's table to be filled in place, so that a local that names it stays true.
function reader.apply(fields, reading)
  read_fields(fields, reading.row, reading, fields)
  finish(reading)
end

--- Fills `t` from a row that `writer.write_boxed` made.
function reader.unbox(t, reading)
  reading[1] = { t, reading.row.value }
  finish(reading)
end

--- The value of JSON from `writer.encode`, or of any other JSON.
function reader.decode(text)
  local node = json.parse(text)
  local reading = { row = node }
  local value = read(type(node) == "table" and node["$tables"] and node["$value"] or node, reading)
  finish(reading)
  return value
end

return reader
