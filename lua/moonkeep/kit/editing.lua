-- Runs the author's own code in a live game.
local clock = require "moonkeep.kit.clock"
local fields = require "moonkeep.kit.fields"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local input = require "moonkeep.kit.input"
local rebuilding = require "moonkeep.kit.rebuilding"
local resuming = require "moonkeep.kit.resuming"
local scheduler = require "moonkeep.kit.scheduler"
local story = require "moonkeep.kit.story"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"

local TURN = "# changed in the inspector"

--- Runs `fn` as a script. If it changes anything, that is a turn, and the room is set up again.
return function(fn)
  local before, room, changed = resuming.moment(), world.player.room, {}
  local continues = input.blocked() or input.chooser() ~= nil
  local stop = hooks.on("change", function(t) changed[t] = true end)
  local script = { name = "console:1", by_player = true }
  input.hold("command", script)
  scheduler.start({ call = fn }, script)
  stop()
  local scripts = table.concat(resuming.moment().scripts, " ")
  if not next(changed) and scripts == table.concat(before.scripts, " ") then return end
  for t in next, changed do
    if tracking.records[t] then fields.check(tracking.records[t]) end
  end
  host.turn { turn = TURN, moment = before, continues = continues }
  clock.set_settling(clock.settling, false)
  local problem = world.player.room == room and rebuilding.refresh()
  if problem then error(problem, 0) end
  story.follow_through()
end
