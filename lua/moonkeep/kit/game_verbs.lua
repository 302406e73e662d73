-- The global `Verb`: a game's own verbs, and the one that its verb bar has selected.
local api = require "moonkeep.kit.api"
local blame = require "moonkeep.base.blame"
local declarations = require "moonkeep.kit.declarations"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local fields = require "moonkeep.kit.fields"
local files = require "moonkeep.kit.files"
local host = require "moonkeep.base.host"
local order = require "moonkeep.base.order"
local recording = require "moonkeep.kit.scripts.recording"
local scheduler = require "moonkeep.kit.scheduler"
local tracking = require "moonkeep.base.tracking"
local translation = require "moonkeep.kit.translation"
local verbs = require "moonkeep.kit.verbs"

local game_verbs = {}

local state = engine.define "verbs"

local KEYS = {
  label = fields.text, words = fields.words, refusal = fields.handler,
  walk = fields.of_type("true or false", "boolean"),
  preposition = function(word)
    return type(word) == "string" and string.find(word, "^%S+$"), 'one word, such as "to"'
  end,
}

-- The fields that mean something to the kit, though no rule checks them.
local TAKEN = {}
for name in string.gmatch("name transient persist hidden scenery removed animation color "
  .. "selectable text shortcut drag", "%S+") do
  TAKEN[name] = true
end

local declared_at = {}

local function check_name(name)
  if type(name) ~= "string" or not string.find(name, "^[^%s%c]+$") then
    error('a verb needs a name of one word, such as Verb "push" or Verb "turn_on"', 0)
  elseif declared_at[name] then
    error(string.format('verb "%s" is already declared, at %s', name, declared_at[name]), 0)
  end
  local is_taken = TAKEN[name] or fields.RULES.player[name] or entities.methods.thing[name]
  if is_taken and not (verbs.named[name] or {}).label then
    error(string.format('Verb "%s": a figure\'s `%s` means something else. '
      .. 'Give the verb another name, and words = { "%s" }.', name, name, name), 0)
  end
end

local function check_keys(name, given)
  for _, key in ipairs(order.keys(given)) do
    if not KEYS[key] then
      error(string.format('Verb "%s" has an unknown key "%s".%s',
        name, tostring(key), host.suggest(key, KEYS)), 0)
    end
    local ok, wanted = KEYS[key](given[key])
    if not ok then error(string.format('Verb "%s": `%s` must be %s', name, key, wanted), 0) end
  end
  if given.preposition and verbs.named[name] and not verbs.named[name].preposition then
    error(string.format('Verb "%s" takes one thing, so it cannot have a preposition', name), 0)
  end
end

local function new_verb(name, takes_item)
  local verb = { name = name, words = {}, particles = {}, walk = true }
  verb.label = string.gsub(verbs.word(verb), "^%l", string.upper)
  verb[takes_item and "pair_field" or "field"] = name
  verb.refusal = translation.mark_line "I can't do that."
  verb.pair_refusal = translation.mark_line "That doesn't work."
  fields.define(fields.FIGURES, name, takes_item and fields.handlers or fields.handler)
  return verb
end

local function declare(name, given)
  check_keys(name, given)
  local verb = verbs.named[name] or new_verb(name, given.preposition)
  for key, value in next, given do verb[key] = value end
  if not verb.field then verb.pair_refusal = given.refusal or verb.pair_refusal end
  verb.words = table.move(tracking.contents(verb.words), 1, #verb.words, 1, {})
  if type(given.refusal) == "function" then files.keep("verb " .. name, given.refusal) end
  verbs.define(verb)
end

local Verb = setmetatable({}, {
  __call = function(_, name, given)
    declarations.check_in_main "Verb"
    check_name(name)
    local is_complete, needs_table = false, 'Verb "' .. name .. '" needs a table after it'
    local function complete(body)
      if type(body) ~= "table" then error(needs_table, 0) end
      declare(name, tracking.contents(body))
      is_complete = true
    end
    declared_at[name] = blame.caller()
    if given ~= nil then return complete(given) end
    files.check_later(function() return is_complete or error(needs_table, 0) end)
    return complete
  end,
})

--- Takes a built-in verb out of the game.
---@param name string
function Verb.drop(name)
  declarations.check_in_main "Verb.drop"
  local verb = verbs.get(name)
  for _, field in next, { verb.field, verb.pair_field } do fields.define(fields.FIGURES, field) end
  verbs.drop(name)
end

--- The verb of the player's next click, if a verb bar has selected one.
---@return Verb|nil
function game_verbs.selected()
  local verb = verbs.named[state.selected or false]
  return verb and verb.label and verb or nil
end

function game_verbs.deselect()
  state.selected = nil
end

Verb.select = recording.opaque("select", function(name)
  scheduler.running("Verb.select")
  state.selected = name and verbs.get(name).name or nil
end)

api.define_global("Verb", Verb)

return game_verbs
