-- The room on show: arriving in it, rebuilding it after a load, and describing it in words.
local engine = require "moonkeep.kit.engine"
local rehearse = require "moonkeep.persist.rehearsal"
local scheduler = require "moonkeep.kit.scheduler"
local spawning = require "moonkeep.kit.spawning"
local speech = require "moonkeep.kit.speech"
local world = require "moonkeep.kit.world"

local scene = {}

--- The name of the room whose `setup` ran last.
scene.room = nil

local FADE_MS = 250

local function set_up(name)
  for index = #scheduler.ambients, 1, -1 do scheduler.cancel(scheduler.ambients[index]) end
  scene.room = name
  local room = world.get("room", name)
  if room.setup then room:setup() end
  return room
end

local function listing(heading, list, test)
  local labels = {}
  for _, entity in ipairs(list) do
    if not entity.scenery and test(entity) then labels[#labels + 1] = world.label(entity) end
  end
  return labels[1] and heading .. table.concat(labels, ", ") .. "." or nil
end

function scene.describe(again)
  local room, visible = world.get("room", scene.room), world.visible()
  local lines = { "== " .. world.label(room) .. " ==" }
  lines[#lines + 1] = type(room.look) == "string" and room.look or nil
  lines[#lines + 1] = listing("Here: ", visible, function(entity) return not entity.exit end)
  lines[#lines + 1] = listing("Exits: ", visible, function(entity) return entity.exit end)
  speech.describe(table.concat(lines, "\n"), again)
end

function scene.describe_inventory()
  speech.describe(listing("You carry: ", world.inventory(), world.label) or "You carry nothing.")
end

--- A real arrival in the room that the player's `room` names. Runs inside a script.
function scene.arrive()
  engine.stage.camera = nil
  local name = world.player.room
  local room = set_up(name)
  if scene.room ~= name then return end
  scene.describe()
  if room.enter then room:enter() end
end

--- Lets the room say its goodbyes, then fades it out. Runs inside a script.
function scene.depart()
  local room = world.get("room", scene.room)
  if room.leave then room:leave() end
  local darkness = engine.stage.darkness or 0
  scheduler.perform { kind = "fade", from = darkness, to = 1, duration = FADE_MS }
end

--- Runs the room's `setup` without its counting as an entry. Returns its error, if it had one.
function scene.rebuild(fields_stand)
  local ok, problem
  rehearse(function()
    ok, problem = pcall(scheduler.start, function() set_up(world.player.room) end)
  end, fields_stand)
  spawning.dismiss_stand_ins()
  return not ok and problem or nil
end

return scene
