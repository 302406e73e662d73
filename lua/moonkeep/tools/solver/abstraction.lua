-- Which cells tell states apart, and which of their values.
--
-- A cell is not tracked until it is seen to make a difference. Until then a move that reads it is
-- tried with each of its `samples`: the values that play has given it, and if those are too many,
-- a spread of others. A tracked cell has a `level` in the sets of states.
local cells = require "moonkeep.tools.solver.cells"
local commanding = require "moonkeep.tools.solver.commanding"
local order = require "moonkeep.base.order"
local play = require "moonkeep.tools.solver.play"

local abstraction = {}

local NONE = {}
local FEW_NUMBERS, FEW_OTHERS, COUNTED, MOST_VALUES = 12, 40, 24, 12000
local NEXT_FEW, NEXT_MANY, MOST_RAISES, MANY_OTHERS, LONGEST_CODE = 6, 100, 5, 300, 40

local literals, next_values = nil, NEXT_FEW

--- Takes the { numbers, texts, period } that the game's code compares things with.
function abstraction.start(found)
  literals = found
end

local function retest(cell)
  for move in next, cell.testers or NONE do move.version = move.version + 1 end
end

local function is_counter(cell, value)
  return type(value) == "number" and not cell.is_code
end

--- Numbers past `edge`, in the direction of `sign`, at which a counter may do something new. Those
--- of the code count `from` another point, if one is given.
local function beyond(cell, edge, sign, from)
  local step, found = (cell.step or 1) * sign, {}
  for count = 1, next_values do found[edge + step * count] = true end
  for _, number in ipairs(literals.numbers) do
    for near = -1, 1 do found[number + step * near] = true end
  end
  found[edge + step * (cell.key == cells.LENGTH and 30 or 1001)] = true
  local list = {}
  for _, number in ipairs(order.keys(found)) do
    local fits = cell.key ~= cells.LENGTH
      or math.type(number) == "integer" and number >= 0 and number <= 200
    list[#list + 1] = fits and (number - (from or edge)) * sign > 0 and number or nil
  end
  return list
end

--- Calls `visit` with each beginning of a text in the code that is made of a cell's own letters.
local function each_guess(cell, visit)
  local letters = {}
  for number = 0, math.min(cell.count - 1, FEW_OTHERS) do
    local value = cell.values[number]
    for letter in string.gmatch(type(value) ~= "table" and tostring(value) or "", ".") do
      letters[letter] = true
    end
  end
  for _, text in ipairs(literals.texts) do
    if not string.find(string.gsub(text, ".", function(it) return letters[it] and "" end), ".") then
      for length = 1, #text do
        local part = string.sub(text, 1, length)
        visit(cell.is_code and tonumber(part) or part)
      end
    end
  end
end

function abstraction.samples(cell)
  cell.samples = cell.samples or { 0 }
  return cell.samples
end

local function add_sample(cell, number)
  cell.is_sample = cell.is_sample or { [0] = true }
  if cell.is_sample[number] then return end
  cell.is_sample[number] = true
  table.insert(abstraction.samples(cell), number)
  retest(cell)
end

local function bounds(cell, numbers)
  local low, high = math.huge, -math.huge
  for number in next, numbers do
    local value = cell.values[number]
    if type(value) == "number" then low, high = math.min(low, value), math.max(high, value) end
  end
  return low, high
end

local function spread(cell, value)
  local function add(other) add_sample(cell, cells.number(cell, other)) end
  if not is_counter(cell, value) then return each_guess(cell, add) end
  local low, high = bounds(cell, cell.is_sample)
  local sign = cell.falls and not cell.rises and -1 or 1
  -- Values that come in leaps leave gaps, in which the numbers of the code may lie.
  local from = cell.rises and cell.falls and -math.huge or sign > 0 and low or high
  for _, number in ipairs(beyond(cell, sign > 0 and high or low, sign, from)) do add(number) end
end

--- Notes a value that play can give a cell that is not tracked.
function abstraction.admit(cell, number)
  if cell.is_wide or (cell.is_sample or NONE)[number] then return end
  local value = cell.values[number]
  local is_many = is_counter(cell, value) or cell.t == cells.PLACES
  local most = is_many and FEW_NUMBERS or cell.is_built and FEW_OTHERS or MANY_OTHERS
  if #abstraction.samples(cell) < most then return add_sample(cell, number) end
  cell.is_wide = is_counter(cell, value) and "counter" or "text"
  if cell.t ~= cells.PLACES then spread(cell, value) end
end

--- While scouting, each cell has one value, its `latest`. These writes stand if any is new.
function abstraction.advance(writes)
  local is_new = false
  for cell, number in next, writes do
    local is_state = not (cell.is_site or cell.t == cells.PLACES or cell.key == "facing")
    if is_state and number > 0 and not (cell.scouted or NONE)[number] then
      cell.scouted = cell.scouted or { count = 0 }
      cell.scouted[number], cell.scouted.count = true, cell.scouted.count + 1
      is_new = is_new or cell.scouted.count <= FEW_NUMBERS
    end
  end
  for cell, number in next, is_new and writes or NONE do
    local is_spent = cell.scouted and cell.scouted.count > FEW_NUMBERS and cell.is_wide
    if not (cell.is_site or is_spent) and cell.latest ~= number then
      cell.latest = number
      retest(cell)
    end
  end
end

local function folded(cell, value)
  local period = cell.period or 0
  if value > cell.high then
    return period > 0 and cell.high - (cell.high - value) % period or cell.high
  end
  if value < cell.low then
    return period > 0 and cell.low + (value - cell.low) % period or cell.low
  end
  return value
end

local function is_guess(cell, value)
  if not cell.guesses then
    cell.guesses = {}
    each_guess(cell, function(guess) cell.guesses[guess] = true end)
  end
  return cell.guesses[value or false]
end

--- What a tracked cell holds when it is given a value: that value, or for a counter that has run
--- past its range, one inside. Nil if it has had too many, and must stay as it is.
function abstraction.fold(cell, number)
  if cell.kept[number] then return number end
  local value = cell.values[number]
  if is_counter(cell, value)
    and cell.kept_count >= COUNTED + (cell.falls and 0 or cell.writers or 0) then
    if not cell.high then cell.low, cell.high = bounds(cell, cell.kept) end
    if cell.high >= cell.low and folded(cell, value) ~= value then
      if not cell.is_cut then retest(cell) end
      cell.is_cut, number = "counter", cells.number(cell, folded(cell, value))
    end
  end
  if cell.kept[number] then return number end
  if cell.kept_count >= MOST_VALUES and not is_guess(cell, value) then return nil end
  cell.kept[number], cell.kept_count = true, cell.kept_count + 1
  return number
end

--- For a value at the end of a counter's range: pairs of a value beyond and the one that stands for
--- it, which must be seen to act alike.
function abstraction.probes(cell, number)
  local value, list = cell.values[number], {}
  if not cell.is_cut or cell.is_endless or value ~= cell.high and value ~= cell.low then
    return NONE
  end
  local is_high = value == cell.high
  if not cell[is_high and "rises" or "falls"] and cell.step then return NONE end
  for index, other in ipairs(beyond(cell, value, is_high and 1 or -1)) do
    list[index] = { cells.number(cell, other), cells.number(cell, folded(cell, other)) }
  end
  return list
end

--- Notes that a counter does something new at this value.
function abstraction.overrun(cell, number)
  cell.overruns = cell.overruns or {}
  cell.overruns[number] = true
end

local function extend(cell)
  local low, high = bounds(cell, cell.overruns)
  cell.raises, cell.overruns = (cell.raises or 0) + 1, nil
  cell.is_endless = cell.raises > MOST_RAISES
  -- One that differs far beyond every number in the code may go round.
  if not cell.period and literals.period > 1 then
    cell.period = literals.period * (math.tointeger(cell.step or 1) or 1)
    low, high = cell.low, math.max(cell.high, cell.low + cell.period)
  end
  local reach = 1000 * (cell.step or 1)
  if high - cell.high > reach then high = cell.high + (cell.high - cell.low) end
  if cell.low - low > reach then low = cell.low - (cell.high - cell.low) end
  cell.low, cell.high = math.min(low, cell.low), math.max(high, cell.high)
end

function abstraction.want(cell)
  cell.is_wanted = true
end

--- Between two searches. Returns whether any cell is now to be followed more closely.
function abstraction.update()
  local has_changed = false
  for _, cell in ipairs(cells.all) do
    cell.latest, cell.scouted = nil, nil
    if cell.is_wanted and not cell.kept then
      cell.kept, cell.kept_count, has_changed = { [0] = true }, 1, true
      cells.invalidate(cell, play.UNTRACKED, true)
    elseif cell.overruns then
      extend(cell)
      has_changed = true
    end
  end
  return has_changed
end

--- Whether a cell holds notes to be read, which are too long to be a code.
local function is_prose(cell)
  for _, number in ipairs(cell.samples) do
    local value = cell.values[number]
    if type(value) == "string" and #value > LONGEST_CODE and string.find(value, " ") then
      return true
    end
  end
end

--- Looks harder before bad news is believed. Returns whether there is more to try.
function abstraction.sharpen(is_won)
  local has_changed = commanding.sharpen("walk", literals)
  if not is_won and commanding.sharpen("drag", literals) then has_changed = true end
  for _, cell in ipairs(cells.all) do
    local is_sampled = cell.is_wide and cell.testers and not cell.kept
    if is_sampled and cell.is_wide == "text" and cell.t ~= cells.PLACES
      and not (is_won and is_prose(cell)) then
      cell.is_wanted, cell.is_suspect, has_changed = true, true, true
    elseif is_sampled and not is_won and next_values == NEXT_FEW and cell.is_wide == "counter" then
      cell.is_wanted, has_changed = true, true
    elseif cell.is_cut and not cell.is_stretched and (cell.rises and cell.falls or not is_won) then
      local span = 3 * (cell.high - cell.low)
      cell.is_stretched, has_changed = true, true
      cell.low, cell.high = cell.low - (cell.rises and 0 or span),
        cell.high + (cell.rises and span or 0)
    end
  end
  if not is_won then next_values = NEXT_MANY end
  return abstraction.update() or has_changed
end

return abstraction
