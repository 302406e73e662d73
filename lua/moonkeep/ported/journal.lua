-- A ported game's save: each command with the time at which it came, to be played again.
-- A checksum of each turn's output tells when an edited game no longer says what it said.
-- A checkpoint ends the need for earlier turns, except those of the opening, before the first one.
local bytes = require "moonkeep.ported.bytes"
local clock = require "moonkeep.ported.clock"
local dice = require "moonkeep.sandbox.dice"
local files = require "moonkeep.ported.files"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local printing = require "moonkeep.sandbox.printing"

local journal = {}

local FIXED_DATE = 946728000 -- noon on 1 January 2000
local YEAR = 365 * 86400
-- An edit may add a "press Enter" to the opening of a game that is saved at checkpoints.
local BLANK_ANSWERS = 20
local NO_CHECKPOINT = "The game no longer reaches checkpoint() by the opening that this save holds."

--- The state of `math.random`.
journal.dice = {}
--- True until the last recorded turn has played out.
journal.replaying = false
--- What a load needs beside rows and steps: nothing, but that it is no new game.
journal.MOMENT = {}

-- A record is a turn's entries merged: { turn, time, zone, output }. The first has no `turn`.
local records, at = {}, 1
-- While the opening is replayed, the records that follow the saved checkpoint.
local after_checkpoint
-- This run's records until its first checkpoint, and nil from then on.
local opening = {}
local moves, checksum, command, first_difference = 0, 0, nil, nil
local last_progress = 0

local function parse(steps)
  local parsed = { {} }
  for _, step in ipairs(steps) do
    local entry = json.decode(step)
    if entry.turn then parsed[#parsed + 1] = {} end
    for key, value in next, entry do parsed[#parsed][key] = value end
  end
  return parsed
end

local function read_clock(request, fixed_time)
  local zone = request.time and clock.local_zone(request.time) or 0
  return { time = request.time or fixed_time, zone = zone ~= clock.state.zone and zone or nil }
end

local function play(record)
  local turn, time, zone, args = record.turn, record.time, record.zone, record.args
  clock.set(time, zone)
  command, checksum = turn, 0
  if after_checkpoint then return end
  if turn then
    moves = moves + 1
    host.turn { turn = turn, moment = journal.MOMENT }
  end
  host.step(json.encode { time = time, zone = zone, args = args })
  if opening then opening[#opening + 1] = { turn = turn, time = time, zone = zone, args = args } end
end

--- Takes the "start" request, before any of the game runs. Returns the arguments of the run,
--- which are `args` for a new game.
function journal.start(request, args)
  local seed = request.seed
  files.imported = request.imported
  dice.seed(journal.dice, seed)
  -- Games seed their dice from os.clock or an address too.
  clock.state.used = seed % 1000
  printing.scramble(seed)
  journal.replaying = request.moment ~= nil
  if journal.replaying then
    records = parse(request.steps)
  else
    files.take_copy()
    host.rest()
    records[1] = read_clock(request, FIXED_DATE + seed % YEAR)
    records[1].args = args and args[1] and args
  end
  if records[1].checkpoint then
    after_checkpoint, records = records, json.decode(host.ask("row", "port", "opening")[1])
  end
  play(records[1])
  return records[1].args or {}
end

--- Starts a turn that the player has just typed.
function journal.begin_turn(text, request)
  local record = read_clock(request, clock.now() + 1)
  record.turn = text
  play(record)
end

--- Adds to what this turn has shown the player.
function journal.note_output(text)
  checksum = checksum and bytes.checksum(text, checksum)
end

--- Call it whenever the game wants a command, or has ended.
function journal.end_turn()
  if after_checkpoint or not checksum then return end
  host.step(json.encode { output = checksum })
  local expected = journal.replaying and records[at].output
  if expected and expected ~= checksum and not first_difference then
    first_difference = command and "at move " .. moves .. ' ("' .. command .. '")'
      or "before the first move"
  end
end

-- By time as well as by count, because the watchdog hears of a slow replay only this way.
local function report_progress()
  if at % 256 ~= 0 and os.clock() - last_progress < 0.1 then return end
  last_progress = os.clock()
  host.progress(at - 1, #records - 1)
end

--- Starts the next recorded turn and returns its command, or nil when there is none.
function journal.replay_turn()
  if not journal.replaying or at >= #records and not after_checkpoint then return nil end
  at = at + 1
  if at > #records + BLANK_ANSWERS then host.abort(NO_CHECKPOINT) end
  if records[at] then report_progress() end
  play(records[at] or { turn = "", time = 0 })
  return command
end

--- Tells the player how a replay departed from its save.
function journal.report_change(text)
  local notice = "The game has changed since this was saved: " .. text .. "."
  host.event { kind = "notice", text = notice }
end

--- Ends the replay, if this is one, and tells the player what came out differently.
--- Otherwise shares the files that the turn wrote. Call it before a request is answered.
function journal.settle()
  if not journal.replaying then return files.share() end
  if after_checkpoint then host.abort(NO_CHECKPOINT) end
  files.withhold()
  if first_difference then
    journal.report_change("its output first differs " .. first_difference)
  end
  if at < #records then journal.report_change("it now ends at move " .. moves) end
  journal.replaying, records = false, {}
end

--- Whether the opening is being replayed only to reach a saved checkpoint.
function journal.seeking_checkpoint()
  return after_checkpoint ~= nil
end

--- Moves on from the opening to the saved checkpoint, and returns what `rest` was given there.
function journal.reach_checkpoint()
  records, at, after_checkpoint, opening = after_checkpoint, 1, nil, nil
  local saved = records[1].checkpoint
  journal.dice, clock.state, moves = saved.dice, saved.clock, saved.moves
  printing.count = saved.addresses
  files.restore()
  return saved
end

--- Says that the rows, with `saved`, describe the game from here on.
function journal.rest(saved)
  if opening then host.rows { "port", "opening", json.encode(opening) } end
  files.keep()
  host.rest()
  saved.dice, saved.clock, saved.moves = journal.dice, clock.state, moves
  saved.addresses = printing.count
  host.step(json.encode { checkpoint = saved })
  -- No command is replayed before the next read, so new wording there is no cause for a notice.
  opening, checksum = nil, nil
end

--- Answers the "migrate" request for a game that has no migrations.
function journal.migrate(request)
  for _, step in ipairs(request.steps) do host.step(step) end
  host.answer(request.moment)
end

return journal
