-- Runs a kit game's files. A top level only declares: when it ends, what it declared is sealed as
-- templates, and the saved rows are applied over them.
local adopt_globals = require "moonkeep.kit.global_table"
local api = require "moonkeep.kit.api"
local blame = require "moonkeep.base.blame"
local check_encoding = require "moonkeep.kit.encoding"
local entities = require "moonkeep.persist.entities"
local environment = require "moonkeep.sandbox.environment"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local libraries = require "moonkeep.kit.libraries"
local loading = require "moonkeep.persist.loading"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local variables = require "moonkeep.kit.variables"

local files = {}

--- The game's globals.
files.env = environment.new()
--- The room whose file is running, if one is.
files.room = nil
--- The file whose top level is running, or has run those that are.
files.outermost = nil
--- The names of the files that have been read, in order.
files.names = {}
--- Functions that finish main.lua's top level.
files.after_main = {}

local unsealed, promises, last_sequence = {}, {}, 0

--- Adds a record that the running file has declared.
function files.add(record)
  last_sequence = last_sequence + 1
  record.where, record.sequence = record.where or blame.caller(), last_sequence
  unsealed[#unsealed + 1], record.owner = record, variables.running()
  return record
end

--- Has the variables of the functions inside `value` saved, though only the kit holds it.
---@type fun(label: string, value: table|function)
files.keep = variables.keep

--- Calls `check` once the running files have ended, and blames this line if it raises an error.
function files.check_later(check, where)
  promises[#promises + 1] = { check = check, where = where or blame.caller() }
end

local function blaming(where, fn, ...)
  local ok, problem = pcall(fn, ...)
  if not ok then error(blame.describe(problem, where), 0) end
end

local function take(record)
  blaming(record.where, templates.take, record)
end

local function apply_rows(records)
  loading.fetch(records)
  for _, record in ipairs(records) do loading.apply(record) end
  for _, record in ipairs(records) do hooks.load(record) end
end

local held

--- Calls `fn`, and applies no row to what its files declare until it has ended.
function files.before_rows(fn)
  local records = {}
  held = records
  fn()
  held = nil
  tracking.unobserved(hooks.run, "file", apply_rows, records)
end

local function seal(leave_open)
  local records, checks = unsealed, promises
  unsealed, promises = {}, {}
  local sealed = variables.seal(records, take)
  if leave_open then return loading.ignore_rows() end
  for _, promise in ipairs(checks) do
    blaming(promise.where, hooks.run, "validate", promise.check, promise.where)
  end
  for _, record in ipairs(records) do
    if not record.lean then blaming(record.where, hooks.declare, record) end
  end
  table.move(sealed, 1, #sealed, #records + 1, records)
  if held then table.move(records, 1, #records, #held + 1, held) else apply_rows(records) end
end

-- What the host's rewrite found in each file, by its chunk's name. See kinds/kit/variables.py.
local rewritten = {}

--- Whether no upvalue of the file's functions can change.
---@param source string "@file", as debug.getinfo gives it
function files.is_rewritten(source)
  return rewritten[source] ~= nil
end

--- Whether a stack could take one call on that line for another.
---@param source string
---@param line integer
---@param callee? string with none, any two calls on the line count
function files.is_ambiguous(source, line, callee)
  if not rewritten[source] then return true end
  if not string.find(callee or "", "^[%a_][%w_]*$") then callee = "" end
  for _, name in ipairs(rewritten[source].ambiguous[tostring(line)] or {}) do
    if name == callee then return true end
  end
  return false
end

--- A file that assigns one of the kit's newer globals finds it nil, so `show = show or {}` works.
local function leave_to_game(name)
  local record = tracking.records[files.env]
  if not record then return rawset(files.env, name, nil) end
  if not rawget(record.shortcuts, name) then return end
  record.fields[name], record.shortcuts[name] = nil, nil
  if record.template then record.template[name] = nil end
end

local function compile(name, source)
  table.insert(files.names, name)
  local chunk, problem = environment.compile_file(source, name, files.env)
  if not chunk then error(problem, 0) end
  if not utf8.len(source) then check_encoding(name, source, chunk) end
  local text, facts = table.unpack(host.ask("rewrite", source))
  local with_cells = text == source and chunk
    or text and environment.compile_file(text, name, files.env)
  rewritten["@" .. name] = with_cells and json.decode(facts) or nil
  for _, global in ipairs((rewritten["@" .. name] or {}).assigned or {}) do
    if api.globals[global] then leave_to_game(global) end
  end
  return with_cells or chunk
end

-- The functions that a top level makes with `load` have variables too.
environment.set_rewriter(function(source)
  return entities.declaring and host.ask("rewrite", source)[1] or source
end)

local function run_file(module, chunk, is_module, ...)
  local facts = rewritten[debug.getinfo(chunk, "S").source]
  return variables.run(module, chunk, facts, is_module or false, ...)
end

--- Runs `fn` as the top level of the file `name`. With `leave_open`, no row is touched.
function files.top_level(name, room, fn, leave_open)
  return tracking.unobserved(hooks.run, "file", function()
    local outer, outer_room = entities.declaring, files.room
    if not outer then libraries.report_changes() end
    entities.set_declaring(name)
    files.room, files.outermost = room, outer and files.outermost or name
    local ok, result = xpcall(fn, blame.handler)
    entities.set_declaring(outer)
    files.room = outer_room
    if not ok then error(result, 0) end
    -- One file may run another, whose rows may refer back to the first.
    if not outer then
      libraries.declare_changes()
      seal(leave_open)
    end
    return result
  end)
end

local function with_globals(chunk)
  local globals = adopt_globals(files.env)
  files.add(globals)
  local main = entities.named("file", "main")
  globals.owner = main
  for _, record in ipairs(unsealed) do record.owner = main end
  libraries.take(globals.fields, main)
  run_file("main", chunk)
  for _, finish in ipairs(files.after_main) do finish() end
end

--- One of the game's files as a function, which is not to be run.
function files.compile(name)
  local source = host.read("game", name)
  if not source then error("there is no file " .. name, 0) end
  return compile(name, source)
end

--- The function that runs main.lua or a room's file.
function files.chunk(name)
  local chunk = files.compile(name)
  if name == "main.lua" then return function() with_globals(chunk) end end
  return function() run_file("rooms." .. string.match(name, "^rooms/(.*)%."), chunk) end
end

local modules, LOADING = {}, {}
-- The modules that are running, and the room whose things each module has declared.
local requiring, room_of = {}, {}

--- Notes that the running modules have declared something that is named after the running room.
function files.bind_to_room()
  for path, room in next, requiring do
    if room == files.room then room_of[path] = room end
  end
end

-- Rooms' files run in another order after a load, which would give the things other names.
local function check_same_room(name, path)
  if not (room_of[path] and files.room) then return end
  if room_of[path] ~= files.room then
    error(string.format('the module "%s" declares things of room "%s", so no other room\'s file '
      .. "can require it. Require it in main.lua, or use Thing.get.", name, room_of[path]), 0)
  end
  files.bind_to_room()
end

local function no_module(name, path)
  local folder, known = string.match(path, "^(.*)/") or "", {}
  for _, entry in ipairs(host.ask("list", "game", folder)) do
    local stem = string.match(entry, "^(.*)%.lua$")
    if stem then known[string.gsub(folder .. "/", "/", "."):gsub("^%.", "") .. stem] = true end
  end
  error(string.format('no module "%s": the game has no %s.lua.%s',
    name, path, host.suggest(name, known)), 0)
end

--- Runs one of the game's own files, once, and returns what it returned.
---@param name string such as "story.people", for story/people.lua
function files.require(name)
  if name == "moonkeep" then return files.env end
  local path = string.gsub(tostring(name), "%.", "/")
  if modules[path] == LOADING then error('the module "' .. name .. '" requires itself', 0) end
  check_same_room(name, path)
  if modules[path] ~= nil then return modules[path] end
  if string.find(path, "^rooms/") then
    error("a room's file runs by itself when the room is needed. Use Room.get.", 0)
  end
  local file, source = environment.find_file { path .. ".lua", path .. "/init.lua" }
  if not file then no_module(name, path) end
  modules[path] = LOADING
  local function run()
    requiring[path] = files.room
    local result = run_file(string.gsub(path, "/", "."), compile(file, source), true, name)
    requiring[path] = nil
    return result
  end
  local result
  if entities.declaring then result = run() else result = files.top_level(file, nil, run) end
  if result == nil then result = true end
  modules[path] = result
  return result
end

return files
