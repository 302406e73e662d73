-- Remembers what a room's `setup` read and wrote when it last ran. After an edit it runs again on
-- what it read then, so a write that now differs is the edit's doing, and only that reaches a save.
--
-- The row `engine setup` has the `room`, and lists of `reads` and `writes`. Each is { of, path }
-- with a `value`; or is `declared`, if it read what the files gave; or has a table's `text`.
-- It `is_overruled` once a story script has set or taken away a function that no row holds.
local edits = require "moonkeep.persist.edits"
local effects = require "moonkeep.base.effects"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local records = require "moonkeep.kit.scripts.records"
local scheduler = require "moonkeep.kit.scheduler"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"
local values = require "moonkeep.persist.values"
local writer = require "moonkeep.persist.writer"

local setups = {}

local contents_of, entity_records = tracking.contents, tracking.records
local is_nameless_function = writer.is_nameless_function

-- Past this, the rest are taken as they are at the load.
local MOST_READS = 200

local function is_plain(value)
  local record = entity_records[value]
  return types.SCALAR[type(value)] or record ~= nil and not record.stand_in
end

local function as_value(slot, value)
  local copy = { of = slot.of, path = slot.path }
  if is_plain(value) then copy.value = value else
    copy.text = select(2, pcall(values.encode_whole, value, "setup"))
  end
  return copy
end

--- Watches `setup` until `stop`. `writes` has { t, key, slot } for each field that it assigns.
local function watch()
  local run, places, slots = { reads = {}, writes = {} }, {}, {}

  local function slot_at(t, key)
    local script = scheduler.current
    if not (script and script.in_setup and script.id) then return end
    local methods = entity_records[t] and entities.methods[entity_records[t].kind]
    if key == nil or not is_plain(key) or methods and methods[key] then return end
    if slots[t] and slots[t][key] then return slots[t][key] end
    local home, path = entity_records[t], {}
    if not home then home, path = templates.home(t) end
    local place = home and { of = home.entity, path = path } or places[t]
    if not (place and is_plain(place.of)) then return end
    -- Nothing else of the engine's ever stands after a dry run.
    local is_engines = entity_records[place.of].kind == "engine"
    if is_engines and t ~= engine.stage and t ~= engine.dice then return end
    local slot, value = { of = place.of, path = { table.unpack(place.path) } }, contents_of(t)[key]
    slot.path[#slot.path + 1], slots[t] = key, slots[t] or {}
    slots[t][key] = slot
    if type(value) == "table" then places[value] = places[value] or slot end
    if is_plain(value) and #run.reads < MOST_READS then
      local is_declared = home and tracking.same(value, edits.original(t, key))
      table.insert(run.reads, is_declared and { of = slot.of, path = slot.path, declared = true }
        or as_value(slot, value))
    end
    return slot
  end

  local stop_reads = hooks.on("read", function(t, key) slot_at(t, key) end)
  local stop_writes = hooks.on("write", function(t, key, value)
    local slot = tracking.is_tracked(t) and slot_at(t, key)
    if slot and is_nameless_function(value) then return end
    if slot and not slot.is_written then
      slot.is_written, run.writes[#run.writes + 1] = true, { t = t, key = key, slot = slot }
    end
  end)
  function run.stop()
    stop_reads()
    stop_writes()
  end
  return run
end

local function summary(run)
  local writes = {}
  for index, write in ipairs(run.writes) do
    writes[index] = as_value(write.slot, contents_of(write.t)[write.key])
  end
  return records.copy { reads = run.reads[1] and run.reads, writes = writes[1] and writes }
end

local function text_of(value)
  return values.encode_whole(records.copy(value), "setup")
end

local function keep(room, found)
  for _, field in ipairs { "reads", "writes" } do
    if text_of(engine.setup[field]) ~= text_of(found[field]) then
      engine.setup[field] = found[field]
    end
  end
  engine.setup.room, engine.setup.is_overruled = (found.reads or found.writes) and room or nil, nil
end

local current

local function is_in_setup(script)
  return script.in_setup and script.action
end

hooks.on("script_stop", function(script)
  if not (current and script.in_setup and script.id) then return end
  keep(current.room, summary(current))
  if scheduler.find(scheduler.stories, is_in_setup) or script.parent.in_setup then return end
  current.stop()
  current = nil
end)

hooks.on("change", function(t, key, value)
  local script = scheduler.current
  if not (script and script.id and key ~= nil and not script.in_setup) then return end
  if (is_nameless_function(value) or is_nameless_function(contents_of(t)[key]))
    and effects.allow "row" then
    tracking.unobserved(function() engine.setup.is_overruled = engine.setup.room and true end)
  end
end)

--- Whether the functions in the room's fields are those that its `setup` last made.
function setups.made_the_functions(room)
  return engine.setup.room == room and not engine.setup.is_overruled
end

--- The player has arrived in this room, whose `setup` is about to run if it has one.
function setups.arrive(room, has_setup)
  if current then current.stop() end
  current = has_setup and watch() or nil
  if current then current.room = room else keep(room, {}) end
end

local function find(slot)
  local t = slot.of
  for index = 1, #slot.path - 1 do
    t = tracking.is_tracked(t) and contents_of(t)[slot.path[index]]
  end
  return tracking.is_tracked(t) and t, slot.path[#slot.path]
end

--- In a dry run: puts back what `setup` read last time, or with `only_own` just the variables that
--- it went on to change itself, such as a flag that keeps it from starting something twice.
--- Returns whether that changed anything.
function setups.rewind(only_own)
  local saved, written = records.copy(engine.setup.room and contents_of(engine.setup) or {}), {}
  local differs = false
  for _, write in ipairs(saved.writes or {}) do
    written[text_of { write.of, write.path }] = entity_records[write.of].kind == "file"
  end
  for _, read in ipairs(saved.reads or {}) do
    local t, key = find(read)
    if t and (not only_own or written[text_of { read.of, read.path }]) then
      local value = read.value
      if read.declared then value = edits.original(t, key) end
      differs = differs or not tracking.same(value, contents_of(t)[key])
      -- An update may have taken out the room that it names.
      pcall(tracking.set, t, key, value)
    end
  end
  return differs
end

--- Watches a dry run of `setup` until `stop`. Call `finish` as it ends; `differs` then tells
--- whether it wrote what the last run did not, and `keep` makes it the last run.
function setups.compare(room)
  local before, run, differing, found = {}, watch(), {}, nil
  for _, write in ipairs(engine.setup.room == room and engine.setup.writes or {}) do
    before[text_of(write)] = true
  end
  local comparison = { stop = run.stop, is_finished = false }

  function comparison.finish()
    found, comparison.is_finished = summary(run), true
    for index, write in ipairs(run.writes) do
      differing[write.t] = differing[write.t] or {}
      differing[write.t][write.key] = not before[text_of(found.writes[index])]
    end
  end

  function comparison.differs(t, key)
    return differing[t] and differing[t][key]
  end

  function comparison.keep()
    if found then keep(room, found) end
  end

  return comparison
end

return setups
