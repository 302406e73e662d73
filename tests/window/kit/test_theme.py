"""A theme in the window: speech, cursors, the title, the menu and a save's picture."""

import io

import pygame
import pytest
from PIL import Image

from moonkeep.core import words
from moonkeep.core.paths import DEMO
from moonkeep.drawing import fonts
from support import write
from theme.themes import LIGHT, PINK, paint_parts, themed
from window.kit.views import GREEN

pytestmark = pytest.mark.slow

QUAY = """
Room "quay" { background = "wide.png" }
Thing "door" { area = { 200, 60, 40, 40 }, exit = "quay" }
"""
TOM = """
Npc "tom" {
  room = "quay", x = 100, y = 90, image = "ring.png", %s talk = function(self) self:say "Ahoy." end,
}
"""
SPOILT = """
[colors]
background = "grey"
text = "grey"
accent = "grey"
[fonts]
menu = "broken.ttf"
heading = "mono.ttf"
scale = 2
[frames]
panel = "noise.png"
button = { image = "rim.png", border = 5 }
[cursors]
normal = "clear.png"
[title]
logo = "long.png"
music = "broken.ogg"
place = "right"
"""


@pytest.fixture
def with_theme(play, tmp_path):
    def with_theme(theme, tom=""):
        paint_parts(write(tmp_path / "game", {"theme.toml": theme}) / "assets")
        return play(TOM % tom, quay=QUAY)

    return with_theme


def speech_of(seat):
    seat.click_on("tom")
    (rect,) = seat.scene.spoken.values()
    return rect


@pytest.mark.parametrize("style", ["bubble", "outline"])
def test_speech_stands_over_the_speaker(with_theme, style):
    seat = with_theme(f'[speech]\nstyle = "{style}"')
    rect, head = speech_of(seat), seat.on_screen(100, 50)
    assert rect.centerx == pytest.approx(head[0], abs=1)
    assert rect.bottom <= head[1]


def test_a_box_keeps_off_the_inventory_and_has_its_frame(with_theme):
    theme = '[speech]\nstyle = "box"\nplace = "top"\n[inventory]\nplace = "top"\n'
    seat = with_theme(theme + '[frames]\nspeech = "rim.png"')
    rect = speech_of(seat)
    assert seat.controls.bar.rect.bottom <= rect.top < seat.scene.frame.rect.centery
    assert seat.box_of(PINK) == (*rect.topleft, *rect.bottomright)


def test_a_portrait_shows_with_no_theme(with_theme):
    seat = with_theme("", 'portrait = "block.png",')
    rect, (left, top, right, bottom) = speech_of(seat), seat.box_of(GREEN)
    assert (right - left, bottom - top) == (40, 40)
    assert rect.collidepoint(left, top)


def test_a_portrait_that_talks_asks_for_its_next_frame(with_theme):
    sprite = (
        '{ image = "block.png", width = 10, height = 20, animations = { talk = { frames = 2 } } }'
    )
    seat = with_theme("", f"portrait = {sprite},")
    speech_of(seat)
    assert seat.scene.redraw_in() is not None


def test_the_cursor_follows_what_is_pointed_at(with_theme):
    seat, seen = with_theme('[cursors]\nnormal = "rim.png"'), []
    for place in (seat.on_screen(10, 10), seat.place_of("tom"), seat.place_of("door")):
        seat.point(place)
        seen.append(seat.scene.cursor())
    seat.click_on("tom")
    assert [*seen, seat.scene.cursor()] == ["normal", "active", "exit", "busy"]


def test_a_saves_picture_has_the_windows_colours(play, tmp_path):
    write(tmp_path / "game", {"theme.toml": LIGHT + '[interface]\nstyle = "verb-bar"'})
    seat = play(quay='Thing "crate" { area = { 100, 90, 80, 40 } }')
    seat.press("f5")
    (slot,) = seat.slots("quick")
    data = seat.ask(lambda playthrough: playthrough.store.screenshot(slot.id))
    picture = Image.open(io.BytesIO(data)).convert("RGB")
    for point in ((4, 170), (106, 96)):
        shown = seat.surface.get_at(seat.on_screen(*point))[:3]
        assert picture.getpixel(point) == pytest.approx(shown, abs=8)


def test_a_terminal_game_takes_a_theme_and_so_does_its_saves_picture(sit, cave):
    def saved():
        seat = sit(cave)
        seat.choose("New Game")
        seat.press("f5")
        slot = seat.slots("quick")[0]
        return seat.ask(lambda playthrough: playthrough.store.screenshot(slot.id))

    plain = saved()
    assert saved() == plain
    write(cave.parent, {"theme.toml": '[fonts]\ncode = "a.ttf"', "a.ttf": fonts.BOLD.read_bytes()})
    assert saved() not in (plain, b"")


def test_the_worst_theme_still_saves_and_loads_in_the_smallest_window(sit, tmp_path):
    seat = sit(themed(tmp_path / "game", SPOILT), size=(640, 400))
    assert any(notice.startswith("theme.toml:") for notice in seat.notices)
    seat.click("New Game")
    for page in ("Settings", "Load", "Save"):
        seat.press("f10")
        seat.choose(page)
        widgets = seat.shell.stack.top.widgets
        assert all(seat.surface.get_rect().contains(one.rect) for one in widgets)
        seat.press("escape", "escape")
    seat.save("Safe")
    assert [slot.title for slot in seat.slots("manual")] == ["Safe"]


def test_the_title_has_its_picture_and_credits_that_stay_text(sit, tmp_path):
    line = "<b>{n}</b> &amp; %s [x]"
    theme = f'[title]\nlogo = "rim.png"\n[credits]\nStory = ["{line}"]'
    seat = sit(themed(tmp_path / "game", theme))
    assert seat.box_of(PINK)
    seat.choose("Credits")
    assert [text for text, _ in seat.shell.stack.top.widgets[-1].lines] == ["Story", line]


def test_the_titles_music_plays_until_a_game_begins(sit, tmp_path):
    game = themed(tmp_path / "game", '[title]\nmusic = "night.wav"')
    write(game, {"assets/night.wav": (DEMO / "assets" / "night.wav").read_bytes()})
    seat = sit(game)
    seat.wait_until(pygame.mixer.music.get_busy, "the title's music")
    seat.choose("New Game")
    seat.wait_until(lambda: not pygame.mixer.music.get_busy(), "silence")


def test_the_settings_change_the_language_at_once(with_theme, tmp_path, monkeypatch):
    monkeypatch.setattr(words, "_in_use", words._in_use)
    entries = {"Ahoy.": "Hola.", "quay": "muelle", "Sea": "Mar"}
    po = "".join(f'msgid "{source}"\nmsgstr "{text}"\n\n' for source, text in entries.items())
    write(tmp_path / "game", {"lang/es.po": po})
    seat = with_theme("[credits]\nSea = []")
    seat.click_on("tom")
    seat.press("f5")
    seat.open("Settings")
    seat.click(seat.control("Language").rect.move(-20, 0).midright)
    assert (seat.shell.settings.language, seat.lines) == ("es", ["Hola."])
    assert {slot.details.room for slot in seat.session.slots} == {"muelle"}
    seat.press("escape")
    seat.choose(words.tr("Credits"))
    assert [text for text, _ in seat.shell.stack.top.widgets[-1].lines] == ["Mar"]
