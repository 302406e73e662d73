-- The sorts of value that saving tells apart.
local types = {}

--- Values that have no identity: two that are equal cannot be told apart.
types.SCALAR = { ["nil"] = true, boolean = true, number = true, string = true }

--- Whether it is a function that knows how far it has gone, as from `coroutine.wrap` or `gmatch`.
function types.is_iterator(value)
  local info = type(value) == "function" and debug.getinfo(value, "Su")
  return info and info.what == "C" and info.nups > 0
end

return types
