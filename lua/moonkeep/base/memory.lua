-- Keeps garbage from counting against the memory limit, and tells when the limit was met.
local memory = {}

local WORDS = "not enough memory"
-- Lua 5.4 keeps a pause to a multiple of 4.
local PAUSE_STEP, LEAST_PAUSE = 4, 108
local FIRST_CYCLE_KB = 8192

local limit, usual_pause, pause = math.huge, 200, 200
local raised_bare, game_has_the_words = false, false

local function used()
  return collectgarbage "count" * 1024
end

-- Shortens the collector's pause, so that a heap of `size` is collected halfway to the limit.
local function pace(size)
  -- A tool may have chosen its own.
  local found = collectgarbage("setpause", pause)
  if found ~= pause then usual_pause = found end
  local halfway = math.floor(100 * (size + limit) / 2 / size / PAUSE_STEP) * PAUSE_STEP
  pause = math.min(usual_pause, math.max(LEAST_PAUSE, halfway))
  collectgarbage("setpause", pause)
end

local function pace_each_cycle_in_5_1()
  pace(used())
  getmetatable(newproxy(true)).__gc = pace_each_cycle_in_5_1
end

-- A finalizer may not call `collectgarbage` here, so a hook does, at the next call. That is
-- too late for the next cycle, so it plans for the one after.
local function pace_each_cycle_in_5_4()
  setmetatable({}, { __gc = pace_each_cycle_in_5_4 })
  if debug.gethook() then return end
  debug.sethook(function()
    debug.sethook()
    pace(used() * pause / 100)
  end, "c")
end

--- Collects before the limit is met. When an allocation fails, Lua 5.1 gives up without collecting,
--- and so does 5.4 while it builds a string.
function memory.keep_within(bytes)
  limit = bytes
  if _VERSION ~= "Lua 5.1" then
    -- A step backwards is credit: little that a game makes as it starts is garbage.
    collectgarbage("step", -math.min(FIRST_CYCLE_KB, math.floor(limit / 8 / 1024)))
    return pace_each_cycle_in_5_4()
  end
  -- A whole cycle at once, because its steps do not keep up with a few large strings.
  collectgarbage("setstepmul", 0)
  pace_each_cycle_in_5_1()
end

--- A game can raise Lua's own message, word for word, and then only its source tells them apart.
function memory.note_source(source)
  game_has_the_words = game_has_the_words or string.find(source, WORDS, 1, true) ~= nil
end

--- `message` is as it was raised. Lua's own has no file and line.
function memory.note_error(message)
  raised_bare = raised_bare or message == WORDS
end

--- Whether the error that ended a request came from the limit, and not from the game's `error`.
function memory.ran_out(message)
  if string.sub(message, -#WORDS) ~= WORDS then return false end
  memory.note_error(message)
  return used() > limit / 3 or raised_bare and not game_has_the_words
end

return memory
