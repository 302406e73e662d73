"""An INSTEAD game in the window's shell, with clicks and keys."""

import shutil
from functools import partial
from itertools import groupby

import pygame
import pytest
from PIL import Image, ImageChops

from instead.stead import (
    BLUE,
    CELLAR,
    GAMES,
    GREEN,
    LIGHTHOUSE,
    MODULES,
    RED,
    TUTORIAL,
    acts,
    needs_library,
    screen,
    silence,
    stead3,
)
from moonkeep.kinds.instead.page import LOOK
from support import write
from window.conftest import desktop, invisible_window, sit  # noqa: F401
from window.test_gamepad import plug_in  # noqa: F401
from window.test_sound import Listener, write_wav

pytestmark = needs_library

SEA = (0x1C, 0x3A, 0x5E)


@pytest.fixture
def begin(sit):  # noqa: F811
    def new_game(path):
        seat = sit(path)
        seat.choose("New Game")
        return seat

    return new_game


def centre_of(seat, link):
    screen = seat.shell.screen
    return pygame.Rect(screen.controls.focus.reveal(link)).move(screen.stage.rect.topleft).center


def place_of(seat, label):
    screen = seat.shell.screen
    (number,) = (n for n, link in screen.view.links.items() if link.label == label)
    return centre_of(seat, number)


def click(seat, *labels):
    for label in labels:
        seat.click(place_of(seat, label))


def words(seat):
    shown = seat.shell.screen.stage.spread.story.block.words
    return "".join(" " * word.after_space + word.text for word in shown)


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
    seat.click(centre_of(seat, LOOK))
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
    source = 'require "parser/echo"; require "theme"; theme.set("win.scroll.mode", 3)'
    game = stead3(shutil.copytree(MODULES, tmp_path / "game"), source)
    seat = begin(game)
    seat.enter(*["ждать"] * 13, "взять всё")
    seat.press("up", "return")
    story = seat.shell.screen.stage.spread.story
    assert "> взять всё15: взять всё?" in words(seat)
    assert story.scroll == story.height - story.box.height > 0


def test_tab_completes_a_word_and_a_gamepad_alone_gives_a_command(begin, plug_in, tmp_path):  # noqa: F811
    seat = begin(stead3(shutil.copytree(MODULES, tmp_path / "game"), 'require "parser/echo"'))
    seat.type("w")
    seat.press("tab")
    seat.enter("here")
    assert seat.commands == ["wait here"]
    plug_in(seat).press("A", "Down", "A", "Down", "Down", "Down", "A")
    assert seat.commands == ["wait here", "opera"]


def test_keys_and_clicks_on_the_picture_reach_the_game(begin, tmp_path):
    source = """require "keys"; require "click"
        function keys:filter(press) return press end
        function game:onkey(press, key) return "Pressed " .. key end
        function game:onclick(press, button, x, y, px, py) return "At " .. px .. " " .. py end"""
    seat = begin(stead3(tmp_path / "game", source, 'pic = "box:21x11,red"'))
    seat.press("left")
    assert "Pressed left" in words(seat)
    seat.click_colour(RED)
    assert words(seat) in ("At 10 5", "At 10 6")


def test_what_a_game_declines_goes_to_its_links_and_no_key_stays_down(begin, tmp_path):
    source = """require "keys"; require "click"; instead.grab_events(true)
        function keys:filter(press, key) return key == "left" end
        function game:onkey(press) return press and "Held." or "Let go." end"""
    seat = begin(stead3(tmp_path / "game", source, acts('p "Chosen."')))
    click(seat, "x")
    assert "Chosen." in words(seat)
    seat.post(pygame.KEYDOWN, key=pygame.K_LEFT, mod=0, unicode="", scancode=pygame.KSCAN_LEFT)
    seat.settle()
    assert "Held." in words(seat)
    seat.press("escape", "escape")
    assert "Let go." in words(seat)
    seat.press("down", "return")
    assert "Chosen." in words(seat)


def test_keys_are_named_by_their_place_in_any_layout(begin, tmp_path):
    source = """require "keys"; function keys:filter(press) return press end
        function game:onkey(press, key) return "Pressed " .. key end"""
    seat = begin(stead3(tmp_path / "game", source))
    for key, scancode, name in [(ord("х"), 47, "["), (pygame.K_KP_8, 96, "keypad 8")]:
        seat.post(pygame.KEYDOWN, key=key, mod=0, unicode="", scancode=scancode)
        seat.settle()
        assert words(seat) == f"Pressed {name}"


