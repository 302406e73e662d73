-- Runs the author's own code in a live game, and keeps that code out of the save.
--
-- Its writes are taken back and made again as `set` steps, which a load replays. What data cannot
-- express, such as a spawn or a script, leaves a step that no replay accepts: until the game is
-- next at rest, a load then goes back to the start of the turn.
local clock = require "moonkeep.kit.clock"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local fields = require "moonkeep.kit.fields"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local input = require "moonkeep.kit.input"
local journal = require "moonkeep.kit.journal"
local order = require "moonkeep.base.order"
local resuming = require "moonkeep.kit.resuming"
local scheduler = require "moonkeep.kit.scheduler"
local story = require "moonkeep.kit.story"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"
local writer = require "moonkeep.persist.writer"

local contents_of, records = tracking.contents, tracking.records

local TURN = "# changed in the inspector"

local function holder_of(t)
  local declarer = templates.declarers(t)[1]
  return records[t] or entities.holders[t] or declarer and declarer.record
end

--- The keys that lead from `root` down to `t`.
local function path_to(t, root)
  local queue, paths = { root }, { [root] = {} }
  for _, outer in ipairs(queue) do
    for key, inner in next, contents_of(outer) do
      if type(inner) == "table" and not paths[inner] and not writer.tags[inner] then
        queue[#queue + 1], paths[inner] = inner, { table.unpack(paths[outer]) }
        table.insert(paths[inner], key)
      end
    end
  end
  return paths[t]
end

--- Whether a journal would give this back, and not lose it or make a second one.
local function is_data(value, seen)
  if type(value) == "function" then return writer.tags[value] ~= nil end
  local fresh = true
  writer.survey({ value = value }, "console", function(t)
    fresh, seen[t] = fresh and (writer.tags[t] ~= nil or not (holder_of(t) or seen[t])), true
    return fresh
  end)
  return fresh
end

--- A write as { t, key, old, step }. It has no step if no path from an entity leads to it.
local function describe_write(t, key, value, old)
  local holder = holder_of(t)
  local path = key ~= nil and holder.kind ~= "shared" and path_to(t, holder.entity)
  if path then table.insert(path, key) end
  local step = path and { set = holder.entity, path = path, value = value }
  return { t = t, key = key, old = old, step = step }
end

local function writes_of(fn)
  local writes, copies = {}, {}
  -- A table that was given to `persistable` notices nothing, so it is compared.
  for record in next, entities.watched do
    copies[record.entity] = {}
    for key, value in next, record.fields do copies[record.entity][key] = value end
  end
  local stop = hooks.on("change", function(t, key, value)
    writes[#writes + 1] = describe_write(t, key, value, rawget(contents_of(t), key))
  end)
  fn()
  stop()
  for _, t in ipairs(order.keys(copies)) do
    local changed, copy = {}, copies[t]
    for _, side in ipairs { t, copy } do
      for key in next, side do
        changed[key] = not tracking.same(rawget(t, key), copy[key]) or nil
      end
    end
    for _, key in ipairs(order.keys(changed)) do
      writes[#writes + 1] = describe_write(t, key, rawget(t, key), copy[key])
    end
  end
  return writes
end

-- A replay numbers the game's scripts without these, so they count downward.
local last_id = 0

local function run_as_script(fn)
  last_id = last_id - 1
  local script = { id = last_id, name = "console:1" }
  input.hold("command", script)
  scheduler.start(fn, script)
end

local function same_scripts(before, after)
  for index, script in ipairs(after) do
    if script.id ~= (before[index] or {}).id then return false end
  end
  return #before == #after
end

local function redo_as_steps(writes)
  for index = #writes, 1, -1 do
    tracking.set(writes[index].t, writes[index].key, writes[index].old)
  end
  for _, write in ipairs(writes) do story.apply(write.step) end
end

--- Runs `fn` as a script. If it changes anything, that is a turn, and the room is rebuilt.
return function(fn)
  local player = world.player
  local before, room = resuming.moment(), player.room
  local continues = input.blocked() or input.chooser() ~= nil
  local writes = writes_of(function() run_as_script(fn) end)
  local all_data = same_scripts(before.scripts, scheduler.stories)
  if all_data and not writes[1] then return end
  local seen = {}
  for _, write in ipairs(writes) do
    all_data = all_data and write.step and write.t ~= engine.spawns
      and is_data(write.key, seen) and is_data(write.step.value, seen)
    if records[write.t] then fields.check(records[write.t]) end
  end
  host.turn { turn = TURN, moment = before, continues = continues }
  clock.set_settling(clock.settling, false)
  if all_data then redo_as_steps(writes) else journal.write { at = scheduler.now } end
  if player.room == room then
    story.apply { rebuild = true }
  elseif not all_data then
    story.set(player, "room", player.room) -- which arrives there
  end
end
