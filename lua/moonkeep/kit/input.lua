-- Who holds the player's input, and so what the player can do now.
--
-- A hold is { kind, script }, and ends with its script at the latest. The kinds are "command" (a
-- turn's own script), "approach" (its walk, which a click may cut short), "cutscene", "cutaway",
-- "departure" and "dialogue".
local engine = require "moonkeep.kit.engine"
local panels = require "moonkeep.kit.panels"
local scheduler = require "moonkeep.kit.scheduler"

local input = {}

local stack = {}

local HOLD = { __close = function(hold) hold.released = true end }

local function holds()
  for index = #stack, 1, -1 do
    if stack[index].released or stack[index].script.ended then table.remove(stack, index) end
  end
  return stack
end
input.holds = holds

--- Takes the input until the result is closed. An ambient script cannot.
---@param kind string
---@param script table
---@return table|nil hold
function input.hold(kind, script)
  if script.ambient then return nil end
  local hold = setmetatable({ kind = kind, script = script }, HOLD)
  table.insert(holds(), hold)
  return hold
end

--- The newest hold of this kind, by `script` if one is given, or nil.
function input.held(kind, script)
  for index = #holds(), 1, -1 do
    local hold = stack[index]
    if hold.kind == kind and hold.script == (script or hold.script) then return hold end
  end
end

function input.release(kind, script)
  local _ <close> = input.held(kind, script)
end

local function is_asking(script)
  return script.action and (script.action.options or script.action.prompt)
end

--- The script that waits for the player to choose or to type, if any. It comes before every hold.
function input.chooser()
  return scheduler.find(scheduler.stories, is_asking)
end

--- Whether a command's own script, or a dialogue, is still playing out.
function input.in_turn()
  return (input.held "command" or input.held "dialogue") ~= nil and not input.chooser()
end

--- Whether the player must wait for a script.
function input.blocked()
  return holds()[1] ~= nil and not input.chooser()
end

--- "won" or "lost", once the last script is over.
function input.ended()
  local ending = not scheduler.stories[1] and engine.story.ending
  return ending and (ending == "won" and "won" or "lost") or nil
end

--- What the game takes from the player now.
---@return "command"|"choice"|"text"|nil
function input.wanted()
  local asking = input.chooser()
  if asking then return asking.action.options and "choice" or "text" end
  for _, hold in ipairs(holds()) do
    local is_scene = hold.kind == "cutscene" or hold.kind == "dialogue"
    if is_scene or not input.held("approach", hold.script) then return nil end
  end
  return not input.ended() and "command" or nil
end

--- Whether a click would wait its turn: in a close-up, one does while an earlier command plays out.
function input.queues_clicks()
  if not panels.closeup() or input.wanted() or input.chooser() then return false end
  return not (engine.story.ending or input.held "cutscene" or input.held "dialogue")
end

return input
