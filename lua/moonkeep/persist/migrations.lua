-- Runs a game's `migrate` functions on a draft of a save, before any entity has loaded.
local blame = require "moonkeep.base.blame"
local draft = require "moonkeep.persist.draft"
local entities = require "moonkeep.persist.entities"
local hand_in = require "moonkeep.persist.hand_in"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local loading = require "moonkeep.persist.loading"
local memory = require "moonkeep.base.memory"
local order = require "moonkeep.base.order"
local reader = require "moonkeep.persist.reader"
local references = require "moonkeep.persist.references"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local values = require "moonkeep.persist.values"

local migrations = {}

local find, next, type = string.find, next, type
local rows, declared, steps = draft.rows, {}, {}

--- Runs `change` on every save whose `save_version` is below `version`, lowest first.
---@param version integer
---@param change fun(save: table)
function migrations.declare(version, change)
  if type(version) ~= "number" or version < 1 or version % 1 ~= 0 or type(change) ~= "function" then
    error("write migrate(version, function(save) ... end), with a whole number from 1 up", 0)
  end
  if entities.declaring ~= "main.lua" then
    error("migrate belongs at the top level of main.lua, or of a file that it requires", 0)
  end
  if declared[version] then error("there is already a migrate(" .. version .. ")", 0) end
  declared[version] = change
end

--- Refuses a migration that would run on the game's own new saves, again and again.
function migrations.check(save_version)
  local newest = table.remove(order.keys(declared)) or 0
  if newest > save_version then
    error(string.format("migrate(%d) needs save_version = %d in game.toml", newest, newest), 0)
  end
end

local KINDS = { dialogue = true, file = true, region = true }
for _, kind in ipairs(entities.KINDS) do KINDS[kind] = true end

local NAMED_BY_ROOM = { thing = true, region = true }

local save, is_sample = {}, false

local function kind_named(self, method, kind)
  if self ~= save then error("write save:" .. method .. "(...), with a colon", 0) end
  local lower = type(kind) == "string" and string.lower(kind)
  if KINDS[lower] then return lower end
  error(string.format('there is no kind "%s".%s', tostring(kind), host.suggest(kind, KINDS)), 0)
end

local function split(name)
  local room, short = string.match(name, "^(.*/)(.*)$")
  return room or "", short or name
end

-- The things' rows by their short names. A rename spoils it.
local by_short_name

