-- Adds the nearest known name to Lua's own errors about a nil one.
local entities = require "moonkeep.persist.entities"
local files = require "moonkeep.kit.files"
local host = require "moonkeep.base.host"
local tracking = require "moonkeep.base.tracking"

local function add_keys(known, t)
  for key in next, t or {} do known[key] = true end
end

local function members()
  local known = {}
  for _, methods in next, entities.methods do add_keys(known, methods) end
  for _, kind in ipairs { "global", "player", "npc" } do
    for _, record in next, entities.all[kind] do add_keys(known, record.fields) end
  end
  return known
end

return function(message)
  local sort, name = string.match(message, "a nil value %((%a+) '([%w_]+)'%)$")
  if sort ~= "global" and sort ~= "method" and sort ~= "field" then return message end
  if sort == "method" and entities.methods.npc[name] then
    return message .. ". Only the player and NPCs have it. To move a thing, set its room, x and y."
  end
  local known = sort == "global" and tracking.contents(files.env) or members()
  local suggestion = rawget(known, name) == nil and host.suggest(name, known) or ""
  if suggestion == "" and sort == "global" then
    suggestion = " If it is a local, declare it above the function that uses it."
  end
  return suggestion == "" and message or message .. "." .. suggestion
end
