local function show(...) print(select("#", ...), ...) end
show(io.read("n", "L", "l"))
show(math.type(io.read "n"), math.type(io.read "n"), io.read "l")
show(load("return x", "=chunk", "t", { x = 5 })(), load "return +")
show(pcall(load("return print", "=chunk", "t", nil)))
show(loadfile("lib/values.lua", "t", {})())
show(require "lib.greeter" and package.searchpath("lib.greeter", "x/?.lua;?.lua"))
show(package.searchpath("a.b", "?.x;?.y"))
io.write("chained"):write(" writes\n"):flush()
local kept
do
  local file <close> = assert(io.open("pairs.txt", "w"))
  kept = file:write "1 a\n2 b\n"
end
show(io.type(kept))
for number, rest in io.lines("pairs.txt", "n", "l") do show(number, rest) end
local date = { year = 2023, month = 1, day = 32 }
show(os.time(date), date.month, date.day, date.wday)
for key, value in pairs(setmetatable({}, { __pairs = function() return ipairs { "x" } end })) do
  show(key, value)
end
local Mortal = { __gc = function(self) print("collected", self[1]) end }
local survivor = setmetatable({ "never" }, Mortal)
do
  local _, _ = setmetatable({ "older" }, Mortal), setmetatable({ "newer" }, Mortal)
end
collectgarbage()
setmetatable(survivor, nil)
show(string.format("%s", setmetatable({}, { __tostring = function() return "named" end })))
show(tostring(setmetatable({}, { __name = "Cave" })):match "^Cave: 0x%x+$" ~= nil)
show(utf8.char(1078), pcall(function() return math.random(1.5) end))
local Rank = { __lt = function(a, b) return a[1] < b[1] end }
local low, high = setmetatable({ 1 }, Rank), setmetatable({ 2 }, Rank)
show(low <= high, high <= low, low >= low)
local function itself(_, _) return (debug.getinfo(1)) end
show(itself().func == itself, itself().nparams, itself().isvararg, itself().istailcall)
local function roll(...) return math.randomseed(...) and math.random(0) end
show(roll(1, 2) == roll(1, 2), roll(1, 2) == roll(1, 3), roll(1) == roll(1, 0))
show(math.randomseed(3, 4))
show((pcall(pairs, nil)), pcall(function() for _ in pairs(nil) do end end))
show(pcall(function() warn "quiet" warn "@on" warn("out ", "loud") warn "@off" warn {} end))
