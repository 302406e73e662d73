-- Words for the player: spoken lines, which take time, and descriptions, which do not.
local effects = require "moonkeep.base.effects"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local laps = require "moonkeep.kit.scripts.laps"
local scheduler = require "moonkeep.kit.scheduler"
local world = require "moonkeep.kit.world"

local speech = {}

local SHORTEST_LINE, PER_CHARACTER = 1100, 50

--- The player's text speed. 1 is normal.
speech.pace = 1

function speech.set_pace(speed)
  speech.pace = speed
end

--- The game time that a line takes. No setting changes it, so none changes who wins a race.
local function duration_of(text)
  return SHORTEST_LINE + PER_CHARACTER * (utf8.len(text) or #text)
end

--- The real time that the player wants for a line.
function speech.reading_time(text)
  return math.ceil(duration_of(text) / speech.pace)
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
  host.event(event)
end

--- Words that only the text front needs, because the window shows the thing itself.
function speech.describe(text, again)
  speech.tell { kind = "description", text = text, again = again }
end

function speech.announce(line, again)
  local speaker = line.actor and world.label(line.actor)
  speech.tell { kind = "line", text = line.text, speaker = speaker, again = again }
end

scheduler.define_action("say", {
  begin = function(line)
    line.duration = duration_of(line.text)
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
