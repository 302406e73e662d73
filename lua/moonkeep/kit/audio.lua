-- music, sound and stop_sound. The stage's fields say what plays, and track.lua follows them.
local api = require "moonkeep.kit.api"
local clock = require "moonkeep.kit.clock"
local effects = require "moonkeep.base.effects"
local engine = require "moonkeep.kit.engine"
local fields = require "moonkeep.kit.fields"
local findings = require "moonkeep.kit.findings"
local hooks = require "moonkeep.base.hooks"
local loops = require "moonkeep.kit.loops"
local panels = require "moonkeep.kit.panels"
local recording = require "moonkeep.kit.scripts.recording"
local resuming = require "moonkeep.kit.resuming"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local speech = require "moonkeep.kit.speech"
local track = require "moonkeep.kit.track"
local tracking = require "moonkeep.base.tracking"

local audio = {}

local records, stage = tracking.records, engine.stage

-- How long a room's loops take to go with it.
local ROOM_FADE_MS = 400
local LONGEST_FADE = 3600

local function room_on_show()
  local away = tracking.contents(stage).cutaway
  return away and records[away].name or scene.room
end

local function follow_loops(ms)
  local all, heard = loops.all(), {}
  if all[1] then
    local is_on_show = { [room_on_show() or false] = true }
    for _, panel in ipairs(tracking.unobserved(hooks.run, "lookup", panels.open)) do
      is_on_show[records[panel].name] = true
    end
    for _, loop in ipairs(all) do heard[#heard + 1] = is_on_show[loop.room] and loop or nil end
  end
  track.follow(false, heard, ms)
end

local function follow_stage()
  if not effects.allow "row" then return end
  track.follow_music(0)
  follow_loops(ROOM_FADE_MS)
end

--- The volume, and the fade in milliseconds.
local function read_options(call, options, known)
  findings.check_options(call, options, known)
  options = type(options) == "table" and options or {}
  local volume, fade = known.volume and options.volume or 1, options.fade or 0
  if type(volume) ~= "number" or not (volume >= 0 and volume <= 1) then
    error("write " .. call .. "(file, { volume = 0.5 }), with a volume from 0 to 1", 0)
  elseif type(fade) ~= "number" or not (fade >= 0 and fade <= LONGEST_FADE) then
    error("write " .. call .. "(file, { fade = 2 }), with seconds from 0 to an hour", 0)
  end
  return volume, math.floor(fade * 1000 + 0.5)
end

--- Loops a track; one that is already playing goes on. Nil stops the music.
---@param file string|nil
---@param options? { volume: number, fade: number }
local function music(file, options)
  scheduler.running("music")
  if file then fields.check_asset(file) end
  if options and type(options) ~= "table" then options = { volume = options } end
  local volume, fade = read_options("music", options, { volume = true, fade = true })
  stage.music, stage.volume = file or nil, file and volume or nil
  if effects.allow "row" then track.follow_music(fade) end
end

--- The room or panel with which a script's loop will end.
local function home_of(script)
  local room = script.panel or script.cutaway
  return room and records[room].name or script.ambient and scene.room or room_on_show()
end

--- Plays a sound once, or with `loop` for as long as the room is on show.
---@param file string
---@param options? { loop: boolean, volume: number, fade: number }
local function sound(file, options)
  local script = scheduler.running("sound")
  fields.check_asset(file)
  local volume, fade = read_options("sound", options, { loop = true, volume = true, fade = true })
  if type(options) == "table" and options.loop then
    loops.set(home_of(script) or "", file, volume)
    if effects.allow "row" then follow_loops(fade) end
  elseif volume > 0 and not clock.is_skipping() then
    speech.tell { kind = "sound", text = file, volume = volume, fade = fade }
  end
end

--- Stops that sound, looping or not. Nil stops every sound, but not the music.
---@param file string|nil
---@param options? { fade: number }
local function stop_sound(file, options)
  scheduler.running("stop_sound")
  if file then fields.check_asset(file) end
  local _, fade = read_options("stop_sound", options, { fade = true })
  for _, loop in ipairs(loops.all()) do
    if loop.file == (file or loop.file) then loops.set(loop.room, loop.file, nil) end
  end
  if effects.allow "row" then follow_loops(fade) end
  speech.tell { kind = "sound", text = file or "", volume = 0, fade = fade }
end

audio.music, audio.sound = recording.opaque("music", music), recording.opaque("sound", sound)
api.define_global("stop_sound", recording.opaque("stop_sound", stop_sound))

-- A room begins in silence, so that its `setup` decides what loops there.
hooks.on("room", function(step, name)
  if (step == "arrive" or step == "switch") and name ~= scene.room and effects.allow "row" then
    loops.stop_in(scene.room)
    loops.stop_in(name)
  end
end)

hooks.on("script_start", function(script)
  local room = script.tape and not script.is_restored and script.tape.record.begins.setup
  if room and records[room].name ~= scene.room and effects.allow "row" then
    tracking.unobserved(loops.stop_in, records[room].name)
  end
end)

hooks.on("script_stop", follow_stage)

resuming.keep("tracks", track.take, function(taken)
  track.restore(taken)
  track.follow_music(0)
  follow_loops(0)
end)

api.extend_view(function(seen)
  follow_stage() -- an edit may have changed it with no script's help
  seen.tracks = track.heard()
end)

return audio
