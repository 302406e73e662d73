-- Runs the `setup` of the rooms on show again: after a load, after an edit, and for the inspector.
local dry_run = require "moonkeep.kit.dry_run"
local engine = require "moonkeep.kit.engine"
local fields = require "moonkeep.kit.fields"
local loops = require "moonkeep.kit.loops"
local panels = require "moonkeep.kit.panels"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local setups = require "moonkeep.kit.setups"
local spawning = require "moonkeep.kit.spawning"
local tracking = require "moonkeep.base.tracking"

local rebuilding = {}

local players_room, set_up_again = scene.players_room, scene.set_up_again

--- Runs `fn` as a script whose writes are taken back, unless `stands(t, key)`.
--- Returns its error, if it had one.
function rebuilding.try(fn, stands, has_functions)
  local ok, problem
  local function run() ok, problem = pcall(scheduler.start, { call = fn }) end
  dry_run(run, stands, has_functions)
  spawning.dismiss_stand_ins()
  return not ok and problem or nil
end

--- The player's room, and then each other room on show that has a `setup`.
local function rooms_to_set_up()
  local rooms, is_listed = { players_room() }, { [players_room()] = true }
  local covered = engine.stage.cutaway and setups.other_rooms() or {}
  for _, others in ipairs { covered, { engine.stage.cutaway }, panels.open() } do
    for _, room in ipairs(others) do
      rooms[#rooms + 1], is_listed[room] = not is_listed[room] and room.setup and room or nil, true
    end
  end
  return rooms
end

-- Its functions are made from what it read last time, and its scenery from what holds now.
local function rebuild(room)
  local has_functions = false
  if setups.made_the_functions(room) then
    rebuilding.try(function()
      if not tracking.unobserved(setups.rewind, room) then return end
      set_up_again(room)
      has_functions = true
    end)
  end
  return rebuilding.try(function()
    tracking.unobserved(setups.rewind, room, true)
    set_up_again(room)
  end, nil, has_functions)
end

--- Runs the `setup` of each room on show without its counting. Returns the first error, if any.
function rebuilding.rebuild()
  local first
  for _, room in ipairs(rooms_to_set_up()) do
    local problem = rebuild(room)
    first = first or problem
  end
  return first
end

--- Runs `setup` dry, with `rewinds` on what it read last time. `stands(comparison, t, key)` says
--- which writes stand. Returns the comparison, and the error of `setup` if it had one.
local function compare(room, rewinds, stands)
  local comparison = setups.compare(room)
  local problem = rebuilding.try(function()
    if rewinds then tracking.unobserved(setups.rewind, room) end
    set_up_again(room)
    tracking.unobserved(comparison.finish)
  end, function(t, key) return comparison.is_finished and stands(comparison, t, key) end)
  comparison.stop()
  return comparison, problem
end

local function update(room)
  local has_changed = room ~= players_room() and not setups.has_run(room)
  local stop_old_loops = loops.watch_setup(setups.writes(room))
  local comparison = compare(room, true, function(found, t, key)
    has_changed = has_changed or found.differs(t, key)
    return found.differs(t, key)
  end)
  if stop_old_loops(comparison.is_finished) or has_changed then comparison.keep() end
end

--- After an edit: lets a save have what each `setup` now writes differently. One that was under
--- way goes on as any script does, and makes its own writes.
function rebuilding.update()
  for _, room in ipairs(rooms_to_set_up()) do
    if not setups.is_unfinished(room) then update(room) end
  end
end

--- For a save that does not say what `setup` last wrote: only a track that is gone is replaced.
function rebuilding.adopt()
  local is_silent = engine.stage.music and not pcall(fields.check_asset, engine.stage.music)
  compare(players_room(), false, function(_, t, key)
    return is_silent and t == engine.stage and key == "music"
  end).keep()
end

--- Makes the scene match the state, as an arrival would. Returns the error of `setup`, if any.
function rebuilding.refresh()
  local comparison, problem = compare(players_room(), false, function() return true end)
  comparison.keep()
  return problem
end

return rebuilding
