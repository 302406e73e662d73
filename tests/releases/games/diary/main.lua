-- A Lua 5.1 program that writes a file, reads its input in a coroutine, and ends.
local cover = assert(io.open("cover.txt", "w"))
cover:write("Private, no. ", math.random(100), "\n")
cover:close()

local ask = coroutine.wrap(function()
  for day = 1, math.huge do
    io.write("Day ", day, "? ")
    coroutine.yield(io.read())
  end
end)

local entries = {}
for entry in ask do
  if entry == "end" then break end
  table.insert(entries, entry .. " " .. math.random(100))
  print(table.concat(entries, "; "))
end
for line in io.lines "cover.txt" do print(line) end
