-- The difference between two moments of a game's whole heap, as data: fields, metatables and
-- upvalues, with each old object named by the way to it. A patch holds no code, so there is none
-- for a stretch of play that kept a new function, or that has a coroutine or an open file.
local bytes = require "moonkeep.terminal.bytes"
local handles = require "moonkeep.terminal.handles"
local json = require "moonkeep.json"
local tracking = require "moonkeep.persist.tracking"

local patches = {}

local getinfo, getupvalue, get_metatable = debug.getinfo, debug.getupvalue, debug.getmetatable
local next, same, type = next, tracking.same, type

local MAX_OBJECTS = 300000
local IS_OBJECT = { table = true, ["function"] = true, thread = true, userdata = true }
-- Keys that stand for a table's metatable and for a Lua 5.1 function's globals.
local METATABLE, GLOBALS = {}, {}
local EMPTY, UNFIT = {}, {}

-- The functions and file handles that a game starts with. Others, such as an iterator, may hide
-- state that a patch would miss.
local trusted = setmetatable({}, { __mode = "k" })

local function is_the_games(fn)
  local info = getinfo(fn, "S")
  return info.what ~= "C" and not string.find(info.source, "^=%[moonkeep")
end

-- Nil for an object that cannot be looked into.
local function cells_of(object)
  local cells, kind = {}, type(object)
  if kind == "table" then
    for key, value in next, object do cells[key] = value end
    cells[METATABLE] = get_metatable(object)
    return cells
  end
  if kind ~= "function" or not is_the_games(object) then return nil end
  for index = 1, math.huge do
    local name, value = getupvalue(object, index)
    if not name then break end
    cells[index] = value
  end
  cells[GLOBALS] = getfenv and getfenv(object)
  return cells
end

local function hides_state(object, cells)
  if trusted[object] then return false end
  if type(object) == "thread" then return coroutine.status(object) ~= "dead" end
  return not cells and handles.type(object) ~= "closed file"
end

--- Copies all that `roots` leads to. `whole` is false if some of it is out of a patch's reach.
function patches.snapshot(roots)
  local queue, count = { roots }, 1
  -- Each object's cells, and the object and key that lead to it.
  local copies, parents, keys = { [roots] = false, [METATABLE] = false, [GLOBALS] = false }, {}, {}
  -- What is only a key, or only under one, has no name, so it waits until the rest have theirs.
  local nameless, whole = {}, true
  local function reach(value, parent, key)
    if copies[value] ~= nil then return end
    count = count + 1
    queue[count], copies[value], parents[value], keys[value] = value, false, parent, key
  end
  for at = 1, MAX_OBJECTS do
    while at > count and nameless[1] do reach(table.remove(nameless)) end
    local object = queue[at]
    if not object then
      return { objects = queue, copies = copies, parents = parents, keys = keys, whole = whole }
    end
    local cells = cells_of(object)
    whole = whole and not hides_state(object, cells)
    copies[object] = cells or false
    for key, value in next, cells or EMPTY do
      if IS_OBJECT[type(key)] and key ~= METATABLE and key ~= GLOBALS then
        nameless[#nameless + 1] = key
        if IS_OBJECT[type(value)] then nameless[#nameless + 1] = value end
      elseif IS_OBJECT[type(value)] then
        reach(value, object, key)
      end
    end
  end
  return { objects = {}, whole = false }
end

--- Call it with new globals, before any of the game's code runs.
function patches.trust(env)
  for _, object in ipairs(patches.snapshot(env).objects) do trusted[object] = true end
end

-- Where a list has a hole, its length depends on how it was filled.
local function has_sure_length(t, cells)
  local length = 0
  while cells[length + 1] ~= nil do length = length + 1 end
  return get_metatable(t) and rawget(get_metatable(t), "__len") or #t == length
end

local function make(before, after)
  local roots = before.objects[1]
  local numbers, objects = { [roots] = 1, [METATABLE] = 2, [GLOBALS] = 3 }, json.list()
  local encode

  local function number_of(object)
    if numbers[object] then return numbers[object] end
    local parent, way = before.parents[object], json.list()
    if parent then
      way = { number_of(parent), encode(before.keys[object]) }
    elseif before.copies[object] ~= nil or type(object) ~= "table" then
      error(UNFIT)
    end
    objects[#objects + 1] = way
    numbers[object] = #objects + 3
    return numbers[object]
  end

  function encode(value)
    local kind = type(value)
    if kind == "string" then return bytes.to_text(value) end
    if IS_OBJECT[kind] then return { number_of(value) } end
    if kind == "number" and not json.number(value) then error(UNFIT) end
    return value
  end

  local writes = json.list()
  local function write(object, key, value)
    writes[#writes + 1] = { number_of(object), encode(key), encode(value) }
  end

  for _, object in ipairs(after.objects) do
    local old, new = before.copies[object] or EMPTY, after.copies[object] or EMPTY
    local earlier = #writes
    for key, value in next, new do
      if not same(old[key], value) then write(object, key, value) end
    end
    for key in next, old do
      if new[key] == nil then write(object, key, nil) end
    end
    local changed_table = #writes > earlier and type(object) == "table"
    if changed_table and not has_sure_length(object, new) then error(UNFIT) end
  end
  return { objects = objects, writes = writes }
end

--- The patch from one snapshot to a later one of the same roots, or nil if there can be none.
function patches.between(before, after)
  if not (before.whole and after.whole) then return nil end
  local ok, patch = pcall(make, before, after)
  if not ok and patch ~= UNFIT then error(patch, 0) end
  return ok and patch or nil
end

-- A patch is from a save, so it is let into nothing that the game's own code could not reach.
local function open(object)
  local fit = type(object) == "table" or type(object) == "function" and is_the_games(object)
  return fit and object or error("The save's shortcut does not fit this game.", 0)
end

local function get(object, key)
  if type(object) == "table" then
    if key == METATABLE then return get_metatable(object) end
    return rawget(object, key)
  end
  if key == GLOBALS then return getfenv(object) end
  return (select(2, getupvalue(object, key)))
end

local function set(object, key, value)
  if type(object) == "table" then
    if key == METATABLE then return debug.setmetatable(object, value) end
    return rawset(object, key, value)
  end
  if key == GLOBALS then return setfenv(object, value) end
  return debug.setupvalue(object, key, value)
end

--- `roots` must lead to what they led to when the patch's first snapshot was taken.
function patches.apply(patch, roots)
  local objects = { roots, METATABLE, GLOBALS }
  local function decode(value)
    if type(value) == "string" then return bytes.from_text(value) end
    if type(value) == "table" then return objects[value[1]] end
    return value
  end
  for index, way in ipairs(patch.objects) do
    objects[index + 3] = way[1] and get(open(objects[way[1]]), decode(way[2])) or {}
  end
  for _, write in ipairs(patch.writes) do
    set(open(objects[write[1]]), decode(write[2]), decode(write[3]))
  end
end

return patches
