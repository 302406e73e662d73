-- Decides in which row each nested table is saved.
--
-- Each nested table is saved in the row of the one record that holds it. One that two records hold
-- gets a "shared" row of its own, and loses it again when only one does. A declared table is saved
-- at its home, and has a shared row for as long as anything else holds it.
local blame = require "moonkeep.base.blame"
local edits = require "moonkeep.persist.edits"
local entities = require "moonkeep.persist.entities"
local loading = require "moonkeep.persist.loading"
local overlays = require "moonkeep.persist.overlays"
local rows = require "moonkeep.persist.rows"
local survey = require "moonkeep.persist.survey"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local dirty, holders, shared = entities.dirty, entities.holders, writer.shared
local declared_node, hold, let_go = templates.declared_node, entities.hold, entities.let_go
local next, nodes = next, templates.nodes

local NONE = {}

-- One flush: records that wait to be surveyed; and for the others, what to write and its survey.
local waiting, roots, surveys
-- Also the records whose tables are settled, and the last number given under each stem.
local settled, numbers

local function enqueue(record)
  dirty[record], waiting[record] = true, true
end

local function survey_again(record)
  let_go(record)
  enqueue(record)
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

local function claim(t, parent, key, parent_note)
  if writer.tags[t] and not shared[t] then return false end
  if nodes[t] then settle(nodes[t].record) end
  local node = declared_node(t)
  if node and templates.is_home(node, parent, key) and not (nodes[parent] or NONE).left then
    if shared[t] then return false end
    hold(claimant, t)
    return (node.whole or parent_note == WHOLE) and WHOLE or overlays.note(t, is_lean)
  end
  local holder = node and node.record or holders[t] ~= claimant and holders[t]
  if holder and not shared[t] then promote(t, holder, not node and claimant) end
  if not shared[t] then
    tracking.track(t)
    hold(claimant, t)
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

local function survey_record(record)
  local root, nested, found = record.value, record.value, nil
  claimant, claimant_uses = record, nil
  let_go(record)
  if has_no_row(record) then
    root, nested = nil, nil
  elseif root then
    holders[root] = record
  else
    root, nested = rows.difference(record)
    record.class_json = rows.changed_class(record)
  end
  if nested then
    local rules = record.value and rules_of_shared(record) or rules_of_entity(record)
    found = survey(nested, record.title, claim, rules)
  end
  if claimant_uses or record.uses then set_uses(record, claimant_uses) end
  roots[record], surveys[record] = root or false, found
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
        if record.held then let_go(record) end
        if record.places then settle(record) end
        if nodes[record.value] then settle(nodes[record.value].record) end
      end
      for index = 1, #batch do
        local record = batch[index]
        waiting[record] = nil
        if record.places then settle(record) end
        if not record.raw and not record.gone then survey_record(record) end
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

--- Surveys the dirty records, which can make more of them dirty. Returns two tables by record: what
--- its row is to hold, or false for no row; and the survey of that, if it has tables.
return function()
  waiting, roots, surveys, settled, numbers = {}, {}, {}, {}, {}
  for record in next, dirty do waiting[record] = true end
  local ok, problem = pcall(survey_all)
  if not ok then error(blame.describe(problem, blame.caller() or claimant.where), 0) end
  return roots, surveys
end
