-- What a script holds of its own: its stack, and the tables and closures that no row has.
local blame = require "moonkeep.base.blame"
local bytecode = require "moonkeep.kit.scripts.bytecode"
local environment = require "moonkeep.sandbox.environment"
local json = require "moonkeep.base.json"
local order = require "moonkeep.base.order"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"
local writer = require "moonkeep.persist.writer"

local reach = {}

local next, type = next, type

local SCALAR = types.SCALAR

--- Whether a row can say which value this is.
function reach.is_named(value)
  return SCALAR[type(value)] or tracking.is_tracked(value) or writer.tags[value] ~= nil
    or writer.closures[value] ~= nil
end

function reach.is_own_table(value)
  return type(value) == "table" and not rawequal(value, json.null) and not reach.is_named(value)
end

--- Whether it is a function that the game has made during play.
function reach.is_closure(value)
  return type(value) == "function" and not writer.tags[value] and blame.definition(value) ~= nil
end

--- Whether a table has a metatable that a load would not give back.
function reach.has_own_class(t)
  return reach.is_own_table(tracking.metatable(t))
end

--- Iterates over the index, name and value of a function's upvalues.
function reach.upvalues(fn)
  local index = 0
  return function()
    index = index + 1
    local name, value = debug.getupvalue(fn, index)
    return name and index, name, value
  end
end

--- Gives a function an upvalue of its own, so that no other that shared the old one changes.
function reach.set_upvalue(fn, index, value)
  debug.upvaluejoin(fn, index, function() return value end, 1)
end

--- A suspended coroutine's frames, outermost first, as `debug.getinfo` gives them.
function reach.frames(thread)
  local frames = {}
  for level = 0, math.huge do
    local frame = debug.getinfo(thread, level, "Slnf")
    if not frame then return frames end
    frame.thread, frame.level, frame.callee = thread, level, frames[1]
    frame.is_games = string.byte(frame.source) ~= 61 or frame.source == "=(load)"
    table.insert(frames, 1, frame)
  end
end

--- How many calls are written in the game's functions on a stack.
function reach.calls_on(thread)
  local count = 0
  for _, frame in ipairs(reach.frames(thread)) do
    count = count + (frame.is_games and bytecode.calls(frame.func) or 0)
  end
  return count
end

--- Iterates over the index, name and value of a frame's variables. No two get the same name.
function reach.locals(frame)
  local index, step, counts = 0, 1, {}
  return function()
    index = index + step
    local name, value = debug.getlocal(frame.thread, frame.level, index)
    if not name and step > 0 then
      index, step = -1, -1
      name, value = debug.getlocal(frame.thread, frame.level, index)
    end
    if not name then return nil end
    counts[name] = (counts[name] or 0) + 1
    return index, counts[name] > 1 and name .. counts[name] or name, value
  end
end

--- Calls `visit(object, label)` for each own table and closure that `value` leads to, in an order
--- that a replay repeats. It is not asked about those that a row can name.
function reach.walk(value, label, visit)
  if reach.is_named(value) then return end
  local queue, seen = { { value, label } }, { [value] = true }
  local function add(item, name, is_class)
    if reach.is_named(item) or seen[item] then return end
    queue[#queue + 1], seen[item] = { item, type(name) == "string" and name or "", is_class }, true
  end

  for _, found in ipairs(queue) do
    local object, is_class = found[1], found[3]
    if reach.is_own_table(object) then
      for _, key in ipairs(order.keys(object)) do
        add(key)
        add(rawget(object, key), key, is_class and key == "__index")
      end
      add(tracking.metatable(object), nil, true)
      if not is_class then visit(object, found[2]) end
    elseif reach.is_closure(object) then
      for _, name, item in reach.upvalues(object) do add(item, name) end
      visit(object, found[2])
    end
  end
end

local function replace_fields(t, replaced)
  local changes = {}
  for key, value in next, t do
    local new_key, new_value = replaced(key), replaced(value)
    if not (rawequal(new_key, key) and tracking.same(new_value, value)) then
      changes[key] = { new_key, new_value }
    end
  end
  for key, change in next, changes do
    rawset(t, key, nil)
    rawset(t, change[1], change[2])
    order.replace_key(t, key, change[1])
  end
end

--- Puts `replacements[t]` in the place of `t` in all that is the roots' own.
function reach.replace(roots, replacements)
  local queue, seen = {}, {}
  local function replaced(value)
    if SCALAR[type(value)] then return value end
    if not seen[value] then queue[#queue + 1], seen[value] = value, true end
    return replacements[value] or value
  end

  for _, root in ipairs(next(replacements) and roots or {}) do replaced(root) end
  for _, object in ipairs(queue) do
    if type(object) == "thread" then
      for _, frame in ipairs(reach.frames(object)) do
        if frame.is_games then
          replaced(frame.func)
          for index, _, value in reach.locals(frame) do
            debug.setlocal(object, frame.level, index, replaced(value))
          end
        end
      end
    elseif environment.iterations[object] then
      replaced(environment.iterations[object])
    elseif type(object) == "function" then
      local is_wrapper = debug.getinfo(object, "S").what == "C"
      if is_wrapper or reach.is_closure(object) then
        for index, _, value in reach.upvalues(object) do
          debug.setupvalue(object, index, replaced(value))
        end
      end
    elseif reach.is_own_table(object) then
      replace_fields(object, replaced)
      replaced(tracking.metatable(object))
    end
  end
end

return reach
