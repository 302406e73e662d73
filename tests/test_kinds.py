"""A new kind of game is one folder in host, one in lua, and one line in the registry."""

import os
import shutil
import subprocess
from pathlib import Path

from support import MOONKEEP, write

ROOT = Path(__file__).parents[1]

KIND = """
from PIL import Image

from moonkeep.core.files import Folder
from moonkeep.core.game import Game, Kind
from moonkeep.core.manifest import Manifest


class Tally(Kind):
    name = "tally"

    def open(self, path, options):
        if path.suffix == ".tally":
            folder = Folder(path.parent)
            return Game(self, path, Manifest("tally", "Tally", "1"), {"game": folder}, folder)

    def questions(self, game, store):
        return {"noun": lambda: [game.path.read_bytes()]}

    def draw(self, game, view, transcript):
        return Image.new("RGB", (16, 9))

    def screen(self, context):
        raise NotImplementedError
"""

DRIVER = """
local host = require "moonkeep.base.host"

return function(request)
  if request["do"] == "view" then host.answer {} end
  if request["do"] == "type" then
    local count = (tonumber(host.ask("row", "global", "count")[1] or "") or 0) + 1
    host.turn { turn = request.text, moment = {} }
    host.rows { "global", "count", tostring(count) }
    host.event { kind = "line", text = count .. " " .. host.ask("noun")[1] }
  end
  host.rest()
  return { moment = {} }
end
"""


def test_a_tiny_kind_gets_saves_undo_and_the_text_front(tmp_path):
    for folder in ("host", "lua/moonkeep"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    kinds = tmp_path / "host/moonkeep/kinds"
    line = '__import__("moonkeep.kinds.tally", fromlist="Tally").Tally(),'
    registry = (kinds / "registry.py").read_text().replace("kit.Kit(),", f"{line} kit.Kit(),")
    write(kinds, {"registry.py": registry, "tally/__init__.py": KIND})
    write(tmp_path, {"lua/moonkeep/tally/driver.lua": DRIVER, "sheep.tally": "sheep"})

    def play(typed, *options):
        command = [*MOONKEEP, "play", tmp_path / "sheep.tally", "--text", *options]
        env = os.environ | {"PYTHONPATH": str(tmp_path / "host")}
        return subprocess.run(command, input=typed, env=env, capture_output=True, text=True).stdout

    assert play("count\ncount\n/save Two\ncount\n") == "1 sheep\n2 sheep\n3 sheep\n"
    assert play("count\n/undo\n/undo\ncount\n", "--load", "Two") == "3 sheep\n2 sheep\n"
