-- The kit's own saved state. These are entities, so they are saved just as a game's are.
local entities = require "moonkeep.persist.entities"
local loading = require "moonkeep.persist.loading"

local engine = {}

engine.NAMES = {}

loading.add_kind("engine")

--- The engine's entity of that name. It has no row until it is written to.
---@param name string
function engine.define(name)
  table.insert(engine.NAMES, name)
  engine[name] = entities.named("engine", name).entity
  return engine[name]
end

-- story: begun, ending, no_saving, clock.  stage: music, volume, camera, darkness.
-- timers: a queue.  spawns: how many each template has made.  raw: names that luaController uses.
-- setup: see setups.lua.
for _, name in ipairs { "dice", "raw", "setup", "spawns", "stage", "story", "timers" } do
  engine.define(name)
end

return engine
