-- Runs an INSTEAD game. Beside the usual requests it takes `move`, with one of moves.lua's moves.
local engine = require "moonkeep.instead.engine"
local host = require "moonkeep.base.host"
local journal = require "moonkeep.instead.journal"
local moves = require "moonkeep.instead.moves"
local page = require "moonkeep.instead.page"
local ported = require "moonkeep.ported.journal"
local preferences = require "moonkeep.instead.preferences"
local state = require "moonkeep.instead.state"

-- Milliseconds. Quicker ticks are played in batches.
local SHORTEST_SLEEP = 30

local MENU = "To save or load, press Escape in the window, or type /save TITLE or /load SLOT."
local TIMER = "The game has started a timer. /wait SECONDS lets time pass."
local GAME_OVER = "The game has ended. /undo takes back your last move."

local function tell(kind, text)
  if not ported.replaying then host.event { kind = kind, text = text } end
end

local listener = {
  heard = function(name) tell("sound", page.file_name(name)) end,
  wants_menu = function() tell("notice", MENU) end,
  restarts = journal.restart,
}

local told_of_timer = false

local function show(words, again)
  if words ~= "" then host.event { kind = "description", text = words .. "\n", again = again } end
  if state.period > 0 and not told_of_timer then
    told_of_timer = true
    host.event { kind = "hint", text = TIMER }
  end
end

local function make(move, request, describe)
  if state.over then return tell("hint", GAME_OVER) end
  local written = state.written
  if not (moves.possible(move) and journal.move(move, request.time)) then return end
  if state.written ~= written or not engine.takes_typing() then show(describe()) end
end

-- Shows the page after each tick that changes what `watched` gives.
local function pass_time(ms, watched, describe)
  local shown = watched()
  journal.wait(ms, function()
    local now = watched()
    if now ~= shown then show(describe()) end
    shown = now
  end)
end

local REQUESTS = {}

function REQUESTS.start(request)
  page.configure(request.config)
  engine.configure(request.config, request.imported, listener)
  journal.start(request)
  show(page.words(), ported.replaying)
end

function REQUESTS.type(request)
  local move, hint = moves.read(request.text)
  if move then make(move, request, page.words) end
  if hint then tell("hint", hint) end
end

function REQUESTS.move(request)
  make(request.move, request, page.news)
end

function REQUESTS.wait(request)
  if state.period == 0 then return end
  journal.begin_turn(string.format("/wait %.10g", request.ms / 1000))
  pass_time(request.ms, page.words, page.words)
end

-- The window draws the view, and its log wants only each new scene.
function REQUESTS.advance(request)
  pass_time(request.ms, page.title, page.news)
end

function REQUESTS.view()
  host.answer(page.view())
end

return function(request)
  local action = request["do"]
  if action == "migrate" then
    ported.migrate(request)
    return {}
  end
  if REQUESTS[action] then REQUESTS[action](request) end
  if ported.replaying then preferences.withhold(engine.env) else preferences.share(engine.env) end
  ported.settle()
  return {
    room = page.title(),
    ended = state.over and "over" or nil,
    next_wake = state.period > 0 and math.max(state.due, SHORTEST_SLEEP) or nil,
    moment = journal.moment(),
  }
end
