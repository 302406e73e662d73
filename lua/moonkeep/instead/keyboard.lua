-- Which keys type a line, for a game that reads single keys. It knows them by their US names.
local keyboard = {}

local CHARACTER = "[^\128-\191][\128-\191]*"

-- Pairs of rows: what is typed, and the keys that type it. Most such games are in Russian.
local PLAIN = { "йцукенгшщзхъфывапролджэячсмитьбюё", "qwertyuiop[]asdfghjkl;'zxcvbnm,.`" }
local SHIFTED = {
  "ЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮЁ", PLAIN[2],
  "ABCDEFGHIJKLMNOPQRSTUVWXYZ", "abcdefghijklmnopqrstuvwxyz",
  '~!@#$%^&*()_+{}|:"<>?', "`1234567890-=[]\\;',./",
}

local KEYS = { [" "] = { "space" } }
for shift, rows in next, { [false] = PLAIN, [true] = SHIFTED } do
  for row = 1, #rows, 2 do
    local at = 0
    for character in string.gmatch(rows[row], CHARACTER) do
      at = at + 1
      KEYS[character] = { string.sub(rows[row + 1], at, at), shift }
    end
  end
end

--- Gives each character of `line`, the key that types it, and whether Shift is held.
function keyboard.strokes(line)
  local next_character = string.gmatch(line, CHARACTER)
  return function()
    local character = next_character()
    local stroke = KEYS[character or false] or { character }
    return character, stroke[1], stroke[2]
  end
end

return keyboard
