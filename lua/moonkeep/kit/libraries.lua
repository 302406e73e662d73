-- The tables that a game is given, such as `math`, `profile` and `Npc`. A field may hold one, or
-- one of their functions. They are not saved, because tracking them would slow every call.
local hooks = require "moonkeep.base.hooks"
local order = require "moonkeep.base.order"
local tracking = require "moonkeep.base.tracking"
local variables = require "moonkeep.kit.variables"
local writer = require "moonkeep.persist.writer"

local libraries = {}

local next, type = next, type

-- A save must not be able to turn its text into code.
local UNNAMED = { load = true, require = true }

-- The libraries in order; and by each, its name, and a copy of it with its size.
local listed, names, copies, sizes = {}, {}, {}, {}

local function remember(library)
  local copy, size = {}, 0
  for key, value in next, library do copy[key], size = value, size + 1 end
  copies[library], sizes[library] = copy, size
end

local function add_place(places, name, value, tag)
  local path = "library " .. name
  places[path] = value
  writer.tags[value] = writer.tags[value] or '{"' .. tag .. '":["file","main","' .. path .. '"]}'
end

--- Gives what the globals hold places in the record `main`. Call it before the game has run.
function libraries.take(globals, main)
  local places = {}
  main.places = places
  for _, name in ipairs(order.plain_keys(globals)) do
    local value = globals[name]
    if type(value) == "function" and not UNNAMED[name] then
      add_place(places, name, value, "$function")
    elseif type(value) == "table" and not tracking.records[value] then
      add_place(places, name, value, "$declared")
      names[value], listed[#listed + 1] = name, value
      for key, fn in next, value do
        if type(fn) == "function" then add_place(places, name .. "." .. key, fn, "$function") end
      end
    end
  end
  names[getmetatable ""], listed[#listed + 1] = 'getmetatable("")', getmetatable ""
  for _, library in ipairs(listed) do remember(library) end
end

-- Each room's file pays for this, so the usual case makes no call and no table.
local function is_unchanged(library)
  local copy, count = copies[library], sizes[library]
  for key, value in next, library do
    if value ~= copy[key] then return false end
    count = count - 1
  end
  return count == 0
end

--- Calls `hear(path, value)` for what has been assigned in them since the last call.
local function take_changes(hear)
  for _, library in ipairs(listed) do
    if not is_unchanged(library) then
      local keys, before = {}, copies[library]
      remember(library)
      for _, t in ipairs { before, library } do
        for key in next, t do
          keys[key] = not tracking.same(before[key], rawget(library, key)) or nil
        end
      end
      for _, key in ipairs(order.keys(keys)) do
        hear(writer.path(names[library], key), rawget(library, key))
      end
    end
  end
end

local on_addition

--- Takes a function that hears when a top level has added to a library.
function libraries.on_addition(listener)
  on_addition = listener
end

--- Call it before files are sealed. The functions and tables that they have added are theirs.
function libraries.declare_changes()
  take_changes(function(path, value)
    variables.add_root(path, value)
    on_addition()
  end)
end

local UNSAVED = '"%s" is set during play, but a library\'s field is not saved. Keep it in a '
  .. "variable of your own."

--- Tells the author, if one is watching, what play has assigned. `place` is where to start looking.
function libraries.report_changes(place)
  if not hooks.loss then return end
  take_changes(function(path) hooks.loss(string.format(UNSAVED, path), place or "main.lua:1") end)
end

return libraries
