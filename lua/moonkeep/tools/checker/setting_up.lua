-- Tells what a room's `setup` does from what other scripts do, since a load repeats only the first.
local blame = require "moonkeep.base.blame"
local hooks = require "moonkeep.base.hooks"
local json = require "moonkeep.base.json"
local scheduler = require "moonkeep.kit.scheduler"

local setting_up = {}

-- The scripts that are inside a `setup`, and the origin of each ambient one.
local inside, origin_of = setmetatable({}, { __mode = "k" }), setmetatable({}, { __mode = "k" })

function setting_up.now()
  local script = scheduler.current
  while script and not inside[script] do script = script.parent end
  return script ~= nil
end

hooks.on("room", function(stage)
  if stage ~= "leave" then inside[scheduler.current] = stage == "arrive" or stage == "rebuild" end
end)

hooks.on("script_start", function(script, fn)
  if not script.ambient then return end
  local code = blame.definition(fn) or "?"
  origin_of[script] = origin_of[scheduler.current]
    or { code = code, place = blame.caller() or code, stray = not setting_up.now() }
end)

--- Each live ambient script as { code, place, stray }: where its function is, where `ambient` was
--- called, and whether that was outside `setup`. One that another started is told as that one.
function setting_up.ambients()
  local origins = json.list()
  for index, script in ipairs(scheduler.ambients) do origins[index] = origin_of[script] end
  return origins
end

return setting_up
