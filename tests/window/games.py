"""Small games whose state can be read off the screen, as blocks of pure colour."""

from io import BytesIO

from PIL import Image

from support import kit_game, write

COLOURS = {
    "red": (255, 0, 0),
    "green": (0, 255, 0),
    "blue": (0, 0, 255),
    "cyan": (0, 255, 255),
    "magenta": (255, 0, 255),
    "grey": (60, 60, 60),
}
RED, GREEN, BLUE, CYAN, MAGENTA, GREY = COLOURS.values()
LEE_SPEAKS = (255, 255, 0)

MAIN = """
state = Global "state" { hers = 0, his = 0 }
player = Player "ines" { room = "quay", x = 120, y = 120, image = "grey.png" }
Npc "lee" { room = "quay", x = 200, y = 120, image = "grey.png", color = "#ffff00" }
"""

QUAY = """
local function block(colour, x, fields)
  fields.image, fields.x, fields.y = colour .. ".png", x, 150
  fields.stand = { x = 120, y = 120 }
  return fields
end

local function chat(actor, field)
  return function()
    for line = 1, 60 do
      state[field] = state[field] + line
      actor:say("Line " .. line)
    end
  end
end

local door = Thing "door" (block("blue", 280, { hidden = true, use = function() win() end }))

Thing "lamp" (block("red", 40, {
  use = function(self)
    cutscene(function()
      self.image = "green.png"
      together(chat(player, "hers"), chat(Npc.get "lee", "his"))
      door.hidden = state.hers ~= 1830 or state.his ~= 1830
    end)
  end,
}))
Thing "bell" (block("cyan", 100, { use = function(self) self.hidden = true end }))
Thing "trap" (block("magenta", 220, { use = function() allow_saving(false, "Not in a trap.") end }))
"""

CAVE = """
io.write("The cave.\\n")
for move = 1, math.huge do
  io.write("> ")
  local line = io.read()
  if line == "die" then os.exit() end
  if line == "bug" then error("the roof fell in") end
  if line == "spin" then while true do end end
  if line == "eat" then local all = {} while true do all[#all + 1] = ("x"):rep(2^20) .. #all end end
  if line == "paint" then io.write("\\27[48;2;0;255;0m    \\27[0m\\n") end
  if line == "clear" then os.execute("clear") end
  if line == "ramble" then io.write(("and on\\n"):rep(200)) end
  if line == "nap" then os.execute("sleep 9") io.write("\\27[48;2;0;0;255m    \\27[0m\\n") end
  print(move .. ": " .. line)
end
"""


def quay(folder, toml=""):
    """The red lamp starts a long cutscene, which shows the blue door if it ran exactly once."""
    kit_game(folder, MAIN, quay=QUAY, toml=toml)
    return write(folder, {f"assets/{name}.png": _block(colour) for name, colour in COLOURS.items()})


def cave(folder):
    return write(folder, {"cave.lua": CAVE}) / "cave.lua"


def _block(colour):
    png = BytesIO()
    Image.new("RGB", (20, 20), colour).save(png, "PNG")
    return png.getvalue()
