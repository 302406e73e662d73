-- Takes the outside out of a move: the host loads its dice, its profile is part of its state, and
-- its spawns take the lowest free number, so that making and removing one leads back to one state.
local blame = require "moonkeep.base.blame"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local files = require "moonkeep.kit.files"
local host = require "moonkeep.base.host"
local journal = require "moonkeep.kit.journal"
local loading = require "moonkeep.persist.loading"
local outside = require "moonkeep.kit.outside"
local scheduler = require "moonkeep.kit.scheduler"
local scripts = require "moonkeep.tools.solver.scripts"
local trace = require "moonkeep.tools.solver.trace"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local luck = {}

local loaded, spawned, later = {}, {}, nil

--- The next move's first rolls give these values, and its clock is `seconds` fast, if given.
function luck.load(rolls, seconds)
  loaded, later, spawned = rolls, seconds, {}
end

local function in_story()
  return scheduler.current and scheduler.current.id and not entities.rehearsing
end

function files.env.math.random(...)
  local value = outside.random(...)
  if not in_story() then return value end
  if trace.now then
    local rolls, low, high = trace.now.rolls, ...
    low, high = tonumber(high and low or low and 1 or 0), tonumber(high or low or 1)
    -- A probe may have led to other dice than those that were loaded.
    local wanted, is_whole = loaded[#rolls + 1], math.type(value) == "integer"
    if wanted and math.type(wanted) == math.type(value) and low <= wanted and wanted <= high then
      value = wanted
    end
    rolls[#rolls + 1] = {
      low = low, high = high, value = value, whole = is_whole, place = blame.caller() or "",
    }
  end
  return journal.learn("roll", value)
end

for _, name in ipairs { "time", "date" } do
  files.env.os[name] = function(...)
    trace.remark("clock")
    outside.wall_clock = nil
    if later then outside.wall_clock = outside.time() + later end
    return outside[name](...)
  end
end

-- The kit's own functions still check the key and encode the value.
function host.recall(_, key)
  trace.remark("profile")
  return engine.story["profile " .. key]
end

local set_profile = outside.profile.set
function host.remember() end
function outside.profile.set(key, value)
  set_profile(key, value)
  engine.story["profile " .. key] = value ~= nil and writer.encode(value) or nil
end

local function is_free(record)
  if not record.entity.removed or spawned[record] or record.json then return false end
  -- A coroutine of its own keeps this function off the stack that it looks at.
  local in_scripts = coroutine.wrap(scripts.fingerprint)()
  return not string.find(table.concat(host.ask("all_rows")), writer.tags[record.entity], 1, true)
    and not string.find(in_scripts, record.title, 1, true)
end

local function free_number(template)
  local kind = string.match(template.name, "^[^/]*")
  for number = 1, math.maxinteger do
    local record = loading.find(kind, template.short_name .. "#" .. number)
    if is_free(record) then
      spawned[record] = true
      return number
    end
  end
end

local spawn = entities.methods.template.spawn
function entities.methods.template.spawn(self, ...)
  local template = tracking.records[self]
  if not (template and template.kind == "template" and in_story()) then return spawn(self, ...) end
  -- A player's own save has no number in its journal, and counted on from the highest.
  local highest = engine.spawns[template.name] or 0
  local number = journal.learn("spawn", trace.now and free_number(template) or highest + 1)
  trace.mark(template.title)
  engine.spawns[template.name] = number - 1
  local entity = spawn(self, ...)
  engine.spawns[template.name] = math.max(highest, number)
  return entity
end

return luck
