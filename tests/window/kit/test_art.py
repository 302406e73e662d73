"""The window, a save's screenshot and a load all show the same frame."""

import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pygame
import pytest
from PIL import Image, ImageChops

from artwork.sheets import colour_of, export, paint_sheet, tag
from moonkeep.kinds.kit import screenshot
from moonkeep.kinds.kit.requests import Act
from support import kit_game, write

QUAY = """
Room "quay" { background = "wide.png" }
Thing "far" { scenery = true, image = "ring.png", x = 250, y = 90, visuals = { parallax = 0.5 } }
Thing "idler" { sprite = "man.json", x = 200, y = 120 }
local ring = Thing "ring" { image = "ring.png", x = 150, y = 110 }
Thing "man" { sprite = "man.json", x = 280, y = 120, stand = false, use = function(self)
  camera(ring)
  shake(3, { strength = 6 })
  together(
    function() self:play "wave" end,
    function() animate(ring, { x = 330, opacity = 0.3, tint = "gold", rotation = 90 }, 3) end,
    function() animate(self, { zoom = 3 }, 4) end,
    function() %s end)
end }
"""
LOAD = """
import sys
from pathlib import Path
from moonkeep.kinds.kit import screenshot
from moonkeep_db import Store
from support import playing

game, saves, out = map(Path, sys.argv[1:])
with playing(game, store := Store(saves, "test")) as play:
    play.load(store.find("middle"))
    screenshot.draw(play.game, play.view()).save(out)
"""


@pytest.fixture
def with_man(tmp_path):
    paint_sheet(tmp_path / "game/assets/man.png")
    write(tmp_path, {"game/assets/man.json": export(tag("idle", 1, 3), tag("wave", 4, 8))})


def in_window(ines):
    return Image.frombytes("RGB", ines.surface.size, pygame.image.tobytes(ines.surface, "RGB"))


def difference(one, other, box):
    return max(most for _, most in ImageChops.difference(one, other).crop(box).getextrema())


@pytest.mark.slow
@pytest.mark.usefixtures("with_man")
@pytest.mark.parametrize("meanwhile", ["", 'say "Given again."'])
def test_a_save_in_the_middle_of_everything_loads_to_the_same_frame(play, tmp_path, meanwhile):
    ines = play("player.hidden = true", quay=QUAY % meanwhile, size=(320, 180))
    ines.send(Act(verb="use", target="thing:quay/man"))
    ines.wait(1234)
    window, above_the_words = in_window(ines), (0, 0, 280, 115)
    assert any(ines.scene.frame.shot.jolt)
    slot = ines.ask(lambda playthrough: playthrough.save("middle"))
    saved = Image.open(BytesIO(ines.ask(lambda it: it.store.screenshot(slot.id)))).convert("RGB")
    assert difference(saved, window, above_the_words) <= 2

    paths = tmp_path / "game", tmp_path / "game.saves", tmp_path / "loaded.png"
    subprocess.run([sys.executable, "-c", LOAD, *paths], check=True, cwd=Path(__file__).parents[2])
    assert Image.open(paths[2]).tobytes() == saved.tobytes()

    ines.wait(900)
    assert difference(in_window(ines), window, above_the_words) > 50
    ines.session.load("middle")
    ines.settle()
    assert difference(in_window(ines), window, above_the_words) == 0


@pytest.mark.slow
@pytest.mark.parametrize("visuals", ["", "opacity = 0.5", "rotation = 10", "zoom = 0.9"])
def test_a_layer_hides_only_what_it_covers(play, tmp_path, visuals):
    hills = Image.new("RGBA", (640, 120), "green")
    hills.paste((0, 0, 0, 0), (100, 0, 200, 70))
    (tmp_path / "game/assets").mkdir(parents=True)
    hills.save(tmp_path / "game/assets/hills.png")
    quay = f"""Room "quay" {{ background = "wide.png" }}
    Thing "ring" {{ image = "ring.png", x = 190, y = 150 }}
    Thing "hills" {{ image = "hills.png", x = 320, y = 180, visuals = {{ {visuals} }} }}"""
    ines = play("player.hidden = true", quay=quay, size=(320, 180))
    drawn = ines.ask(lambda it: screenshot.draw(it.game, it.view()))
    assert difference(drawn, in_window(ines), (0, 0, 280, 155)) <= 2


@pytest.mark.slow
@pytest.mark.parametrize("goal", ["zoom = 4", "opacity = 1", "x = 300"])
def test_soft_edged_art_is_enlarged_smoothly_with_no_fringe(begin, tmp_path, goal):
    quay = f"""Room "quay" {{ background = "white.png" }}
    Thing "glow" {{ image = "glow.png", x = 300, y = 400, visuals = {{ zoom = 4 }},
      use = function(self) animate(self, {{ {goal} }}, 9) end }}"""
    game = kit_game(tmp_path / "game", "player.hidden = true", toml="size = [960, 540]", quay=quay)
    (game / "assets").mkdir()
    Image.new("RGB", (960, 540), "white").save(game / "assets/white.png")
    glow = Image.new("RGBA", (20, 20))
    for x in range(5, 20):
        glow.paste((255, 0, 0, 17 * (x - 4)), (x, 0, x + 1, 20))
    glow.save(game / "assets/glow.png")
    ines = begin(game, (960, 540))
    ines.send(Act(verb="use", target="thing:quay/glow"))
    row = in_window(ines).crop((260, 360, 340, 361))
    assert row.getchannel("R").getextrema()[0] >= 252
    assert len(row.getcolors()) > 40


@pytest.mark.usefixtures("with_man")
def test_undo_goes_back_to_the_middle_of_everything(play):
    background = (QUAY % "").replace("  together(", "start(function() together(")
    ines = play(quay=background.replace("end)\n", "end) end)\n"))
    ines.send(Act(verb="use", target="thing:quay/man"))
    ines.wait(1234)

    def drawn():
        return ines.ask(lambda it: screenshot.draw(it.game, it.view()))

    before = drawn()
    ines.send(Act(verb="look", target="thing:quay/man"))
    ines.wait(5000)
    assert drawn() != before
    ines.ask(lambda playthrough: playthrough.undo())
    assert drawn() == before


@pytest.mark.usefixtures("with_man")
def test_a_frames_sound_plays_once_each_time_that_the_frame_comes_on(play, monkeypatch):
    quay = """Thing "man" { x = 9, y = 50, use = function(self) self:play "wave" end,
      sprite = { image = "man.json",
        animations = { wave = { sounds = { [2] = "step.wav" } } } } }"""
    ines, heard = play(quay=quay), []
    monkeypatch.setattr(ines.session.audio, "play_sound", heard.append)
    for plays in (1, 2):
        ines.send(Act(verb="use", target="thing:quay/man"))
        ines.wait(390)
        assert len(heard) == plays - 1
        for ms in (20, 20, 3000):
            ines.wait(ms)
        assert heard == ["step.wav"] * plays


@pytest.mark.slow
@pytest.mark.usefixtures("with_man")
def test_dev_mode_shows_a_new_export_and_a_new_picture(play, tmp_path):
    ines = play(quay='Thing "man" { x = 50, y = 90, sprite = "man.json" }', dev=True)
    write(tmp_path, {"game/assets/man.json": export(tag("idle", 8, 8))})
    ines.wait_until(lambda: ines.box_of(colour_of(8)), "the new tag")
    Image.new("RGB", (40, 20), (1, 2, 250)).save(tmp_path / "game/assets/man.png")
    ines.wait_until(lambda: ines.box_of((1, 2, 250)), "the new picture")
