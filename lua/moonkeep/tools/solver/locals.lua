-- Notices a move that changes a file's local or a Lua global. No row holds those, so the states
-- that the search knows would not be the whole truth.
local blame = require "moonkeep.base.blame"
local entities = require "moonkeep.persist.entities"
local files = require "moonkeep.kit.files"
local fingerprint = require "moonkeep.tools.checker.fingerprint"
local hooks = require "moonkeep.base.hooks"
local snapshot = require "moonkeep.terminal.snapshot"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"

local locals = {}

local game_globals = {}

hooks.on("write", function(t, name)
  if rawequal(t, files.env) then game_globals[name] = true end
end)

-- Each watch is { title, first } with the `read` of a variable, or a table `t` inside one.
local seen, watched, watches = {}, {}, {}

local function is_saved(value)
  return entities.holders[value] or templates.declarers(value)[1]
end

local function watch_variable(title, read)
  local first = read()
  watches[#watches + 1] = { title = title, read = read, first = first }
  locals.follow(first, title)
end

local function follow_table(t, title)
  local contents = tracking.contents(t)
  if title then
    watched[t] = true
    watches[#watches + 1] = { title = title, t = t, first = snapshot.copy(contents) }
  end
  for _, item in next, contents do locals.follow(item, title) end
  locals.follow(tracking.metatable(t))
end

local function follow_function(fn)
  local place = blame.definition(fn)
  for index = 1, place and debug.getinfo(fn, "u").nups or 0 do
    local name, id = debug.getupvalue(fn, index), debug.upvalueid(fn, index)
    if name ~= "_ENV" and not seen[id] then
      seen[id] = true
      watch_variable("the local " .. name .. " (" .. place .. ")", function()
        return (select(2, debug.getupvalue(fn, index)))
      end)
    end
  end
end

--- Starts to watch the variables that a function, or a table of functions, can reach.
--- A table is itself watched if it is inside the variable with this `title`.
function locals.follow(value, title)
  if type(value) == "function" and not seen[value] then
    seen[value] = true
    follow_function(value)
  elseif type(value) == "table" and not (tracking.records[value] or is_saved(value)) then
    if watched[value] or seen[value] and not title then return end
    seen[value] = true
    follow_table(value, title)
  end
end

--- Watches only the Lua globals, as they are now.
function locals.begin()
  seen, watched, watches = {}, {}, {}
  for name in next, game_globals do
    watch_variable("the Lua global " .. tostring(name), function() return files.env[name] end)
  end
end

--- A name for a saved table is no change, nor is a table that was made again as it was.
local function differs(now, first)
  if tracking.same(now, first) or is_saved(now) then return false end
  return fingerprint(now) ~= fingerprint(first)
end

local function has_changed(watch)
  if watch.read then return differs(watch.read(), watch.first) end
  if is_saved(watch.t) then return false end
  local contents = tracking.contents(watch.t)
  for _, keys in ipairs { contents, watch.first } do
    for key in next, keys do
      if differs(rawget(contents, key), watch.first[key]) then return true end
    end
  end
end

--- Names a variable that has changed, if one has.
function locals.changed()
  for _, watch in ipairs(watches) do
    if has_changed(watch) then return watch.title end
  end
end

return locals
