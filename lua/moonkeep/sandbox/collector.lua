-- The collector runs at other times in a replay, and once more when the VM closes. So a game's
-- `__gc` is hidden from it, and runs only when the game itself asks for a collection.
local arguments = require "moonkeep.sandbox.arguments"
local hooks = require "moonkeep.base.hooks"
local tracking = require "moonkeep.base.tracking"

local collector = {}

-- A marker lives as long as its object, and its own `__gc` reports the death.
local markers, marked, dead = setmetatable({}, { __mode = "k" }), 0, {}
local ages = setmetatable({}, { __mode = "k" })
local MARKER = { __gc = function(marker) dead[#dead + 1] = marker end }

--- `setmetatable`, for arguments that have been checked.
function collector.set_metatable(t, metatable)
  local finalizer = _VERSION ~= "Lua 5.1" and metatable and rawget(metatable, "__gc")
  if not finalizer then return tracking.set_metatable(t, metatable) end
  marked = marked + 1
  markers[t] = markers[t] or setmetatable({ object = t, age = marked }, MARKER)
  rawset(metatable, "__gc", nil)
  local ok, problem = pcall(tracking.set_metatable, t, metatable)
  rawset(metatable, "__gc", finalizer)
  if not ok then error(problem, 0) end
  return t
end

-- Lua 5.1 looks for a `__gc` only as it collects, so the game sets a proxy's metamethods through a
-- stand-in for its metatable, which passes on all but that one.
local function new_proxy_metatable()
  local real, fields = {}, {}
  function real.__gc(proxy)
    dead[#dead + 1] = fields.__gc and { object = proxy, age = ages[proxy], fields = fields }
  end
  real.__metatable = setmetatable({}, {
    __index = fields,
    __newindex = function(_, key, value)
      fields[key] = value
      if key ~= "__gc" and key ~= "__metatable" then real[key] = value end
    end,
  })
  return real
end

--- `newproxy`
function collector.new_proxy(like)
  local proxy = newproxy()
  if not like then return proxy end
  if like ~= true and not ages[like] then
    arguments.bad(1, "newproxy", "boolean or proxy expected")
  end
  debug.setmetatable(proxy, like == true and new_proxy_metatable() or debug.getmetatable(like))
  marked = marked + 1
  ages[proxy] = marked
  return proxy
end

local UNSAVED = "a table's wait for its `__gc` is not saved, so after a load this collection "
  .. "would not run it. Call that function yourself."

local function collect()
  collectgarbage()
  local found = dead
  dead = {}
  table.sort(found, function(a, b) return a.age > b.age end)
  for _, marker in ipairs(found) do
    markers[marker.object] = nil
    if hooks.loss and tracking.is_tracked(marker.object) then hooks.loss(UNSAVED) end
    pcall(rawget(marker.fields or tracking.metatable(marker.object) or {}, "__gc"), marker.object)
  end
end

--- `collectgarbage`. The count is always 0, because the real one differs in a replay.
function collector.control(option)
  if option == nil or option == "collect" then collect() end
  return option == "step" or option == "isrunning" or 0
end

return collector
