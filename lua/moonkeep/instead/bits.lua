-- Arithmetic on 32 bits, which Lua 5.1 lacks, and INSTEAD's `bit_*` globals.
local bits = {}

local floor, fmod = math.floor, math.fmod

local RANGE = 4294967296

-- The exclusive or of two half-bytes, by 16 * a + b.
local XOR = { [0] = 0 }
for index = 1, 255 do
  local a, b = floor(index / 16), index % 16
  XOR[index] = (a + b) % 2 + 2 * XOR[16 * floor(a / 2) + floor(b / 2)]
end

function bits.xor(a, b)
  local result, place = 0, 1
  while a > 0 and b > 0 do
    local low_a, low_b = a % 16, b % 16
    result = result + place * XOR[16 * low_a + low_b]
    a, b, place = floor(a / 16), floor(b / 16), place * 16
  end
  return result + place * (a + b)
end

function bits.multiply(a, b)
  return (floor(a / 65536) * b % 65536 * 65536 + a % 65536 * b) % RANGE
end

local function truncated(number)
  return number < 0 and -floor(-number) or floor(number)
end

--- A number as C would pass it for an unsigned int.
function bits.unsigned(number)
  number = tonumber(number) or 0
  return number - number == 0 and floor(truncated(number) % RANGE) or 0
end

local unsigned = bits.unsigned

local function signed(number)
  number = unsigned(number)
  return number >= RANGE / 2 and number - RANGE or number
end

local OPERATIONS = {
  ["and"] = function(a, b) return floor((a + b - bits.xor(a, b)) / 2) end,
  ["or"] = function(a, b) return floor((a + b + bits.xor(a, b)) / 2) end,
  ["not"] = function(a) return RANGE - 1 - a end,
  xor = bits.xor,
  shl = function(a, b) return bits.multiply(a, floor(2 ^ (b % 32))) end,
  shr = function(a, b) return floor(a / 2 ^ (b % 32)) end,
  add = function(a, b) return (a + b) % RANGE end,
  sub = function(a, b) return (a - b) % RANGE end,
  mul = bits.multiply,
  imul = function(a, b) return signed(bits.multiply(a, b)) end,
  div = function(a, b) return b ~= 0 and floor(a / b) or nil end,
  idiv = function(a, b) return b ~= 0 and truncated(signed(a) / signed(b)) or nil end,
  mod = function(a, b) return b ~= 0 and fmod(a, b) or nil end,
  signed = signed,
  unsigned = unsigned,
}
local DIVISIONS = { div = 1, idiv = 1, mod = 1 }

function bits.add_to(env)
  for name, operation in next, OPERATIONS do
    env["bit_" .. name] = function(a, b)
      return operation(unsigned(a), unsigned(b or DIVISIONS[name]))
    end
  end
end

return bits
