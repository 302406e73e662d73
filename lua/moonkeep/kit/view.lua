-- What there is to see, for the window and for screenshots.
local api = require "moonkeep.kit.api"
local clock = require "moonkeep.kit.clock"
local commands = require "moonkeep.kit.commands"
local engine = require "moonkeep.kit.engine"
local game_verbs = require "moonkeep.kit.game_verbs"
local input = require "moonkeep.kit.input"
local json = require "moonkeep.base.json"
local panels = require "moonkeep.kit.panels"
local scheduler = require "moonkeep.kit.scheduler"
local sprites = require "moonkeep.kit.sprites"
local tracking = require "moonkeep.base.tracking"
local translation = require "moonkeep.kit.translation"
local verbs = require "moonkeep.kit.verbs"
local voice = require "moonkeep.kit.voice"
local walks = require "moonkeep.kit.walks"
local world = require "moonkeep.kit.world"

local view = {}

local ROOM_FIELDS = { "background", "scale" }
local FIGURE_FIELDS = {
  "x", "y", "facing", "image", "sprite", "animation", "depth", "area", "icon", "color", "scenery",
  "visuals",
}
local PANEL_FIELDS = { "background", "x", "y" }
local NONE = {}

local plain, show = sprites.plain, translation.show

local function picture(entity, names)
  local shown = { label = world.shown_label(entity) }
  for _, name in ipairs(names) do shown[name] = plain(entity[name]) end
  return shown
end

