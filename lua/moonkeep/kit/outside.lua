-- What a kit game learns from outside its rows: dice, clocks and the player's profile.
local dice = require "moonkeep.sandbox.dice"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local host = require "moonkeep.base.host"
local journal = require "moonkeep.kit.journal"
local reader = require "moonkeep.persist.reader"
local scheduler = require "moonkeep.kit.scheduler"
local writer = require "moonkeep.persist.writer"

local outside = {}

--- The run's seed, and the wall clock at the last request, which is nil if it is fixed.
outside.seed, outside.wall_clock = 0, nil

local FIXED_DATE, CLOCK_STEP = 946684800, 0.01

local function check_playing(what)
  if entities.declaring then
    error(what .. " would differ each time that this file runs. Call it in a handler.", 0)
  end
end

local function stream()
  local script = scheduler.current
  if script and script.ambient then return script.ambient end
  return engine.dice.a and engine.dice or dice.seed(engine.dice, outside.seed)
end

function outside.random(...)
  check_playing("math.random")
  return dice.roll(stream(), ...)
end

function outside.randomseed(seed)
  check_playing("math.randomseed")
  if tonumber(seed) then dice.seed(stream(), tonumber(seed)) end
end

function outside.time(date)
  if date then return os.time(date) end
  check_playing("os.time")
  return scheduler.learn("time", outside.wall_clock or FIXED_DATE + scheduler.now // 1000)
end

function outside.date(format, time)
  local ok, text = pcall(os.date, format, time or outside.time())
  if not ok then error(text, 0) end
  -- The time zone is from outside too.
  return time and text or scheduler.learn("date", text, format or "%c")
end

function outside.clock()
  check_playing("os.clock")
  local script = scheduler.current
  local state = script and script.ambient or engine.story
  state.clock = (state.clock or 0) + 1
  return state.clock * CLOCK_STEP
end

outside.profile = {}

local function check_key(key)
  check_playing("the profile")
  if type(key) ~= "string" or not writer.is_utf8(key) then
    error('write profile.get("key") or profile.set("key", value), with a dot', 0)
  end
end

--- A value that outlives every slot, or nil.
---@param key string
---@return any
function outside.profile.get(key)
  check_key(key)
  local text = scheduler.learn("profile", host.recall("profile", key), key)
  return text and reader.decode(text)
end

---@param key string
---@param value any
function outside.profile.set(key, value)
  check_key(key)
  local text = value ~= nil and writer.encode_whole(value, "profile.set") or nil
  if not journal.replaying and not entities.rehearsing then host.remember("profile", key, text) end
end

return outside
