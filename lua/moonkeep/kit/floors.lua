-- Where actors can walk: a room's `walk`, less the footprints of the figures that stand in it.
-- The host cuts the one from the other and finds the paths, in kinds/kit/floors.
local effects = require "moonkeep.base.effects"
local engine = require "moonkeep.kit.engine"
local entities = require "moonkeep.persist.entities"
local fields = require "moonkeep.kit.fields"
local geometry = require "moonkeep.kit.geometry"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"
local tracking = require "moonkeep.base.tracking"
local walks = require "moonkeep.kit.walks"
local world = require "moonkeep.kit.world"

local floors = {}

local contents, records = tracking.contents, tracking.records

-- The host rounds numbers that are nearly whole.
local SAME_POINT = 0.02

local SHAPE = "a rectangle { x, y, width, height } or a polygon { x1, y1, x2, y2, x3, y3, ... }"
local WALK = SHAPE .. "; an outline and its holes, { polygon, hole, ... }; "
  .. "a list of such islands; or a mask picture's name"

--- What is wrong with a list of numbers, to follow the words for what it must be.
local function slip_in(list)
  if type(list) ~= "table" or type(list[1]) ~= "number" or #list % 2 == 0 then return "" end
  return string.format(". One has %d numbers, so an x lacks its y: add the missing number", #list)
end

local function are_points(list, least)
  if not fields.numbers(list, least) then return false end
  for index = 1, #list do
    if list[index] ~= list[index] or math.abs(list[index]) == math.huge then return false end
  end
  return true
end

--- The rule for a field that is a rectangle or a polygon.
function floors.is_shape(shape)
  return are_points(shape, 4), SHAPE .. slip_in(shape)
end

local function has_islands(walk)
  return type(walk[1]) == "table" and type(walk[1][1]) == "table"
end

local function islands_of(walk)
  if type(walk[1]) == "number" then return { { geometry.polygon(walk) } } end
  return has_islands(walk) and walk or { walk }
end

local function is_walk(walk)
  if type(walk) == "string" then
    fields.check_asset(walk)
    return true
  end
  if type(walk) ~= "table" then return false, WALK end
  if type(walk[1]) == "number" then return are_points(walk, 4), WALK .. slip_in(walk) end
  for _, island in ipairs(islands_of(walk)) do
    if type(island) ~= "table" or #island == 0 then return false, WALK end
    for _, polygon in ipairs(island) do
      if not are_points(contents(polygon), 6) then return false, WALK .. slip_in(polygon) end
    end
  end
  return true
end

fields.define({ "room" }, "walk", is_walk)
fields.define(fields.FIGURES, "footprint", floors.is_shape)
fields.define(fields.FIGURES, "area", function(area)
  return area == "pixels" or are_points(area, 4), '"pixels", ' .. SHAPE .. slip_in(area)
end)

--- A field that play may have changed since it was declared.
function floors.checked(entity, field, rule)
  local value = entity[field]
  if not value then return nil end
  local ok, wanted = rule(contents(value))
  if not ok then error(string.format("%s: `%s` must be %s", tostring(entity), field, wanted), 0) end
  return contents(value)
end

-- A floor may have a thousand numbers, which this writes several times as fast as `json` does.
local function nested_text(list)
  local items = contents(list)
  if type(items[1]) == "table" then
    items = table.move(items, 1, #items, 1, {})
    for index, item in ipairs(items) do items[index] = nested_text(item) end
  end
  return "[" .. table.concat(items, ",") .. "]"
end

local function point_text(x, y)
  if not are_points({ x, y }, 2) then
    error(string.format("%s, %s is no position: x and y must be finite numbers", x, y), 0)
  end
  return json.number(x) .. "," .. json.number(y)
end

local function may_block(record)
  return record.fields and (rawget(record.fields, "footprint") or record.class)
end

--- The polygon that a figure blocks now, from its feet, or nil. One that walks blocks nothing.
function floors.footprint(figure)
  local shape = may_block(records[figure]) and floors.checked(figure, "footprint", floors.is_shape)
  return shape and not figure.hidden and not walks.script_of(figure) and geometry.polygon(shape)
end

local function figures_in(name)
  local figures = world.occupants(name, "npc")
  for _, thing in ipairs(world.occupants(name, "thing")) do figures[#figures + 1] = thing end
  for _, player in ipairs(world.players()) do
    figures[#figures + 1] = contents(player).room == name and player or nil
  end
  return figures
end

--- A room's floor as the host takes it, without the footprint of `actor`.
--- It `is_open` if nothing bounds a walk, and `can_bar` if it is of a sort that refuses verbs.
---@param name string|nil the room's
---@param actor? table
function floors.of(name, actor)
  if not (name and world.has_room(name)) then return { is_open = true } end
  local room, floor, footprints = world.get("room", name), { numbers = {} }, {}
  for _, figure in ipairs(figures_in(name)) do
    local polygon = figure ~= actor and floors.footprint(figure)
    if polygon then
      local feet = point_text(figure.x or 0, figure.y or 0)
      table.insert(footprints, "[" .. feet .. "," .. nested_text(polygon) .. "]")
      floor.numbers[figure] = #footprints
    end
  end
  floor.footprints = "[" .. table.concat(footprints, ",") .. "]"
  local walk = hooks.run("lookup", floors.checked, room, "walk", is_walk)
  if type(walk) == "table" then
    floor.walk = nested_text(islands_of(walk))
  else
    floor.walk = json.encode { mask = walk, background = contents(room).background or false }
  end
  floor.is_open = not (walk or footprints[1])
  floor.can_bar = footprints[1] ~= nil or type(walk) == "string" or walk and has_islands(walk)
  return floor
end

local function ask(question, floor, ...)
  return json.decode(host.look_up(question, floor.walk, floor.footprints, ...)[1])
end

--- The points from `from` to as near `to` as the floor allows, and whether `to` is cut off.
---@param figure? table the one that stands at `to`
function floors.route(floor, from, to, figure)
  local ends = string.format("[[%s],[%s]]", point_text(from[1], from[2]), point_text(to[1], to[2]))
  if floor.is_open then return { from, to }, false end
  local body = tostring(floor.numbers[figure or false] or 0)
  local route = ask("route", floor, ends, body)
  local path = route.path
  if geometry.distance(path[#path], to) < SAME_POINT then path[#path] = to end
  path[1] = from
  return path, route.is_cut_off
end

--- For each path, whether it is still wholly on the floor.
function floors.are_clear(floor, paths)
  return ask("clear", floor, nested_text(paths))
end

--- The nearest point at which an actor can stand. In a room with no `walk`, that is in view.
function floors.place(floor, point)
  local placed = ask("place", floor, "[" .. point_text(point[1], point[2]) .. "]")
  return geometry.distance(placed, point) < SAME_POINT and point or placed
end

--- The islands of the floor, each an outline and its holes, with no footprint cut out.
function floors.islands(floor)
  return ask("islands", floor)
end

-- The set of figures whose footprints may have changed, in which `true` stands for anything else.
local changed

--- Notes that a figure's footprint may have changed, or with none, any floor or region.
function floors.note_change(figure)
  if not effects.allow "row" then return end
  changed = changed or {}
  changed[figure or true] = true
end

--- Nil if nothing has changed since this was last asked. Otherwise a function that says whether
--- the changes may concern a path.
function floors.take_change()
  if not changed then return nil end
  local figures, boxes = changed, {}
  changed = nil
  if figures[true] then return function() return true end end
  for figure in next, figures do
    local polygon = floors.footprint(figure)
    if polygon then
      local x, y, left, top, right, bottom = figure.x or 0, figure.y or 0, geometry.bounds(polygon)
      table.insert(boxes, { x + left, y + top, x + right, y + bottom })
    end
  end
  return function(path)
    for _, box in ipairs(boxes) do
      if geometry.meets(path, table.unpack(box)) then return true end
    end
    return false
  end
end

local IS_FIGURE = { thing = true, npc = true, player = true }
local PLACING = { x = true, y = true, room = true, hidden = true, removed = true }

hooks.on("change", function(t, key)
  local record = records[t]
  local owner = record or entities.owner(t)
  if not owner then return end
  if owner.kind == "region" or t == engine.spawns
    or owner.kind == "room" and (key == "walk" or not record) then
    floors.note_change()
  elseif IS_FIGURE[owner.kind]
    and (key == "footprint" or (PLACING[key] or not record) and may_block(owner)) then
    floors.note_change(owner.entity)
  end
end)

return floors
