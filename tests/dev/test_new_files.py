"""--dev takes in an edit to each sort of file that a game has."""

import json

import pytest

from maps.tiled import BLUE, GREEN, RED, mapped, objects, png, point, tiles, tmj
from moonkeep.drawing import fonts
from moonkeep.tools.dev import reloader
from support import write

NEW = (1, 2, 3)
QUAY = """Room "quay" { background = "quay.tmj" }
Thing "lamp" { sprite = "lamp.json", stand = false, use = "Whither, little lantern?" }"""
TILESET = """<tileset tilewidth="10" tileheight="10"><image source="{}"/></tileset>"""
PO = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\nmsgid "lamp"\nmsgstr "{}"\n'


def export(x):
    frame = {"frame": {"x": x, "y": 0, "w": 10, "h": 10}}
    return json.dumps({"frames": [frame], "meta": {"image": "lamp.png"}})


def quay_map(x):
    layers = tiles([1, 1, 1, 1]), objects(point("lamp", x, 100))
    return tmj(*layers, tilesets=[{"firstgid": 1, "source": "set.tsx"}])


@pytest.fixture
def author(begin, tmp_path, monkeypatch):
    monkeypatch.setattr(reloader, "SECONDS_BETWEEN_LOOKS", 0)
    files = {
        "assets/quay.tmj": quay_map(50),
        "assets/set.tsx": TILESET.format("sky.png"),
        "assets/new.png": png(NEW, (10, 10)),
        "assets/lamp.json": export(0),
        "assets/lamp.png": png(RED, (20, 10), (NEW, (10, 0, 20, 10))),
        "assets/face.ttf": fonts.REGULAR.read_bytes(),
        "theme.toml": '[fonts]\ntext = "face.ttf"\n',
        "lang/fr.po": PO.format("lampe"),
    }
    return begin(write(mapped(tmp_path / "game", quay=QUAY), files), dev=True)


def save(author, files):
    told = len(author.shell.screen.console.texts)
    write(author.game.path, files)
    author.wait_until(lambda: author.shell.screen.console.texts[told:], "the reload")


@pytest.mark.slow
@pytest.mark.parametrize(
    "files",
    [
        {"assets/set.tsx": TILESET.format("new.png")},
        {"assets/sky.png": png(NEW, (10, 10))},
        {"assets/lamp.json": export(10)},
    ],
    ids=lambda files: next(iter(files)),
)
def test_edited_art_shows(author, files):
    assert author.box_of(BLUE) and author.box_of(RED) and not author.box_of(NEW)
    save(author, files)
    assert author.box_of(NEW)


@pytest.mark.slow
def test_a_moved_object_moves_and_a_broken_map_holds_the_game(author):
    write(author.game.path, {"assets/quay.tmj": "{"})
    assert "quay.tmj" in author.wait_until(
        lambda: author.shell.screen.reloader.problem, "the error"
    )
    save(author, {"assets/quay.tmj": quay_map(200)})
    assert author.placed("lamp").box.feet == (200, 100)


@pytest.mark.slow
def test_an_edited_translation_shows(author):
    author.shell.runner.set_language("fr")
    save(author, {"lang/fr.po": PO.format("lanterne")})
    assert author.placed("lanterne")


@pytest.mark.slow
def test_an_edited_theme_shows(author):
    save(author, {"theme.toml": '[colors]\naccent = "#00ff00"\n'})
    author.press("f10")
    assert author.box_of(GREEN)


@pytest.mark.slow
def test_the_title_screen_follows_the_theme(sit, tmp_path):
    author = sit(mapped(tmp_path / "game"), dev=True)
    write(author.game.path, {"theme.toml": '[title]\nbackground = "sky.png"\npanel = false\n'})
    author.wait_until(lambda: author.box_of(BLUE), "the title's picture")


@pytest.mark.slow
@pytest.mark.parametrize("between", [None, b"no font"])
def test_a_font_is_read_again_under_the_same_name(author, between):
    author.click_on("lamp")
    author.wait_until(lambda: author.wait(100) or author.lines, "the line")
    (before,) = author.scene.spoken.values()
    if between:
        save(author, {"assets/face.ttf": between})
    save(author, {"assets/face.ttf": fonts.BOLD.read_bytes()})
    (after,) = author.scene.spoken.values()
    assert after.width > before.width
