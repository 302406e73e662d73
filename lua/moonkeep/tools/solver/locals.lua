-- Notices a move that changes a file's local or a Lua global. No row holds those, so the states
-- that the search knows would not be the whole truth.
local blame = require "moonkeep.blame"
local entities = require "moonkeep.persist.entities"
local files = require "moonkeep.kit.files"
local fingerprint = require "moonkeep.tools.checker.fingerprint"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.persist.tracking"

local locals = {}

local BUILT_IN = {}
for name in next, files.env do BUILT_IN[name] = true end

local seen, variables = {}, {}

local function is_saved(t)
  return entities.holders[t] or templates.declarers(t)[1]
end

local function add(name, place, read)
  local value = read()
  variables[#variables + 1] = {
    name = name, place = place, read = read, first = fingerprint(value, is_saved),
  }
  locals.follow(value)
end

--- Starts to watch the variables that a function, or a table of functions, can reach.
function locals.follow(value)
  if value == nil or seen[value] or tracking.records[value] then return end
  if type(value) == "table" and not is_saved(value) then
    seen[value] = true
    for _, item in next, value do locals.follow(item) end
  end
  local place = type(value) == "function" and blame.definition(value)
  for index = 1, place and debug.getinfo(value, "u").nups or 0 do
    local name, id = debug.getupvalue(value, index), debug.upvalueid(value, index)
    if name ~= "_ENV" and not seen[id] then
      seen[id] = true
      add(name, place, function() return (select(2, debug.getupvalue(value, index))) end)
    end
  end
end

function locals.forget()
  seen, variables = {}, {}
  for name in next, files.env do
    if not BUILT_IN[name] then add(name, nil, function() return files.env[name] end) end
  end
end

--- Names a variable that has changed, if one has.
function locals.changed()
  for _, it in ipairs(variables) do
    local now = fingerprint(it.read(), is_saved)
    if now and it.first and now ~= it.first then
      return it.place and "the local " .. it.name .. " (" .. it.place .. ")"
        or "the Lua global " .. tostring(it.name)
    end
  end
end

return locals
