-- Keeps the record of a loop short. When a script stands where it has stood before, and only plain
-- values differ, the laps between give way to a patch of those values.
--
-- A snapshot is { shape, holders, values, size }. `holders` has each frame, closure and own table
-- by a path, and `values` the named values in each. `shape` is all the rest, or nil if the script
-- holds something that cannot be compared.
local bytecode = require "moonkeep.kit.scripts.bytecode"
local environment = require "moonkeep.sandbox.environment"
local files = require "moonkeep.kit.files"
local reach = require "moonkeep.kit.scripts.reach"
local tracking = require "moonkeep.base.tracking"
local types = require "moonkeep.base.types"
local writer = require "moonkeep.persist.writer"

local laps = {}

local format, next, type = string.format, next, type

local leaves = setmetatable({}, { __mode = "k" })

--- Declares one of the kit's functions whose own variables do not matter once its action has begun.
---@generic F: function
---@param fn F
---@return F
function laps.leaf(fn)
  leaves[fn] = true
  return fn
end

local function identity(value)
  local kind = type(value)
  if kind == "table" or kind == "thread" or kind == "function" then return format("%p", value) end
  return kind == "string" and format("%q", value) or tostring(value)
end

local function label_of(key)
  return writer.tags[key] or (type(key) == "string" or type(key) == "number") and identity(key)
end

-- The kit's variables are never patched, so they must be what they were.
local function describe_kit_frame(frame, parts, saved_for)
  for _, _, value in reach.locals(frame) do
    if type(value) == "function" then
      parts[#parts + 1] = bytecode.number(value)
    elseif not reach.is_own_table(value) then
      parts[#parts + 1] = identity(saved_for[value] or value)
    elseif not (rawget(value, "thread") or rawget(value, "kind")) then -- a script, hold or action
      local fields = {}
      for key, item in next, value do fields[#fields + 1] = identity(key) .. identity(item) end
      table.sort(fields)
      parts[#parts + 1] = table.concat(fields)
    end
  end
end

--- A suspended script as it stands. `saved_for` has the table for which each stand-in stands.
function laps.snapshot(thread, saved_for)
  local parts, holders, values, size, is_comparable = {}, {}, {}, 0, true
  local queue, paths = {}, {}

  local function link(path, value)
    if not paths[value] then queue[#queue + 1], paths[value] = value, path end
    parts[#parts + 1] = path .. "=" .. paths[value]
  end

  local function hold(path, holder, each, state)
    local named, others = {}, {}
    holders[path], values[path] = holder, named
    for key, value in each, state do
      size, key = size + 1, saved_for[key] or key
      if not reach.is_named(key) or type(value) == "table" and tracking.is_tracked(value)
        and not tracking.records[value] and reach.has_own_class(value) then
        is_comparable = false
      elseif reach.is_named(value) then
        named[key] = saved_for[value] or value
      elseif label_of(key) then
        others[#others + 1] = { label_of(key), value }
      else
        is_comparable = false
      end
    end
    table.sort(others, function(a, b) return a[1] < b[1] end)
    for _, other in ipairs(others) do link(path .. "/" .. other[1], other[2]) end
  end

  local function by_name(variables)
    return function()
      local _, name, value = variables()
      parts[#parts + 1] = name
      -- Lua trusts a loop's own variables to keep their types.
      if name and string.byte(name) == 40 then parts[#parts + 1] = math.type(value) or "" end
      return name, value
    end
  end

  local frames, depth = reach.frames(thread), 0
  while frames[1] and (frames[#frames].what == "C" or leaves[frames[#frames].func]) do
    parts[#parts + 1] = bytecode.number(table.remove(frames).func)
  end
  for _, frame in ipairs(frames) do
    local callee = frame.callee and frame.callee.name
    parts[#parts + 1] = format("%d:%d:%s", bytecode.number(frame.func), frame.currentline, callee)
    if frame.is_games then
      depth = depth + 1
      is_comparable = is_comparable and files.is_rewritten(frame.source)
        and not files.is_ambiguous(frame.source, frame.currentline, callee)
      hold(tostring(depth), frame, by_name(reach.locals(frame)))
      if reach.is_named(frame.func) then
        parts[#parts + 1] = identity(frame.func)
      else
        link(depth .. "()", frame.func)
      end
    elseif frame.what ~= "C" then
      describe_kit_frame(frame, parts, saved_for)
    end
  end

  for _, object in ipairs(queue) do
    local path, info = paths[object], type(object) == "function" and debug.getinfo(object, "S")
    parts[#parts + 1] = tracking.addresses[object]
    if reach.is_own_table(object) then
      local class = tracking.metatable(object)
      hold(path, object, next, object)
      if reach.is_own_table(class) then link(path .. "^", class) else
        parts[#parts + 1] = identity(class)
      end
    elseif environment.iterations[object] then
      link(path .. "()", environment.iterations[object])
    elseif info and files.is_rewritten(info.source) then
      parts[#parts + 1] = bytecode.number(object)
      hold(path, object, by_name(reach.upvalues(object)))
    elseif type(object) == "table"
      or info and not (types.is_iterator(object) or reach.is_closure(object)) then
      parts[#parts + 1] = identity(object)
    else
      is_comparable = false
    end
  end
  local shape = is_comparable and table.concat(parts, "\n") or nil
  return { shape = shape, holders = holders, values = values, size = size }
end

--- What turns one snapshot into another of the same shape: a list of { at, key, value },
--- with the number that it changes `from`.
function laps.difference(before, after)
  local patch = {}
  for path, now in next, after.values do
    local was = before.values[path]
    for key, value in next, now do
      if not tracking.same(value, was[key]) then
        local from = type(value) == "number" and type(was[key]) == "number" and was[key] or nil
        patch[#patch + 1] = { at = path, key = key, value = value, from = from }
      end
    end
    for key in next, was do
      if now[key] == nil then patch[#patch + 1] = { at = path, key = key } end
    end
  end
  local rank = {}
  for _, change in ipairs(patch) do rank[change] = change.at .. (label_of(change.key) or "") end
  table.sort(patch, function(a, b) return rank[a] < rank[b] end)
  return patch[1] and patch
end

-- After an edit, or in a forged save, a name may have come to mean something else.
local function fits(name, old, new)
  return reach.is_named(old) and (string.byte(name) ~= 40 or math.type(old) == math.type(new))
end

--- Sets the values of a patch in the script of which `snapshot` has just been taken. If that
--- `is_early`, because an edit has cut the patch's own place, a counter moves on by as much.
function laps.apply(snapshot, patch, stand_in_for, is_early)
  for _, change in ipairs(patch) do
    local holder, key = snapshot.holders[change.at], stand_in_for[change.key] or change.key
    local value = stand_in_for[change.value] or change.value
    local now = is_early and change.from and holder and snapshot.values[change.at][change.key]
    if type(now) == "number" then value = value + (now - change.from) end
    if type(holder) == "function" then
      for index, name, old in reach.upvalues(holder) do
        if name == key and fits(name, old, value) then reach.set_upvalue(holder, index, value) end
      end
    elseif holder and tonumber(change.at) then
      for index, name, old in reach.locals(holder) do
        if name == key and fits(name, old, value) then
          debug.setlocal(holder.thread, holder.level, index, value)
        end
      end
    elseif holder and key ~= nil then
      rawset(holder, key, value)
    end
  end
end

return laps
