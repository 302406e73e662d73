"""An INSTEAD game in the window's shell, with clicks and keys."""

import shutil
import wave

import pygame
import pytest

from instead.stead import CELLAR, LIGHTHOUSE, MODULES, TUTORIAL, needs_library, stead3
from window.conftest import desktop, invisible_window, sit  # noqa: F401

pytestmark = needs_library

SEA = (0x1C, 0x3A, 0x5E)


@pytest.fixture
def begin(sit):  # noqa: F811
    def new_game(path):
        seat = sit(path)
        seat.choose("New Game")
        return seat

    return new_game


def place_of(seat, label):
    screen = seat.shell.screen
    (number,) = (n for n, link in screen.view.links.items() if link.label == label)
    return screen.panes.reveal(number).center


def click(seat, *labels):
    for label in labels:
        seat.click(place_of(seat, label))


def words(seat):
    return "".join(placed.span.text for placed in seat.shell.screen.panes.story.placed)


def test_a_game_is_won_by_mouse_and_timer(begin):
    seat = begin(LIGHTHOUSE)
    click(seat, "спички", "канистра", "Башня", "канистра", "лампа")
    assert "Масло налито." in words(seat)
    click(seat, "канистра", "канистра")
    assert "В лампе масла: 1." in words(seat)
    click(seat, "спички", "лампа")
    seat.wait_until(lambda: "Корабль" in words(seat), "the timer to bring the dawn")


def test_escape_puts_an_item_back_and_a_right_click_uses_it(begin):
    seat = begin(LIGHTHOUSE)
    click(seat, "спички", "спички")
    seat.press("escape")
    assert (seat.page, seat.shell.screen.controls.held) == (None, None)
    seat.post(pygame.MOUSEBUTTONDOWN, pos=place_of(seat, "спички"), button=pygame.BUTTON_RIGHT)
    seat.settle()
    assert "Полкоробка." in words(seat)
    seat.click(seat.shell.screen.panes.header.center)
    assert "Ветер" in words(seat)


def test_the_keyboard_alone_plays_saves_and_undoes(begin):
    seat = begin(LIGHTHOUSE)
    seat.press("tab", "tab", "down", "return", "return", "f5", "return", "f9")
    assert "Удар 2." in words(seat)
    seat.press("ctrl+z")
    assert "Удар 1." in words(seat)


def test_a_digit_chooses_a_phrase(begin):
    seat = begin(CELLAR)
    click(seat, "cat")
    seat.post(pygame.KEYDOWN, key=pygame.K_2, mod=0, unicode="2", scancode=0)
    seat.settle()
    assert "It blinks." in words(seat)


def test_a_parser_game_has_a_prompt_that_follows_the_newest_answer(begin, tmp_path):
    game = stead3(shutil.copytree(MODULES, tmp_path / "game"), 'require "parser/echo"')
    seat = begin(game)
    seat.enter(*["ждать"] * 9, "взять всё")
    seat.press("up", "return")
    scroller = seat.shell.screen.panes.story.scroller
    assert "› взять всё11: взять всё?" in words(seat)
    assert scroller.offset == scroller.limit > 0


def test_keys_and_clicks_on_the_picture_reach_the_game(begin, tmp_path):
    source = """require "keys"; require "click"
        function keys:filter(press) return press end
        function game:onkey(press, key) return "Pressed " .. key end
        function game:onclick(press, button, x, y, px, py) return "At " .. px .. " " .. py end"""
    seat = begin(stead3(tmp_path / "game", source, 'pic = "box:21x11,red"'))
    seat.press("left")
    assert "Pressed left" in words(seat)
    story = seat.shell.screen.panes.story
    seat.click(story.on_screen(story.placed[0].rect).center)
    assert "At 10 5" in words(seat)


def test_music_plays_and_a_missing_sound_is_named_once(begin, tmp_path):
    game = shutil.copytree(LIGHTHOUSE, tmp_path / "game")
    with wave.open(str(game / "sea.wav"), "wb") as silence:
        silence.setparams((1, 1, 8000, 0, "NONE", ""))
        silence.writeframes(b"\x80" * 8000)
    seat = begin(game)
    assert pygame.mixer.music.get_busy()
    click(seat, "колокол", "колокол")
    assert seat.notices == ['The sound "bell.wav" is missing.']


@pytest.mark.parametrize("size", [(320, 200), (500, 1200), (2560, 1080)])
def test_links_can_be_clicked_at_any_size(begin, size):
    seat = begin(TUTORIAL)
    seat.resize(size)
    click(seat, "Русский", "Дальше", "карандаш")
    assert [link.kind for link in seat.shell.screen.view.links.values()] == ["object", "item"]


def test_the_real_window_plays_and_autosaves(desktop):  # noqa: F811
    window = desktop.play(LIGHTHOUSE)
    window.press("Return")
    window.wait_for_colour(SEA)
    window.press("shift+Tab", "Return")
    window.wait_for_no_colour(SEA)
    window.close()
    assert [slot.details.room for slot in window.slots()] == ["Башня"]
