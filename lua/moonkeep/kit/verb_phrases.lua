-- Finds the verb among typed words, in the game's language or the player's.
local spelling = require "moonkeep.kit.spelling"
local translation = require "moonkeep.kit.translation"
local verbs = require "moonkeep.kit.verbs"

local verb_phrases = {}

---@alias Reading { verb: Verb, words: string[], first: integer } the nouns begin at `first`

local LONGEST_SENTENCE = 100

-- Of two verbs with one phrase, the later in this list has it. Of equals, the later declared.
local PHRASES = {
  function(verb) return { verb.label } end,
  function(verb) return verb.words end,
  function(verb) return { verb.name } end,
  function(verb)
    local shown = translation.show(verb.label)
    return { shown ~= verb.label and shown or nil }
  end,
  function(verb) return translation.typed(verbs.word(verb)) end,
}

local by_phrase, by_loose_phrase, longest
translation.on_change(function() by_phrase = nil end)

local function index_verbs()
  by_phrase, by_loose_phrase, longest = {}, {}, 1
  for _, phrases_of in ipairs(PHRASES) do
    for _, verb in ipairs(verbs.sorted "sequence") do
      for _, text in ipairs(phrases_of(verb)) do
        local words = spelling.words_of(translation.source(text))
        local phrase = table.concat(words, " ")
        by_phrase[phrase], by_loose_phrase[spelling.loose(phrase)] = verb, verb
        longest = math.max(longest, #words)
      end
    end
  end
end

local function verb_in(words, first, last)
  local phrase = table.concat(words, " ", first, last)
  return by_phrase[phrase] or by_loose_phrase[spelling.loose(phrase)]
end

--- Each way to read the first words as a verb, the longest first.
---@return Reading[]
function verb_phrases.leading(words)
  if not by_phrase then index_verbs() end
  local found = {}
  for count = math.min(longest, #words), 1, -1 do
    local verb = verb_in(words, 1, count)
    for _, particle in ipairs(verb and verb.particles or {}) do
      if particle == words[count + 1] then
        found[#found + 1] = { verb = verb, words = words, first = count + 2 }
      end
    end
    found[#found + 1] = verb and { verb = verb, words = words, first = count + 1 }
  end
  return found
end

--- Likewise for a verb that comes last, as in Japanese, or between two nouns, as in Chinese.
---@return Reading[]
function verb_phrases.later(words)
  local is_english = not translation.is_in_use() and spelling.is_ascii(table.concat(words))
  if is_english or #words > LONGEST_SENTENCE then return {} end
  if not by_phrase then index_verbs() end
  local found = {}
  for last = #words, 2, -1 do
    for first = math.max(2, last - longest + 1), last do
      local verb = last == #words and verb_in(words, first, last)
        or by_phrase[table.concat(words, " ", first, last)]
      if verb and (last == #words or verb.preposition) then
        local rest = table.move(words, 1, first - 1, 1, {})
        rest[first] = last < #words and "with" or nil
        table.move(words, last + 1, #words, first + 1, rest)
        found[#found + 1] = { verb = verb, words = rest, first = 1 }
      end
    end
  end
  return found
end

--- What to tell the player to type for it.
function verb_phrases.suggested(verb)
  local word, shown = verbs.word(verb), translation.show(verb.label)
  return translation.typed(word)[1] or shown ~= verb.label and shown or word
end

return verb_phrases
