-- Turns typed words into a command, and a command back into the words that would type it.
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local tracking = require "moonkeep.base.tracking"
local verbs = require "moonkeep.kit.verbs"
local world = require "moonkeep.kit.world"

local parser = {}

local records = tracking.records

local ARTICLES = { a = true, an = true, the = true }
local ONESELF = { me = true, myself = true, self = true }
local JOINERS = { with = true, on = true, to = true, ["in"] = true }
local LONGEST_QUOTE = 80

local function words_of(folded)
  local words = {}
  for word in string.gmatch(folded, "[^%s_]+") do words[#words + 1] = word end
  return words
end

local function phrase(words, first, last)
  if last > first and ARTICLES[words[first]] then first = first + 1 end
  return table.concat(words, " ", first, last)
end

-- Lua folds only ASCII, so other scripts go to the host.
local function fold(text)
  return string.find(text, "[\128-\255]") and host.ask("fold", text)[1] or string.lower(text)
end

local normal_forms = {}
local function normal(name)
  if not normal_forms[name] then
    local words = words_of(fold(name))
    normal_forms[name] = phrase(words, 1, #words)
  end
  return normal_forms[name]
end

--- The most words that can name something in reach, with an article.
local function longest_name(reach)
  local most = 1
  for _, entity in ipairs(reach) do
    local record = records[entity]
    local short_name = record.short_name or record.default_label or ""
    for _, name in ipairs { world.label(entity), record.name, short_name, entity.exit or "" } do
      most = math.max(most, #words_of(normal(name)))
    end
  end
  return most + 1
end

local MATCHERS = {
  function(entity, noun) return normal(world.label(entity)) == noun end,
  function(entity, noun)
    local record = records[entity]
    return normal(record.name) == noun
      or normal(record.short_name or record.default_label or "") == noun
  end,
  function(entity, noun) return entity == world.player and ONESELF[noun] end,
  function(entity, noun) return entity.exit and normal(entity.exit) == noun end,
  function(entity, noun)
    return string.find(" " .. normal(world.label(entity)) .. " ", " " .. noun .. " ", 1, true)
  end,
}

--- The entity that a noun means, or nil and a hint. Of look-alikes, `take` means one not yet held.
local function resolve(noun, reach, verb)
  for _, matches in ipairs(MATCHERS) do
    local found, labels = {}, {}
    for _, entity in ipairs(reach) do
      local label = matches(entity, noun) and world.label(entity)
      if label and not found[label] then labels[#labels + 1] = label end
      if label and (not found[label] or verb == "take" and world.player:has(found[label])) then
        found[label] = entity
      end
    end
    if #labels == 1 then return found[labels[1]] end
    if #labels > 1 then return nil, "Which do you mean: " .. table.concat(labels, " or ") .. "?" end
  end
  local labels = {}
  for _, entity in ipairs(reach) do labels[world.label(entity)] = true end
  local cut = utf8.len(noun) and utf8.offset(noun, LONGEST_QUOTE + 1)
  if cut and cut <= #noun then noun = string.sub(noun, 1, cut - 1) .. "…" end
  return nil, string.format('There is no "%s" here.%s', noun, host.suggest(noun, labels))
end

local function parse_pair(verb, words, first, reach)
  local hint, longest = nil, longest_name(reach)
  for at = first + 1, #words - 1 do
    -- One try gives the hint. After it, only a split into two possible names can do better.
    local is_possible = at - first <= longest and #words - at <= longest
    if JOINERS[words[at]] and (is_possible or not hint) then
      local item, no_item = resolve(phrase(words, first, at - 1), reach)
      local others = {}
      for _, entity in ipairs(reach) do others[#others + 1] = entity ~= item and entity or nil end
      local target, no_target = resolve(phrase(words, at + 1, #words), others)
      target = target or resolve(phrase(words, at + 1, #words), { item })
      if item and target then
        if not world.player:has(item) and world.player:has(target) then
          item, target = target, item
        end
        if world.player:has(item) then return { act = verb.name, target = target, item = item } end
        return nil, "You are not carrying " .. world.label(item) .. "."
      end
      hint = hint or no_item or no_target
    end
  end
  return nil, hint
end

local function parse(text)
  local words = words_of(fold(text))
  local verb = verbs.by_word[words[1]]
  if not verb then
    local names = verbs.listed "name"
    return nil, string.format("Try %s or %s. /help lists everything.",
      table.concat(names, ", ", 1, #names - 1), names[#names])
  end
  local x, y = tonumber(words[2] or ""), tonumber(words[3] or "")
  if words[1] == "walk" and x and y and math.abs(x) + math.abs(y) < 1e6 then
    return { walk = { x = x, y = y } }
  end
  local name, first = verb.name, 2
  for _, particle in ipairs(verb.particles) do first = particle == words[2] and 3 or first end
  if not verb.label or verb.alone and first > #words then return { act = name } end
  if first > #words then return nil, string.gsub(name, "^.", string.upper) .. " what?" end
  local reach = world.within_reach()
  local target, hint = resolve(phrase(words, first, #words), reach, name)
  if not target and first == 3 then target = resolve(phrase(words, 2, #words), reach, name) end
  if target then return { act = name, target = target } end
  if not verb.preposition then return nil, hint end
  local command, pair_hint = parse_pair(verb, words, first, reach)
  return command, pair_hint or hint
end

--- A command as the journal holds it, or nil and a hint for the player.
function parser.parse(text)
  return hooks.run("lookup", parse, text)
end

--- The words that would type a command. `name_of(entity)` is its label, unless given.
function parser.words_for(command, name_of)
  if command.walk then return "walk " .. command.walk.x .. " " .. command.walk.y end
  local words = { command.act }
  local function add(entity)
    words[#words + 1] = hooks.run("lookup", name_of or world.label, entity)
  end
  if command.item then
    add(command.item)
    words[#words + 1] = verbs.named[command.act].preposition
  end
  if command.target then add(command.target) end
  return table.concat(words, " ")
end

return parser
