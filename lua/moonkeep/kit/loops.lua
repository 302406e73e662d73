-- Which sounds loop in which rooms. Each is a field of the stage, "loop ROOM/FILE" = volume, so
-- that an edit to `setup` reaches a save one loop at a time.
local engine = require "moonkeep.kit.engine"
local hooks = require "moonkeep.base.hooks"
local order = require "moonkeep.base.order"
local scheduler = require "moonkeep.kit.scheduler"
local tracking = require "moonkeep.base.tracking"

local loops = {}

local contents, stage = tracking.contents, engine.stage

local NONE = {}

local function room_and_file(key)
  if type(key) == "string" then return string.match(key, "^loop ([^/]*)/(.*)") end
end

local function key_of(room, file)
  return "loop " .. room .. "/" .. file
end

--- Any key, once a migration has renamed rooms.
function loops.renamed(key, rename)
  local room, file = room_and_file(key)
  return room and key_of(rename("room", room), file) or key
end

---@param volume number|nil nil stops it
function loops.set(room, file, volume)
  stage[key_of(room, file)] = volume
end

--- Each as { room, file, volume }, in a fixed order.
function loops.all()
  local volumes
  for key, volume in next, contents(stage) do
    if type(volume) == "number" and room_and_file(key) then
      volumes = volumes or {}
      volumes[key] = volume
    end
  end
  if not volumes then return NONE end
  local all = {}
  for index, key in ipairs(order.keys(volumes)) do
    local room, file = room_and_file(key)
    all[index] = { room = room, file = file, volume = volumes[key] }
  end
  return all
end

function loops.stop_in(room)
  for _, loop in ipairs(loops.all()) do
    if loop.room == room then loops.set(room, loop.file, nil) end
  end
end

--- Watches a dry run of an edited `setup`, whose last run made these `writes`. Call the result
--- after it: given true, that stops the loops which it no longer starts, and returns if any were.
function loops.watch_setup(writes)
  local unasked = {}
  for _, write in ipairs(writes) do
    if write.of == stage and write.value and room_and_file(write.path[1]) then
      unasked[write.path[1]] = true
    end
  end
  local stop_watching = hooks.on("write", function(t, key, value)
    if t == stage and value and (scheduler.current or NONE).in_setup then unasked[key] = nil end
  end)
  return function(has_finished)
    stop_watching()
    if not has_finished then return false end
    for key in next, unasked do stage[key] = nil end
    return next(unasked) ~= nil
  end
end

return loops
