-- Closeup, Overlay, show and hide. panels.lua keeps which are open.
local api = require "moonkeep.kit.api"
local declarations = require "moonkeep.kit.declarations"
local descriptions = require "moonkeep.kit.descriptions"
local effects = require "moonkeep.base.effects"
local entities = require "moonkeep.persist.entities"
local fields = require "moonkeep.kit.fields"
local files = require "moonkeep.kit.files"
local hooks = require "moonkeep.base.hooks"
local panels = require "moonkeep.kit.panels"
local recording = require "moonkeep.kit.scripts.recording"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local speech = require "moonkeep.kit.speech"
local timers = require "moonkeep.kit.timers"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"

local showing = {}

local records = tracking.records

local NOUNS = { closeup = "a close-up", overlay = "an overlay" }

for _, title in ipairs { "Closeup", "Overlay" } do
  api.define_global(title, declarations.kind(title, function(name, given)
    local record = declarations.room(name, given)
    record.panel = string.lower(title)
    return record
  end, "room"))
end

-- Elsewhere these names are the game's to use as it likes.
local IN_A_PANEL = {
  text = fields.of_type("text in quotes, or a number", "string", "number"),
  shortcut = fields.of_type('a key in quotes, such as "m" or "f1"', "string"),
  drag = fields.of_type("a function(self, x, y)", "function"),
}

hooks.on("declare", function(record)
  local room = record.kind ~= "room" and not record.plain and record.fields.room
  local home = type(room) == "string" and entities.all.room[room]
  if not (home and home.panel) then return end
  hooks.run("validate", function() fields.check(record, IN_A_PANEL) end, record.where, record)
end)

local function check_panel(room, call)
  if panels.kind(room) then return room end
  error(string.format('%s needs a close-up or an overlay, but "%s" is an ordinary room. '
    .. 'Declare it as Closeup "%s" { ... }, or enter it with player:go.',
    call, records[room].name, records[room].name), 0)
end

local function room_from(value, call)
  if type(value) == "string" then return world.get("room", value) end
  if records[value] and records[value].kind == "room" then return value end
  error(string.format('write %s "name", with the name of a close-up or an overlay', call), 0)
end

--- The panel that `call` was given, by its name or as itself.
function showing.find(value, call)
  return check_panel(room_from(value, call), call)
end

local panel_from = recording.question("panel", showing.find)

local open = recording.opaque("show", function(room)
  local is_seen = panels.closeup() == room or panels.kind(room) == "overlay"
  local was_open = panels.set_open(room, true)
  if was_open and not is_seen then scene.describe() end
  return not was_open
end)

local announce = recording.opaque("announce", function(room)
  if panels.closeup() == room then return scene.describe() end
  if panels.kind(room) == "overlay" then
    speech.describe(hooks.run("lookup", descriptions.of_room, room))
  end
end)

local function close(room)
  scene.take_down(room)
  return panels.set_open(room, false)
end

local close_and_tell = recording.opaque("hide", function(room)
  local was_seen, was_open = panels.closeup() == room, close(room)
  if was_seen then scene.describe() end
  return was_open
end)

local function arrive(room, is_silent)
  if room.setup then scheduler.together { setup = room } end
  if not is_silent then announce(room) end
  if room.enter then room:enter() end
end

--- Opens a close-up or an overlay, and runs its `setup` and `enter`.
--- At main.lua's top level, says that a new game begins with it open.
---@param name string|table
function showing.show(name)
  if entities.declaring == "main.lua" then
    local room = room_from(name, "show")
    files.check_later(function() check_panel(room, "show") end)
    return panels.begin_with(room)
  end
  scheduler.running_story("show", "show anything")
  local room = panel_from(name, "show")
  if effects.allow "scene" and open(room) then arrive(room) end
end

--- Closes a close-up or an overlay, and runs its `leave`.
---@param name string|table
local function hide(name)
  scheduler.running_story("hide", "hide anything")
  local room = panel_from(name, "hide")
  if effects.allow "scene" and close_and_tell(room) and room.leave then room:leave() end
end

api.define_global("show", showing.show)
api.define_global("hide", hide)

-- No player gives this command, but a tool that visits every room does.
scheduler.define_beginning("show", function(command)
  return function() showing.show(command.show) end
end)

scheduler.define_beginning("back", function(command)
  return function() hide(command.back) end
end)

scheduler.define_beginning("opening", function(begins)
  return function() arrive(begins.opening, true) end
end)

--- Runs the hooks of the panels with which a new game begins. The first room's heading names them.
function showing.begin()
  for _, room in ipairs(panels.open()) do scheduler.start { opening = room } end
end

--- Closes every close-up. Each one's `leave` runs beside whatever took the player away.
function showing.close_closeups()
  local open_ones = panels.open "closeup"
  for index = #open_ones, 1, -1 do
    close(open_ones[index])
    timers.start_by_name(open_ones[index], "leave")
  end
end

hooks.on("room", function(stage)
  -- The first arrival is from nowhere, and leaves open what the game begins with.
  if stage == "leave" or stage == "arrive" and scene.room then showing.close_closeups() end
end)

local function tell_text(figure, text)
  local script = scheduler.current
  if not (script and script.id) or script.in_setup or not panels.of(figure) then return end
  local line = not figure.hidden and descriptions.of_text(figure, text)
  if line then speech.describe(line) end
end

local function check_destination(name)
  local kind = world.has_room(name) and panels.kind(world.get("room", name))
  if not kind then return end
  error(string.format('"%s" is %s, so nobody can go there. Write show "%s".',
    name, NOUNS[kind], name), 0)
end

hooks.on("change", function(t, key, value)
  if entities.declaring or not (records[t] and value) then return end
  if key == "text" then tracking.unobserved(hooks.run, "lookup", tell_text, t, value) end
  if key == "room" and world.is_player(t) then tracking.unobserved(check_destination, value) end
end)

return showing
