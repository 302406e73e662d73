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
local LONGEST_WITH_HOLES = 10000000
local FLOATS = { nan = 0 / 0, inf = math.huge, ["-inf"] = -math.huge }

resolvers["$float"] = function(name) return FLOATS[name] end

local function class_named(name)
  if name ~= nil and not writer.classes[name] then
    search(function() return writer.classes[name] end)
  end
  return writer.classes[name]
end
resolvers["$metatable"] = class_named

resolvers["$bytes"] = function(hex)
  return (string.gsub(hex, "%x%x", function(pair) return string.char(tonumber(pair, 16)) end))
end

local read

-- A length is checked by counting down from it, so a damaged one must not be huge.
local function length_of(node)
  local length = node["$length"]
  if type(length) ~= "number" or length % 1 ~= 0 then return nil end
  return math.min(length, LONGEST_WITH_HOLES)
end
reader.length_of = length_of

local make_closure, closures = function() end, setmetatable({}, { __mode = "k" })

--- Takes the way from a closure's descriptor, which may not be filled yet, to a function.
function reader.on_closure(resolver)
  make_closure = resolver
end

resolvers["$closure"] = function(node, reading)
  local descriptor = read(node, reading)
  if type(descriptor) ~= "table" then return nil end
  local fn = closures[descriptor] or make_closure(descriptor)
  if fn then closures[descriptor], writer.closures[fn] = fn, descriptor end
  return fn
end

-- Tables wait in the reading's own list, not on the stack, so that any depth loads. Each item has
-- the `table` to fill from a `node`. `reading.find` may give one that has more: see refills.lua.
local function enlist(node, reading, outer, key)
  local item = outer and outer.declared and reading.find(outer, key, node) or {}
  if not item.table then
    item.table = tracking.with_length(length_of(node))
    if reading.record then tracking.track(item.table) end
  end
  item.node, reading[#reading + 1] = node, item
  return item.table
end

resolvers["$ref"] = function(number, reading, outer, key)
  reading.tables = reading.tables or {}
  if not reading.tables[number] then
    local body = type(reading.row["$tables"]) == "table" and reading.row["$tables"][number]
    if type(body) ~= "table" then error("a $ref leads nowhere", 0) end
    reading.tables[number] = enlist(body, reading, outer, key)
  end
  return reading.tables[number]
end

--- The value of a parsed node, which is for `key` of the item `outer`.
function read(node, reading, outer, key)
  if type(node) ~= "table" then return node end
  if node == null then return nil end
  local tag, argument = next(node)
  if resolvers[tag] and next(node, tag) == nil then
    return resolvers[tag](argument, reading, outer, key)
  end
  return enlist(node, reading, outer, key)
end

--- The metatable that a `$class` names, or nil.
function reader.class_of(name)
  if type(name) == "table" then return read(name, {}) end
  return class_named(name)
end

local OWN_TAGS = {
  ["$address"] = true, ["$changed"] = true, ["$class"] = true, ["$keeps"] = true,
  ["$length"] = true, ["$replaced"] = true, ["$tables"] = true, ["$written"] = true,
}

--- Sets the fields of an item's node, or `only` some. A function that is gone leaves the old value.
local function read_fields(item, reading, only)
  local t, contents, note = item.table, tracking.contents(item.table), item.note

  local function set(key, node)
    if only and not only[key] then return end
    if only then only[key] = nil end
    local value = read(node, reading, item, key)
    if value == nil and node ~= null then return end
    if item.declared and type(value) == "table" then reading.inherit(item, key, value) end
    if note then note(t, key) end
    rawset(contents, key, value)
  end

  for key, node in next, item.node do
    if type(key) ~= "string" or sub(key, 1, 1) ~= "$" then
      if note or type(node) == "table" then set(key, node) else rawset(contents, key, node) end
    elseif key == "$entries" then
      for _, entry in ipairs(node) do
        local entry_key = read(entry[1], reading)
        if type(entry_key) == "table" then order.put_last(entry_key, contents) end
        if entry_key ~= nil then set(entry_key, entry[2]) end
      end
    elseif not OWN_TAGS[key] then
      set(sub(key, 2, 2) == "$" and sub(key, 2) or key, node)
    end
  end
end

local function changed_keys(node, reading)
  if not node["$changed"] then return nil end
  local changed = {}
  for _, item in ipairs(node["$changed"]) do
    local key = read(item, reading)
    if key ~= nil then changed[key] = true end
  end
  return changed
end

local function remove(item, key)
  item.note(item.table, key)
  rawset(tracking.contents(item.table), key, nil)
end

local function fill(item, reading)
  local t, node = item.table, item.node
  item.changed = changed_keys(node, reading)
  if type(node["$address"]) == "string" then
    tracking.addresses[t] = node["$address"]
    if item.note then item.note(t) end
  end
  if item.note and item.changed then
    read_fields(item, reading, item.changed)
    for key in next, item.changed do remove(item, key) end
    return tracking.refresh(t, tracking.border(tracking.contents(t)))
  elseif item.note then
    item.note(t)
    for key, value in next, tracking.contents(t) do
      -- A function with no place was left out of the save, which says nothing against it.
      if not writer.is_nameless_function(value) then remove(item, key) end
    end
    order.forget_removed(tracking.contents(t))
  end
  read_fields(item, reading)
  if item.note or node["$class"] then
    tracking.restore_metatable(t, reader.class_of(node["$class"]))
  end
  tracking.refresh(t, length_of(node))
end

local function finish(reading)
  for _, item in ipairs(reading) do fill(item, reading) end
end

--- Applies `reading.row`, a parsed row, to the fields of the entity that is `item.table`.
function reader.apply(item, reading)
  item.node = reading.row
  read_fields(item, reading)
  finish(reading)
end

--- Fills `item.table` from a row that `writer.write_boxed` made.
function reader.unbox(item, reading)
  item.node, reading[1] = reading.row.value, item
  finish(reading)
end

--- The value of JSON from `values.encode`, or of any other JSON.
function reader.decode(text)
  local node = json.parse(text)
  local reading = { row = node }
  local value = read(type(node) == "table" and node["$tables"] and node["$value"] or node, reading)
  finish(reading)
  return value
end

return reader
