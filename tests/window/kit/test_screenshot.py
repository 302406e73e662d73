import subprocess
import sys

import pytest
from PIL import Image

from moonkeep.drawing.pictures import pictures_of
from moonkeep.kinds.kit import layout, screenshot
from moonkeep.kinds.kit.reading import read_view
from support import kit_game, started
from window.kit.views import BLUE, GREEN, GREY, SPRITE, figure, panel, view


def test_the_picture_shows_what_the_camera_sees_with_no_fade(game):
    black = {"from": 1, "to": 1, "began": 0, "ends": 0}
    ines = figure("ines", "player", image="block.png", x=320, y=100)
    drawn = screenshot.draw(game, view(ines, fade=black))
    assert drawn.size == (320, 180)
    assert [drawn.getpixel((x, 90)) for x in (149, 150, 169, 170)] == [GREY, GREEN, GREEN, BLUE]


def test_a_closeup_is_pictured_over_its_dimmed_room_with_its_text(game):
    def drawn(text):
        display = figure("display", text=text, area=[0, 0, 90, 20], scenery=True)
        closeup = panel("closeup", display, background="block.png")
        return screenshot.draw(game, view(panels=[closeup]))

    assert drawn("45").getpixel((160, 90)) == GREEN
    assert drawn("45").getpixel((5, 90)) < GREY
    assert drawn("45").tobytes() != drawn("46").tobytes()


def test_a_room_with_no_art_is_pictured_by_its_name_and_cards(game):
    def drawn(label):
        return screenshot.draw(
            game, view(figure("lamp"), room={"background": None, "label": label})
        )

    assert layout.CARD_COLOURS["thing"] in {colour for _, colour in drawn("Quay").getcolors(9999)}
    assert drawn("Причал").tobytes() != drawn("Башнял").tobytes()


def test_the_text_front_can_picture_a_game_without_pygame():
    script = "import sys, moonkeep.kinds.kit.screenshot; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda path: path.write_text("no picture"), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:60]), "is damaged"),
        (lambda path: path.unlink(), "no asset"),
        (lambda path: Image.new("1", (20_000, 1)).save(path), "too large"),
        (lambda path: Image.new("1", (10_000, 10_000)).save(path), "too large"),
        (lambda path: Image.new("1", (15_000, 15_000)).save(path), "too large"),
        (lambda path: Image.new("1", (5, 80)).save(path), "is 5 by 80 pixels"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_bad_picture_is_named_and_a_card_stands_in(game, spoil, complaint):
    spoil(game.assets.root / "sheet.png")
    drawn = screenshot.draw(game, view(figure("lamp", sprite=SPRITE, x=100, y=100)))
    assert drawn.getpixel((100, 98)) == layout.CARD_COLOURS["thing"]
    problem = pictures_of(game.assets).problems["sheet.png"]
    assert complaint in problem
    assert '"sheet.png"' in problem


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("x", "left"),
        ("y", 1e300),
        ("depth", {}),
        ("image", 7),
        ("area", [1, 2, 3]),
        ("area", [1, 2, -3, 4]),
        ("area", [1, 2, 3, 4, 5, 6, 7]),
    ],
)
def test_a_field_that_cannot_be_drawn_is_named_and_stops_no_save(game, field, value):
    seen = view(figure("quay/lamp", **{"x": 5, "y": 5, field: value}))
    [problem] = read_view(seen, game.assets).problems
    assert problem.startswith(f'thing "quay/lamp": {field} must be ')
    assert screenshot.draw(game, seen).getpixel((300, 5)) == GREY


def test_a_huge_figure_costs_only_the_part_that_shows(game, monkeypatch):
    Image.new("RGB", (1024, 1024), GREEN).save(game.assets.root / "giant.png")
    made, resize = [], Image.Image.resize
    monkeypatch.setattr(
        Image.Image, "resize", lambda it, size, *rest: made.append(size) or resize(it, size, *rest)
    )
    giant = figure("ines", "player", image="giant.png", x=100, y=170)
    drawn = screenshot.draw(game, view(giant, room={"scale": [[0, 8], [180, 8]]}))
    assert [drawn.getpixel((5, y)) for y in (0, 169, 170)] == [GREEN, GREEN, GREY]
    assert max(width * height for width, height in made) <= 320 * 180


def test_a_picture_that_fails_never_costs_the_save(tmp_path, monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr(screenshot, "draw", exhausted)
    with started(kit_game(tmp_path)) as play:
        play.load(play.save("Kept"))
        assert [slot.title for slot in play.store.slots()] == ["Kept"]
