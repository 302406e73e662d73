--- A number for a function's code that is the same in every VM, and tells two on one line apart.
---@param fn function
---@return integer
return function(fn)
  local is_lua, code = pcall(string.dump, fn, true)
  local sum = 0
  for index = 1, is_lua and #code or 0 do sum = sum * 31 + string.byte(code, index) end
  return sum
end
