-- What each room's file declared, before any row was applied. It must be the same in every VM.
local entities = require "moonkeep.persist.entities"
local fingerprint = require "moonkeep.tools.checker.fingerprint"
local hooks = require "moonkeep.base.hooks"
local order = require "moonkeep.base.order"
local variables = require "moonkeep.tools.checker.variables"

-- By file, then by owner: { place, values }. A value that cannot be compared is false.
local declared = {}

local function is_from_elsewhere(t)
  return variables.seen_in[t] ~= variables.load or entities.holders[t] ~= nil
end

local function note(file, owner, place, values)
  local prints = {}
  for _, key in ipairs(order.plain_keys(values)) do
    prints[tostring(key)] = fingerprint(values[key], is_from_elsewhere) or false
  end
  declared[file] = declared[file] or {}
  declared[file][owner] = { place = place, values = prints }
end

local locals_noted = 0

hooks.on("declare", function(record)
  variables.add_declared(record)
  if record.file ~= "main.lua" then
    note(record.file, entities.describe(record), record.where, record.nodes or record.fields)
  end
  for index = locals_noted + 1, #variables.all do
    local variable = variables.all[index]
    local file = string.match(variable.place, "^(rooms/.*):")
    if file and variable.scope == "local" and variable.load == variables.load then
      note(file, "local " .. variable.name, variable.place, { [variable.name] = variable.last })
    end
  end
  locals_noted = #variables.all
end)

hooks.around("file", function(work)
  local before = variables.hand_to("file")
  local _ <close> = setmetatable({}, { __close = function() variables.hand_to(before) end })
  return work()
end)

--- What the files that have run since the last call declared.
return function()
  local taken = declared
  declared = {}
  return taken
end
