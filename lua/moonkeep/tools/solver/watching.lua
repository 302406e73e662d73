-- Hooks every way in which a script can read or write saved state, and tells the trace.
local blame = require "moonkeep.base.blame"
local cells = require "moonkeep.tools.solver.cells"
local clock = require "moonkeep.kit.clock"
local entities = require "moonkeep.persist.entities"
local files = require "moonkeep.kit.files"
local geometry = require "moonkeep.kit.geometry"
local locals = require "moonkeep.tools.solver.locals"
local parser = require "moonkeep.kit.parser"
local scene = require "moonkeep.kit.scene"
local scenery = require "moonkeep.tools.solver.scenery"
local scheduler = require "moonkeep.kit.scheduler"
local source = require "moonkeep.tools.solver.source"
local speech = require "moonkeep.kit.speech"
local story = require "moonkeep.kit.story"
local templates = require "moonkeep.persist.templates"
local trace = require "moonkeep.tools.solver.trace"
local tracking = require "moonkeep.base.tracking"

local contents_of, methods, records = tracking.contents, entities.methods, tracking.records

local POSITION = { x = true, y = true, facing = true }

local editing_lists = 0

--- Calls `hook` with the arguments of `owner[name]` first, while a move is watched.
local function before(owner, name, hook)
  local original = owner[name]
  owner[name] = function(...)
    if trace.watching then hook(...) end
    return original(...)
  end
end

local function unwatched(owner, name)
  local original = owner[name]
  owner[name] = function(...) return trace.unwatched(original, ...) end
end

local function open(record)
  if record.kind == "engine" and record.name ~= "story" or record.kind == "shared" then return end
  contents_of(record.entity)
  trace.open(record)
  return record
end

--- The cell that `t[key]` is, and whether it is only part of that cell. Nil if it is not saved.
local function cell_of(t, key)
  local record = records[t]
  if record then return open(record) and cells.name(record.title, key) end
  if not trace.places[t] then
    local declarer = templates.declarers(t)[1]
    record = entities.holders[t] or declarer and declarer.record
    if record then open(record) end
  end
  local place = trace.places[t]
  if not place or place.whole then return place and place.cell, true end
  return cells.name(place.cell, key)
end

local function read_all(t, is_edit)
  local record = records[t]
  cell_of(t, "")
  local cell = record and record.title or trace.places[t] and trace.places[t].cell
  if not cell then return end
  local note = (is_edit or editing_lists > 0) and trace.touch or trace.read
  note(cell, t)
  note(cell .. "\t")
end

local function read(t, key)
  if type(t) ~= "table" or key == nil then return end
  locals.follow(tracking.metatable(t))
  local cell, is_part = cell_of(t, key)
  if not cell then return end
  if string.find(cell, "^dialogue ") then return trace.touch(string.match(cell, "^[^\t]*\t")) end
  if is_part then return read_all(t) end
  if key == "inventory" and editing_lists > 0 then return end
  local value = contents_of(t)[key]
  local reader = (POSITION[key] or not value or type(value) == "number") and debug.getinfo(3, "Sl")
  local file = reader and string.match(reader.source, "^@(.*)")
  -- The kit reads positions for every walk, which at most changes how long it takes.
  if POSITION[key] and not file then return trace.touch(cell) end
  if file then
    local limits, is_added_to = source.plain_use(file .. ":" .. reader.currentline, key)
    if limits then return trace.count(cell, limits, is_added_to) end
  end
  if type(value) == "function" then locals.follow(value) end
  trace.read(cell, value)
end

local function watch_reads(metatable)
  before(metatable, "__index", read)
  before(metatable, "__len", function(t) read_all(t, source.appends(blame.caller())) end)
end

watch_reads(entities.metatable)
before(files.env, "rawget", read)
for _, name in ipairs { "pairs", "next", "rawlen" } do
  before(files.env, name, function(t) return type(t) == "table" and read_all(t) end)
end
before(files.env.json, "encode", function(t) return type(t) == "table" and read_all(t) end)

local hooked = {}
for _, name in ipairs { "track", "set_metatable", "restore_metatable" } do
  local original = tracking[name]
  tracking[name] = function(t, ...)
    local result = original(t, ...)
    local tracker = not records[t] and contents_of(t) ~= t and debug.getmetatable(t)
    if tracker and not hooked[tracker] then
      hooked[tracker] = true
      watch_reads(tracker)
    end
    return result
  end
end

--- A thing that is given by its name may be any.
local function touch_whole(thing)
  if not records[thing] then return trace.touch("") end
  trace.touch(records[thing].title .. "\t")
  trace.touch(cells.carried(thing))
end

--- Whether the window would have let the player act before now, though the text front does not.
local function is_hurried(script)
  return script and script.just_started and clock.settling and clock.settling.deadline
    and not story.has_the_floor()
end

before(tracking, "set", function(t, key, value)
  if key == nil then return end
  local cell, is_part = cell_of(t, key)
  if not cell then return end
  local old, script = contents_of(t)[key], scheduler.current
  if is_part then return read_all(t, old == nil and source.appends(blame.caller())) end
  trace.write(cell)
  if key == "removed" and records[t] then touch_whole(t) end
  if type(old) == "table" or type(value) == "table" then trace.touch(cell .. "\t") end
  if is_hurried(script) and old ~= value then
    table.insert(trace.now.glimpsed, { cell, cells.token(value), cells.token(old) })
  end
  if script and script.ambient and old ~= value then
    scenery.note(cell, cells.token(value), cells.token(old))
    if key == "room" then trace.remark("ambient") end
  end
end)
entities.metatable.__newindex = tracking.set

-- These only find words or paths, or run before any row is in place.
unwatched(geometry, "path")
unwatched(parser, "parse")
unwatched(parser, "words_for")
unwatched(scene, "describe")
unwatched(files, "top_level")
before(speech, "handle", function(handler) locals.follow(handler) end)

local on_loaded = files.on_loaded
function files.on_loaded(record)
  on_loaded(record)
  trace.read_plain(record)
end

-- The kit's use of the inventory depends on what is carried, but not on the order.
unwatched(methods.player, "has")
before(methods.player, "has", function(_, thing)
  trace.touch(records[thing] and cells.carried(thing) or "carried ")
end)

--- Wraps a function that adds to a list or takes from it, whatever else the list holds.
local function edits_a_list(owner, name, touch)
  local original = owner[name]
  owner[name] = function(...)
    if not trace.watching then return original(...) end
    touch(...)
    editing_lists = editing_lists + 1
    local _ <close> = setmetatable({}, {
      __close = function() editing_lists = editing_lists - 1 end,
    })
    return original(...)
  end
end

for _, name in ipairs { "pick_up", "drop" } do
  edits_a_list(methods.player, name, function(_, thing) touch_whole(thing) end)
end
edits_a_list(methods.thing, "remove", touch_whole)
edits_a_list(methods.npc, "remove", touch_whole)
edits_a_list(files.env.table, "insert", function(list, ...)
  local thing = select(-1, list, ...)
  if records[thing] then touch_whole(thing) end
end)

for _, name in ipairs { "npcs", "things" } do
  before(methods.room, name, function()
    trace.touch("")
    trace.remark("census")
  end)
end

before(methods.dialogue, "chosen", function(self, id)
  if not records[self] or type(id) ~= "string" then return end
  local chosen = contents_of(open(records[self]).entity).ids
  trace.read(cells.name(records[self].title .. "\tids", id), chosen and contents_of(chosen)[id])
end)
