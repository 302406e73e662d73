-- `instead.noise1` to `noise4`: Perlin's gradient noise, between -1 and 1.
local noise = {}

local floor = math.floor

-- These bring each number of dimensions to about the same spread.
local SCALES = { 1.5, 1, 0.9, 0.8 }

local function scrambled(hash, number)
  local mixed = (hash + number % 256 * 40503 + 12345) % 65521
  return (mixed * mixed + 31 * hash) % 65521
end

local function ease(t)
  return t * t * t * (t * (t * 6 - 15) + 10)
end

-- Blends the two sides of a cell along `axis`. `offsets` lead from the corner chosen so far.
local function blend(point, periods, axis, hash, offsets)
  if axis > #point then
    local sum = 0
    for index = 1, #offsets do
      hash = scrambled(hash, index)
      sum = sum + offsets[index] * (hash / 32760 - 1)
    end
    return sum
  end
  local cell, period = floor(point[axis]), periods[axis]
  local part = point[axis] - cell
  offsets[axis] = part
  local near = blend(point, periods, axis + 1, scrambled(hash, cell % period), offsets)
  offsets[axis] = part - 1
  local far = blend(point, periods, axis + 1, scrambled(hash, (cell + 1) % period), offsets)
  return near + ease(part) * (far - near)
end

function noise.add_to(env)
  for dimensions, scale in ipairs(SCALES) do
    -- The coordinates, then the period of each.
    env["instead_noise" .. dimensions] = function(...)
      local given, point, periods = { ... }, {}, {}
      for axis = 1, dimensions do
        local period = floor(tonumber(given[dimensions + axis]) or 0)
        point[axis], periods[axis] = tonumber(given[axis]) or 0, period > 0 and period or 256
      end
      return math.max(-1, math.min(1, scale * blend(point, periods, 1, 0, {})))
    end
  end
end

return noise
