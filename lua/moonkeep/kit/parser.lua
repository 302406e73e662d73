-- Turns typed words into a command, and a command back into the words that would type it.
local commands = require "moonkeep.kit.commands"
local hooks = require "moonkeep.base.hooks"
local lookalikes = require "moonkeep.kit.lookalikes"
local nouns = require "moonkeep.kit.nouns"
local panels = require "moonkeep.kit.panels"
local spelling = require "moonkeep.kit.spelling"
local translation = require "moonkeep.kit.translation"
local verb_phrases = require "moonkeep.kit.verb_phrases"
local verbs = require "moonkeep.kit.verbs"
local world = require "moonkeep.kit.world"

local parser = {}

local phrase, suggested = nouns.phrase, verb_phrases.suggested

local JOINERS = { with = true, on = true, to = true, ["in"] = true }

local function only(entities, test)
  local kept = {}
  for _, entity in ipairs(entities) do kept[#kept + 1] = test(entity) and entity or nil end
  return kept
end

local function is_carried(thing)
  return world.player:has(thing)
end

local function pair_command(verb, items, targets, reach)
  local held = only(items, is_carried)
  if not held[1] then held, targets = only(targets, is_carried), items end
  if not held[1] then
    local thing = world.shown_label(items[1])
    return nil, translation.own("You are not carrying {thing}.", { thing = thing })
  end
  local command, doubts = lookalikes.choose(verb, targets, held)
  if command then return command end
  for index, item in ipairs(doubts) do
    doubts[index] = nouns.unique(item, reach, world.shown_label(item))
  end
  return nil, nouns.which(doubts)
end

local function parse_pair(verb, words, first, reach)
  local unknown, longest
  local preposition = spelling.phrase_of(translation.source(verb.preposition))
  local translated = spelling.phrase_of(translation.show(verb.preposition))
  for at = first + 1, #words - 1 do
    -- One try gives the hint. After it, only a split into two possible names can do better.
    longest = longest or unknown and nouns.longest(reach)
    local is_possible = not unknown or at - first <= longest and #words - at <= longest + 2
    local joiner = is_possible and (spelling.length_at(words, at, translated)
      or spelling.length_at(words, at, preposition) or spelling.little_word_at(words, at)
      or (JOINERS[words[at]] or words[at] == string.match(preposition, "%S+")) and 1)
    if joiner and at + joiner <= #words then
      local item_noun = phrase(words, first, at - 1)
      local target_noun = phrase(words, at + joiner, #words)
      local items = nouns.resolve(item_noun, reach)
      local targets = items and (nouns.resolve(target_noun, only(reach, function(entity)
        return entity ~= items[1] or items[2]
      end)) or nouns.resolve(target_noun, items))
      if targets then return pair_command(verb, items, targets, reach) end
      unknown = unknown or items and target_noun or item_noun
    end
  end
  return nil, unknown and nouns.hint(unknown, reach)
end

local function capitalised(verb)
  return (string.gsub(suggested(verb), "^%l", string.upper))
end

---@param reading Reading
local function parse_verb(reading, reach)
  local verb, words, first = reading.verb, reading.words, reading.first
  if verb.alone and (first > #words or not (verb.label or verb.refusal)) then
    return { act = verb.name }
  end
  if not verb.label then
    return nil, translation.own("Type {verb} by itself.", { verb = suggested(verb) })
  elseif first > #words then
    return nil, translation.own("{verb} what?", { verb = capitalised(verb) })
  end
  local noun = phrase(words, first, #words)
  local targets = nouns.resolve(noun, reach)
  if targets and verb.field then return lookalikes.choose(verb, targets) end
  if targets then
    return nil, translation.own("{verb} {thing} {preposition} what?", {
      verb = capitalised(verb), thing = world.shown_label(targets[1]),
      preposition = translation.show(verb.preposition),
    })
  end
  if not verb.preposition then return nil, nouns.hint(noun, reach) end
  local command, hint = parse_pair(verb, words, first, reach)
  return command, not command and (hint or nouns.hint(noun, reach)) or nil
end

local function point(x, y)
  x, y = tonumber(x or ""), tonumber(y or "")
  if x and y and math.abs(x) + math.abs(y) < 1e6 then return x, y end
end

-- The commands that are no verbs. Each gives a command, or nil and a hint, or nothing if this game
-- has no use for the word.
local OTHERS = {}
local OTHER_WORDS = {
  translation.mark_typed "back", translation.mark_typed "switch",
  translation.mark_typed "drag", translation.mark_typed "walk",
}

local function other_word(word)
  return translation.typed(word)[1] or word
end

function OTHERS.walk(words)
  local x, y = point(words[2], words[3])
  if x and panels.closeup() then
    return nil, translation.own("Type {back} first.", { back = other_word "back" })
  end
  return x and { walk = { x = x, y = y } }
end

function OTHERS.back(words)
  if words[2] then return nil end
  if not panels.closeup() then return nil, translation.own "There is nothing to go back from." end
  return { back = panels.closeup() }
end

function OTHERS.switch(words)
  if not world.players()[2] then return nil end
  local choices = world.selectable_players()
  local others = only(choices, function(player) return player ~= world.player end)
  local first = words[2] == "to" and words[3] and 3 or 2
  local found = words[2] and nouns.resolve(phrase(words, first, #words), choices)
    or not words[2] and #others == 1 and others
  if found and found[1] ~= world.player then return { switch = found[1] } end
  if found then
    local name = world.shown_label(world.player)
    return nil, translation.own("You are {name} already.", { name = name })
  end
  if not others[1] then return nil, translation.own "There is nobody to switch to." end
  for index, player in ipairs(others) do others[index] = world.shown_label(player) end
  return nil, translation.own("You can switch to {names}.", { names = translation.either(others) })
end

function OTHERS.drag(words, reach)
  if not panels.shown()[1] then return nil end
  local x, y = point(words[#words - 1], words[#words])
  local last = #words - (words[#words - 2] == "to" and 3 or 2)
  if not (x and last >= 2) then
    return nil, translation.own("Type {drag} THING X Y.", { drag = other_word "drag" })
  end
  local noun = phrase(words, 2, last)
  local found = nouns.resolve(noun, reach)
  if not found then return nil, nouns.hint(noun, reach) end
  local command = { drag = found[1], x = x, y = y }
  if commands.is_possible(command) then return command end
  return nil, translation.own("You cannot drag {thing}.", { thing = world.shown_label(found[1]) })
end

--- In the player's language, the command's word may come first or last.
local function parse_other(words, reach)
  for _, name in ipairs(translation.is_in_use() and OTHER_WORDS or {}) do
    for _, text in ipairs(translation.typed(name)) do
      local wanted = spelling.words_of(text)
      local count, loose = #wanted, spelling.loose(table.concat(wanted, " "))
      for _, at in ipairs(count <= #words and { 1, #words - count + 1 } or {}) do
        if spelling.loose(table.concat(words, " ", at, at + count - 1)) == loose then
          local plain = table.move(words, 1, at - 1, 2, { name })
          return OTHERS[name](table.move(words, at + count, #words, at + 1, plain), reach)
        end
      end
    end
  end
  if OTHERS[words[1] or false] then return OTHERS[words[1]](words, reach) end
end

--- A shortcut, or a name by itself, is a plain click.
local function parse_click(words, reach)
  local noun = phrase(words, 1, #words)
  local keyed = only(reach, function(entity)
    return type(entity.shortcut) == "string" and string.lower(entity.shortcut) == noun
      and panels.of(entity)
  end)
  local target = keyed[#keyed] or (nouns.resolve(noun, reach) or {})[1]
  local verb = target and commands.click_verb(target, panels.of(target))
  return verb and { act = verb.name, target = target }
end

local function general_hint()
  local names = verbs.sorted "rank"
  for index, verb in ipairs(names) do names[index] = suggested(verb) end
  if panels.closeup() then table.insert(names, other_word "back") end
  local last = table.remove(names)
  return translation.own("Try {verbs} or {last}. /help lists everything.",
    { verbs = translation.listed(names), last = last })
end

local function parse_verbs(readings, reach)
  local hint
  for _, reading in ipairs(readings) do
    local command, why_not = parse_verb(reading, reach)
    if command then return command end
    hint = hint or why_not
  end
  return nil, hint
end

local function parse(text, reach)
  local words = spelling.words_of(text)
  local command, other_hint = parse_other(words, reach)
  local hint, later_hint
  if not command then command, hint = parse_verbs(verb_phrases.leading(words), reach) end
  command = command or words[1] and parse_click(words, reach)
  if not command then command, later_hint = parse_verbs(verb_phrases.later(words), reach) end
  if command then return command end
  return nil, words[1] == "walk" and other_hint or hint or later_hint or other_hint
    or general_hint()
end

local function spell(command, name_of)
  if command.switch then return "switch " .. name_of(command.switch, world.players()) end
  if command.drag then
    return table.concat({ "drag", name_of(command.drag), command.x, command.y }, " ")
  end
  local verb = verbs.named[command.act]
  local item = command.item and " " .. name_of(command.item) .. " " .. verb.preposition or ""
  return verbs.word(verb) .. item .. " " .. name_of(command.target)
end

local function words_for(command, reach, typed)
  if command.walk then return "walk " .. command.walk.x .. " " .. command.walk.y end
  if command.back then return "back" end
  if command.act and not command.target then return command.act end
  local plain = spell(command, world.label)
  if plain == typed then return plain end
  reach = reach or world.within_reach()
  local meant = parse(plain, reach) or {}
  for _, part in ipairs { "act", "target", "item", "switch", "drag" } do
    if meant[part] ~= command[part] then
      return spell(command, function(entity, among)
        return nouns.unique(entity, among or reach)
      end)
    end
  end
  return plain
end

--- Words that would type exactly this command: with labels, unless those could mean another.
---@param reach? table[] what is within reach, if the caller has it
function parser.words_for(command, reach)
  return hooks.run("lookup", words_for, command, reach)
end

--- The command that the player typed and its words as `words_for` has them, or nil and a hint.
function parser.parse(text)
  return hooks.run("lookup", function()
    local reach = world.within_reach()
    local command, hint = parse(text, reach)
    return command, hint or words_for(command, reach, text)
  end)
end

--- How each command is typed, for the text front's help.
function parser.usages()
  local usages = verbs.sorted "rank"
  for index, verb in ipairs(usages) do usages[index] = verbs.usage(verb, suggested(verb)) end
  usages[#usages + 1] = world.players()[2]
    and translation.own("{switch} NAME", { switch = other_word "switch" })
  usages[#usages + 1] = panels.closeup() and other_word "back"
  usages[#usages + 1] = only(world.within_reach(), function(entity)
    return entity.drag and panels.of(entity)
  end)[1] and translation.own("{drag} THING X Y", { drag = other_word "drag" })
  return usages
end

return parser