--- The verbs that a click offers, the most particular first. A lone one needs no asking.
local function add_verbs(shown, entity, carried, room)
  local settled, look = commands.click_verb(entity, room), verbs.for_anything()
  local all = commands.handled(entity, carried)
  local lone = settled and settled.name or #all == 1 and all[1]
  all[#all + 1] = look and look.name
  shown.all_verbs, shown.default_verb = json.list(all), settled and settled.name
  shown.verbs = json.list(lone and { lone } or { table.unpack(all) })
  shown.acts = carried and settled and not settled.preposition or nil
end

--- For each item, those of the game's own two-thing verbs that have a handler on this figure.
local function item_verbs(entity)
  local by_item
  for _, verb in ipairs(verbs.targeted) do
    local is_offered = not (verb.field or game_verbs.selected())
    for _, item in ipairs(is_offered and world.items_at_hand() or NONE) do
      local outline = item ~= entity and commands.outline(verb, entity, item)
      if outline and (outline.handler or outline.is_gift) then
        local ref, usual = world.ref(item), verbs.for_items()
        local has_usual = usual.field and commands.outline(usual, entity, item).handler
        by_item = by_item or {}
        by_item[ref] = by_item[ref] or { has_usual and usual.name or nil }
        table.insert(by_item[ref], verb.name)
      end
    end
  end
  return by_item
end

local function figure(entity, carried, room)
  local shown = picture(entity, FIGURE_FIELDS)
  shown.ref, shown.kind = world.ref(entity), tracking.records[entity].kind
  shown.exit, shown.item_verbs = entity.exit and true or nil, item_verbs(entity)
  add_verbs(shown, entity, carried, room)
  return shown
end

local function panel(room, figures)
  local shown, name = picture(room, PANEL_FIELDS), tracking.records[room].name
  shown.name, shown.kind, shown.figures = name, panels.kind(room), json.list()
  shown.look = type(room.look) == "string" and show(room.look) or nil
  for index, entity in ipairs(world.visible(name)) do
    local own = figure(entity, false, room)
    own.text, own.draggable = entity.text and show(entity.text), entity.drag and true or nil
    own.shortcut = type(entity.shortcut) == "string" and string.lower(entity.shortcut) or nil
    shown.figures[index], figures[entity] = own, own
  end
  return shown
end

local function add_controls(seen)
  local selected, look, closeup = game_verbs.selected(), verbs.for_anything(), panels.closeup()
  local for_items = selected and selected.preposition and selected or verbs.for_items()
  seen.verbs, seen.players, seen.player = json.list(), json.list(), world.ref(world.player)
  for _, verb in ipairs(verbs.targeted) do
    table.insert(seen.verbs, 1, {
      name = verb.name, label = show(verb.label), preposition = show(verb.preposition),
      needs_item = not verb.field or nil,
    })
  end
  seen.verb, seen.look_verb = selected and selected.name, look and look.name
  seen.item_verb = for_items and for_items.name
  seen.inventory_hidden = closeup and closeup.inventory == false or nil
  seen.takes_clicks = closeup and (input.wanted() == "command" or input.queues_clicks()) or nil
  local choices = world.selectable_players()
  local has_a_choice = choices[2] or choices[1] ~= world.player
  for index, player in ipairs(has_a_choice and choices or {}) do
    seen.players[index] = figure(player)
  end
end

--- A spoken line: { actor, text, began, ends }.
function view.line(line, is_ambient)
  local actor = line.actor
  local shown = {
    ref = actor and world.ref(actor), speaker = actor and world.shown_label(actor),
    text = show(line.text), color = actor and plain(actor.color), ambient = is_ambient,
    portrait = actor and plain(actor.portrait), began = line.began, ends = line.ends,
  }
  local now = scheduler.now - clock.pause
  shown.clip, shown.clip_at, shown.mouth = voice.playback(line, now, clock.rate())
  return shown
end

local function add_action(seen, figures, script)
  local action = script.action
  local shown = figures[action.actor]
  if action.kind == "say" then
    table.insert(seen.lines, view.line(action, script.ambient ~= nil))
  elseif action.kind == "fade" then
    seen.fade = { from = action.from, to = action.to, began = action.began, ends = action.ends }
  elseif shown and action.path and not action.interrupted then
    shown.walk = {
      path = walks.ahead(action), began = scheduler.now, ends = action.ends, set_out = action.began,
    }
  elseif shown and action.animation then
    shown.playing = { animation = action.animation, began = action.began, ends = action.ends }
  end
end

-- While a load gives a line again, what moves stays where it was saved, and loops go on from there.
local function add_pause(seen)
  if clock.pause == 0 then return end
  seen.held_until, seen.loops_began = scheduler.now, 0
  for _, script in ipairs(scheduler.stories) do
    local line = script.action.kind == "say" and script.action
    seen.loops_began = math.min(seen.loops_began, line and line.began - scheduler.now or 0)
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
    camera = tracking.records[stage.camera] and world.ref(stage.camera) or plain(stage.camera),
    music = stage.music and { file = stage.music, volume = stage.volume },
    fade = stage.darkness and { from = 1, to = 1, began = 0, ends = 0 },
  }
  seen.room.name, seen.room.look = name, type(room.look) == "string" and show(room.look) or nil
  add_controls(seen)
  local figures, visible = {}, world.visible(name)
  if not player.hidden and player.room == name then table.insert(visible, player) end
  for index, entity in ipairs(visible) do
    figures[entity] = figure(entity)
    seen.figures[index] = figures[entity]
  end
  for index, item in ipairs(world.items_at_hand()) do seen.inventory[index] = figure(item, true) end
  seen.panels = json.list()
  for _, shown in ipairs(panels.shown()) do
    local is_covered = stage.cutaway and panels.kind(shown) == "closeup"
    seen.panels[#seen.panels + 1] = not is_covered and panel(shown, figures) or nil
  end
  for _, script in ipairs(scheduler.ambients) do add_action(seen, figures, script) end
  for _, script in ipairs(scheduler.stories) do add_action(seen, figures, script) end
  local asking = input.chooser()
  for index, option in ipairs(asking and asking.action.options or {}) do
    seen.options[index] = { id = option.id, text = show(option[1]) }
  end
  seen.prompt = asking and show(asking.action.prompt)
  add_pause(seen)
  for _, add in ipairs(api.views) do add(seen, figures) end
  return seen
end

return view
