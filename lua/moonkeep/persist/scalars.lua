-- Numbers, strings and booleans as JSON. Words and small integers recur, and are remembered.
local json = require "moonkeep.base.json"

local scalars = {}

local find, gsub, number_type = string.find, string.gsub, math.type

local WORDS, NEEDS_NO_ESCAPE = "^[a-z A-Z_]*$", "^[_-~ #-[!]*$"
local LONGEST_WORDS, LARGEST_SMALL, MOST_KNOWN = 24, 9999, 4000

--- The JSON of values that have been written. A float may share its key with one of `integers`.
scalars.known, scalars.integers = { [true] = "true", [false] = "false" }, {}

local known, integers, known_count = scalars.known, scalars.integers, 0

function scalars.number(number)
  local text = json.number(number)
    or '{"$float":"' .. (number ~= number and "nan" or number > 0 and "inf" or "-inf") .. '"}'
  local is_small = number % 1 == 0 and number >= 0 and number <= LARGEST_SMALL
  if is_small and number_type and number_type(number) == "integer" then integers[number] = text end
  return text
end

local function to_hex(character)
  return string.format("%02x", string.byte(character))
end

function scalars.string(text)
  if known_count < MOST_KNOWN and #text <= LONGEST_WORDS and find(text, WORDS) then
    known[text], known_count = '"' .. text .. '"', known_count + 1
    return known[text]
  end
  if find(text, NEEDS_NO_ESCAPE) then return '"' .. text .. '"' end
  if json.is_utf8(text) then return json.quote(text) end
  return '{"$bytes":"' .. gsub(text, ".", to_hex) .. '"}'
end

return scalars
