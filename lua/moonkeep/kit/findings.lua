-- What the kit tells an author of slips that do not stop the game.
local blame = require "moonkeep.base.blame"
local effects = require "moonkeep.base.effects"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local order = require "moonkeep.base.order"
local scheduler = require "moonkeep.kit.scheduler"
local tracking = require "moonkeep.base.tracking"
local tweens = require "moonkeep.kit.tweens"

local findings = {}

--- Whether the author is watching, under `--dev` or `check`.
findings.are_wanted = false

function findings.tell(text)
  host.event { kind = "finding", text = text }
end

local told = {}

function findings.tell_once(text)
  if not told[text] then findings.tell(text) end
  told[text] = true
end

function findings.enable()
  if findings.are_wanted then return end
  findings.are_wanted = true
  hooks.on("loss", function(text, place)
    local script = scheduler.current
    if not (effects.allow "output" and (place or script and script.id)) then return end
    findings.tell_once((place or blame.caller() or "main.lua:1") .. ": " .. text)
  end)
end

--- Tells of the keys in a call's options that mean nothing.
function findings.check_options(call, options, known)
  if not (findings.are_wanted and type(options) == "table") then return end
  for _, key in ipairs(order.keys(tracking.contents(options))) do
    if not known[key] then
      findings.tell(string.format('%s: %s has no option "%s".%s',
        blame.caller(), call, tostring(key), host.suggest(tostring(key), known)))
    end
  end
end

local UNSAVED = "%s%s: %s is %s, which is not saved. A load gives it its first value again. "
  .. "Keep its progress in plain data, or run it with `start`."

--- From now on, tells of each value that a save leaves out.
function findings.watch_unsaved()
  hooks.on("unsaved", function(record, path, what)
    local where = record.where and record.where .. ": " or ""
    findings.tell_once(string.format(UNSAVED, where, record.title, path, what))
  end)
end

--- The fields that a walk or an `animate` changes as it goes.
findings.IN_MOTION = { "x", "y", "facing", "visuals", tweens.COPIED }

local SCENERY = { animation = true, room = true }
for _, field in ipairs(findings.IN_MOTION) do SCENERY[field] = true end
local AMBIENT_WRITE = "%s: an ambient script changes %s (%s). "
  .. 'Start a story script for that: start(entity, "method").'

hooks.on("change", function(t, key)
  local script = findings.are_wanted and scheduler.current
  if not (script and script.ambient) then return end
  local owner = entities.owner(t)
  if not owner or owner.kind == "file" or owner.kind == "script" then return end
  if owner.entity == t and (SCENERY[key] or t == engine.stage) then return end
  if rawequal(owner.fields.visuals, t) then return end
  local where = blame.caller() or script.name
  findings.tell(string.format(AMBIENT_WRITE, where, entities.describe(owner), tostring(key)))
end)

return findings
