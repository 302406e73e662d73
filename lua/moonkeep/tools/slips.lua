-- Finds values that a game can run with but cannot have meant, for `check` and `--dev`.
local blame = require "moonkeep.base.blame"
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local order = require "moonkeep.base.order"
local sprites = require "moonkeep.kit.sprites"
local tracking = require "moonkeep.base.tracking"
local verbs = require "moonkeep.kit.verbs"

local slips = {}

local contents_of = tracking.contents

local FIGURES = { thing = true, npc = true, player = true, template = true }
local PLACE = { x = true, y = true, facing = true }

local function table_or_none(value)
  return type(value) == "table" and contents_of(value) or {}
end

local function unknown_keys(given, known, what, tell)
  for _, key in ipairs(order.plain_keys(table_or_none(given))) do
    if not known[key] then
      tell(string.format('%s has an unknown key "%s".%s', what, key, host.suggest(key, known)))
    end
  end
end

-- Each takes a figure's fields, and tells what is amiss with the one of its name.
local CHECKS = {}

--- False if the figure's room has no background, and nil if that is not known yet.
local function background_behind(fields)
  local room = type(fields.room) == "string" and entities.all.room[fields.room]
  if room and room.fields then return room.fields.background or false end
end

for _, name in ipairs { "sprite", "portrait", "visuals", "animation" } do
  CHECKS[name] = function(fields, tell)
    local art = { [name] = fields[name], sprite = fields.sprite }
    art.background = background_behind(fields)
    for _, slip in ipairs(sprites.ask("art_slips", name, art)) do tell(slip) end
  end
end

function CHECKS.image(fields, tell)
  if sprites.is_export(fields.image) then
    tell(string.format('`image` must be a picture. Write sprite = "%s".', fields.image))
  end
end

function CHECKS.color(fields, tell)
  if not host.ask("is_colour", type(fields.color) == "string" and fields.color or "")[1] then
    tell '`color` must be a colour in quotes, such as "#40ff40" or "gold"'
  end
end

function CHECKS.refusals(fields, tell)
  local known = { reach = true }
  for _, verb in ipairs(verbs.targeted) do
    known[verb.name], known[verb.pair_field or verb.name] = true, true
  end
  unknown_keys(fields.refusals, known, "`refusals`", tell)
end

for _, name in ipairs { "arrive", "stand" } do
  CHECKS[name] = function(fields, tell)
    unknown_keys(fields[name], PLACE, "`" .. name .. "`", tell)
  end
end

local function slips_in(record, key)
  local found = {}
  if FIGURES[record.kind] and not record.plain and record.fields[key] then
    CHECKS[key](record.fields, function(text) found[#found + 1], found[text] = text, true end)
  end
  return found
end

local function check(record, key, place, report, known)
  for _, text in ipairs(slips_in(record, key)) do
    if not known[text] then
      report(string.format("%s: %s: %s", place, entities.describe(record), text))
    end
  end
end

--- Calls `report("file:line: ...")` for each slip in what the files declare.
function slips.in_declarations(report)
  hooks.on("declare", function(record)
    for _, key in ipairs(order.plain_keys(CHECKS)) do
      check(record, key, record.where, report, {})
    end
  end)
end

--- The record and the checked field to which a write belongs, if it belongs to one.
local function field_of(t, key)
  if tracking.records[t] then return CHECKS[key] and tracking.records[t], key end
  local owner = entities.owner(t)
  return owner and owner.fields and rawequal(owner.fields.visuals, t) and owner, "visuals"
end

--- The same for what scripts assign. It waits until each pauses, as it may set `sprite` next.
function slips.in_play(report)
  local assigned = {}
  hooks.on("change", function(t, written)
    if entities.declaring then return end
    local record, key = field_of(t, written)
    local place = record and blame.caller()
    assigned[#assigned + 1] = place and { record, key, place, slips_in(record, key) } or nil
  end)
  hooks.on("script_stop", function()
    for _, it in ipairs(assigned) do check(it[1], it[2], it[3], report, it[4]) end
    assigned = {}
  end)
end

return slips
