-- The part of a state that no row holds: where each live story script stands, and what is due.
local blame = require "moonkeep.base.blame"
local catalogue = require "moonkeep.tools.solver.catalogue"
local cells = require "moonkeep.tools.solver.cells"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local json = require "moonkeep.base.json"
local scheduler = require "moonkeep.kit.scheduler"
local source = require "moonkeep.tools.solver.source"
local timers = require "moonkeep.kit.timers"
local trace = require "moonkeep.tools.solver.trace"
local tracking = require "moonkeep.base.tracking"

local scripts = {}

-- Lua tells only the line that a script is on, so the actions on that line are counted.
local perform = scheduler.perform
function scheduler.perform(action)
  local script = scheduler.current
  if script and script.id and not action.options then
    local place = blame.caller()
    script.repeats = place and script.place == place and script.repeats + 1 or 0
    script.place = place
    if trace.now and action.kind ~= "say" and (script.own or script.just_started) then
      trace.now.effort = trace.now.effort + (action.duration or 0)
    end
  end
  return perform(action)
end

local function add_variables(parts, get)
  for index = 1, math.maxinteger do
    local name, value = get(index)
    if not name then return end
    local is_saved = type(value) == "table" and tracking.contents(value) ~= value
    if name ~= "_ENV" and name ~= "(temporary)" and (tracking.records[value] or not is_saved) then
      parts[#parts + 1] = tracking.records[value] and tostring(value) or cells.token(value)
    end
  end
end

local function add_script(parts, script)
  local thread, action = script.thread, script.action
  for level = 0, math.maxinteger do
    local info = debug.getinfo(thread, level, "Slf")
    if not info then break end
    if string.find(info.source, "^@") then
      parts[#parts + 1] = info.short_src .. ":" .. info.currentline
      add_variables(parts, function(index) return debug.getlocal(thread, level, index) end)
      add_variables(parts, function(index)
        local name, value = debug.getupvalue(info.func, index)
        return name, (type(value) ~= "table" or tracking.records[value]) and value
      end)
    end
  end
  if action and action.options then
    parts[#parts + 1] = catalogue.offer(action.options)
  elseif action then
    parts[#parts + 1] = action.kind .. (script.repeats or 0) % source.actions(script.place)
  end
end

--- Text that is the same for two states if their live scripts would go on alike.
function scripts.fingerprint()
  local parts = {}
  for _, script in ipairs(scheduler.stories) do add_script(parts, script) end
  return table.concat(parts, " ")
end

--- Each timer and each script's action as { name, ms, timer }, soonest first.
function scripts.due()
  local due = json.list()
  for _, script in ipairs(scheduler.stories) do
    local ends, name = script.action.ends, script.title or script.name or "a script"
    due[#due + 1] = ends and { name = name, ms = ends - scheduler.now, timer = false }
  end
  for _, timer in ipairs(engine.timers.queue or {}) do
    local name = entities.describe(tracking.records[timer.entity]) .. ": " .. timer.method
    due[#due + 1] = { name = name, ms = timer.due - scheduler.now, timer = true }
  end
  table.sort(due, function(a, b) return a.ms < b.ms or a.ms == b.ms and a.name < b.name end)
  return due
end

--- Puts off all that is due, so that a move can be seen apart from how long it takes.
function scripts.postpone(ms)
  for _, script in ipairs(scheduler.stories) do
    script.action.ends = script.action.ends and script.action.ends + ms
  end
  for _, timer in ipairs(engine.timers.queue or {}) do timer.due = timer.due + ms end
end

-- A timer's script can be caught at any point by waiting, but a command's is played out at once.
local firing = false
local fire, start = timers.fire, scheduler.start

function timers.fire(...)
  firing = true
  local fired = fire(...)
  firing = false
  return fired
end

function scheduler.start(fn, traits)
  traits = traits or {}
  traits.just_started = trace.now and not firing and not traits.ambient
  return start(fn, traits)
end

return scripts
