-- Plain JSON, for talking to the host. persist/writer.lua builds the exact form of saves on it.
local byte, find, format, gsub, match, sub =
  string.byte, string.find, string.format, string.gsub, string.match, string.sub
local char, concat, floor, huge = string.char, table.concat, math.floor, math.huge
local log, next, type, tonumber = math.log, next, type, tonumber

local json = {}

local MAX_DEPTH = 190

json.null = setmetatable({}, { __tostring = function() return "null" end })

local LIST = {}

--- Marks a table to be written as an array even when it is empty.
function json.list(items)
  return setmetatable(items or {}, LIST)
end

local ESCAPES = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }
for code = 0, 31 do
  ESCAPES[char(code)] = ESCAPES[char(code)] or format("\\u%04x", code)
end

function json.quote(text)
  return '"' .. gsub(text, '[%z\1-\31"\\]', ESCAPES) .. '"'
end

local UTF8_SEQUENCES = {
  "[\194-\223][\128-\191]", "\224[\160-\191][\128-\191]", "\237[\128-\159][\128-\191]",
  "[\225-\236\238\239][\128-\191][\128-\191]", "\240[\144-\191][\128-\191][\128-\191]",
  "[\241-\243][\128-\191][\128-\191][\128-\191]", "\244[\128-\143][\128-\191][\128-\191]",
}

json.is_utf8 = utf8 and utf8.len or function(text)
  if not find(text, "[\128-\255]") then return true end
  for _, sequence in ipairs(UTF8_SEQUENCES) do text = gsub(text, sequence, "x") end
  return not find(text, "[\128-\255]")
end

-- Lua 5.1 has one kind of number, so there a whole one stands for an integer.
local number_type = math.type or function(number)
  return number == floor(number) and math.abs(number) < 2 ^ 53 and 1 / number ~= -huge and "integer"
end
local INTEGER = math.type and "%d" or "%.0f"

-- Asking costs far less than writing 15 digits only to find that they read back as another number.
local function needs_17_digits(size)
  if size < 1e-5 or size > 1e14 or not math.type then return false end
  local scale = 10 ^ (14 - floor(log(size, 10)))
  local digits = size * scale + 0.5
  return (digits - digits % 1) / scale ~= size
end

--- Text that reads back as the same number, or nil for NaN and the infinities.
function json.number(number)
  if number_type(number) == "integer" then return format(INTEGER, number) end
  if number ~= number or number == huge or number == -huge then return nil end
  local text = not needs_17_digits(number < 0 and -number or number) and format("%.15g", number)
  if not text or tonumber(text) + 0.0 ~= number then text = format("%.17g", number) end
  return (number % 1 ~= 0 or find(text, "e")) and text or text .. ".0"
end

local quote = json.quote

