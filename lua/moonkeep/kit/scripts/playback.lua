-- The tape of a replay: answers a script's reads and calls from its record, and throws its writes
-- away. A table that the script makes and shares is a stand-in for the one that was loaded.
local bytecode = require "moonkeep.kit.scripts.bytecode"
local closures = require "moonkeep.kit.scripts.closures"
local reach = require "moonkeep.kit.scripts.reach"
local records = require "moonkeep.kit.scripts.records"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local playback = {}

local PARTS, contents_of, shelf_in = records.PARTS, tracking.contents, records.shelf

-- An edited loop may wait for an answer that the record never gives.
local SPARE_EFFORT = 200000

local function text_of(fn)
  local descriptor = writer.closures[fn or false]
  return descriptor and contents_of(descriptor).text
end

--- A tape for `record`. After an edit, `looks_ahead` lets a later segment give what one lacks.
function playback.tape(record, looks_ahead)
  local segments, indexes, saved_for, stand_in_for = record.segments, {}, {}, {}
  local tape = { replays = true, made = {}, saved_for = saved_for, stand_in_for = stand_in_for }
  local written, states, first, last, effort, most_effort = {}, nil, 1, 1, 0, SPARE_EFFORT
  for _, segment in ipairs(segments) do
    most_effort = math.max(most_effort, SPARE_EFFORT + 2 * (segment.effort or 0))
  end

  --- The script now runs through what was these segments.
  function tape.enter(from, to)
    states, first, last, effort = {}, from, to, 0
  end

  local function find(state, from, call, of, key)
    state.slot, state.writes, state.reads, state.later = nil, 0, 0, 1
    for at = from, (call or not looks_ahead) and last or #segments do
      indexes[at] = indexes[at] or records.index(segments[at].slots or {})
      local slot = shelf_in(indexes[at], call, of)[key or false]
      if slot then
        state.slot, state.answer, state.at = slot, slot, at
        break
      end
    end
    return state
  end

  local function state_of(call, of, key)
    effort = effort + 1
    if effort > most_effort then error("this script no longer follows its record", 0) end
    local shelf = shelf_in(states, call, of)
    shelf[key or false] = shelf[key or false] or find({}, first, call, of, key)
    return shelf[key or false]
  end

  local function next_answer(state)
    state.reads = state.reads + 1
    local later = state.slot and state.slot.later
    while later and later[state.later] do
      local entry = later[state.later]
      local ahead = (entry.writes or 0) - state.writes
      if ahead > 0 or ahead == 0 and entry.reads > state.reads then break end
      state.answer, state.later = ahead == 0 and entry or state.answer, state.later + 1
    end
    return state.answer
  end

  --- Whether the answer holds a value, and that value as the script knows it.
  local function value_in(answer)
    if not answer then return false end
    if answer.none or answer.value ~= nil then return true, answer.value end
    if answer.ref then return true, stand_in_for[answer.ref] or answer.ref end
    if not answer.list then return false end
    local list = {}
    for key, item in next, answer.list do list[key] = stand_in_for[item] or item end
    return true, list
  end

  function tape.read(t, key, now)
    local part, of = PARTS[key], saved_for[t] or t
    if part then key = nil elseif not reach.is_named(key) then return now end
    key = saved_for[key] or key
    local own = not part and shelf_in(written, nil, of)[key]
    if own then now = own[1] end
    local is_known, value = value_in(next_answer(state_of(part, of, key)))
    -- The script's own function is better than the one that a load would make for it.
    local is_own = type(value) == "function" and (own or saved_for[t]) and text_of(now)
    if not is_known or is_own and text_of(now) == text_of(value) then return now end
    return value
  end

  function tape.write(t, key, value)
    local owner = tracking.records[t]
    if PARTS[key] then return not saved_for[t] end
    local is_transient = owner and owner.transient and owner.transient[key]
    if is_transient then
      table.insert(tape.transients, { t, key, value })
    else
      tape.share(key, "")
      tape.share(value, key)
    end
    local of = saved_for[t] or t
    key = saved_for[key] or key
    shelf_in(written, nil, of)[key] = { value }
    if is_transient then return true end
    local state = state_of(nil, of, key)
    state.writes, state.reads, state.answer = state.writes + 1, 0, nil
    return true
  end

  local function called(name, of, key)
    local state = state_of(name, of, key)
    if state.slot and state.writes >= (state.slot.writes or 0) then
      state.answer = nil
      find(state, state.at + 1, name, of, key)
    end
    local answer = next_answer(state)
    state.writes, state.reads = state.writes + 1, 0
    return answer
  end

  function tape.call(name, _, stand_in, ...)
    local answer = called(name, records.identify(stand_in, ...))
    if answer and answer.error then return false, answer.error end
    local is_known, value = value_in(answer)
    if is_known or not stand_in then return true, value end
    return pcall(stand_in, ...)
  end

  function tape.share(value, label)
    reach.walk(value, label, function(object, name)
      if type(object) == "function" then
        local made = { fn = object, action = "function", text = bytecode.text(object), at = first }
        closures.describe(object, { text = made.text })
        table.insert(tape.made, made)
        return
      end
      local saved = (called("share", nil, name) or {}).ref
      if type(saved) ~= "table" or stand_in_for[saved] or tracking.records[saved] then return end
      tracking.track(object)
      saved_for[object], stand_in_for[saved] = saved, object
    end)
  end

  tape.transients = {}
  return tape
end

--- Puts the loaded tables in the place of their stand-ins, in `roots` and in the functions that the
--- replay made. Each gets what its stand-in had and a row cannot hold.
function playback.settle(tape, roots)
  for _, made in ipairs(tape.made) do roots[#roots + 1] = made.fn end
  for _, write in ipairs(tape.transients) do roots[#roots + 1] = write end
  for stand_in, saved in next, tape.saved_for do
    local contents, class = contents_of(saved), tracking.metatable(stand_in)
    for key, value in next, contents_of(stand_in) do
      local is_unsaved = not reach.is_named(value) or reach.is_closure(value)
      if is_unsaved and contents[key] == nil then
        contents[key], roots[#roots + 1] = value, value
      end
    end
    if reach.has_own_class(stand_in) and not tracking.metatable(saved) then
      tracking.restore_metatable(saved, class)
      roots[#roots + 1] = class
    end
  end
  reach.replace(roots, tape.saved_for)
end

return playback
