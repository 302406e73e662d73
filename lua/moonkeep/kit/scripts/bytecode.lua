-- What a function's compiled code says about it, apart from the lines on which it stands.
local bytecode = {}

local byte = string.byte

-- The format is that of ldump.c in Lua 5.4.
local HEADER, LONGEST_TEXT = 31, 200
local IS_CALL = { [68] = true, [69] = true }

local function read_size(dump, at)
  local size = 0
  while byte(dump, at) < 128 do size, at = size * 128 + byte(dump, at), at + 1 end
  return size * 128 + byte(dump, at) - 128, at + 1
end

--- A function's dump, and where its instructions begin and end in that.
local function instructions(fn)
  local dump = string.dump(fn, true)
  local _, after_lines = read_size(dump, select(2, read_size(dump, HEADER + 3)))
  local count, first = read_size(dump, after_lines + 3)
  return dump, first, first + 4 * count - 1
end

--- Words that stay the same when a function moves to other lines, and stay alike when it is edited.
function bytecode.text(fn)
  local dump, first, last = instructions(fn)
  local checksum, words = 0, {}
  for at = first, last do checksum = (checksum * 31 + byte(dump, at)) % 999983 end
  for word in string.gmatch(dump, "%a[%w_]+", last + 1) do words[#words + 1] = word end
  return string.sub(checksum .. " " .. table.concat(words, " "), 1, LONGEST_TEXT)
end

local function skip_string(dump, at)
  local size, first = read_size(dump, at)
  return first + math.max(0, size - 1)
end

local function skip_size(dump, at)
  return select(2, read_size(dump, at))
end

--- Skips a count, and as many items. Each part of an item is a number of bytes, or a function.
local function skip_list(dump, at, ...)
  local count, position = read_size(dump, at)
  for _ = 1, count do
    for _, part in ipairs { ... } do
      position = type(part) == "number" and position + part or part(dump, position)
    end
  end
  return position
end

local CONSTANT_BYTES = { [0] = 0, [1] = 0, [17] = 0, [3] = 8, [19] = 8 }

local function skip_constant(dump, at)
  local size = CONSTANT_BYTES[byte(dump, at)]
  return size and at + 1 + size or skip_string(dump, at + 1)
end

--- Each function that is written in a file's chunk, with upvalues that are yet to be set.
function bytecode.functions_in(chunk)
  local whole, found = string.dump(chunk), {}
  local header = string.sub(whole, 1, HEADER)
  local source = string.sub(whole, HEADER + 2, skip_string(whole, HEADER + 2) - 1)
  local function skip_function(dump, first)
    local body = skip_string(dump, first)
    local at = skip_list(dump, skip_size(dump, skip_size(dump, body)) + 3, 4)
    at = skip_list(dump, at, skip_constant)
    local upvalues = string.char((read_size(dump, at)))
    at = skip_list(dump, skip_list(dump, at, 3), skip_function)
    at = skip_list(dump, skip_list(dump, at, 1), skip_size, skip_size)
    at = skip_list(dump, skip_list(dump, at, skip_string, skip_size, skip_size), skip_string)
    found[#found + 1] = load(header .. upvalues .. source .. string.sub(dump, body, at - 1))
    return at
  end
  skip_function(whole, HEADER + 2)
  table.remove(found) -- the chunk itself
  return found
end

local calls_in = setmetatable({}, { __mode = "k" })

--- How many calls are written in a function, outside the functions within it.
function bytecode.calls(fn)
  if not calls_in[fn] then
    local dump, first, last = instructions(fn)
    calls_in[fn] = 0
    for at = first, last, 4 do
      if IS_CALL[string.unpack("=I4", dump, at) & 127] then calls_in[fn] = calls_in[fn] + 1 end
    end
  end
  return calls_in[fn]
end

local numbers, highest = {}, 0
local number_of = setmetatable({}, { __mode = "k" })

--- A number that two closures of this VM share if the same code made them.
function bytecode.number(fn)
  if not number_of[fn] then
    local is_lua, dump = pcall(string.dump, fn)
    local code = is_lua and dump or fn
    if not numbers[code] then numbers[code], highest = highest + 1, highest + 1 end
    number_of[fn] = numbers[code]
  end
  return number_of[fn]
end

return bytecode
