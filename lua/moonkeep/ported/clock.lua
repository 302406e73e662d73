-- A ported game's clocks. The wall clock is read once a turn, for the journal. Within a turn each
-- look at a clock takes a millisecond, so that a busy-wait ends and a replay sees the same times.
local arguments = require "moonkeep.sandbox.arguments"
local zones = require "moonkeep.ported.zones"

local clock = {}

local floor, max, real_date = math.floor, math.max, os.date

-- Fewer looks than this in a row are ordinary use, not a wait.
local LOOKS_IN_A_WAIT = 20

--- In milliseconds: `ms` since 1970, `used` for os.clock, how far the game's own waits have run
--- `ahead` of the wall clock, and how far in all that clock has been put `back`.
clock.state = { ms = 0, used = 0, ahead = 0, back = 0, zone = 0 }

local state, looks = clock.state, 0

local function pass(ms)
  state.ms, state.ahead = state.ms + ms, state.ahead + ms
end

--- Lets time pass in the game, however little has passed outside it.
function clock.advance(ms)
  pass(ms)
  state.used = state.used + ms
end

local function look()
  clock.advance(1)
  looks = looks + 1
  return state
end

function clock.sleep(seconds)
  pass(floor(seconds * 1000))
end

function clock.now()
  return floor(state.ms / 1000)
end

--- Milliseconds on a clock that is never put back.
function clock.ticks()
  return state.ms + state.back
end

--- What a journal holds of the wall clock's `time`: { time, zone, back }. With none, the clock is
--- fixed, and each turn takes a second.
function clock.reading(time)
  if not time then return { time = clock.now() + 1 } end
  local zone, back = zones.changed_from(state.zone, time), state.ms - state.ahead - time * 1000
  return { time = time, zone = zone, back = back > 0 and back or nil }
end

--- Moves to a reading. The game's own waits are never taken back.
function clock.set(reading)
  local wall, back = reading.time * 1000, reading.back or 0
  state.ms, state.back = max(state.ms - back, wall), state.back + back
  state.ahead, state.zone = math.min(state.ahead, state.ms - wall), reading.zone or state.zone
end

--- Goes on from an earlier `clock.state`.
function clock.restore(saved)
  state.ahead = 0
  for name in next, state do state[name] = saved[name] or state[name] end
end

--- The seconds that the game has spent watching a clock since this was last asked, or nil.
function clock.busy_wait()
  local count = looks
  looks = 0
  return count >= LOOKS_IN_A_WAIT and count / 1000 or nil
end

--- `os.clock`
function clock.used()
  return look().used / 1000
end

--- `os.date`, in the zone that the journal recorded.
function clock.date(format, time)
  format = format == nil and "%c" or arguments.text(format, 1, "date")
  time = time == nil and clock.time() or arguments.whole(time, 2, "date")
  if string.find(format, "^!") then return arguments.delegate("date", real_date, format, time) end
  local here = zones.type_at(state.zone, time)
  local zone_names = { ["%z"] = zones.offset_text(here.offset), ["%Z"] = here.name }
  format = "!" .. string.gsub(format, "%%.", zone_names)
  local date = arguments.delegate("date", real_date, format, time + here.offset)
  if type(date) == "table" then date.isdst = here.dst end
  return date
end

--- `os.time`
function clock.time(date)
  if date == nil then return floor(look().ms / 1000) end
  arguments.table(date, 1, "time")
  local function field(name, default)
    local value = date[name] or default
    if value == nil then arguments.fail("field '" .. name .. "' missing in date table") end
    return arguments.whole(value, 1, "time")
  end
  local time = zones.time_of(state.zone, {
    year = field "year", month = field "month", day = field "day",
    hour = field("hour", 12), min = field("min", 0), sec = field("sec", 0),
    isdst = date.isdst and true,
  })
  if _VERSION ~= "Lua 5.1" then
    for name, value in next, clock.date("*t", time) do date[name] = value end
  end
  return time
end

return clock
