-- The names by which the player may call what is in reach.
local host = require "moonkeep.base.host"
local panels = require "moonkeep.kit.panels"
local spelling = require "moonkeep.kit.spelling"
local tracking = require "moonkeep.base.tracking"
local translation = require "moonkeep.kit.translation"
local world = require "moonkeep.kit.world"

local nouns = {}

local records = tracking.records

local ARTICLES = { a = true, an = true, the = true }
local LONGEST_QUOTE = 80
local NONE = {}
local ONE_KANA = "^\227[\129-\131].$"

--- Some typed words as a noun, less any English article.
function nouns.phrase(words, first, last)
  if last > first and ARTICLES[words[first]] then first = first + 1 end
  return table.concat(words, " ", first, last)
end

local normal_forms, loose_forms = {}, {}

local function normal(name)
  if not normal_forms[name] then
    local words = spelling.words_of(translation.source(name))
    normal_forms[name] = nouns.phrase(words, 1, #words)
  end
  return normal_forms[name]
end

local function loose(name)
  loose_forms[name] = loose_forms[name] or spelling.loose(normal(name))
  return loose_forms[name]
end

local function translated_label(entity)
  return translation.is_in_use() and world.shown_label(entity)
end

local function translated_names(entity)
  if not translation.is_in_use() then return nil end
  local names = entity == world.player and translation.typed "me" or {}
  for _, alias in ipairs(entity.aliases or NONE) do
    for _, name in ipairs(translation.typed(alias)) do names[#names + 1] = name end
  end
  names[#names + 1] = entity.text and panels.of(entity) and translation.show(entity.text)
  return table.unpack(names)
end

local function short_name(entity)
  return records[entity].short_name or records[entity].default_label or ""
end

-- Each gives some of an entity's names. A noun means those that have it in the earliest.
local NAMES = {
  translated_label,
  translated_names,
  world.label,
  function(entity) return records[entity].name, short_name(entity) end,
  function(entity) return table.unpack(entity.aliases or NONE) end,
  function(entity) if entity == world.player then return "me", "myself", "self" end end,
  function(entity) return entity.exit end,
  function(entity) return entity.text and panels.of(entity) and entity.text end,
  world.ref,
}

local function most_words(name, ...)
  if not name then return 0 end
  return math.max(1 + select(2, string.gsub(normal(name), " ", "")), most_words(...))
end

--- The most words that can name one of `entities`, with little words around them.
function nouns.longest(entities)
  local most = 1
  for _, entity in ipairs(entities) do
    for _, names_of in ipairs(NAMES) do most = math.max(most, most_words(names_of(entity))) end
  end
  return most + (translation.is_in_use() and 6 or 1)
end

local function is_among(noun, form_of, name, ...)
  return name and (form_of(name) == noun or is_among(noun, form_of, ...))
end

local function is_part(noun, form_of, label)
  return label and not string.find(noun, ONE_KANA)
    and string.find(" " .. form_of(label) .. " ", " " .. noun .. " ", 1, true)
end

local LABELS = { translated_label, world.label }

local function first_called(noun, form_of, entities, is_match, ranks)
  local found = {}
  for _, names_of in ipairs(ranks) do
    for _, entity in ipairs(entities) do
      if is_match(noun, form_of, names_of(entity)) then found[#found + 1] = entity end
    end
    if found[1] then return found end
  end
end

local function called(nouns_tried, entities, is_match, ranks)
  for _, noun in ipairs(nouns_tried) do
    local found = first_called(noun, normal, entities, is_match, ranks)
      or first_called(spelling.loose(noun), loose, entities, is_match, ranks)
    if found then return found end
  end
end

--- Those of `entities` that a noun may mean. Part of a label will do, if nothing else does.
local function meanings(noun, entities)
  local tried = spelling.trimmings(noun)
  return called(tried, entities, is_among, NAMES) or called(tried, entities, is_part, LABELS) or {}
end

local function labels_of(entities)
  local list, set = {}, {}
  for _, entity in ipairs(entities) do
    local label = world.shown_label(entity)
    list[#list + 1], set[label] = not set[label] and label or nil, true
  end
  return list, set
end

function nouns.which(names)
  return translation.own("Which do you mean: {names}?", { names = translation.either(names) })
end

--- The look-alikes that a noun means: one entity, or several with one label. Nil if it is unclear.
function nouns.resolve(noun, entities)
  local found = meanings(noun, entities)
  return #labels_of(found) == 1 and found or nil
end

--- Why a noun does not resolve, for the player.
function nouns.hint(noun, entities)
  local found = meanings(noun, entities)
  if found[1] then return nouns.which((labels_of(found))) end
  noun = spelling.written(table.remove(spelling.trimmings(noun)))
  local cut = utf8.len(noun) and utf8.offset(noun, LONGEST_QUOTE + 1)
  if cut and cut <= #noun then noun = string.sub(noun, 1, cut - 1) .. "…" end
  local _, labels = labels_of(entities)
  local none = translation.own('There is no "{name}" here.', { name = noun })
  local near = string.match(host.suggest(noun, labels), '"(.*)"')
  return near and none .. " " .. translation.own('Did you mean "{name}"?', { name = near }) or none
end

--- The plainest name that means this entity and no other.
---@param label? string to try first, in place of that in the game's own language
function nouns.unique(entity, entities, label)
  label = label or world.label(entity)
  for _, name in ipairs { label, short_name(entity), records[entity].name } do
    local found = meanings(normal(name), entities)
    if found[1] == entity and not found[2] then return name end
  end
  return world.ref(entity)
end

return nouns
