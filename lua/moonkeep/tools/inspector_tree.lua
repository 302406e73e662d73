-- The game's state as the lines of a tree. Each value is named by the Lua that would reach it.
local entities = require "moonkeep.persist.entities"
local json = require "moonkeep.base.json"
local order = require "moonkeep.base.order"
local tracking = require "moonkeep.base.tracking"
local world = require "moonkeep.kit.world"

local tree = {}

local contents_of, records = tracking.contents, tracking.records

local TITLES = { "Global", "Player", "Npc", "Room", "Thing", "Dialogue" }
local MOST_LINES, DEEPEST, LONGEST_PREVIEW = 2000, 12, 200

local function is_plain_table(value)
  return type(value) == "table" and not records[value]
end

local function reference(kind, name)
  return string.format("%s.get(%q)", string.gsub(kind, "^.", string.upper), name)
end

local function quote(text)
  local unprintable = json.is_utf8(text) and "%c" or "[%c\128-\255]"
  local escaped = string.gsub(string.gsub(text, '["\\]', "\\%0"), unprintable, function(byte)
    return byte == "\n" and "\\n" or string.format("\\%03d", string.byte(byte))
  end)
  return '"' .. escaped .. '"'
end

--- The Lua that gives `value`, or nil if it is a function or a table with no name.
local function literal(value)
  if records[value] then return reference(records[value].kind, records[value].name) end
  if type(value) == "string" then return quote(value) end
  if type(value) == "number" then return json.number(value) or string.format("%q", value) end
  if value == nil or type(value) == "boolean" then return tostring(value) end
end

local function index(key)
  if type(key) == "string" and load("return {" .. key .. "=0}") and key:find "^[%a_][%w_]*$" then
    return "." .. key
  end
  return "[" .. (literal(key) or tostring(key)) .. "]"
end

local function key_text(key)
  return (string.gsub(index(key), "^%.", ""))
end

--- Any value, much as it would be written. A table's own tables are left as {...}.
function tree.preview(value, nested)
  if not is_plain_table(value) then return literal(value) or type(value) end
  if nested then return "{...}" end
  local contents, parts, length = contents_of(value), {}, 0
  for position, key in ipairs(order.keys(contents)) do
    local part = (key == position and "" or key_text(key) .. " = ")
      .. tree.preview(contents[key], true)
    parts[position], length = length < LONGEST_PREVIEW and part or "...", length + #part
    if parts[position] == "..." then break end
  end
  return parts[1] and "{ " .. table.concat(parts, ", ") .. " }" or "{}"
end

-- A node is { id, key, text }. One with more inside has `children`, a function that lists them.

local function field_nodes(t, parent, ancestors)
  local contents, template, nodes = contents_of(t), records[t] and records[t].template, {}
  local present, inner = {}, setmetatable({ [t] = true }, { __index = ancestors })
  -- A field that was set to nil is still listed, so that it can be set again.
  for _, fields in ipairs { contents, template } do
    for key in next, fields do present[key] = type(contents[key]) ~= "function" or nil end
  end
  for position, key in ipairs(order.keys(present)) do
    local value = contents[key]
    local node = {
      id = parent.id .. index(key), key = key_text(key), text = tree.preview(value),
      editable = literal(key) ~= nil and literal(value) ~= nil,
      changed = template and not tracking.same(value, template[key]),
    }
    if is_plain_table(value) and not inner[value] and next(contents_of(value)) ~= nil then
      function node.children() return field_nodes(value, node, inner) end
    end
    nodes[position] = node
  end
  return nodes
end

local function names_of(kind)
  local names = {}
  for room in next, (kind == "room" or kind == "thing") and world.room_files() or {} do
    if kind == "room" then names[room] = true else world.occupants(room, kind) end
  end
  for name, record in next, entities.all[kind] do
    local spent = record.spawned and record.fields.removed
    if record.fields and not (record.gone or spent) then names[name] = true end
  end
  return order.keys(names)
end

local function entity_nodes(kind)
  local nodes = {}
  for position, name in ipairs(names_of(kind)) do
    local node = { id = reference(kind, name), key = name, text = "" }
    if kind == "room" then node.room, node.changed = name, name == world.player.room end
    function node.children() return field_nodes(world.get(kind, name), node) end
    nodes[position] = node
  end
  return nodes
end

local function matches(path, words)
  for _, word in ipairs(words) do
    if not string.find(path, word, 1, true) then return false end
  end
  return true
end

--- Adds what shows of `nodes`. A search opens whatever leads to a match, and hides the rest.
local function add(lines, nodes, depth, toggled, words, above)
  for _, node in ipairs(nodes) do
    if #lines >= MOST_LINES then return end
    local children, path = depth < DEEPEST and node.children, above .. " " .. string.lower(node.key)
    local text = children and "" or string.lower(node.text)
    local found, count = matches(path .. " " .. text, words), #lines + 1
    lines[count], node.depth, node.children = node, depth, nil
    if children then
      node.open = not found or (node.starts_open or false) ~= (toggled[node.id] or false)
      if node.open then add(lines, children(), depth + 1, toggled, found and {} or words, path) end
    end
    node.starts_open = nil
    if not found and #lines == count then lines[count] = nil end
  end
end

--- `toggled` is the set of ids that the author has opened or closed.
function tree.lines(toggled, search)
  local sections, words, lines = {}, {}, json.list()
  for position, title in ipairs(TITLES) do
    local kind = string.lower(title)
    sections[position] = {
      id = title, key = title, text = "", starts_open = kind ~= "thing" and kind ~= "dialogue",
      children = function()
        local nodes = entity_nodes(kind)
        for _, node in ipairs(nodes) do node.starts_open = kind == "global" end
        return nodes
      end,
    }
  end
  for word in string.gmatch(string.lower(search), "[^%s.]+") do words[#words + 1] = word end
  add(lines, sections, 0, toggled, words, "")
  return lines
end

return tree
