-- The look that comes before writing: counts how often each table inside a value is held, and
-- refuses what cannot be saved.
local hooks = require "moonkeep.base.hooks"
local json = require "moonkeep.base.json"
local labels = require "moonkeep.persist.labels"
local order = require "moonkeep.base.order"
local scalars = require "moonkeep.persist.scalars"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"
local writer = require "moonkeep.persist.writer"

local contents_of, metatable_of, records = tracking.contents, tracking.metatable, tracking.records
local class_names, copies, tags = writer.class_names, writer.copies, writer.tags
local SCALAR, next, rawequal, type = types.SCALAR, next, rawequal, type
local field_names, integers, known = labels.by_name, scalars.integers, scalars.known

local NONE, IS_NULL = {}, { [json.null] = true }
local UNSAVED = {
  thread = "a coroutine", userdata = "userdata", table = "a table whose metatable no file names",
}

local function path_to(culprit, root)
  local queue, paths = { root }, { [root] = "" }
  for _, t in ipairs(queue) do
    local contents = contents_of(t)
    for _, key in ipairs(order.keys(contents)) do
      for _, value in ipairs { key, contents[key] } do
        if rawequal(value, culprit) then return writer.path(paths[t], key) end
        if type(value) == "table" and not paths[value] and not tags[value] then
          queue[#queue + 1], paths[value] = value, writer.path(paths[t], key)
        end
      end
    end
  end
  return "a variable"
end

local function refuse(found, value)
  local rules = found.rules
  if not rules.lenient then
    error(found.owner .. ": " .. path_to(value, found[1]) .. " " .. writer.REFUSALS[type(value)], 0)
  elseif hooks.unsaved and not rules.bare then
    hooks.unsaved(rules.lenient, path_to(value, found[1]), UNSAVED[type(value)])
  end
end

local function visit(found, value, parent, key, parent_note)
  local kind, counts, rules = type(value), found.counts, found.rules
  if kind == "function" then
    local descriptor = rules.closures and not tags[value] and writer.closures[value]
    counts[value] = descriptor or nil
    return descriptor and visit(found, descriptor)
  elseif kind ~= "table" then
    return refuse(found, value)
  elseif counts[value] and not found.notes[value] then
    counts[value] = 2
    return
  elseif records[value] or class_names[value] or IS_NULL[value] then
    return
  end
  local named, claim = found.named, found.claim
  local metatable = not rules.bare and metatable_of(value)
  if metatable and not (named[value] or writer.class_json(metatable)) then
    return refuse(found, value)
  end
  local note = not claim or copies[value] and true or claim(value, parent, key, parent_note)
  if not note or named[value] then return end
  if counts[value] then
    counts[value] = 2
    return
  end
  counts[value], found[#found + 1] = 1, value
  if note == true then return end
  if found.notes == NONE then found.notes = {} end
  found.notes[value] = note
end

--- Returns what the writer needs: `counts` and `notes` by table, and `named`.
--- `claim(table, parent, key, parent_note)` hears of each table. It returns false to leave it
--- unentered, true to enter it, or a note: the `changed` keys, and any `contents` to write instead.
--- The rules may have the root's own `note` and the `parent` that it stands for; `lenient`, a
--- record whose row leaves out what cannot be saved; `closures`, to save those; `bare`, to save
--- a table without a metatable that has no name; and `named`, in place of `writer.tags`.
return function(root, owner, claim, rules)
  rules = rules or NONE
  -- Its list has the root, and above that a stack of the tables that wait.
  local found = {
    root, nil, counts = {}, notes = rules.note and { [root] = rules.note } or NONE,
    named = rules.named or tags, owner = owner, claim = claim, rules = rules,
  }
  local t = root
  while t do
    local note, parent = found.notes[t], rules.parent and rawequal(t, root) and rules.parent or t
    for key, value in next, note and note.contents or contents_of(t) do
      -- A lookup costs less than a call of `type`.
      if not (field_names[key] or integers[key] or SCALAR[type(key)]) then visit(found, key) end
      if not (known[value] or integers[value] or SCALAR[type(value)]) then
        visit(found, value, parent, key, note)
      end
    end
    local top = #found
    t = top > 1 and found[top]
    if t then found[top] = nil end
  end
  return found
end
