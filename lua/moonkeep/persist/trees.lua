-- Most rows are trees: scalars and ordinary tables, each held once. Those need no survey.
local labels = require "moonkeep.persist.labels"
local scalars = require "moonkeep.persist.scalars"
local types = require "moonkeep.base.types"
local writer = require "moonkeep.persist.writer"

local trees = {}

local SCALAR, metatable_of, next, type = types.SCALAR, debug.getmetatable, next, type
local field_names, integers, known = labels.by_name, scalars.integers, scalars.known
local tags = writer.tags

local MAX_DEPTH = 8

--- What a survey would tell the writer of any tree.
trees.SURVEY = {
  counts = setmetatable({}, { __index = function() return 1 end }), notes = {}, named = tags,
}

local function claim(t, owners, owner, depth)
  for key, value in next, t do
    if not (field_names[key] or integers[key] or SCALAR[type(key)]) then return false end
    if not (known[value] or integers[value] or SCALAR[type(value)]) then
      local is_ordinary = type(value) == "table" and not (metatable_of(value) or tags[value])
      if not is_ordinary or owners[value] or depth == MAX_DEPTH then return false end
      owners[value] = owner
      if not claim(value, owners, owner, depth + 1) then return false end
    end
  end
  return true
end

--- Whether `root` is a tree of tables that are new to `owners`. Those met so far gain `owner`.
function trees.claim(root, owners, owner)
  return claim(root, owners, owner, 0)
end

return trees
