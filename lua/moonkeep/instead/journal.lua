-- An INSTEAD game's save: its moves, and how long its timer ran between them. However many ticks
-- that was, it is one entry, { wait = ms }. The first entry is as a terminal game's.
local bytes = require "moonkeep.ported.bytes"
local clock = require "moonkeep.ported.clock"
local engine = require "moonkeep.instead.engine"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local moves = require "moonkeep.instead.moves"
local ported = require "moonkeep.ported.journal"
local preferences = require "moonkeep.instead.preferences"
local replays = require "moonkeep.instead.replays"
local shortcuts = require "moonkeep.instead.shortcuts"
local state = require "moonkeep.instead.state"

local journal = {}

local SECONDS_BETWEEN_REPORTS = 0.5

-- How many entries have been told, and the milliseconds of timer since the last of them.
local position, waited = 0, 0
-- A replay makes no shortcut while saved ones lie ahead.
local shortcuts_ahead = 0
local reported_at, has_differed = 0, false
-- How often the game has started itself again, and a replay's entries for those times.
local restarts, restart_entries = 0, {}

-- While a journal is replayed in full, its entries as this VM tells them.
local retold

local function tell(entry, text)
  position = position + 1
  if entry.turn then
    if retold then retold[#retold + 1] = json.encode(entry) end
    return host.turn { turn = entry.turn, moment = ported.MOMENT }
  end
  text = text or json.encode(entry)
  if retold then retold[#retold + 1] = text end
  host.step(text)
end

local function tell_wait()
  if waited > 0 then tell { wait = waited } end
  waited = 0
end

local function cut_if(due)
  if not due or shortcuts_ahead > 0 then return end
  tell_wait()
  local shortcut = shortcuts.cut(position)
  if shortcut then tell(shortcut, shortcuts.encode(shortcut)) end
end

local function costed(action)
  local began = os.clock()
  local result = engine.run(action)
  shortcuts.charge(os.clock() - began)
  return result
end

-- The watchdog hears of a long wait or replay only this way.
local function report(done, total)
  if os.clock() - reported_at < SECONDS_BETWEEN_REPORTS then return end
  reported_at = os.clock()
  host.progress(done, total)
end

local function elapse(ms)
  waited, state.due = waited + ms, state.due - ms
  clock.advance(ms)
end

local function run_timer(ms, after_tick)
  while state.period > 0 and state.due <= ms do
    ms = ms - state.due
    elapse(state.due)
    state.due = state.period
    costed(engine.tick)
    cut_if(shortcuts.due())
    after_tick(ms)
  end
  if state.period > 0 then elapse(ms) end
end

--- Lets the timer run, calling `after_tick` after each tick.
function journal.wait(ms, after_tick)
  reported_at = os.clock()
  run_timer(ms, function(left)
    after_tick()
    report(ms - left, ms)
  end)
end

--- Marks the start of a turn, which undo returns to.
function journal.begin_turn(command)
  tell_wait()
  tell { turn = command }
end

--- A game that starts itself again gets the newest `prefs`, as a new game does.
function journal.restart()
  restarts = restarts + 1
  local entry = restart_entries[restarts]
  if not ported.replaying then
    preferences.share(engine.env)
    local newest = preferences.newest()
    entry = preferences.are_stale()
      and { restart = restarts, prefs = newest and bytes.to_text(newest) }
  end
  if not entry then return end
  preferences.take(entry.prefs and bytes.from_text(entry.prefs))
  tell(entry)
end

local function checksum_of_page()
  local newest = state.passages[#state.passages]
  return bytes.checksum(newest and newest.text or "")
end

local function play(entry)
  clock.set(entry)
  return costed(function()
    local took_effect = moves.play(entry.move)
    if took_effect then state.moves = state.moves + 1 end
    return took_effect
  end)
end

local function record(entry)
  entry.output = checksum_of_page()
  tell_wait()
  tell(entry)
  shortcuts.after_move()
  cut_if(shortcuts.due())
end

--- Makes a move that is possible, at the wall clock's `time`. True if the game made use of it.
function journal.move(move, time)
  local entry = clock.reading(time)
  entry.move = move
  cut_if(shortcuts.due_before_move())
  local took_effect = play(entry)
  if took_effect and move.down ~= false then journal.begin_turn(moves.write(move)) end
  record(entry)
  return took_effect
end

-- Returns the entries, and where each shortcut is by the place of the first entry that it skips.
local function parse(steps)
  local entries, shortcut_from = {}, {}
  for at = 2, #steps do
    local entry = json.decode(steps[at])
    entries[at] = entry
    if entry.restart then restart_entries[entry.restart] = entry end
    if entry.patch and entry.skips > 0 then
      shortcut_from[at - entry.skips], shortcuts_ahead = at, shortcuts_ahead + 1
    end
  end
  return entries, shortcut_from
end

local function replay_move(entry)
  local expected = entry.output
  play(entry)
  record(entry)
  if entry.output == expected or has_differed then return end
  has_differed = true
  ported.report_change("its text first differs at move " .. state.moves)
end

local function is_blocked(entry)
  return entry and entry.move and (state.over or not moves.possible(entry.move, true))
end

local function replay(steps, pending)
  local entries, shortcut_from = parse(steps)
  local at = 2
  local function keep_alive() report(at, #steps) end
  while at <= #steps do
    local entry, shortcut = entries[at], shortcuts_ahead > 0 and shortcut_from[at]
    if shortcut and shortcuts.take(entries[shortcut], steps[shortcut]) then
      tell_wait()
      for skipped = at, shortcut do tell(entries[skipped], steps[skipped]) end
      at, shortcuts_ahead = shortcut + 1, shortcuts_ahead - 1
      cut_if(shortcuts.due())
    elseif shortcut then
      shortcuts_ahead = 0
    elseif is_blocked(entry.turn and entries[at + 1] or entry) then
      shortcuts_ahead, has_differed = 0, true
      return ported.report_change("it can be followed only as far as move " .. state.moves)
    else
      if entry.turn then journal.begin_turn(entry.turn) end
      if entry.wait then run_timer(entry.wait, keep_alive) end
      if entry.move then replay_move(entry) end
      at = at + 1
    end
    keep_alive()
  end
  shortcuts_ahead = 0
  run_timer(pending, keep_alive)
end

local function has_usable_shortcuts(steps)
  for _, step in ipairs(steps) do
    if shortcuts.is_one(step) then return shortcuts.is_trusted(step) end
  end
end

-- Only the first load of an imported save replays it all.
local function load(seed, steps, pending)
  if has_usable_shortcuts(steps) then return replay(steps, pending) end
  local identity = replays.identity(seed, steps, pending)
  local known = replays.recall(identity)
  if known then return replay(known, 0) end
  retold = { steps[1] }
  replay(steps, pending)
  if not has_differed and has_usable_shortcuts(retold) then
    tell_wait()
    replays.remember(identity, retold)
  end
  retold = nil
end

--- Takes the "start" request: begins the game, and replays it if this is a load.
function journal.start(request)
  local steps = request.steps
  local first = ported.start(request, json.decode(steps[1] or "{}"), { request.config.language })
  host.step(json.encode(first))
  -- A load keeps the language that the game was played in.
  request.config.language = first.args[1]
  reported_at = os.clock()
  engine.run(engine.begin)
  shortcuts.configure(request.seed, request.imported)
  if request.moment then load(request.seed, steps, request.moment.waited or 0) end
end

--- What a load needs beside the entries.
function journal.moment()
  return { waited = waited }
end

return journal
