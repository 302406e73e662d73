-- Runs a game's `migrate` functions on a copy of a save's rows, before any entity has loaded.
local entities = require "moonkeep.persist.entities"
local host = require "moonkeep.host"
local json = require "moonkeep.json"
local order = require "moonkeep.sandbox.order"
local reader = require "moonkeep.persist.reader"
local writer = require "moonkeep.persist.writer"

local migrations = {}

local declared = {}

--- Runs `change` on every save whose `save_version` is below `version`, lowest first.
---@param version integer
---@param change fun(save: table)
function migrations.declare(version, change)
  if type(version) ~= "number" or version < 1 or version % 1 ~= 0 or type(change) ~= "function" then
    error("write migrate(version, function(save) ... end), with a whole number from 1 up", 0)
  end
  if declared[version] then error("there is already a migrate(" .. version .. ")", 0) end
  declared[version] = change
end

--- Refuses a migration that would run on the game's own new saves, again and again.
function migrations.check(save_version)
  for version in next, declared do
    if version > save_version then
      error(string.format("migrate(%d) needs save_version = %d in game.toml", version, version), 0)
    end
  end
end

local KINDS = { dialogue = true }
for _, kind in ipairs(entities.KINDS) do KINDS[kind] = true end

-- What a migration cannot look into, it carries along unchanged: a reference, or a saved nil.
local function opaque(tag, argument)
  local token = { tag = tag, argument = argument }
  writer.tags[token] = "{" .. json.quote(tag) .. ":" .. json.encode(argument) .. "}"
  return token
end

local function decode_row(text)
  local row, fields, nils = json.parse(text), {}, {}
  if type(row) ~= "table" then return nil end
  for key, value in next, row do nils[key] = value == json.null or nil end
  reader.apply(fields, { row = row })
  return { fields = fields, nils = nils }
end

local function encode_row(row)
  local fields = {}
  for key in next, row.nils do fields[key] = json.null end
  for key, value in next, row.fields do fields[key] = value end
  return writer.write_row(fields, writer.survey(fields, "migrate"))
end

local Save = {}
Save.__index = Save

local function check_kind(save, kind)
  if getmetatable(save) ~= Save then error("write save:get(...), with a colon", 0) end
  local lower = type(kind) == "string" and string.lower(kind)
  if KINDS[lower] then return lower end
  error(string.format('there is no kind "%s".%s', tostring(kind), host.suggest(kind, KINDS)), 0)
end

local function open(save, kind, name)
  local row = save.rows[kind] and save.rows[kind][name]
  if row and not row.opened then row.opened = decode_row(row.text) end
  return row and row.opened
end

--- The saved fields of an entity, to change in place, or nil if it has no row.
function Save:get(kind, name)
  local row = open(self, check_kind(self, kind), name)
  return row and row.fields
end

--- Iterates over the name and saved fields of every entity of a kind that has a row.
function Save:each(kind)
  local names, index = order.keys(self.rows[check_kind(self, kind)] or {}), 0
  return function()
    repeat index = index + 1 until not names[index] or self:get(kind, names[index])
    return names[index], names[index] and self:get(kind, names[index])
  end
end

function Save:delete(kind, name)
  local rows = self.rows[check_kind(self, kind)]
  if rows then rows[name] = nil end
end

