-- Remembers what a room's `setup` read and wrote when it last ran. After an edit it runs again on
-- what it read then, so a write that now differs is the edit's doing, and only that reaches a save.
--
-- A run is as setup_watch.lua sums it up. It `is_unfinished` while its script waits, and
-- `is_overruled` once a story script has set or taken away a function that no row holds.
-- The row `engine setup` is the run in the player's `room`. Its `others` are those `of` the
-- close-ups, overlays and cutaways on show.
local effects = require "moonkeep.base.effects"
local engine = require "moonkeep.kit.engine"
local hooks = require "moonkeep.base.hooks"
local records = require "moonkeep.kit.scripts.records"
local scheduler = require "moonkeep.kit.scheduler"
local setup_watch = require "moonkeep.kit.setup_watch"
local tracking = require "moonkeep.base.tracking"
local values = require "moonkeep.persist.values"
local world = require "moonkeep.kit.world"
local writer = require "moonkeep.persist.writer"

local setups = {}

local contents_of, entity_records = tracking.contents, tracking.records
local find, is_nameless_function = setup_watch.find, writer.is_nameless_function

local NONE = {}

local function is_players(room)
  return entity_records[room].name == contents_of(world.player).room
end

local function other_run(room)
  for index, run in ipairs(engine.setup.others or NONE) do
    if run.of == room then return run, index end
  end
end

local function last_run(room)
  if not is_players(room) then return other_run(room) or NONE end
  return engine.setup.room == entity_records[room].name and engine.setup or NONE
end

local function watch(room, so_far)
  local run = setup_watch.begin(room, so_far)
  run.is_players = is_players(room)
  return run
end

local function text_of(value)
  return values.encode_whole(records.copy(value), "setup")
end

local function keep(run, found, is_unfinished)
  local kept = run.is_players and engine.setup or other_run(run.room)
  if not kept then
    kept, engine.setup.others = { of = run.room }, engine.setup.others or {}
    table.insert(engine.setup.others, kept)
  end
  for _, field in ipairs { "reads", "writes", "answers" } do
    if text_of(kept[field]) ~= text_of(found[field]) then kept[field] = found[field] end
  end
  kept.is_unfinished, kept.is_overruled = is_unfinished or nil, nil
  if not run.is_players then return end
  kept.room = (next(found) or is_unfinished) and entity_records[run.room].name or nil
end

-- The runs that are being watched, by their rooms.
local under_way = {}

local function stop_watching(room)
  if under_way[room] then under_way[room].stop() end
  under_way[room] = nil
end

hooks.on("script_start", function(script)
  local room = script.tape and script.tape.record.begins.setup
  if not (room and effects.allow "row") then return end
  local so_far = script.is_restored and last_run(room)
  if so_far and not so_far.is_unfinished then return end
  stop_watching(room)
  under_way[room] = watch(room, so_far)
end)

hooks.on("script_stop", function(script)
  local run = script.id and effects.allow "row" and under_way[script.in_setup or false]
  if not run then return end
  local is_finished = not script.action and script.tape.record.begins.setup
  keep(run, run.summary(), not is_finished)
  if is_finished then stop_watching(run.room) end
end)

local function overrule()
  engine.setup.is_overruled = engine.setup.room and true
  for _, run in ipairs(engine.setup.others or NONE) do run.is_overruled = true end
end

hooks.on("change", function(t, key, value)
  local script = scheduler.current
  if not (script and script.id and key ~= nil and not script.in_setup) then return end
  if (is_nameless_function(value) or is_nameless_function(contents_of(t)[key]))
    and effects.allow "row" then
    tracking.unobserved(overrule)
  end
end)

function setups.has_run(room)
  return last_run(room) ~= NONE
end

--- Whether the functions in the room's fields are those that its `setup` last made.
function setups.made_the_functions(room)
  return setups.has_run(room) and not last_run(room).is_overruled
end

function setups.is_unfinished(room)
  return last_run(room).is_unfinished
end

function setups.writes(room)
  return last_run(room).writes or NONE
end

--- The rooms on show, other than the player's, whose `setup` has run.
function setups.other_rooms()
  local rooms = {}
  for index, run in ipairs(engine.setup.others or NONE) do rooms[index] = run.of end
  return rooms
end

--- The player has arrived in this room, whose `setup` is about to run if it has one.
function setups.arrive(room)
  for other, run in next, under_way do
    if run.is_players then stop_watching(other) end
  end
  if not room.setup then keep({ room = room, is_players = true }, NONE) end
end

--- A close-up, an overlay or a cutaway's room is no longer on show.
function setups.forget(room)
  local _, index = other_run(room)
  if not index then return end
  if under_way[room] and not under_way[room].is_players then stop_watching(room) end
  table.remove(engine.setup.others, index)
  if not engine.setup.others[1] then engine.setup.others = nil end
end

--- In a dry run: puts back what `setup` read last time, or with `only_own` just the variables that
--- it went on to change itself, such as a flag that keeps it from starting something twice.
--- Returns whether `setup` may now run otherwise than on today's state.
function setups.rewind(room, only_own)
  local answers = not only_own and last_run(room).answers
  setup_watch.repeat_answers(answers or NONE)
  local written, differs = {}, answers and true or false
  for _, write in ipairs(records.copy(setups.writes(room))) do
    written[text_of { write.of, write.path }] = entity_records[write.of].kind == "file"
  end
  for _, read in ipairs(records.copy(last_run(room).reads or NONE)) do
    local t, key = find(read)
    if t and (not only_own or written[text_of { read.of, read.path }]) then
      local value = setup_watch.value_of(read, contents_of(t)[key])
      differs = differs or not tracking.same(value, contents_of(t)[key])
      -- An update may have taken out the room that it names.
      pcall(tracking.set, t, key, value)
    end
  end
  return differs
end

--- Watches a dry run of `setup` until `stop`. Call `finish` as it ends; `differs` then tells
--- whether it wrote what the last run did not, where play has not written since, and `keep` makes
--- it the last run.
function setups.compare(room)
  local before, is_overwritten, differing, found = {}, {}, {}, nil
  for _, write in ipairs(records.copy(setups.writes(room))) do
    local t, key = find(write)
    before[text_of(write)] = true
    is_overwritten[text_of { write.of, write.path }] = t
      and text_of(setup_watch.entry(write, contents_of(t)[key])) ~= text_of(write)
  end
  local run = watch(room)
  local comparison = { stop = run.stop, is_finished = false }

  function comparison.finish()
    found, comparison.is_finished = run.summary(), true
    for index, write in ipairs(run.writes) do
      differing[write.t] = differing[write.t] or {}
      differing[write.t][write.key] = not before[text_of(found.writes[index])]
        and not is_overwritten[text_of { write.slot.of, write.slot.path }]
    end
  end

  function comparison.differs(t, key)
    return differing[t] and differing[t][key]
  end

  function comparison.keep()
    if found then keep(run, found) end
  end

  return comparison
end

return setups
