-- The tool with which `moonkeep check` loads an old save. It tells the host at once how each script
-- fares, because a VM that must go back a turn never replies.
local engine = require "moonkeep.kit.engine"
local fields = require "moonkeep.kit.fields"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local leftovers = require "moonkeep.persist.leftovers"
local loading = require "moonkeep.persist.loading"
local order = require "moonkeep.base.order"
local timers = require "moonkeep.kit.timers"
local variables = require "moonkeep.kit.variables"
local world = require "moonkeep.kit.world"

hooks.on("script_load", function(title, outcome) host.ask("script_load", title, outcome) end)

local HAS_FIELDS = { global = true, npc = true, player = true, room = true, thing = true }
local FIGURES = { npc = true, player = true, thing = true }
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

-- The load changes some rows as it mends them, so they are taken before it.
local saved = host.ask("all_rows")

local function has_values(kind, name)
  if kind == "shared" then return not string.find(name, "^script ") end
  if engine.raw[kind .. " " .. name] then return false end
  return kind == "file" or kind == "class" or kind == "region" or HAS_FIELDS[kind]
end

local function add_rooms(row, found)
  for _, field in ipairs { "room", "exit" } do
    local name = row[field]
    if type(name) == "string" and not world.has_room(name) then found["room " .. name] = true end
  end
end

local function add_options(name, row, found)
  local record, ids = loading.search("dialogue", name), {}
  for _, node in next, record and record.nodes or {} do
    for _, option in ipairs(type(node) == "table" and node or {}) do ids[option.id] = true end
  end
  for id in next, record and row.ids or {} do
    found[string.format('the chosen option "%s" of dialogue %s', id, name)] = not ids[id] or nil
  end
end

local function add_handlers(list, found)
  for _, timer in ipairs(list) do
    local entity = timer.entity
    if not (entity.removed or entity[timer.method]) then
      found[string.format("a timer for the handler `%s` of %s", timer.method, entity)] = true
    end
  end
end

--- The words for all else that the save names and the game lacks.
local function others()
  local found = {}
  for _, words in ipairs(leftovers(saved, has_values)) do found[words] = true end
  for at = 1, #saved, 3 do
    local kind, name = saved[at], saved[at + 1]
    local record = FIGURES[kind] and loading.find(kind, name)
    if record and not record.plain then add_rooms(json.parse(saved[at + 2]), found) end
    if kind == "dialogue" then add_options(name, json.parse(saved[at + 2]), found) end
  end
  add_handlers(timers.all(), found)
  add_handlers(timers.paused(), found)
  return json.list(order.keys(found))
end

local requests = {}

function requests.lost_names()
  world.search(function() end)
  local parts, lost = host.ask("all_rows"), { variables = json.list(), fields = json.list() }
  for at = 1, #parts, 3 do
    local found = parts[at] == "file" and lost.variables or HAS_FIELDS[parts[at]] and lost.fields
    if found then undeclared(parts[at], parts[at + 1], parts[at + 2], found) end
  end
  lost.others = others()
  host.answer(lost)
end

return requests
