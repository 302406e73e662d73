-- `prefs`, the achievements and settings that outlive a game. The library keeps them as a Lua
-- program, which is read here as data: to merge it, and because an import may run no code.
local bytes = require "moonkeep.ported.bytes"
local environment = require "moonkeep.sandbox.environment"
local files = require "moonkeep.ported.files"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local lasting = require "moonkeep.ported.lasting"
local merging = require "moonkeep.instead.merging"
local order = require "moonkeep.base.order"

local preferences = {}

local FILE = "[saves]/prefs"
local MAX_DEPTH, UNSTORED_SECONDS = 50, 2
local LIBRARY_FIELDS = { key_name = true, nam = true, obj = true, system_type = true }
local CONSTRUCTORS = { code = true, list = true, std = true }
local EXPRESSION = merging.EXPRESSION

local function source_of(value)
  if type(value) == "string" then return string.format("%q", value) end
  if type(value) == "number" then return json.number(value) or "nil" end
  if type(value) ~= "table" then return tostring(value) end
  if getmetatable(value) == EXPRESSION then return value.source end
  local fields = {}
  for index, key in ipairs(order.plain_keys(value)) do
    fields[index] = "[" .. source_of(key) .. "] = " .. source_of(value[key])
  end
  return "{ " .. table.concat(fields, ", ") .. " }"
end

local function expression(source)
  return setmetatable({ source = source }, EXPRESSION)
end

function EXPRESSION.__index(parent, key)
  return expression(parent.source .. "[" .. source_of(key) .. "]")
end

function EXPRESSION.__newindex() end

function EXPRESSION.__call(callee, ...)
  if not CONSTRUCTORS[string.match(callee.source, "^[%w_]*")] then error "no data" end
  local arguments = { ... }
  for index = 1, select("#", ...) do arguments[index] = source_of(arguments[index]) end
  return expression(callee.source .. "(" .. table.concat(arguments, ", ") .. ")")
end

local function is_data(value, depth)
  if type(value) ~= "table" then return type(value) ~= "function" end
  if depth > MAX_DEPTH then return false end
  for key, item in next, value do
    if type(key) == "table" or not (is_data(key, 0) and is_data(item, depth + 1)) then
      return false
    end
  end
  return true
end

-- Runs the program where every global is only its own name. Nil if it holds more than data.
local function parse(source)
  local data = { obj = {} }
  -- STEAD3 writes a nil that hides a declared value.
  setmetatable(data, { __newindex = function(_, key, value)
    rawset(data, key, value == nil and expression "nil" or value)
  end })
  local globals = setmetatable({ prefs = data }, { __index = function(_, name)
    return expression(name)
  end })
  function globals.std(name)
    return name == "@prefs" and data or expression "std"(name)
  end
  local chunk = environment.compile(source or "", "=prefs", globals)
  if not (chunk and pcall(chunk) and is_data(data, 0)) then return nil end
  -- STEAD2 stores these of its own too, and runs the names in them.
  setmetatable(data, nil)
  data.obj, data.key_name = nil, nil
  return data
end

local function without_expressions(value)
  if type(value) ~= "table" then return value end
  if getmetatable(value) == EXPRESSION then return nil end
  local plain = {}
  for key, item in next, value do plain[key] = without_expressions(item) end
  return plain
end

--- Keeps someone else's `prefs` from running. Call it before the library takes `loadfile`.
function preferences.guard(env, imported)
  local loadfile = env.loadfile
  function env.loadfile(path, ...)
    if path ~= FILE or not (imported or files.at(FILE).foreign) then return loadfile(path, ...) end
    local source = files.read(FILE)
    local data = source and parse(source)
    return data and function()
      for key, value in env.pairs(without_expressions(data)) do env.prefs[key] = value end
    end
  end
end

local function plain_copy(value, depth)
  if type(value) == "function" or type(value) == "userdata" then return nil end
  if type(value) ~= "table" then return value end
  if getmetatable(value) or depth > MAX_DEPTH then return nil end
  local copy = {}
  for key, item in next, value do copy[key] = plain_copy(item, depth + 1) end
  return copy
end

local function in_memory(env)
  local prefs, copy = rawget(env, "prefs"), {}
  if type(prefs) ~= "table" then return copy end
  -- STEAD3 keeps an object's fields aside until they change.
  for _, fields in ipairs { rawget(prefs, "__ro") or {}, prefs } do
    for key, value in next, fields do
      local is_the_librarys = LIBRARY_FIELDS[key] or string.find(tostring(key), "^__")
      if not is_the_librarys then copy[key] = plain_copy(value, 1) end
    end
  end
  return copy
end

-- What the game's code declares, and this run's file and table as they were last shared.
local defaults, shared_source, shared_table = {}, nil, {}
local shared_at = 0

--- Call it once the game's files have run, and before the library loads `prefs`.
function preferences.begin(env)
  defaults, shared_source = in_memory(env), files.read(FILE)
  shared_table = nil
end

local function program_of(data)
  local lines = {}
  for index, key in ipairs(order.plain_keys(data)) do
    lines[index] = "prefs[" .. source_of(key) .. "] = " .. source_of(data[key]) .. "\n"
  end
  return table.concat(lines)
end

--- The newest program that any run has stored, or nil.
function preferences.newest()
  local key = bytes.to_text(FILE)
  local source = host.recall("files", key)
  if not (source and host.recall("merged_files", key)) then return source end
  return program_of(without_expressions(parse(source) or {}))
end

local function store_change(before, after)
  local stored = parse(preferences.newest()) or {}
  lasting.replace(FILE, program_of(merging.merge(before, after, stored, defaults)))
end

--- Passes over the changes so far, which a replay made.
function preferences.withhold(env)
  shared_source, shared_table = files.read(FILE), in_memory(env)
end

--- Gives other runs what has changed since the last call. INSTEAD stores `prefs` with every save,
--- so changes count even where the game does not store them. Unless `at_once`, one that closely
--- follows another waits a while, since a record may rise with every tick.
function preferences.share(env, at_once)
  local old_source, old_table = shared_source, shared_table
  local is_due = at_once or os.time() >= shared_at + UNSTORED_SECONDS
  if not is_due and files.read(FILE) == old_source then return end
  preferences.withhold(env)
  if shared_source ~= old_source then
    local before, after = parse(old_source), parse(shared_source)
    if not after or preferences.newest() == old_source then
      return lasting.replace(FILE, shared_source)
    end
    store_change(before or {}, after)
  elseif old_table and not merging.equal(old_table, shared_table) then
    store_change(old_table, shared_table)
    shared_at = os.time()
  end
end

--- For a game that starts itself again. `source` is what `newest` gave.
function preferences.take(source)
  files.replace(files.at(FILE, true), source)
end

--- Whether a game that starts again would miss what another run has stored.
function preferences.are_stale()
  return files.read(FILE) ~= preferences.newest()
end

files.keep_private(FILE)

return preferences
