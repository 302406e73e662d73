-- Dialogue trees. A dialogue is an entity whose only saved fields are the ids that were chosen.
local api = require "moonkeep.kit.api"
local declarations = require "moonkeep.kit.declarations"
local effects = require "moonkeep.base.effects"
local entities = require "moonkeep.persist.entities"
local files = require "moonkeep.kit.files"
local hooks = require "moonkeep.base.hooks"
local host = require "moonkeep.base.host"
local input = require "moonkeep.kit.input"
local loading = require "moonkeep.persist.loading"
local order = require "moonkeep.base.order"
local recording = require "moonkeep.kit.scripts.recording"
local scheduler = require "moonkeep.kit.scheduler"
local speech = require "moonkeep.kit.speech"
local tracking = require "moonkeep.base.tracking"
local translation = require "moonkeep.kit.translation"
local voice = require "moonkeep.kit.voice"
local world = require "moonkeep.kit.world"

local dialogue = {}

local OPTION_KEYS = {
  "string or function", id = "string", once = "boolean", when = "function",
  run = "function or string", to = "string or function",
}

local BACK = "(back)"
api.define_global("back", BACK)

local function check_node(nodes, name, owner)
  if name == "end" or name == BACK or name ~= "spoken" and nodes[name] then return end
  error(string.format('dialogue "%s" has no node "%s".%s',
    owner, tostring(name), host.suggest(tostring(name), nodes)), 0)
end

local function check_option(option, ids, place)
  if type(option) ~= "table" or type(option.id) ~= "string" or option[1] == nil then
    error(place .. ': write each option as { id = "name", "What the player reads" }', 0)
  end
  if ids[option.id] then error(place .. ': two options have the id "' .. option.id .. '"', 0) end
  ids[option.id] = true
  for key, value in next, tracking.contents(option) do
    if not OPTION_KEYS[key] then
      error(string.format('%s: option "%s" has an unknown key "%s".%s',
        place, option.id, tostring(key), host.suggest(key, OPTION_KEYS)), 0)
    elseif not string.find(OPTION_KEYS[key], type(value), 1, true) then
      error(string.format('%s: option "%s": `%s` must be a %s',
        place, option.id, key, OPTION_KEYS[key]), 0)
    end
  end
end

local function check_tree(record)
  local name, nodes = record.name, record.nodes
  files.check_later(function() check_node(nodes, "start", name) end)
  for _, node in ipairs(order.keys(nodes)) do
    local ids, place = {}, string.format('dialogue "%s", node "%s"', name, tostring(node))
    if node ~= "spoken" and type(nodes[node]) ~= "table" then
      error(place .. " must be a list of options", 0)
    end
    for _, option in ipairs(node ~= "spoken" and nodes[node] or {}) do
      files.check_later(function()
        check_option(option, ids, place)
        if type(option.to) == "string" then check_node(nodes, option.to, name) end
        if option.to == BACK or type(option.to) == "function" then record.can_go_back = true end
      end)
    end
  end
end

--- `Dialogue "name" { start = { option, ... }, ... }`
dialogue.declare = declarations.kind("Dialogue", function(name, nodes)
  local record = entities.declare("dialogue", name, {})
  record.nodes = nodes
  files.keep("dialogue " .. name, nodes)
  check_tree(record)
  if files.room then entities.tag_with_room(record, files.room) end
  return record
end)
loading.add_kind("dialogue")

--- What the text front shows of a question.
local function wording(question)
  local lines = {}
  for number, option in ipairs(question.options or {}) do
    lines[number] = number .. ". " .. translation.show(option[1])
  end
  return question.prompt or table.concat(lines, "\n")
end

-- A script wakes from its choice with this when it is to work out its options again.
local OUT_OF_DATE = false

-- `changes` counts the story's writes, and `as_of` has that count for each choice's options.
local offered, changes, as_of = nil, 0, setmetatable({}, { __mode = "k" })

hooks.on("change", function()
  if scheduler.current and scheduler.current.id then changes = changes + 1 end
end)

scheduler.define_action("choice", { begin = function(choice) as_of[choice] = changes end })

