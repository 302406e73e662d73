-- What each room's file declared, before any row was applied. It must be the same in every VM.
local fingerprint = require "moonkeep.tools.checker.fingerprint"
local hooks = require "moonkeep.base.hooks"
local order = require "moonkeep.base.order"
local reach = require "moonkeep.kit.scripts.reach"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"

-- By file, then by owner: { place, values }.
local declared = {}

local function note(file, owner, record, values)
  local function unless_own(t)
    local node = templates.nodes[t]
    local is_own = node and node.record.batch == record.batch and not node.record.aliases_all
    return not is_own and tracking.is_tracked(t) and "a table from elsewhere" or nil
  end
  local prints = {}
  for _, key in ipairs(order.plain_keys(values)) do
    prints[tostring(key)] = fingerprint(values[key], unless_own)
  end
  declared[file] = declared[file] or {}
  declared[file][owner] = { place = record.where, values = prints }
end

hooks.on("declare", function(record)
  if record.file == "main.lua" then return end
  note(record.file, record.title, record, record.nodes or record.fields)
end)

-- A local that holds a plain value and never changes is no field of its file.
hooks.on("load", function(record)
  local file = record.owner and string.match(record.owner.where or "", "^(rooms/.*):")
  local locals = {}
  for _, fn in next, file and record.places or {} do
    if type(fn) == "function" and debug.getinfo(fn, "S").source == "@" .. file then
      for _, name, value in reach.upvalues(fn) do
        if type(value) ~= "table" then locals[name] = value end
      end
    end
  end
  for name, value in next, file and record.kind == "file" and record.template or {} do
    if type(value) ~= "table" then locals[name] = value end
  end
  for name, value in next, locals do
    note(file, "local " .. name, record.owner, { [name] = value })
  end
end)

--- What the files that have run since the last call declared.
return function()
  local taken = declared
  declared = {}
  return taken
end
