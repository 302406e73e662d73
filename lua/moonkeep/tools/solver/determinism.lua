-- Makes a move repeatable: the host loads its dice, its profile is part of its state, and
-- its spawns take the lowest free number, so that making and removing one leads back to one state.
local blame = require "moonkeep.base.blame"
local engine = require "moonkeep.kit.engine"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local loading = require "moonkeep.persist.loading"
local nondeterminism = require "moonkeep.kit.nondeterminism"
local scripts = require "moonkeep.tools.solver.scripts"
local trace = require "moonkeep.tools.solver.trace"
local writer = require "moonkeep.persist.writer"

local determinism = {}

local loaded, spawned, later = {}, {}, nil

--- The next move's first rolls give these values, and its clock is `seconds` fast, if given.
function determinism.load(rolls, seconds)
  loaded, later, spawned = rolls, seconds, {}
end

hooks.on("roll", function(value, low, high)
  if not trace.now then return value end
  local rolls = trace.now.rolls
  low, high = tonumber(high and low or low and 1 or 0), tonumber(high or low or 1)
  -- A probe may have led to other dice than those that were loaded.
  local wanted, is_whole = loaded[#rolls + 1], math.type(value) == "integer"
  if wanted and math.type(wanted) == math.type(value) and low <= wanted and wanted <= high then
    value = wanted
  end
  rolls[#rolls + 1] = {
    low = low, high = high, value = value, whole = is_whole, place = blame.caller() or "",
  }
  return value
end)

for _, name in ipairs { "os.time", "os.date" } do
  hooks.around_call(name, function(ask, ...)
    trace.remark("clock")
    nondeterminism.set_wall_clock(nil)
    if later then nondeterminism.set_wall_clock(nondeterminism.time() + later) end
    return ask(...)
  end)
end

local saved_story = engine.story

hooks.around("profile", function(_, key)
  trace.remark("profile")
  return saved_story["profile " .. key]
end)

hooks.around_call("profile.set", function(set, key, value)
  set(key, value)
  saved_story["profile " .. key] = value ~= nil and writer.encode(value) or nil
end)

local function is_free(record)
  if not record.entity.removed or spawned[record] or record.json then return false end
  -- A coroutine of its own keeps this function off the stack that it looks at.
  local in_scripts = coroutine.wrap(scripts.fingerprint)()
  return not string.find(table.concat(host.ask("all_rows")), writer.tags[record.entity], 1, true)
    and not string.find(in_scripts, record.title, 1, true)
end

local function free_number(template)
  local kind = string.match(template.name, "^[^/]*")
  for number = 1, math.maxinteger do
    local record = loading.find(kind, template.short_name .. "#" .. number)
    if is_free(record) then
      spawned[record] = true
      return number
    end
  end
end

hooks.on("spawn", function(number, template)
  trace.mark(template.title)
  return trace.now and free_number(template) or number
end)

return determinism
