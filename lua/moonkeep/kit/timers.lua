-- Timers, and scripts that are started by name. Both are data, so they hold nothing open.
local effects = require "moonkeep.base.effects"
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

local state, NONE = engine.timers, {}

local function enqueue(timer)
  state.queue = state.queue or {}
  local at = #state.queue + 1
  while at > 1 and state.queue[at - 1].due > timer.due do at = at - 1 end
  table.insert(state.queue, at, timer)
end

--- The first timer, running or paused, of which `test` holds; with its list and its place there.
local function find(test)
  for _, list in ipairs { state.queue or NONE, state.paused or NONE } do
    for index, timer in ipairs(list) do
      if test(timer) then return timer, list, index end
    end
  end
end

local function handle_of(timer)
  return "timer#" .. (timer and timer.number or 0)
end

--- Sets a timer, and returns its handle. No two ever have the same, so an old one cancels nothing.
function timers.add(ms, entity, method, pauses)
  -- A `setup` that runs dry is given the timer that it set when it ran for real.
  if not effects.allow "row" then
    return handle_of((find(function(it) return it.entity == entity and it.method == method end)))
  end
  state.made = (state.made or 0) + 1
  local timer = { due = scheduler.now + ms, entity = entity, method = method }
  timer.number, timer.pauses = state.made, pauses and true or nil
  enqueue(timer)
  return handle_of(timer)
end

function timers.is_handle(value)
  return type(value) == "string" and string.find(value, "^timer#%d+$") ~= nil
end

--- Stops a timer. Returns whether it had yet to fire.
function timers.cancel(handle)
  local timer, list, index = find(function(it) return it.number and handle_of(it) == handle end)
  if timer and effects.allow "row" then table.remove(list, index) end
  return timer ~= nil
end

local function is_pausing(timer)
  return timer.pauses
end

function timers.can_pause()
  return tracking.contents(state).made and find(is_pausing) ~= nil
end

--- Takes the timers that pause out of the queue with the time that they have `left`, or puts them
--- back.
function timers.set_paused(is_paused)
  if not is_paused then
    for _, timer in ipairs(state.paused or NONE) do
      timer.due, timer.left = scheduler.now + timer.left, nil
      enqueue(timer)
    end
    if state.paused then state.paused = nil end
    return
  end
  local queue, index = state.queue or NONE, 1
  while queue[index] do
    if queue[index].pauses then
      local timer = table.remove(queue, index)
      timer.due, timer.left, state.paused = nil, timer.due - scheduler.now, state.paused or {}
      table.insert(state.paused, timer)
    else
      index = index + 1
    end
  end
end

--- Each paused timer as { left, entity, method }.
function timers.paused()
  return state.paused or NONE
end

--- Each running timer as { due, entity, method }, soonest first.
function timers.all()
  return state.queue or NONE
end

--- The timer that is due first, or nil.
function timers.first()
  return timers.all()[1]
end

--- Takes a timer out of the queue, and runs its handler.
function timers.fire(timer)
  for index, other in ipairs(timers.all()) do
    if other == timer then table.remove(state.queue, index) end
  end
  timers.start_by_name(timer.entity, timer.method, true)
end

return timers
