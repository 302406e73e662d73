-- $Name: The Lantern$
-- Draws as the `decor` and `fading` modules do: a background in each tick, a lantern over the page,
-- and a cross-fade in direct mode between rooms.
-- luacheck: ignore 111 112 113 122
require "click"
require "keys"
require "sprite"
require "theme"
require "timer"

local FADE_STEPS = 10

local glow = pixels.new(40, 40)
glow:fill_circle(20, 20, 18, 255, 200, 80, 160)
glow:circleAA(20, 20, 18, 255, 255, 255)
local lantern, font = glow:sprite(), sprite.fnt(theme.get "win.fnt.name", 18)
local before, after = sprite.new(640, 400), sprite.new(640, 400)
local x, y, ticks, waves, fade = 560, 60, 0, 0, nil

local function draw_sea()
  sprite.scr():fill(here().colour)
  for index = 0, 39 do
    local swell = 8 * math.sin((ticks + 9 * index) / 20)
    sprite.scr():fill(16 * index, 340 + swell, 14, 60, "#3a6ea5")
  end
  font:text("Waves: " .. waves, "white"):draw(sprite.scr(), 10, 10)
end

function start()
  timer:set(16)
  draw_sea()
end

function game.timer()
  ticks = ticks + 1
  if not fade then
    draw_sea()
    return false
  end
  fade = fade + 1
  before:copy(sprite.scr())
  after:draw(sprite.scr(), 0, 0, 255 * fade / FADE_STEPS)
  if fade < FADE_STEPS then return false end
  fade = nil
  sprite.direct(false)
  return std.nop()
end

function game.afterwalk()
  if std.cmd[1] == "look" then return end
  draw_sea()
  sprite.direct(true)
  sprite.scr():copy(before)
  sprite.direct(false)
  fade = 0
end

sprite.render_callback(function()
  if sprite.direct() then return end
  lantern:rotate(ticks):draw(sprite.scr(), x, y)
  if not fade then return end
  sprite.direct(true)
  sprite.scr():copy(after)
  before:copy(sprite.scr())
end)

function click.filter(_, press) return press end
function keys.filter(_, press, key) return press and key == "space" end

function game.onclick(_, _, _, to_x, to_y)
  x, y = to_x, to_y
  return "The lantern swings."
end

function game.onkey()
  waves = waves + rnd(9)
  return "A wave breaks."
end

room { nam = "main", disp = "Quay", colour = "#1c3a5e", decor = "Night.", way = { "shed" } }
room { nam = "shed", disp = "Shed", colour = "#402810", decor = "Nets and tar.", way = { "main" } }
