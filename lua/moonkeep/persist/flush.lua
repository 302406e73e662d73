-- Brings the host's rows up to date with whatever has changed.
--
-- Each nested table is saved in the row of the one record that holds it. One that two records hold
-- gets a "shared" row of its own, and loses it again when only one does. So does a declared table
-- that has left its place while the code still names it, and that one keeps its row.
local blame = require "moonkeep.base.blame"
local entities = require "moonkeep.persist.entities"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local loading = require "moonkeep.persist.loading"
local order = require "moonkeep.base.order"
local removed = require "moonkeep.persist.removed"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local dirty, holders, shared = entities.dirty, entities.holders, writer.shared
local next, null, records, same, type = next, json.null, tracking.records, tracking.same, type

local NONE = {}
local SCALAR = { string = true, number = true, boolean = true }

--- The fields that differ from the template, and those of them that are more than plain values.
local function difference(record)
  local fields, template = record.fields, record.template
  local transient, baselines = record.transient or NONE, record.baselines or NONE
  local changed, nested = {}, nil
  for key, value in next, fields do
    local default = template[key]
    if not transient[key] and (default == nil or baselines[key] ~= nil or not same(value, default))
    then
      changed[key] = value
      if not (SCALAR[type(value)] or records[value]) or not SCALAR[type(key)] then
        if default ~= nil then templates.expose(record, key) end
        nested = nested or {}
        nested[key] = value
      end
    end
  end
  for key in next, template do
    if rawget(fields, key) == nil and not transient[key] then changed[key] = null end
  end
  for _, key in next, record.always or NONE do
    if fields[key] ~= nil then changed[key] = fields[key] end
  end
  return changed, nested
end

-- One flush: records that wait to be surveyed; and for the others, what to write and its survey.
local waiting, roots, surveys

local function enqueue(record)
  dirty[record], waiting[record] = true, true
end

local function release(record)
  for t in next, record.held or NONE do
    if holders[t] == record then holders[t] = nil end
  end
  record.held = nil
end

local function enqueue_declarers(t)
  for _, declarer in ipairs(templates.declarers(t)) do enqueue(declarer.record) end
end

local function promote(t, holder)
  local stem = holder.value and string.match(holder.name, "^(.*)#") or entities.describe(holder)
  local number, record = 0
  repeat
    number = number + 1
    record = entities.named("shared", stem .. "#" .. number)
  until not record.value and not loading.row(record)
  release(holder)
  enqueue(holder)
  enqueue(loading.share(t, record.name))
  enqueue_declarers(t)
end

-- The record under survey, the shared tables that it uses, and whether it holds a declared one.
local claimant, claimant_uses, claimed_declared

local function claim(t)
  if records[t] then return false end
  local declarers = templates.declarers(t)
  for index = 1, #declarers do
    local declarer = declarers[index]
    claimed_declared = true
    if templates.expose(declarer.record, declarer.field) then enqueue(declarer.record) end
  end
  if not shared[t] and holders[t] and holders[t] ~= claimant then promote(t, holders[t]) end
  if not shared[t] then
    holders[t], claimant.held[t] = claimant, true
    tracking.track(t)
    return true
  elseif shared[t] ~= claimant then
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

local function survey(record)
  local root, nested, counts = record.value, record.value, nil
  claimant, claimant_uses, claimed_declared = record, nil, false
  release(record)
  if has_no_row(record) then
    root, nested = nil, nil
  elseif root then
    holders[root] = record
    tracking.track(root)
  else
    root, nested = difference(record)
    record.class_json = changed_class(record)
  end
  if nested then
    record.held = {}
    counts = writer.survey(nested, record.title, claim, nil, record.kind == "script")
  end
  if claimant_uses or record.uses then set_uses(record, claimant_uses) end
  roots[record], surveys[record] = root or false, counts
  local astray = claimed_declared and templates.first_astray(record, root, counts)
  if astray then promote(astray, record) end
end

local function dissolve_if_unshared(record)
  local only = next(record.holders)
  if only and (next(record.holders, only) or templates.is_aliased(record.value)) then return end
  if only then
    local kind, name = string.match(only, "^(%S+) (.*)$")
    local holder = kind == "shared" and loading.find_shared(name) or loading.find(kind, name)
    if not holder then return end
    enqueue(holder)
  end
  local t = record.value
  record.value, shared[t], holders[t], writer.tags[t] = nil, nil, nil, nil
  entities.watched[record] = nil
  release(record)
  enqueue(record)
  enqueue_declarers(t)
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
        if batch[index].held then release(batch[index]) end
      end
      for index = 1, #batch do
        local record = batch[index]
        waiting[record] = nil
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
  local parts = { '"holders":' .. json.encode(json.list(order.keys(record.holders))) }
  local declarer = templates.declarers(record.value)[1]
  if declarer then parts[2] = '"place":' .. templates.place(declarer.record, declarer.path) end
  local replaced = declarer and templates.replaced(declarer.record, record.value)
  return writer.with_replaced(writer.write_boxed(record.value, counts, parts), replaced)
end

local function row_of(record)
  if record.raw then return record.raw_json end
  if record.gone then return record.json end
  local root, counts = roots[record], surveys[record]
  if not root then return nil end
  if record.value then return shared_row(record, counts) end
  local differs = counts and record.baselines and function(field, text)
    return not templates.matches(record, field, text)
  end
  local text = writer.write_row(root, counts, differs)
  if differs then text = writer.with_replaced(text, templates.replaced(record, root)) end
  text = writer.with_class(text, record.class_json)
  record.written = record.written or text ~= "{}"
  return record.written and text or nil
end

local function add_changes(changes)
  waiting, roots, surveys = {}, {}, {}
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
  waiting, roots, surveys = nil, nil, nil
end

--- Raises an error that names the path of anything that cannot be saved.
return function()
  for record in next, entities.watched do dirty[record] = true end
  if not next(dirty) then return end
  local changes = {}
  repeat add_changes(changes) until not removed.review()
  host.rows(changes)
end
