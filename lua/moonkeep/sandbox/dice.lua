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
function dice.seed(state, seed)
  local a, b = 1, 1
  -- Squaring makes near seeds unrelated, which multiplying alone would not.
  for digit in string.gmatch(string.format("%.17g-moonkeep", seed), ".") do
    a = ((a % 65521) * (a % 65519) + b + string.byte(digit)) % (M1 - 1) + 1
    b = (b * 40692 + a) % (M2 - 1) + 1
  end
  state.a, state.b = a, b
  return state
end

local function whole(value, position)
  return arguments.whole(value, position, "random")
end

--- `math.random`, drawing on `state`.
function dice.roll(state, ...)
  local count, low, high = select("#", ...), ...
  if count > 2 then arguments.fail("wrong number of arguments") end
  if count == 0 then return (step(state) + step(state) / M1) / (M1 - 1) end
  if count == 1 then low, high = 1, whole(low, 1) else low, high = whole(low, 1), whole(high, 2) end
  -- Lua 5.4 gives 64 random bits for random(0).
  local any_integer = count == 1 and high == 0 and math.maxinteger
  if low > high and not any_integer then arguments.bad(count, "random", "interval is empty") end
  local span = high - low + 1
  if span > 0 and span < 2 ^ 20 then return low + step(state) % span end
  local bits = step(state) % 2097152 * 2147483648 + step(state)
  -- Only a span that Lua 5.1 cannot count takes more bits, so that both versions roll alike.
  if math.maxinteger and (span <= 0 or span > 2 ^ 52) then
    bits = bits * 2147483647 + step(state)
  end
  return span == 0 and bits or low + bits % span
end

return dice
