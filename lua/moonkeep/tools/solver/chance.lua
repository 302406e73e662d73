-- What a run learns from outside the game. Dice become choices, and the time of day a cell.
local cells = require "moonkeep.tools.solver.cells"
local hooks = require "moonkeep.base.hooks"
local nondeterminism = require "moonkeep.kit.nondeterminism"
local order = require "moonkeep.base.order"
local trace = require "moonkeep.tools.solver.trace"

local chance = {}

local MOST_FACES, FACES_SAMPLED, JUST_UNDER_ONE = 100, 20, 1 - 1e-9
local HOUR = 3600

local numbers, samples = {}, {}

--- The seconds by which the clock is fast. Nothing writes it, but other values are tried.
chance.clock = cells.new(cells.KIT, "clock", nil)

--- Takes the numbers that the game's code compares things with.
function chance.start(compared)
  numbers = compared
  chance.clock.samples = { 0 }
  for hours = 1, 25 do
    local seconds = hours < 24 and hours * HOUR or (hours - 23) * 100 * 24 * HOUR
    chance.clock.samples[hours + 1] = cells.number(chance.clock, seconds)
  end
end

local function sample(low, high, is_whole)
  local faces = { [high] = true }
  for step = 0, FACES_SAMPLED - 1 do
    faces[is_whole and low + (high - low) // FACES_SAMPLED * step or step / FACES_SAMPLED] = true
  end
  for _, number in ipairs(numbers) do
    for near = is_whole and -1 or 0, is_whole and 1 or 0 do
      local face = is_whole and math.floor(number) + near or number
      if face > low and face < high then faces[face] = true end
    end
  end
  return order.keys(faces)
end

-- The face that the die really gave comes first, so that a path is likely to play with this seed.
hooks.on("roll", function(value, low, high)
  local run, is_whole = trace.current(), math.type(value) == "integer"
  if not run then return value end
  run.outcome.has_dice = true
  if is_whole then
    low, high = math.floor(tonumber(high and low or 1)), math.floor(tonumber(high or low))
  else
    low, high = 0, JUST_UNDER_ONE
  end
  if is_whole and math.ult(high - low, MOST_FACES) then
    return low + trace.choose(high - low + 1, value - low + 1) - 1
  end
  local die = low .. " " .. high
  samples[die] = samples[die] or sample(low, high, is_whole)
  trace.remark("dice")
  local face = samples[die][trace.choose(#samples[die] + 1) - 1] or value
  return is_whole and face or face + 0.0
end)

for _, name in ipairs { "os.time", "os.date" } do
  hooks.around_call(name, function(ask, ...)
    if not trace.current() then return ask(...) end
    local fast = trace.read(cells.KIT, "clock")
    trace.remark("clock", "")
    nondeterminism.set_wall_clock(nil)
    if fast then nondeterminism.set_wall_clock(nondeterminism.time() + fast) end
    return ask(...)
  end)
end

return chance
