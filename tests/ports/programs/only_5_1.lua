-- luacheck: std lua51, globals answer shop table
local function show(...) print(select("#", ...), ...) end
show(getfenv() == _G, getfenv(0) == _G, getfenv(1) == _G, getfenv(print) == _G)
show(loadstring "return getfenv()" () == _G)
local chunk, box = loadstring "answer = 42 return (getfenv(1))", {}
box.getfenv = getfenv
show(setfenv(chunk, box) == chunk, chunk() == box, box.answer, answer, getfenv(chunk) == box)
local function enclose() setfenv(2, { answer = "inside" }) end
local function enclosed()
  enclose()
  return answer
end
show(enclosed(), pcall(function() setfenv(print, {}) end))
io.read()
setmetatable(_G, { __newindex = function(t, key, value)
  show(key, debug.getinfo(2, "S").what)
  rawset(t, key, value)
end })
loadstring "module('shop.till', package.seeall) function total() return tostring(3) end" ()
show(shop.till.total(), shop.till._NAME, shop.till._PACKAGE, require "shop.till" == shop.till)
show(unpack { 1, 2 }, table.getn { 1, 2 }, table.foreach({ "a" }, function(_, v) return v end))
show(io.write "", (pcall(io.read, "l")), math.random(1.9, 1.2))
local globals = _G
setfenv(0, { answer = "elsewhere" })
local later = loadstring "return answer"
setfenv(0, globals)
show(later())
local proxy = newproxy(true)
getmetatable(proxy).__len = function() return 7 end
getmetatable(proxy).__gc = function() print "a proxy died" end
show(type(proxy), #newproxy(proxy), getmetatable(newproxy()), (pcall(newproxy, {})))
collectgarbage()
getmetatable(proxy).__gc = nil
local function itself() return (debug.getinfo(1, "f").func) end
show(itself() == itself, debug.getinfo(show).nups, pcall(function() pairs(nil) end))
