-- A journal whose shortcuts cannot be used, such as an imported one, is replayed in full, which
-- makes new ones. The save database keeps the journal that this gave, for the save's next load.
local bytes = require "moonkeep.ported.bytes"
local files = require "moonkeep.ported.files"
local host = require "moonkeep.base.host"
local json = require "moonkeep.base.json"

local replays = {}

local SPACE, KEPT, MAX_BYTES = "local_replays", 4, 8 * 2 ^ 20

--- What a save is known by. `files.mark` stands for the game's code, so an edit changes it.
function replays.identity(seed, steps, moment)
  local head = string.format("%.0f %.0f %s\n", seed, files.mark, json.encode(moment))
  return head .. table.concat(steps, "\n") .. "\0"
end

local function key_of(identity)
  return #identity .. " " .. bytes.checksum(string.sub(identity, -4096))
end

--- The steps that an earlier load made of this save, or nil.
function replays.recall(identity)
  local kept = host.recall(SPACE, key_of(identity))
  if not kept or string.sub(kept, 1, #identity) ~= identity then return nil end
  local steps = {}
  for step in string.gmatch(string.sub(kept, #identity + 1), "[^\n]+") do
    steps[#steps + 1] = step
  end
  return steps
end

function replays.remember(identity, steps)
  local value, keys = identity .. table.concat(steps, "\n"), host.ask("remembered", SPACE)
  if #value > MAX_BYTES then return end
  for index = KEPT, #keys do host.remember(SPACE, keys[index], nil) end
  host.remember(SPACE, key_of(identity), value)
end

return replays
