-- The globals that every game starts from: pure functions only, and deterministic ones.
-- Each driver adds its own `print`, `require`, `io`, clocks and `math.random`.
local arguments = require "moonkeep.sandbox.arguments"
local collector = require "moonkeep.sandbox.collector"
local heap = require "moonkeep.base.heap"
local host = require "moonkeep.base.host"
local looks = require "moonkeep.base.looks"
local order = require "moonkeep.base.order"
local printing = require "moonkeep.sandbox.printing"
local tracking = require "moonkeep.base.tracking"

local environment = {}

local FUNCTIONS = {
  "_VERSION", "assert", "error", "ipairs", "pcall", "rawequal", "select", "tonumber", "type",
  "unpack", "xpcall",
}
local LIBRARIES = { "coroutine", "math", "string", "table", "utf8" }

--- The globals that newly loaded code gets. Only `setfenv(0, t)` changes them.
environment.globals = nil

function environment.set_globals(globals)
  environment.globals = globals
end

local contents_of, metatable_of = tracking.contents, tracking.metatable

local function copy(library)
  local result = {}
  for name, value in next, library do result[name] = value end
  return result
end

local function next_key(t, key)
  arguments.table(t, 1, "next")
  if not tracking.is_observed(t) then
    local contents = contents_of(t)
    return order.next(contents, key, rawequal(contents, t))
  end
  local following = tracking.seen(t, tracking.NEXT, (order.next(contents_of(t), key)))
  if following == nil then return nil end
  return following, tracking.get(t, following)
end

--- By each iterator that `pairs` has given, all of its state: { of, keys, at }.
environment.iterations = setmetatable({}, { __mode = "k" })

local function new_iterator(iteration)
  local function iterator(state, previous)
    local t, keys, at = iteration.of, iteration.keys, iteration.at
    -- Games also keep this iterator and call it out of turn, as they may with the real `next`.
    if not (rawequal(previous, keys[at]) and rawequal(state, t)) then
      return next_key(state or t, previous)
    end
    for index = at + 1, #keys do
      local value = tracking.get(t, keys[index])
      if value ~= nil then
        iteration.at = index
        return keys[index], value
      end
    end
    return nil
  end
  if tracking.enabled then environment.iterations[iterator] = iteration end
  return iterator
end

local function add_ordered_iteration(env)
  env.next = next_key

  function env.pairs(t)
    local metatable = _VERSION ~= "Lua 5.1" and metatable_of(t)
    local custom = type(metatable) == "table" and rawget(metatable, "__pairs")
    if custom then return custom(t) end
    arguments.table(t, 1, "pairs")
    local contents = contents_of(t)
    local keys = tracking.seen(t, tracking.KEYS, order.keys(contents, rawequal(contents, t)))
    return new_iterator { of = t, keys = keys, at = 0 }, t, nil
  end

  function env.table.sort(list, less)
    arguments.table(list, 1, "sort")
    if less == nil then
      arguments.delegate("sort", order.sort, list)
    else
      order.sort(list, less)
    end
  end

  for _, name in ipairs { "create", "wrap" } do
    env.coroutine[name] = function(body)
      if type(body) ~= "function" then arguments.wrong_type(body, 1, name, "function") end
      return looks.note_birth(coroutine[name](body))
    end
  end
end

-- A tracked table keeps its contents elsewhere, which raw access must not reveal.
local function add_raw_access(env)
  function env.rawget(t, key)
    arguments.table(t, 1, "rawget")
    return tracking.get(t, key)
  end

  function env.rawset(t, key, value)
    arguments.table(t, 1, "rawset")
    tracking.set(t, key, value)
    return t
  end

  env.rawlen = rawlen and function(value)
    return tracking.is_tracked(value) and tracking.length(value) or rawlen(value)
  end

  function env.getmetatable(value)
    local metatable = tracking.seen(value, tracking.METATABLE, metatable_of(value))
    local shown = metatable and rawget(metatable, "__metatable")
    if shown == nil then return metatable end
    return shown
  end

  function env.setmetatable(t, metatable)
    arguments.table(t, 1, "setmetatable")
    if metatable ~= nil and type(metatable) ~= "table" then
      arguments.wrong_type(metatable, 2, "setmetatable", "nil or table")
    end
    local old = metatable_of(t)
    if old and rawget(old, "__metatable") ~= nil then
      arguments.fail("cannot change a protected metatable")
    end
    return collector.set_metatable(t, metatable)
  end
end

--- Compiles source text, never bytecode, to run in `env`. Returns nil and a message on failure.
function environment.compile(source, chunkname, env)
  if string.byte(source) == 27 then return nil, "Moonkeep does not load compiled Lua (bytecode)" end
  if not setfenv then return load(source, chunkname, "t", env) end
  local chunk, problem = loadstring(source, chunkname)
  return chunk and setfenv(chunk, env), problem
end

--- As `compile`, for a file's bytes, which may begin with a byte-order mark or a #! line.
function environment.compile_file(source, name, env)
  if string.find(source, "^\255\254") or string.find(source, "^\254\255") then
    return nil, name .. ":1: the file is UTF-16 text. Save it as UTF-8."
  end
  source = string.gsub(string.gsub(source, "^\239\187\191", ""), "^#[^\n]*", "")
  return environment.compile(source, "@" .. name, env)
end

local function read_pieces(reader)
  local pieces = {}
  for piece in reader do
    if piece == "" then break end
    if type(piece) ~= "string" then arguments.fail("reader function must return a string") end
    pieces[#pieces + 1] = piece
  end
  return table.concat(pieces)
end

local function rewrite(source) return source end

--- Takes a function through which each text that the game gives to `load` passes.
function environment.set_rewriter(fn)
  rewrite = fn
end

local function add_load(env)
  function env.load(chunk, chunkname, _, ...)
    if type(chunk) == "function" then
      local ok, result = pcall(read_pieces, chunk)
      if not ok then return nil, result end
      chunk, chunkname = result, chunkname or "=(load)"
    end
    local source = arguments.text(chunk, 1, "load")
    local globals = environment.globals
    if select("#", ...) > 0 and not setfenv then globals = ... end
    local fn, problem = environment.compile(source, chunkname, globals)
    if not fn then return nil, problem end
    local text = rewrite(source)
    return text ~= source and environment.compile(text, chunkname or source, globals) or fn
  end

  env.loadstring = loadstring and env.load
end

--- The first of `names` that the game's folder has: its name, bytes and checksum.
function environment.find_file(names)
  for _, name in ipairs(names) do
    local source, checksum = host.read("game", name)
    if source then return name, source, checksum end
  end
end

--- A new table of globals. From now on, every string's methods come from its `string`.
function environment.new()
  -- Python adopts the user's locale, in which `%a` and `upper` can take in bytes above 127.
  os.setlocale("C")
  local env = {}
  for _, name in ipairs(FUNCTIONS) do env[name] = _G[name] end
  for _, name in ipairs(LIBRARIES) do env[name] = _G[name] and copy(_G[name]) end
  env._G, env.string.dump, env.math.random, env.math.randomseed = env, nil, nil, nil
  env.os, env.collectgarbage = { difftime = os.difftime }, collector.control
  env.tostring, environment.globals = printing.tostring, env
  heap.set_globals(env)
  if _VERSION ~= "Lua 5.1" then env.string.format = printing.format end
  getmetatable("").__index = env.string
  add_ordered_iteration(env)
  add_raw_access(env)
  add_load(env)
  return env
end

return environment
