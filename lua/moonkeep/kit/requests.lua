-- The host's requests to a kit game that is under way.
local clock = require "moonkeep.kit.clock"
local dialogue = require "moonkeep.kit.dialogue"
local host = require "moonkeep.base.host"
local parser = require "moonkeep.kit.parser"
local resuming = require "moonkeep.kit.resuming"
local speech = require "moonkeep.kit.speech"
local story = require "moonkeep.kit.story"
local view = require "moonkeep.kit.view"
local world = require "moonkeep.kit.world"

local requests = {}

local function hint(text)
  host.event { kind = "hint", text = text }
end

local function begin_turn(words, continues)
  resuming.checkpoint()
  host.turn { turn = words, moment = resuming.moment(), continues = continues }
  clock.pause, resuming.settled = 0, false
end

local function command(step)
  begin_turn(parser.words_for(step))
  story.apply(step)
end

local function choose(script, number)
  begin_turn(tostring(number), true)
  story.wake(script, script.action.options[number].id)
end

local function settle(hold)
  clock.settle(hold)
  resuming.settled = not clock.settling
end

function requests.resume(request)
  if not resuming.settled then settle(request.hold) end
end

--- Finishes whatever must end before the player can speak.
local function take_the_floor()
  if clock.settling then settle() end
  clock.run_while(story.has_the_floor)
end

function requests.type(request)
  take_the_floor()
  local asking = dialogue.waiting()
  if story.ended() then return hint("The game is over. You can /undo, /load or /restart.") end
  if asking then
    local number = tonumber(string.match(request.text, "^%s*(%d+)%.?%s*$") or "")
    local count = #asking.action.options
    if not asking.action.options[number] then
      return hint("Choose by typing a number from 1 to " .. count .. ".")
    end
    choose(asking, number)
  else
    local step, why_not = parser.parse(request.text)
    if not step then return hint(why_not) end
    command(step)
  end
  if not request.begin_only then settle(request.hold) end
end

function requests.wait(request)
  take_the_floor()
  begin_turn(string.format("/wait %g", request.ms / 1000), dialogue.waiting() ~= nil)
  clock.advance(request.ms)
  clock.run_while(story.has_the_floor)
  resuming.settled = true
end

function requests.advance(request)
  clock.settling, resuming.settled = nil, false
  clock.advance(math.floor(request.ms))
end

local function takes_commands()
  return not (story.busy() or story.ended() or dialogue.waiting())
end

function requests.act(request)
  local by_ref = {}
  for _, entity in ipairs(parser.within_reach()) do by_ref[view.ref(entity)] = entity end
  local target, item = by_ref[request.target], by_ref[request.item]
  local whole_room = request.verb == "look" and not request.target
  if takes_commands() and (target or whole_room) and (item or not request.item) then
    command { act = item and "use" or request.verb, target = target, item = item }
  end
end

function requests.walk(request)
  if takes_commands() and world.player.x and world.player.y then
    command { walk = { x = math.floor(request.x), y = math.floor(request.y) } }
  end
end

function requests.choose(request)
  local asking = dialogue.waiting()
  local _, number = dialogue.option(asking and asking.action or { options = {} }, request.id)
  if number then choose(asking, number) end
end

requests.skip_line, requests.skip_cutscene = clock.skip_line, clock.skip_cutscene

function requests.pace(request)
  speech.pace = request.speed
end

function requests.view()
  host.answer(view.now())
end

return requests
