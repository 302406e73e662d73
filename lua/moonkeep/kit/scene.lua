-- The room on show: arriving in it, rebuilding it after a load, and describing it in words.
local dry_run = require "moonkeep.persist.dry_run"
local engine = require "moonkeep.kit.engine"
local hooks = require "moonkeep.base.hooks"
local scheduler = require "moonkeep.kit.scheduler"
local spawning = require "moonkeep.kit.spawning"
local speech = require "moonkeep.kit.speech"
local world = require "moonkeep.kit.world"

local scene = {}

--- The name of the room whose `setup` ran last.
scene.room = nil

local FADE_MS = 250

local function tell(stage, name)
  if hooks.room then hooks.room(stage, name) end
end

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

local function description()
  local room, visible = world.get("room", scene.room), world.visible()
  local lines = { "== " .. world.label(room) .. " ==" }
  lines[#lines + 1] = type(room.look) == "string" and room.look or nil
  lines[#lines + 1] = listing("Here: ", visible, function(entity) return not entity.exit end)
  lines[#lines + 1] = listing("Exits: ", visible, function(entity) return entity.exit end)
  return table.concat(lines, "\n")
end

function scene.describe(again)
  speech.describe(hooks.run("lookup", description), again)
end

function scene.describe_inventory()
  speech.describe(listing("You carry: ", world.inventory(), world.label) or "You carry nothing.")
end

--- A real arrival in the room that the player's `room` names. Runs inside a script.
function scene.arrive()
  engine.stage.camera = nil
  local name = world.player.room
  tell("arrive", name)
  local room = set_up(name)
  if scene.room == name then
    tell("enter", name)
    scene.describe()
    if room.enter then room:enter() end
  end
  tell("entered", name)
end

--- Lets the room say its goodbyes, then fades it out. Runs inside a script.
function scene.depart()
  tell("leave", scene.room)
  local room = world.get("room", scene.room)
  if room.leave then room:leave() end
  local darkness = engine.stage.darkness or 0
  scheduler.perform { kind = "fade", from = darkness, to = 1, duration = FADE_MS }
end

--- Runs `fn` as a script whose writes are taken back. Returns its error, if it had one.
function scene.try(fn, fields_stand)
  local ok, problem
  dry_run(function() ok, problem = pcall(scheduler.start, fn) end, fields_stand)
  spawning.dismiss_stand_ins()
  return not ok and problem or nil
end

--- Runs the room's `setup` without its counting as an entry. Returns its error, if it had one.
function scene.rebuild(fields_stand)
  return scene.try(function()
    tell("rebuild", world.player.room)
    set_up(world.player.room)
  end, fields_stand)
end

return scene
