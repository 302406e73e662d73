-- A script's record, which docs/rows.md describes: how it `begins`, and one segment for each time
-- that it has run. A segment has `slots`: what the script read from outside itself, and from which
-- calls of the kit.
local tracking = require "moonkeep.base.tracking"

local records = {}

local next, type = next, type

--- What a slot calls a read that is not of one field.
records.PARTS = {
  [tracking.LENGTH] = "#", [tracking.KEYS] = "pairs", [tracking.NEXT] = "next",
  [tracking.METATABLE] = "getmetatable", [tracking.INDEX] = "__index",
}

-- These hold the game's values, and every other field is part of the record.
local GAMES = { of = true, key = true, value = true, ref = true }

--- A plain copy of a record, or of a part of one, that holds the same values of the game's.
function records.copy(part, is_list)
  if type(part) ~= "table" or tracking.records[part] then return part end
  local copy = {}
  for field, value in next, tracking.contents(part) do
    if is_list or GAMES[field] then copy[field] = value else
      copy[field] = records.copy(value, field == "list")
    end
  end
  return copy
end

--- The record that ends with segment number `last`.
function records.up_to(record, last)
  local segments = table.move(record.segments, 1, last, 1, {})
  return records.copy { begins = record.begins, segments = segments }
end

--- The table of `index` in which a slot of this call and subject lies, under its key or false.
function records.shelf(index, call, of)
  local by_subject = index[call or false]
  if not by_subject then
    by_subject = {}
    index[call or false] = by_subject
  end
  local shelf = by_subject[of or false]
  if not shelf then
    shelf = {}
    by_subject[of or false] = shelf
  end
  return shelf
end

--- A list of slots, for `shelf` to look in. Of two alike, the first counts.
function records.index(slots)
  local index = {}
  for at = #slots, 1, -1 do
    local slot = slots[at]
    records.shelf(index, slot.call, slot.of)[slot.key or false] = slot
  end
  return index
end

--- The subject and the key of a call's slot. Only a question is told apart by its arguments.
function records.identify(is_question, ...)
  local first, second = ...
  local of = tracking.records[first] and first or nil
  if not is_question then return of end
  if of then first, second = second, nil end
  if type(first) == "number" then return of, first .. " " .. tostring(tonumber(second)) end
  return of, (type(first) == "string" or tracking.records[first]) and first or nil
end

--- The words by which an action is known again after an edit.
function records.words(action)
  local text = action.text or action.about or tostring(action.duration or "")
  return string.sub(text, 1, (utf8.len(text) and utf8.offset(text, 201) or 201) - 1)
end

return records
