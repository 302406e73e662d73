local function show(...) print(select("#", ...), ...) end
show(io.open "notes.txt")
show((io.open(string.rep("long", 100))))
local file = assert(io.open("notes.txt", "w"))
file:write("one\n", 2, "\n", "3.5 four\nlast")
show(file:read())
show(file:seek "cur", file:close(), io.type(file), tostring(file))
show(pcall(function() file:write "late" end))
io.read()
for line in io.lines "./lib/../notes.txt" do show(line) end
file = assert(io.open("notes.txt", "r+b"))
show(file:read("*l", "*n", "*n", 1, "*l", "*a"))
show(file:read "*a", file:read(0), file:read "*l", file:read(3), file:read "*n")
show(file:seek("set", 1), file:write "NE" and true, file:seek("end", -2), file:read(9))
show(file:seek("set", -1))
file:seek("end", 2)
file:write "!"
file:close()
io.read()
file = assert(io.open("notes.txt", "a+"))
file:write "\nadded"
file:seek "set"
show((string.gsub(file:read "*a", "%z", "0")))
file:close()
show(os.rename("notes.txt", "moved.txt"), io.open "notes.txt")
show(os.remove "moved.txt", os.remove "moved.txt")
io.read()
io.output "made.lua"
io.write "return 'made by the game'"
io.close()
io.output(io.stdout)
show(dofile "made.lua", (require "made"))
io.input "made.lua"
show(io.read(6))
io.input(io.stdin)
show(os.remove "lib/values.lua", io.open "lib/values.lua")
io.read()
show(io.open "lib/values.lua")
show(io.open("made.lua"):write "x")
local scratch = io.tmpfile()
scratch:write "scratch"
show(scratch:seek("set", 3), scratch:read "*a", scratch:setvbuf "no")
show((pcall(io.lines, "nowhere.txt")))
