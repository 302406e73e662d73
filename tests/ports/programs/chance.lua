-- Everything that differs from one process to the next in a stock interpreter.
math.randomseed(os.time() + os.clock())
local bag, twins, names = {}, {}, {}
for index = 1, 12 do
  local twin = {}
  bag["item" .. math.random(1000)], twins[twin], names[index] = index, true, twin
end

local function cave(depth)
  io.write("depth ", depth, "> ")
  local line = io.read()
  print(line, math.random(100), math.random(), os.date(), os.time(), os.clock(), {}, print)
  for name in pairs(bag) do io.write(name, " ") end
  for twin in next, twins do
    for index, other in ipairs(names) do io.write(other == twin and index .. " " or "") end
  end
  table.sort(names, function() return false end)
  setmetatable({}, { __gc = function() print "collected" end })
  for _ = 1, 2000 do bag.litter = { string.rep("x", 200) } end
  if line == "down" then cave(depth + 1) elseif line ~= "up" then return cave(depth) end
  print("back at", depth)
end

coroutine.wrap(cave)(1)