function json.encode(value)
  local kind = type(value)
  if kind == "string" then return quote(value) end
  if kind == "number" then return json.number(value) or "null" end
  if kind == "boolean" then return tostring(value) end
  if kind ~= "table" or value == json.null then return "null" end
  local parts = {}
  if value[1] ~= nil or getmetatable(value) == LIST then
    for index = 1, #value do parts[index] = json.encode(value[index]) end
    return "[" .. concat(parts, ",") .. "]"
  end
  for key, item in next, value do
    parts[#parts + 1] = quote(tostring(key)) .. ":" .. json.encode(item)
  end
  table.sort(parts)
  return "{" .. concat(parts, ",") .. "}"
end

local function malformed(at)
  error("not valid JSON at character " .. at, 0)
end

local function to_utf8(code)
  if code < 0x80 then return char(code) end
  local tail, room = "", 0x3f
  while code > room do
    tail, code, room = char(0x80 + code % 64) .. tail, floor(code / 64), floor(room / 2)
  end
  return char(0xfe - 2 * room + code) .. tail
end

local UNESCAPES = {
  ['"'] = '"', ["\\"] = "\\", ["/"] = "/", b = "\b", f = "\f", n = "\n", r = "\r", t = "\t",
}

local function read_escape(text, at)
  local simple = UNESCAPES[sub(text, at, at)]
  if simple then return simple, at + 1 end
  local high, low = match(text, "^u([dD][89abAB]%x%x)\\u([dD][c-fC-F]%x%x)", at)
  if high then
    local code = 0x10000 + (tonumber(high, 16) - 0xd800) * 1024 + tonumber(low, 16) - 0xdc00
    return to_utf8(code), at + 11
  end
  return to_utf8(tonumber(match(text, "^u(%x%x%x%x)", at) or malformed(at), 16)), at + 5
end

local function read_string(text, at)
  local whole, after = match(text, '^"([^"\\]*)"()', at)
  if whole then return whole, after end
  if byte(text, at) ~= 34 then malformed(at) end
  local parts = {}
  at = at + 1
  while true do
    local stop = find(text, '["\\]', at) or malformed(at)
    parts[#parts + 1] = sub(text, at, stop - 1)
    if byte(text, stop) == 34 then return concat(parts), stop + 1 end
    parts[#parts + 1], at = read_escape(text, stop + 1)
  end
end

local function skip_space(text, at)
  local code = byte(text, at)
  if code and code > 32 then return at, code end
  at = find(text, "[^ \t\r\n]", at) or #text + 1
  return at, byte(text, at)
end

-- Short numbers recur, and join these as they are met.
local WORDS, LONGEST_KEPT = { ["true"] = true, ["false"] = false, null = json.null }, 3

local function read_value(text, from, depth)
  local at, first = skip_space(text, from)
  if first == 34 then return read_string(text, at) end
  if first ~= 123 and first ~= 91 then
    local word, after = match(text, "^([%w.+-]+)()", at)
    local value = WORDS[word]
    if value == nil then value = word and find(word, "^%-?%d[%d.eE+-]*$") and tonumber(word) end
    if value == nil then malformed(at) end
    return value, after
  end
  if depth > MAX_DEPTH then error("JSON is nested over " .. MAX_DEPTH .. " deep", 0) end
  -- A row begins with room for eight fields, since growing costs as much as filling.
  local result = depth == 1 and { a = nil, b = nil, c = nil, d = nil, e = nil } or {}
  local count, last, code = 0, first + 2
  at = at + 1
  -- Most of a row is plain fields with no space between, and one match reads each of those.
  while first == 123 do
    local key, word, mark, after = match(text, '^"([^"\\]*)":(%-?[%w.]*)(.)()', at)
    local value
    if word == "" and mark == '"' then
      value, mark, after = match(text, '^([^"\\]*)"([,}])()', after)
    elseif word == "" then
      value, after = read_value(text, after - 1, depth + 1)
      mark, after = sub(text, after, after), after + 1
    elseif word then
      value = WORDS[word]
      if value == nil and find(word, "^%-?%d[%d.eE]*$") then
        value = tonumber(word)
        if #word <= LONGEST_KEPT then WORDS[word] = value end
      end
    end
    if value == nil or mark ~= "," and mark ~= "}" then
      if word ~= "" or value == nil then break end
      after, code = skip_space(text, after - 1)
      mark, after = char(code or 0), after + 1
      if mark ~= "," and mark ~= "}" then malformed(after - 1) end
    end
    result[key] = value
    if mark == "}" then return result, after end
    at = after
  end
  while first == 91 do
    local value, mark, after = match(text, '^"([^"\\]*)"([,%]])()', at)
    if not value then
      value, mark, after = match(text, "^(%-?%d+)([,%]])()", at)
      if not value then break end
      value = tonumber(value)
    end
    result[#result + 1], at = value, after
    if mark == "]" then return result, at end
  end
  local listed = #result
  at, code = skip_space(text, at)
  if code == last and next(result) ~= nil then malformed(at) end
  while code ~= last do
    count = count + 1
    if count > 1 then
      if code ~= 44 then malformed(at) end
      at = skip_space(text, at + 1)
    end
    local key = listed + count
    if first == 123 then
      key, at = read_string(text, at)
      at, code = skip_space(text, at)
      if code ~= 58 then malformed(at) end
      at = at + 1
    end
    result[key], at = read_value(text, at, depth + 1)
    at, code = skip_space(text, at)
  end
  return result, at + 1
end

--- A null comes back as `json.null`.
function json.parse(text)
  local value, at = read_value(text, 1, 1)
  at = skip_space(text, at)
  if at <= #text then malformed(at) end
  return value
end

local function without_nulls(value)
  if value == json.null then return nil end
  if type(value) == "table" then
    for key, item in next, value do value[key] = without_nulls(item) end
  end
  return value
end

--- A null comes back as nil.
function json.decode(text)
  return without_nulls(json.parse(text))
end

return json
