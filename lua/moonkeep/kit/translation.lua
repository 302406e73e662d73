-- Words as the player is to read them. Everything else in the kit holds source text only.
local host = require "moonkeep.base.host"

local translation = {}

-- `phrases.lua` says how a phrase is written.
local OPEN, PHRASE, SOURCE_WORDS = "\14", "%b\14\15", "^\14([^\31\15]*)"
local MOST_KEPT = 2000

local shown, kept, is_in_use, listeners = {}, 0, nil, {}

--- Call it when the player may have changed the language.
function translation.forget()
  shown, kept, is_in_use = {}, 0, nil
  for _, listener in ipairs(listeners) do listener() end
end

---@param listener function
function translation.on_change(listener)
  table.insert(listeners, listener)
end

function translation.is_in_use()
  if is_in_use == nil then is_in_use = host.ask("translate", "", "")[1] ~= nil end
  return is_in_use
end

local function source_words(phrase)
  return string.match(phrase, SOURCE_WORDS)
end

--- Text in the game's own language, with each phrase in it filled in.
---@param text string|number
---@return string
function translation.source(text)
  text = tostring(text)
  if not string.find(text, OPEN, 1, true) then return text end
  return (string.gsub(string.gsub(text, PHRASE, source_words), "\14([^\31]*).*", "%1"))
end

--- A game's text or phrase, or one of the kit's sentences, in the player's language.
---@param text string|number|nil
---@return string|nil
function translation.show(text)
  if text == nil then return nil end
  text = tostring(text)
  if not translation.is_in_use() then return translation.source(text) end
  if not shown[text] then
    if kept > MOST_KEPT then shown, kept = {}, 0 end
    shown[text], kept = host.ask("translate", "", text)[1], kept + 1
  end
  return shown[text] or translation.source(text)
end

--- What the player may type in their language for one of the parser's words, such as "take".
---@param word string
---@return string[]
function translation.typed(word)
  local list = {}
  local found = translation.is_in_use() and host.ask("translate", "typed", word)[1]
  for typed in string.gmatch(found ~= word and found or "", "[^,]+") do
    list[#list + 1] = string.match(typed, "^%s*(.*%S)")
  end
  return list
end

--- One of the kit's own sentences, translated. `values` go in as they are.
---@param text string a literal, so that it can be extracted
---@param values? table<string, string|number>
function translation.own(text, values)
  return (string.gsub(translation.show(text), "{([%w_]+)}", values or {}))
end

--- Names one of the kit's sentences, for extraction, where it is stored to be shown later.
function translation.mark(text)
  return text
end

--- Likewise for a line that the player says, and for a word that is later given to `typed`.
translation.mark_line, translation.mark_typed = translation.mark, translation.mark

--- "a or b or c"
function translation.either(list)
  local joined = list[1]
  for index = 2, #list do
    joined = translation.own("{one} or {other}", { one = joined, other = list[index] })
  end
  return joined
end

--- "a, b, c"
function translation.listed(list)
  return table.concat(list, translation.own ", ")
end

return translation
