-- The tool with which `moonkeep check` loads an old save. It tells the host at once how each script
-- fares, because a VM that must go back a turn never replies.
local fields = require "moonkeep.kit.fields"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local loading = require "moonkeep.persist.loading"
local order = require "moonkeep.base.order"
local variables = require "moonkeep.kit.variables"
local world = require "moonkeep.kit.world"

hooks.on("script_load", function(title, outcome) host.ask("script_load", title, outcome) end)

local HAS_FIELDS = { global = true, npc = true, player = true, room = true, thing = true }
-- Beside those that have rules.
local KITS = { animation = true, hidden = true, removed = true, visuals = true }

local function undeclared(kind, name, text, found)
  local record = loading.find(kind, name)
  if not (record and record.template or kind == "file") then return end
  for _, key in ipairs(order.keys(json.parse(text))) do
    local is_kits = kind ~= "file" and (KITS[key] or (fields.RULES[kind] or {})[key])
    local is_known = is_kits or string.find(key, "^%$")
      or record and (record.template[key] ~= nil or variables.exists(record, key))
    if not is_known then table.insert(found, { owner = name, name = key }) end
  end
end

local requests = {}

function requests.lost_names()
  world.search(function() end)
  local parts, lost = host.ask("all_rows"), { variables = json.list(), fields = json.list() }
  for at = 1, #parts, 3 do
    local found = parts[at] == "file" and lost.variables or HAS_FIELDS[parts[at]] and lost.fields
    if found then undeclared(parts[at], parts[at + 1], parts[at + 2], found) end
  end
  host.answer(lost)
end

return requests
