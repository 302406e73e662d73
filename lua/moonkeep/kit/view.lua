-- What there is to see, for the window and for screenshots.
local clock = require "moonkeep.kit.clock"
local dialogue = require "moonkeep.kit.dialogue"
local engine = require "moonkeep.kit.engine"
local json = require "moonkeep.base.json"
local scheduler = require "moonkeep.kit.scheduler"
local story = require "moonkeep.kit.story"
local tracking = require "moonkeep.base.tracking"
local verbs = require "moonkeep.kit.verbs"
local walking = require "moonkeep.kit.walking"
local world = require "moonkeep.kit.world"

local view = {}

local ROOM_FIELDS = { "background", "walk", "scale" }
local FIGURE_FIELDS = {
  "x", "y", "facing", "image", "sprite", "animation", "depth", "area", "icon", "color", "scenery",
}
local DEEPEST_FIELD = 4

--- How the window names an entity.
function view.ref(entity)
  local record = tracking.records[entity]
  return record.kind .. ":" .. record.name
end

local function plain(value, depth)
  if type(value) ~= "table" then return type(value) ~= "function" and value or nil end
  if depth > DEEPEST_FIELD or tracking.records[value] then return nil end
  local copy = {}
  for key, item in next, tracking.contents(value) do copy[key] = plain(item, depth + 1) end
  return copy
end

local function picture(entity, names)
  local shown = { label = world.label(entity) }
  for _, name in ipairs(names) do shown[name] = plain(entity[name], 1) end
  return shown
end

local function figure(entity)
  local shown = picture(entity, FIGURE_FIELDS)
  shown.ref, shown.kind, shown.verbs = view.ref(entity), tracking.records[entity].kind, json.list()
  for _, verb in ipairs(verbs.ALL) do
    if verbs.handles(entity, verb) then table.insert(shown.verbs, verb) end
  end
  return shown
end

local function add_action(seen, figures, script)
  local action = script.action
  local actor, shown = action.actor, figures[action.actor]
  if action.kind == "say" then
    table.insert(seen.lines, {
      ref = actor and view.ref(actor), speaker = actor and world.label(actor), text = action.text,
      color = actor and plain(actor.color, 1), ambient = script.ambient ~= nil,
      began = action.began, ends = action.ends,
    })
  elseif action.kind == "fade" then
    seen.fade = { from = action.from, to = action.to, began = action.began, ends = action.ends }
  elseif shown and action.path and not action.interrupted then
    shown.walk = { path = walking.ahead(action), began = scheduler.now, ends = action.ends }
  elseif shown and action.animation then
    shown.playing = { animation = action.animation, began = action.began, ends = action.ends }
  end
end

function view.now()
  local player, stage = world.player, engine.stage
  local room = world.get("room", player.room)
  local seen = {
    now = scheduler.now - clock.pause, room = picture(room, ROOM_FIELDS),
    figures = json.list(), inventory = json.list(), lines = json.list(), options = json.list(),
    busy = story.busy() or story.ended() ~= nil, cutscene = story.in_cutscene(),
    camera = tracking.records[stage.camera] and view.ref(stage.camera) or stage.camera,
    music = stage.music and { file = stage.music, volume = stage.volume },
    fade = stage.darkness and { from = 1, to = 1, began = 0, ends = 0 },
  }
  seen.room.name, seen.room.look = player.room, type(room.look) == "string" and room.look or nil
  local figures, visible = {}, world.visible()
  if not player.hidden then table.insert(visible, player) end
  for index, entity in ipairs(visible) do
    figures[entity] = figure(entity)
    seen.figures[index] = figures[entity]
  end
  for index, thing in ipairs(world.inventory()) do seen.inventory[index] = figure(thing) end
  for _, script in ipairs(scheduler.ambients) do add_action(seen, figures, script) end
  for _, script in ipairs(scheduler.stories) do add_action(seen, figures, script) end
  local asking = dialogue.waiting()
  for index, option in ipairs(asking and asking.action.options or {}) do
    seen.options[index] = { id = option.id, text = option[1] }
  end
  return seen
end

return view
