-- Random numbers from a state of two whole numbers, the same on every platform and Lua version.
-- This is L'Ecuyer's combined generator of 1988, whose products all fit a double exactly.
local arguments = require "moonkeep.sandbox.arguments"

local dice = {}

local M1, M2 = 2147483563, 2147483399

local function step(state)
  local a, b = state.a * 40014 % M1, state.b * 40692 % M2
  state.a, state.b = a, b
  return (a - b) % (M1 - 1)
end

--- Fills `state`, which may be any table, even an entity.
function dice.seed(state, seed, second_seed)
  local a, b = 1, 1
  local digits = string.format(second_seed and "%.17g %.17g" or "%.17g", seed, second_seed)
  -- Squaring makes near seeds unrelated, which multiplying alone would not.
  for digit in string.gmatch(digits .. "-moonkeep", ".") do
    a = ((a % 65521) * (a % 65519) + b + string.byte(digit)) % (M1 - 1) + 1
    b = (b * 40692 + a) % (M2 - 1) + 1
  end
  state.a, state.b = a, b
  return state
end

--- Makes `state` go on as `saved` would.
function dice.restore(state, saved)
  state.a, state.b = saved.a, saved.b
end

local function whole(value, position)
  return arguments.whole(value, position, "random")
end

-- 52 of them, which Lua 5.1 can hold exactly.
local function many_bits(state)
  return step(state) % 67108864 * 67108864 + step(state) % 67108864
end

-- Any of Lua 5.4's integers.
local function all_bits(state)
  return many_bits(state) * 4096 + step(state) % 4096
end

--- `math.random`, drawing on `state`.
function dice.roll(state, ...)
  local count, low, high = select("#", ...), ...
  if count > 2 then arguments.fail("wrong number of arguments") end
  if count == 0 then return many_bits(state) / 2 ^ 52 end
  if count == 1 then low, high = 1, whole(low, 1) else low, high = whole(low, 1), whole(high, 2) end
  if count == 1 and high == 0 and math.maxinteger then return all_bits(state) end
  if low > high then arguments.bad(count, "random", "interval is empty") end
  local span, rough_span = high - low + 1, high + 0.0 - low
  if rough_span < 2 ^ 20 then return low + step(state) % span end
  if rough_span < 2 ^ 52 or not math.maxinteger then return low + many_bits(state) % span end
  if span > 0 then return low + all_bits(state) % span end
  -- The span overflowed, so it holds at least half of all integers.
  local drawn
  repeat drawn = all_bits(state) until low <= drawn and drawn <= high
  return drawn
end

return dice
