-- The part of a state that no cell holds: where each live story script stands, and what is due.
local catalogue = require "moonkeep.tools.solver.catalogue"
local cells = require "moonkeep.tools.solver.cells"
local files = require "moonkeep.kit.files"
local hooks = require "moonkeep.base.hooks"
local input = require "moonkeep.kit.input"
local json = require "moonkeep.base.json"
local reach = require "moonkeep.kit.scripts.reach"
local scheduler = require "moonkeep.kit.scheduler"
local templates = require "moonkeep.persist.templates"
local timers = require "moonkeep.kit.timers"
local trace = require "moonkeep.tools.solver.trace"
local tracking = require "moonkeep.base.tracking"

local scripts = {}

local just_started = setmetatable({}, { __mode = "k" })
-- The timer's script that has yet to reach its first action, if there is one.
local firing

-- A timer's script can be caught at any point by waiting, but a command's is played out at once.
hooks.on("script_start", function(script)
  firing = firing or script.by_timer and script
  just_started[script] = trace.now and not firing and not script.ambient
end)

hooks.on("script_stop", function(script)
  if firing == script then firing = nil end
  local action = script.action
  if not (script.id and action) or action.options or action.kind == "say" then return end
  if just_started[script] or input.held("command", script) then
    trace.spend(action.duration or 0)
  end
end)

--- Whether the move under way started this script, other than by a timer.
function scripts.just_started(script)
  return just_started[script]
end

--- What a saved table holds is in its own cells, so it is enough to say which it is.
local function token_of(value)
  local is_unnamed = type(value) == "table" and not (tracking.records[value]
    or templates.reference(value))
  local owner = is_unnamed and cells.owner(value)
  local place = owner and owner.kind ~= "shared" and select(2, cells.of(owner))[value]
  if not place then return cells.token(value) end
  return place.whole and place.cell .. cells.token(value) or place.cell
end

local function add_variables(parts, variables)
  for _, name, value in variables do
    if not string.find(name, "^%(temporary") then
      parts[#parts + 1] = name .. "=" .. token_of(value)
    end
  end
end

local function add_script(parts, script)
  local action, is_ambiguous = script.action, false
  for _, frame in ipairs(reach.frames(script.thread)) do
    if frame.is_games then
      local callee = frame.callee and frame.callee.name
      is_ambiguous = is_ambiguous or files.is_ambiguous(frame.source, frame.currentline, callee)
      parts[#parts + 1] = string.format("%s:%d:%s", frame.short_src, frame.currentline, callee)
      add_variables(parts, reach.locals(frame))
      add_variables(parts, reach.upvalues(frame.func))
    end
  end
  if action and action.kind == "choice" then
    parts[#parts + 1] = catalogue.offer(action.options) .. (action.trail or "")
  elseif action then
    -- Where a stack cannot tell two calls apart, the length of the record does.
    parts[#parts + 1] = action.kind .. (is_ambiguous and #script.tape.record.segments or "")
  end
end

--- Text that is the same for two states if their live scripts would go on alike.
function scripts.fingerprint()
  local parts = {}
  for _, script in ipairs(scheduler.stories) do add_script(parts, script) end
  for _, timer in ipairs(timers.paused()) do
    parts[#parts + 1] = tracking.records[timer.entity].title .. ": " .. timer.method
  end
  return table.concat(parts, " ")
end

--- Each timer and each script's action as { name, ms, timer }, soonest first.
function scripts.due()
  local due = json.list()
  for _, script in ipairs(scheduler.stories) do
    local ends, name = script.action.ends, script.title or script.name or "a script"
    due[#due + 1] = ends and { name = name, ms = ends - scheduler.now, timer = false }
  end
  for _, timer in ipairs(timers.all()) do
    local name = tracking.records[timer.entity].title .. ": " .. timer.method
    due[#due + 1] = { name = name, ms = timer.due - scheduler.now, timer = true }
  end
  table.sort(due, function(a, b) return a.ms < b.ms or a.ms == b.ms and a.name < b.name end)
  return due
end

return scripts
