-- Dialogue trees. A dialogue is an entity whose only saved fields are the ids that were chosen.
local declarations = require "moonkeep.kit.declarations"
local entities = require "moonkeep.persist.entities"
local files = require "moonkeep.kit.files"
local host = require "moonkeep.base.host"
local input = require "moonkeep.kit.input"
local loading = require "moonkeep.persist.loading"
local order = require "moonkeep.base.order"
local recording = require "moonkeep.kit.scripts.recording"
local scheduler = require "moonkeep.kit.scheduler"
local speech = require "moonkeep.kit.speech"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"

local dialogue = {}

local OPTION_KEYS = {
  "string", id = "string", once = "boolean", when = "function", run = "function or string",
  to = "string",
}

local function check_node(nodes, name, owner)
  if name == "end" or name ~= "spoken" and nodes[name] then return end
  error(string.format('dialogue "%s" has no node "%s".%s',
    owner, tostring(name), host.suggest(name, nodes)), 0)
end

local function check_option(option, ids, place)
  if type(option) ~= "table" or type(option.id) ~= "string" or type(option[1]) ~= "string" then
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

local function check_tree(name, nodes)
  files.check_later(function() check_node(nodes, "start", name) end)
  for _, node in ipairs(order.keys(nodes)) do
    local ids, place = {}, string.format('dialogue "%s", node "%s"', name, tostring(node))
    if node ~= "spoken" and type(nodes[node]) ~= "table" then
      error(place .. " must be a list of options", 0)
    end
    for _, option in ipairs(node ~= "spoken" and nodes[node] or {}) do
      files.check_later(function()
        check_option(option, ids, place)
        if option.to ~= nil then check_node(nodes, option.to, name) end
      end)
    end
  end
end

--- `Dialogue "name" { start = { option, ... }, ... }`
dialogue.declare = declarations.kind("Dialogue", function(name, nodes)
  local record = entities.declare("dialogue", name, {})
  record.nodes = nodes
  files.keep("dialogue " .. name, nodes)
  check_tree(name, nodes)
  if files.room then entities.tag_with_room(record, files.room) end
  return record
end)
loading.add_kind("dialogue")

local function announce(choice, again)
  local lines = {}
  for number, option in ipairs(choice.options) do lines[number] = number .. ". " .. option[1] end
  speech.describe(table.concat(lines, "\n"), again)
end

local offered

--- Lists the options that a number would now choose from, if they are news.
function dialogue.offer(again)
  local asking = input.chooser()
  local choice = asking and asking.action
  if choice and choice ~= offered then announce(choice, again) end
  offered = choice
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

local function choose(self, node, name)
  local choice = { kind = "choice", options = {}, about = name }
  for _, option in ipairs(node) do
    local spent = option.once and was_chosen(self, option.id)
    if not spent and (not option.when or option.when()) then
      table.insert(choice.options, option)
    end
  end
  if not choice.options[1] then return nil end
  return (dialogue.option({ options = node }, scheduler.perform(choice)))
end

--- Offers a node's options until one leads to "end" or none is left.
---@param node? string "start" by default
function Dialogue:run(node)
  local record, script = record_of(self), scheduler.running("a dialogue")
  if script.ambient then error("an ambient script cannot ask the player anything", 0) end
  node = node or "start"
  local _ <close> = input.hold("dialogue", script)
  while node ~= "end" do
    check_node(record.nodes, node, record.name)
    local option = choose(self, record.nodes[node], record.name .. " " .. node)
    if not option then break end
    if option.once then note_chosen(self, option.id) end
    if record.nodes.spoken then speech.say(world.player, option[1]) end
    if option.run then speech.handle(option.run) end
    node = option.to or node
  end
end

return dialogue
