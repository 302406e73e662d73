-- What only one version of Lua has.
local arguments = require "moonkeep.sandbox.arguments"
local collector = require "moonkeep.sandbox.collector"
local environment = require "moonkeep.sandbox.environment"

local dialect = {}

local any_environment_changed = false

-- Level 1 is this function, and level 2 the library function that the game called.
local function function_at(target, name)
  if type(target) == "function" then return target end
  local level = arguments.whole(target, 1, name)
  if level < 0 then arguments.bad(1, name, "level must be non-negative") end
  local info = debug.getinfo(level + 2, "f") or arguments.bad(1, name, "invalid level")
  -- `return getfenv()` leaves no trace of its caller, but so far all have the same globals.
  if not info.func and name == "getfenv" and not any_environment_changed then return getfenv end
  return info.func or arguments.fail("no function environment for tail call at level " .. level)
end

-- Only functions that are not the game's have the real globals, which it must never see or change.
local function is_the_games(fn)
  return not rawequal(getfenv(fn), _G)
end

local function change_environment(fn, globals)
  any_environment_changed = true
  if is_the_games(fn) then return setfenv(fn, globals) end
  arguments.fail("'setfenv' cannot change environment of given object")
end

local function add_environments(env)
  function env.getfenv(target)
    local fn = function_at(target or 1, "getfenv")
    return is_the_games(fn) and getfenv(fn) or environment.globals
  end

  function env.setfenv(target, globals)
    arguments.table(globals, 2, "setfenv")
    if target ~= 0 then return change_environment(function_at(target, "setfenv"), globals) end
    environment.set_globals(globals)
  end
end

local function add_module(env)
  local loaded = env.package.loaded

  local function global_table(name)
    local parent = environment.globals
    for part in string.gmatch(name, "[^.]+") do
      if rawget(parent, part) == nil then parent[part] = {} end
      parent = rawget(parent, part)
      if type(parent) ~= "table" then
        arguments.fail("name conflict for module '" .. name .. "'")
      end
    end
    return parent
  end

  function env.module(name, ...)
    name = arguments.text(name, 1, "module")
    local module = type(loaded[name]) == "table" and loaded[name] or global_table(name)
    loaded[name] = module
    if module._NAME == nil then
      module._M, module._NAME, module._PACKAGE = module, name, string.match(name, ".*%.") or ""
    end
    change_environment(function_at(1, "module"), module)
    for _, option in ipairs { ... } do option(module) end
  end

  function env.package.seeall(module)
    arguments.table(module, 1, "seeall")
    if not getmetatable(module) then setmetatable(module, {}) end
    getmetatable(module).__index = environment.globals
  end
end

local function add_5_1(env)
  add_environments(env)
  add_module(env)
  env.newproxy = collector.new_proxy
  env.gcinfo = function() return 0 end
  local pairs = env.pairs

  function env.table.foreach(t, visit)
    for key, value in pairs(t) do
      local result = visit(key, value)
      if result ~= nil then return result end
    end
  end
end

local function new_warn(console)
  local is_on = false
  return function(...)
    local pieces = {}
    for at = 1, math.max(select("#", ...), 1) do
      pieces[at] = arguments.text(select(at, ...) or nil, at, "warn")
    end
    local control = not pieces[2] and string.match(pieces[1], "^@(.*)")
    if control == "on" or control == "off" then is_on = control == "on" end
    if is_on and not control and console.warn then
      console.warn("Lua warning: " .. table.concat(pieces) .. "\n")
    end
  end
end

local function not_greater(a, b)
  local is_greater = b < a
  return not is_greater
end

-- The usual builds of Lua 5.4 keep these parts of 5.3, and lupa's does not.
local function add_5_3(env)
  local exp, old, set_metatable = math.exp, env.math, env.setmetatable

  function env.setmetatable(t, metatable)
    local only_lt = type(metatable) == "table" and rawget(metatable, "__lt")
      and not rawget(metatable, "__le")
    if only_lt then rawset(metatable, "__le", not_greater) end
    return (set_metatable(t, metatable))
  end

  old.atan2 = math.atan
  function old.pow(x, y) return x ^ y end
  function old.log10(x) return math.log(x, 10) end
  function old.ldexp(x, exponent) return x * 2.0 ^ exponent end
  function old.frexp(x)
    if x == 0 or x - x ~= 0 then return x + 0.0, 0 end
    local exponent = math.floor(math.log(math.abs(x), 2))
    local fraction = x / 2.0 ^ exponent
    if math.abs(fraction) < 1 then return fraction, exponent end
    return fraction / 2, exponent + 1
  end
  function old.cosh(x) return (exp(x) + exp(-x)) / 2 end
  function old.sinh(x) return (exp(x) - exp(-x)) / 2 end
  function old.tanh(x) return 1 - 2 / (exp(2 * x) + 1) end
end

local function add_5_4(env, console)
  add_5_3(env)
  env.warn = new_warn(console)
  local pairs = env.pairs
  local function refuse(value) arguments.wrong_type(value, 1, "for iterator", "table") end

  -- It is the loop that complains, and not `pairs`.
  function env.pairs(...)
    local value = ...
    if select("#", ...) == 0 then arguments.bad(1, "pairs", "value expected") end
    if type(value) == "table" or rawget(debug.getmetatable(value) or {}, "__pairs") then
      return pairs(value)
    end
    return refuse, value, nil
  end
end

dialect.add_to = _VERSION == "Lua 5.1" and add_5_1 or add_5_4

return dialect
