-- Which declared tables the game's code knows by a name of its own: a global, a module's field,
-- or a local that a function uses. Only for those does it matter which table a load fills.
local blame = require "moonkeep.base.blame"
local heap = require "moonkeep.base.heap"
local tracking = require "moonkeep.base.tracking"

local aliases = {}

local HOLDS_MORE = { table = true, ["function"] = true }

--- What any file can reach, by a global or a module.
aliases.shared = setmetatable({}, { __mode = "k" })

local named = setmetatable({}, { __mode = "k" })
local pending = { [named] = {}, [aliases.shared] = {} }

--- Notes a function or a table of the game's code, or with `shared` a module, for the next search.
function aliases.add(value, shared)
  if not (tracking.enabled and HOLDS_MORE[type(value)]) then return end
  pending[shared and aliases.shared or named][value] = true
end

local function follow(found)
  local stack = {}
  local function reach(value)
    if not HOLDS_MORE[type(value)] or tracking.records[value] then return end
    if not found[value] and not aliases.shared[value] then
      found[value], stack[#stack + 1] = true, value
    end
  end

  for value in next, pending[found] do reach(value) end
  pending[found] = {}
  while stack[1] do
    local value = table.remove(stack)
    if type(value) == "table" then
      reach(tracking.metatable(value))
      for _, item in next, tracking.contents(value) do reach(item) end
    elseif blame.definition(value) then
      for index = 1, debug.getinfo(value, "u").nups do
        reach((select(2, debug.getupvalue(value, index))))
      end
    end
  end
end

--- Follows what a file has added. Call it before any row changes what that leads to.
function aliases.search()
  for _, value in next, heap.globals do aliases.add(value, true) end
  follow(aliases.shared)
  follow(named)
end

--- A ported game's locals come and go on the stack, so there any table may have one.
function aliases.exist(t)
  return not tracking.enabled or named[t] or aliases.shared[t]
end

return aliases
