-- What a function's compiled code says about it, apart from the lines on which it stands.
local bytecode = {}

local byte = string.byte

local AFTER_HEADER, LONGEST_TEXT = 34, 200
local IS_CALL = { [68] = true, [69] = true }

local function read_size(dump, at)
  local size = 0
  while byte(dump, at) < 128 do size, at = size * 128 + byte(dump, at), at + 1 end
  return size * 128 + byte(dump, at) - 128, at + 1
end

--- A function's dump, and where its instructions begin and end in that.
local function instructions(fn)
  local dump = string.dump(fn, true)
  local _, after_lines = read_size(dump, select(2, read_size(dump, AFTER_HEADER)))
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
