-- What there is to see, for the window and for screenshots.
local api = require "moonkeep.kit.api"
local clock = require "moonkeep.kit.clock"
local commands = require "moonkeep.kit.commands"
local engine = require "moonkeep.kit.engine"
local input = require "moonkeep.kit.input"
local json = require "moonkeep.base.json"
local scheduler = require "moonkeep.kit.scheduler"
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

--- The verbs that a click offers, the most particular first. A lone one needs no asking.
local function offered_verbs(entity, carried)
  local names = {}
  for index = #verbs.targeted, 1, -1 do
    local verb = verbs.targeted[index]
    local fits = verb ~= verbs.for_anything and not (carried and verb.not_carried)
    if fits and commands.handles(entity, verb.name) then names[#names + 1] = verb.name end
  end
  if #names ~= 1 then names[#names + 1] = verbs.for_anything.name end
  return names
end

local function figure(entity, carried)
  local shown = picture(entity, FIGURE_FIELDS)
  shown.ref, shown.kind = view.ref(entity), tracking.records[entity].kind
  shown.verbs, shown.exit = offered_verbs(entity, carried), entity.exit and true or nil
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
  local room = stage.cutaway or world.get("room", player.room)
  local name = tracking.records[room].name
  local seen = {
    now = scheduler.now - clock.pause, room = picture(room, ROOM_FIELDS),
    figures = json.list(), inventory = json.list(), lines = json.list(), options = json.list(),
    busy = not input.wanted(), cutscene = input.held "cutscene" ~= nil,
    verbs = {}, look_verb = verbs.for_anything.name, item_verb = verbs.for_items.name,
    camera = tracking.records[stage.camera] and view.ref(stage.camera) or stage.camera,
    music = stage.music and { file = stage.music, volume = stage.volume },
    fade = stage.darkness and { from = 1, to = 1, began = 0, ends = 0 },
  }
  seen.room.name, seen.room.look = name, type(room.look) == "string" and room.look or nil
  for _, verb in ipairs(verbs.targeted) do
    local shown = { name = verb.name, label = verb.label, preposition = verb.preposition }
    table.insert(seen.verbs, 1, shown)
  end
  local figures, visible = {}, world.visible(name)
  if not player.hidden and player.room == name then table.insert(visible, player) end
  for index, entity in ipairs(visible) do
    figures[entity] = figure(entity)
    seen.figures[index] = figures[entity]
  end
  for index, thing in ipairs(world.inventory()) do seen.inventory[index] = figure(thing, true) end
  for _, script in ipairs(scheduler.ambients) do add_action(seen, figures, script) end
  for _, script in ipairs(scheduler.stories) do add_action(seen, figures, script) end
  local asking = input.chooser()
  for index, option in ipairs(asking and asking.action.options or {}) do
    seen.options[index] = { id = option.id, text = option[1] }
  end
  seen.prompt = asking and asking.action.prompt
  for _, add in ipairs(api.views) do add(seen, figures) end
  return seen
end

return view
