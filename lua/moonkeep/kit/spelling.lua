-- Typed text as words that can be compared. A phrase here is such words, with a space between.
-- In a script that has no spaces, each character counts as a word.
local host = require "moonkeep.base.host"
local translation = require "moonkeep.kit.translation"

local spelling = {}

local BEYOND_ASCII = "[\128-\255]"
-- In UTF-8: Chinese, Japanese and Korean; Thai and Lao; the rarer Chinese characters.
local UNSPACED = {
  "[\227-\237][\128-\191][\128-\191]",
  "\224[\184-\187][\128-\191]",
  "\240[\160-\178][\128-\191][\128-\191]",
}
local MOST_DROPPED = 3

function spelling.is_ascii(text)
  return not string.find(text, BEYOND_ASCII)
end

--- Without letter case, and with one kind each of apostrophe, digit and the like.
---@return string[]
function spelling.words_of(text)
  if spelling.is_ascii(text) then
    text = string.lower(text)
  else
    text = host.ask("fold", text)[1]
    for _, character in ipairs(UNSPACED) do text = string.gsub(text, character, " %0 ") end
  end
  local words = {}
  for word in string.gmatch(text, "[^%s_]+") do words[#words + 1] = word end
  return words
end

function spelling.phrase_of(text)
  return table.concat(spelling.words_of(text), " ")
end

--- A phrase without its accents and endings.
function spelling.loose(phrase)
  return spelling.is_ascii(phrase) and phrase or host.ask("fold", phrase)[2]
end

--- A phrase as it would be written.
function spelling.written(phrase)
  for _, character in ipairs(UNSPACED) do
    phrase = string.gsub(phrase, " ?(" .. character .. ") ?", "%1")
  end
  return phrase
end

local little_words
translation.on_change(function() little_words = nil end)

--- The articles, prepositions and particles of the player's language, as phrases.
local function all_little_words()
  if little_words then return little_words end
  little_words = {}
  for _, list in ipairs { translation.typed "the", translation.typed "with" } do
    for _, text in ipairs(list) do
      local phrase = spelling.phrase_of(text)
      table.insert(little_words, phrase)
      table.insert(little_words, spelling.loose(phrase))
    end
  end
  return little_words
end

--- How many words there are in `phrase`, if `words` has it at that place.
function spelling.length_at(words, at, phrase)
  local count = 0
  for word in string.gmatch(phrase, "%S+") do
    if words[at + count] ~= word then return nil end
    count = count + 1
  end
  return count > 0 and count or nil
end

--- The length of the longest little word at that place, if there is one.
function spelling.little_word_at(words, at)
  local longest = 0
  for _, phrase in ipairs(all_little_words()) do
    longest = math.max(longest, spelling.length_at(words, at, phrase) or 0)
  end
  return longest > 0 and longest or nil
end

local function without_first(phrase, word)
  local head = string.sub(word, -1) == "'" and word or word .. " "
  return string.sub(phrase, 1, #head) == head and string.match(phrase, "^ ?(.+)", #head + 1)
end

local function without_last(phrase, word)
  return string.sub(phrase, -#word - 1) == " " .. word and string.sub(phrase, 1, -#word - 2)
end

--- A phrase, and then what is left of it as little words are dropped from its ends.
---@return string[]
function spelling.trimmings(phrase)
  local list, dropped = { phrase }, { [phrase] = 0 }
  for _, longer in ipairs(list) do
    if dropped[longer] == MOST_DROPPED then break end
    for _, without in ipairs { without_last, without_first } do
      for _, word in ipairs(all_little_words()) do
        local rest = without(longer, word)
        if rest and not dropped[rest] then
          list[#list + 1], dropped[rest] = rest, dropped[longer] + 1
        end
      end
    end
  end
  return list
end

return spelling
