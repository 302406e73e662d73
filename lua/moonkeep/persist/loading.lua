-- Gives entities their saved fields, fetching each row when it is first needed.
local entities = require "moonkeep.persist.entities"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local reader = require "moonkeep.persist.reader"
local refills = require "moonkeep.persist.refills"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local loading = {}

local NONE = {}
local FOUND_BY_NAME = { room = true, file = true, script = true }

local function nothing() end

local game = { declare = nothing, open_room = nothing, search = nothing }
local has_all_rows, ignores_rows = false, false

--- Takes the ways to run more of a game's files: `declare(record)` declares a stub if the game can,
--- `open_room(name)` runs a room's file, and `search(test)` runs files until the test holds.
function loading.attach(ways)
  game = ways
  reader.set_search(ways.search)
end

--- From now on, entities stay as they are declared.
function loading.ignore_rows()
  ignores_rows = true
end

--- A record's row as the host has it, or nil.
function loading.row(record)
  if not (record.fetched or has_all_rows) then
    record.json = host.ask("row", record.kind, record.name)[1]
  end
  record.fetched = true
  return record.json
end

--- Fetches the rows of several records, with one question at most.
function loading.fetch(records)
  local wanted, keys = {}, {}
  for _, record in ipairs(has_all_rows and NONE or records) do
    if not record.fetched then
      wanted[#wanted + 1], keys[#keys + 1], keys[#keys + 2] = record, record.kind, record.name
    end
  end
  for index, text in ipairs(keys[1] and host.ask_about("rows", keys) or NONE) do
    local record = wanted[index]
    record.fetched, record.json = true, text ~= "" and text or nil
  end
end

--- Takes rows that the host sent together, as kind, name and JSON in threes. Returns their records.
function loading.prefetch(parts)
  local found = {}
  for index = 1, #parts, 3 do
    local record = entities.named(parts[index], parts[index + 1])
    if not record.fetched then record.fetched, record.json = true, parts[index + 2] end
    found[#found + 1] = record
  end
  return found
end

--- Fetches every row, so that none need be asked for again. Returns their records.
function loading.fetch_all()
  has_all_rows = true
  return loading.prefetch(host.ask("all_rows"))
end

-- The things whose rows have been told in this request.
local told = {}

--- Notes that the host is told of a record's row.
function loading.set_row(record, text)
  record.json, record.fetched = text, true
  if record.kind == "thing" and tracking.enabled then told[#told + 1] = record end
end

--- Lets go of the rows of things, of which there may be 100,000. Call it between requests, when
--- the host has them. Rows that removed.lua counts, or that every flush compares, stay.
function loading.forget_told_rows()
  for _, record in ipairs(has_all_rows and NONE or told) do
    local is_needed = record.spawned or record.plain or record.raw or record.gone
      or string.find(record.json or "", "#", 1, true)
    if not is_needed then record.json, record.fetched = nil, nil end
  end
  told = {}
end

local function parse(record)
  local ok, row = pcall(json.parse, record.json)
  if ok and type(row) == "table" and row ~= json.null then return row end
  error("the saved row of " .. entities.describe(record) .. " is damaged", 0)
end

local function hold_tables(record, reading)
  for _, item in ipairs(reading) do entities.hold(record, item.table) end
end

--- A class that the game no longer has leaves the declared one.
local function apply_class(record, name)
  if name == json.null then return entities.restore_class(record, nil) end
  if name then entities.restore_class(record, reader.class_of(name) or record.class) end
end

local function apply_to_globals(record, row)
  for name in next, record.touched do
    record.shortcuts[name] = nil
    -- A room's file may yet define it, and it must stay nil even so.
    if row[name] == json.null and record.template[name] == nil then
      record.pinned = record.pinned or {}
      record.pinned[name] = true
    end
  end
end

--- Applies a record's row, if it has one, over its template.
function loading.apply(record)
  if ignores_rows or not loading.row(record) then return end
  local row = parse(record)
  local reading = refills.reading(record, row)
  local keeps = row["$keeps"]
  row["$keeps"] = nil
  record.written = not keeps or next(row) ~= nil
  reader.apply(refills.of_record(record), reading)
  if record.plain then apply_class(record, row["$class"]) end
  if record.plain or record.lean then tracking.refresh(record.entity, reader.length_of(row)) end
  if record.shortcuts then apply_to_globals(record, row) end
  hold_tables(record, reading)
  for _, name in ipairs(keeps or NONE) do loading.find_shared(name) end
end

--- Makes an entity that no file declares, such as a script's, with its saved fields if it has any.
function loading.make(kind, name)
  local record = entities.named(kind, name)
  local was_discarded = record.discarded
  record.fields, record.template, record.discarded, record.gone = {}, {}, nil, nil
  entities.retain(record)
  if not was_discarded then tracking.unobserved(loading.apply, record) end
  return record
end

--- Deletes the row of an entity that `make` made, at the next flush.
function loading.discard(record)
  record.fields, record.discarded, entities.dirty[record] = {}, true, true
end

--- The record of that name with its fields in place, or nil if the game has no such entity.
function loading.find(kind, name)
  local record = entities.named(kind, name)
  if not record.fields and not record.raw then
    if kind ~= "script" then game.declare(record) elseif loading.row(record) then
      loading.make(kind, name)
    end
  end
  return record.fields and not record.gone and record or nil
end

--- As `find`, but a dialogue or a persistable table may be in any room's file.
function loading.search(kind, name)
  local function find() return loading.find(kind, name) end
  if FOUND_BY_NAME[kind] or string.find(name, "[/#]") then return find() end
  return find() or game.search(find)
end

local function load_fields(record)
  if loading.find(record.kind, record.name) then return record.fields end
  if entities.declaring then
    error(entities.describe(record) .. " is used before it is declared", 0)
  end
  -- An update took it out of the game. Its row is kept as it is.
  record.fields, record.template, record.gone = { removed = true }, {}, true
  return record.fields
end

tracking.attach(entities.before_write, load_fields, entities.set_class)

local function at_place(place)
  if type(place) ~= "table" or type(place[1]) ~= "string" or type(place[2]) ~= "string" then
    error("a saved place is damaged", 0)
  end
  local record = loading.search(place[1], place[2])
  return record and templates.at(record, place[3])
end

reader.resolvers["$function"] = function(place)
  local value = at_place(place)
  return type(value) == "function" and value or nil
end

reader.resolvers["$declared"] = function(place)
  local value = at_place(place)
  return type(value) == "table" and value or nil
end

--- Makes `t` a table with a row of its own.
function loading.share(t, name)
  local record = entities.named("shared", name)
  record.value, record.holders = t, {}
  writer.shared[t], writer.tags[t] = record, writer.tags[record.entity]
  entities.holders[t] = record
  entities.watched[record] = not tracking.enabled or nil
  local node = templates.nodes[t]
  if node and not node.left then
    node.record.keeps = node.record.keeps or {}
    node.record.keeps[record] = true
  end
  return record
end

--- The record of a shared table, or nil if it has no row.
function loading.find_shared(name)
  local record = entities.named("shared", name)
  if record.value then return record end
  -- One that this flush has dissolved still has its old row, which must not come back.
  if entities.dirty[record] or not loading.row(record) then return nil end
  local row = parse(record)
  local declared = row.place and at_place(row.place)
  -- Finding the place can run a room's file, whose rows may have asked for this one.
  if record.value then return record end
  declared = declared and refills.recognise(declared, row.place[3], row.value)
  local item = declared and refills.of_table(declared, row.place[3], row.value)
    or { table = tracking.with_length(reader.length_of(row.value)) }
  tracking.track(item.table)
  loading.share(item.table, name)
  for _, holder in ipairs(row.holders) do record.holders[holder] = true end
  local home = declared and templates.nodes[declared].record
  -- Its home must list it, or a load could meet the table without this row.
  if home and not string.find(loading.row(home) or "", json.quote(name), 1, true) then
    entities.dirty[home] = true
  end
  local reading = refills.reading(record, row)
  reader.unbox(item, reading)
  hold_tables(record, reading)
  return record
end

reader.resolvers["$shared"] = function(name, reading)
  if type(name) ~= "string" then error("a reference to a shared table has no name", 0) end
  local shared, user = loading.find_shared(name), reading.record
  if shared and user then
    user.uses = user.uses or {}
    user.uses[shared] = true
  end
  return shared and shared.value
end

--- Makes `{"$kind": name}` a reference to an entity.
function loading.add_kind(kind)
  reader.resolvers["$" .. kind] = function(name)
    -- A plain table cannot stand in for itself as a stub does, so it names the file to run.
    if type(name) == "table" then
      game.open_room(name[2])
      name = name[1]
    end
    if type(name) ~= "string" then error("a reference to a " .. kind .. " has no name", 0) end
    return entities.named(kind, name).entity
  end
end

for _, kind in ipairs(entities.KINDS) do loading.add_kind(kind) end

return loading