--- Brings the options on show up to date, if another script has changed anything.
--- Returns whether it woke their script.
function dialogue.refresh()
  local script = input.chooser()
  local old = script and script.action
  -- A journal of format 1 may hold the choice of an option that was out of date.
  if not (old and old.kind == "choice" and as_of[old] ~= changes and effects.allow "output") then
    return false
  end
  scheduler.wake(script, OUT_OF_DATE)
  local new = script.action
  if offered == old and new and wording(new) == wording(old) then offered = new end
  return true
end

--- Gives the question that the next line would answer, if it is news.
function dialogue.offer(again)
  local asking = input.chooser()
  local question = asking and asking.action
  if question and again then as_of[question] = changes end
  if question and question ~= offered and wording(question) ~= "" then
    speech.describe(wording(question), again)
  end
  offered = question
end

function dialogue.option(choice, id)
  for number, option in ipairs(choice.options) do
    if option.id == id then return option, number end
  end
end

local function record_of(self)
  local record = tracking.records[self]
  if not record or not record.nodes then error("write a colon, not a dot: dialogue:run()", 0) end
  return record
end

local Dialogue = {}
dialogue.methods = Dialogue

local was_chosen = recording.question("chosen", function(self, id)
  return self.ids ~= nil and self.ids[id] == true
end)

local note_chosen = recording.opaque("choose", function(self, id)
  self.ids = self.ids or {}
  self.ids[id] = true
end)

--- Whether the player has ever chosen this once-only option.
---@param id string
---@return boolean
function Dialogue:chosen(id)
  local record, known = record_of(self), {}
  for _, node in next, record.nodes do
    for _, option in ipairs(type(node) == "table" and node or {}) do
      if option.once then known[option.id] = true end
    end
  end
  if known[id] then return was_chosen(self, id) end
  error(string.format('dialogue "%s" has no option "%s" with once = true.%s',
    record.name, tostring(id), host.suggest(id, known)), 0)
end

local function value_of(field)
  if type(field) == "function" then return (field()) end
  return field
end

--- The action that offers a node. Each option is { id, text }, with the one that was `declared`.
local function choice_at(self, name, trail)
  local record = tracking.records[self]
  local choice = { kind = "choice", options = {}, about = record.name .. " " .. name }
  choice.trail = record.can_go_back and table.concat(trail, " ") or nil
  for _, option in ipairs(record.nodes[name]) do
    local spent = option.once and was_chosen(self, option.id)
    if not spent and (not option.when or option.when()) then
      local text = speech.text_of(value_of(option[1]), 'option "' .. option.id .. '"')
      table.insert(choice.options, { text, id = option.id, declared = option })
    end
  end
  return choice
end

--- The option that the player chooses and its words, or nil if the node has none left.
local function choose(self, name, trail)
  local choice, id
  repeat
    choice = choice_at(self, name, trail)
    id = choice.options[1] and scheduler.perform(choice)
  until id ~= OUT_OF_DATE
  local shown = dialogue.option(choice, id)
  if shown then return shown.declared, shown[1] end
  for _, option in ipairs(tracking.records[self].nodes[name]) do
    -- An edit may have hidden the option that a script's record says was chosen.
    if id and option.id == id then return option, "" end
  end
end

--- The node after `node`. `trail` has those that `back` leads to, each once, the latest last.
local function follow(to, node, trail)
  if to == BACK then return table.remove(trail) or "end" end
  if not to or to == node then return node end
  for index = #trail, 1, -1 do
    if trail[index] == node then table.remove(trail, index) end
  end
  trail[#trail + 1] = node
  return to
end

--- Offers a node's options until one leads to "end" or none is left.
---@param node? string "start" by default
function Dialogue:run(node)
  local record = record_of(self)
  local script = scheduler.running_story("a dialogue", "ask the player anything")
  node = node or "start"
  local _ <close>, trail = input.hold("dialogue", script), {}
  while node ~= "end" and node ~= BACK do
    check_node(record.nodes, node, record.name)
    local option, words = choose(self, node, trail)
    if not option then break end
    if option.once then note_chosen(self, option.id) end
    voice.set_topic(record.name, node, option.id)
    if record.nodes.spoken then speech.say(world.player, words) end
    voice.set_topic(record.name, node, option.id, "run")
    if option.run then speech.handle(option.run) end
    node = follow(value_of(option.to), node, trail)
  end
end

return dialogue
