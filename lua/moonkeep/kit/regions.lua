-- Regions: parts of a room that hear an actor's feet cross their edge.
local api = require "moonkeep.kit.api"
local declarations = require "moonkeep.kit.declarations"
local entities = require "moonkeep.persist.entities"
local fields = require "moonkeep.kit.fields"
local files = require "moonkeep.kit.files"
local floors = require "moonkeep.kit.floors"
local geometry = require "moonkeep.kit.geometry"
local loading = require "moonkeep.persist.loading"
local scheduler = require "moonkeep.kit.scheduler"
local speech = require "moonkeep.kit.speech"
local walks = require "moonkeep.kit.walks"
local world = require "moonkeep.kit.world"

local regions = {}

-- A walk is looked at this often, in pixels, so no wider region is missed.
local STRIDE = 0.5

local by_room = {}

local handler = fields.of_type("a function(self, actor), or a string for the player to say",
  "function", "string")

loading.add_kind("region")
fields.define({ "region" }, "area", floors.is_shape)
fields.define({ "region" }, "enter", handler)
fields.define({ "region" }, "leave", handler)

api.define_global("Region", declarations.kind("Region", function(name, given)
  local room = files.room or given.room
  if type(room) ~= "string" or (given.room or room) ~= room then
    error(string.format('Region "%s" belongs in the file of its room, or needs a `room`', name), 0)
  end
  files.check_later(function()
    world.check_room(room)
    if given.area then return end
    error(string.format('Region "%s" needs an area = { x, y, width, height }, '
      .. "or a shape of its name in the room's map", name), 0)
  end)
  files.bind_to_room()
  local record = entities.declare("region", room .. "/" .. name, given)
  by_room[room] = by_room[room] or {}
  table.insert(by_room[room], record.entity)
  return record
end))

--- The regions of a room that are not hidden, each as { entity, polygon }.
function regions.of(room)
  local found = {}
  if room then world.open_room(room) end
  for _, region in ipairs(by_room[room or false] or found) do
    local area = not region.hidden and floors.checked(region, "area", floors.is_shape)
    found[#found + 1] = area and { entity = region, polygon = geometry.polygon(area) } or nil
  end
  return found
end

--- Adds each millisecond after `time` at which the walk crosses the region's edge.
local function add_crossings(crossings, walk, time, region)
  local left, top, right, bottom = geometry.bounds(region.polygon)
  local ms_a_pixel = (walk.ends - walk.began) / math.max(geometry.length(walk.path), STRIDE)
  local function look(at)
    local point = walks.ahead(walk, at)[1]
    local gap = math.max(left - point[1], point[1] - right, top - point[2], point[2] - bottom)
    return gap <= 0 and geometry.contains(region.polygon, point), gap
  end
  local was_inside, gap = look(time)
  while time < walk.ends do
    local before = time
    time = math.min(walk.ends, time + math.ceil(math.max(gap, STRIDE) * ms_a_pixel))
    local inside
    inside, gap = look(time)
    if inside ~= was_inside then
      repeat before = before + 1 until look(before) == inside
      local hook = inside and "enter" or "leave"
      table.insert(crossings, { at = before, region = region.entity, hook = hook })
      was_inside = inside
    end
  end
end

-- Of two regions that share an edge, the one is left before the other is entered.
local function is_sooner(a, b)
  if a.at ~= b.at then return a.at < b.at end
  if a.hook ~= b.hook then return a.hook == "leave" end
  return tostring(a.region) < tostring(b.region)
end

--- The crossings of a walk that are due now or lie ahead, soonest first, or nil.
function regions.crossings(walk)
  local crossings = {}
  for _, crossing in ipairs(walk.crossings or {}) do
    crossings[#crossings + 1] = crossing.at <= scheduler.now and crossing or nil
  end
  for _, region in ipairs(walk.interrupted and {} or regions.of(walk.actor.room)) do
    add_crossings(crossings, walk, scheduler.now, region)
  end
  table.sort(crossings, is_sooner)
  return crossings[1] and crossings
end

--- The whole pixel nearest to a point that is in the same regions as it.
function regions.round(room, point)
  local all, best, least = regions.of(room), geometry.round(point), math.huge
  for corner = 0, all[1] and 3 or -1 do
    local pixel = { math.floor(point[1]) + corner % 2, math.floor(point[2]) + corner // 2 }
    local distance = geometry.distance(pixel, point)
    for _, region in ipairs(all) do
      if geometry.contains(region.polygon, pixel) ~= geometry.contains(region.polygon, point) then
        distance = math.huge
      end
    end
    if distance < least then best, least = pixel, distance end
  end
  return best
end

scheduler.define_beginning("region", function(begins)
  return function() speech.handle(begins.region[begins.hook], begins.region, begins.actor) end
end)

--- Starts the story script of a crossing, if the region has one.
function regions.fire(crossing, actor)
  local region, hook = crossing.region, crossing.hook
  local own = region[hook]
  -- A string is the player's to say, so only the player's feet call for it.
  if not own or type(own) == "string" and actor ~= world.player then return end
  scheduler.start({ region = region, hook = hook, actor = actor },
    { title = tostring(region) .. ": " .. hook })
end

return regions
