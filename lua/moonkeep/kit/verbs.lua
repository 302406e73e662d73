-- The one list of verbs. The parser, the view, the checks of fields and the tools all read it.
local verbs = {}

---@class Verb
---@field name string also the field that holds a figure's handler
---@field words string[] what else the player may type for it
---@field particles string[] words that may follow it and mean nothing, as in "look at"
---@field usage string for the text front's help
---@field rank integer its place in that help
---@field label? string what the window calls it. A verb with none takes no target
---@field refusal? string what the player says if the target has no handler
---@field walk? boolean whether the player first walks to the target
---@field alone? boolean whether it may be given with no target
---@field not_carried? boolean whether the window leaves it out for a thing in the inventory
---@field preposition? string with one, it takes an item too, and this field holds those handlers
---@field pair_refusal? string the refusal for an item and a target

--- Every verb by name; and those that take a target, the most general first.
---@type table<string, Verb>, Verb[]
verbs.named, verbs.targeted = {}, {}
--- The verb that each typed word means.
---@type table<string, Verb>
verbs.by_word = {}

---@param verb Verb
function verbs.define(verb)
  verbs.named[verb.name], verbs.by_word[verb.name] = verb, verb
  for _, word in ipairs(verb.words) do verbs.by_word[word] = verb end
  if verb.label then table.insert(verbs.targeted, verb) end
end

--- One field of every verb, in the order of the help.
---@param field "name"|"usage"
---@return string[]
function verbs.listed(field)
  local list = {}
  for _, verb in next, verbs.named do list[#list + 1] = verb end
  table.sort(list, function(a, b) return a.rank < b.rank end)
  for index, verb in ipairs(list) do list[index] = verb[field] end
  return list
end

verbs.define {
  name = "look", label = "Look at", words = { "l", "examine", "x" }, particles = { "at", "around" },
  usage = "look [X]", rank = 1, refusal = "Nothing special about it.", alone = true,
}
verbs.define {
  name = "use", label = "Use", words = { "give" }, particles = {},
  usage = "use X [with Y]", rank = 3, refusal = "I can't see how to use that.", walk = true,
  preposition = "with", pair_refusal = "That doesn't work.",
}
verbs.define {
  name = "take", label = "Take", words = { "get", "pick" }, particles = { "up" },
  usage = "take X", rank = 2, refusal = "I can't take that.", walk = true, not_carried = true,
}
verbs.define {
  name = "talk", label = "Talk to", words = {}, particles = { "to", "with" },
  usage = "talk X", rank = 4, refusal = "No answer.", walk = true,
}
verbs.define {
  name = "go", label = "Go to", words = { "walk" }, particles = { "to" },
  usage = "go X", rank = 5, refusal = "That leads nowhere.", walk = true, not_carried = true,
}
verbs.define {
  name = "inventory", words = { "i" }, particles = {}, usage = "inventory", rank = 6, alone = true,
}

--- The verb that every figure offers, and the one meant by putting an item on a target.
verbs.for_anything, verbs.for_items = verbs.named.look, verbs.named.use

return verbs