def test_the_game_knows_the_pointer_and_the_theme_draws_it_and_the_menu_button(begin, tmp_path):
    theme = "scr.gfx.cursor.normal = box:9x9,red\nmenu.gfx.button = box:20x20,blue"
    room = 'decor = function() return table.concat({ instead.mouse_pos() }, " ") end'
    seat = begin(stead3(write(tmp_path / "game", {"theme.ini": theme}), "", room))
    seat.resize((800, 600))
    seat.point((400, 300))
    assert seat.box_of(RED) == (398, 298, 407, 307)
    seat.press("l")
    assert words(seat) == "400 300 0"
    seat.click_colour(BLUE)
    assert seat.page == "Home"


def test_a_new_scene_fades_in_and_its_gif_plays(begin, tmp_path):
    source = """instead.fading_value = 255
        room { nam = "far", pic = "a.gif", way = { "main" }, decor = "{@ x|.}" }"""
    game = stead3(tmp_path / "game", source, 'pic = "box:50x50,red", way = { "far" }')
    frames = [Image.new("RGB", (50, 50), colour) for colour in (GREEN, BLUE)]
    frames[0].save(game / "a.gif", save_all=True, append_images=frames[1:], duration=100, loop=0)
    seat = begin(game)
    left, top, *_ = seat.box_of(RED)
    click(seat, "far")
    seat.wait_until(lambda: 150 < seat.surface.get_at((left + 5, top + 5)).r < 250, "the fade")
    seat.press("escape", "escape")
    for colour in (GREEN, BLUE, GREEN):
        seat.wait_until(partial(seat.box_of, colour), "the next frame")


def test_the_window_shows_what_a_screenshot_does(begin):
    seat = begin(GAMES / "lantern")
    seat.resize((640, 400))
    seat.shell.runner.set_paused(True)
    expected = seat.ask(screen)
    shown = Image.frombytes("RGB", (640, 400), pygame.image.tobytes(seat.surface, "RGB"))
    # The shell's own button lies in the corner.
    difference = ImageChops.difference(shown, expected).crop((0, 0, 600, 400))
    assert max(high for _, high in difference.getextrema()) < 4


def test_a_sprite_that_the_game_has_tampered_with_is_a_notice(begin, tmp_path):
    source = """require "sprite"; sprite.direct(true); local s = sprite.new(9, 9)
        s.__canvas.last[1] = "blank 1;x"; s:draw(sprite.scr(), 0, 0)"""
    assert "tampered" in begin(stead3(tmp_path / "game", source)).notices[0]


def test_music_plays_and_a_missing_sound_is_named_once(begin, tmp_path):
    game = shutil.copytree(LIGHTHOUSE, tmp_path / "game")
    silence(game / "sea.wav", 1)
    seat = begin(game)
    assert pygame.mixer.music.get_busy()
    click(seat, "колокол", "колокол")
    assert seat.notices == ['The sound "bell.wav" is missing.']


def test_a_track_plays_as_often_as_the_game_asks(begin, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "mix"))
    write_wav(tmp_path / "game/tune.wav", (900, 0.2), (300, 0.2))
    seat = begin(stead3(tmp_path / "game", 'require "snd"; snd.music("tune.wav", 3)'))
    seat.wait_until(lambda: not pygame.mixer.music.get_busy(), "the end of the track")
    heard = (pitch for pitch, _ in Listener(seat, tmp_path / "mix").since(0) if pitch in (900, 300))
    # One twentieth of a second that is partly silent can pass for any lower pitch.
    notes = [pitch for pitch, run in groupby(heard) if len(list(run)) > 1]
    assert notes == [900, 300] * 3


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


def test_the_menus_key_hints_have_a_dark_ground_over_a_white_game(begin, tmp_path):
    theme = "scr.w = 960\nscr.h = 540\nscr.gfx.bg =\nscr.col.bg = white\n"
    seat = begin(write(stead3(tmp_path / "snow", ""), {"theme.ini": theme}))
    seat.press("f10")
    assert max(seat.surface.get_at((900, 300))[:3]) > 120
    assert max(seat.surface.get_at((900, 525))[:3]) < 70
