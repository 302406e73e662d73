-- Brings the host's rows up to date with whatever has changed.
local entities = require "moonkeep.persist.entities"
local host = require "moonkeep.base.host"
local loading = require "moonkeep.persist.loading"
local removed = require "moonkeep.persist.removed"
local rows = require "moonkeep.persist.rows"
local survey_dirty = require "moonkeep.persist.sharing"

local dirty, next = entities.dirty, next

local function add_changes(changes)
  local roots, surveys = survey_dirty()
  local count = #changes
  for record in next, dirty do
    local text = rows.text(record, roots[record], surveys[record])
    removed.note_row(record, text)
    if text ~= record.json or not record.fetched then
      changes[count + 1], changes[count + 2] = record.kind, record.name
      changes[count + 3], count = text or "", count + 3
      loading.set_row(record, text)
    end
    dirty[record] = nil
  end
end

--- Raises an error that names the path of anything that cannot be saved.
return function()
  for record in next, entities.watched do dirty[record] = true end
  if not next(dirty) then return end
  local changes = {}
  repeat add_changes(changes) until not removed.review()
  host.rows(changes)
end
