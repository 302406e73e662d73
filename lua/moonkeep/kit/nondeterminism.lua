-- What a kit game learns from outside its rows: dice, clocks and the player's profile.
local dice = require "moonkeep.sandbox.dice"
local effects = require "moonkeep.base.effects"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local reader = require "moonkeep.persist.reader"
local recording = require "moonkeep.kit.scripts.recording"
local scheduler = require "moonkeep.kit.scheduler"
local values = require "moonkeep.persist.values"

local nondeterminism = {}

local run_seed, wall_clock = 0, nil

local FIXED_DATE, CLOCK_STEP = 946684800, 0.01

function nondeterminism.set_seed(seed)
  run_seed = seed
end

---@param seconds integer|nil nil if the clock is fixed
function nondeterminism.set_wall_clock(seconds)
  wall_clock = seconds
end

local function check_playing(what)
  if entities.declaring then
    error(what .. " would differ each time that this file runs. Call it in a handler.", 0)
  end
end

local function stream()
  local script = scheduler.current
  if script and script.ambient then return script.ambient end
  return engine.dice.a and engine.dice or dice.seed(engine.dice, run_seed)
end

-- For a roll that an edit has added before the action under way.
local spare_dice = dice.seed({}, 0)

nondeterminism.random = recording.opaque("random", function(...)
  check_playing("math.random")
  return scheduler.offer("roll", dice.roll(stream(), ...), ...)
end, function(...) return dice.roll(spare_dice, ...) end)

nondeterminism.randomseed = recording.opaque("randomseed", function(seed)
  check_playing("math.randomseed")
  if tonumber(seed) then dice.seed(stream(), tonumber(seed)) end
end)

local now = recording.question("time", function()
  check_playing("os.time")
  return scheduler.learn("time", wall_clock or FIXED_DATE + scheduler.now // 1000)
end)

function nondeterminism.time(date)
  return date and os.time(date) or now()
end

nondeterminism.date = recording.question("date", function(format, time)
  local ok, text = pcall(os.date, format, time or nondeterminism.time())
  if not ok then error(text, 0) end
  -- The time zone is from outside too.
  return time and text or scheduler.learn("date", text, format or "%c")
end)

nondeterminism.clock = recording.opaque("clock", function()
  check_playing("os.clock")
  local script = scheduler.current
  local state = script and script.ambient or engine.story
  state.clock = (state.clock or 0) + 1
  return state.clock * CLOCK_STEP
end, function() return (engine.story.clock or 0) * CLOCK_STEP end)

nondeterminism.profile = {}

local function check_key(key)
  check_playing("the profile")
  if type(key) ~= "string" or not json.is_utf8(key) then
    error('write profile.get("key") or profile.set("key", value), with a dot', 0)
  end
end

local recall = recording.question("profile", function(key)
  return scheduler.learn("profile", hooks.run("profile", function()
    return host.recall("profile", key)
  end, key), key)
end)

local remember = recording.opaque("profile.set", function(key, value)
  local text = value ~= nil and values.encode_whole(value, "profile.set") or nil
  if effects.allow "profile" then host.remember("profile", key, text) end
end)

--- A value that outlives every slot, or nil.
---@param key string
---@return any
function nondeterminism.profile.get(key)
  check_key(key)
  local text = recall(key)
  return text and reader.decode(text)
end

---@param key string
---@param value any
function nondeterminism.profile.set(key, value)
  check_key(key)
  remember(key, value)
end

return nondeterminism
