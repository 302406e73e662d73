-- A copy of a save's rows as plain tables, for migrations to change. No entity is loaded from it.
-- It takes over the reader's tags, so its VM is of no use for play afterwards.
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local order = require "moonkeep.base.order"
local reader = require "moonkeep.persist.reader"
local references = require "moonkeep.persist.references"
local snapshots = require "moonkeep.persist.snapshots"
local survey = require "moonkeep.persist.survey"
local trees = require "moonkeep.persist.trees"
local writer = require "moonkeep.persist.writer"

local draft = {}

--- By kind and name, { text }. An opened row gains `fields`, which are written back if changed.
draft.rows = {}

local ROWS_BETWEEN_REPORTS, ROWS_IN_A_BATCH = 2000, 200
local ROW_TAGS = { "$replaced", "$length", "$class", "$written", "$keeps" }
local NONE, WITH_CLOSURES = {}, { closures = true }

local find, next, type = string.find, next, type
local rows, rows_handled = draft.rows, 0
-- The rows as the host sent them: kind, name and JSON in threes. And their names, by kind.
local original, original_names = {}, {}

local function report_progress()
  rows_handled = rows_handled + 1
  if rows_handled % ROWS_BETWEEN_REPORTS > 0 then return end
  -- Each row is opened at most once, and then handed in.
  local total = math.floor(2 * #original / 3)
  host.progress(math.min(rows_handled, total), total)
end

local function encode(row)
  if row.is_raw then return json.encode(row.fields) end
  local title, root = row.kind .. " " .. row.name, row.fields
  if row.nils then
    root = {}
    for key in next, row.nils do root[key] = json.null end
    for key, value in next, row.fields do root[key] = value end
  end
  local note = row.boxed and snapshots.note(root)
  local rules = { closures = true, parent = row.fields, note = note ~= true and note or nil }
  local counts = survey(root, title, snapshots.note, rules)
  local text
  if row.boxed then
    local parts = { '"holders":' .. json.encode(json.list(order.keys(row.holders))) }
    parts[2] = row.place and '"place":' .. json.encode(row.place)
    text = writer.write_boxed(root, counts, parts)
  else
    text = writer.write_row(root, counts)
  end
  for _, tag in ipairs(row.tags and ROW_TAGS or NONE) do
    text = writer.with_tag(text, tag, row.tags[tag] and json.encode(row.tags[tag]))
  end
  return text
end

local function unbox(row, name, reading)
  local node = reading.row
  row.boxed, row.place, row.holders = true, node.place, {}
  for _, holder in ipairs(node.holders) do row.holders[holder] = true end
  writer.tags[row.fields] = references.json { tag = "$shared", argument = name }
  reader.unbox({ table = row.fields }, reading)
end

local function read_row(row, kind, name)
  local node = json.parse(row.text)
  local reading = { row = node }
  for key, value in next, node do
    if value == json.null and key ~= "$class" then
      row.nils = row.nils or {}
      row.nils[string.match(key, "^%$(%$.*)") or key] = true
    end
  end
  for _, tag in ipairs(ROW_TAGS) do
    if node[tag] then row.tags = row.tags or {} end
    if node[tag] then row.tags[tag] = node[tag] end
  end
  if kind == "shared" then unbox(row, name, reading) else
    reader.apply({ table = row.fields }, reading)
  end
  row.snapshot = snapshots.take(row.fields, reading, kind == "file" or kind == "class")
end

--- The row with its `fields`, or nil if there is none or it is no JSON object.
function draft.open(kind, name)
  local row = rows[kind] and rows[kind][name]
  if not row or row.fields then return row end
  if not string.find(row.text, "^%s*{") then return nil end
  report_progress()
  if row.is_raw then
    row.fields = json.decode(row.text)
    row.pristine = json.encode(row.fields)
  elseif kind ~= "shared" and not (find(row.text, '"$', 1, true) or find(row.text, "null", 1, true))
  then
    row.fields, row.is_plain = json.parse(row.text), true
  else
    row.fields = {}
    read_row(row, kind, name)
  end
  return row
end

--- As `open`, but makes an empty row if there is none.
function draft.open_or_add(kind, name)
  rows[kind] = rows[kind] or {}
  rows[kind][name] = rows[kind][name] or { text = "{}" }
  return draft.open(kind, name)
end

--- The names of a kind's rows, in order. They came so, and need sorting only if one is new.
function draft.names(kind)
  local named, names, count = rows[kind] or NONE, {}, 0
  for _, name in ipairs(original_names[kind] or NONE) do
    if named[name] then names[#names + 1] = name end
  end
  for _ in next, named do count = count + 1 end
  return count == #names and names or order.keys(named)
end

--- Opens every row whose JSON has this text in it.
function draft.open_mentions(text)
  for kind, named in next, rows do
    for name, row in next, named do
      if not row.fields and find(row.text, text, 1, true) then draft.open(kind, name) end
    end
  end
end

local VALUE_TAGS = { ["$float"] = true, ["$bytes"] = true, ["$ref"] = true, ["$closure"] = true }

local function take_over_the_reader()
  for tag in next, reader.resolvers do
    if not VALUE_TAGS[tag] then
      reader.resolvers[tag] = function(argument)
        return references.to { tag = tag, argument = argument }
      end
    end
  end
  reader.resolvers["$shared"] = function(name)
    local row = draft.open("shared", name)
    return row and row.fields
  end
  reader.on_closure(function(descriptor) return function() return descriptor end end)
  -- A class that the game no longer registers must outlive the migration that reshapes it.
  setmetatable(writer.classes, {
    __index = function(_, name)
      if type(name) ~= "string" then return nil end
      rawset(writer.classes, name, false)
      return writer.register_class(name, {})
    end,
  })
end

function draft.fetch()
  original = host.ask("all_rows")
  for index = 1, #original, 3 do
    local kind, name, text = original[index], original[index + 1], original[index + 2]
    if not rows[kind] then rows[kind], original_names[kind] = {}, {} end
    table.insert(original_names[kind], name)
    -- With room for what it gains, since growing costs as much as filling.
    rows[kind][name] = { text = text, kind = nil, name = nil, replaces = nil, fields = nil }
  end
  take_over_the_reader()
  -- What luaController stored is JSON of the game's own, in which no key is a tag.
  for title in next, (draft.open("engine", "raw") or NONE).fields or NONE do
    local kind, name = string.match(title, "^(%S+) (.*)$")
    if rows[kind] and rows[kind][name] then rows[kind][name].is_raw = true end
  end
end

local function give_a_row(t, first_holder)
  local stem, number = string.match(first_holder, "^shared (.*)#") or first_holder, 1
  rows.shared = rows.shared or {}
  while rows.shared[stem .. "#" .. number] do number = number + 1 end
  local name = stem .. "#" .. number
  rows.shared[name] = {
    kind = "shared", name = name, text = "{}", fields = t, boxed = true, holders = {},
    has_tables = true,
  }
  writer.tags[t] = references.json { tag = "$shared", argument = name }
  return rows.shared[name]
end

-- Calls `visit(table, title, row)` for each table in a row that `has_tables`.
local function each_table(listed, visit)
  local by_title = {}
  for _, row in ipairs(listed) do
    if row.has_tables then by_title[row.kind .. " " .. row.name] = row end
  end
  for _, title in ipairs(order.keys(by_title)) do
    survey(by_title[title].fields, title, function(t)
      visit(t, title, by_title[title])
      return true
    end, WITH_CLOSURES)
  end
end

--- Gives a row of its own to each table that a migration has put in two. Returns whether it did.
local function share_tables(listed)
  local holders, count = {}, #listed
  each_table(listed, function(t, title)
    if holders[t] and holders[t] ~= title and not writer.tags[t] then
      table.insert(listed, give_a_row(t, holders[t]))
    end
    holders[t] = title
  end)
  return #listed > count
end

--- A shared table's row lists the rows that hold it, which may have been renamed or changed.
local function recount_holders(listed)
  local boxes = {}
  for _, row in next, rows.shared or NONE do boxes[row.fields], row.holders = row, {} end
  each_table(listed, function(t, title, row)
    if boxes[t] and boxes[t] ~= row then boxes[t].holders[title] = true end
  end)
end

-- The row that each table was last met in, and the row under survey.
local row_of, claimant = {}, nil

local function claim(t)
  local other = row_of[t]
  if other then other.has_tables = true end
  if other or writer.tags[t] or not claimant.is_plain then claimant.has_tables = true end
  row_of[t] = claimant
  return true
end

--- Finds whether a row `has_tables` that another may hold. A plain one without is written at once.
local function classify(row)
  claimant = row
  local found = row.is_plain and trees.claim(row.fields, row_of, row) and trees.SURVEY
    or survey(row.fields, row.kind .. " " .. row.name, claim, WITH_CLOSURES)
  if row.is_plain and not (row.has_tables or row.nils) then
    row.plain_text = writer.write_row(row.fields, found)
    report_progress()
  end
end

local function is_edited(row)
  if row.is_raw then return json.encode(row.fields) ~= row.pristine end
  if row.boxed or row.has_new_tags or row.has_tables or row.is_plain then return true end
  return snapshots.differs(row.snapshot, row.fields)
end

--- Adds the rows that `listed` lacks to it, each with its `kind` and `name`.
local function list_new_rows(listed)
  for kind, named in next, rows do
    for name, row in next, named do
      if not row.name then listed[#listed + 1], row.kind, row.name = row, kind, name end
    end
  end
end

--- Tells the host of every row that was changed, renamed or deleted.
function draft.hand_in()
  draft.open_mentions('{"$shared":')
  for name in next, rows.shared or NONE do draft.open("shared", name) end
  local listed, changes = {}, {}
  local function tell(kind, name, text)
    changes[#changes + 1], changes[#changes + 2], changes[#changes + 3] = kind, name, text
    -- The host reads one batch while the next is sent.
    if #changes < 3 * ROWS_IN_A_BATCH then return end
    host.rows(changes)
    changes = {}
  end
  -- The order in which they came is that of their memory, here and in the host.
  for index = 1, #original, 3 do
    local kind, name = original[index], original[index + 1]
    local row = rows[kind][name]
    if row then
      listed[#listed + 1], row.kind, row.name, row.replaces = row, kind, name, original[index + 2]
    else
      tell(kind, name, "")
    end
  end
  list_new_rows(listed)
  rows_handled = math.floor(#original / 3)
  for _, row in ipairs(listed) do
    if row.fields then classify(row) end
  end
  -- A table inside a newly shared one may be held by its first holder too.
  repeat until not share_tables(listed)
  recount_holders(listed)
  for _, row in ipairs(listed) do
    if not row.plain_text then report_progress() end
    local text = not row.has_tables and row.plain_text
      or row.fields and is_edited(row) and encode(row) or row.text
    if text ~= row.replaces then tell(row.kind, row.name, text) end
  end
  host.rows(changes)
end

return draft
