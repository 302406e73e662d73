-- A copy of a save's rows as plain tables, for migrations to change. It fetches only those that
-- they ask for. It takes over the reader's tags, so its VM is of no use for play afterwards.
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local order = require "moonkeep.base.order"
local reader = require "moonkeep.persist.reader"
local references = require "moonkeep.persist.references"
local snapshots = require "moonkeep.persist.snapshots"
local templates = require "moonkeep.persist.templates"
local trees = require "moonkeep.persist.trees"
local writer = require "moonkeep.persist.writer"

local draft = {}

--- By kind and name, the rows that have been fetched or made. Each has its `text`, and gains
--- `fields` when it is opened.
draft.rows = {}
--- Those that were fetched, each with the `kind` and `name` that the host knows it by.
draft.fetched = {}
draft.ROW_TAGS = { "$replaced", "$length", "$class", "$written", "$keeps" }

-- A report gives the game its time anew, so an endless migration must run out of them.
local ROWS_BETWEEN_REPORTS, SEARCHES_REPORTED = 2000, 5000
local NONE, LEAN_KINDS = {}, { file = true, class = true }

local find, sub, next, type = string.find, string.sub, next, type
local rows, fetched, ROW_TAGS = draft.rows, draft.fetched, draft.ROW_TAGS
-- By kind: the names of all its rows in the host, once asked for, and those that have since gone.
local names_in_host, gone = {}, {}
local steps_done, steps_in_all, searches = 0, 0, 0

local function show_progress()
  host.progress(math.min(steps_done, steps_in_all), steps_in_all)
end

--- Counts one row as opened, or as handed in.
function draft.report_progress()
  steps_done = steps_done + 1
  if steps_done % ROWS_BETWEEN_REPORTS == 0 then show_progress() end
end

local function named(kind)
  if not rows[kind] then rows[kind], gone[kind] = {}, {} end
  return rows[kind]
end

--- Takes a row from the host, but none a second time.
local function take(kind, name, text)
  local of_kind = rows[kind] or named(kind)
  if of_kind[name] or gone[kind][name] then return end
  local row = { kind = kind, name = name, text = text, fields = nil }
  of_kind[name], fetched[#fetched + 1] = row, row
end

--- Fetches every row that has this text in its name or its JSON.
function draft.fetch_mentions(text)
  searches = searches + 1
  if steps_in_all >= ROWS_BETWEEN_REPORTS and searches <= SEARCHES_REPORTED then show_progress() end
  local parts = host.ask("rows_with", text)
  for at = 1, #parts, 3 do take(parts[at], parts[at + 1], parts[at + 2]) end
end

--- Fetches rows by kind and name, given in twos.
function draft.fetch(keys)
  local texts = keys[1] and host.ask_about("rows", keys) or NONE
  for index, text in ipairs(texts) do
    if text ~= "" then take(keys[2 * index - 1], keys[2 * index], text) end
  end
end

local function fetch_kind(kind)
  local joined, names, at = host.ask("rows_of", kind)[1], {}, 1
  while at <= #joined do
    local middle = find(joined, "\255", at, true)
    local last, name = find(joined, "\255", middle + 1, true), sub(joined, at, middle - 1)
    take(kind, name, sub(joined, middle + 1, last - 1))
    names[#names + 1], at = name, last + 1
  end
  return names
end

--- The row of that name, opened or not, or nil.
function draft.row(kind, name)
  if not (named(kind)[name] or names_in_host[kind]) then draft.fetch { kind, name } end
  return rows[kind][name]
end

--- Takes a row out, if there is one, and returns it.
function draft.remove(kind, name)
  local row = draft.row(kind, name)
  rows[kind][name], gone[kind][name] = nil, true
  return row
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
  row.fields = {}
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
  snapshots.take(row.fields, reading, LEAN_KINDS[kind])
end

--- The row with its `fields`, or nil if there is none or it is no JSON object.
function draft.open(kind, name)
  local row = (rows[kind] or NONE)[name] or draft.row(kind, name)
  if not row or row.fields then return row end
  local text = row.text
  if not find(text, "^%s*{") then return nil end
  draft.report_progress()
  if row.is_raw then
    row.fields = json.decode(text)
    row.pristine = json.encode(row.fields)
    return row
  end
  local node = kind ~= "shared" and not LEAN_KINDS[kind] and json.parse(text)
  local has_tags = find(text, "$", 1, true) or find(text, "null", 1, true)
  local is_tree = node and (not has_tags or trees.read(node, row))
  if is_tree then row.fields = node else read_row(row, kind, name) end
  return row
end

--- As `open`, but makes an empty row if there is none.
function draft.open_or_add(kind, name)
  if not draft.row(kind, name) then rows[kind][name] = { text = "{}" } end
  return draft.open(kind, name)
end

--- The names of a kind's rows, in order. They came so, and need sorting only if one is new.
function draft.names(kind)
  names_in_host[kind] = names_in_host[kind] or fetch_kind(kind)
  local of_kind, names, count = named(kind), {}, 0
  for _, name in ipairs(names_in_host[kind]) do
    if of_kind[name] then names[#names + 1] = name end
  end
  for _ in next, of_kind do count = count + 1 end
  return count == #names and names or order.keys(of_kind)
end

--- Opens every row whose JSON has this text in it.
function draft.open_mentions(text)
  draft.fetch_mentions(text)
  local found = {}
  for kind, of_kind in next, rows do
    for name, row in next, of_kind do
      if not row.fields and find(row.text, text, 1, true) then found[row] = { kind, name } end
    end
  end
  -- Opening one may fetch another, which a walk over `rows` would not survive.
  for _, key in next, found do draft.open(key[1], key[2]) end
end

local VALUE_TAGS = {
  ["$float"] = true, ["$bytes"] = true, ["$ref"] = true, ["$closure"] = true, ["$shared"] = true,
}

local function take_over_the_reader()
  for tag in next, reader.resolvers do
    if not VALUE_TAGS[tag] then
      references.TAGS[tag] = true
      reader.resolvers[tag] = function(argument) return references.to(tag, argument) end
    end
  end
  reader.resolvers["$shared"] = function(name)
    local row = draft.open("shared", name)
    return row and row.fields
  end
  reader.on_closure(function(descriptor) return function() return descriptor end end)
  writer.set_metatable_namer(function(class)
    return references.is_one(class) and writer.tags[class] or templates.reference(class)
  end)
  -- A class that the game no longer registers must outlive the migration that reshapes it.
  setmetatable(writer.classes, {
    __index = function(_, name)
      if type(name) ~= "string" then return nil end
      rawset(writer.classes, name, false)
      return writer.register_class(name, {})
    end,
  })
end

function draft.begin()
  steps_in_all = 2 * tonumber(host.ask("row_count")[1])
  take_over_the_reader()
  -- What luaController stored is JSON of the game's own, in which no key is a tag.
  for title in next, (draft.open("engine", "raw") or NONE).fields or NONE do
    local kind, name = string.match(title, "^(%S+) (.*)$")
    local row = draft.row(kind, name)
    if row then row.is_raw = true end
  end
end

return draft
