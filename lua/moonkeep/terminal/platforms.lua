-- Globals that a game's own platform gave it, and that its Lua here lacks.
local platforms = {}

-- ComputerCraft's colours, in its order, each with the nearest of a terminal's.
local COLOURS = [[
  white 39 orange 33 magenta 95 lightBlue 94 yellow 93 lime 92 pink 91 gray 90
  lightGray 37 cyan 36 purple 35 blue 34 brown 33 green 32 red 31 black 30
]]
local WIDTH, HEIGHT = 51, 19

local function new_term(write, codes)
  local term, row = { write = write }, 1
  function term.isColor() return true end
  function term.getSize() return WIDTH, HEIGHT end
  function term.clear() write "\27[H\27[2J" end
  function term.clearLine() write "\r\27[K" end
  function term.getCursorPos() return 1, row end
  function term.setCursorPos(_, to) row = to end
  function term.setTextColor(colour) write("\27[" .. (codes[colour] or 39) .. "m") end
  function term.setBackgroundColor() end
  term.isColour, term.setTextColour = term.isColor, term.setTextColor
  term.setBackgroundColour = term.setBackgroundColor
  return term
end

--- What the Minecraft mod's computers offer to a program that prints lines and reads them.
function platforms.computercraft(env)
  local io, execute, print = env.io, env.os.execute, env.print
  local colours, codes, value = {}, {}, 1
  for name, code in string.gmatch(COLOURS, "(%a+) (%d+)") do
    colours[name], codes[value], value = value, code, value * 2
  end
  colours.grey, colours.lightGrey = colours.gray, colours.lightGray
  local function write(text) io.write(text or "") end
  function env.read() return io.read() end
  function env.sleep(seconds) execute(string.format("sleep %f", seconds or 0)) end
  env.write, env.printError, env.os.sleep = write, print, env.sleep
  env.term, env.colors, env.colours = new_term(write, codes), colours, colours
  env.textutils = {
    slowWrite = write,
    slowPrint = function(text) print(text or "") end,
  }
end

--- For a game that mixes Lua 5.1's functions with later syntax, as LuaJIT and Lua 5.2 allow.
function platforms.mixed(env)
  if _VERSION == "Lua 5.1" then return end
  env.unpack, env.loadstring = env.table.unpack, env.load
  env.string.gfind, env.math.mod = env.string.gmatch, env.math.fmod
  function env.table.getn(list) return #list end
end

return platforms
