-- The gate that a game's effects pass. It alone knows what is going on: "play"; the "silent" part
-- of a load, in which files run; the "replay" of a script's record; or a "dry_run" of `setup`.
local effects = {}

-- For each effect, the modes in which it happens.
local ONCE = { play = true }
local FOR_REAL = { play = true, silent = true }
local IN_THE_STORY = { play = true, silent = true, replay = true }
local MODES = {
  output = ONCE, -- words and sounds
  profile = ONCE,
  row = FOR_REAL, -- a write earns a row
  spawn = FOR_REAL,
  action = IN_THE_STORY, -- a story script waits
  script = IN_THE_STORY, -- a story script is started
  scene = IN_THE_STORY, -- the player changes rooms
}

local mode = "play"

---@param effect "output"|"profile"|"row"|"action"|"script"|"spawn"|"scene"
---@return boolean
function effects.allow(effect)
  return MODES[effect][mode] == true
end

---@param new "play"|"silent"|"replay"|"dry_run"
---@return string before
function effects.set_mode(new)
  local before = mode
  mode = new
  return before
end

return effects
