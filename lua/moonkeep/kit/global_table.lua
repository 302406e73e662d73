-- Makes a game's table of globals an entity, so that they are saved as its fields.
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"

local UNDECLARED = 'there is no global "%s". Give it a first value at the top level of main.lua, '
  .. "or write `local %s`."

--- Takes the globals once they hold the API. Returns their record.
return function(env)
  local record = entities.adopt_globals(env)
  -- The API is read straight from `shortcuts`, until the game takes one of its names.
  local fields, shortcuts, declared = record.fields, record.shortcuts, {}
  for name, value in next, fields do
    shortcuts[name], declared[name] = value, true
    if type(value) == "table" then templates.exclude(value) end
  end

  setmetatable(shortcuts, {
    __index = function(_, name)
      if hooks.read and name ~= nil then hooks.read(env, name) end
      local value = fields[name]
      if value == nil and name == "persist" and record.name ~= "_G" then
        return function() entities.persist(record) end
      end
      return tracking.index(record.class, env, name, value)
    end,
  })

  local function assign(_, name, value)
    local custom = record.class and rawget(record.class, "__newindex")
    custom = custom and tracking.get(env, name) == nil and custom
    if type(custom) == "function" then return custom(env, name, value) end
    local is_known = declared[name] or record.touched[name] or fields[name] ~= nil
    if not (is_known or entities.declaring or record.class or record.name ~= "_G") then
      error(string.format(UNDECLARED, tostring(name), tostring(name)), 0)
    end
    declared[name] = true
    tracking.set(env, name, value)
  end

  setmetatable(env, { __index = shortcuts, __newindex = assign })
  return record
end
