-- The part of a state that no row holds: where each live story script stands, and what is due.
local blame = require "moonkeep.base.blame"
local catalogue = require "moonkeep.tools.solver.catalogue"
local cells = require "moonkeep.tools.solver.cells"
local hooks = require "moonkeep.base.hooks"
local input = require "moonkeep.kit.input"
local json = require "moonkeep.base.json"
local line_at = require "moonkeep.tools.solver.lines"
local locals = require "moonkeep.tools.solver.locals"
local scheduler = require "moonkeep.kit.scheduler"
local timers = require "moonkeep.kit.timers"
local trace = require "moonkeep.tools.solver.trace"
local tracking = require "moonkeep.base.tracking"

local scripts = {}

-- For each script, { place, repeats, just_started }. Lua tells only the line that a script is on,
-- so the actions on that line are counted.
local notes = setmetatable({}, { __mode = "k" })
-- The timer's script that has yet to reach its first action, if there is one.
local firing

-- A timer's script can be caught at any point by waiting, but a command's is played out at once.
hooks.on("script_start", function(script)
  firing = firing or script.by_timer and script
  notes[script] = { just_started = trace.now and not firing and not script.ambient }
end)

hooks.on("script_stop", function(script)
  if firing == script then firing = nil end
  local note, action = notes[script], script.action
  if not (script.id and action) then return end
  if action.options then return locals.follow(action.options) end
  local place = blame.caller(script.thread)
  note.repeats, note.place = place and note.place == place and note.repeats + 1 or 0, place
  if action.kind ~= "say" and (note.just_started or input.held("command", script)) then
    trace.spend(action.duration or 0)
  end
end)

--- Whether the move under way started this script, other than by a timer.
function scripts.just_started(script)
  return notes[script].just_started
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
    local note = notes[script]
    parts[#parts + 1] = action.kind .. note.repeats % math.max(1, line_at(note.place).actions)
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
  for _, timer in ipairs(timers.all()) do
    local name = timers.title_of(timer.entity, timer.method)
    due[#due + 1] = { name = name, ms = timer.due - scheduler.now, timer = true }
  end
  table.sort(due, function(a, b) return a.ms < b.ms or a.ms == b.ms and a.name < b.name end)
  return due
end

return scripts
