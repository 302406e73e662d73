-- The host's requests to a kit game that is under way.
local clock = require "moonkeep.kit.clock"
local commands = require "moonkeep.kit.commands"
local dialogue = require "moonkeep.kit.dialogue"
local host = require "moonkeep.base.host"
local input = require "moonkeep.kit.input"
local panels = require "moonkeep.kit.panels"
local parser = require "moonkeep.kit.parser"
local resuming = require "moonkeep.kit.resuming"
local speech = require "moonkeep.kit.speech"
local spelling = require "moonkeep.kit.spelling"
local story = require "moonkeep.kit.story"
local translation = require "moonkeep.kit.translation"
local verbs = require "moonkeep.kit.verbs"
local view = require "moonkeep.kit.view"
local world = require "moonkeep.kit.world"

local requests = {}

local function hint(text)
  host.event { kind = "hint", text = text }
end

local function begin_turn(words, continues, keeps_walking)
  resuming.checkpoint()
  local moment = resuming.moment()
  -- Tells a recording that the last command never got past its walk.
  moment.approaching = input.held "approach" and not keeps_walking or nil
  host.turn { turn = words, moment = moment, continues = continues }
  clock.set_pause(0)
  clock.set_settling(clock.settling, false)
end

local function command(step, words)
  begin_turn(words, nil, commands.is_on_overlay(step))
  story.command(step)
end

local function choose(script, number)
  begin_turn(tostring(number), true)
  story.wake(script, script.action.options[number].id)
end

local function answer(script, text)
  begin_turn(text, true)
  story.wake(script, text)
end

function requests.resume(request)
  if not clock.settled then clock.settle(request.hold) end
end

--- Finishes whatever must end before the player can speak.
local function wait_for_input()
  if clock.settling then clock.settle() end
  clock.run_while(input.blocked)
end

function requests.type(request)
  wait_for_input()
  local asking = input.chooser()
  if input.ended() then
    return hint(translation.own "The game is over. You can /undo, /load or /restart.")
  end
  if input.wanted() == "text" then
    answer(asking, request.text)
  elseif asking then
    local number = tonumber(string.match(spelling.phrase_of(request.text), "^(%d+)%.?$") or "")
    local count = #asking.action.options
    if not asking.action.options[number] then
      return hint(translation.own("Choose by typing a number from 1 to {n}.", { n = count }))
    end
    choose(asking, number)
  else
    local step, words = parser.parse(request.text)
    if not step then return hint(words) end
    command(step, words)
  end
  if not request.begin_only then clock.settle(request.hold) end
end

function requests.wait(request)
  wait_for_input()
  begin_turn(string.format("/wait %g", request.ms / 1000), input.chooser() ~= nil)
  clock.advance(request.ms)
  clock.run_while(input.blocked)
  clock.set_settling(nil, true)
end

function requests.advance(request)
  clock.set_settling(nil, false)
  clock.follow(request.ms)
end

--- Gives a command from the window. One that no longer applies is dropped: the view was behind.
local function click(step, reach)
  if not commands.is_possible(step, reach) then return end
  if input.wanted() == "command" then return command(step, parser.words_for(step, reach)) end
  if not input.queues_clicks() then return end
  begin_turn(parser.words_for(step, reach))
  panels.queue_click(step)
end

local function find(ref, entities)
  for _, entity in ipairs(ref and entities or {}) do
    if world.ref(entity) == ref then return entity end
  end
end

function requests.act(request)
  local reach, verb = world.within_reach(), verbs.named[request.verb]
  local target, item = find(request.target, reach), find(request.item, reach)
  if item and not (verb and verb.preposition) then verb = verbs.for_items() end
  if verb and (target or not request.target) and (item or not request.item) then
    click({ act = verb.name, target = target, item = target and item }, reach)
  end
end

function requests.walk(request)
  if world.player.x and world.player.y then
    click { walk = { x = math.floor(request.x), y = math.floor(request.y) } }
  end
end

function requests.drag(request)
  local figure = find(request.target, world.within_reach())
  click { drag = figure, x = math.floor(request.x), y = math.floor(request.y) }
end

function requests.back()
  click { back = panels.closeup() }
end

function requests.switch(request)
  local player = find(request.player, world.players())
  if player ~= world.player then click { switch = player } end
end

function requests.choose(request)
  local asking = input.wanted() == "choice" and input.chooser()
  local _, number = dialogue.option(asking and asking.action or { options = {} }, request.id)
  if number then choose(asking, number) end
end

function requests.answer(request)
  if input.wanted() == "text" then answer(input.chooser(), request.text) end
end

requests.skip_line, requests.skip_cutscene = clock.skip_line, clock.skip_cutscene

--- Comes whenever the player's settings may have changed, the language among them.
function requests.pace(request)
  speech.set_pace(request.speed)
  translation.forget()
end

function requests.view()
  host.answer(view.now())
end

--- Answers with what the text front takes, such as "take X".
function requests.verbs()
  host.answer(parser.usages())
end

return requests
