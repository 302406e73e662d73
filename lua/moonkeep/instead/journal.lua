-- An INSTEAD game's save: its moves, and how long its timer ran between them. However many ticks
-- that was, it is one entry, { wait = ms }. docs/instead.md lists the entries.
local bytes = require "moonkeep.ported.bytes"
local clock = require "moonkeep.ported.clock"
local engine = require "moonkeep.instead.engine"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local moves = require "moonkeep.instead.moves"
local ported = require "moonkeep.ported.journal"
local preferences = require "moonkeep.instead.preferences"
local shortcuts = require "moonkeep.instead.shortcuts"
local state = require "moonkeep.instead.state"

local journal = {}

local SECONDS_BETWEEN_REPORTS = 0.5
local LONGEST_PATH = 200
-- In a game of reflexes, undo takes back this many milliseconds of keys, and not each one.
local SHORTEST_TURN_OF_ACTION = 5000

-- How many entries have been told. Since the last: the milliseconds of timer, and the pointer's
-- path, as the milliseconds, x, y and buttons of each point.
local position, waited, path = 0, 0, {}
-- Each entry's text too, while someone wants it.
local copy
local may_add_shortcuts, reported_at, turn_began = true, 0, -math.huge
-- How often the game has started itself again, and a replay's entries for those times.
local restarts, restart_entries = 0, {}

local function add(text, turn)
  position = position + 1
  if copy then copy[#copy + 1] = text end
  if turn then return host.turn { turn = turn, moment = ported.MOMENT } end
  host.step(text)
end

--- Adds the timer's time so far to the journal.
function journal.end_wait()
  if waited > 0 or path[1] then add(json.encode { wait = waited, path = path[1] and path }) end
  waited, path = 0, {}
end

--- Adds a step of a saved journal as it is.
function journal.repeat_step(step)
  add(step, string.find(step, '^{"turn":') and json.decode(step).turn)
end

function journal.position()
  return position
end

--- From now on, also puts each entry in `list`, if there is one.
function journal.copy_to(list)
  copy = list
end

--- A replay adds no shortcut while saved ones lie ahead.
function journal.allow_shortcuts(allowed)
  may_add_shortcuts = allowed
end

function journal.add_shortcut_if(due)
  if not (due and may_add_shortcuts) then return end
  journal.end_wait()
  local shortcut = shortcuts.end_stretch(position)
  if shortcut then add(shortcuts.encode(shortcut)) end
end

local function timed(action)
  local began = os.clock()
  local result, more = engine.run(action)
  shortcuts.charge(os.clock() - began)
  return result, more
end

--- The watchdog hears of a long wait or replay only this way.
function journal.report(done, total)
  if os.clock() - reported_at < SECONDS_BETWEEN_REPORTS then return end
  reported_at = os.clock()
  host.progress(done, total)
end

local function elapse(ms)
  waited, state.due = waited + ms, state.due - ms
  clock.advance(ms)
end

--- Lets the timer run. After each tick, `after_tick(ms_left)` may return true to stop it.
function journal.run_timer(ms, after_tick)
  while state.period > 0 and state.due <= ms do
    ms = ms - state.due
    elapse(state.due)
    state.due = state.period
    timed(engine.tick)
    journal.add_shortcut_if(shortcuts.due())
    if after_tick(ms) then return end
  end
  if state.period > 0 then elapse(ms) end
end

function journal.wait(ms, after_tick)
  reported_at = os.clock()
  journal.run_timer(ms, function(left)
    journal.report(ms - left, ms)
    return after_tick()
  end)
end

function journal.point(x, y, buttons)
  state.pointer = { x, y, buttons }
  local at = path[#path - 3] == waited and #path - 4 or #path
  path[at + 1], path[at + 2], path[at + 3], path[at + 4] = waited, x, y, buttons
  if #path >= LONGEST_PATH then journal.end_wait() end
end

--- Marks the start of a turn, which undo returns to.
function journal.begin_turn(command)
  journal.end_wait()
  add(json.encode { turn = command }, command)
  turn_began = clock.ticks()
end

--- Tells a replay what `prefs` a restart had.
function journal.expect_restart(entry)
  restart_entries[entry.restart] = entry
end

--- A game that starts itself again gets the newest `prefs`, as a new game does.
function journal.restart()
  restarts = restarts + 1
  local entry = restart_entries[restarts]
  if not ported.replaying then
    preferences.share(engine.env, true)
    local newest = preferences.newest()
    entry = preferences.are_stale()
      and { restart = restarts, prefs = newest and bytes.to_text(newest) }
  end
  if not entry then return end
  preferences.take(entry.prefs and bytes.from_text(entry.prefs))
  add(json.encode(entry))
end

local checksums = setmetatable({}, { __mode = "k" })

local function checksum_of_page()
  local newest = state.passages[#state.passages]
  if not newest then return 0 end
  checksums[newest] = checksums[newest] or bytes.checksum(newest.text)
  return checksums[newest]
end

local function play(entry)
  clock.set(entry)
  return timed(function()
    local heard, used = moves.play(entry.move)
    if heard then state.moves = state.moves + 1 end
    return heard, used
  end)
end

local function record(entry)
  entry.output = checksum_of_page()
  journal.end_wait()
  add(json.encode(entry))
  shortcuts.after_move()
  journal.add_shortcut_if(shortcuts.due())
end

local function begins_turn(move, heard, wrote)
  if move.complete or move.event or not heard then return false end
  if move.down == nil or wrote then return true end
  local is_action = state.direct and state.period > 0
  return move.down and not (is_action and clock.ticks() - turn_began < SHORTEST_TURN_OF_ACTION)
end

--- Makes a move that is possible, at the wall clock's `time`. Returns whether the game made a
--- command of it, and whether it made use of that.
function journal.move(move, time)
  local entry, written = clock.reading(time), state.written
  entry.move = move
  journal.add_shortcut_if(shortcuts.due_before_move())
  local heard, used = play(entry)
  if begins_turn(move, heard, state.written ~= written) then
    journal.begin_turn(moves.write(move))
  end
  record(entry)
  return heard, used
end

--- Makes a saved move again. False if the page then differs from what it was.
function journal.repeat_move(entry)
  local expected = entry.output
  play(entry)
  record(entry)
  return entry.output == expected
end

--- What a load needs beside the entries.
function journal.moment()
  return { waited = waited, path = path[1] and path }
end

return journal
