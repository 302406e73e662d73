-- A terminal game's save: each command with the time at which it came, to be played again.
-- A checksum of each turn's output tells when an edited game no longer says what it said.
-- A checkpoint ends the need for earlier turns, except those of the opening, before the first one.
local bytes = require "moonkeep.ported.bytes"
local clock = require "moonkeep.ported.clock"
local dice = require "moonkeep.sandbox.dice"
local files = require "moonkeep.ported.files"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local ported = require "moonkeep.ported.journal"
local printing = require "moonkeep.sandbox.printing"
local snapshot = require "moonkeep.terminal.snapshot"

local journal = {}

-- An edit may add a "press Enter" to the opening of a game that is saved at checkpoints.
local BLANK_ANSWERS = 20
local NO_CHECKPOINT = "The game no longer reaches checkpoint() by the opening that this save holds."

-- A record is a turn's entries merged: { turn, time, zone, back, output }. The first has no `turn`.
local records, at = {}, 1
-- While the opening is replayed, the records that follow the saved checkpoint.
local after_checkpoint
-- This run's records until its first checkpoint, and nil from then on.
local opening = {}
local moves, checksum, command, first_difference = 0, 0, nil, nil
local last_progress, zone_in_row = 0, nil

local function parse(steps)
  local parsed = { {} }
  for _, step in ipairs(steps) do
    local entry = json.decode(step)
    if entry.turn then parsed[#parsed + 1] = {} end
    for key, value in next, entry do parsed[#parsed][key] = value end
  end
  return parsed
end

local function port_row(name)
  local text = host.ask("row", "port", name)[1]
  return text and json.decode(text)
end

local function tell(record)
  command, checksum = record.turn, 0
  if after_checkpoint then return end
  if command then
    moves = moves + 1
    host.turn { turn = command, moment = ported.MOMENT }
  end
  local entry = { time = record.time, zone = record.zone, back = record.back }
  entry.args, entry.format = record.args, record.format
  host.step(json.encode(entry))
  entry.turn = command
  if opening then opening[#opening + 1] = entry end
end

local function play(record)
  clock.set(record)
  tell(record)
end

--- Takes the "start" request. Returns the arguments of the run, which are `args` for a new game.
function journal.start(request, args)
  records = parse(request.steps)
  if records[1].checkpoint then after_checkpoint, records = records, port_row "opening" end
  local first = ported.start(request, records[1], args)
  tell(first)
  return first.args or {}
end

--- Starts a turn that the player has just typed.
function journal.begin_turn(text, request)
  local record = clock.reading(request.time)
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
  local expected = ported.replaying and records[at].output
  if expected and expected ~= checksum and not first_difference then
    first_difference = "its output first differs "
      .. (command and "at move " .. moves .. ' ("' .. command .. '")' or "before the first move")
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
  if not ported.replaying or at >= #records and not after_checkpoint then return nil end
  at = at + 1
  if at > #records + BLANK_ANSWERS then host.abort(NO_CHECKPOINT) end
  if records[at] then report_progress() end
  play(records[at] or { turn = "", time = 0 })
  return command
end

--- Call it before a request is answered. After a replay, it says what came out differently.
function journal.settle()
  if ported.replaying then
    if after_checkpoint then host.abort(NO_CHECKPOINT) end
    if first_difference then ported.report_change(first_difference) end
    if at < #records then ported.report_change("it now ends at move " .. moves) end
    records = {}
  end
  ported.settle()
end

--- Whether the opening is being replayed only to reach a saved checkpoint.
function journal.seeking_checkpoint()
  return after_checkpoint ~= nil
end

--- Moves on from the opening to the saved checkpoint, and returns what `rest` was given there.
function journal.reach_checkpoint()
  records, at, after_checkpoint, opening = after_checkpoint, 1, nil, nil
  local saved = records[1].checkpoint
  moves, saved.clock.zone = saved.moves, saved.clock.zone or port_row("zone").zone
  dice.restore(ported.dice, saved.dice)
  clock.restore(saved.clock)
  printing.restore(saved.addresses)
  files.restore()
  return saved
end

--- Says that the rows, with `saved`, describe the game from here on.
function journal.rest(saved)
  saved.dice, saved.clock = ported.dice, snapshot.copy(clock.state)
  saved.moves, saved.addresses = moves, printing.count
  if opening then host.rows { "port", "opening", json.encode(opening) } end
  -- A zone's rules are too long to repeat at every checkpoint.
  local zone = saved.clock.zone
  if zone ~= zone_in_row then host.rows { "port", "zone", json.encode { zone = zone } } end
  saved.clock.zone, zone_in_row = nil, zone
  files.keep()
  host.rest()
  host.step(json.encode { checkpoint = saved })
  -- No command is replayed before the next read, so new wording there is no cause for a notice.
  opening, checksum = nil, nil
end

return journal
