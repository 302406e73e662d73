-- `rnd`. A game that names its seed gets the numbers that INSTEAD would give: those of TinyMT32
-- (RFC 8682) with all three parameters zero. Until then any will do, and the sandbox's are quicker.
local bits = require "moonkeep.instead.bits"
local state = require "moonkeep.instead.state"

local dice = {}

local floor, xor = math.floor, bits.xor

local RANGE = 4294967296

local function step(words)
  local x = xor(xor(words[1] % 2147483648, words[2]), words[3])
  x = xor(x, x * 2 % RANGE)
  local y = xor(xor(words[4], floor(words[4] / 2)), x)
  words[1], words[2], words[3], words[4] = words[2], words[3], xor(x, y * 1024 % RANGE), y
  return xor(y, (words[1] + floor(words[3] / 256)) % RANGE)
end

local function seeded(seed)
  local words = { bits.unsigned(seed), 0, 0, 0 }
  for round = 1, 7 do
    local last, at = words[(round - 1) % 4 + 1], round % 4 + 1
    local mixed = bits.multiply(1812433253, xor(last, floor(last / 2 ^ 30)))
    words[at] = xor(words[at], (round + mixed) % RANGE)
  end
  for _ = 1, 8 do step(words) end
  return words
end

-- What `math.random` gives, from the game's own seed.
local function roll(low, high)
  local drawn = step(state.dice)
  if high then return low + drawn % (high - low + 1) end
  return low and 1 + drawn % low or step(state.dice) / RANGE
end

function dice.add_to(env)
  local random, randomseed, time = env.math.random, env.math.randomseed, env.os.time

  function env.instead_srandom(seed)
    -- The library seeds from the clock as it starts.
    if state.starting then return randomseed(seed) end
    state.dice = seeded(seed or time())
  end

  -- INSTEAD gives a fraction where `math.random` would refuse the range.
  function env.instead_random(low, high)
    local draw = state.dice and roll or random
    low, high = floor(tonumber(low) or -1), floor(tonumber(high) or -1)
    if low >= 0 and high > low then return draw(low, high) end
    if low > 0 and high == -1 then return draw(low) end
    return draw()
  end
end

return dice
