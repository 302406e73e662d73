-- What is known of a move, as a decision tree. A test is { cell, [value] = subtree }, and a leaf is
-- a list of outcomes. So each path is a rule: where these cells hold these values, this happens.
--
-- A move has its `tree`, and one for when `timeless`. Its `version` grows whenever a search must
-- look at it again, and its `epoch` whenever its rules are forgotten.
local rules = {}

local TREES = { "tree", "timeless" }

local losses = 0

--- The leaf for a state, or nil; and the cells that were tested on the way.
function rules.find(node, state)
  local tested = {}
  while node and node.cell do
    tested[#tested + 1] = node.cell
    node = node[state[node.cell] or 0]
  end
  return node, tested
end

--- Adds the rule that `leaf` follows wherever the cells in `reads` are as in `state`.
function rules.add(move, tree, state, reads, leaf)
  local parent, key, tested = move, tree, {}
  while parent[key] and parent[key].cell do
    parent = parent[key]
    key, tested[parent.cell] = state[parent.cell] or 0, true
  end
  for _, cell in ipairs(reads) do
    if not tested[cell] then
      parent[key] = { cell = cell }
      parent, key, tested[cell] = parent[key], state[cell] or 0, true
    end
  end
  parent[key] = leaf
end

--- A field that the move took for a constant has become a cell. The rules hold for its first value.
function rules.guard(move, cell)
  for _, tree in ipairs(TREES) do move[tree] = { cell = cell, [0] = move[tree] } end
  move.version = move.version + 1
end

--- How often rules have been forgotten.
function rules.losses()
  return losses
end

--- With `is_about_time`, the rules that hold while no time passes are kept.
function rules.forget(move, is_about_time)
  losses = losses + (move.tree and 1 or 0)
  move.tree, move.timeless = nil, is_about_time and move.timeless or nil
  move.version, move.epoch = move.version + 1, move.epoch + 1
end

return rules
