-- Finds the clip in which an actor speaks a line. The same words may have another clip elsewhere
-- in the game, so the host is told where the script stands. None of this is saved.
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local scheduler = require "moonkeep.kit.scheduler"
local tracking = require "moonkeep.base.tracking"
local translation = require "moonkeep.kit.translation"

local voice = {}

local DEEPEST_FRAME, NONE = 40, {}

local function weak() return setmetatable({}, { __mode = "k" }) end

local clips, topics, is_voiced = weak(), weak(), nil

translation.on_change(function() clips, is_voiced = weak(), nil end)

--- Notes names that tell where the running script's next lines are written, such as an option's id.
function voice.set_topic(...)
  topics[scheduler.current] = { ... }
end

local function whereabouts(script)
  local places, names = json.list(), json.list()
  for level = 0, script and DEEPEST_FRAME or -1 do
    local frame = debug.getinfo(script.thread, level, "Sl")
    if not frame then break end
    local file = string.match(frame.source, "^@(.*)")
    places[#places + 1] = file and file .. ":" .. frame.currentline
  end
  -- A tail call leaves no frame, so the script's own beginning counts too.
  places[#places + 1] = script and script.name
  local begins = script and script.tape and script.tape.record.begins
  for _, value in next, tracking.contents(topics[script or NONE] or begins or NONE) do
    local record = tracking.records[value]
    names[#names + 1] = record and record.name or type(value) == "string" and value or nil
  end
  return places, names
end

local function find_clip(line)
  local function is_saying(script) return script.action == line end
  local places, names = whereabouts(scheduler.find(scheduler.stories, is_saying)
    or scheduler.find(scheduler.ambients, is_saying) or scheduler.current)
  local speaker = line.actor and tracking.records[line.actor].name or ""
  local where = json.encode { places = places, names = names, speaker = speaker }
  local found = host.ask("clip", translation.source(line.text), where)[1]
  return found and json.decode(found) or false
end

function voice.is_in_use()
  if is_voiced == nil then is_voiced = host.ask("is_voiced")[1] ~= nil end
  return is_voiced
end

--- { file, ms, mouth, is_subtitled }, or nil.
function voice.clip(line)
  if not voice.is_in_use() then return nil end
  if clips[line] == nil then clips[line] = tracking.unobserved(find_clip, line) end
  return clips[line] or nil
end

--- A line's clip as it stands at a game time: its file, the real milliseconds that have played, and
--- its mouth shapes, each with the game milliseconds into the line. Nothing, if it has no clip.
---@param rate number game time for each real millisecond, from now on
function voice.playback(line, now, rate)
  local clip = voice.clip(line)
  if not clip then return nil end
  local last = clip.last or { now = line.began, played = 0, rate = rate }
  local played, mouth = math.max(0, last.played + (now - last.now) / last.rate), json.list()
  clip.last = { now = now, played = played, rate = rate }
  for index, cue in ipairs(clip.mouth) do
    mouth[index] = { math.floor(now - line.began + (cue[1] - played) * rate + 0.5), cue[2] }
  end
  return clip.file, math.floor(played + 0.5), mouth
end

--- Lets a copy of a line go on with its clip.
function voice.share(line, copy)
  clips[copy] = voice.clip(line) or false
end

return voice
