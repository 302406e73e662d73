-- Brings a script back from its record, by running it again with nothing happening twice. After an
-- edit, it is first tried out, to find which of its actions are which of the record's.
local alignment = require "moonkeep.kit.scripts.alignment"
local bytecode = require "moonkeep.kit.scripts.bytecode"
local closures = require "moonkeep.kit.scripts.closures"
local effects = require "moonkeep.base.effects"
local laps = require "moonkeep.kit.scripts.laps"
local playback = require "moonkeep.kit.scripts.playback"
local reach = require "moonkeep.kit.scripts.reach"
local reader = require "moonkeep.persist.reader"
local recording = require "moonkeep.kit.scripts.recording"
local records = require "moonkeep.kit.scripts.records"
local scheduler = require "moonkeep.kit.scheduler"
local spawning = require "moonkeep.kit.spawning"
local speech = require "moonkeep.kit.speech"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local replay = {}

local MOST_ADDED, MOST_TRIALS = 200, 3

-- The tape that is replaying each maker, whose own functions it may call.
local under_way = {}

local function actions_of(record)
  local actions = table.move(record.segments, 1, #record.segments, 1, {})
  if not actions[#actions].action then actions[#actions] = nil end
  return actions
end

--- The script is about to run through these segments, so it gets their patches.
local function stand_at(run, first, last, always_looks)
  for at = first, last do
    local segment = run.record.segments[at]
    local looks = at == first and (segment.lap or always_looks)
    if looks or segment.patch then
      local now = laps.snapshot(run.script.thread, run.tape.saved_for)
      if looks and now.shape then run.places[now.shape] = { at = at, values = now.values } end
      laps.apply(now, segment.patch or {}, run.tape.stand_in_for, at > first)
    end
  end
end

--- Runs the script until `plan.stop` of its actions have come, or it ends. `plan.match(step, run)`
--- says which of the record's actions a step is: nil for an added one, and false to give up.
local function play(record, plan)
  local tape, count = playback.tape(record, not plan.is_exact), #record.segments
  local run = { record = record, tape = tape, steps = {}, places = {}, matched = 0 }
  under_way[record] = tape
  tape.enter(1, plan.ends(0) or count)
  run.script = scheduler.retrace(record.begins, tape)
  while run.script.action do
    local action = run.script.action
    local step = { action = action.kind, text = records.words(action) }
    step.calls = not plan.is_exact and reach.calls_on(run.script.thread)
    table.insert(run.steps, step)
    local old = plan.match(step, run)
    run.is_astray, run.matched = old == false, old or run.matched
    if run.is_astray or #run.steps >= plan.stop then break end
    local segment, value = old and record.segments[old + 1], scheduler.result_if_added(action)
    if segment then
      local last = plan.ends(#run.steps)
      stand_at(run, old + 1, last or old + 1)
      tape.enter(old + 1, last or count)
      value = segment.value
    end
    scheduler.wake(run.script, value)
  end
  under_way[record] = nil
  return run
end

local function exactly(record)
  local old = actions_of(record)
  return {
    is_exact = true,
    stop = #record.segments,
    ends = function(done) return done + 1 end,
    match = function(step, run)
      return old[#run.steps] ~= nil and alignment.same(old[#run.steps], step) and #run.steps
    end,
  }
end

--- The first trial can only guess, since it does not know what is to come.
local function by_guess(record)
  local old = actions_of(record)
  return {
    stop = #old + MOST_ADDED,
    ends = function() end,
    match = function(step, run)
      for at = run.matched + 1, #old do
        if alignment.same(old[at], step) then return at end
      end
      local following = old[run.matched + 1]
      return following and following.action == step.action and run.matched + 1 or nil
    end,
  }
end

local function by_matches(record, matches, stop)
  return {
    stop = stop,
    ends = function(done)
      for at = done + 1, done + MOST_ADDED do
        if matches[at] then return matches[at] end
      end
    end,
    match = function(step, run)
      local old = matches[#run.steps]
      return old and record.segments[old].action == step.action and old or nil
    end,
  }
end

local function is_same_matching(a, b)
  for _, pair in ipairs { { a, b }, { b, a } } do
    for new, old in next, pair[1] do
      if pair[2][new] ~= old then return false end
    end
  end
  return true
end

local function last_of(matches, before)
  local last = 0
  for new in next, matches do last = new < (before or math.huge) and math.max(last, new) or last end
  return last
end

--- Whether the action under way was cut, and is taken for a later one of its kind. All that lies
--- between the two would then never be done. The sign is code that has lost a call.
local function is_mistaken(record, steps, matches)
  local last, old, matched = last_of(matches), #record.segments, 0
  if not record.calls or matches[last] ~= old then return false end
  for _ in next, matches do matched = matched + 1 end
  local added, cut = last - 1 - last_of(matches, last), old - matched
  return steps[last].calls < record.calls + added - cut
    and not alignment.are_alike(record.segments[old], steps[last])
end

--- Which actions match. What a script is answered depends on that, so it may take a few trials.
local function find_matches(record)
  local old, plan, matches = actions_of(record), by_guess(record), nil
  for _ = 1, MOST_TRIALS do
    local run = play(record, plan)
    scheduler.cancel(run.script)
    -- Code with as many calls as before was most likely reworded, and shares words by chance.
    local in_place = run.steps[#old]
    local found = alignment.match(old, run.steps, in_place and in_place.calls == record.calls)
    if is_mistaken(record, run.steps, found) then found[last_of(found)] = nil end
    if matches and is_same_matching(matches, found) then break end
    matches, plan = found, by_matches(record, found, plan.stop)
  end
  return matches
end

--- The run that ends at the record's last action, or as near to it as the script now comes. With
--- `to_end`, it goes on until all that the last segment made has been made.
local function retrace(record, to_end)
  local count, run = #actions_of(record), play(record, exactly(record))
  if not run.is_astray and run.matched == count and not run.script.failure then
    run.is_exact = true
    return run
  end
  scheduler.cancel(run.script)
  local matches = find_matches(record)
  local stop = last_of(matches)
  if to_end and matches[stop] ~= #record.segments then stop = count + MOST_ADDED end
  return stop > 0 and play(record, by_matches(record, matches, stop)) or nil
end

local function replaying(work, ...)
  local mode = effects.set_mode "replay"
  local ok, result = pcall(tracking.unobserved, work, ...)
  effects.set_mode(mode)
  spawning.dismiss_stand_ins()
  -- A record that cannot be read is as good as one that the script no longer follows.
  return ok and result or nil
end

--- Gives the functions that a run has made the descriptors that they had in play.
local function describe_made(run)
  local makers, counts = {}, {}
  for _, made in ipairs(run.tape.made) do
    makers[made.at] = makers[made.at] or records.up_to(run.record, made.at)
    counts[made.at] = (counts[made.at] or 0) + 1
    closures.describe(made.fn, { maker = makers[made.at], nth = counts[made.at], text = made.text })
  end
  local origin = { begins = run.record.begins }
  for _, made in ipairs(run.tape.made) do closures.complete(made.fn, origin) end
end

local function nth_made(record, nth, tape)
  local old = {}
  for at, segment in ipairs(record.segments) do
    if at == #record.segments then nth = nth + #old end
    for _, text in ipairs(segment.made or {}) do
      old[#old + 1] = { action = "function", text = text }
    end
  end
  for new, matched in next, alignment.match(old, tape.made) do
    if matched == nth then return tape.made[new].fn end
  end
end

-- For each maker that was loaded, { record, tape }.
local remade = setmetatable({}, { __mode = "k" })

local function by_its_origin(descriptor)
  if descriptor.like then
    local original = replay.function_of(descriptor.like)
    return original and (closures.clone(original, records.copy(descriptor.upvalues)))
  end
  local maker = remade[descriptor.maker]
  if not maker then
    maker = { record = records.copy(descriptor.maker) }
    remade[descriptor.maker] = maker
    local run = retrace(maker.record, true)
    scheduler.cancel(run.script)
    playback.settle(run.tape, {})
    describe_made(run)
    maker.tape = run.tape
  end
  return nth_made(maker.record, descriptor.nth, maker.tape or under_way[maker.record])
end

local function remake(descriptor)
  local ok, fn = pcall(by_its_origin, descriptor)
  if ok and fn and bytecode.text(fn) == descriptor.text then return fn end
  return closures.find_unchanged(descriptor) or ok and fn or nil
end

--- The function that `fn` stands in for since a load, made again if need be; or `fn`, if it stands
--- for none. Nil if the game no longer makes it.
function replay.function_of(fn)
  local descriptor = writer.closures[fn]
  if not descriptor then return fn end
  local original = closures.made_from(descriptor) or replaying(remake, descriptor)
  -- While its maker still runs, it may be of a trial that is thrown away.
  local maker = remade[tracking.contents(descriptor).maker or false]
  if original and (not maker or maker.tape) then closures.describe(original, descriptor) end
  return original
end

local placeholders = setmetatable({}, { __mode = "k" })

reader.on_closure(function(descriptor)
  if not placeholders[descriptor] then
    placeholders[descriptor] = function(...)
      local original = replay.function_of(placeholders[descriptor])
      if original then return original(...) end
      speech.tell { kind = "notice", text = "This version of the game no longer does that." }
    end
    writer.closures[placeholders[descriptor]] = descriptor
  end
  return placeholders[descriptor]
end)

--- The slots of the segments after `last` in which something was done.
local function done_after(record, last)
  local done, index = records.copy(record.done or {}), {}
  for at = last + 1, #record.segments do
    for _, slot in ipairs(record.segments[at].slots or {}) do
      local shelf = records.shelf(index, slot.call, slot.of)
      local earlier = shelf[slot.key or false]
      if earlier then
        earlier.writes = earlier.writes + (slot.writes or 0)
      elseif slot.writes and slot.call ~= "share" then
        done[#done + 1] = records.copy(slot)
        done[#done].later, shelf[slot.key or false] = nil, done[#done]
      end
    end
  end
  return done[1] and done
end

local function restore(saved)
  local call = saved.begins.call
  if call and not replay.function_of(call) then return nil end
  local run = retrace(saved)
  if not (run and run.script.action and run.matched > 0) then return nil end
  stand_at(run, run.matched + 1, #saved.segments, true)
  playback.settle(run.tape, { run.script.thread })
  describe_made(run)
  for _, write in ipairs(run.tape.transients) do
    rawset(tracking.contents(write[1]), write[2], write[3])
  end
  local record = recording.new(saved.begins)
  record.places, record.done = run.places, done_after(saved, run.matched)
  record.models = saved.models and {}
  for _, model in ipairs(saved.models or {}) do
    table.insert(record.models, replay.function_of(model) and model)
  end
  for at = 1, run.matched do
    record.segments[at] = saved.segments[at]
    if saved.segments[at].lap then record.next_look = at - 1 + saved.segments[at].lap end
  end
  if run.matched < #saved.segments then record.next_look = 0 end
  run.record = record
  return run
end

--- Replays a live script's record. Returns nil if none of its actions is left. Otherwise `script`
--- waits at the last that is, whose number is `matched`, and `record` is its record up to there.
---@return { script: table, record: table, matched: integer, steps: table[] }|nil
function replay.script(saved)
  return replaying(restore, saved)
end

return replay
