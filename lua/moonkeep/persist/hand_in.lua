-- Tells the host of every row of the draft that was opened, renamed or deleted.
local draft = require "moonkeep.persist.draft"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local order = require "moonkeep.base.order"
local references = require "moonkeep.persist.references"
local snapshots = require "moonkeep.persist.snapshots"
local survey = require "moonkeep.persist.survey"
local trees = require "moonkeep.persist.trees"
local writer = require "moonkeep.persist.writer"

local ROWS_IN_A_BATCH = 200
local NONE, WITH_CLOSURES = {}, { closures = true }

local next, rows = next, draft.rows

local batch = {}

local function tell(row, text)
  local count = #batch
  batch[count + 1], batch[count + 2], batch[count + 3] = row.kind, row.name, text
  -- The host reads one batch while the next is written.
  if count < 3 * ROWS_IN_A_BATCH then return end
  host.rows(batch)
  batch = {}
end

local function title_of(row)
  return row.kind .. " " .. row.name
end

-- The row that each table was last met in, the rows of shared tables by their tables, and the set
-- of rows that hold a table which another may hold too.
local row_of, boxes, sharing = {}, {}, {}

local function encode(row)
  local root = row.fields
  local note = row.boxed and snapshots.note(root)
  local rules = { closures = true, note = note ~= true and note or nil }
  local counts = survey(root, title_of(row), function(t, parent, key)
    local other = boxes[t] or not writer.tags[t] and row_of[t]
    if other and other ~= row then sharing[other], sharing[row] = true, true end
    row_of[t] = row
    return snapshots.note(t, parent, key)
  end, rules)
  local text
  if row.boxed then
    local parts = { '"holders":' .. json.encode(json.list(order.keys(row.holders))) }
    parts[2] = row.place and '"place":' .. json.encode(row.place)
    text = writer.write_boxed(root, counts, parts)
  else
    text = writer.write_row(root, counts)
  end
  for _, tag in ipairs(row.tags and draft.ROW_TAGS or NONE) do
    text = writer.with_tag(text, tag, row.tags[tag] and json.encode(row.tags[tag]))
  end
  return text
end

--- A row's JSON, which stands unless the row turns out to be `sharing`.
local function text_of(row)
  if not row.fields then return row.text end
  if row.is_raw then
    local text = json.encode(row.fields)
    return text == row.pristine and row.text or text
  end
  for key in next, row.nils or NONE do
    if rawget(row.fields, key) == nil then rawset(row.fields, key, json.null) end
  end
  return not (row.boxed or row.tags) and trees.write(row, row_of) or encode(row)
end

local function give_a_row(t, first_holder)
  local stem, number = string.match(first_holder, "^shared (.*)#") or first_holder, 1
  while rows.shared[stem .. "#" .. number] do number = number + 1 end
  local row = { kind = "shared", name = stem .. "#" .. number, fields = t, boxed = true }
  rows.shared[row.name], boxes[t], sharing[row] = row, row, true
  writer.tags[t] = references.json { tag = "$shared", argument = row.name }
end

local function sharing_in_order()
  local by_title, sorted = {}, {}
  for row in next, sharing do by_title[title_of(row)] = row end
  for index, title in ipairs(order.keys(by_title)) do sorted[index] = by_title[title] end
  return sorted
end

-- Calls `visit(table, title, row)` for each table in a row that is `sharing`.
local function each_table(visit)
  for _, row in ipairs(sharing_in_order()) do
    local title = title_of(row)
    draft.report_progress()
    survey(row.fields, title, function(t)
      visit(t, title, row)
      return true
    end, WITH_CLOSURES)
  end
end

--- Gives a row of its own to each table that a migration has put in two. Returns whether it did.
local function share_tables()
  local holders, has_shared = {}, false
  each_table(function(t, title)
    if holders[t] and holders[t] ~= title and not writer.tags[t] then
      give_a_row(t, holders[t])
      has_shared = true
    end
    holders[t] = title
  end)
  return has_shared
end

--- A shared table's row lists the rows that hold it, which may have been renamed or changed.
local function recount_holders()
  for _, box in next, boxes do box.holders = {} end
  each_table(function(t, title, row)
    if boxes[t] and boxes[t] ~= row then boxes[t].holders[title] = true end
  end)
end

--- The draft's rows, each with the `kind` and `name` that it has now. Tells of those that went.
local function list_rows()
  -- The order in which they came is that of their memory, here and in the host.
  local listed = {}
  for _, row in ipairs(draft.fetched) do
    if rows[row.kind][row.name] ~= row then
      tell(row, "")
      row.name = nil
    elseif row.fields then
      listed[#listed + 1] = row
    end
  end
  for kind, named in next, rows do
    for name, row in next, named do
      if not row.name then listed[#listed + 1], row.kind, row.name = row, kind, name end
    end
  end
  return listed
end

return function()
  for _, name in ipairs(draft.names "shared") do
    local box = draft.open("shared", name)
    if box then boxes[box.fields], sharing[box] = box, true end
  end
  if next(boxes) then draft.open_mentions('{"$shared":') end
  for _, row in ipairs(list_rows()) do
    draft.report_progress()
    tell(row, text_of(row))
  end
  -- A table inside a newly shared one may be held by its first holder too.
  repeat until not share_tables()
  recount_holders()
  for _, row in ipairs(sharing_in_order()) do
    draft.report_progress()
    tell(row, encode(row))
  end
  host.rows(batch)
end
