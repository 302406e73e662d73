-- What a record's row holds: how it differs from its template, and the JSON of that.
local edits = require "moonkeep.persist.edits"
local json = require "moonkeep.base.json"
local order = require "moonkeep.base.order"
local overlays = require "moonkeep.persist.overlays"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"
local writer = require "moonkeep.persist.writer"

local rows = {}

local next, null, records, same, type = next, json.null, tracking.records, tracking.same, type
local declared_node, nodes, shared = templates.declared_node, templates.nodes, writer.shared

local NONE, SCALAR, ranks = {}, types.SCALAR, tracking.ranks

--- The fields that differ from the template, and those of them that are more than plain values.
function rows.difference(record)
  local fields, template, entity = record.fields, record.template, record.entity
  local transient, pinned = record.transient or NONE, record.pinned or NONE
  local changed, nested = {}, nil
  for key in next, record.touched or fields do
    local value, default = rawget(fields, key), template[key]
    local is_changed = not same(value, default) or pinned[key]
    if record.scenery or not is_changed and nodes[value] then
      is_changed = edits.is_changed(entity, key)
    end
    if is_changed and not transient[key] then
      changed[key] = value == nil and null or value
      if not (SCALAR[type(value)] or records[value]) or not SCALAR[type(key)] then
        nested = nested or {}
        nested[key] = changed[key]
        if type(key) == "table" and not ranks[changed] then order.lend(fields, changed) end
      end
    end
  end
  if ranks[fields] then order.forget_removed(fields) end
  if record.touched then return changed, nested end
  for key in next, template do
    if rawget(fields, key) == nil and not transient[key] then changed[key] = null end
  end
  for key in next, pinned do
    if rawget(fields, key) == nil and not transient[key] then changed[key] = null end
  end
  for _, key in next, record.always or NONE do
    if fields[key] ~= nil then changed[key] = fields[key] end
  end
  return changed, nested
end

--- The JSON of the class that play has given a plain table in place of its declared one, or nil.
function rows.changed_class(record)
  if not record.plain or rawequal(record.class, record.declared_class) then return nil end
  return writer.class_of(record.class, record.title)
end

local function shared_row(record, survey)
  local t, replaced = record.value, nil
  local parts = { '"holders":' .. json.encode(json.list(order.keys(record.holders))) }
  if declared_node(t) then
    local place, path = templates.place(t)
    local written = survey.notes[t].contents or tracking.contents(t)
    parts[2], replaced = '"place":' .. place, overlays.replaced(t, path, written, survey.notes)
  end
  return writer.with_tag(writer.write_boxed(t, survey, parts), "$replaced", replaced)
end

--- The JSON list of the shared rows of a record's declared tables, or nil.
local function keeps_of(record)
  local names = {}
  for kept in next, record.keeps do
    local node = declared_node(kept.value)
    if node and node.record == record then names[kept.name] = true else record.keeps[kept] = nil end
  end
  return next(names) and json.encode(order.keys(names))
end

--- The JSON of a record's row, or nil for none, from what sharing.lua found.
function rows.text(record, root, survey)
  if record.raw then return record.raw_json end
  if record.gone then return record.json end
  if not root then return nil end
  if record.value then return shared_row(record, survey) end
  local replaced
  if survey and record.places then
    for key, value in next, root do
      local is_own = type(value) == "table" and survey.counts[value] == 1 and not shared[value]
      if is_own and edits.take_back(record, key) then root[key] = nil end
    end
    replaced = overlays.replaced(record.entity, "", root, survey.notes)
  end
  local text = writer.with_tag(writer.write_row(root, survey), "$replaced", replaced)
  if record.plain then
    text = writer.with_tag(text, "$length", tracking.odd_length(record.fields))
    text = writer.with_tag(text, "$class", record.class_json)
  end
  local keeps = record.keeps and keeps_of(record)
  record.written = text ~= "{}" or record.written and not record.lean
  if keeps and record.written and text == "{}" then text = '{"$written":true}' end
  return (record.written or keeps) and writer.with_tag(text, "$keeps", keeps) or nil
end

return rows
