-- Copies of a game's heap. Its cells are a table's fields and metatable, and a function's upvalues
-- and globals.
local handles = require "moonkeep.ported.handles"

local snapshots = {}

local getinfo, getupvalue, get_metatable = debug.getinfo, debug.getupvalue, debug.getmetatable
local next, type = next, type

local MAX_OBJECTS = 300000
local IS_OBJECT = { table = true, ["function"] = true, thread = true, userdata = true }
-- Keys that stand for a table's metatable and for a Lua 5.1 function's globals.
local METATABLE, GLOBALS = {}, {}
local EMPTY = {}

snapshots.IS_OBJECT, snapshots.METATABLE, snapshots.GLOBALS = IS_OBJECT, METATABLE, GLOBALS

-- The functions and file handles that a game starts with. Others, such as an iterator, may hide
-- state that a snapshot would miss.
local trusted = setmetatable({}, { __mode = "k" })

local function is_the_games(fn)
  local info = getinfo(fn, "S")
  return info.what ~= "C" and not string.find(info.source, "^=%[moonkeep")
end

-- Nil for an object that cannot be looked into.
local function copy_of(object)
  local copy, kind = {}, type(object)
  if kind == "table" then
    for key, value in next, object do copy[key] = value end
    copy[METATABLE] = get_metatable(object)
    return copy
  end
  if kind ~= "function" or not is_the_games(object) then return nil end
  for index = 1, math.huge do
    local name, value = getupvalue(object, index)
    if not name then break end
    copy[index] = value
  end
  copy[GLOBALS] = getfenv and getfenv(object)
  return copy
end

local function hides_state(object, copy)
  if trusted[object] then return false end
  if type(object) == "thread" then return coroutine.status(object) ~= "dead" end
  return not copy and handles.type(object) ~= "closed file"
end

--- Copies all that `roots` leads to. `whole` is false if some of it cannot be looked into.
function snapshots.take(roots)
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
    local copy = copy_of(object)
    whole = whole and not hides_state(object, copy)
    copies[object] = copy or false
    for key, value in next, copy or EMPTY do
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
function snapshots.trust(roots)
  for _, object in ipairs(snapshots.take(roots).objects) do trusted[object] = true end
end

-- Patches come from saves, so they are let into nothing that the game's code could not reach.
local function is_table(object)
  if type(object) == "table" then return true end
  if type(object) == "function" and is_the_games(object) then return false end
  error("The save's shortcut does not fit this game.", 0)
end

function snapshots.get(object, key)
  if is_table(object) then
    if key == METATABLE then return get_metatable(object) end
    return rawget(object, key)
  end
  if key == GLOBALS then return getfenv(object) end
  return (select(2, getupvalue(object, key)))
end

function snapshots.set(object, key, value)
  if is_table(object) then
    if key == METATABLE then return debug.setmetatable(object, value) end
    return rawset(object, key, value)
  end
  if key == GLOBALS then return setfenv(object, value) end
  return debug.setupvalue(object, key, value)
end

return snapshots
