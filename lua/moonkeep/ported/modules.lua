-- `require`, `package`, `loadfile` and `dofile`, over the game's private files.
local arguments = require "moonkeep.sandbox.arguments"
local environment = require "moonkeep.sandbox.environment"
local files = require "moonkeep.ported.files"

local modules = {}

local gsub = string.gsub
local OLD = _VERSION == "Lua 5.1"
local SEARCHERS = OLD and "loaders" or "searchers"
local LIBRARIES = { "_G", "coroutine", "debug", "io", "math", "os", "package", "string", "table" }
-- Lua 5.1's searchers begin their own lines, and 5.4's leave that to `require`.
local LEAD = OLD and "\n\t" or ""
-- Lua 5.4 lets a loop of `require` fill its C stack. Filling Lua's own would take seconds.
local MAX_UNFINISHED_LOADS = OLD and 1 or 200

--- Each { name, message } that `require` could not find, even under `pcall`.
modules.missing = {}

local function literally(text)
  return (gsub(text, "%%", "%%%%"))
end

local function search_path(name, path, separator, replacement)
  name = arguments.text(name, 1, "searchpath")
  if separator ~= "" then
    name = gsub(name, gsub(separator or ".", "%p", "%%%0"), literally(replacement or "/"))
  end
  local tried = {}
  for template in string.gmatch(arguments.text(path, 2, "searchpath"), "[^;]+") do
    local candidate = gsub(template, "%?", literally(name))
    if files.read(candidate) then return candidate end
    tried[#tried + 1] = "no file '" .. candidate .. "'"
  end
  return nil, table.concat(tried, "\n\t")
end

-- Compiles one of the game's files to run in `env`, or gives nil and a message.
local function load_file(path, env)
  local source = files.read_code(path)
  if not source then return nil, "cannot open " .. path .. ": No such file or directory" end
  return environment.compile_file(source, path, env)
end

local function new_searchers(package)
  local function preloaded(name)
    if package.preload[name] then return package.preload[name], ":preload:" end
    return LEAD .. "no field package.preload['" .. name .. "']"
  end

  local function in_files(name)
    local path, tried = search_path(name, package.path)
    if not path then return LEAD .. tried end
    local chunk, problem = load_file(path, environment.globals)
    if chunk then return chunk, path end
    error("error loading module '" .. name .. "' from file '" .. path .. "':\n\t" .. problem, 0)
  end

  return { preloaded, in_files }
end

local function find_loader(package, name)
  local message = "module '" .. name .. "' not found:"
  for _, searcher in ipairs(package[SEARCHERS]) do
    local loader, found_at = searcher(name)
    if type(loader) == "function" then return loader, found_at end
    if type(loader) == "string" then message = message .. (OLD and "" or "\n\t") .. loader end
  end
  modules.missing[#modules.missing + 1] = { name = name, message = message }
  arguments.fail(message)
end

local function new_require(package)
  local loaded, unfinished = package.loaded, {}
  return function(name)
    name = arguments.text(name, 1, "require")
    if loaded[name] then return loaded[name] end
    if unfinished[name] == MAX_UNFINISHED_LOADS then
      arguments.fail("loop or previous error loading module '" .. name .. "'")
    end
    local loader, found_at = find_loader(package, name)
    unfinished[name] = (unfinished[name] or 0) + 1
    local result
    if OLD then result = loader(name) else result = loader(name, found_at) end
    unfinished[name] = nil
    if result ~= nil then loaded[name] = result end
    if loaded[name] == nil then loaded[name] = true end
    if OLD then return loaded[name] end
    return loaded[name], found_at
  end
end

--- Call it once `env` has its other libraries.
function modules.add_to(env)
  local package = {
    config = "/\n;\n?\n!\n-\n",
    cpath = "",
    loaded = { utf8 = env.utf8 },
    loadlib = function() return nil, "Moonkeep loads no C libraries", "absent" end,
    path = "./?.lua;./?/init.lua",
    preload = {},
    searchpath = not OLD and search_path or nil,
  }
  package[SEARCHERS] = new_searchers(package)
  env.package, env.require = package, new_require(package)
  for _, name in ipairs(LIBRARIES) do package.loaded[name] = env[name] end

  local function loadfile(path, _, ...)
    path = arguments.text(path, 1, "loadfile")
    if select("#", ...) > 0 and not OLD then return load_file(path, (...)) end
    return load_file(path, environment.globals)
  end

  function env.dofile(path)
    local chunk, problem = loadfile(path)
    if not chunk then error(problem, 0) end
    return chunk()
  end

  env.loadfile = loadfile
end

return modules
