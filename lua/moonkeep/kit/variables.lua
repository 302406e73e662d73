-- Saves the variables of a game's files. Each file is an entity of the kind "file", whose fields
-- are what it returned, and the locals that its functions use. One more holds all the globals.
local blame = require "moonkeep.base.blame"
local edits = require "moonkeep.persist.edits"
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local loading = require "moonkeep.persist.loading"
local looks = require "moonkeep.base.looks"
local order = require "moonkeep.base.order"
local printing = require "moonkeep.sandbox.printing"
local reach = require "moonkeep.kit.scripts.reach"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local variables = {}

local contents_of, nodes = tracking.contents, templates.nodes

local NONE = {}

loading.add_kind("file")

-- The files that are not yet sealed, also by their chunks' names, and the one that is running.
local unsealed, by_source, running = {}, {}, nil
-- The globals that some function assigns to.
local changing_globals = {}

--- Runs a file's chunk. `facts` are from kinds/kit/variables.py.
---@param name string such as "rooms.quay"
function variables.run(name, chunk, facts, is_module, ...)
  local file, outer = entities.named("file", name), running
  file.fields, file.lean, file.touched, file.constants = {}, true, {}, {}
  file.facts, file.is_module, file.roots, file.owner = facts or NONE, is_module, {}, file
  file.namesakes = {}
  file.where = string.sub(debug.getinfo(chunk, "S").source, 2) .. ":1"
  if not facts and hooks.unsaved then
    hooks.unsaved(file, "each local that changes", "in a file that Moonkeep cannot rewrite")
  end
  -- Which room's file first needs a module, and so shares its tables, differs after a load.
  file.aliases_all = is_module and entities.declaring ~= "main.lua"
  for _, global in ipairs(file.facts.changing or NONE) do changing_globals[global] = true end
  unsealed[#unsealed + 1], by_source[debug.getinfo(chunk, "S").source], running = file, file, file
  local _ <close> = setmetatable({}, { __close = function() running = outer end })
  local result = chunk(...)
  if is_module then table.insert(file.roots, 1, { "return", result }) end
  return result
end

--- Whether the files that have run have this variable of a record, though it may begin as nil.
function variables.exists(record, name)
  return (record.constants or NONE)[name] ~= nil or record.shortcuts and changing_globals[name]
end

--- The record of the file that is running.
function variables.running()
  return running
end

-- What a later top level puts into an earlier file's table is declared by the later one.
entities.on_addition(function(t, key, value, is_declared)
  if not is_declared then return end
  local path = type(key) == "string" and writer.path(nodes[t] and nodes[t].path or "", key)
  if running then table.insert(running.roots, { path or "addition", value }) end
end)

-- What sealing has yet to look into, from the most stable way to reach a table to the least.
local functions, constants, changing, unnamed = {}, {}, {}, {}
local seen_upvalues = {}
-- The tables that the kit holds, and so can tell from copies.
local kept_tables = {}

local function way_to(record, path)
  local name = record.kind ~= "file" and record.kind .. " " .. (record.short_name or record.name)
  return name and path ~= "" and name .. " " .. path or name or path
end

local LISTENER = { saved = edits.pin }

function LISTENER.code(fn, record, path)
  functions[#functions + 1] = { fn, record.owner, way_to(record, path) }
end

function LISTENER.metatable(class, record, path)
  unnamed[#unnamed + 1] = { record.owner, "metatable of " .. way_to(record, path), class }
end

-- A table is known by what it holds, which an update that adds another key does not change.
function LISTENER.key(key, record, path)
  local mark = type(key) == "table" and printing.address_of_name(looks.at_a_glance(key))
  local name = "key " .. (mark or "function") .. " of " .. way_to(record, path)
  unnamed[#unnamed + 1] = { record.owner, name, key }
end

local function add_field(file, name, value)
  local key, number = name, file.namesakes[name] or 1
  while file.touched[key] ~= nil or file.constants[key] ~= nil do
    number = number + 1
    key, file.namesakes[name] = name .. " " .. number, number
  end
  file.fields[key], file.template[key], file.constants[key] = value, value, false
  return key
end

-- It is the only way to its value, so a table there is aliased.
local function add_constant(file, name, value)
  local key = add_field(file, name, value)
  constants[#constants + 1] = { file, key, true }
  return key
end

local function forward(cell, name, file, key)
  local entity = file.entity
  cell[name] = nil
  templates.add_place(file, "local " .. key, cell)
  setmetatable(cell, {
    __index = function()
      if hooks.read then hooks.read(entity, key) end
      return tracking.get(entity, key)
    end,
    __newindex = function(_, _, value) tracking.set(entity, key, value) end,
  })
end

--- The file and the key of a local. One that a loop or a function makes many of is known by the
--- way to the first function that uses it.
local function key_of(name, info, owner, way)
  local file = by_source[info.source]
  local namesakes = file and file.template and (file.facts.named or NONE)[name]
  for _, lines in ipairs(namesakes or NONE) do
    if lines[1] <= info.linedefined and info.lastlinedefined <= lines[2] then namesakes = nil end
  end
  if namesakes then return file, name end
  return owner, name .. " in " .. way
end

local function add_upvalues(fn, owner, way)
  local info = debug.getinfo(fn, "Su")
  for index = 1, string.find(info.source, "^=%[") and 0 or info.nups do
    local id, name, value = debug.upvalueid(fn, index), debug.getupvalue(fn, index)
    local variable = not seen_upvalues[id] and string.match(name, "^__cell_(.*)")
    if variable and not tracking.is_tracked(value) then
      local file, key = key_of(variable, info, owner, way)
      key = add_field(file, key, value[variable])
      forward(value, variable, file, key)
      changing[#changing + 1] = { file, key }
    elseif not seen_upvalues[id] and (value == nil or templates.is_data(value)
      or type(value) == "function" or type(value) == "thread") then
      local file, key = key_of(name, info, owner, way)
      file.constants[add_constant(file, key, value)] = { fn, index }
    end
    -- Holding the function keeps the id from being used again.
    seen_upvalues[id] = seen_upvalues[id] or fn
  end
end

local function index_all(fields, gives_names)
  local files, keys = {}, {}
  for _, field in ipairs(fields) do
    if not keys[field[1]] then files[#files + 1], keys[field[1]] = field[1], {} end
    table.insert(keys[field[1]], field[2])
  end
  for _, file in ipairs(files) do templates.index(file, keys[file], gives_names) end
  for _, field in ipairs(fields) do
    local node = field[3] and nodes[field[1].template[field[2]]]
    if node and node.record == field[1] then node.aliased = true end
  end
end

local function follow_all()
  while constants[1] or functions[1] or changing[1] or unnamed[1] do
    local found
    if constants[1] then
      found, constants = constants, {}
      index_all(found, true)
    elseif functions[1] then
      found, functions = functions, {}
      for _, item in ipairs(found) do add_upvalues(table.unpack(item)) end
    elseif changing[1] then
      found, changing = changing, {}
      index_all(found)
    else
      local file, key, value = table.unpack(table.remove(unnamed))
      local node = nodes[value]
      if node and node.record.batch == file.batch then node.aliased = true end
      if templates.is_data(value) and not tracking.is_tracked(value) or reach.is_closure(value) then
        add_constant(file, key, value)
        index_all({ table.remove(constants) })
      end
    end
  end
end

--- Finds the functions inside a value that only the kit holds, without saving its tables.
local function add_functions(file, label, root)
  local queue, seen = { { root, label } }, { [root] = true }
  for _, item in ipairs(queue) do
    local value, path = item[1], item[2]
    if type(value) == "function" then
      if not writer.tags[value] and blame.definition(value) then add_constant(file, path, value) end
    elseif not tracking.is_tracked(value) and not writer.class_names[value] then
      kept_tables[#kept_tables + 1] = value
      for _, key in ipairs(order.plain_keys(value)) do
        local inner = rawget(value, key)
        if (type(inner) == "table" or type(inner) == "function") and not seen[inner] then
          local name = type(inner) == "table" and rawget(inner, "id")
          seen[inner] = true
          queue[#queue + 1] = { inner, writer.path(path, type(name) == "string" and name or key) }
        end
      end
    end
  end
end

--- Has the variables of the functions in `value` saved, though no entity or variable leads to them.
function variables.keep(label, value)
  table.insert(running.roots, { label, value, is_kept = true })
end

--- Makes what the outermost running file has put in a library one of its constants.
function variables.add_root(path, value)
  local roots = unsealed[1].roots
  if type(value) == "function" or templates.is_data(value) then
    table.insert(roots, { path, value, is_kept = true })
  end
  if templates.is_data(value) then table.insert(roots, { path, value }) end
end

local function add_roots(file)
  for _, root in ipairs(file.roots) do
    if root.is_kept then
      add_functions(file, root[1], root[2])
    elseif type(root[2]) == "function" or templates.is_data(root[2]) then
      add_constant(file, root[1], root[2])
    end
  end
  file.roots = nil
end

local function take_globals(globals)
  for _, key in ipairs(templates.take(globals)) do
    table.insert(changing_globals[key] and changing or constants, { globals, key })
  end
end

local function take_class(record)
  entities.track_class(record)
  record.aliases_all = record.owner.aliases_all
  templates.index(record, templates.take(record), true)
  local class = tracking.metatable(record.entity)
  if class then LISTENER.metatable(class, record, "") end
end

--- Takes the templates of the files that have just run, and of the `records` that they declared,
--- each of an entity with `take`. Returns the files' records.
function variables.seal(records, take)
  local files = unsealed
  unsealed = {}
  templates.set_batch(LISTENER)
  for _, file in ipairs(files) do templates.take(file) end
  local function take_own(is_early)
    for _, record in ipairs(records) do
      if record.kind == "class" and record.owner.aliases_all == is_early then take_class(record) end
    end
    for _, file in ipairs(files) do
      if file.aliases_all == is_early then add_roots(file) end
    end
  end
  -- A module's tables must have the same homes whichever room's file requires it first.
  take_own(true)
  follow_all()
  for _, record in ipairs(records) do
    if not record.lean then take(record) end
  end
  take_own(false)
  for _, record in ipairs(records) do
    if record.shortcuts then take_globals(record) end
  end
  follow_all()
  for _, t in ipairs(kept_tables) do
    if nodes[t] then nodes[t].aliased = true end
  end
  templates.set_batch(nil)
  by_source, kept_tables = {}, {}
  return files
end

-- A local that never changes is saved only if its file took it from saved state.
hooks.on("load", function(record)
  for key in next, record.constants and record.touched or NONE do
    local upvalue, value = record.constants[key], contents_of(record.entity)[key]
    if upvalue and type(value) == "table" then debug.setupvalue(upvalue[1], upvalue[2], value) end
  end
end)

return variables
