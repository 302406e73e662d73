-- NPCs and things that are made during play, from a template.
local effects = require "moonkeep.base.effects"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local fields = require "moonkeep.kit.fields"
local hooks = require "moonkeep.base.hooks"
local loading = require "moonkeep.persist.loading"
local scheduler = require "moonkeep.kit.scheduler"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"

local spawning = {}

-- No file declares a spawn, so only its row can tell a room that it is there.
local ALWAYS = { "room" }

-- What `setup` spawned in a dry run. They last until it ends, so that its loops do too.
local stand_ins = {}

local function fresh_fields(template)
  local copy, copies = {}, {}
  for key, value in next, template.template do copy[key] = templates.copy(value, copies) end
  return copy
end

local function instantiate(record, template, number)
  record.fields, record.spawned, record.class = fresh_fields(template), template, template.class
  record.default_label, record.always = template.short_name, ALWAYS
  record.file, record.sequence = "~" .. template.name, number
  templates.take(record)
  return record
end

--- Declares a stub whose name is that of a spawn. One with no row has been removed.
function spawning.declare(record)
  local stem, number = string.match(record.name, "^(.*)#(%d+)$")
  local template = stem and entities.all.template[record.kind .. "/" .. stem]
  if not (template and template.template) then return end
  instantiate(record, template, tonumber(number))
  if not loading.row(record) then record.fields.removed = true end
  loading.apply(record)
  record.referred = record.json and record.fields.removed
  tracking.unobserved(hooks.load, record)
end

--- Makes a new NPC or thing, with the template's fields and then these.
---@param given? table
---@return table entity
function spawning.spawn(self, given)
  local template = tracking.records[self]
  if not template or template.kind ~= "template" then
    error("write template:spawn { ... }, with a colon", 0)
  end
  scheduler.running("spawn")
  local kind = string.match(template.name, "^[^/]*")
  local is_real, highest = effects.allow "spawn", engine.spawns[template.name] or 0
  local number = is_real and scheduler.offer("spawn", highest + 1, template) or -1 - #stand_ins
  local record = entities.named(kind, template.short_name .. "#" .. number)
  instantiate(record, template, number)
  if is_real then
    engine.spawns[template.name], record.is_new = math.max(highest, number), true
    entities.touch(record)
  else
    record.stand_in, record.sequence, stand_ins[#stand_ins + 1] = true, 2 ^ 53 - number, record
    template.has_stand_ins = true
  end
  world.place(record, record.fields.room)
  for key, value in next, tracking.contents(given or {}) do record.entity[key] = value end
  fields.check(record)
  return record.entity
end

-- A load copies the template again for each spawn, so it must be what it was when they were made.
local function refuse_if_template(record)
  if record.kind ~= "template" then return end
  error(string.format('the template "%s" and its tables cannot change during play. '
    .. "Change what it spawned instead.", record.short_name), 0)
end

hooks.on("change", function(t)
  local record, declarers = tracking.records[t] or entities.holders[t], templates.declarers(t)
  if record then refuse_if_template(record) end
  for index = 1, #declarers do refuse_if_template(declarers[index].record) end
end)

function spawning.dismiss_stand_ins()
  for _, record in ipairs(stand_ins) do
    record.fields.removed, record.spawned.has_stand_ins = true, nil
    world.place(record, nil)
  end
  stand_ins = {}
end

return spawning