local function things_called(short)
  if not by_short_name then
    by_short_name = {}
    for _, name in ipairs(draft.names "thing") do
      local _, its_short = split(name)
      by_short_name[its_short] = by_short_name[its_short] or {}
      table.insert(by_short_name[its_short], name)
    end
  end
  local found = {}
  for _, name in ipairs(by_short_name[short] or {}) do
    found[#found + 1] = rows.thing[name] and name
  end
  return found
end

--- A thing may be named without its room, as in `with`, unless two in the save share the name.
local function row_named(kind, name)
  if type(name) ~= "string" then error("a " .. kind .. " is given by its name in quotes", 0) end
  if kind ~= "thing" or split(name) ~= "" or draft.row(kind, name) then return name end
  local found = things_called(name)
  table.sort(found)
  if found[2] then error('name the room too: "' .. table.concat(found, '" or "') .. '"', 0) end
  return found[1] or name
end

--- The saved fields of an entity, to change in place, or nil if it has no row.
---@param kind string
---@param name string
---@return table|nil
function save:get(kind, name)
  kind = kind_named(self, "get", kind)
  local row = draft.open(kind, row_named(kind, name))
  return row and row.fields
end

--- Iterates over the name and saved fields of every entity of a kind that has a row.
---@param kind string
---@return fun(): string, table
function save:each(kind)
  kind = kind_named(self, "each", kind)
  local names, index = is_sample and order.keys(rows[kind] or {}) or draft.names(kind), 0
  return function()
    while names[index + 1] do
      index = index + 1
      local row = draft.open(kind, names[index])
      if row then return names[index], row.fields end
    end
  end
end

--- Deletes a row. A declared entity is then as its file declares it, and a spawned one is removed.
---@param kind string
---@param name string
function save:delete(kind, name)
  kind = kind_named(self, "delete", kind)
  draft.remove(kind, row_named(kind, name))
end

--- A function that gives what (kind, name) is called once `old` has become `new`.
local function renamer(renamed_kind, old, new)
  return function(kind, name)
    if type(name) ~= "string" or not find(name, old, 1, true) then return name end
    if kind == "template" and name == renamed_kind .. "/" .. old then
      return renamed_kind .. "/" .. new
    end
    if kind == "file" and renamed_kind == "room" then
      return name == "rooms." .. old and "rooms." .. new or name
    elseif kind ~= renamed_kind and not (NAMED_BY_ROOM[kind] and renamed_kind == "room") then
      return name
    end
    local room, short = split(name)
    if NAMED_BY_ROOM[kind] and renamed_kind == "room" then
      return room == old .. "/" and new .. "/" .. short or name
    elseif NAMED_BY_ROOM[kind] and (name == old or short == old) then
      -- "quay/key" to "key" could mean nothing but that it now starts in no room.
      local leaves_room = name == old and short == new
      return split(new) == "" and not leaves_room and room .. new or new
    end
    local stem, spawn_number = string.match(name, "^([^#]*)(.*)$")
    return stem == old and new .. spawn_number or name
  end
end

local function rename_reference(target, rename)
  local kind, argument = string.sub(target.tag, 2), target.argument
  if kind == "function" or kind == "declared" then
    argument[2] = rename(argument[1], argument[2])
  elseif type(argument) == "table" then
    argument[1], argument[2] = rename(kind, argument[1]), rename("room", argument[2])
  else
    target.argument = rename(kind, argument)
  end
end

--- Moves each value of `t` to `new_key_of(key)`. `merge(key, there, value)` settles a clash.
local function rename_keys(t, new_key_of, merge)
  local moved = {}
  for key, value in next, t do
    local new_key = new_key_of(key)
    if new_key ~= key then moved[#moved + 1], t[key] = { new_key, value }, nil end
  end
  for _, entry in ipairs(moved) do
    local key, value = entry[1], entry[2]
    t[key] = t[key] and merge and merge(key, t[key], value) or value
  end
end
migrations.rename_keys = rename_keys

--- A local that has namesakes is known by the entity whose function uses it: "n in npc lee use".
local function rename_variables(fields, rename)
  rename_keys(fields, function(key)
    local head, kind, name, tail = string.match(tostring(key), "^(%S+ in )(%l+) (%S+)(.*)$")
    return head and head .. kind .. " " .. rename(kind, name) .. tail or key
  end)
end

local function rename_in_row(kind, row, rename)
  local fields = row.fields
  local class = row.tags and type(row.tags["$class"]) == "table" and row.tags["$class"]["$declared"]
  if class then class[2] = rename(class[1], class[2]) end
  if kind == "shared" then
    if row.place then row.place[2] = rename(row.place[1], row.place[2]) end
  elseif kind == "file" then
    rename_variables(fields, rename)
  elseif fields.room or fields.exit then
    fields.room, fields.exit = rename("room", fields.room), rename("room", fields.exit)
  end
end

local also_rename, moment

--- Has each `save:rename` call `listener(rename, moment, steps)`, where `rename(kind, name)` gives
--- the new name.
function migrations.on_rename(listener)
  also_rename = listener
end

local CLASH = 'the save has a %s "%s" already. Call save:delete first on the one that should go.'

local function move_rows(kind, new_names)
  local moved, keys = {}, {}
  for name, new_name in next, new_names do
    moved[name], keys[#keys + 1], keys[#keys + 2] = draft.remove(kind, name), kind, new_name
  end
  draft.fetch(keys)
  for name, new_name in next, new_names do
    if rows[kind][new_name] then error(string.format(CLASH, kind, new_name), 0) end
    rows[kind][new_name] = moved[name]
  end
end

--- Renames an entity and every reference to it. A room takes its things along, and a template
--- what it spawned.
---@param kind string
---@param old string
---@param new string
function save:rename(kind, old, new)
  kind = kind_named(self, "rename", kind)
  if type(old) ~= "string" or type(new) ~= "string" then
    error('write save:rename("' .. kind .. '", "old name", "new name")', 0)
  end
  entities.check_name(kind, new)
  local rename = renamer(kind, old, new)
  by_short_name = nil
  local mention = string.sub(values.encode(old), 2, -2)
  draft.open_mentions(mention)
  if mention ~= old then draft.fetch_mentions(old) end
  references.retarget(mention, function(target) rename_reference(target, rename) end)
  for row_kind, named in next, rows do
    local new_names = {}
    for name, row in next, named do
      if row.fields then rename_in_row(row_kind, row, rename) end
      local new_name = rename(row_kind, name)
      if new_name ~= name then new_names[name] = new_name end
    end
    move_rows(row_kind, new_names)
  end
  also_rename(rename, moment, steps)
end

--- The game's own entities stay as declared, and a write to one would be lost.
local function refuse_write()
  error("a migration changes the save, not the game. Change save:get(kind, name) instead.", 0)
end

--- A persistable table is the game's to change anywhere, so here a write to one goes to its row.
local function pass_on_write(t, key, value)
  local record, keys = tracking.records[t], {}
  if record and not (record.plain or record.lean) then refuse_write() end
  if not record then record, keys = templates.home(t) end
  if not (record and record.plain) or key == nil then return end
  local row = draft.open_or_add(record.kind, record.name)
  local saved, live = row.fields, record.entity
  for _, step in ipairs(keys) do
    live = tracking.contents(live)[step]
    if type(saved[step]) ~= "table" then saved[step] = live end
    saved = saved[step]
  end
  if value == nil and saved == row.fields then
    row.nils = row.nils or {}
    row.nils[key] = true
  end
  if not rawequal(saved, t) then saved[key] = value end
end

--- Answers a `migrate` request. The VM is of no further use afterwards.
function migrations.run(request)
  -- Nearly all that a draft allocates stays in use, so collecting often would only cost time.
  collectgarbage("incremental", 1000)
  memory.expect_to_keep(0.6 * request.megabytes * 2 ^ 20)
  draft.begin()
  moment, is_sample = request.moment, request.sample ~= nil
  draft.fetch(request.sample or {})
  loading.ignore_rows()
  entities.on_persist(function(record) return record.plain or refuse_write() end)
  hooks.on("change", pass_on_write)
  for index, text in ipairs(request.steps) do steps[index] = reader.decode(text) end
  for _, version in ipairs(order.keys(declared)) do
    if version > request.since then
      local ok, problem = xpcall(declared[version], blame.handler, save)
      if not ok then error(problem, 0) end
    end
  end
  hand_in()
  for index, step in ipairs(steps) do
    host.step(step.turn and request.steps[index] or values.encode(step))
  end
  host.answer(request.moment)
end

return migrations
