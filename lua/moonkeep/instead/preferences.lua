-- The library keeps `prefs` as a Lua program, which an imported save may not run in the game.
-- So that program gets a blank table and no globals, and only the data that it leaves is taken.
local environment = require "moonkeep.sandbox.environment"
local files = require "moonkeep.ported.files"

local preferences = {}

local FILE = "[saves]/prefs"

local function is_data(value, seen)
  if type(value) ~= "table" then return type(value) ~= "function" end
  if seen[value] then return true end
  seen[value] = true
  for key, item in next, value do
    if not (is_data(key, seen) and is_data(item, seen)) then return false end
  end
  return true
end

local function read()
  local data, source = { obj = {} }, files.read(FILE)
  local blank = { prefs = data, std = function(name) return name == "@prefs" and data or nil end }
  local chunk = source and environment.compile(source, "=prefs", blank)
  return chunk and pcall(chunk) and is_data(data, {}) and data or nil
end

--- Call it before the library takes `loadfile` from `env`.
function preferences.read_as_data(env)
  local loadfile = env.loadfile
  function env.loadfile(path, ...)
    if path ~= FILE then return loadfile(path, ...) end
    local data = read()
    return data and function()
      -- STEAD2 stores these of its own too, and runs the names in them.
      data.obj, data.key_name = nil, nil
      for key, value in env.pairs(data) do env.prefs[key] = value end
    end
  end
end

return preferences
