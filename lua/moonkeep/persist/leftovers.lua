-- For the author of an update: what a save's values refer to that the game no longer declares.
-- A load leaves such a function out, and gives a plain table for such a constant or class.
local json = require "moonkeep.base.json"
local loading = require "moonkeep.persist.loading"
local order = require "moonkeep.base.order"
local reader = require "moonkeep.persist.reader"

local ENTITIES = { ["$global"] = true, ["$npc"] = true, ["$room"] = true, ["$thing"] = true }

local function describe(noun, place)
  local kind, name, path = place[1], place[2], place[3]
  if name == "_G" then return string.format("the global %s `%s`", noun, path) end
  local owner = kind == "file" and string.gsub(name, "%.", "/") .. ".lua" or kind .. " " .. name
  return string.format("the %s `%s` of %s", noun, path, owner)
end

local function check_place(tag, noun, place, found)
  if not reader.resolvers[tag](place) then found[describe(noun, place)] = true end
end

--- Of a table that lies over a declared one, only the changed keys are ever read.
local function members_read(node)
  if not node["$changed"] then return node end
  local members = { node["$entries"] }
  for _, key in ipairs(node["$changed"]) do members[#members + 1] = node[key] end
  return members
end

--- Returns whether its value is to be looked into.
local function check_member(key, value, found)
  if key == "$function" or key == "$declared" then
    check_place(key, key == "$function" and "function" or "table", value, found)
  elseif ENTITIES[key] and type(value) == "string" then
    local kind = string.sub(key, 2)
    if not (string.find(value, "#") or loading.search(kind, value)) then
      found[kind .. " " .. value] = true
    end
  else
    return key ~= "$closure"
  end
end

local function check_row(row, found)
  local queue = { row }
  for _, node in ipairs(queue) do
    local class = node["$class"] or node["$metatable"]
    if type(class) == "string" and not reader.class_of(class) then
      found['the class "' .. class .. '"'] = true
    end
    for key, value in next, members_read(node) do
      local has_more = check_member(key, value, found) and type(value) == "table"
      if has_more and value ~= json.null then queue[#queue + 1] = value end
    end
  end
end

--- Takes rows as kind, name and JSON in threes, of which `is_wanted(kind, name)` picks those to
--- look in. Returns the words for each thing, in order.
return function(parts, is_wanted)
  local found = {}
  for at = 1, #parts, 3 do
    local kind, text = parts[at], parts[at + 2]
    if string.find(text, '"$', 1, true) and is_wanted(kind, parts[at + 1]) then
      local row = json.parse(text)
      if kind == "shared" and row.place then check_place("$declared", "table", row.place, found) end
      check_row(row, found)
    end
  end
  return order.keys(found)
end
