-- For `moonkeep check`: what play has put in the marked tables that a load would not give back.
local blame = require "moonkeep.base.blame"
local edits = require "moonkeep.persist.edits"
local entities = require "moonkeep.persist.entities"
local order = require "moonkeep.base.order"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local cautions = {}

local NONE = {}

--- Each is { path, place, caution }: a "function" that is left out, an unmarked table that is
--- "copied", a list with "holes", or a table that may have been "rolled" before it was marked.
cautions.found = {}

local is_known = {}

local function note(caution, path, place)
  if is_known[caution .. path] then return end
  is_known[caution .. path] = true
  table.insert(cautions.found, { path = path, place = place, caution = caution })
end

function cautions.note_rolled(record)
  note("rolled", record.title)
end

local function has_holes(t)
  local length = 0
  while rawget(t, length + 1) ~= nil do length = length + 1 end
  for key in next, t do
    if length > 0 and type(key) == "number" and key % 1 == 0 and key > length then return true end
  end
  return tracking.odd_length(t) ~= nil
end

local function is_as_declared(t, key, value)
  local node = templates.nodes[t]
  return rawequal(value, node and node.copy[key] or not node and edits.original(t, key))
end

local function look_in(record, name_of)
  local queue, paths = { record.entity }, { [record.entity] = "" }
  for _, t in ipairs(queue) do
    local is_changed = false
    for _, key in ipairs(order.plain_keys(t)) do
      local is_left_out = t == record.entity and (record.transient or NONE)[key]
      local value, path = not is_left_out and rawget(t, key), writer.path(paths[t], key)
      local is_new = not is_left_out and not is_as_declared(t, key, value)
      is_changed = is_changed or is_new
      if is_new and writer.is_nameless_function(value) then
        note("function", record.title .. ": " .. path, blame.definition(value))
      elseif templates.is_data(value) and not paths[value] and entities.owner(value) then
        local own_name = not templates.nodes[value] and name_of(value)
        if own_name then note("copied", own_name) else
          queue[#queue + 1], paths[value] = value, path
        end
      end
    end
    if (is_changed or (templates.nodes[t] or NONE).was) and has_holes(t) then
      note("holes", record.title .. (t == record.entity and "" or ": " .. paths[t]))
    end
  end
end

--- Call it at a checkpoint. `name_of(t)` gives the path of a table that the opening made.
function cautions.look(name_of)
  for _, kind in ipairs(entities.KINDS) do
    for _, name in ipairs(order.keys(entities.all[kind])) do
      local record = entities.all[kind][name]
      if record.plain then look_in(record, name_of) end
    end
  end
end

return cautions
