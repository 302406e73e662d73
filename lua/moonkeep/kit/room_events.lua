-- on("enter", fn) and on("leave", fn): functions that hear of every room.
local api = require "moonkeep.kit.api"
local declarations = require "moonkeep.kit.declarations"
local files = require "moonkeep.kit.files"
local host = require "moonkeep.base.host"

local room_events = {}

--- The functions for each event, as they were given. main.lua gives them again at every load.
room_events.listeners = { enter = {}, leave = {} }

---@param event "enter"|"leave"
---@param listener fun(room: table, other: table|nil)
local function on(event, listener)
  declarations.check_in_main "on"
  if not room_events.listeners[event] then
    error(string.format('on takes "enter" or "leave", not "%s".%s',
      tostring(event), host.suggest(tostring(event), room_events.listeners)), 0)
  elseif type(listener) ~= "function" then
    error(string.format('write on("%s", function(room, other) ... end)', event), 0)
  end
  files.keep("on " .. event, listener)
  table.insert(room_events.listeners[event], listener)
end

api.define_global("on", on)

return room_events
