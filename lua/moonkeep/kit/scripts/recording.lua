-- Writes a story script's record as it plays.
--
-- A tape is the observer of one script. The one here records; replay.lua has one that answers.
-- Both have `read`, `write`, `call` and `share`.
local bytecode = require "moonkeep.kit.scripts.bytecode"
local closures = require "moonkeep.kit.scripts.closures"
local laps = require "moonkeep.kit.scripts.laps"
local order = require "moonkeep.base.order"
local reach = require "moonkeep.kit.scripts.reach"
local records = require "moonkeep.kit.scripts.records"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"

local recording = {}

local PARTS, is_named, shelf_in, type = records.PARTS, reach.is_named, records.shelf, type

-- Short scripts are never compared for laps, and one that holds much is compared less often.
local FIRST_LOOK, VALUES_A_SEGMENT = 3, 200
local NOTABLE_EFFORT = 10000
-- A segment that would take more memory than this many answers is cut down to its first slots.
local MOST_ANSWERS, SLOTS_KEPT, ANSWERS_A_REMOVAL = 100000, 1000, 50
-- Past this many answers in a slot, what the script wrote itself is left for the replay to compute.
local MOST_ECHOES = 100
local NONE = {}

--- Makes a function of the kit one whose result a record holds, and which a replay does not run.
--- It must not wait. A question has a `stand_in`, for a replay whose record lacks the answer.
---@param name string
---@param fn function
---@param stand_in? function
function recording.opaque(name, fn, stand_in)
  return function(...)
    local tape = tracking.observe(nil)
    if not tape then return fn(...) end
    local ok, result = tape.call(name, fn, stand_in, ...)
    tracking.observe(tape)
    if not ok then error(result, 0) end
    return result
  end
end

--- As `opaque`, for a function that changes nothing.
function recording.question(name, fn)
  return recording.opaque(name, fn, fn)
end

order.set_recall(recording.question("order", function(saved) return saved end))

--- Makes what `value` leads to saved state, because another script or a row is about to have it.
function recording.share(value)
  local tape = tracking.observe(nil)
  if tape then tape.share(value, "") end
  tracking.observe(tape)
end

--- The field of a slot that would hold `value`, and what goes there.
local function answer_for(value, may_be_list)
  local kind = type(value)
  if kind == "nil" then return "none", true end
  if kind ~= "table" and kind ~= "function" and kind ~= "thread" then return "value", value end
  if is_named(value) then return "ref", value end
  if may_be_list and kind == "table" then return "list", records.copy(value, true) end
end

--- A table that the kit or an ambient script has put in saved state is otherwise tracked only from
--- the next flush, and a record would lack what was read of it until then.
local function is_yet_to_be_tracked(t, key, value)
  if not (reach.is_own_table(value) and templates.is_data(value)) then return false end
  local transient = (tracking.records[t] or NONE).transient or NONE
  return rawequal(rawget(tracking.contents(t), key), value) and not transient[key]
end

local function same_list(a, b)
  for key, value in next, a do
    if not tracking.same(value, b[key]) then return false end
  end
  return #a == #b
end

