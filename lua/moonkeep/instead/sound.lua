-- Music and the eight channels of sound. They end by the game's clock, so that a game that asks
-- gets the same answer in a replay and with no sound device.
local clock = require "moonkeep.ported.clock"
local encoding = require "moonkeep.instead.encoding"
local json = require "moonkeep.base.json"
local lookups = require "moonkeep.instead.lookups"
local state = require "moonkeep.instead.state"

local sound = {}

local CHANNELS, ANY_CHANNEL, FOR_EVER, STOPPED = 8, -1, 0, -1
-- Milliseconds: of a fade that names no length, and of a sound whose length cannot be told.
local FADE, USUAL_LENGTH = 500, 2000
local LOUDEST = 128

local function whole(value, default)
  return math.floor(tonumber(value) or default)
end

local function new_play(name, plays, default_length)
  local file = encoding.file_name(name)
  local length = plays > FOR_EVER and (lookups.duration(file) or default_length)
  state.sounds_started = state.sounds_started + 1
  return {
    name = name,
    file = file,
    plays = math.max(plays, FOR_EVER),
    ends = length and clock.ticks() + plays * length or nil,
    serial = state.sounds_started,
  }
end

local function goes_on(play)
  return play and not (play.ends and play.ends <= clock.ticks())
end

local function playing(channel)
  local play = state.channels[channel]
  return goes_on(play) and play.name or nil
end

local function stop(channel, fade)
  for each = 0, CHANNELS - 1 do
    local play = (channel == ANY_CHANNEL or channel == each) and state.channels[each]
    if play and not play.fade then
      play.fade, play.ends = fade, math.min(play.ends or math.huge, clock.ticks() + fade)
    end
  end
end

local function start(name, channel, plays, heard)
  for each = 0, channel == ANY_CHANNEL and CHANNELS - 1 or -1 do
    if channel == ANY_CHANNEL and not playing(each) then channel = each end
  end
  if plays > FOR_EVER then heard(encoding.file_name(name)) end
  if channel < 0 or channel >= CHANNELS then return end
  state.channels[channel] = new_play(name, plays, USUAL_LENGTH)
end

-- A request is written as "step.ogg;rain.ogg@2,0". A channel and a count may follow a name. With no
-- name, the channel stops, and the count is the length of its fade.
local function take_sounds(instead, heard)
  local request, channel, plays = instead.get_sound()
  channel, plays = whole(channel, ANY_CHANNEL), whole(plays, 1)
  if request == nil and channel == ANY_CHANNEL then return end
  instead.set_sound(nil, ANY_CHANNEL)
  for part in string.gmatch(tostring(request or "@"), "[^;]+") do
    local name, own_channel, count = string.match(part, "^%s*([^@]*)@?(%-?%d*),?(%-?%d*)")
    if name == "" then
      stop(whole(own_channel, channel), whole(count, FADE))
    else
      start(name, whole(own_channel, channel), whole(count, plays), heard)
    end
  end
end

local function take_music(instead)
  local name, plays = instead.get_music()
  plays = whole(plays, FOR_EVER)
  if type(name) ~= "string" or name == "" or plays == STOPPED then name = nil end
  if name == (state.music and state.music.name) then return end
  local out, into = instead.get_music_fading()
  out, into = whole(out, 0), whole(into, 0)
  state.music = name and new_play(name, plays)
  state.music_fades = { out == 0 and FADE or math.max(out, 0), math.max(into, 0) }
end

--- Takes up what a command asked for. Calls `heard(file)` for each sound that will end by itself.
function sound.take(instead, heard)
  take_music(instead)
  take_sounds(instead, heard)
end

--- Tells the library if the music has ended.
function sound.note_ending(instead)
  if state.music and not goes_on(state.music) and instead.finish_music() then state.music = nil end
end

--- Each channel that has played, for the window.
function sound.channels()
  local list = json.list()
  for channel = 0, CHANNELS - 1 do
    local play, pan = state.channels[channel], state.pans[channel]
    if play or pan then
      list[#list + 1] = {
        number = channel,
        file = play and play.file,
        plays = play and play.plays,
        serial = play and play.serial,
        fade = play and play.fade,
        pan = pan,
      }
    end
  end
  return list
end

local NATIVES = {}

function NATIVES.sound(channel)
  channel = whole(channel, ANY_CHANNEL)
  if channel ~= ANY_CHANNEL then return playing(channel % CHANNELS) ~= nil end
  for each = 0, CHANNELS - 1 do
    if playing(each) then return true end
  end
  return false
end

function NATIVES.sound_channel(channel)
  return playing(whole(channel, 0) % CHANNELS)
end

function NATIVES.sound_panning(channel, left, right)
  channel = whole(channel, ANY_CHANNEL)
  for each = 0, CHANNELS - 1 do
    if channel == ANY_CHANNEL or channel == each then
      state.pans[each] = { whole(left, 255) % 256, whole(right, 255) % 256 }
    end
  end
end

function NATIVES.sound_volume(volume)
  local old = state.volume
  if whole(volume, -1) >= 0 then state.volume = math.min(whole(volume), LOUDEST) end
  return old
end

function NATIVES.sound_load(name)
  return name
end

function NATIVES.sounds_free()
  stop(ANY_CHANNEL, 0)
end

function sound.add_to(env)
  for name, native in next, NATIVES do env["instead_" .. name] = native end
end

return sound
