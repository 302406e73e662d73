local function show(...) print(select("#", ...), ...) end
show(arg[0], #arg, arg[1], ...)
local greeter = require "lib.greeter"
show(greeter.name, greeter.greet(), greeter == require "lib.greeter", package.loaded._G == _G)
package.path = package.path .. ";lib/?.lua"
show(require("greeter").name, require "string" == string)
package.preload.inline = function(name) return name .. "!" end
show((require "inline"))
table.insert(rawget(package, "searchers") or rawget(package, "loaders"), function(name)
  if name == "invented" then return function() return "by a searcher" end end
end)
show((require "invented"), (pcall(require, "absent")))
io.read()
show(dofile "lib/values.lua")
show(loadfile "lib/values.lua"(3))
show(loadfile "absent.lua")
local pieces = { "return ", "6 * ", "7" }
show(load(function() return table.remove(pieces, 1) end)())
show((load(function() error "no source" end)))
show((pcall(debug.getlocal, 3, 1)), (pcall(debug.getlocal, 4, 1)), type(io.stdin))
show(pcall(error, "plain"), pcall(function() error "placed" end))
show((pcall(math.random, 3, 2)), pcall(function() math.random "x" end))
show(pcall(function() return string.format("%d", "x") end))
show(pcall(function() setmetatable(setmetatable({}, { __metatable = "mine" }), {}) end))
show(debug.getinfo(1, "S").source, debug.getinfo(1, "l").currentline, debug.getinfo(3))
show(os.date("!%Y-%m-%d %H:%M:%S %j %a", 86400 * 365), os.date("*t", 951782400).yday)
show(os.time { year = 2024, month = 14, day = 31, hour = 0 }, os.difftime(9, 4))
show(os.time { year = 1999, month = 1, day = 1 }, os.getenv "NO_SUCH_VARIABLE")
show(math.frexp(-12)) -- luacheck: ignore
function string.shout(text) return text:upper() .. "!" end -- luacheck: ignore
show(("hey"):shout(), string.format("%5s|%-5s|%03d|%%|%q", "a", 1, 7, "x"))
local list = { 5, 3, 9, 1 }
table.sort(list, function(a, b) return a > b end)
show(table.concat(list, " "), next {}, next { "only" })
local advance = pairs {}
show(advance { only = 1 })
show(debug.getinfo(print).what, debug.getinfo(pairs).short_src, io.flush())
