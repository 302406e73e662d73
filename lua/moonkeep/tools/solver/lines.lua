-- What a line of the game's code does, as the host's parser reads it: see solve/lines.py.
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"

local known = {}

---@param place string|nil "file:line"
---@return { appends: boolean, counters: table }
return function(place)
  place = place or ":0"
  known[place] = known[place] or json.decode((host.read("lines", place)))
  return known[place]
end
