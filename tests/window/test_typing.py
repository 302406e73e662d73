"""The line editor, in any script and with any keyboard."""

import pygame
import pytest

from moonkeep.drawing.theme import Theme
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.editor import Editor
from moonkeep.ui.input import Input, InputReader

pytestmark = pytest.mark.usefixtures("invisible_window")


def drawn(editor):
    editor.rect, editor.focused = pygame.Rect(0, 0, 400, 40), True
    canvas = Canvas(pygame.Surface((400, 40)), Theme())
    editor.draw_text(canvas, editor.rect)
    return canvas.surface


def columns_with(surface, colour):
    return [x for x in range(surface.width) if surface.get_at((x, 8))[:3] == colour]


def press(editor, *actions, **held):
    for action in actions:
        editor.handle(Input((action,), **held))


def key_down(key, scancode=0, mod=0, unicode=""):
    return pygame.Event(pygame.KEYDOWN, key=key, scancode=scancode, mod=mod, unicode=unicode)


def test_wide_fixed_and_invisible_spaces_are_kept():
    editor = Editor()
    editor.handle(Input(text="a\u3000b\u00a0c\u200cd"))
    assert editor.text == "a\u3000b\u00a0c\u200cd"


@pytest.mark.parametrize(
    ("letter", "scancode", "mod", "action"),
    [
        ("д", pygame.KSCAN_L, 0, "look"),
        ("ф", pygame.KSCAN_A, pygame.KMOD_LCTRL, "select_all"),
        ("м", pygame.KSCAN_V, pygame.KMOD_LCTRL, "paste"),
    ],
)
def test_a_russian_layout_has_the_same_shortcuts(letter, scancode, mod, action):
    assert InputReader().read(key_down(ord(letter), scancode, mod)).means(action)


@pytest.mark.parametrize(
    ("mod", "typed"), [(pygame.KMOD_LCTRL, None), (pygame.KMOD_LCTRL | pygame.KMOD_RALT, "ф")]
)
def test_a_shortcut_types_no_letter_but_altgr_does(mod, typed):
    reader = InputReader()
    reader.read(key_down(ord("ф"), pygame.KSCAN_A, mod))
    given = reader.read(pygame.Event(pygame.TEXTINPUT, text="ф"))
    assert (given and given.text) == typed


def test_right_to_left_text_begins_at_the_right_and_the_arrows_go_where_they_point():
    editor = Editor("שלום עולם")
    at_the_end = columns_with(drawn(editor), Theme.accent)[0]
    press(editor, "right")
    assert editor.caret == 8
    assert 250 < at_the_end < columns_with(drawn(editor), Theme.accent)[0]
    press(editor, "first")
    assert columns_with(drawn(editor), Theme.accent)[0] > 395


def test_a_click_puts_the_caret_where_it_points_in_right_to_left_text():
    editor = Editor("مرحبا بكم")
    editor.caret = editor.anchor = 3
    x = columns_with(drawn(editor), Theme.accent)[0]
    press(editor, "last")
    editor.handle(Input(("click",), (x, 20)))
    assert editor.caret == 3


def test_a_selection_across_two_directions_is_drawn_in_two_pieces():
    editor = Editor("abc אבגדהו def")
    editor.anchor, editor.caret = 1, 6
    marked = columns_with(drawn(editor), Theme.edge)
    assert marked[-1] - marked[0] - len(marked) > 30


def test_the_caret_stops_inside_no_letter():
    editor = Editor("ae\u0301🇯🇵")
    press(editor, "erase_left", "left")
    assert (editor.text, editor.caret) == ("ae\u0301", 1)


def test_an_input_method_shows_its_unfinished_text_and_keeps_its_keys():
    editor, reader = Editor("ab"), InputReader()
    press(editor, "left")
    before = pygame.image.tobytes(drawn(editor), "RGB")
    editor.handle(reader.read(pygame.Event(pygame.TEXTEDITING, text="かぎ", start=2, length=0)))
    assert (editor.text, editor.shown) == ("ab", ("aかぎb", 3))
    assert pygame.image.tobytes(drawn(editor), "RGB") != before
    assert reader.read(key_down(pygame.K_RETURN)) is None
    editor.handle(reader.read(pygame.Event(pygame.TEXTINPUT, text="鍵")))
    assert editor.shown == ("a鍵b", 2)
    assert reader.read(key_down(pygame.K_RETURN)).means("confirm")
