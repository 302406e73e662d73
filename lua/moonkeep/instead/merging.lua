-- Joins what one run has changed in `prefs` with what other runs have stored meanwhile.
local merging = {}

local EMPTY = {}

--- The metatable of a value that is no data, such as an object: { source = the Lua that gives it }.
merging.EXPRESSION = {}

local function is_table(value)
  return type(value) == "table" and getmetatable(value) ~= merging.EXPRESSION
end

local function equal(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then return a == b end
  for key, value in next, a do
    if not equal(value, rawget(b, key)) then return false end
  end
  for key in next, b do
    if rawget(a, key) == nil then return false end
  end
  return true
end

merging.equal = equal

-- Whether `list` is `base` with items added. Counters and flags by number are no such list.
local function extends(list, base)
  local count = 0
  for key, value in next, list do
    if type(key) ~= "number" or type(value) == "boolean" then return false end
    count = count + 1
  end
  for index = 1, math.max(count, #base) do
    if list[index] == nil or base[index] ~= nil and not equal(list[index], base[index]) then
      return false
    end
  end
  return true
end

local function appended(base, ours, lasting)
  local list = {}
  for index, item in ipairs(lasting) do list[index] = item end
  for index = #base + 1, #ours do
    local known = false
    for other = #base + 1, #lasting do known = known or equal(lasting[other], ours[index]) end
    if not known then list[#list + 1] = ours[index] end
  end
  return list
end

-- A count or a record that both runs moved the same way stays where it got furthest.
local function further(from, ours, lasting)
  if type(from) ~= "number" or from < ours and from < lasting then
    return math.max(ours, lasting)
  end
  return from > ours and from > lasting and math.min(ours, lasting) or ours
end

--- `base` is what this run had before, `ours` what it has now, and `lasting` the newest stored.
--- `default` is what the game's code gives where nothing is stored, which is no change of ours.
function merging.merge(base, ours, lasting, default)
  if equal(base, lasting) or equal(ours, lasting) then return ours end
  if equal(base, ours) or base == nil and equal(ours, default) then return lasting end
  if is_table(lasting) and (is_table(ours) or ours == nil) then
    default = is_table(default) and default or EMPTY
    base = is_table(base) and base or nil
    local before = base or default
    if ours and extends(ours, before) and extends(lasting, before) then
      return appended(before, ours, lasting)
    end
    local merged = {}
    for _, side in ipairs { ours or EMPTY, lasting } do
      for key in next, side do
        merged[key] = merging.merge((base or EMPTY)[key], (ours or EMPTY)[key], lasting[key],
          default[key])
      end
    end
    return merged
  end
  if type(ours) == "number" and type(lasting) == "number" then
    return further(base or default, ours, lasting)
  end
  return ours or lasting or ours
end

return merging
