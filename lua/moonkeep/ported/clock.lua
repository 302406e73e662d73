-- A ported game's clocks. The wall clock is read once a turn, by the journal. Within a turn each
-- look at a clock takes a millisecond, so that a busy-wait ends and a replay sees the same times.
local arguments = require "moonkeep.sandbox.arguments"

local clock = {}

local floor, real_date = math.floor, os.date

-- Fewer looks than this in a row are ordinary use, not a wait.
local LOOKS_IN_A_WAIT = 20

--- `ms` is the time since 1970, `used` is for os.clock, and `zone` is seconds east of UTC.
clock.state = { ms = 0, used = 0, zone = 0 }

local looks = 0

local function look()
  local state = clock.state
  state.ms, state.used, looks = state.ms + 1, state.used + 1, looks + 1
  return state
end

local function seconds_since_1970(year, month, day, hour, min, sec)
  -- Years begin in March here, so that a leap day comes last.
  year, month = year + floor((month - 3) / 12), (month - 3) % 12
  local leap_days = floor(year / 4) - floor(year / 100) + floor(year / 400)
  local days = 365 * year + leap_days + floor((153 * month + 2) / 5) + day - 719469
  return ((days * 24 + hour) * 60 + min) * 60 + sec
end

--- This machine's distance from UTC at `time`.
function clock.local_zone(time)
  local here = real_date("*t", time)
  return seconds_since_1970(here.year, here.month, here.day, here.hour, here.min, here.sec) - time
end

function clock.now()
  return floor(clock.state.ms / 1000)
end

--- Moves to a turn's time, but never back.
function clock.set(time, zone)
  clock.state.ms = math.max(clock.state.ms, time * 1000)
  clock.state.zone = zone or clock.state.zone
end

function clock.sleep(seconds)
  clock.state.ms = clock.state.ms + floor(seconds * 1000)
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
  if not string.find(format, "^!") then
    local zone = clock.state.zone
    local offset = (zone < 0 and "-" or "+") .. real_date("!%H%M", math.abs(zone))
    local zone_names = { ["%z"] = offset, ["%Z"] = zone ~= 0 and offset or "UTC" }
    format, time = "!" .. string.gsub(format, "%%.", zone_names), time + zone
  end
  return arguments.delegate("date", real_date, format, time)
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
  local time = seconds_since_1970(
    field "year", field "month", field "day", field("hour", 12), field("min", 0), field("sec", 0)
  ) - clock.state.zone
  if _VERSION ~= "Lua 5.1" then
    for name, value in next, clock.date("*t", time) do date[name] = value end
  end
  return time
end

return clock
