-- win and lose. The game ends with the script that calls one, which interrupts any other.
local descriptions = require "moonkeep.kit.descriptions"
local effects = require "moonkeep.base.effects"
local engine = require "moonkeep.kit.engine"
local input = require "moonkeep.kit.input"
local laps = require "moonkeep.kit.scripts.laps"
local recording = require "moonkeep.kit.scripts.recording"
local scheduler = require "moonkeep.kit.scheduler"
local speech = require "moonkeep.kit.speech"
local walking = require "moonkeep.kit.walking"

local ending = {}

local root_of, stories = scheduler.root_of, scheduler.stories

local function stop(script)
  if script.action.path and not script.action.interrupted then walking.halt(script.action.actor) end
  scheduler.cancel(script)
end

local function has_the_player(script)
  for _, kind in ipairs { "command", "cutscene", "dialogue", "departure" } do
    if input.held(kind, script) then return true end
  end
  return script.action.options or script.action.prompt
end

--- Stops whatever else the player is watching or being asked. A script with no action is running:
--- it is the caller, or has just started the caller.
local function interrupt()
  local stops = {}
  for _, script in ipairs(stories) do
    local root = root_of(script)
    if not script.action then stops[root] = false end
    if stops[root] == nil and has_the_player(script) then stops[root] = true end
  end
  for index = #stories, 1, -1 do
    if stops[root_of(stories[index])] then stop(stories[index]) end
  end
end

local is_too_late = recording.opaque("end", function(outcome)
  local script, earlier = root_of(scheduler.current), engine.story.ending
  local has_hold = input.held("command", script)
  if earlier and earlier ~= outcome and not has_hold then return true end
  if not earlier and effects.allow "row" then interrupt() end
  engine.story.ending = earlier or outcome
  if has_hold then return end
  input.hold("command", script)
  script.ends_at_wait = true
end)

local function ends_as(outcome, call)
  return laps.leaf(function(text)
    scheduler.running_story(call, "end the game")
    if not is_too_late(outcome) and text ~= nil then speech.say(nil, text) end
  end)
end

--- Each ends the game once the script that calls it has finished, and may narrate a last line.
ending.win, ending.lose = ends_as("won", "win"), ends_as("lost", "lose")

--- Ends the game, if the script that decided it has finished.
function ending.conclude()
  if not engine.story.ending or engine.story.over or input.held "command" then return end
  for index = #stories, 1, -1 do stop(stories[index]) end
  engine.story.over = true
  speech.describe(descriptions.of_ending(engine.story.ending))
end

return ending
