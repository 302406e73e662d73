-- Notes the faults that would stop a game, and lets it go on, so that one run names them all.
local blame = require "moonkeep.base.blame"
local entities = require "moonkeep.persist.entities"
local fields = require "moonkeep.kit.fields"
local files = require "moonkeep.kit.files"
local json = require "moonkeep.base.json"
local tracking = require "moonkeep.base.tracking"

local faults = {}

-- `blamed` is the place of the attempt that is under way.
local noted, blamed = json.list(), nil

--- `text` begins with "file:line: ". The host tells the kind from the text if none is given.
function faults.note(text, kind)
  table.insert(noted, { text = text, kind = kind })
end

--- Calls `fn`, and notes its error as one at `place`. Returns whether there was none.
function faults.attempt(place, fn, ...)
  local outer = blamed
  blamed = place
  local ok, problem = pcall(fn, ...)
  blamed = outer
  if not ok then faults.note(blame.describe(problem, place)) end
  return ok
end

--- Notes a fault if the kit would refuse this value in that field of a declaration.
function faults.check_field(record, key, value, place)
  local one_field = setmetatable({ fields = { [key] = value } }, { __index = record })
  faults.attempt(place, fields.check, one_field)
end

--- The faults since the last call.
function faults.take()
  local taken = noted
  noted = json.list()
  return taken
end

local check_asset, check_later = fields.check_asset, files.check_later

function fields.check_asset(name)
  faults.attempt(blamed or blame.caller(), check_asset, name)
end

function files.check_later(check, where)
  where = where or blame.caller()
  check_later(function() faults.attempt(where, check) end, where)
end

local PICTURES = { image = true, icon = true, background = true }

table.insert(entities.observers, function(t, key, value)
  local record = PICTURES[key] and value and tracking.records[t]
  if record then faults.check_field(record, key, value, blame.caller()) end
end)

-- The survey checks every declaration's fields, so the many VMs of play need not.
function files.on_sealed() end

return faults
