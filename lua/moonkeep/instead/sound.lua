-- Takes up the sounds that a command asked for.
local state = require "moonkeep.instead.state"

local sound = {}

local ANY_CHANNEL, FOR_EVER = -1, 0

local function start(name, channel, plays, heard)
  if name == "" and channel == ANY_CHANNEL then state.endless = {} end
  if channel ~= ANY_CHANNEL then state.endless[channel] = nil end
  if name == "" then return end
  if plays == FOR_EVER then
    state.endless[channel == ANY_CHANNEL and name or channel] = name
  else
    heard(name)
  end
end

--- Calls `heard(name)` for each sound that plays once. A request is written as
--- "step.ogg;rain.ogg@2,0": a channel and a count may follow a name, and no name means silence.
function sound.take(instead, heard)
  local request, channel, plays = instead.get_sound()
  channel, plays = tonumber(channel) or ANY_CHANNEL, tonumber(plays) or 1
  if request == nil and channel == ANY_CHANNEL then return end
  instead.set_sound(nil, ANY_CHANNEL)
  for part in string.gmatch(tostring(request or "@"), "[^;]+") do
    local name, own_channel, own_plays = string.match(part, "^%s*([^@]*)@?(%-?%d*),?(%-?%d*)")
    start(name, tonumber(own_channel) or channel, tonumber(own_plays) or plays, heard)
  end
end

return sound
