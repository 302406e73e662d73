-- The room on show: arriving in it, its scenery, and describing it in words.
local bytecode = require "moonkeep.kit.scripts.bytecode"
local descriptions = require "moonkeep.kit.descriptions"
local dice = require "moonkeep.sandbox.dice"
local effects = require "moonkeep.base.effects"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local panels = require "moonkeep.kit.panels"
local recording = require "moonkeep.kit.scripts.recording"
local room_events = require "moonkeep.kit.room_events"
local scheduler = require "moonkeep.kit.scheduler"
local setups = require "moonkeep.kit.setups"
local speech = require "moonkeep.kit.speech"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"

local scene = {}

--- The name of the room whose `setup` ran last.
scene.room = nil

--- For a tool that puts a state in place by itself.
function scene.set_room(name)
  scene.room = name
end

local tell = recording.opaque("tell", function(stage, name)
  if hooks.room then hooks.room(stage, name) end
end)
scene.tell = tell

--- The room on show, as a script asks for it.
scene.current = recording.question("scene", function() return world.get("room", scene.room) end)

local function players_room()
  return world.get("room", world.player.room)
end
scene.players_room = players_room

-- The ambient scripts that the `setup` of a `panel` or a `cutaway` starts last as long as that.
hooks.on("script_start", function(script)
  local room = script.tape and script.tape.record.begins.setup
  local starter = not room and (script.parent or script.ambient and scheduler.current)
  if starter then script.panel, script.cutaway = starter.panel, starter.cutaway end
  if room and tracking.records[room].name ~= scene.room then
    script[panels.kind(room) and "panel" or "cutaway"] = room
  end
end)

--- Cancels the ambient scripts of a panel or a cutaway's room, or with none, of the player's room.
local function end_scenery(room)
  for index = #scheduler.ambients, 1, -1 do
    local script = scheduler.ambients[index]
    if (script.panel or script.cutaway) == room then scheduler.cancel(script) end
  end
end

--- A panel or a cutaway's room is no longer on show.
function scene.take_down(room)
  end_scenery(room)
  setups.forget(room)
end

local change_scene = recording.opaque("arrive", function()
  end_scenery(nil)
  scene.room = world.player.room
  local room = world.get("room", scene.room)
  if effects.allow "row" then
    engine.stage.camera = nil
    setups.arrive(room)
  end
  return room
end, players_room)

scheduler.define_beginning("setup", function(begins)
  return function() begins.setup:setup() end
end)

-- It is a script of its own, so that the functions that it makes owe nothing to how it came to run.
local function set_up()
  local room = change_scene()
  if room.setup then scheduler.together { setup = room } end
  return room
end

-- A load's dry run goes to the end of a `setup` that is under way, so it starts its scenery early.
local function cancel_early_start(fn, starter)
  for index = #scheduler.ambients, 1, -1 do
    local script = scheduler.ambients[index]
    if script.dry_run_of == starter.in_setup and bytecode.number(script.fn) == bytecode.number(fn)
    then
      return scheduler.cancel(script)
    end
  end
end

function scene.start_ambient(fn)
  local starter, is_real = scheduler.current or {}, effects.allow "row"
  if is_real and starter.in_setup then cancel_early_start(fn, starter) end
  local seed = scheduler.now * 64 + #scheduler.ambients
  return scheduler.start({ call = fn },
    { ambient = dice.seed({}, seed), dry_run_of = not is_real and starter.in_setup })
end

scene.describe = recording.opaque("describe", function(again)
  local cutaway = again and engine.stage.cutaway
  speech.describe(cutaway and descriptions.heading(cutaway)
    or hooks.run("lookup", descriptions.of_scene, scene.room), again)
end)

--- Shows the room of the player who has just been given control. Runs inside a script.
function scene.switch()
  tell("switch", tracking.contents(world.player).room)
  local room = set_up()
  if scene.current() == room then scene.describe() end
  tell("entered", tracking.records[room].name)
end

local room_left = recording.question("left", function()
  return scene.room and entities.named("room", scene.room).entity
end)

local function greet(room, from)
  for _, listener in ipairs(room_events.listeners.enter) do
    listener(room, from)
    if scene.current() ~= room then return end
  end
  if room.enter then room:enter(from) end
end

--- A real arrival in the room that the player's `room` names. Runs inside a script.
function scene.arrive()
  tell("arrive", tracking.contents(world.player).room)
  local from = room_left()
  local room = set_up()
  local name = tracking.records[room].name
  if scene.current() == room then
    tell("enter", name)
    scene.describe()
    greet(room, from)
  end
  tell("entered", name)
end

scheduler.define_action("fade", {
  begin = function(fade) fade.from = engine.stage.darkness or 0 end,
  finish = function(fade)
    if not fade.is_departure then engine.stage.darkness = fade.to > 0 and fade.to or nil end
  end,
})

--- For a dry run: starts the scenery of a room on show afresh.
function scene.set_up_again(room)
  if room ~= players_room() then
    end_scenery(room)
    return scheduler.together { setup = room }
  end
  tell("rebuild", tracking.contents(world.player).room)
  set_up()
end

return scene
