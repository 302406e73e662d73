-- Time zones as values that a journal can hold, so that a replay shows the same dates anywhere.
--
-- A zone is a number, for a fixed offset in seconds east of UTC, or JSON text { types, changes }.
-- As in the tz database, a type is { offset, dst, name }. `changes` has times and types in pairs.
local json = require "moonkeep.base.json"

local zones = {}

local floor, real_date = math.floor, os.date

local DAY = 86400
-- The rules are read from 1900 to 2068. Later years repeat the last 28, as the calendar does.
local FIRST, LAST, CYCLE = -2208988800, 3092601600, 10227 * DAY
-- No summer time has been shorter.
local STEP = 14 * DAY

--- Seconds since 1970 of a date and time in UTC. A field may lie outside its usual range.
function zones.seconds(date)
  -- Years begin in March here, so that a leap day comes last.
  local year, month = date.year + floor((date.month - 3) / 12), (date.month - 3) % 12
  local leap_days = floor(year / 4) - floor(year / 100) + floor(year / 400)
  local days = 365 * year + leap_days + floor((153 * month + 2) / 5) + date.day - 719469
  return ((days * 24 + date.hour) * 60 + date.min) * 60 + date.sec
end

--- Such as "+0100".
function zones.offset_text(offset)
  return (offset < 0 and "-" or "+") .. real_date("!%H%M", math.abs(offset))
end

local function local_type(time)
  local date = real_date("*t", time)
  return { offset = zones.seconds(date) - time, dst = date.isdst, name = real_date("%Z", time) }
end

local function label(time)
  return real_date("%z %Z", time)
end

local function first_change(low, high, old)
  while high - low > 1 do
    local middle = floor((low + high) / 2)
    if label(middle) == old then low = middle else high = middle end
  end
  return high
end

local function read_local_rules()
  local types, changes, numbers = {}, {}, {}
  -- Windows knows no time before 1970.
  local ok, early = pcall(label, FIRST)
  local time, current = ok and early and FIRST or DAY, nil
  while time < LAST do
    if label(time) ~= current then
      if current then time = first_change(time - STEP, time, current) end
      current = label(time)
      local found = local_type(time)
      local key = json.encode(found)
      if not numbers[key] then types[#types + 1], numbers[key] = found, #types + 1 end
      changes[#changes + 1], changes[#changes + 2] = time, numbers[key]
    end
    time = time + STEP
  end
  return json.encode { types = types, changes = changes }
end

local decoded = {}

--- The type that is in force at `time`.
function zones.type_at(zone, time)
  if type(zone) == "number" then
    return { offset = zone, dst = false, name = zone == 0 and "UTC" or zones.offset_text(zone) }
  end
  decoded[zone] = decoded[zone] or json.decode(zone)
  local changes = decoded[zone].changes
  if time > LAST then time = LAST - (LAST - time) % CYCLE end
  local low, high = 1, floor(#changes / 2)
  while low < high do
    local middle = math.ceil((low + high) / 2)
    if changes[2 * middle - 1] <= time then low = middle else high = middle - 1 end
  end
  return decoded[zone].types[changes[2 * low]]
end

--- This machine's zone, or nil if `known` is rules that agree with it at `time`.
function zones.changed_from(known, time)
  local agrees = type(known) == "string"
    and json.encode(zones.type_at(known, time)) == json.encode(local_type(time))
  local here = not agrees and read_local_rules()
  return here and here ~= known and here or nil
end

-- As C's mktime does, when it is told that a date is, or is not, in summer time.
local function nearest_offset(zone, time, dst)
  for distance = 0, CYCLE / 4, STEP do
    for _, near in ipairs { time - distance, time + distance } do
      local found = zones.type_at(zone, floor(near))
      if found.dst == dst then return found.offset end
    end
  end
  return zones.type_at(zone, time).offset + (dst and 3600 or -3600)
end

--- The time at which the zone's clocks show `date`, a table as `os.time` takes.
function zones.time_of(zone, date)
  local shown = zones.seconds(date)
  if type(zone) == "number" then return shown - zone end
  local before, after = zones.type_at(zone, shown - DAY), zones.type_at(zone, shown + DAY)
  local function holds(found) return zones.type_at(zone, shown - found.offset) == found end
  local time = shown - ((holds(before) or not holds(after)) and before or after).offset
  return date.isdst == nil and time or shown - nearest_offset(zone, time, date.isdst)
end

return zones
