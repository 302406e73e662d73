-- Checks the fields to which the kit gives a meaning, so that a slip is named where it was made.
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local sprites = require "moonkeep.kit.sprites"
local tracking = require "moonkeep.base.tracking"
local verbs = require "moonkeep.kit.verbs"
local world = require "moonkeep.kit.world"

local fields = {}

fields.DIRECTIONS = {
  north = true, south = true, east = true, west = true,
  northeast = true, northwest = true, southeast = true, southwest = true,
}

local found_assets = {}

local function check_asset(name)
  if type(name) ~= "string" then error("an asset is a file's name in quotes", 0) end
  found_assets[name] = host.ask("asset", name)
end

--- Raises the host's error for an asset that is missing.
function fields.check_asset(name)
  if not found_assets[name] then hooks.run("validate", function() check_asset(name) end) end
end

local function of_type(wanted, ...)
  local allowed = {}
  for _, kind in ipairs { ... } do allowed[kind] = true end
  return function(value) return allowed[type(value)], wanted end
end

local function numbers(list, least)
  if type(list) ~= "table" or #list < least or #list % 2 ~= 0 then return false end
  for index = 1, #list do
    if type(list[index]) ~= "number" then return false end
  end
  return true
end

local function lists_of_numbers(least, wanted)
  return function(lists)
    local ok = type(lists) == "table" and #lists > 0
    for index = 1, ok and #lists or 0 do ok = ok and numbers(lists[index], least) end
    return ok, wanted
  end
end

local function asset(name)
  fields.check_asset(name)
  return true
end

local function room(name)
  world.check_room(name)
  return true
end

local function direction(name)
  return fields.DIRECTIONS[name], '"north", "south", "east", "west" or one like "northeast"'
end

local function place(value)
  local ok = type(value) == "table" and value[1] == nil and type(value.x or 0) == "number"
    and type(value.y or 0) == "number" and (not value.facing or direction(value.facing))
  return ok, 'a place, such as { x = 40, y = 150, facing = "east" }'
end
fields.is_place = place

-- What else is amiss with a sprite does not stop a game. tools/slips.lua finds it.
local function sprite(sheet)
  sheet = type(sheet) == "table" and sheet or { image = sheet }
  local ok = sprites.is_export(sheet.image) or type(sheet.animations) == "table"
    or sheet.image and type(sheet.width) == "number" and type(sheet.height) == "number"
  if ok and sheet.image then asset(sheet.image) end
  return ok, 'an Aseprite export, such as "man.json", or '
    .. '{ image = "man.png", width = 24, height = 40, animations = { ... } }'
end

local function each(rule, wanted)
  return function(list)
    if type(list) ~= "table" then return false, wanted end
    for _, item in next, tracking.contents(list) do
      if item and not rule(item) then return false, wanted end
    end
    return true
  end
end

local handler = of_type(
  "a string for the player to say, or a function, such as function() chat:run() end",
  "function", "string")
local handlers = each(handler, "a table of strings for the player to say, or of functions")
local things = each(function(item) return tracking.records[item] end,
  'a list of things, such as { Thing.get "key" }')
local hook = of_type("a function", "function")
local number, text = of_type("a number", "number"), of_type("text in quotes", "string")

local words = each(text, 'a list of names in quotes, such as { "torch", "light" }')

local function plain_verb(name)
  return verbs.get(name).field, "a verb that takes one thing"
end

local function stand(value)
  if type(value) ~= "number" then return place(value) end
  return value >= 0 and value < math.huge, "a place, or a distance of 0 or more"
end

local FIGURE = {
  label = text, room = room, x = number, y = number, depth = number, facing = direction,
  image = asset, icon = asset, sprite = sprite, exit = room, arrive = place, stand = stand,
  take = of_type("true, a function or a string", "boolean", "function", "string"),
  speed = number, aliases = words, default_verb = plain_verb,
}

for _, verb in ipairs(verbs.targeted) do
  FIGURE[verb.field] = FIGURE[verb.field] or handler
  if verb.pair_field then FIGURE[verb.pair_field] = handlers end
end

local function figure_rules(own)
  for key, rule in next, FIGURE do own[key] = rule end
  return own
end

--- For each kind, a rule for each field that the kit gives a meaning.
fields.RULES = {
  npc = figure_rules {}, thing = figure_rules {}, template = figure_rules {},
  player = figure_rules { inventory = things, refusals = handlers },
  room = {
    label = text, background = asset, look = handler, setup = hook, enter = hook, leave = hook,
    scale = lists_of_numbers(2, "{ { y, factor }, { y, factor } }"),
  },
}

--- Gives a field a meaning on these kinds. `rule(value)` returns whether the value will do, and
--- the words that follow "must be" if it will not.
---@param kinds string[]
---@param name string
---@param rule? fun(value: any): any, string? with none, the field is the game's own again
function fields.define(kinds, name, rule)
  for _, kind in ipairs(kinds) do
    fields.RULES[kind] = fields.RULES[kind] or {}
    fields.RULES[kind][name] = rule
  end
end

fields.FIGURES = { "thing", "npc", "player", "template" }
fields.of_type, fields.numbers, fields.hook = of_type, numbers, hook
fields.text, fields.words, fields.handler, fields.handlers = text, words, handler, handlers

---@param rules? table in place of those of its kind
function fields.check(record, rules)
  rules = not record.plain and (rules or fields.RULES[record.kind])
  for key, value in next, rules and record.fields or {} do
    if rules[key] and value then
      local ok, wanted = rules[key](value)
      if not ok then
        error(string.format("%s: `%s` must be %s", entities.describe(record), key, wanted), 0)
      end
    end
  end
end

-- A slip in these would otherwise show only at some later click.
hooks.on("change", function(t, key, value)
  local record = (key == "default_verb" or key == "aliases") and tracking.records[t]
  if not (record and value) or entities.declaring then return end
  fields.check(setmetatable({ fields = { [key] = value } }, { __index = record }))
end)

return fields
