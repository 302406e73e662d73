-- Keeps a load quick however long the game. Once a stretch of the journal has been costly to play,
-- its outcome is added to the journal as a patch, and a load applies that in its place.
-- A shortcut is only a cache: without it, or after an edit of the game, the stretch is replayed.
local clock = require "moonkeep.ported.clock"
local engine = require "moonkeep.instead.engine"
local files = require "moonkeep.ported.files"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local order = require "moonkeep.base.order"
local patches = require "moonkeep.instead.patches"
local ported = require "moonkeep.ported.journal"
local printing = require "moonkeep.sandbox.printing"
local snapshots = require "moonkeep.instead.snapshots"
local state = require "moonkeep.instead.state"

local shortcuts = {}

-- Raise it when a patch's form, state.lua or the game's globals change: older shortcuts then lapse.
local EDITION = 1
-- Processor seconds of play: before the first snapshot is worth taking, and in a stretch.
local FIRST_COST, LEAST_COST = 0.02, 0.1
-- A stretch also costs this many times what its snapshot did, and about what a load takes to read
-- the entries so far, so that a long game has fewer shortcuts an hour.
local SNAPSHOT_SHARE, ENTRY_COST = 3, 0.0001
-- Moves that write files or keep new functions spoil their stretch. After this many spoilt ones,
-- the ticks between two moves get a stretch to themselves, even a cheap one.
local PATIENCE, SMALL_COST = 3, 0.001

local cost, affordable, spoilt = 0, FIRST_COST, 0
-- The stretch under way: { snapshot, mark, position }.
local stretch

local roots = { state = state }

local function current_roots()
  roots.env, roots.dice, roots.clock = engine.env, ported.dice, clock.state
  return roots
end

-- Stands for the game's code, and for what the sandbox keeps where no patch reaches.
local function mark()
  return string.format("%d %.0f %d %d", EDITION, files.mark, printing.count, order.objects_seen())
end

--- Counts processor time that a replay would spend too.
function shortcuts.charge(seconds)
  cost = cost + seconds
end

--- Whether it is time to `cut`.
function shortcuts.due()
  return cost >= affordable or stretch ~= nil and stretch.mark ~= mark()
end

local function keeps_moves_apart()
  return spoilt >= PATIENCE and state.period > 0
end

function shortcuts.due_before_move()
  return keeps_moves_apart() and stretch ~= nil and cost >= SMALL_COST
end

function shortcuts.after_move()
  if keeps_moves_apart() then stretch, cost, affordable = nil, 0, SMALL_COST end
end

--- Ends a stretch at the journal's `position` and begins the next. Returns the entry that skips
--- the one that ended, if there can be one.
function shortcuts.cut(position)
  local old, began = stretch, os.clock()
  stretch, cost = nil, 0
  if old and old.mark ~= mark() then
    affordable, spoilt = FIRST_COST, spoilt + 1
    return nil
  end
  stretch = { snapshot = snapshots.take(current_roots()), mark = mark(), position = position }
  local patch = old and patches.between(old.snapshot, stretch.snapshot)
  affordable = math.max(LEAST_COST, SNAPSHOT_SHARE * (os.clock() - began), ENTRY_COST * position)
  if not patch then
    spoilt = spoilt + (old and 1 or 0)
    return nil
  end
  -- The entry itself comes between the two stretches.
  stretch.position = position + 1
  return { patch = patch, skips = position - old.position, mark = old.mark, spoilt = spoilt }
end

-- A patch can put any text where the library would run it. So in a run that was imported, only
-- those count that bear this save file's seal.
local seed, needs_seal

function shortcuts.configure(run_seed, imported)
  seed, needs_seal = json.encode(run_seed), imported
end

local function sealed(text)
  return string.sub(text, 1, -2) .. ',"seal":"' .. host.ask("seal", seed .. text)[1] .. '"}'
end

function shortcuts.encode(entry)
  return needs_seal and sealed(json.encode(entry)) or json.encode(entry)
end

function shortcuts.is_one(step)
  return string.find(step, '^{"mark":') ~= nil
end

function shortcuts.is_trusted(step)
  return not needs_seal or step == sealed((string.gsub(step, ',"seal":"%x*"}$', "}")))
end

--- Applies a journal's shortcut where its stretch begins. False if the game has changed.
function shortcuts.take(entry, step)
  if entry.mark ~= mark() or not shortcuts.is_trusted(step) then return false end
  patches.apply(entry.patch, current_roots())
  stretch, cost, affordable, spoilt = nil, 0, 0, entry.spoilt
  return true
end

return shortcuts
