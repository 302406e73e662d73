-- What a migration gets in place of an entity, a function or a class that a row refers to.
local json = require "moonkeep.base.json"
local order = require "moonkeep.base.order"
local writer = require "moonkeep.persist.writer"

local references = {}

-- What each reference stands for, as { tag, argument }, and the references by their JSON.
local targets, by_json = {}, {}
-- Those met since the last rename, by tag and name, which spares writing their JSON.
local by_tag = {}

--- The set of tags that are read as references.
references.TAGS = {}

local REFERENCE = {}

function REFERENCE.__index(reference, key)
  local tag, argument = targets[reference].tag, targets[reference].argument
  if key == "kind" then return string.sub(tag, 2) end
  if key == "name" then return type(argument) == "table" and argument[1] or argument end
  error("a saved reference has only `kind` and `name`. Its fields are in save:get(kind, name).", 0)
end

-- It equals the game's own entity of that name.
function REFERENCE.__eq(a, b)
  return writer.tags[a] == writer.tags[b]
end

function REFERENCE.__newindex()
  error("a saved reference cannot be changed. Change save:get(kind, name) instead.", 0)
end

function references.json(target)
  return '{"' .. target.tag .. '":' .. json.encode(target.argument) .. "}"
end

local function enlist(reference)
  local text = references.json(targets[reference])
  writer.tags[reference], by_json[text] = text, reference
  order.set_name(reference, text)
end

--- The one reference for a tag and its argument.
function references.to(tag, argument)
  local known = by_tag[tag] and by_tag[tag][argument]
  if known then return known end
  local target = { tag = tag, argument = argument }
  local reference = by_json[references.json(target)]
  if not reference then
    reference = setmetatable({}, REFERENCE)
    targets[reference] = target
    enlist(reference)
  end
  by_tag[tag] = by_tag[tag] or {}
  if type(argument) == "string" then by_tag[tag][argument] = reference end
  return reference
end

function references.is_one(value)
  return targets[value] ~= nil
end

--- Calls `change` with the { tag, argument } of each reference whose JSON has `mention` in it.
function references.retarget(mention, change)
  by_tag = {}
  for reference, target in next, targets do
    local text = writer.tags[reference]
    if string.find(text, mention, 1, true) then
      if rawequal(by_json[text], reference) then by_json[text] = nil end
      change(target)
      enlist(reference)
    end
  end
end

return references
