-- The timers and background scripts of a state, as one value: a list of entries, soonest first.
-- An entry is { name, left, whole }, with a `timer` or a script's `family`.
--
-- Until an entry is seen to make a difference it is not timed: no command brings it nearer, and
-- only waiting for it does. After that, the time that it has left is counted in steps.
local cells = require "moonkeep.tools.solver.cells"
local engine = require "moonkeep.kit.engine"
local hooks = require "moonkeep.base.hooks"
local scheduler = require "moonkeep.kit.scheduler"
local scripts = require "moonkeep.tools.solver.scripts"
local trace = require "moonkeep.tools.solver.trace"
local tracking = require "moonkeep.base.tracking"
local values = require "moonkeep.tools.solver.values"

local agenda = {}

--- A command that is typed this long before a timer is still under way when it fires.
agenda.EVE_MS = 100

local STEPS, FINER_STEPS, MOST_ALIKE, NEVER, NONE = 10, 40, 3, 1 << 50, {}

local timed, steps, handles, last_handle = {}, STEPS, {}, 1 << 30
local has_timers = {}

function agenda.is_timed(name)
  return timed[name]
end

--- Notes that a move's rules rest on whether and how these entries are timed.
function agenda.depend(move, entries)
  for _, entry in ipairs(entries) do cells.depend(move, timed, entry.name) end
end

--- Returns whether that is a change.
function agenda.begin_to_time(name)
  return cells.switch_on(timed, name, true)
end

--- Counts time in smaller steps. Returns whether that is a change.
function agenda.refine(always)
  if steps == FINER_STEPS or not (always or next(timed)) then return false end
  steps = FINER_STEPS
  for name in next, timed do cells.invalidate(timed, name, true) end
  return true
end

local function name_of(entity, method)
  return tracking.records[entity].title .. ": " .. method
end

--- A new handle each time would make a new state, so timers of one name share a few. This gives the
--- number of the first that nothing holds.
local function free_handle(run, name)
  local pool = handles[name] or {}
  handles[name] = pool
  for slot = 1, MOST_ALIKE do
    if not pool[slot] then pool[slot], last_handle = last_handle + 1, last_handle + 1 end
    if not (run.handles[pool[slot]] or values.is_held("timer#" .. pool[slot])) then
      run.handles[pool[slot]] = true
      return pool[slot]
    end
  end
  return pool[MOST_ALIKE]
end

hooks.around_call("after", function(after, seconds, entity, method, ...)
  if trace.current() and tracking.records[entity] and type(method) == "string" then
    if tracking.records[entity].spawned then cells.switch_on(has_timers, entity) end
    local number = free_handle(trace.current(), name_of(entity, method))
    tracking.contents(engine.timers).made = number - 1
  end
  return after(seconds, entity, method, ...)
end)

hooks.around_call("cancel", function(cancel, ...)
  if trace.current() then trace.current().outcome.cancels = true end
  return cancel(...)
end)

--- Stops the timers of a spawn that is gone, before it stands for a new one.
function agenda.cancel_for(spawn)
  if not trace.rely_on(has_timers, spawn) then return end
  trace.current().outcome.cancels = true
  for _, list in ipairs { engine.timers.queue or NONE, engine.timers.paused or NONE } do
    for index = #list, 1, -1 do
      if list[index].entity == spawn then table.remove(list, index) end
    end
  end
end

local function with_left(entry, left)
  return { name = entry.name, whole = entry.whole, timer = entry.timer, family = entry.family,
    is_paused = entry.is_paused, left = left }
end

