-- A copy of a save's rows as plain tables, for migrations to change. No entity is loaded from it.
-- It takes over the reader's tags, so its VM is of no use for play afterwards.
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local order = require "moonkeep.base.order"
local reader = require "moonkeep.persist.reader"
local writer = require "moonkeep.persist.writer"

local draft = {}

--- By kind and name, { text }. An opened row gains `fields`, which are written back if changed.
draft.rows = {}

local ROWS_BETWEEN_REPORTS = 2000

local rows, original, rows_handled = draft.rows, {}, 0
-- What each reference stands for, as { tag, argument }, and the references by their JSON.
local targets, references = {}, {}

local function report_progress()
  rows_handled = rows_handled + 1
  if rows_handled % ROWS_BETWEEN_REPORTS > 0 then return end
  host.progress(math.min(rows_handled, #original), #original)
end

local REFERENCE = {}

function REFERENCE.__index(reference, key)
  local tag, argument = targets[reference].tag, targets[reference].argument
  if key == "kind" then return string.sub(tag, 2) end
  if key == "name" then return type(argument) == "table" and argument[1] or argument end
  error("a saved reference has only `kind` and `name`. Its fields are in save:get(kind, name).", 0)
end

-- It equals the game's own entity of that name.
function REFERENCE.__eq(a, b)
  return writer.tags[a] == writer.tags[b]
end

function REFERENCE.__newindex()
  error("a saved reference cannot be changed. Change save:get(kind, name) instead.", 0)
end

local function json_of(target)
  return "{" .. json.quote(target.tag) .. ":" .. json.encode(target.argument) .. "}"
end

local function enlist(reference)
  local text = json_of(targets[reference])
  writer.tags[reference], references[text] = text, reference
  order.set_name(reference, text)
  return reference
end

local function reference_to(target)
  if references[json_of(target)] then return references[json_of(target)] end
  local reference = setmetatable({}, REFERENCE)
  targets[reference] = target
  return enlist(reference)
end

--- Calls `change` with the { tag, argument } of every reference in an opened row.
function draft.retarget(change)
  references = {}
  for reference, target in next, targets do
    change(target)
    enlist(reference)
  end
end

local function encode(row, kind, name)
  if row.boxed then
    local parts = { '"holders":' .. json.encode(json.list(order.keys(row.holders))) }
    parts[2] = row.place and '"place":' .. json.encode(row.place)
    local text = writer.write_boxed(row.fields, writer.survey(row.fields, name), parts)
    return writer.with_replaced(text, row.replaced)
  end
  local fields = {}
  for key in next, row.nils do fields[key] = json.null end
  for key, value in next, row.fields do fields[key] = value end
  local text = writer.write_row(fields, writer.survey(fields, kind .. " " .. name))
  return writer.with_class(writer.with_replaced(text, row.replaced), row.class)
end

local function unbox(row, name, node)
  row.boxed, row.place, row.holders = true, node.place, {}
  for _, holder in ipairs(node.holders) do row.holders[holder] = true end
  writer.tags[row.fields] = json_of { tag = "$shared", argument = name }
  reader.unbox(row.fields, { row = node })
end

--- The row with its `fields`, or nil if there is none or it is no JSON object.
function draft.open(kind, name)
  local row = rows[kind] and rows[kind][name]
  if not row or not string.find(row.text, "^%s*{") then return nil end
  if row.fields then return row end
  report_progress()
  local node = json.parse(row.text)
  row.fields, row.nils = {}, {}
  row.replaced = node["$replaced"] and json.encode(node["$replaced"])
  if kind == "shared" then
    unbox(row, name, node)
  else
    row.class, node["$class"] = node["$class"] and json.encode(node["$class"]), nil
    for key, value in next, node do row.nils[key] = value == json.null or nil end
    reader.apply(row.fields, { row = node })
  end
  row.pristine = encode(row, kind, name)
  return row
end

--- Opens every row whose JSON has this text in it.
function draft.open_mentions(text)
  for kind, named in next, rows do
    for name, row in next, named do
      if string.find(row.text, text, 1, true) then draft.open(kind, name) end
    end
  end
end

local VALUE_TAGS = { ["$float"] = true, ["$bytes"] = true, ["$ref"] = true }

local function take_over_the_reader()
  for tag in next, reader.resolvers do
    if not VALUE_TAGS[tag] then
      reader.resolvers[tag] = function(argument)
        return reference_to { tag = tag, argument = argument }
      end
    end
  end
  reader.resolvers["$shared"] = function(name)
    local row = draft.open("shared", name)
    return row and row.fields
  end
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
  local parts = host.ask("all_rows")
  for index = 1, #parts, 3 do
    local kind, name, text = parts[index], parts[index + 1], parts[index + 2]
    rows[kind] = rows[kind] or {}
    rows[kind][name], original[#original + 1] = { text = text }, { kind, name, text }
  end
  take_over_the_reader()
end

local function give_a_row(t, first_holder)
  local stem, number = string.match(first_holder, "^shared (.*)#") or first_holder, 1
  rows.shared = rows.shared or {}
  while rows.shared[stem .. "#" .. number] do number = number + 1 end
  local name = stem .. "#" .. number
  rows.shared[name] = { text = "{}", fields = t, boxed = true, holders = {} }
  writer.tags[t] = json_of { tag = "$shared", argument = name }
end

--- Gives a row of its own to each table that a migration has put in two. Returns whether it did.
local function share_tables()
  local holders, shared = {}, false
  for _, kind in ipairs(order.keys(rows)) do
    for _, name in ipairs(order.keys(rows[kind])) do
      local fields, title = rows[kind][name].fields, kind .. " " .. name
      if fields then
        writer.survey(fields, title, function(t)
          if holders[t] and not writer.tags[t] then
            give_a_row(t, holders[t])
            shared = true
          end
          holders[t] = title
          return true
        end)
      end
    end
  end
  return shared
end

--- A shared table's row lists the rows that hold it, which may have been renamed or changed.
local function recount_holders()
  local boxes = {}
  draft.open_mentions('{"$shared":')
  for name in next, rows.shared or {} do
    local row = draft.open("shared", name)
    boxes[row.fields], row.holders = row, {}
  end
  for kind, named in next, next(boxes) and rows or {} do
    for name, row in next, named do
      writer.survey(row.fields or {}, kind .. " " .. name, function(t)
        if boxes[t] and boxes[t] ~= row then boxes[t].holders[kind .. " " .. name] = true end
        return true
      end)
    end
  end
end

--- Tells the host of every row that was changed, renamed or deleted.
function draft.hand_in()
  -- A table inside a newly shared one may be held by its first holder too.
  repeat until not share_tables()
  recount_holders()
  local changes = {}
  local function tell(kind, name, text)
    changes[#changes + 1], changes[#changes + 2], changes[#changes + 3] = kind, name, text
  end
  for _, was in ipairs(original) do
    local row = rows[was[1]][was[2]]
    if row then row.replaces = was[3] else tell(was[1], was[2], "") end
  end
  for kind, named in next, rows do
    for name, row in next, named do
      report_progress()
      local text = row.fields and encode(row, kind, name)
      if text == row.pristine then text = row.text end
      if text ~= row.replaces then tell(kind, name, text) end
    end
  end
  host.rows(changes)
end

return draft
