-- Keeps garbage from counting against the memory limit, and tells when the limit was met.
local memory = {}

local WORDS = "not enough memory"
-- Lua 5.4 keeps a pause to a multiple of 4.
local PAUSE_STEP, LEAST_PAUSE, LUAS_PAUSE = 4, 108, 200
local FIRST_CYCLE, LARGE_HEAP = 8 * 2 ^ 20, 64 * 2 ^ 20
-- The garbage that may gather between two cycles of 5.4, unless a tool has chosen its own pause.
local MOST_GARBAGE = 16 * 2 ^ 20
-- At Lua's own speed, one turn does a whole cycle's work. At ours, a cycle is spread over the
-- turns that allocate a fifth of the heap's size.
local LUAS_SPEED, OUR_SPEED = 100, 4

local limit, usual_pause, pause = math.huge, LUAS_PAUSE, LUAS_PAUSE
local raised_bare, game_has_the_words = false, false

local function used()
  return collectgarbage "count" * 1024
end

-- Shortens the collector's pause, so that a heap of `size` is collected halfway to the limit,
-- or once it has `most_garbage`.
local function pace(size, most_garbage)
  local found = collectgarbage("setpause", pause)
  if found ~= pause then usual_pause = found end
  local garbage = math.min((limit - size) / 2, usual_pause == LUAS_PAUSE and most_garbage or limit)
  local wanted = math.floor(100 * (size + garbage) / size / PAUSE_STEP) * PAUSE_STEP
  pause = math.min(usual_pause, math.max(LEAST_PAUSE, wanted))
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
    local size = used() * pause / 100
    pace(size, MOST_GARBAGE)
    collectgarbage("setstepmul", size < limit / 2 and OUR_SPEED or LUAS_SPEED)
  end, "c")
end

--- Spares the collector a look at bytes that will be no garbage. A step backwards is credit.
function memory.expect_to_keep(bytes)
  if _VERSION ~= "Lua 5.1" then collectgarbage("step", -math.floor(bytes / 1024)) end
end

--- Collects before the limit is met. When an allocation fails, Lua 5.1 gives up without collecting,
--- and so does 5.4 while it builds a string.
function memory.keep_within(bytes)
  limit = bytes
  if _VERSION ~= "Lua 5.1" then
    -- Little that a game makes as it starts is garbage.
    memory.expect_to_keep(math.min(FIRST_CYCLE, limit / 8))
    return pace_each_cycle_in_5_4()
  end
  -- A whole cycle at once, because its steps do not keep up with a few large strings.
  collectgarbage("setstepmul", 0)
  pace_each_cycle_in_5_1()
end

--- Whether a new process would be ready sooner than this one could free its heap. That also gives
--- the memory back to the system.
function memory.is_large()
  return used() > LARGE_HEAP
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
