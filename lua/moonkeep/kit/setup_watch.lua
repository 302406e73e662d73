-- Watches one run of a room's `setup`, and sums it up as lists that can be saved.
--
-- Each of its `reads` and `writes` is { of, path } with a `value`; or is `declared`, if it read
-- what the files gave; or wrote a table's `text`; or read one that `is_table`, with the `home` of a
-- constant; or read a `value` that `is_function`.
-- Each of its `answers` is the `value` or `list` that a `call` gave: a question with its
-- `of` and `key`, or a look at the table at { of, path }, such as at its "class".
local edits = require "moonkeep.persist.edits"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local findings = require "moonkeep.kit.findings"
local hooks = require "moonkeep.base.hooks"
local json = require "moonkeep.base.json"
local reader = require "moonkeep.persist.reader"
local records = require "moonkeep.kit.scripts.records"
local scheduler = require "moonkeep.kit.scheduler"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"
local values = require "moonkeep.persist.values"
local writer = require "moonkeep.persist.writer"

local setup_watch = {}

local contents_of, entity_records = tracking.contents, tracking.records

local MOST_READS = 5000
local FORGOTTEN = "%s: the `setup` of %s %s, which a save does not remember. After a load it is "
  .. "given the values of that moment. Work the result out in `enter`, and keep it in a field."
local TOO_MANY, TABLE_KEYS = "reads over 5,000 values", "goes through keys that are plain tables"
local NONE = {}
-- The calls whose answers do not follow from reads of single fields.
local QUESTIONS = {
  address = true, clock = true, date = true, encode = true, fetch_global = true, fetch_npc = true,
  fetch_player = true, fetch_room = true, npcs = true, player = true, profile = true, things = true,
  time = true,
}
local LOOKS = { ["#"] = true, next = true, pairs = true }

local function is_plain(value)
  local record = entity_records[value]
  return types.SCALAR[type(value)] or record ~= nil and not record.stand_in
end

local function is_named_function(value)
  return type(value) == "function" and writer.tags[value] ~= nil
end

local function is_flat(list)
  for _, value in next, type(list) == "table" and contents_of(list) or { list } do
    if not is_plain(value) then return false end
  end
  return true
end

--- The node of a declared table that the code could tell from a copy.
local function constant(value)
  local node = templates.declared_node(value)
  return node and node.aliased and node
end

--- A read or a write of this value, at the `of` and `path` of `slot`.
function setup_watch.entry(slot, value)
  local entry = { of = slot.of, path = slot.path }
  if is_plain(value) then entry.value = value else
    entry.text = select(2, pcall(values.encode_whole, value, "setup"))
  end
  return entry
end

local function table_at(entry, steps)
  local t = entry.of
  for index = 1, steps do t = tracking.is_tracked(t) and contents_of(t)[entry.path[index]] end
  return tracking.is_tracked(t) and t
end

