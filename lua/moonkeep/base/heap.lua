-- Walks all that a game can reach, in an order that is the same in every process.
local blame = require "moonkeep.base.blame"
local tracking = require "moonkeep.base.tracking"

local heap = {}

local getinfo, getlocal, getupvalue = debug.getinfo, debug.getlocal, debug.getupvalue
local rawget, type = rawget, type

local HOLDS_MORE = { table = true, ["function"] = true, thread = true }
local MAX_LEVELS = 200

--- The game's globals, where a walk begins.
heap.globals = nil

function heap.set_globals(globals)
  heap.globals = globals
end

--- What a walk sees in a table. It stays out of the kit's entities, since looking would load them.
function heap.contents(t)
  return tracking.records[t] and not rawequal(t, heap.globals) and t or tracking.contents(t)
end

-- `thread` is nil for the running coroutine, which Lua 5.1 cannot name.
local function reach_locals(thread, reach)
  for level = 0, MAX_LEVELS do
    local info
    if thread then info = getinfo(thread, level, "Sf") else info = getinfo(level, "Sf") end
    if not info then return end
    local file = string.match(info.source, "^@(.*)")
    for index = 1, file and math.huge or 0 do
      local name, value
      if thread then
        name, value = getlocal(thread, level, index)
      else
        name, value = getlocal(level, index)
      end
      if not name then break end
      -- Lua's own slots, such as a loop's table, have names in brackets.
      if string.find(name, "^[%a_]") then reach(value, { key = name, place = file }) end
    end
    if file then reach(info.func, {}) end
  end
end

local function reach_upvalues(fn, reach)
  local place = blame.definition(fn)
  for index = 1, place and math.huge or 0 do
    local name, value = getupvalue(fn, index)
    if not name then break end
    reach(value, { key = name ~= "_ENV" and name or "_G", place = place })
  end
  if place and getfenv and not rawequal(getfenv(fn), _G) then
    reach(getfenv(fn), { key = "_G", place = place })
  end
end

--- Calls `visit(object, way)` for each table, function and coroutine, nearest first, until it
--- returns true. A way is { key, from } for a field, where `from` is the way to its table, and
--- { key, place } for a variable. `keys_of(table)` lists the keys to follow, in a fixed order.
--- `visit_variable(value, way)`, if given, hears of each local variable, whatever it holds.
function heap.walk(keys_of, visit, visit_variable)
  local queue, ways = {}, {}
  local function reach(value, way)
    if visit_variable and way.place then visit_variable(value, way) end
    if not HOLDS_MORE[type(value)] or ways[value] then return end
    queue[#queue + 1], ways[value] = value, way
  end

  reach(heap.globals, { key = "_G" })
  reach_locals(nil, reach)
  for _, object in ipairs(queue) do
    local way = ways[object]
    if visit(object, way) then return end
    if type(object) == "function" then
      reach_upvalues(object, reach)
    elseif type(object) == "thread" then
      reach_locals(object, reach)
    else
      local contents = heap.contents(object)
      for _, key in ipairs(keys_of(contents)) do
        local value = rawget(contents, key)
        if HOLDS_MORE[type(value)] then reach(value, { key = key, from = way }) end
      end
    end
  end
end

return heap
