-- The kit's own saved state. These are entities, so they are saved just as a game's are.
local entities = require "moonkeep.persist.entities"

local engine = {}

--- story: begun, ending, no_saving, clock.  stage: music, volume, camera, darkness.
--- timers: a queue.  spawns: how many each template has made.  raw: names that luaController uses.
engine.NAMES = { "dice", "raw", "spawns", "stage", "story", "timers" }

for _, name in ipairs(engine.NAMES) do
  engine[name] = entities.named("engine", name).entity
end

return engine
