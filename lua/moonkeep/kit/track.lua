-- The tracks that can be heard, music and loops: when each began, and how its volume is changing.
-- Like the time, that belongs to a save's moment and not to its rows: no script can depend on it.
--
-- A track is { file, is_music, began, from, to, fade_began, fade_ends, is_ending }.
local engine = require "moonkeep.kit.engine"
local json = require "moonkeep.base.json"
local scheduler = require "moonkeep.kit.scheduler"
local tracking = require "moonkeep.base.tracking"

local track = {}

local tracks = {}

local function volume_of(playing)
  local left = playing.fade_ends - scheduler.now
  if left <= 0 then return playing.to end
  return playing.to + (playing.from - playing.to) * left / (playing.fade_ends - playing.fade_began)
end

local function fade(playing, to, ms)
  playing.from, playing.to = volume_of(playing), to
  playing.fade_began, playing.fade_ends = scheduler.now, scheduler.now + ms
end

local function drop_ended()
  for index = #tracks, 1, -1 do
    local playing = tracks[index]
    if playing.is_ending and playing.fade_ends <= scheduler.now then table.remove(tracks, index) end
  end
end

local function find(file, is_music)
  for _, playing in ipairs(tracks) do
    if playing.file == file and playing.is_music == is_music then return playing end
  end
end

local function begin(file, is_music, time)
  table.insert(tracks, {
    file = file, is_music = is_music, began = time,
    from = 0, to = 0, fade_began = time, fade_ends = time,
  })
  return tracks[#tracks]
end

--- Makes the music, or the loops, those that are `wanted`. What differs takes `ms` to change.
---@param is_music boolean
---@param wanted { file: string, volume: number }[]
---@param ms integer
function track.follow(is_music, wanted, ms)
  if not (tracks[1] or wanted[1]) then return end
  drop_ended()
  local stays = {}
  for _, one in ipairs(wanted) do
    local playing = find(one.file, is_music) or begin(one.file, is_music, scheduler.now)
    local differs = playing.is_ending or playing.to ~= one.volume
    if differs and not stays[playing] then fade(playing, one.volume, ms) end
    playing.is_ending, stays[playing] = nil, true
  end
  for _, playing in ipairs(tracks) do
    if playing.is_music == is_music and not (stays[playing] or playing.is_ending) then
      fade(playing, 0, ms)
      playing.is_ending = true
    end
  end
  drop_ended()
end

--- Makes the music the stage's.
function track.follow_music(ms)
  local stage = tracking.contents(engine.stage)
  local volume = type(stage.volume) == "number" and stage.volume or 1
  local wanted = type(stage.music) == "string" and { file = stage.music, volume = volume } or nil
  track.follow(true, { wanted }, ms)
end

--- When the stage's music began, in game time. Nil in silence.
function track.began()
  local playing = find(tracking.contents(engine.stage).music, true)
  return playing and playing.began
end

--- A save that does not say when its music began plays it from the start.
function track.resume(began)
  tracks = {}
  track.follow_music(0)
  if tracks[1] and math.type(began) then tracks[1].began = began end
end

--- What a moment needs beside `track.began()`. Nil for music alone, at a steady volume.
function track.take()
  drop_ended()
  for _, playing in ipairs(tracks) do
    if not playing.is_music or playing.fade_ends > scheduler.now then return tracks end
  end
end

function track.restore(taken)
  tracks = taken
end

--- For the view: each track's place and volume now, and where that volume is going.
function track.heard()
  local heard = json.list()
  for index, playing in ipairs(tracks) do
    heard[index] = {
      file = playing.file, is_music = playing.is_music, is_ending = playing.is_ending or false,
      played = scheduler.now - playing.began, volume = volume_of(playing), goal = playing.to,
      at = scheduler.now, ends = math.max(scheduler.now, playing.fade_ends),
    }
  end
  return heard
end

return track
