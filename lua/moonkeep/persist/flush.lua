-- Brings the host's rows up to date with whatever has changed.
--
-- Each nested table is saved in the row of the one record that holds it. One that two records hold
-- gets a "shared" row of its own, and loses it again when only one does. A declared table is saved
-- at its home, and has a shared row for as long as anything else holds it.
local blame = require "moonkeep.base.blame"
local edits = require "moonkeep.persist.edits"
local entities = require "moonkeep.persist.entities"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local loading = require "moonkeep.persist.loading"
local order = require "moonkeep.base.order"
local overlays = require "moonkeep.persist.overlays"
local removed = require "moonkeep.persist.removed"
local survey_of = require "moonkeep.persist.survey"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"
local writer = require "moonkeep.persist.writer"

local dirty, holders, shared = entities.dirty, entities.holders, writer.shared
local next, null, records, same, type = next, json.null, tracking.records, tracking.same, type
local nodes = templates.nodes

local NONE = {}
local SCALAR = types.SCALAR

--- The fields that differ from the template, and those of them that are more than plain values.
local function difference(record)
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
      end
    end
  end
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

-- One flush: records that wait to be surveyed; and for the others, what to write and its survey.
local waiting, roots, surveys
-- Also the records whose tables are settled, and the last number given under each stem.
local settled, numbers

local function enqueue(record)
  dirty[record], waiting[record] = true, true
end

local function release(record)
  for t in next, record.held or NONE do
    if holders[t] == record then holders[t] = nil end
  end
  record.held = nil
end

local function survey_again(record)
  release(record)
  enqueue(record)
end

local function declared_node(t)
  local node = nodes[t]
  return node and not node.left and node or nil
end

local function stem_of(record)
  return record.value and string.match(record.name, "^(.*)#") or record.title
end

-- The row is named after one of its holders, whichever of them was surveyed first.
local function promote(t, holder, other)
  local stem = stem_of(holder)
  local others = other and stem_of(other) or stem
  if string.find(stem, "^script ") or others < stem and not string.find(others, "^script ") then
    stem = others
  end
  local record
  repeat
    numbers[stem] = (numbers[stem] or 0) + 1
    record = entities.named("shared", stem .. "#" .. numbers[stem])
  until not record.value and not loading.row(record)
  survey_again(holder)
  enqueue(loading.share(t, record.name))
  if nodes[t] then edits.each_row(t, survey_again) end
end

local function by_path(a, b)
  return a.path < b.path
end

