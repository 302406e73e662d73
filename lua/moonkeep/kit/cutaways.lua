-- cutaway: a cutscene in a room where the player is not.
-- Each has a hold with its `room`, and a `rank`. The highest covers the others.
local api = require "moonkeep.kit.api"
local descriptions = require "moonkeep.kit.descriptions"
local engine = require "moonkeep.kit.engine"
local input = require "moonkeep.kit.input"
local panels = require "moonkeep.kit.panels"
local recording = require "moonkeep.kit.scripts.recording"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local setups = require "moonkeep.kit.setups"
local speech = require "moonkeep.kit.speech"
local story = require "moonkeep.kit.story"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"

local records, stage = tracking.records, engine.stage

local room_from = recording.question("cutaway", function(room)
  local is_room = records[room] and records[room].kind == "room"
  if not is_room then world.check_room(room) end
  room = is_room and room or world.get("room", room)
  if not panels.kind(room) then return room end
  error(string.format('cutaway needs an ordinary room. Write show "%s".', records[room].name), 0)
end)

-- A load replays one script after another, so the order in which holds were taken tells nothing.
local function topmost(room)
  local top
  for _, hold in ipairs(input.holds()) do
    local counts = hold.kind == "cutaway" and hold.room == (room or hold.room)
    if counts and not (top and top.rank > hold.rank) then top = hold end
  end
  return top
end

local next_rank = recording.question("rank", function()
  return topmost() and topmost().rank + 1 or 1
end)

--- Shows the topmost cutaway, and ends the scenery of those that are over.
local function follow_holds()
  local hold = topmost()
  if not (hold or stage.cutaway) then return end
  stage.cutaway = hold and hold.room
  for _, room in ipairs(setups.other_rooms()) do
    if not (panels.kind(room) or topmost(room)) then scene.take_down(room) end
  end
end

-- Its script may fail, or be stopped.
story.on_change(follow_holds)

local cut = recording.opaque("cut", follow_holds)

local announce = recording.opaque("heading", function()
  speech.describe(descriptions.heading(stage.cutaway or scene.current()))
end)

local play_again = recording.opaque("music", function(music, volume)
  stage.music, stage.volume = music, volume
end)

local function run_in(room, fn)
  local _ <close>, rank = input.hold("cutscene", scheduler.current), next_rank()
  local hold <close> = input.hold("cutaway", scheduler.current)
  hold.room, hold.rank, stage.camera = room, rank, nil
  cut()
  local music, volume = stage.music, stage.volume
  if room.setup and room ~= scene.current() then scheduler.together { setup = room } end
  local rooms_music, rooms_volume = stage.music, stage.volume
  announce()
  fn()
  -- Music that the script itself chose plays on.
  if stage.music == rooms_music and stage.volume == rooms_volume then play_again(music, volume) end
end

--- Shows another room while `fn` runs as a cutscene.
---@param name string|table
---@param fn function
local function cutaway(name, fn)
  scheduler.running_story("cutaway", "cut away")
  if type(fn) ~= "function" then error('write cutaway("room", function() ... end)', 0) end
  local camera, home = stage.camera, scene.current()
  run_in(room_from(name), fn)
  cut()
  stage.camera = scene.current() == home and camera or nil
  announce()
end

api.define_global("cutaway", cutaway)

-- The player's room lives on meanwhile, but out of earshot.
api.extend_view(function(seen, figures)
  if not stage.cutaway then return end
  local is_on_show = {}
  for _, figure in next, figures do is_on_show[figure.ref] = true end
  for index = #seen.lines, 1, -1 do
    local line = seen.lines[index]
    if line.ambient and not is_on_show[line.ref or ""] then table.remove(seen.lines, index) end
  end
  seen.cutaway = true
end)
