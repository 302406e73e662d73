-- When the music's track began, so that a load can go on from the same place in it.
-- Like the time, that belongs to a save's moment and not to its rows: no script can depend on it.
local api = require "moonkeep.kit.api"
local effects = require "moonkeep.base.effects"
local engine = require "moonkeep.kit.engine"
local scheduler = require "moonkeep.kit.scheduler"
local tracking = require "moonkeep.base.tracking"

local track = {}

local began = 0

local function playing()
  return tracking.contents(engine.stage).music
end

--- Call this before the stage's `music` is set to `file`.
function track.change_to(file)
  if file ~= playing() and effects.allow "row" then began = scheduler.now end
end

--- In game time, or nil in silence.
function track.began()
  return playing() and began or nil
end

--- A save that does not say when its track began plays it from the start.
function track.resume(saved)
  began = math.type(saved) and saved or scheduler.now
end

api.extend_view(function(seen) seen.track_began = track.began() end)

return track
