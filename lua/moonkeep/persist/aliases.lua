-- Which declared tables the game's code knows by a name of its own: a global, a module's field,
-- or a local that a function uses. Only for those does it matter which table a load fills.
local blame = require "moonkeep.blame"
local heap = require "moonkeep.sandbox.heap"
local tracking = require "moonkeep.persist.tracking"

local aliases = {}

local MAIN, NONE = "main.lua", {}
local code, found = { [MAIN] = {} }, {}

--- Notes a function or a table of the game's code. With no `file`, any file can reach it.
function aliases.add(value, file)
  file = file or MAIN
  code[file] = code[file] or {}
  if not code[file][value] then code[file][value], found[file] = true, nil end
end

local function search(file)
  local seen, stack = setmetatable({}, { __index = file ~= MAIN and found[MAIN] or nil }), {}
  local function reach(value)
    local kind = type(value)
    if kind ~= "table" and kind ~= "function" or seen[value] or tracking.records[value] then
      return
    end
    seen[value], stack[#stack + 1] = true, value
  end

  reach(heap.globals)
  for value in next, code[file] or NONE do reach(value) end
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
  return seen
end

--- Whether the code of `file`, or with none the code that all files share, has a name for `t`.
function aliases.exist(t, file)
  -- A ported game's locals are on the stack, where they come and go.
  if not tracking.enabled then return true end
  file = file or MAIN
  found[MAIN] = found[MAIN] or search(MAIN)
  found[file] = found[file] or search(file)
  return found[file][t] == true
end

return aliases
