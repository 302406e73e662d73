-- A room's file may declare a global, or add to a library or to a table of an earlier file. That is
-- in no row, so a save names such files, and a load runs them before any row applies.
local entities = require "moonkeep.persist.entities"
local environment = require "moonkeep.sandbox.environment"
local files = require "moonkeep.kit.files"
local json = require "moonkeep.base.json"
local libraries = require "moonkeep.kit.libraries"
local resuming = require "moonkeep.kit.resuming"
local world = require "moonkeep.kit.world"

local additions = {}

-- In the order in which they ran.
local listed, is_listed = json.list(), {}

local function list_file()
  local file = files.outermost
  if file == "main.lua" or is_listed[file] then return end
  listed[#listed + 1], is_listed[file] = file, true
end

entities.on_addition(list_file)
libraries.on_addition(list_file)

resuming.keep("additions", function() return listed[1] and listed end, function() end)

--- Runs those files of a moment that the game still has.
function additions.run(moment)
  for _, file in ipairs(moment and moment.additions or {}) do
    local room, module = string.match(file, "^rooms/(.*)%."), string.match(file, "^(.*)%.")
    if room then
      world.open_room(room)
    elseif environment.find_file { file } then
      files.require((string.gsub(module, "/init$", "")))
    end
  end
end

return additions
