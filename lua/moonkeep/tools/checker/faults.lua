-- Notes the faults that would stop a game, and lets it go on, so that one run names them all.
local blame = require "moonkeep.base.blame"
local fields = require "moonkeep.kit.fields"
local hooks = require "moonkeep.base.hooks"
local json = require "moonkeep.base.json"
local slips = require "moonkeep.tools.slips"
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

-- The survey checks every record's fields, one by one, so the many VMs of play need not.
hooks.around("validate", function(check, place, record)
  if not record then faults.attempt(place or blamed or blame.caller(), check) end
end)

local PICTURES = { image = true, icon = true, background = true }

hooks.on("change", function(t, key, value)
  local record = PICTURES[key] and value and tracking.records[t]
  if record then faults.check_field(record, key, value, blame.caller()) end
end)

function faults.note_slip(text)
  faults.note(text, "bad-field")
end

slips.in_play(faults.note_slip)

return faults
