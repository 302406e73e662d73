-- Runs an INSTEAD game. Beside the usual requests it takes those of kinds/instead/requests.py.
local canvas = require "moonkeep.instead.canvas"
local encoding = require "moonkeep.instead.encoding"
local engine = require "moonkeep.instead.engine"
local host = require "moonkeep.base.host"
local journal = require "moonkeep.instead.journal"
local json = require "moonkeep.base.json"
local loading = require "moonkeep.instead.loading"
local moves = require "moonkeep.instead.moves"
local page = require "moonkeep.instead.page"
local plots = require "moonkeep.instead.plots"
local ported = require "moonkeep.ported.journal"
local preferences = require "moonkeep.instead.preferences"
local screen = require "moonkeep.instead.screen"
local shortcuts = require "moonkeep.instead.shortcuts"
local state = require "moonkeep.instead.state"
local view = require "moonkeep.instead.view"

-- Milliseconds. Quicker ticks are played in batches, one a frame.
local SHORTEST_SLEEP = 12
-- How long the text front lets an effect play, such as a fade, before it gives up on the page.
local LONGEST_EFFECT = 5000
-- Processor seconds that the ticks of one frame may always take.
local LEAST_ALLOWANCE = 0.05

local MENU = "To save or load, press Escape in the window, or type /save TITLE or /load SLOT."
local TIMER = "The game has started a timer. /wait SECONDS lets time pass."
local GAME_OVER = "The game has ended. /undo takes back your last move."
local DRAWN = "The game is drawing its own screen, which only the window shows. "
  .. "It takes key NAME, click X Y and /wait SECONDS."

local function tell(kind, text)
  if not ported.replaying then host.event { kind = kind, text = text } end
end

local listener = {
  heard = function(file) tell("sound", file) end,
  wants_menu = function() tell("notice", MENU) end,
  restarts = journal.restart,
}

local told = {}

local function hint_once(text)
  if not told[text] then host.event { kind = "hint", text = text } end
  told[text] = true
end

local function show(words, again)
  if words ~= "" then host.event { kind = "description", text = words .. "\n", again = again } end
  if state.period > 0 then hint_once(TIMER) end
  if state.direct and words == "" then hint_once(DRAWN) end
end

-- Returns whether the game made a command of the move, and whether it made use of that.
local function make(move, request, describe)
  if state.over then return tell("hint", GAME_OVER) end
  if not moves.possible(move) then return false end
  local written = state.written
  local heard, used = journal.move(move, request.time)
  if heard and (state.written ~= written or not state.prompt) then show(describe()) end
  return heard, used
end

-- Shows the page after each tick that changes what `watched` gives, until `is_enough()`.
local function pass_time(ms, watched, describe, is_enough)
  local shown = watched()
  journal.wait(ms, function()
    local now = watched()
    if now ~= shown then show(describe()) end
    shown = now
    return is_enough and is_enough()
  end)
end

local REQUESTS = {}

function REQUESTS.start(request)
  local config, steps = request.config, request.steps
  local args = { host.ask("language")[1], config.mode }
  local first = ported.start(request, json.decode(steps[1] or "{}"), args)
  host.step(json.encode(first))
  -- A load keeps the language and the mode that the game was played in.
  local run = { language = first.args[1], mode = first.args[2], imported = request.imported }
  engine.configure(config, run, listener)
  encoding.configure(config)
  screen.configure(config)
  shortcuts.configure(request.seed, request.imported)
  plots.configure(journal.position)
  canvas.limit_memory(request.megabytes)
  engine.run(engine.begin)
  if request.moment then loading.load(request.seed, steps, request.moment) end
  show(page.words(), ported.replaying)
end

function REQUESTS.type(request)
  local move, hint = moves.read(request.text)
  if move and (move.link or move.line or move.look) and state.direct and page.words() ~= "" then
    pass_time(LONGEST_EFFECT, page.title, page.words, function() return not state.direct end)
    if state.direct then move, hint = nil, DRAWN end
  end
  if move and make(move, request, page.words) then return end
  if hint then tell("hint", hint) end
end

function REQUESTS.move(request)
  local _, used = make(request.move, request, page.news)
  if request.offer and not used then view.decline(request.offer) end
end

function REQUESTS.point(request)
  journal.point(request.x, request.y, request.buttons)
end

function REQUESTS.wait(request)
  if state.period == 0 then return end
  journal.begin_turn(string.format("/wait %.10g", request.ms / 1000))
  pass_time(request.ms, page.words, page.words)
end

-- The window draws the view, and its log wants only each new scene. Where ticks take longer than
-- the time that they stand for, the rest are dropped, as in INSTEAD.
function REQUESTS.advance(request)
  local deadline = os.clock() + math.max(LEAST_ALLOWANCE, request.ms / 2000)
  pass_time(request.ms, page.title, page.news, function() return os.clock() > deadline end)
end

function REQUESTS.view()
  host.answer(view.now())
end

return function(request)
  local action = request["do"]
  if action == "migrate" then
    ported.migrate(request)
    return {}
  end
  if REQUESTS[action] then REQUESTS[action](request) end
  if ported.replaying then
    preferences.withhold(engine.env)
  else
    preferences.share(engine.env, action ~= "advance" and action ~= "view")
  end
  ported.settle()
  return {
    room = page.title(),
    ended = state.over and "over" or nil,
    next_wake = state.period > 0 and math.max(state.due, SHORTEST_SLEEP) or nil,
    moment = journal.moment(),
  }
end
