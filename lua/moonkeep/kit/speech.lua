-- Words for the player: spoken lines, which take time, and descriptions, which do not.
local effects = require "moonkeep.base.effects"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local laps = require "moonkeep.kit.scripts.laps"
local scheduler = require "moonkeep.kit.scheduler"
local translation = require "moonkeep.kit.translation"
local voice = require "moonkeep.kit.voice"
local world = require "moonkeep.kit.world"

local speech = {}

local SHORTEST_LINE, PER_CHARACTER = 1100, 50
local BREATH_AFTER_A_CLIP = 150
-- A Chinese or Japanese character, or a Korean syllable, says more than a letter does.
local WIDE, MORE_FOR_WIDE = "[\227-\237]", 60

--- The player's text speed. 1 is normal.
speech.pace = 1

function speech.set_pace(speed)
  speech.pace = speed
end

local function duration_of(text)
  return SHORTEST_LINE + PER_CHARACTER * (utf8.len(text) or #text)
end

--- The game time that a line takes. No setting, language or clip changes it, so none changes who
--- wins a race.
function speech.game_time(line)
  return duration_of(translation.source(line.text))
end

local function time_to_read(text)
  local shown = translation.show(text)
  local wide = shown ~= translation.source(text) and select(2, string.gsub(shown, WIDE, "")) or 0
  return (duration_of(shown) + wide * MORE_FOR_WIDE) / speech.pace
end

--- The real time that a line shows for: its clip's, or what the player needs to read it.
function speech.showing_time(line)
  local clip = voice.clip(line)
  local to_read = (not clip or clip.is_subtitled) and time_to_read(line.text) or 0
  return math.max(to_read, clip and clip.ms + BREATH_AFTER_A_CLIP or 0)
end

--- The game time for each real millisecond at which a line shows for that long.
function speech.rate_for(line)
  local rate = speech.game_time(line) / speech.showing_time(line)
  return math.abs(rate - speech.pace) < 1e-9 and speech.pace or rate
end

--- That rate for the slowest of the story's lines, or nil if none is being spoken.
function speech.rate()
  local slowest
  for _, script in ipairs(scheduler.stories) do
    local rate = script.action.kind == "say" and speech.rate_for(script.action)
    slowest = rate and math.min(rate, slowest or rate) or slowest
  end
  return slowest
end

--- Whether every line shows for just its game time.
function speech.is_plain()
  return speech.pace == 1 and not translation.is_in_use() and not voice.is_in_use()
end

--- What a game has given to `call` as words.
function speech.text_of(value, call)
  if type(value) == "string" or type(value) == "number" then return tostring(value) end
  error(call .. " needs text, not " .. (type(value) == "table" and "a table" or tostring(value)), 0)
end

--- Sends an event, unless the player has had it before.
function speech.tell(event)
  if not effects.allow "output" then return end
  event.ambient = scheduler.current and scheduler.current.ambient and true or nil
  if event.kind ~= "sound" then event.text = translation.show(event.text) end
  host.event(event)
end

--- Words that only the text front needs, because the window shows the thing itself.
function speech.describe(text, again)
  speech.tell { kind = "description", text = text, again = again }
end

function speech.announce(line, again)
  if not effects.allow "output" then return end
  local speaker, clip = line.actor and world.shown_label(line.actor), voice.clip(line)
  speech.tell {
    kind = "line", text = line.text, speaker = speaker, again = again, clip = clip and clip.file,
  }
end

scheduler.define_action("say", {
  begin = function(line)
    line.duration = speech.game_time(line)
    speech.announce(line)
  end,
})

--- Speaks a line, as `actor` or as the narrator, and waits until it is over.
function speech.say(actor, text)
  scheduler.running("say")
  scheduler.perform { kind = "say", actor = actor, text = speech.text_of(text, "say") }
end
laps.leaf(speech.say)

--- Runs a handler, which is a function or a string for the player to say.
function speech.handle(handler, ...)
  if hooks.handler then hooks.handler(handler) end
  if type(handler) == "string" then speech.say(world.player, handler) else handler(...) end
end

return speech
