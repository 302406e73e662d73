-- Names everything that play might reach: rooms, things, handlers and dialogue options.
-- Play marks each by the same name as it comes to it.
local blame = require "moonkeep.base.blame"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local hooks = require "moonkeep.base.hooks"
local input = require "moonkeep.kit.input"
local order = require "moonkeep.base.order"
local panels = require "moonkeep.kit.panels"
local scene = require "moonkeep.kit.scene"
local trace = require "moonkeep.tools.solver.trace"
local tracking = require "moonkeep.base.tracking"
local verbs = require "moonkeep.kit.verbs"
local world = require "moonkeep.kit.world"

local catalogue = {}

local records = tracking.records

--- A spawn goes by its template's name.
function catalogue.name(entity)
  return (records[entity].spawned or records[entity]).title
end

--- Calls `visit(option, record, node)` for each option of each dialogue.
function catalogue.each_option(visit)
  for _, name in ipairs(order.keys(entities.all.dialogue)) do
    local record = entities.all.dialogue[name]
    for _, node in ipairs(order.keys(record.nodes or {})) do
      for _, option in ipairs(node ~= "spoken" and record.nodes[node] or {}) do
        visit(option, record, node)
      end
    end
  end
end

function catalogue.option_name(option, record, node)
  return record.title .. ": " .. tostring(node) .. "." .. option.id
end

hooks.on("room", function(stage, name)
  if trace.current() then trace.current().has_new_scene = true end
  if stage == "enter" or stage == "switch" then trace.mark("room " .. name) end
  if stage == "leave" then trace.mark("room " .. name .. ": leave") end
end)

--- The names of all that is on show.
local function on_show()
  local names, rooms = {}, panels.shown()
  rooms[#rooms + 1] = engine.stage.cutaway or scene.room and scene.current()
  for _, room in ipairs(rooms) do
    names[catalogue.name(room)] = true
    for _, it in ipairs(world.visible(records[room].name)) do names[catalogue.name(it)] = true end
  end
  for _, it in ipairs(world.inventory()) do names[catalogue.name(it)] = true end
  return names
end

hooks.on("change", function(t, key)
  local run = trace.current()
  if run and (key == "hidden" or key == "room" or key == "cutaway" or t == engine.panels
    or trace.sort_of(t) == "inventory") then
    run.has_new_scene = true
  end
end)

-- What a script shows may be gone again, or the game over, before the player's next command.
hooks.on("script_stop", function(script)
  local run, actor = trace.current(), script.action and script.action.actor
  if actor and not tracking.contents(actor).hidden then trace.glimpse(catalogue.name(actor)) end
  if not run then return end
  local is_last = tracking.contents(engine.story).ending or input.chooser()
  if run.has_new_scene and (script.action or run.shown or is_last) then
    local before = run.shown or {}
    run.shown, run.has_new_scene = trace.muted(on_show), false
    for name in next, before do
      if not run.shown[name] then trace.glimpse(name) end
    end
  end
  for name in next, is_last and run.shown or {} do trace.glimpse(name) end
end)

local function add_handler(entries, record, key, handler)
  if type(handler) ~= "function" and type(handler) ~= "string" then return end
  table.insert(entries, {
    kind = "handler", name = record.title .. ": " .. key, within = record.title,
    place = type(handler) == "function" and blame.definition(handler) or record.where,
  })
end

local function add_figure(entries, record)
  local declared = record.template
  local home = record.kind == "thing" and string.match(record.name, "^(.*)/")
  table.insert(entries, {
    kind = "thing", name = record.title, place = record.where,
    within = home and "room " .. home or nil,
  })
  for _, verb in ipairs(verbs.targeted) do
    local field, pair_field = verb.field, verb.pair_field
    if field then add_handler(entries, record, field, declared[field]) end
    for _, item in ipairs(order.keys(tracking.contents(declared[pair_field or false] or {}))) do
      add_handler(entries, record, pair_field .. "." .. tostring(item), declared[pair_field][item])
    end
  end
end

local function declared(kind)
  local found = {}
  for _, name in ipairs(order.keys(entities.all[kind])) do
    local record = entities.all[kind][name]
    if record.where and record.template and not record.plain then found[#found + 1] = record end
  end
  return found
end

local function list(broken_rooms)
  local entries = {}
  for _, name in ipairs(order.keys(broken_rooms)) do
    local place = world.room_files()[name] .. ":1"
    entries[#entries + 1] = { kind = "room", name = "room " .. name, place = place }
  end
  for _, record in ipairs(declared "room") do
    entries[#entries + 1] = { kind = "room", name = record.title, place = record.where }
    add_handler(entries, record, "leave", not record.panel and record.template.leave)
  end
  for _, kind in ipairs { "npc", "thing", "template" } do
    for _, record in ipairs(declared(kind)) do add_figure(entries, record) end
  end
  catalogue.each_option(function(option, record, node)
    local name = catalogue.option_name(option, record, node)
    entries[#entries + 1] = { kind = "option", name = name, place = record.where }
  end)
  return entries
end

--- Each { kind, name, place } that has no mark. A room stands for its things, and a thing for its
--- handlers.
function catalogue.unreached(marks, broken_rooms)
  local entries, missed, found = list(broken_rooms), {}, {}
  for _, entry in ipairs(entries) do missed[entry.name] = not marks[entry.name] end
  for _, it in ipairs(entries) do
    if missed[it.name] and not missed[it.within or ""] then
      found[#found + 1] = { kind = it.kind, name = it.name, place = it.place }
    end
  end
  return found
end

return catalogue