local function rounded(entry, left)
  local step = 1 << math.ceil(math.log(math.max(entry.whole / steps, 64), 2))
  if left <= agenda.EVE_MS or left == entry.whole then return left end
  return math.max(step // 2, (left + step // 2) // step * step)
end

local function token_of(entry)
  local timer = entry.timer or NONE
  return string.format("%016d %s %s %s %s", entry.left, entry.name, entry.is_paused, timer.pauses,
    entry.family and entry.family.token or timer.number)
end

--- The value for these entries, which is nil for none.
function agenda.of(entries, move)
  local list, tokens, counts = {}, {}, {}
  for _, entry in ipairs(entries) do
    local name = entry.name
    -- What scripts share must change for all of them at once.
    if entry.family and next(entry.family.tables) then agenda.begin_to_time(name) end
    local kind = not timed[name] and entry.timer and entry.timer.number or name
    counts[kind] = (counts[kind] or 0) + 1
    if counts[kind] <= (timed[name] and MOST_ALIKE or 1) then
      list[#list + 1] = with_left(entry, timed[name] and rounded(entry, entry.left) or 0)
      list[#list].token = token_of(list[#list])
    end
  end
  agenda.depend(move, entries)
  table.sort(list, function(a, b) return a.token < b.token end)
  for index, entry in ipairs(list) do tokens[index] = entry.token end
  list.token = table.concat(tokens, "\n")
  return list[1] and list
end

--- The entries that the kit has now, and the family that is asking the player something.
function agenda.capture()
  local entries, asking, timers = {}, nil, tracking.contents(engine.timers)
  for _, list in ipairs { timers.queue or NONE, timers.paused or NONE } do
    for _, timer in ipairs(list) do
      local left = timer.left or timer.due - scheduler.now
      entries[#entries + 1] = {
        name = name_of(timer.entity, timer.method), left = left, whole = timer.whole or left,
        is_paused = timer.left and true, timer = timer,
      }
    end
  end
  for _, family in ipairs(scripts.capture()) do
    if family.question or not family.ends then asking = family else
      entries[#entries + 1] = { name = family.name, family = family, whole = family.whole,
        left = family.ends - scheduler.now }
    end
  end
  return entries, asking
end

--- Gives the kit these entries, at time 0. `is_due(entry)` says which of them time brings nearer.
--- Returns the scripts that were left out, or nil if one did not come back.
function agenda.restore(entries, is_due, own)
  local timers, left_out = tracking.contents(engine.timers), {}
  timers.queue, timers.paused, timers.made = nil, nil, entries[1] and 0
  for _, entry in ipairs(entries) do
    local left, old = is_due(entry) and entry.left, entry.timer
    if old then
      local list = entry.is_paused and "paused" or "queue"
      timers[list] = timers[list] or {}
      table.insert(timers[list],
        { [entry.is_paused and "left" or "due"] = left or NEVER, whole = entry.whole,
        entity = old.entity, method = old.method, number = old.number, pauses = old.pauses })
    elseif not left then
      left_out[#left_out + 1] = entry
    elseif not scripts.restore(entry.family, left, own) then
      return nil
    end
  end
  table.sort(timers.queue or NONE, function(a, b)
    return a.due < b.due or a.due == b.due and (a.number or 0) < (b.number or 0)
  end)
  return left_out
end

--- The entries after `ms` in which none of them has a part, or nil if one would have.
function agenda.after(entries, ms)
  local later = {}
  for index, entry in ipairs(entries) do
    local takes_part = entry.family or entry.timer.pauses or entry.left <= ms
    if timed[entry.name] and takes_part then return nil end
    later[index] = with_left(entry, entry.left - ms)
  end
  return later
end

--- The time that the first entry of this name has left.
function agenda.left(entries, name)
  for _, entry in ipairs(entries) do
    if entry.name == name then return entry.left end
  end
end

--- The entries that the player can wait for: the first that is timed, and each that is not.
function agenda.awaited(entries)
  local list, has_timed = {}, false
  for _, entry in ipairs(entries or NONE) do
    if not (entry.is_paused or has_timed and timed[entry.name]) then
      list[#list + 1], has_timed = entry, has_timed or timed[entry.name]
    end
  end
  return list
end

return agenda
