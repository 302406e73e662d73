-- A game's strings are any bytes, and JSON holds only text: %XX stands for the rest.
local bytes = {}

local ESCAPED, PLAIN = {}, {}
for code = 0, 255 do
  local char, escape = string.char(code), string.format("%%%02X", code)
  ESCAPED[char], PLAIN[escape] = escape, char
end

function bytes.to_text(data)
  return (string.gsub(data, '[%c%%"\\\128-\255]', ESCAPED))
end

function bytes.from_text(text)
  return (string.gsub(text, "%%%x%x", PLAIN))
end

--- The checksum of `data`, or of all that gave `sum` followed by `data`. Saves hold these.
function bytes.checksum(data, sum)
  local byte = string.byte
  sum = sum or 0
  for index = 1, #data do sum = (sum * 257 + byte(data, index)) % 2147483647 end
  return sum
end

return bytes
