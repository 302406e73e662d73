-- Joins walks to the clock, to saves and to the view.
local api = require "moonkeep.kit.api"
local clock = require "moonkeep.kit.clock"
local findings = require "moonkeep.kit.findings"
local floors = require "moonkeep.kit.floors"
local following = require "moonkeep.kit.following"
local json = require "moonkeep.base.json"
local loading = require "moonkeep.persist.loading"
local regions = require "moonkeep.kit.regions"
local resuming = require "moonkeep.kit.resuming"
local routing = require "moonkeep.kit.routing"
local scheduler = require "moonkeep.kit.scheduler"
local story = require "moonkeep.kit.story"
local tracking = require "moonkeep.base.tracking"
local walking = require "moonkeep.kit.walking"
local walks = require "moonkeep.kit.walks"
local world = require "moonkeep.kit.world"

story.on_change(function()
  routing.revise()
  following.keep_up()
end)

--- When the next crossing of a region's edge is due, and the script whose walk has it.
local function next_crossing()
  local due, first
  for _, list in ipairs(scheduler.lists) do
    for _, script in ipairs(list) do
      local crossings = script.action.crossings
      if crossings and (not due or crossings[1].at < due) then
        due, first = crossings[1].at, script
      end
    end
  end
  return due, first
end

clock.add_source(next_crossing, function()
  local walk = scheduler.edit_action(select(2, next_crossing()))
  local crossing = table.remove(walk.crossings, 1)
  walk.crossings = walk.crossings[1] and walk.crossings
  regions.fire(crossing, walk.actor)
end)

-- An ambient script begins again after a load, but its actor sets out from where it was seen.
resuming.keep("walkers", function()
  local walkers = {}
  for _, script in ipairs(walks.scripts()) do
    if script.ambient then
      local record, stop = tracking.records[script.action.actor], walking.progress(script.action)
      table.insert(walkers,
        { kind = record.kind, name = record.name, x = stop[1], y = stop[2], facing = stop[3] })
    end
  end
  return walkers[1] and walkers
end, function(walkers)
  for _, seen in ipairs(walkers) do
    local record = loading.find(seen.kind, seen.name)
    if record then
      local actor = record.entity
      actor.x, actor.y, actor.facing = seen.x, seen.y, seen.facing or actor.facing
    end
  end
end)

-- What `--dev` outlines.
api.extend_view(function(seen, figures)
  if not findings.are_wanted then return end
  local name = seen.room.name
  seen.room.floor = world.get("room", name).walk and json.list(floors.islands(floors.of(name)))
  for index, region in ipairs(regions.of(name)) do
    seen.room.regions = seen.room.regions or {}
    seen.room.regions[index] = { name = region.entity.name, area = region.polygon }
  end
  for figure, shown in next, figures do
    for index, number in ipairs(floors.footprint(figure) or {}) do
      shown.footprint = shown.footprint or {}
      shown.footprint[index] = number + (figure[index % 2 == 1 and "x" or "y"] or 0)
    end
  end
end)