--- The table, if it is still there, and the key of a read or a write.
function setup_watch.find(entry)
  return table_at(entry, #entry.path - 1), entry.path[#entry.path]
end

local function declared_at(entry)
  local value = entry.of
  for _, key in ipairs(entry.path) do value = edits.original(value or NONE, key) end
  return value
end

--- What to put where `now` is, for a read to find what it did. Other reads refill a table.
function setup_watch.value_of(read, now)
  if read.declared then return declared_at(read) end
  if read.is_function then return read.value or now end
  if not read.is_table then return read.value end
  local t = read.home and declared_at(read.home)
    or templates.is_data(now) and not constant(now) and now
  if type(t) ~= "table" then t = {} end
  tracking.track(t)
  return t
end

-- The runs that are being watched, and the queues of answers that `setup` is to be given again.
local watched, repeated = {}, {}

--- In a dry run: until this is called again, `setup` gets these answers in place of today's.
function setup_watch.repeat_answers(answers)
  repeated = {}
  for _, answer in ipairs(records.copy(answers)) do
    local of = answer.path and table_at(answer, #answer.path) or answer.of
    local class = answer.call == "class" and not entity_records[of]
      and reader.class_of(json.parse(answer.value))
    if class then tracking.set_metatable(of, class) end
    local shelf, key = records.shelf(repeated, answer.call, of), answer.key or false
    shelf[key] = shelf[key] or {}
    table.insert(shelf[key], answer)
  end
end

local function overhear(call, of, key, value)
  if not (QUESTIONS[call] or LOOKS[call]) then return value end
  local queue = next(repeated) and records.shelf(repeated, call, of)[key or false]
  local answer = queue and table.remove(queue, 1)
  if answer then value = answer.list or answer.value end
  for run in next, watched do run.note_answer(call, of, key, value) end
  return value
end

-- `rawget` and `next` read a field without the hook's hearing of it.
local function overhear_field(t, key)
  for run in next, watched do run.note_read(t, key) end
end

hooks.on("script_start", function(script)
  if not (script.in_setup and script.tape) then return end
  script.tape.overhear, script.tape.overhear_field = overhear, overhear_field
end)

--- Watches a room's `setup` until `stop`, going on from the summary `so_far` if one is given.
--- `writes` has { t, key, slot } for each field that it assigns.
function setup_watch.begin(room, so_far)
  local run, places, slots = { room = room, writes = {} }, {}, {}
  so_far = so_far or NONE
  local reads, answers = records.copy(so_far.reads or NONE), records.copy(so_far.answers or NONE)

  local function add_slot(t, key, of, path)
    slots[t] = slots[t] or {}
    slots[t][key] = slots[t][key] or { of = of, path = path }
    return slots[t][key]
  end

  local function add_write(t, key, slot)
    slot.write = slot.write or { t = t, key = key, slot = slot, index = #run.writes + 1 }
    run.writes[slot.write.index], slot.write.entry = slot.write, nil
    return slot.write
  end

  for _, list in ipairs { reads, records.copy(so_far.writes or NONE) } do
    for _, entry in ipairs(list) do
      local t, key = setup_watch.find(entry)
      local slot = t and add_slot(t, key, entry.of, entry.path)
      if slot and list ~= reads then add_write(t, key, slot).entry = entry end
    end
  end

  local function is_running()
    local script = scheduler.current
    return script and script.in_setup == room and script.id
  end

  --- The { of, path } of a table, and whether the files declare it.
  local function place_of(t)
    local home, path = entity_records[t], {}
    if not home then home, path = templates.home(t) end
    local place = home and { of = home.entity, path = path } or places[t]
    if not (place and is_plain(place.of)) then return nil end
    -- Nothing else of the engine's ever stands after a dry run.
    local is_engines = entity_records[place.of].kind == "engine"
    if is_engines and t ~= engine.stage and t ~= engine.dice then return nil end
    return place, home ~= nil
  end

  local function forget(why)
    if not findings.are_wanted then return end
    local record = entity_records[room]
    findings.tell_once(string.format(FORGOTTEN, record.where, record.title, why))
  end

  local function add_read(slot, value, is_declared)
    if #reads >= MOST_READS then return forget(TOO_MANY) end
    local read = { of = slot.of, path = slot.path }
    if is_declared and (is_plain(value) or constant(value) or is_named_function(value)) then
      read.declared = true
    elseif is_named_function(value) then
      read.value, read.is_function = value, true
    elseif is_plain(value) then
      read.value = value
    else
      read.is_table, read.home = true, constant(value) and place_of(value) or nil
    end
    table.insert(reads, read)
  end

  local function add_class(t, place)
    local class = not entity_records[t] and tracking.metatable(t)
    local name = class and #answers < MOST_READS and writer.class_json(class)
    if not name then return end
    table.insert(answers, { call = "class", of = place.of, path = place.path, value = name })
  end

  local function slot_at(t, key)
    if not is_running() then return end
    local methods = entity_records[t] and entities.methods[entity_records[t].kind]
    if key == nil or methods and methods[key] then return end
    if slots[t] and slots[t][key] then return slots[t][key] end
    local place, has_home = place_of(t)
    if not place then return end
    if not is_plain(key) then return type(key) == "table" and forget(TABLE_KEYS) or nil end
    if not slots[t] then add_class(t, place) end
    local path = { table.unpack(place.path) }
    path[#path + 1] = key
    local slot, value = add_slot(t, key, place.of, path), contents_of(t)[key]
    if type(value) == "table" then places[value] = places[value] or slot end
    local is_helper = is_named_function(value) and not (t == room and key == "setup")
    if is_plain(value) or templates.is_data(value) or is_helper then
      add_read(slot, value, has_home and tracking.same(value, edits.original(t, key)))
    end
    return slot
  end

  run.note_read = slot_at

  function run.note_answer(call, of, key, value)
    if not is_running() then return end
    if #answers >= MOST_READS then return forget(TOO_MANY) end
    local answer = { call = call, of = of, key = key }
    if LOOKS[call] then
      local place = place_of(of)
      if not place then return end
      answer.of, answer.path = place.of, place.path
      for _, field in ipairs(call == "pairs" and value or NONE) do slot_at(of, field) end
    end
    if call == "next" and not is_plain(value) or call == "pairs" and not is_flat(value) then
      return forget(TABLE_KEYS)
    end
    if not (is_plain(value) or is_flat(value)) then return end
    answer[is_plain(value) and "value" or "list"] = value
    table.insert(answers, records.copy(answer))
  end

  -- While `setup` waits, another script may change what it wrote, so a plain value is taken once.
  function run.summary()
    local writes = {}
    for index, write in ipairs(run.writes) do
      if not write.entry or write.entry.text then
        write.entry = setup_watch.entry(write.slot, contents_of(write.t)[write.key])
      end
      writes[index] = write.entry
    end
    return records.copy {
      reads = reads[1] and reads, writes = writes[1] and writes, answers = answers[1] and answers,
    }
  end

  local stop_reads = hooks.on("read", function(t, key) slot_at(t, key) end)
  local stop_writes = hooks.on("write", function(t, key, value)
    local slot = tracking.is_tracked(t) and slot_at(t, key)
    if slot and not writer.is_nameless_function(value) then add_write(t, key, slot) end
  end)
  watched[run] = true

  function run.stop()
    stop_reads()
    stop_writes()
    watched[run] = nil
  end

  return run
end

return setup_watch
