-- The part of a state that the kit keeps for itself: who is in control, what is open, who follows
-- whom, and what the floor lets the player reach.
local cells = require "moonkeep.tools.solver.cells"
local engine = require "moonkeep.kit.engine"
local floors = require "moonkeep.kit.floors"
local geometry = require "moonkeep.kit.geometry"
local gestures = require "moonkeep.tools.gestures"
local hooks = require "moonkeep.base.hooks"
local panels = require "moonkeep.kit.panels"
local routing = require "moonkeep.kit.routing"
local trace = require "moonkeep.tools.solver.trace"
local tracking = require "moonkeep.base.tracking"
local walks = require "moonkeep.kit.walks"
local world = require "moonkeep.kit.world"

local situation = {}

local records = tracking.records

local function title(entity)
  return records[entity].title
end

local function read(entity, key)
  local cell = cells.name(title(entity), key)
  trace.read(cell, entity[key])
  if type(entity[key]) == "table" then trace.read(cell .. "\t") end
end

local function read_all(entity, ...)
  for _, key in ipairs { ... } do read(entity, key) end
end

--- What is cut off rests on where anything is that could block the way, in this room or not.
local function add_barred(parts, player, feet)
  local floor = floors.of(player.room, player)
  if not floor.can_bar then return end
  trace.touch("")
  read(world.get("room", player.room), "walk")
  for figure in next, floor.numbers do read_all(figure, "x", "y") end
  for _, figure in ipairs(world.visible(player.room)) do
    local walk = { actor = player }
    if figure.stand ~= false and not figure.scenery then routing.aim(walk, figure) end
    if walk.to and select(2, floors.route(floor, feet, walk.to, figure)) then
      parts[#parts + 1] = "barred " .. title(figure)
      read_all(figure, "x", "y", "area", "stand")
    end
  end
end

local function add_regions(parts, feet)
  for _, region in ipairs(gestures.live_regions()) do
    trace.touch("")
    if geometry.contains(region.polygon, feet) then
      parts[#parts + 1] = "in " .. title(region.entity)
    end
  end
end

local function fingerprint()
  local parts = { world.players()[2] and title(world.player) }
  for _, room in ipairs(panels.open()) do parts[#parts + 1] = title(room) end
  for _, pair in ipairs(engine.following.pairs or {}) do
    parts[#parts + 1] = title(pair.follower) .. " after " .. title(pair.leader)
  end
  for _, player in ipairs(world.players()) do
    local feet = walks.point_of(player)
    if feet then add_barred(parts, player, feet) end
    if feet and player == world.player then add_regions(parts, feet) end
  end
  return table.concat(parts, " ")
end

--- Text that is the same for two states if all this is. Call it as a move ends, under its trace.
function situation.fingerprint()
  return trace.unwatched(fingerprint)
end

local function remark_on_regions(actor)
  for _, region in ipairs(gestures.live_regions(actor)) do
    trace.remark("region", title(region.entity))
  end
end

--- Notes what the move is about to rest on, in the room where it begins.
function situation.remark()
  trace.unwatched(remark_on_regions)
end

--- A script may ask whether a walk got there, and that rests on the floor.
local function note_walk(walk)
  local actor = walk.actor
  remark_on_regions(actor)
  if not (walk.shortfall and actor.room) then return end
  read(world.get("room", actor.room), "walk")
  if walk.shortfall == "barred" and not world.is_player(actor) then read_all(actor, "x", "y") end
end

hooks.on("script_stop", function(script)
  local action = trace.watching and script.action
  if action and action.kind == "walk_to" then trace.unwatched(note_walk, action) end
end)

hooks.around_call(":current_position", function(ask, actor)
  if trace.watching and records[actor] then trace.unwatched(read_all, actor, "x", "y") end
  return ask(actor)
end)

hooks.on("script_start", function(script)
  local begins = script.tape and script.tape.record.begins or {}
  if begins.drag then trace.remark("drag", title(begins.drag)) end
end)

hooks.on("script_run", function(script)
  if script.action and script.action.prompt then trace.remark("ask", script.action.prompt) end
end)

return situation