--- The new name of (kind, name) when `old` becomes `new`, or nil if it keeps its own.
local function renamer(renamed_kind, old, new)
  local stem = renamed_kind == "room" and old .. "/" or old .. "#"
  local stem_kind = renamed_kind == "room" and "thing" or renamed_kind
  return function(kind, name)
    if kind == renamed_kind and name == old then return new end
    if kind == "template" and name == renamed_kind .. "/" .. old then
      return renamed_kind .. "/" .. new
    end
    if kind == stem_kind and type(name) == "string" and string.sub(name, 1, #stem) == stem then
      return new .. string.sub(name, #stem)
    end
  end
end

local function rename_in_tag(token, rename)
  local tag, argument = token.tag, token.argument
  if tag == "$function" then
    argument[2] = rename(argument[1], argument[2]) or argument[2]
  elseif type(argument) == "table" then
    argument[1] = rename(string.sub(tag, 2), argument[1]) or argument[1]
    argument[2] = rename("room", argument[2]) or argument[2]
  else
    token.argument = rename(string.sub(tag, 2), argument) or argument
  end
  writer.tags[token] = writer.tags[opaque(tag, token.argument)]
end

local function rename_in_row(kind, name, fields, rename)
  if kind == "shared" then
    for index, holder in ipairs(fields.holders) do
      local holder_kind, holder_name = string.match(holder, "^(%S+) (.*)$")
      holder_name = rename(holder_kind, holder_name) or holder_name
      fields.holders[index] = holder_kind .. " " .. holder_name
    end
    local place = fields.place or {}
    place[2] = rename(place[1], place[2]) or place[2]
  elseif kind == "engine" and name == "spawns" then
    for _, key in ipairs(order.keys(fields)) do
      local new_key = rename("template", key)
      if new_key then fields[new_key], fields[key] = fields[key], nil end
    end
  else
    fields.room = rename("room", fields.room) or fields.room
    fields.exit = rename("room", fields.exit) or fields.exit
  end
end

--- Renames an entity, and every reference to it. A room takes its things along.
function Save:rename(kind, old, new)
  kind = check_kind(self, kind)
  if type(old) ~= "string" or type(new) ~= "string" then
    error('write save:rename("' .. kind .. '", "old name", "new name")', 0)
  end
  -- A thing may be given without its room: the new name then stays in the same one.
  if kind == "thing" and not string.find(new, "/") then
    new = (string.match(old, "^.*/") or "") .. new
  end
  local rename, mention = renamer(kind, old, new), string.sub(json.quote(old), 2, -2)
  for row_kind, rows in next, self.rows do
    local moved = {}
    for name, row in next, rows do
      if row.opened or string.find(row.text, mention, 1, true) then
        local opened = open(self, row_kind, name)
        if opened then rename_in_row(row_kind, name, opened.fields, rename) end
      end
      local new_name = rename(row_kind, name)
      if new_name then moved[new_name], rows[name] = row, nil end
    end
    for name, row in next, moved do
      if rows[name] then error(string.format("the save already has a %s %s", row_kind, name), 0) end
      rows[name] = row
    end
  end
  for _, token in ipairs(self.tokens) do rename_in_tag(token, rename) end
end

local function keep_references_opaque(save)
  local by_text = {}
  for tag in next, reader.resolvers do
    if tag ~= "$float" and tag ~= "$bytes" and tag ~= "$ref" then
      reader.resolvers[tag] = function(argument)
        local token = opaque(tag, argument)
        local known = by_text[writer.tags[token]]
        if known and writer.tags[known] == writer.tags[token] then return known end
        by_text[writer.tags[token]], save.tokens[#save.tokens + 1] = token, token
        if type(argument) == "string" then token.name = string.match(argument, "[^/]*$") end
        return token
      end
    end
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

--- Answers a `migrate` request. The VM is of no further use afterwards.
function migrations.run(request)
  local save = setmetatable({ rows = {}, tokens = {} }, Save)
  local parts, steps = host.ask("all_rows"), {}
  for index = 1, #parts, 3 do
    save.rows[parts[index]] = save.rows[parts[index]] or {}
    save.rows[parts[index]][parts[index + 1]] = { text = parts[index + 2] }
  end
  keep_references_opaque(save)
  for index, step in ipairs(request.steps) do
    steps[index] = string.find(step, '^{"turn"') and step or reader.decode(step)
  end
  for _, version in ipairs(order.keys(declared)) do
    if version > request.since then declared[version](save) end
  end

  for index = 3, #parts, 3 do parts[index] = "" end
  for kind, rows in next, save.rows do
    for name, row in next, rows do
      local count = #parts
      parts[count + 1], parts[count + 2] = kind, name
      parts[count + 3] = row.opened and encode_row(row.opened) or row.text
    end
  end
  host.rows(parts)
  for _, step in ipairs(steps) do
    host.step(type(step) == "string" and step or writer.encode(step))
  end
  host.answer(request.moment)
end

return migrations
