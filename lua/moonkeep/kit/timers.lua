-- Timers, and scripts that are started by name. Both are data, so they hold nothing open.
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local host = require "moonkeep.base.host"
local scheduler = require "moonkeep.kit.scheduler"
local speech = require "moonkeep.kit.speech"
local tracking = require "moonkeep.base.tracking"

local timers = {}

--- Only what the game itself gave the entity, so that a save can name nothing else.
local function handler_of(entity, method)
  local record = tracking.records[entity]
  if not record or type(method) ~= "string" then return nil end
  local handler = tracking.contents(entity)[method]
    or tracking.inherited(record.class, entity, method)
  return (type(handler) == "function" or type(handler) == "string") and handler or nil
end

function timers.check_handler(entity, method, call)
  if not tracking.records[entity] or type(method) ~= "string" then
    error("write " .. call .. ': a function cannot be saved, but its name can', 0)
  end
  if handler_of(entity, method) then return end
  local owner = entities.describe(tracking.records[entity])
  if type(entity[method]) == "function" then
    error(string.format("only a function of your own can run by name. "
      .. "Give %s one that calls :%s.", owner, method), 0)
  end
  error(string.format('%s has no function "%s".%s',
    owner, method, host.suggest(method, tracking.contents(entity))), 0)
end

scheduler.define_beginning("method", function(begins)
  local entity, method = begins.of, begins.method
  return function()
    speech.handle(tracking.seen(entity, method, handler_of(entity, method)), entity)
  end
end)

--- Starts a story script. Nothing happens if the entity or its handler has since gone.
function timers.start_by_name(entity, method, by_timer)
  if not handler_of(entity, method) or entity.removed then return end
  local title = entities.describe(tracking.records[entity]) .. ": " .. method
  scheduler.start({ of = entity, method = method }, { title = title, by_timer = by_timer })
end

function timers.add(ms, entity, method)
  local queue, due = engine.timers, scheduler.now + ms
  queue.queue = queue.queue or {}
  local at = #queue.queue + 1
  while at > 1 and queue.queue[at - 1].due > due do at = at - 1 end
  table.insert(queue.queue, at, { due = due, entity = entity, method = method })
end

--- Each timer as { due, entity, method }, soonest first.
function timers.all()
  return engine.timers.queue or {}
end

--- The timer that is due first, or nil.
function timers.first()
  return engine.timers.queue and engine.timers.queue[1]
end

--- Takes a timer out of the queue, and runs its handler.
function timers.fire(timer)
  for index, other in ipairs(timers.all()) do
    if other == timer then table.remove(engine.timers.queue, index) end
  end
  timers.start_by_name(timer.entity, timer.method, true)
end

return timers
