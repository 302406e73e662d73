-- Tells `check` and `--dev` of the lines at which play leans on something that is not saved, even
-- if nothing has come of it yet.
local blame = require "moonkeep.base.blame"
local edits = require "moonkeep.persist.edits"
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local libraries = require "moonkeep.kit.libraries"
local scheduler = require "moonkeep.kit.scheduler"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"
local writer = require "moonkeep.persist.writer"

local losses = {}

local SCENERY = '"%s" is changed by an ambient script at %s, and that is not saved. '
  .. 'Start a story script for the change: start(entity, "method").'
local ITERATOR = "the place that a coroutine or an iterator has reached is not saved, and nor is "
  .. "the function that holds it. Keep its progress in plain data."
local KEY = "a key that is a function made during play is not saved. Use a name or a table."
local FUNCTION = "a function made during play is not saved. Unless the room's `setup` assigns it "
  .. "too, save a flag, and test that in the handler."

local function in_story(script)
  return script and script.id and not script.in_setup
end

-- By table and key, where an ambient script has written to a file's variable.
local scenery = setmetatable({}, { __mode = "k" })

local function on_read(t, key)
  for written, place in next, in_story(scheduler.current) and scenery[t] or {} do
    local owner = templates.nodes[t] or tracking.records[t] or edits.classes[t]
    if (key == nil or key == written) and (owner.scenery or {})[written] then
      local _, path = templates.home(t)
      local name = string.match(tostring(path and path[1] or written), "^[%w_]*")
      hooks.loss(string.format(SCENERY, name, place))
    end
  end
end

local is_listening = false

local function on_write(t, key)
  local script = scheduler.current
  if not (script and script.ambient) or key == nil or key ~= key then return end
  local owner = templates.home(t) or tracking.records[t] or edits.classes[t]
  if not (owner and owner.lean) then return end
  is_listening = is_listening or hooks.on("read", on_read)
  scenery[t] = scenery[t] or {}
  scenery[t][key] = scenery[t][key] or blame.caller() or script.name
end

--- Calls `visit(fn, is_key)` for each function that no file declares, in a slot that play has
--- filled and in the tables that came with it.
local function each_function(slot, visit)
  local queue, seen = {}, {}
  local function add(value, is_key)
    if writer.is_nameless_function(value) then visit(value, is_key) end
    local is_new = templates.is_data(value) and not (seen[value] or templates.nodes[value])
    if is_new then queue[#queue + 1], seen[value] = value, true end
  end
  if not tracking.same(tracking.contents(slot.t)[slot.key], slot.value) then return end
  add(slot.key, true)
  add(slot.value)
  for _, t in ipairs(queue) do
    for key, value in next, tracking.contents(t) do
      add(key, true)
      add(value)
    end
  end
end

--- Calls `judge(slot)` for each { t, key, value, place } that a script has filled, if `is_watched`
--- holds of it. That is when it next pauses, or with `at_end` when it ends.
local function watch_slots(is_watched, at_end, judge)
  local filled = setmetatable({}, { __mode = "k" })
  hooks.on("change", function(t, key, value)
    local script = scheduler.current
    local is_new = type(key) == "function" or type(value) == "function"
      or type(value) == "table" and not entities.owner(value)
    if not (is_new and key ~= nil and script and is_watched(script)) or value == nil then return end
    filled[script] = filled[script] or {}
    table.insert(filled[script], { t = t, key = key, value = value, place = blame.caller() })
  end)
  hooks.on("script_stop", function(script)
    if at_end and script.action then return end
    for _, slot in ipairs(filled[script] or {}) do judge(slot) end
    filled[script] = nil
  end)
end

function losses.watch()
  hooks.on("write", on_write)
  for _, name in ipairs { "next", "pairs" } do
    hooks.around_call(name, function(call, t, ...)
      if scenery[t or false] then on_read(t) end
      return call(t, ...)
    end)
  end
  local handler
  hooks.on("handler", function(fn) handler = type(fn) == "function" and fn or handler end)
  hooks.on("script_stop", function(script)
    libraries.report_changes(script.name or handler and blame.definition(handler))
  end)
  watch_slots(function() return true end, false, function(slot)
    each_function(slot, function(fn, is_key)
      if is_key or types.is_iterator(fn) then hooks.loss(is_key and KEY or ITERATOR, slot.place) end
    end)
  end)
end

--- For `--dev`. `check` loads a save to see whether a `setup` gives such a function back.
function losses.watch_functions()
  local by_setup = {}
  watch_slots(function(script) return script.in_setup end, false, function(slot)
    each_function(slot, function(fn) by_setup[blame.definition(fn) or false] = true end)
  end)
  watch_slots(in_story, true, function(slot)
    each_function(slot, function(fn, is_key)
      if is_key or types.is_iterator(fn) or by_setup[blame.definition(fn) or fn] then return end
      hooks.loss(FUNCTION, slot.place)
    end)
  end)
end

return losses
