-- ask and choose: questions to the player that need no dialogue tree.
local api = require "moonkeep.kit.api"
local laps = require "moonkeep.kit.scripts.laps"
local scheduler = require "moonkeep.kit.scheduler"
local speech = require "moonkeep.kit.speech"

scheduler.define_action("ask", { finish = function() return "" end, if_added = "" })

--- Waits for the player to type a line, and returns it.
---@param prompt? string
---@return string
local function ask(prompt)
  scheduler.running_story("ask", "ask the player anything")
  prompt = speech.text_of(prompt == nil and "" or prompt, "ask")
  return (scheduler.perform { kind = "ask", prompt = prompt, about = prompt })
end

--- Waits for the player to pick one of the texts, and returns its number.
---@param texts string[]
---@return integer
local function choose(texts)
  scheduler.running_story("choose", "ask the player anything")
  if type(texts) ~= "table" or texts[1] == nil then
    error('write choose { "Yes", "No" }, with a list of one text or more', 0)
  end
  local options, words = {}, {}
  for number = 1, #texts do
    words[number] = speech.text_of(texts[number], "choose")
    options[number] = { id = tostring(number), words[number] }
  end
  local id = scheduler.perform { kind = "choose", options = options, about = table.concat(words) }
  return id and tonumber(id)
end

api.define_global("ask", laps.leaf(ask))
api.define_global("choose", laps.leaf(choose))
