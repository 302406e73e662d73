-- The names by which the player may call what is in reach.
local host = require "moonkeep.base.host"
local panels = require "moonkeep.kit.panels"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"

local nouns = {}

local records = tracking.records

local ARTICLES = { a = true, an = true, the = true }
local LONGEST_QUOTE = 80
local NONE = {}

-- Lua folds only ASCII, so other scripts go to the host.
local function fold(text)
  return string.find(text, "[\128-\255]") and host.ask("fold", text)[1] or string.lower(text)
end

--- The words of some text, without their letter case.
function nouns.words_of(text)
  local words = {}
  for word in string.gmatch(fold(text), "[^%s_]+") do words[#words + 1] = word end
  return words
end

--- Some of those words as a noun, less any article.
function nouns.phrase(words, first, last)
  if last > first and ARTICLES[words[first]] then first = first + 1 end
  return table.concat(words, " ", first, last)
end

local normal_forms = {}
local function normal(name)
  if not normal_forms[name] then
    local words = nouns.words_of(tostring(name))
    normal_forms[name] = nouns.phrase(words, 1, #words)
  end
  return normal_forms[name]
end

local function short_name(entity)
  return records[entity].short_name or records[entity].default_label or ""
end

-- Each gives some of an entity's names. A noun means those that have it in the earliest.
local NAMES = {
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

--- The most words that can name one of `entities`, with an article.
function nouns.longest(entities)
  local most = 1
  for _, entity in ipairs(entities) do
    for _, names_of in ipairs(NAMES) do most = math.max(most, most_words(names_of(entity))) end
  end
  return most + 1
end

local function is_among(noun, name, ...)
  return name and (normal(name) == noun or is_among(noun, ...))
end

local function is_called(entity, noun, names_of)
  if names_of then return is_among(noun, names_of(entity)) end
  return string.find(" " .. normal(world.label(entity)) .. " ", " " .. noun .. " ", 1, true)
end

--- Those of `entities` that a noun may mean. Part of a label will do, if nothing else does.
local function meanings(noun, entities)
  local found = {}
  for rank = 1, #NAMES + 1 do
    for _, entity in ipairs(entities) do
      if is_called(entity, noun, NAMES[rank]) then found[#found + 1] = entity end
    end
    if found[1] then break end
  end
  return found
end

local function labels_of(entities)
  local list, set = {}, {}
  for _, entity in ipairs(entities) do
    local label = world.label(entity)
    list[#list + 1], set[label] = not set[label] and label or nil, true
  end
  return list, set
end

function nouns.which(names)
  return "Which do you mean: " .. table.concat(names, " or ") .. "?"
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
  local cut = utf8.len(noun) and utf8.offset(noun, LONGEST_QUOTE + 1)
  if cut and cut <= #noun then noun = string.sub(noun, 1, cut - 1) .. "…" end
  local _, labels = labels_of(entities)
  return string.format('There is no "%s" here.%s', noun, host.suggest(noun, labels))
end

--- The plainest name that means this entity and no other.
function nouns.unique(entity, entities)
  for _, name in ipairs { world.label(entity), short_name(entity), records[entity].name } do
    local found = meanings(normal(name), entities)
    if found[1] == entity and not found[2] then return name end
  end
  return world.ref(entity)
end

return nouns
