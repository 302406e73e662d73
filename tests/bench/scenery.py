"""A busy scrolling room at 1920 by 1080. It needs a display that large, and `ps`.

    xvfb-run -a -s "-screen 0 1920x1080x24" python tests/bench/scenery.py [FOLDER]

The room has a background, three parallax layers, and 30 animated figures of which ten are tinted,
ten are zoomed, and one is for ever fading and turning. The game is kept in FOLDER, if one is given.
"""

import json
import math
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

import window

WIDTH, HEIGHT = 3840, 1080
FRAME_SIZE, FRAMES = (160, 280), 8
SECONDS = 20

MAIN = """
player = Player "walker" { room = "valley", x = 900, y = 900, speed = 400, sprite = "0.json" }
"""
ROOM = """
local valley = Room "valley" { background = "sky.png" }
for index, parallax in ipairs { 0.3, 0.6, 1.3 } do
  Thing("layer" .. index) {
    scenery = true, image = "layer" .. index .. ".png", visuals = { parallax = parallax },
    x = (1920 + 1920 * parallax) // 2, y = 1080, depth = parallax > 1 and 2000 or index,
  }
end
local crowd = {}
for n = 1, 30 do
  crowd[n] = Thing("figure" .. n) {
    x = 1000 + n * 60, y = 620 + n * 97 % 300, sprite = n % 3 .. ".json",
    visuals = {
      tint = n % 3 == 0 and string.format("#ff%02x%02x", 255 - n * 4, 100 + n * 5) or nil,
      zoom = n % 3 == 1 and 0.7 + n / 40 or nil,
    },
  }
end

function valley:setup()
  ambient(function()
    while true do player:walk_to(2900, 900) player:walk_to(900, 900) end
  end)
  ambient(function()
    while true do
      animate(crowd[14], { opacity = 0.3, rotation = 20 }, 2)
      animate(crowd[14], { opacity = 1, rotation = -20 }, 2)
    end
  end)
end
"""


def wash(size, top, bottom):
    """A gradient with some grain, so that it counts as a painting."""
    ramp = Image.linear_gradient("L").resize(size)
    colours = Image.composite(Image.new("RGB", size, bottom), Image.new("RGB", size, top), ramp)
    return Image.blend(colours, Image.effect_noise(size, 60).convert("RGB"), 0.04).convert("RGBA")


def hills(size, top, bottom, seed):
    phase, shape = random.Random(seed).random() * 6, Image.new("L", size)
    ridge = [
        (x, size[1] * (0.2 + 0.12 * math.sin(x / 260 + phase) + 0.06 * math.sin(x / 97)))
        for x in range(0, size[0] + 8, 8)
    ]
    ImageDraw.Draw(shape).polygon([*ridge, size, (0, size[1])], 255)
    picture = wash(size, top, bottom)
    picture.putalpha(shape.filter(ImageFilter.BoxBlur(1)))
    return picture


def write_sheet(assets, name, colour):
    (width, height), frames = FRAME_SIZE, []
    shape = Image.new("L", (width * FRAMES, height))
    pen = ImageDraw.Draw(shape)
    for index in range(FRAMES):
        x, swing = width * (index + 0.5), 40 * math.sin(index * math.tau / FRAMES)
        pen.ellipse((x - 34, 6, x + 34, 74), 255)
        pen.rounded_rectangle((x - 44, 70, x + 44, 200), 36, 255)
        for side in (-1, 1):
            pen.line((x + side * 18, 180, x + side * (18 + swing), 276), 255, 24)
            pen.line((x + side * 40, 96, x + side * 68, 140 + swing), 255, 18)
        frames.append({"frame": {"x": index * width, "y": 0, "w": width, "h": height}})
    sheet = wash(shape.size, "white", colour)
    sheet.putalpha(shape.filter(ImageFilter.BoxBlur(1)))
    sheet.save(assets / f"{name}.png")
    (assets / f"{name}.json").write_text(json.dumps({"frames": frames, "meta": {}}))


def write_game(folder):
    assets = folder / "assets"
    for each in (assets, folder / "rooms"):
        each.mkdir(parents=True, exist_ok=True)
    manifest = 'id = "valley"\ntitle = "Valley"\nversion = "1"\nsize = [1920, 1080]\n'
    (folder / "game.toml").write_text(manifest)
    (folder / "main.lua").write_text(MAIN)
    (folder / "rooms/valley.lua").write_text(ROOM)
    wash((WIDTH, HEIGHT), "#3b6fc4", "#ffd9a0").save(assets / "sky.png", compress_level=1)
    layers = (0.3, 900, "#8fa3c9", "#44557f"), (0.6, 680, "#6f9f68", "#23452c")
    for index, (parallax, height, *colours) in enumerate([*layers, (1.3, 260, "#1f3a22", "black")]):
        layer = hills((round(1920 + 1920 * parallax), height), *colours, index)
        layer.save(assets / f"layer{index + 1}.png", compress_level=1)
    for name, colour in enumerate(["#c4553b", "#3b8fc4", "#c4a23b"]):
        write_sheet(assets, name, colour)
    return folder


def valley(shell):
    shell.session.new_game()
    yield from window.answered(shell)
    yield from window.pause(1)
    draw, costs = shell.draw, []

    def timed_draw(surface):
        began = time.thread_time()
        draw(surface)
        costs.append((time.thread_time() - began) * 1000)

    shell.draw = timed_draw
    yield from window.frames("A busy scrolling room", shell, window.pause(SECONDS))
    cuts = statistics.quantiles(costs, n=100)
    print(
        f"Processor time to draw a frame: median {cuts[49]:.1f} ms, "
        f"99th percentile {cuts[98]:.1f} ms, longest {max(costs):.1f} ms"
    )
    print(f"Resident memory, window and workers: {window.resident_kilobytes() / 1024:.0f} MB")


def main(kept=None):
    with tempfile.TemporaryDirectory() as name:
        game = write_game(Path(kept or Path(name, "valley")))
        print(window.launch("valley", game, Path(name, "saves"), __file__))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--as"]:
        window.run_scenario(*sys.argv[2:], scenarios=globals())
    else:
        main(*sys.argv[1:])
