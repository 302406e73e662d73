-- Every way to read the keyboard, from every place that a game reads it.
local function show(...) print(select("#", ...), ...) end
show(io.read())
show(io.read "*l")
show(io.read "*line")
show(io.read "*n")
show(io.read())
show(io.read("*number", "*n", "*n", "*l"))
show(io.read("*n", "*l"))
show(io.read())
show(io.read(2), io.read(0), io.read(5))
show(io.stdin:read "*l")
show(pcall(io.read))
show(xpcall(function() return io.read() end, print))
show(coroutine.wrap(function() coroutine.yield(io.read()) end)())
show((string.gsub("ab", ".", function() return io.read() end)))
show((require "lib.asking"))
show(io.lines()())
for line in io.stdin:lines() do
  io.stdout:write("<", line, ">", 12, " ", 1.5, " ", 2.0, "\n")
  if line == "stop" then break end
end
io.stderr:write("not part of the output\n")
show(io.type(io.stdin), io.type(io.stdout), io.type(3), io.input() == io.stdin)
pcall(coroutine.wrap(function() os.exit(0) end))
print "never"
