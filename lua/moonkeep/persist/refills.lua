-- Decides which declared tables a load fills in place, so that the code's names for them stay true.
--
-- It makes the reader's items. One has the `table` to fill, if that is not to be a new one; the
-- `declared` table or entity in the same position, with its `path`; and `note`, to hear of writes.
local edits = require "moonkeep.persist.edits"
local templates = require "moonkeep.persist.templates"
local writer = require "moonkeep.persist.writer"

local refills = {}

local nodes = templates.nodes

--- The item that fills a declared table from a parsed one.
function refills.of_table(t, path, saved)
  nodes[t].whole = not saved["$changed"] or nil
  return { table = t, declared = t, path = path, note = edits.note }
end

--- The item that fills an entity.
function refills.of_record(record)
  local entity = record.entity
  local note = record.lean and edits.note or nil
  return { table = entity, declared = record.places and entity, path = "", note = note }
end

local function mark_dirty(record)
  edits.dirty[record] = true
end

--- The reading of one row. Its `find` gives the item for a parsed table, and its `inherit` hears of
--- each table that is put where one was declared.
function refills.reading(record, row)
  local reading = { row = row, record = record }
  if not (record.places or record.value) then return reading end
  local replaced = {}
  for _, path in ipairs(row["$replaced"] or {}) do replaced[path] = true end

  function reading.inherit(outer, key, value)
    local node = nodes[edits.original(outer.declared, key)]
    local is_heir = node and templates.is_home(node, outer.declared, key)
      and not replaced[writer.path(outer.path, key)]
    if is_heir then node.heir = value end
  end

  function reading.find(outer, key, saved)
    local t = edits.original(outer.declared, key)
    local node = nodes[t]
    if not node or node.left or writer.shared[t] then return nil end
    local path, at_home = writer.path(outer.path, key), templates.is_home(node, outer.declared, key)
    if replaced[path] or at_home and node.record == record and replaced[node.path] then return end
    if not saved["$changed"] then
      local is_known = node.aliased or node.borrowers
      if at_home and not is_known then return { declared = t, path = path } end
      if node.twice or not at_home and (record.lean or not node.record.lean) then return nil end
    end
    -- An update, or format 1, had it at home in this row. Its changes move to today's home.
    if not at_home then
      mark_dirty(record)
      edits.each_row(t, mark_dirty)
    end
    return refills.of_table(t, path, saved)
  end

  return reading
end

local function agreement(saved, t)
  local changed, agreeing, all = {}, 0, 0
  for _, key in ipairs(saved["$changed"]) do changed[key] = true end
  local function compare(key, value)
    if changed[key] or type(key) == "table" or type(value) == "table" then return end
    all, agreeing = all + 1, agreeing + (value == edits.original(t, key) and 1 or 0)
  end
  for key, value in next, saved do
    if string.sub(key, 1, 1) ~= "$" then compare(key, value) end
  end
  for _, entry in ipairs(saved["$entries"] or {}) do compare(entry[1], entry[2]) end
  return all == 0 and 1 or agreeing / all
end

--- The declared table that a shared row stands for, given what is now in its place; or nil. An
--- update may have shifted a list, so an item of one is known by what it holds.
function refills.recognise(t, path, saved)
  local node = nodes[t]
  if not node or node.left then return nil end
  local score = saved["$changed"] and string.find(path, "%[%d+%]") and agreement(saved, t) or 1
  local has_siblings = score < 1 and type(node.key) == "number" and nodes[node.parent]
  for _, other in ipairs(has_siblings and edits.originals(node.parent) or {}) do
    local rival = nodes[other] and not nodes[other].left and agreement(saved, other) or 0
    if rival > score then t, score = other, rival end
  end
  return score >= 0.5 and not writer.shared[t] and t or nil
end

return refills
