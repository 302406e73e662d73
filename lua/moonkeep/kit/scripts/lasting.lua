-- What story scripts have left behind that no entity's row holds: their own functions in fields,
-- and ambient scripts. It lasts, across loads too, until no story script is alive.
local hooks = require "moonkeep.base.hooks"
local loading = require "moonkeep.persist.loading"
local records = require "moonkeep.kit.scripts.records"
local replay = require "moonkeep.kit.scripts.replay"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local lasting = {}

-- Each is { of, key, ref } for a field, or { ref } with its script in `ambients`.
local entries, ambients, row, is_changed = {}, setmetatable({}, { __mode = "k" }), nil, false

-- A load runs `setup` again, which is how its own functions and scripts come back.
local function is_by_story(fn)
  local script = scheduler.current
  return writer.closures[fn or false] and script and script.id and not script.in_setup
end

hooks.on("change", function(t, key, value)
  if type(value) == "function" and tracking.records[t] and key ~= nil and is_by_story(value) then
    entries[#entries + 1], is_changed = { of = t, key = key, ref = value }, true
  end
end)

hooks.on("script_start", function(script, fn)
  if not (script.ambient and is_by_story(fn)) then return end
  entries[#entries + 1], is_changed = { ref = fn }, true
  ambients[entries[#entries]] = script
end)

local function still_holds(entry)
  if ambients[entry] then return not ambients[entry].ended end
  local fields = tracking.contents(entry.of)
  return rawequal(fields[entry.key], entry.ref) and not fields.removed
end

function lasting.store()
  for index = #entries, 1, -1 do
    if not (scheduler.stories[1] and still_holds(entries[index])) then
      table.remove(entries, index)
      is_changed = true
    end
  end
  if not is_changed then return end
  is_changed = false
  if entries[1] then
    row = row or loading.make("script", "lasting")
    row.entity.entries = records.copy(entries)
  elseif row then
    loading.discard(row)
    row = nil
  end
end

--- Call it once the room has been set up, because that ends every ambient script.
function lasting.load(is_edited)
  row = loading.make("script", "lasting")
  for _, entry in ipairs(records.copy(row.fields.entries or {})) do
    local is_whole = type(entry.ref) == "function" and (not entry.of or tracking.records[entry.of])
    if is_whole and (not is_edited or replay.function_of(entry.ref)) then
      entries[#entries + 1] = entry
      if entry.of then
        rawset(tracking.contents(entry.of), entry.key, entry.ref)
      else
        ambients[entry] = scene.start_ambient(entry.ref)
      end
    end
  end
  is_changed = #entries ~= #(row.fields.entries or {}) or not entries[1]
end

return lasting
