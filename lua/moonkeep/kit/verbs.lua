-- The one list of verbs. The parser, the view, the checks of fields and the tools all read it.
local host = require "moonkeep.base.host"
local translation = require "moonkeep.kit.translation"

local verbs = {}

local mark, mark_line, typed = translation.mark, translation.mark_line, translation.mark_typed

---@class Verb
---@field name string
---@field words string[] what else the player may type for it
---@field particles string[] words that may follow it and mean nothing, as in "look at"
---@field rank integer its place in the text front's help
---@field label? string what the window calls it. A verb with none takes no target
---@field field? string the field that holds a figure's handler. Nil if it needs an item too
---@field refusal? string|function for a target that has no handler
---@field walk? boolean whether the player first walks to the target
---@field alone? boolean whether it may be given with no target
---@field not_carried? boolean whether the window leaves it out for a thing in the inventory
---@field preposition? string with one, it takes an item too
---@field pair_field? string the field that holds those handlers, by the item's name
---@field pair_refusal? string|function the refusal for an item and a target

--- Every verb by name; and those that take a target, the most general first.
---@type table<string, Verb>, Verb[]
verbs.named, verbs.targeted = {}, {}

local defined = 0

--- Adds a verb, or replaces the one of that name.
---@param verb Verb
function verbs.define(verb)
  local old, at = verbs.named[verb.name], #verbs.targeted + 1
  for index, other in ipairs(verbs.targeted) do at = other == old and index or at end
  defined = defined + 1
  verbs.named[verb.name], verb.sequence, verb.rank = verb, defined, verb.rank or defined
  verbs.targeted[at] = verb.label and verb
end

--- Takes a verb away. One that may stand alone, as `look` does, still may.
function verbs.drop(name)
  local verb = verbs.named[name]
  for index, other in ipairs(verbs.targeted) do
    if other == verb then table.remove(verbs.targeted, index) end
  end
  verb.label, verb.field = nil, nil
  verbs.named[name] = verb.alone and verb or nil
end

--- The verb of that name, which takes a target. Raises an error if there is none.
function verbs.get(name)
  local known = {}
  for _, verb in ipairs(verbs.targeted) do known[verb.name] = verb end
  if known[name] then return known[name] end
  local suggestion = host.suggest(name, known)
  error(string.format('no verb "%s".%s', tostring(name), suggestion ~= "" and suggestion
    or string.format(' Declare it in main.lua: Verb "%s" {}.', tostring(name))), 0)
end

--- Every verb, in the order of one of its numbers.
---@param by "rank"|"sequence"
---@return Verb[]
function verbs.sorted(by)
  local list = {}
  for _, verb in next, verbs.named do list[#list + 1] = verb end
  table.sort(list, function(a, b) return a[by] < b[by] end)
  return list
end

--- A verb's name as it is typed.
function verbs.word(verb)
  return (string.gsub(verb.name, "_", " "))
end

--- How a verb is typed, as in "use X [with Y]".
function verbs.usage(verb, word)
  local pair = verb.preposition and translation.show(verb.preposition) .. " Y"
  if not verb.label then return word end
  if verb.alone then return word .. " [X]" end
  return word .. " X" .. (pair and string.format(verb.field and " [%s]" or " %s", pair) or "")
end

--- The verb that every figure offers, unless the game has dropped it.
function verbs.for_anything()
  return verbs.named.look.label and verbs.named.look or nil
end

--- The verb that is meant by putting an item on a target, if any takes one.
function verbs.for_items()
  for _, verb in ipairs(verbs.targeted) do
    if verb.preposition then return verb end
  end
end

--- The verb that hands an item to another player.
function verbs.for_giving()
  local give = verbs.named.give
  return give and give.preposition and give or verbs.named.use
end

verbs.define {
  name = typed "look", label = mark "Look at", words = { "l", "examine", "x" },
  particles = { "at", "around" }, rank = 1, field = "look",
  refusal = mark_line "Nothing special about it.", alone = true,
}
verbs.define {
  name = typed "use", label = mark "Use", words = { "give" }, particles = {},
  rank = 3, field = "use", refusal = mark_line "I can't see how to use that.", walk = true,
  preposition = mark "with", pair_field = "with", pair_refusal = mark_line "That doesn't work.",
}
verbs.define {
  name = typed "take", label = mark "Take", words = { "get", "pick" }, particles = { "up" },
  rank = 2, field = "take", refusal = mark_line "I can't take that.", walk = true,
  not_carried = true,
}
verbs.define {
  name = typed "talk", label = mark "Talk to", words = {}, particles = { "to", "with" },
  rank = 4, field = "talk", refusal = mark_line "No answer.", walk = true,
}
verbs.define {
  name = typed "go", label = mark "Go to", words = { "walk" }, particles = { "to" },
  rank = 5, field = "go", refusal = mark_line "That leads nowhere.", walk = true,
  not_carried = true,
}
verbs.define {
  name = typed "inventory", words = { "i" }, particles = {}, rank = math.maxinteger, alone = true,
}

return verbs
