-- The kit's own saved state. These are entities, so they are saved just as a game's are.
local entities = require "moonkeep.persist.entities"
local loading = require "moonkeep.persist.loading"

local engine = {}

--- story: begun, ending, no_saving, clock.  stage: music, volume, camera, darkness.
--- timers: a queue.  spawns: how many each template has made.  raw: names that luaController uses.
--- setup: see setups.lua.
engine.NAMES = { "dice", "raw", "setup", "spawns", "stage", "story", "timers" }

loading.add_kind("engine")

for _, name in ipairs(engine.NAMES) do
  engine[name] = entities.named("engine", name).entity
end

return engine
