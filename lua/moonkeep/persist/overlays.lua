-- What a row says of a declared table, so that a load can lay it over today's declaration.
local edits = require "moonkeep.persist.edits"
local json = require "moonkeep.base.json"
local order = require "moonkeep.base.order"
local templates = require "moonkeep.persist.templates"
local tracking = require "moonkeep.base.tracking"
local writer = require "moonkeep.persist.writer"

local overlays = {}

local contents_of, is_data, is_home, next, nodes =
  tracking.contents, templates.is_data, templates.is_home, next, templates.nodes

local NONE = {}

-- A load reads an unchanged key only if the declaration is gone. So the row has a mere copy of it,
-- which holds nothing that another row might.
local function copy_unchanged(t, changed, into)
  local queue = { { t, changed, into } }
  for _, item in ipairs(queue) do
    local from, skipped, copy = item[1], item[2], item[3]
    for key, value in next, edits.originals(from) do
      local node = nodes[value]
      if not (skipped[key] or is_data(key) or type(key) == "thread") then
        if node and is_home(node, from, key) then
          copy[key] = writer.new_copy(value)
          queue[#queue + 1] = { value, NONE, copy[key] }
        elseif node then
          copy[key] = writer.new_tag(templates.reference(value))
        elseif type(value) ~= "table" and type(value) ~= "thread" and type(value) ~= "userdata"
          or writer.tags[value] and not writer.shared[value] then
          copy[key] = value
        end
      end
    end
  end
end

--- The writer's note for a declared table that is not whole: its `changed` keys, and the
--- `contents` to write. A lean one leaves out the other keys.
function overlays.note(t, is_lean)
  local changed, contents = edits.changed_keys(t), {}
  if not is_lean then copy_unchanged(t, changed, contents) end
  for key in next, changed do contents[key] = rawget(contents_of(t), key) end
  return { changed = changed, contents = contents }
end

--- Whether play has ever put another value in the place of a default that nothing else names. An
--- update may make a constant of it. Its `heir` is the table that a load made of it, if one did.
local function has_given_way(node, parent, key, value)
  local outer = nodes[parent] or NONE
  if not (node.left and is_home(node, parent, key)) or outer.left or outer.whole then return end
  if not rawequal(value, node.heir or node.table) then node.heir = NONE end
  return rawequal(node.heir, NONE) and not node.record.lean and is_data(value)
    and not rawequal(value, json.null)
end

--- The JSON list of the paths at which a load must not refill the declared table, because it has
--- given way to another; or nil. `owner` is an entity or a declared table, `fields` is what its
--- row writes of it, and `notes` are from the survey of that.
function overlays.replaced(owner, path, fields, notes)
  local paths, queue = {}, { { owner, path, fields } }
  for _, item in ipairs(queue) do
    local parent = item[1]
    for key, value in next, item[3] do
      local is_inline = type(value) == "table" and not writer.tags[value]
        and not writer.copies[value] and not rawequal(value, json.null)
      local declared = edits.original(parent, key)
      local node = nodes[declared]
      if node and has_given_way(node, parent, key, value) then
        paths[writer.path(item[2], key)] = true
      elseif is_inline and is_data(declared) then
        local inner_path = writer.path(item[2], key)
        local at_home = node and is_home(node, parent, key)
        if not at_home or node.aliased and not rawequal(value, declared) then
          paths[inner_path] = true
        elseif node.nested then
          local now = notes[value] and notes[value].contents or contents_of(value)
          queue[#queue + 1] = { declared, inner_path, now }
        end
      end
    end
  end
  return next(paths) and json.encode(order.keys(paths))
end

return overlays
