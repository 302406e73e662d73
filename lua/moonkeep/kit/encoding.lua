-- Refuses a file whose text would reach the player garbled. A comment may be in any encoding.
local environment = require "moonkeep.sandbox.environment"

--- Takes a file that compiles to `chunk`, but is not all UTF-8.
return function(name, source, chunk)
  local code = string.dump(chunk, true)
  source = string.gsub(string.gsub(source, "^\239\187\191", ""), "\r\n?", "\n")
  local lines = {}
  for line in string.gmatch(source .. "\n", "(.-)\n") do lines[#lines + 1] = line end

  -- Lua itself tells whether bytes are in a comment: there, changing them changes no code.
  local function is_sound_up_to(last)
    local changed = table.move(lines, 1, #lines, 1, {})
    for number = 1, last do
      local _, at = utf8.len(changed[number])
      if at then
        local rest = string.gsub(string.sub(changed[number], at), "[\128-\255]", "?")
        changed[number] = string.sub(changed[number], 1, at - 1) .. rest
      end
    end
    local other = environment.compile_file(table.concat(changed, "\n"), name, {})
    return other and string.dump(other, true) == code
  end

  if is_sound_up_to(#lines) then return end
  local low, high = 1, #lines
  while low < high do
    local middle = (low + high) // 2
    if is_sound_up_to(middle) then low = middle + 1 else high = middle end
  end
  error(string.format("%s:%d: this line is not UTF-8. The file may be in cp1252 or another older "
    .. "encoding. Save it as UTF-8.", name, low), 0)
end
