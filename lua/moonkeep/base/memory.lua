-- Keeps garbage from counting against the memory limit, and tells when the limit was met.
-- Under Lua 5.4 it also collects between requests, so that no turn pays for a whole cycle.
local memory = {}

local clock = os.clock

local WORDS = "not enough memory"
local MB = 2 ^ 20
local FIRST_CYCLE, MOST_GARBAGE, LARGE_HEAP = 8 * MB, 16 * MB, 64 * MB
-- Lua 5.4 keeps a pause to a multiple of 4.
local PAUSE_STEP, LEAST_PAUSE, LUAS_PAUSE = 4, 108, 200
-- At its slowest, the collector ends a cycle by the time that the heap has doubled.
local LUAS_SPEED, SLOWEST = 100, 0
local LONGEST_TIDY = 0.02

local limit, usual_pause, pause = math.huge, LUAS_PAUSE, LUAS_PAUSE
-- The heap's size after the last cycle, the size from which `tidy` collects, and when the request
-- under way began.
local kept, due, began = 0, math.huge, 0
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

-- After a cycle: leaves the next to `tidy`, unless the limit is near or a tool is in charge.
local function plan_cycle()
  kept = used()
  pace(kept * pause / 100)
  collectgarbage("setstepmul", LUAS_SPEED)
  local can_wait = usual_pause == LUAS_PAUSE and kept < 0.4 * limit
  due = can_wait and kept + math.min(kept / 2, MOST_GARBAGE) or math.huge
end

local function pace_each_cycle_in_5_1()
  pace(used())
  getmetatable(newproxy(true)).__gc = pace_each_cycle_in_5_1
end

-- A finalizer may not call `collectgarbage` here, so a hook does, straight after it. That is
-- too late for the next cycle, so it plans for the one after.
local function pace_each_cycle_in_5_4()
  setmetatable({}, { __gc = pace_each_cycle_in_5_4 })
  if debug.gethook() then return end
  debug.sethook(function()
    debug.sethook()
    plan_cycle()
  end, "", 1)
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

function memory.begin_request()
  began = clock()
end

--- Call it after a request. If a cycle is due, it calls `before` and then collects for as long as
--- the request took.
function memory.tidy(before)
  if used() < due then return end
  before()
  local deadline = clock() + math.min(clock() - began, LONGEST_TIDY)
  due = 0
  collectgarbage("setstepmul", SLOWEST)
  repeat
    if collectgarbage "step" then plan_cycle() end
  until due > 0 or clock() > deadline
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
  -- What the game held may be gone by now.
  return math.max(used(), kept) > limit / 3 or raised_bare and not game_has_the_words
end

return memory
