-- Requests that only `play --dev` makes. A save must never hold code, so an edit reaches the
-- journal as data: a `set` step, then `rebuild`.
local requests = require "moonkeep.kit.requests"
local story = require "moonkeep.kit.story"
local world = require "moonkeep.kit.world"

function requests.set(request)
  local entity = world.get(request.kind, request.name)
  story.apply { set = entity, path = request.path, value = request.value }
  story.apply { rebuild = true }
end
