-- Turns typed words into a command, and a command back into the words that would type it.
local commands = require "moonkeep.kit.commands"
local hooks = require "moonkeep.base.hooks"
local lookalikes = require "moonkeep.kit.lookalikes"
local nouns = require "moonkeep.kit.nouns"
local panels = require "moonkeep.kit.panels"
local verbs = require "moonkeep.kit.verbs"
local world = require "moonkeep.kit.world"

local parser = {}

local phrase = nouns.phrase

local JOINERS = { with = true, on = true, to = true, ["in"] = true }

local by_phrase, longest_phrase

-- A verb's name comes before another's words, and those before a label. Of equals, the later wins.
local function index_verbs()
  by_phrase, longest_phrase = {}, 1
  for _, phrases_of in ipairs {
    function(verb) return { verb.label } end,
    function(verb) return verb.words end,
    function(verb) return { verb.name } end,
  } do
    for _, verb in ipairs(verbs.sorted "sequence") do
      for _, text in ipairs(phrases_of(verb)) do
        local words = nouns.words_of(text)
        by_phrase[table.concat(words, " ")], longest_phrase = verb, math.max(longest_phrase, #words)
      end
    end
  end
end

--- Each way to read the first words as a verb, the longest first: { verb, where the rest begins }.
local function readings(words)
  if not by_phrase then index_verbs() end
  local found = {}
  for count = math.min(longest_phrase, #words), 1, -1 do
    local verb = by_phrase[table.concat(words, " ", 1, count)]
    for _, particle in ipairs(verb and verb.particles or {}) do
      found[#found + 1] = particle == words[count + 1] and { verb, count + 2 } or nil
    end
    found[#found + 1] = verb and { verb, count + 1 }
  end
  return found
end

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
  if not held[1] then return nil, "You are not carrying " .. world.label(items[1]) .. "." end
  local command, doubts = lookalikes.choose(verb, targets, held)
  if command then return command end
  for index, item in ipairs(doubts) do doubts[index] = nouns.unique(item, reach) end
  return nil, nouns.which(doubts)
end

local function parse_pair(verb, words, first, reach)
  local unknown, longest
  local preposition = nouns.words_of(verb.preposition)[1]
  for at = first + 1, #words - 1 do
    -- One try gives the hint. After it, only a split into two possible names can do better.
    longest = longest or unknown and nouns.longest(reach)
    local is_possible = not unknown or at - first <= longest and #words - at <= longest
    if is_possible and (JOINERS[words[at]] or words[at] == preposition) then
      local item_noun, target_noun = phrase(words, first, at - 1), phrase(words, at + 1, #words)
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
  return (string.gsub(verbs.word(verb), "^.", string.upper))
end

local function parse_verb(verb, words, first, reach)
  if verb.alone and (first > #words or not (verb.label or verb.refusal)) then
    return { act = verb.name }
  end
  if not verb.label then return nil, "Type " .. verbs.word(verb) .. " by itself." end
  if first > #words then return nil, capitalised(verb) .. " what?" end
  local noun = phrase(words, first, #words)
  local targets = nouns.resolve(noun, reach)
  if targets and verb.field then return lookalikes.choose(verb, targets) end
  if targets then
    return nil, table.concat({ capitalised(verb), noun, verb.preposition, "what?" }, " ")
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

function OTHERS.walk(words)
  local x, y = point(words[2], words[3])
  if x and panels.closeup() then return nil, "Type back first." end
  return x and { walk = { x = x, y = y } }
end

function OTHERS.back(words)
  if words[2] then return nil end
  if not panels.closeup() then return nil, "There is nothing to go back from." end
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
  if found then return nil, "You are " .. world.label(world.player) .. " already." end
  for index, player in ipairs(others) do others[index] = world.label(player) end
  return nil, others[1] and "You can switch to " .. table.concat(others, " or ") .. "."
    or "There is nobody to switch to."
end

function OTHERS.drag(words, reach)
  if not panels.shown()[1] then return nil end
  local x, y = point(words[#words - 1], words[#words])
  local last = #words - (words[#words - 2] == "to" and 3 or 2)
  if not (x and last >= 2) then return nil, "Type drag THING X Y." end
  local noun = phrase(words, 2, last)
  local found = nouns.resolve(noun, reach)
  if not found then return nil, nouns.hint(noun, reach) end
  local command = { drag = found[1], x = x, y = y }
  if commands.is_possible(command) then return command end
  return nil, "You cannot drag " .. world.label(found[1]) .. "."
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
  for index, verb in ipairs(names) do names[index] = verbs.word(verb) end
  if panels.closeup() then table.insert(names, "back") end
  return string.format("Try %s or %s. /help lists everything.",
    table.concat(names, ", ", 1, #names - 1), names[#names])
end

local function parse(text, reach)
  local words = nouns.words_of(text)
  local command, other_hint, hint
  if OTHERS[words[1] or false] then command, other_hint = OTHERS[words[1]](words, reach) end
  for _, reading in ipairs(command and {} or readings(words)) do
    local why_not
    command, why_not = parse_verb(reading[1], words, reading[2], reach)
    hint = hint or why_not
    if command then break end
  end
  command = command or words[1] and parse_click(words, reach)
  if command then return command end
  return nil, words[1] == "walk" and other_hint or hint or other_hint or general_hint()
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
  for index, verb in ipairs(usages) do usages[index] = verbs.usage(verb) end
  usages[#usages + 1] = world.players()[2] and "switch NAME"
  usages[#usages + 1] = panels.closeup() and "back"
  usages[#usages + 1] = only(world.within_reach(), function(entity)
    return entity.drag and panels.of(entity)
  end)[1] and "drag THING X Y"
  return usages
end

return parser
