-- Saved as its journal alone.
local sum = 0
for line in io.lines() do
  sum = sum + (tonumber(line) or 0)
  print("Sum " .. sum .. ", roll " .. math.random(1000))
end
