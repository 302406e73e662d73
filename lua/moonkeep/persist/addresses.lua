-- Addresses that outlast a load. What a save knows by name has one that follows from that name.
-- Any other table's is saved with it.
local edits = require "moonkeep.persist.edits"
local entities = require "moonkeep.persist.entities"
local printing = require "moonkeep.sandbox.printing"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local addresses = {}

local function name_of(object)
  local record, node = tracking.records[object], templates.declared_node(object)
  if record then return record.title end
  if type(object) == "string" then return "string " .. object end
  if not node then return not writer.shared[object] and writer.tags[object] end
  -- Any other may leave its place, and is then saved as a table that play made.
  return (node.aliased or node.record.kind == "template") and templates.place(object)
end

--- The address of a string, an entity, or a table or function that keeps its place; or nil.
function addresses.by_name(object)
  local name = name_of(object)
  return name and printing.address_of_name(name) or nil
end

local function mark_dirty(record)
  entities.dirty[record] = true
end

--- Gives an object its address, and has that saved if the object is.
function addresses.give(object, address)
  tracking.addresses[object] = address
  if templates.declared_node(object) then
    edits.note(object)
    edits.each_row(object, mark_dirty)
  end
  if entities.owner(object) then mark_dirty(entities.owner(object)) end
  return address
end

return addresses
