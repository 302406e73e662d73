-- What every ported game's journal has in common. A save is the moves so far, which a load plays
-- again. So the dice, the clock, addresses and files all begin from what its first entry holds.
local clock = require "moonkeep.ported.clock"
local dice = require "moonkeep.sandbox.dice"
local files = require "moonkeep.ported.files"
local host = require "moonkeep.base.host"
local printing = require "moonkeep.sandbox.printing"

local journal = {}

local FIXED_DATE = 946728000 -- noon on 1 January 2000
local YEAR = 365 * 86400

--- The state of `math.random`.
journal.dice = {}
--- True until the last recorded turn has played out.
journal.replaying = false
--- The format in which this run began. In format 1, `math.randomseed` ignores a second seed.
journal.format = 2
--- What a load needs beside rows and steps: nothing, but that it is no new game.
journal.MOMENT = {}

--- Takes the "start" request, before any of the game runs. Returns the first entry, { time, zone,
--- args, format }, for the caller to tell: `saved` in a load, or else a new one with `args`.
function journal.start(request, saved, args)
  local seed = request.seed
  dice.seed(journal.dice, seed)
  -- Games seed their dice from os.clock or an address too.
  clock.restore { used = seed % 1000 }
  printing.scramble(seed)
  journal.replaying = request.moment ~= nil
  if request.imported then files.distrust_rows() end
  local first = saved
  if not journal.replaying then
    files.take_copy()
    host.rest()
    first = request.time and clock.reading(request.time) or { time = FIXED_DATE + seed % YEAR }
    first.args, first.format = args[1] and args, journal.format
  end
  journal.format = first.format or 1
  clock.set(first)
  return { time = first.time, zone = first.zone, args = first.args, format = first.format }
end

--- Tells the player how a replay departed from its save.
function journal.report_change(text)
  local notice = "The game has changed since this was saved: " .. text .. "."
  host.event { kind = "notice", text = notice }
end

--- Ends the replay, or else shares the files that the turn wrote. Call it before each answer.
function journal.settle()
  if journal.replaying then files.withhold() else files.share() end
  journal.replaying = false
end

--- Answers the "migrate" request for a game that has no migrations.
function journal.migrate(request)
  for _, step in ipairs(request.steps) do host.step(step) end
  host.answer(request.moment)
end

return journal
