-- Every figure that the game can have: where each has been, what it is called, and its spawns.
local agenda = require "moonkeep.tools.solver.agenda"
local blame = require "moonkeep.base.blame"
local cells = require "moonkeep.tools.solver.cells"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local fields = require "moonkeep.kit.fields"
local hooks = require "moonkeep.base.hooks"
local loading = require "moonkeep.persist.loading"
local order = require "moonkeep.base.order"
local recording = require "moonkeep.kit.scripts.recording"
local trace = require "moonkeep.tools.solver.trace"
local tracking = require "moonkeep.base.tracking"
local values = require "moonkeep.tools.solver.values"

local figures = {}

local contents_of, records = tracking.contents, tracking.records

local CROWD, LARGER_CROWD, NONE = 3, 12, {}

--- The figures, oldest first.
figures.all = {}
--- By each spawn that the search has made, the line of code that makes it and its `slot` there.
figures.origins = {}

local is_listed, groups = {}, { named = {}, within = {}, blocking = {} }

local function join(group, key, figure)
  local list = groups[group][key] or {}
  groups[group][key] = list
  if list[figure] then return end
  list[#list + 1], list[figure] = figure, true
  cells.invalidate(groups[group], key)
end

--- Those that have a name, those that have been in a room, or with `true` those that have had a
--- footprint. A run that asks is played again if another joins them.
---@param group "named"|"within"|"blocking"
function figures.group(group, key)
  return trace.rely_on(groups[group], key) or NONE
end

--- Notes a value that a figure's field has been given.
function figures.notice(figure, key, value)
  if not (value and is_listed[figure]) then return end
  if key == "room" then join("within", value, figure) end
  if key == "footprint" then join("blocking", true, figure) end
end

local function add(record)
  local figure = record.entity
  if is_listed[figure] or not record.fields or record.gone then return end
  figures.all[#figures.all + 1], is_listed[figure] = figure, true
  join("named", record.name, figure)
  join("named", record.short_name or record.default_label or record.name, figure)
  figures.notice(figure, "room", record.kind ~= "player" and figure.room)
  figures.notice(figure, "footprint", figure.footprint)
end

--- Lists the figures that files have declared since this was last called.
function figures.gather()
  for _, kind in ipairs { "player", "npc", "thing" } do
    for _, name in ipairs(order.keys(entities.all[kind])) do add(entities.all[kind][name]) end
  end
end

-- Each line that spawns has a few entities that it uses again, so that a game has few states.
local pools, numbers, crowds = {}, {}, {}

--- Tells more live spawns apart. Returns whether that is a change.
function figures.widen_crowds()
  return cells.switch_on(crowds, "are_wide")
end

local function new_spawn(template, origin)
  local kind = string.match(template.name, "^[^/]*")
  numbers[template] = (numbers[template] or engine.spawns[template.name] or 0) + 1
  local record = loading.find(kind, template.short_name .. "#" .. numbers[template])
  figures.origins[record.entity] = origin
  entities.retain(record)
  add(record)
  return record.entity
end

local function reset(t, seen)
  seen[t] = true
  cells.depend(trace.current().move, t, cells.ALL)
  for _, cell in ipairs(cells.inside(t)) do
    if cell.key ~= cells.LENGTH then tracking.set(t, cell.key, cell.values[0]) end
  end
  for _, inner in next, contents_of(t) do
    local is_own = type(inner) == "table" and entities.owner(inner) == entities.owner(t)
    if is_own and not seen[inner] then reset(inner, seen) end
  end
end

local function free_spawn(template, place)
  local pool = pools[template.name .. " " .. place] or {}
  pools[template.name .. " " .. place] = pool
  local spawned, crowd = trace.current().spawned, crowds.are_wide and LARGER_CROWD or CROWD
  spawned[pool] = (spawned[pool] or 0) + 1
  -- All that one move makes are told apart, however many.
  for slot = 1, math.max(crowd, spawned[pool]) do
    pool[slot] = pool[slot] or trace.muted(new_spawn, template, { place = place, slot = slot })
    if trace.read(pool[slot], "removed") and not values.is_held(pool[slot]) then
      return pool[slot]
    end
  end
  trace.rely_on(crowds, "are_wide")
  trace.remark("crowd", template.short_name)
  return pool[crowd]
end

local spawn = recording.opaque("spawn", function(self, given)
  local figure, template = free_spawn(records[self], blame.caller() or "?"), records[self].template
  trace.mark(records[self].title)
  reset(figure, {})
  agenda.cancel_for(figure)
  figure.removed, figure.x, figure.y = nil, template.x, template.y
  for _, key in ipairs(order.keys(contents_of(given or NONE))) do figure[key] = given[key] end
  trace.muted(fields.check, records[figure])
  return figure
end, function() end)

hooks.around_call(":spawn", function(refuse, self, given)
  if not (records[self] and records[self].kind == "template") then return refuse(self, given) end
  return spawn(self, given)
end)

return figures
