-- The keys of a row as JSON, in order. Field names and sets of them recur in every row, so both
-- are remembered. Keys with digits are data, and are not.
local json = require "moonkeep.base.json"
local order = require "moonkeep.base.order"

local labels = {}

local next = next

local LONGEST_NAME, MOST_FIELDS, MOST_SHAPES = 24, 40, 4000

--- The labels that are remembered, by their keys.
labels.by_name = {}

local by_name = labels.by_name

--- `"key":` for a key that JSON can hold, or nil.
function labels.of(key)
  if by_name[key] then return by_name[key] end
  if type(key) ~= "string" or not json.is_utf8(key) then return nil end
  local label = json.quote(string.byte(key) == 36 and "$" .. key or key) .. ":"
  if #key < LONGEST_NAME and not string.find(key, "%d") then by_name[key] = label end
  return label
end

-- A tree, in which the way to a table's shape is its keys as `next` gives them.
local shapes, shape_count = {}, 0
local FIELDS = {}

local function add_shape(contents)
  local count = 0
  for key in next, contents do
    count = count + 1
    if count > MOST_FIELDS or not (labels.of(key) and by_name[key]) then return nil end
  end
  shape_count = shape_count + count
  if shape_count > MOST_SHAPES then shapes, shape_count = {}, count end
  local shape, fields = shapes, { keys = order.keys(contents) }
  for key in next, contents do
    shape[key] = shape[key] or {}
    shape = shape[key]
  end
  for index, key in ipairs(fields.keys) do fields[index] = "," .. by_name[key] end
  shape[FIELDS] = fields
  return fields
end

--- If every key of a table is a field name: a comma and the label for each value, with the
--- sorted `keys`. Do not change it.
function labels.fields(contents)
  local shape = shapes
  for key in next, contents do
    shape = shape[key]
    if not shape then return add_shape(contents) end
  end
  return shape[FIELDS] or add_shape(contents)
end

return labels
