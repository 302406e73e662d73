-- Finds values that a game can run with but cannot have meant, for `check` and `--dev`.
local blame = require "moonkeep.base.blame"
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local order = require "moonkeep.base.order"
local tracking = require "moonkeep.base.tracking"
local verbs = require "moonkeep.kit.verbs"

local slips = {}

local contents_of = tracking.contents

local FIGURES = { thing = true, npc = true, player = true, template = true }
local SPRITE = { image = true, width = true, height = true, animations = true }
local ANIMATION = { row = true, frames = true, fps = true, flip = true }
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

function CHECKS.sprite(fields, tell)
  unknown_keys(fields.sprite, SPRITE, "its sprite", tell)
  local animations = table_or_none(table_or_none(fields.sprite).animations)
  for _, name in ipairs(order.plain_keys(animations)) do
    unknown_keys(animations[name], ANIMATION, 'the animation "' .. name .. '"', tell)
  end
end

function CHECKS.animation(fields, tell)
  local known = { idle = true }
  for name in next, table_or_none(table_or_none(fields.sprite).animations) do
    known[name], known[string.match(tostring(name), "^(.*)_%a+$") or name] = true, true
  end
  if fields.sprite and not known[fields.animation] then
    tell(string.format('`animation` must be one that its sprite has, not "%s".%s',
      tostring(fields.animation), host.suggest(fields.animation, known)))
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

local function check(record, key, place, report)
  if not (FIGURES[record.kind] and not record.plain and record.fields[key]) then return end
  CHECKS[key](record.fields, function(text)
    report(string.format("%s: %s: %s", place, entities.describe(record), text))
  end)
end

--- Calls `report("file:line: ...")` for each slip in what the files declare.
function slips.in_declarations(report)
  hooks.on("declare", function(record)
    for _, key in ipairs(order.plain_keys(CHECKS)) do check(record, key, record.where, report) end
  end)
end

--- The same for what scripts assign. It waits until each pauses, as it may set `sprite` next.
function slips.in_play(report)
  local assigned = {}
  hooks.on("change", function(t, key)
    local record = CHECKS[key] and not entities.declaring and tracking.records[t]
    local place = record and blame.caller()
    assigned[#assigned + 1] = place and { record, key, place } or nil
  end)
  hooks.on("script_stop", function()
    for _, it in ipairs(assigned) do check(it[1], it[2], it[3], report) end
    assigned = {}
  end)
end

return slips
