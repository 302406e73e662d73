-- Words for the player: spoken lines, which take time, and descriptions, which do not.
local effects = require "moonkeep.base.effects"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local laps = require "moonkeep.kit.scripts.laps"
local scheduler = require "moonkeep.kit.scheduler"
local world = require "moonkeep.kit.world"

local speech = {}

local SHORTEST_LINE, PER_CHARACTER = 1100, 50

local pace = 1

--- Takes the player's text speed. 1 is normal.
function speech.set_pace(speed)
  pace = speed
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
    local length = utf8.len(line.text) or #line.text
    line.duration = math.ceil((SHORTEST_LINE + PER_CHARACTER * length) / pace)
    speech.announce(line)
  end,
})

--- Speaks a line, as `actor` or as the narrator, and waits until it is over.
function speech.say(actor, text)
  scheduler.running("say")
  if type(text) ~= "string" and type(text) ~= "number" then
    error("say needs text, not " .. (type(text) == "table" and "a table" or tostring(text)), 0)
  end
  scheduler.perform { kind = "say", actor = actor, text = tostring(text) }
end
laps.leaf(speech.say)

--- Runs a handler, which is a function or a string for the player to say.
function speech.handle(handler, ...)
  if hooks.handler then hooks.handler(handler) end
  if type(handler) == "string" then speech.say(world.player, handler) else handler(...) end
end

return speech