local function settle(record)
  if settled[record] or not record.places then return end
  settled[record] = true
  local astray = {}
  for _, node in ipairs(edits.settle(record)) do
    if not shared[node.table] and edits.needs_row(node) then astray[#astray + 1] = node end
  end
  table.sort(astray, by_path)
  for _, node in ipairs(astray) do promote(node.table, record) end
end

-- The record under survey, the shared tables that it uses, and whether it omits unchanged keys.
local claimant, claimant_uses, is_lean

local WHOLE = {}

local function hold(t)
  claimant.held = claimant.held or {}
  holders[t], claimant.held[t] = claimant, true
end

local function claim(t, parent, key, parent_note)
  if writer.tags[t] and not shared[t] then return false end
  if nodes[t] then settle(nodes[t].record) end
  local node = declared_node(t)
  if node and templates.is_home(node, parent, key) and not (nodes[parent] or NONE).left then
    if shared[t] then return false end
    hold(t)
    return (node.whole or parent_note == WHOLE) and WHOLE or overlays.note(t, is_lean)
  end
  local holder = node and node.record or holders[t] ~= claimant and holders[t]
  if holder and not shared[t] then promote(t, holder, not node and claimant) end
  if not shared[t] then
    hold(t)
    tracking.track(t)
    return true
  elseif shared[t] ~= claimant or node then
    claimant_uses = claimant_uses or {}
    claimant_uses[shared[t]] = true
  end
  return false
end

local function set_uses(record, uses)
  for _, list in ipairs { record.uses or NONE, uses or NONE } do
    for used in next, list do
      local holds = uses and uses[used]
      if used.value and used.holders[record.title] ~= holds then
        used.holders[record.title] = holds
        enqueue(used)
      end
    end
  end
  record.uses = uses
end

local function has_no_row(record)
  if record.spawned then return record.fields.removed and not record.referred end
  return record.discarded or record.kind == "shared" and not record.value
end

--- The JSON of the class that play has given a plain table in place of its declared one, or nil.
local function changed_class(record)
  if not record.plain or rawequal(record.class, record.declared_class) then return nil end
  return writer.class_of(record.class, record.title)
end

--- Whether a shared table's every holder is of one of these kinds, or first had its row from one.
local function is_held_only_by(record, kinds)
  for title in next, record.holders do
    if not kinds[string.match(title, "^shared (%S+)") or string.match(title, "^%S+")] then
      return false
    end
  end
  return true
end

local SCRIPTS, LENIENT = { script = true }, { script = true, file = true, class = true }

local function rules_of_shared(record)
  local t, node = record.value, declared_node(record.value)
  local is_scripts = is_held_only_by(record, SCRIPTS)
  is_lean = is_scripts and node and node.record.lean
  local is_lenient = is_held_only_by(record, LENIENT) and (not node or node.record.lean)
  return {
    note = node and (node.whole and WHOLE or overlays.note(t, is_lean)),
    lenient = is_lenient and record, closures = true, bare = is_scripts and not node,
  }
end

local function rules_of_entity(record)
  local is_script = record.kind == "script"
  is_lean = record.lean
  return {
    parent = record.entity, lenient = (is_script or is_lean) and record, closures = is_script,
    bare = is_script,
  }
end

local function survey(record)
  local root, nested, counts = record.value, record.value, nil
  claimant, claimant_uses = record, nil
  release(record)
  if has_no_row(record) then
    root, nested = nil, nil
  elseif root then
    holders[root] = record
  else
    root, nested = difference(record)
    record.class_json = changed_class(record)
  end
  if nested then
    local rules = record.value and rules_of_shared(record) or rules_of_entity(record)
    counts = survey_of(nested, record.title, claim, rules)
  end
  if claimant_uses or record.uses then set_uses(record, claimant_uses) end
  roots[record], surveys[record] = root or false, counts
end

local function dissolve_if_unshared(record)
  local t, only = record.value, next(record.holders)
  local node = declared_node(t)
  if node and (only or edits.needs_row(node)) or only and next(record.holders, only) then return end
  if only then
    local kind, name = string.match(only, "^(%S+) (.*)$")
    local holder = kind == "shared" and loading.find_shared(name) or loading.find(kind, name)
    if not holder then return end
    enqueue(holder)
  end
  record.value, shared[t], holders[t], writer.tags[t] = nil, nil, nil, nil
  entities.watched[record] = nil
  survey_again(record)
  if not node then return end
  settled[node.record] = nil
  edits.each_row(t, enqueue)
end

local function sorted(set)
  local list, by_title = {}, {}
  for record in next, set do list[#list + 1], by_title[record.title] = record.title, record end
  table.sort(list)
  for index = 1, #list do list[index] = by_title[list[index]] end
  return list
end

local function survey_all()
  repeat
    while next(waiting) do
      local batch = sorted(waiting)
      for index = 1, #batch do
        local record = batch[index]
        if record.held then release(record) end
        if record.places then settle(record) end
        if nodes[record.value] then settle(nodes[record.value].record) end
      end
      for index = 1, #batch do
        local record = batch[index]
        waiting[record] = nil
        if record.places then settle(record) end
        if not record.raw and not record.gone then survey(record) end
      end
    end
    local boxes = {}
    for record in next, dirty do boxes[record] = record.value end
    for _, record in ipairs(sorted(boxes)) do dissolve_if_unshared(record) end
    -- Finding a shared table's last holder can load more records.
    for record in next, dirty do
      if roots[record] == nil and not (record.raw or record.gone) then waiting[record] = true end
    end
  until not next(waiting)
end

local function shared_row(record, counts)
  local t, replaced = record.value, nil
  local parts = { '"holders":' .. json.encode(json.list(order.keys(record.holders))) }
  if declared_node(t) then
    local place, path = templates.place(t)
    local written = counts.notes[t].contents or tracking.contents(t)
    parts[2], replaced = '"place":' .. place, overlays.replaced(t, path, written, counts.notes)
  end
  return writer.with_tag(writer.write_boxed(t, counts, parts), "$replaced", replaced)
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

local function row_of(record)
  if record.raw then return record.raw_json end
  if record.gone then return record.json end
  local root, counts = roots[record], surveys[record]
  if not root then return nil end
  if record.value then return shared_row(record, counts) end
  local replaced
  if counts and record.places then
    for key, value in next, root do
      local is_own = type(value) == "table" and counts.counts[value] == 1 and not shared[value]
      if is_own and edits.take_back(record, key) then root[key] = nil end
    end
    replaced = overlays.replaced(record.entity, "", root, counts.notes)
  end
  local text = writer.with_tag(writer.write_row(root, counts), "$replaced", replaced)
  if record.plain then
    text = writer.with_tag(text, "$length", tracking.odd_length(record.fields))
    text = writer.with_tag(text, "$class", record.class_json)
  end
  local keeps = record.keeps and keeps_of(record)
  record.written = text ~= "{}" or record.written and not record.lean
  if keeps and record.written and text == "{}" then text = '{"$written":true}' end
  return (record.written or keeps) and writer.with_tag(text, "$keeps", keeps) or nil
end

local function add_changes(changes)
  waiting, roots, surveys, settled, numbers = {}, {}, {}, {}, {}
  for record in next, dirty do waiting[record] = true end
  local ok, problem = pcall(survey_all)
  if not ok then error(blame.describe(problem, blame.caller() or claimant.where), 0) end
  local count = #changes
  for record in next, dirty do
    local text = row_of(record)
    removed.note_row(record, text)
    if text ~= record.json or not record.fetched then
      changes[count + 1], changes[count + 2] = record.kind, record.name
      changes[count + 3] = text or ""
      count, record.json, record.fetched = count + 3, text, true
    end
    dirty[record] = nil
  end
  waiting, roots, surveys, settled = nil, nil, nil, nil
end

--- Raises an error that names the path of anything that cannot be saved.
return function()
  for record in next, entities.watched do dirty[record] = true end
  if not next(dirty) then return end
  local changes = {}
  repeat add_changes(changes) until not removed.review()
  host.rows(changes)
end
