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
local plots = require "moonkeep.instead.plots"
local ported = require "moonkeep.ported.journal"
local printing = require "moonkeep.sandbox.printing"
local snapshots = require "moonkeep.instead.snapshots"
local sprites = require "moonkeep.instead.sprites"
local state = require "moonkeep.instead.state"

local shortcuts = {}

-- Raise it when a patch's form, state.lua or the game's globals change: older shortcuts then lapse.
local EDITION = 2
-- Processor seconds of play: before the first snapshot is worth taking, and in a stretch.
local FIRST_COST, LEAST_COST = 0.02, 0.15
-- A stretch also costs this many times what its snapshot did.
local SNAPSHOT_SHARE = 4
-- Moves that write files or keep new functions spoil their stretch. After this many spoilt ones,
-- the ticks between two moves get a stretch to themselves, even a cheap one.
local PATIENCE, SMALL_COST = 3, 0.001
-- After so many shortcuts in a row, one leads past them all.
local LONGEST_CHAIN = 16

local cost, affordable, spoilt = 0, FIRST_COST, 0
-- Where the stretch under way began, and the unbroken row of them: { snapshot, mark, position }.
local stretch, chain
local chain_length = 0

local roots = { state = state }

local function current_roots()
  roots.env, roots.dice, roots.clock = engine.env, ported.dice, clock.state
  return roots
end

-- Stands for the game's code, and for what the sandbox keeps where no patch reaches.
local function mark()
  return string.format("%d %.0f %d %d", EDITION, files.mark, printing.count, order.objects_seen())
end

local function beginning(position)
  return { snapshot = snapshots.take(current_roots()), mark = mark(), position = position }
end

--- Counts processor time that a replay would spend too.
function shortcuts.charge(seconds)
  cost = cost + seconds
end

--- Whether it is time to `end_stretch`.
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

local function entry_from(start, position)
  if start.mark ~= mark() then return nil end
  local patch, has_plots = patches.between(start.snapshot, stretch.snapshot)
  return patch and {
    mark = start.mark,
    needs = plots.in_use(stretch.snapshot, position),
    patch = patch,
    plots = has_plots,
    skips = position - start.position,
    spoilt = spoilt,
  }
end

local function entry_for(old, position)
  chain, chain_length = chain or old, chain_length + 1
  if chain_length > LONGEST_CHAIN then
    local long = entry_from(chain, position)
    chain, chain_length = long and chain or old, 1
    if long then return long end
  end
  return entry_from(old, position)
end

--- Ends a stretch at the journal's `position` and begins the next. Returns the entry that skips
--- the one that ended, if there can be one.
function shortcuts.end_stretch(position)
  local old, began = stretch, os.clock()
  stretch, cost = nil, 0
  if old and old.mark ~= mark() then
    affordable, spoilt, chain, chain_length = FIRST_COST, spoilt + 1, nil, 0
    return nil
  end
  stretch = beginning(position)
  affordable = math.max(LEAST_COST, SNAPSHOT_SHARE * (os.clock() - began))
  if not old then return nil end
  local entry = entry_for(old, position)
  -- The entry itself comes between the two stretches.
  if entry then stretch.position = position + 1 else spoilt = spoilt + 1 end
  return entry
end

--- For a load that is about to take the journal's last `length` shortcuts in a row.
function shortcuts.begin_chain(position, length)
  chain, chain_length = beginning(position), length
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

--- How many entries a step leads past, or nil if it is no shortcut. A load reads only a few whole.
function shortcuts.skips(step)
  if not string.find(step, '^{"mark":') then return nil end
  return tonumber(string.match(string.sub(step, -100), '"skips":(%d+),"spoilt":') or "0")
end

function shortcuts.has_plots(step)
  return string.find(string.sub(step, -100), '"plots":true,"skips":', 1, true) ~= nil
end

--- As `plots.in_use` gave it.
function shortcuts.needs(step)
  return json.decode(string.match(step, '^{"mark":"[^"]*","needs":(%b[])') or "[]")
end

function shortcuts.is_usable(step)
  if string.match(step, '^{"mark":"(%d+) ') ~= tostring(EDITION) then return false end
  return not needs_seal or step == sealed((string.gsub(step, ',"seal":"%x*"}$', "}")))
end

--- Applies a journal's shortcut where its stretch begins. False if the game has changed.
function shortcuts.take(step)
  local entry = shortcuts.is_usable(step) and json.parse(step)
  if not entry or entry.mark ~= mark() then return false end
  for _, made in ipairs(patches.apply(entry.patch, current_roots())) do sprites.notice(made) end
  stretch, cost, affordable, spoilt = nil, 0, 0, entry.spoilt
  return true
end

return shortcuts