--- Before a wake: drops the laps since the script last stood here. Returns the next segment.
local function begin_segment(record, thread)
  local segments = record.segments
  if #segments < record.next_look then return {} end
  local now = laps.snapshot(thread, NONE)
  local earlier, segment = record.places[now.shape], { lap = 1 + now.size // VALUES_A_SEGMENT }
  if earlier then
    for at = #segments, earlier.at, -1 do segments[at] = nil end
    for shape, place in next, record.places do
      if place.at > earlier.at then record.places[shape] = nil end
    end
    segment.patch, record.models = laps.difference(earlier, now), record.models or {}
  elseif now.shape then
    record.places[now.shape] = { at = #segments + 1, values = now.values }
  end
  record.next_look = #segments + segment.lap
  return segment
end

--- A record with no segments yet.
function recording.new(begins)
  return { begins = begins, segments = {}, places = {}, next_look = FIRST_LOOK }
end

--- The tape that adds to `record`. `record.done` lists slots whose `writes` are not to be made
--- again, because the script made them before an edit. If the tape is given `overhear(call, of,
--- key, value)`, that has the last word on each question and each look at a whole table; and
--- `overhear_field(t, key)` hears of each other read.
function recording.tape(record)
  local tape, segment, states, effort, room, maker = { record = record }, nil, nil, 0, 0, nil
  local done = record.done and records.index(record.done)

  local function cut_down()
    segment.slots = table.move(segment.slots, 1, SLOTS_KEPT, 1, {})
    segment.is_cut, states = true, {}
    for _, slot in ipairs(segment.slots) do slot.later = nil end
  end

  local function note(call, of, key, field, value)
    effort = effort + 1
    if room < 0 and not segment.is_cut then cut_down() end
    if segment.is_cut then return nil end
    local shelf = shelf_in(states, call, of)
    local state = shelf[key or false]
    if not state then
      state = { slot = { call = call, of = of, key = key }, reads = 0, field = field, last = value }
      shelf[key or false], segment.slots = state, segment.slots or {}
      table.insert(segment.slots, state.slot)
      room = room - (call == "remove" and ANSWERS_A_REMOVAL or 1)
      if field then state.slot[field] = value end
    elseif field ~= state.field
      or not (field == "list" and same_list or tracking.same)(value, state.last) then
      local slot = state.slot
      slot.later, state.field, state.last, room = slot.later or {}, field, value, room - 1
      table.insert(slot.later, { writes = slot.writes, reads = state.reads + 1 })
      if field then slot.later[#slot.later][field] = value end
    end
    state.reads = state.reads + 1
    return state
  end

  local function count_write(state)
    if state then state.slot.writes, state.reads = (state.slot.writes or 0) + 1, 0 end
  end

  local function already_done(call, of, key)
    local slot = done and shelf_in(done, call, of)[key or false]
    return slot and slot.writes > 0 and slot or nil
  end

  local function first_answer(slot)
    if slot.value ~= nil then return slot.value end
    return slot.ref
  end

  function tape.read(t, key, value)
    local part = PARTS[key]
    if part then key = nil elseif not is_named(key) then return value end
    if tape.overhear then
      if part then value = tape.overhear(part, t, nil, value) else tape.overhear_field(t, key) end
    end
    local before = done and not part and already_done(nil, t, key)
    if before then value = first_answer(before) end
    if not part and is_yet_to_be_tracked(t, key, value) then tracking.track(value) end
    local field, kept = answer_for(value, part == "pairs")
    local shelf = not field and states[part or false] and states[part or false][t]
    if field or shelf and shelf[key or false] then note(part, t, key, field, kept) end
    return value
  end

  function tape.write(t, key, value)
    local part, owner = PARTS[key], tracking.records[t]
    if part or owner and owner.transient and owner.transient[key] then return false end
    if not (is_named(key) and is_named(value)) then
      tape.share(key, "")
      tape.share(value, key)
    end
    local state = not segment.is_cut and shelf_in(states, nil, t)[key or false]
      or note(nil, t, key, answer_for(rawget(tracking.contents(t), key)))
    count_write(state)
    if state then
      state.field, state.last = answer_for(value)
      state.field = #(state.slot.later or NONE) >= MOST_ECHOES and state.field
    end
    local before = already_done(nil, t, key)
    if before then before.writes = before.writes - 1 end
    return before ~= nil
  end

  function tape.call(name, fn, stand_in, ...)
    local of, key = records.identify(stand_in, ...)
    local before, ok, result = stand_in ~= fn and already_done(name, of, key)
    if before then
      before.writes, ok, result = before.writes - 1, true, first_answer(before)
    else
      ok, result = pcall(fn, ...)
    end
    if ok then
      if stand_in and tape.overhear then result = tape.overhear(name, of, key, result) end
      count_write(note(name, of, key, answer_for(result, true)))
    else
      count_write(note(name, of, key, "error", type(result) == "string" and result or ""))
    end
    return ok, result
  end

  function tape.share(value, label)
    local made = {}
    reach.walk(value, label, function(object, name)
      if type(object) == "table" then
        tracking.track(object)
        count_write(note("share", nil, name, "ref", object))
        return
      end
      maker, segment.made, made[#made + 1] = maker or {}, segment.made or {}, object
      table.insert(segment.made, bytecode.text(object))
      closures.describe(object,
        { maker = maker, nth = #segment.made, text = segment.made[#segment.made] })
    end)
    for _, fn in ipairs(made) do closures.complete(fn, record) end
  end

  --- The script is about to run.
  function tape.open(thread)
    segment, states, effort, room = begin_segment(record, thread), {}, 0, MOST_ANSWERS
    table.insert(record.segments, segment)
  end

  --- Its action has given it this result.
  function tape.woke(value)
    segment.value = value
  end

  --- It has begun `action`, or else has ended.
  function tape.close(action)
    segment.action, segment.text = action and action.kind, action and records.words(action)
    segment.effort = effort > NOTABLE_EFFORT and effort or nil
    if maker then
      local copy = records.up_to(record, #record.segments)
      maker.begins, maker.segments, maker = copy.begins, copy.segments, nil
    end
    segment, states = nil, nil
  end

  return tape
end

return recording
