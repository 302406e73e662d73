-- Tells what a room's `setup` does from what other scripts do, since a load repeats only the first.
local blame = require "moonkeep.base.blame"
local entities = require "moonkeep.persist.entities"
local json = require "moonkeep.base.json"
local scene = require "moonkeep.kit.scene"
local scheduler = require "moonkeep.kit.scheduler"

local setting_up = {}

function setting_up.now()
  local script = scheduler.current
  while script and not script.setting_up do script = script.parent end
  return entities.rehearsing or script ~= nil
end

local arrive, describe, start = scene.arrive, scene.describe, scheduler.start

-- An arrival runs `setup`, describes the room, and then runs `enter`.
function scene.arrive()
  scheduler.current.setting_up = true
  arrive()
end

function scene.describe(again)
  if scheduler.current then scheduler.current.setting_up = nil end
  describe(again)
end

function scheduler.start(fn, traits)
  local caller = scheduler.current
  if traits and traits.ambient and caller.ambient then
    traits.origin = caller.origin
  elseif traits and traits.ambient then
    local code = blame.definition(fn) or "?"
    traits.origin = { code = code, place = blame.caller() or code, stray = not setting_up.now() }
  end
  return start(fn, traits)
end

--- Each live ambient script as { code, place, stray }: where its function is, where `ambient` was
--- called, and whether that was outside `setup`. One that another started is told as that one.
function setting_up.ambients()
  local origins = json.list()
  for index, script in ipairs(scheduler.ambients) do origins[index] = script.origin end
  return origins
end

return setting_up
