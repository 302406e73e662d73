-- The little that a save leaves out: values that no row can hold, the locals of a `setup` that its
-- functions go on to change, and ambient scripts that no `setup` started.
local blame = require "moonkeep.base.blame"
local entities = require "moonkeep.persist.entities"
local fingerprint = require "moonkeep.tools.checker.fingerprint"
local hooks = require "moonkeep.base.hooks"
local json = require "moonkeep.base.json"
local reach = require "moonkeep.kit.scripts.reach"
local scheduler = require "moonkeep.kit.scheduler"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local unsaved = {}

local WEAK = { __mode = "k" }

--- Each value that no row can hold, as { name, title, place, what }.
unsaved.values = json.list()

local heard = {}

hooks.on("unsaved", function(record, path, what)
  local name = string.match(path, "^[%w_]*")
  local title = record.kind == "file" and '"' .. path .. '"' or record.title .. ": " .. path
  if heard[title] then return end
  heard[title] = true
  table.insert(unsaved.values, {
    name = name, title = title, place = record.where or "main.lua:1", what = what,
  })
end)

--- Calls `visit(t, name, fn)` for each table of play's making that a function in `value` captures.
local function each_captured(value, visit, seen)
  if seen[value or false] or writer.tags[value or false] then return end
  if type(value) == "table" then
    seen[value] = true
    for _, item in next, tracking.contents(value) do each_captured(item, visit, seen) end
  elseif reach.is_closure(value) then
    seen[value] = true
    for _, name, item in reach.upvalues(value) do
      local is_own = type(item) == "table" and not (writer.tags[item] or entities.owner(item))
      if is_own then visit(item, (string.gsub(name, "^__cell_", "")), value) end
      if is_own or type(item) == "function" then each_captured(item, visit, seen) end
    end
  end
end

local function state_of(t)
  return fingerprint(t) .. (tracking.addresses[t] or "")
end

-- What the running `setup` has stored, and each table that this captured, as `setup` left it.
local stored, captured = {}, setmetatable({}, WEAK)

hooks.on("change", function(_, _, value)
  local script, kind = scheduler.current, type(value)
  if script and script.in_setup and script.id and (kind == "table" or kind == "function") then
    stored[#stored + 1] = value
  end
end)

hooks.on("script_stop", function(script)
  if not (script.in_setup and script.id) then return end
  each_captured(stored, function(t, name, fn)
    captured[t] = { name = name, place = blame.definition(fn), first = state_of(t) }
  end, {})
  if not script.action then stored = {} end
end)

--- The locals of a `setup` that have changed since, each { name, place }. With `fn`, only its own.
function unsaved.locals(fn)
  local changed = {}
  local function add(t)
    local it = captured[t]
    if it and state_of(t) ~= it.first then changed[#changed + 1] = it end
  end
  if fn then each_captured(fn, add, {}) end
  for t in next, fn and {} or captured do add(t) end
  return changed
end

local origin_of = setmetatable({}, WEAK)

hooks.on("script_start", function(script, fn)
  if not script.ambient then return end
  local code, starter = blame.definition(fn) or "?", scheduler.current
  origin_of[script] = origin_of[starter]
    or { code = code, place = blame.caller() or code, stray = not (starter and starter.in_setup) }
end)

--- Each live ambient script as { code, place, stray }: where its function is, where `ambient` was
--- called, and whether that was outside `setup`. One that another started is told as that one.
function unsaved.ambients()
  local origins = json.list()
  for index, script in ipairs(scheduler.ambients) do origins[index] = origin_of[script] end
  return origins
end

return unsaved
