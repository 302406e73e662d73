-- Decides which removed spawns keep a row: those that some other row leads to. Such a record is
-- `referred`. The others are let go, and last only while a variable holds their entity.
local entities = require "moonkeep.persist.entities"
local json = require "moonkeep.base.json"
local loading = require "moonkeep.persist.loading"
local writer = require "moonkeep.persist.writer"

local removed = {}

local find, next = string.find, next

local NONE = {}

-- By the JSON of a reference to a spawn or a shared table, the records whose rows have it. Until
-- `knows_all`, only the rows that this VM wrote are counted.
local referrers, knows_all = {}, false
-- The references whose target may have to gain or lose its row.
local in_doubt = {}
-- Records whose rows the host will have deleted by the next request.
local leaving = {}

local function references_in(text)
  if not (text and find(text, "#", 1, true)) then return NONE end
  local found = {}
  -- A name may hold an escaped quote, and JSON never holds a raw \1.
  text = string.gsub(text, "\\.", { ['\\"'] = "\1" })
  for reference in string.gmatch(text, '{"%$%l+":"[^"]*#%d+"}') do
    found[string.gsub(reference, "\1", '\\"')] = true
  end
  return found
end

local function count(record, references)
  for reference in next, references do
    referrers[reference] = referrers[reference] or {}
    referrers[reference][record] = true
  end
end

--- Hears that a flush has compared a record, and found that its row is now `text`.
function removed.note_row(record, text)
  if record.spawned then
    if record.fields.removed then in_doubt[writer.tags[record.entity]] = true end
    if text then entities.retain(record) else leaving[record] = true end
  end
  if record.discarded then leaving[record] = true end
  local old, new = references_in(record.json), references_in(text)
  if old == new then return end
  for reference in next, old do
    -- A shared table's row also changes when it loses a holder.
    if not new[reference] or record.kind == "shared" then in_doubt[reference] = true end
    local others = referrers[reference] or {}
    others[record] = nil
    referrers[reference] = next(others) and others or nil
  end
  for reference in next, new do in_doubt[reference] = in_doubt[reference] or not old[reference] end
  count(record, new)
end

local function is_removed_spawn(record)
  if record.kind == "shared" or not find(record.name, "#", 1, true) then return false end
  if not record.fields and find(loading.row(record) or "", '"removed":', 1, true) then
    loading.find(record.kind, record.name)
  end
  return record.spawned and record.fields.removed
end

local function is_referred(record)
  local queue, seen, all_new = { record }, { [record] = true }, true
  for _, target in ipairs(queue) do
    all_new = all_new and target.is_new
    for referrer in next, referrers[writer.tags[target.entity]] or NONE do
      if referrer.kind ~= "shared" and not is_removed_spawn(referrer) then return true end
      if not seen[referrer] then queue[#queue + 1], seen[referrer] = referrer, true end
    end
  end
  if all_new or knows_all then return false end
  knows_all = true
  for _, saved in ipairs(loading.fetch_all()) do count(saved, references_in(saved.json)) end
  return is_referred(record)
end

--- Marks as dirty the removed spawns that must gain a row or, with none of those, lose one.
--- Returns whether there were any.
function removed.review()
  if not next(in_doubt) then return false end
  local doubts, gaining, losing = in_doubt, {}, {}
  in_doubt = {}
  for reference, is_in_doubt in next, doubts do
    local tag, name = next(is_in_doubt and json.parse(reference) or NONE)
    local record = tag and entities.named(string.sub(tag, 2), name)
    if record and is_removed_spawn(record) and is_referred(record) == not record.referred then
      table.insert(record.referred and losing or gaining, record)
    end
  end
  -- A row that is gained may lead to one that seemed lost.
  for _, record in ipairs(losing) do in_doubt[writer.tags[record.entity]] = true end
  for _, record in ipairs(gaining[1] and gaining or losing) do
    record.referred, record.written, entities.dirty[record] = not record.referred, true, true
  end
  return (gaining[1] or losing[1]) ~= nil
end

--- Lets go of a spawn that was just removed, if no row has ever described it.
function removed.release_if_unsaved(record)
  if record.is_new and not record.fetched then entities.release(record) end
end

--- Lets go of those whose rows are gone. Call it between requests: until then, the host would
--- still answer with the old rows.
function removed.release()
  for record in next, leaving do
    if not record.json then entities.release(record) end
  end
  leaving = {}
end

return removed
