-- The gate that a game's effects pass. It alone knows whether this is play, the replay of a load,
-- or the dry run in which a load runs a room's `setup` again.
local effects = {}

-- For each effect, the modes in which it happens.
local ONCE, IN_THE_STORY = { play = true }, { play = true, replay = true }
local MODES = {
  output = ONCE, -- words and sounds
  profile = ONCE,
  row = IN_THE_STORY, -- a write earns a row
  journal = IN_THE_STORY,
  action = IN_THE_STORY, -- a story script waits
  script = IN_THE_STORY, -- a story script is started
  spawn = IN_THE_STORY,
  scene = IN_THE_STORY, -- the player changes rooms
}

local mode = "play"

---@param effect "output"|"profile"|"row"|"journal"|"action"|"script"|"spawn"|"scene"
---@return boolean
function effects.allow(effect)
  return MODES[effect][mode] == true
end

---@param new "play"|"replay"|"dry_run"
---@return string before
function effects.set_mode(new)
  local before = mode
  mode = new
  return before
end

return effects
