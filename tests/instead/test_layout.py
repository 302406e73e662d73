"""Line breaking with letters that are all ten pixels wide, and the page that a theme lays out."""

import pytest
from PIL import Image

from instead.stead import BLUE, GREEN, RED, acts, begun, box_of, needs_library, screen, stead3
from moonkeep.core.files import Folder
from moonkeep.kinds.instead.files import Assets
from moonkeep.kinds.instead.images import load_animation, load_file
from moonkeep.kinds.instead.layout import Setting, lay_out
from moonkeep.kinds.instead.lettering import Style
from support import write


class EvenLetters:
    height, language = 20, "en"

    def width(self, text, _=None):
        return 10 * len(text)


def laid_out(text, align="left", right_to_left=False):
    setting = Setting(EvenLetters(), 1, align, (100, 200), 1, right_to_left)
    return lay_out(text, setting, lambda _: (42, 20)).words


def places(text, **options):
    return [(word.image or word.text, word.x, word.y) for word in laid_out(text, **options)]


def test_a_link_keeps_its_comma():
    found = places("abcde <a:1>link</a>, x")
    assert found == [("abcde", 0, 0), ("link", 0, 20), (",", 40, 20), ("x", 60, 20)]


def test_styles_nest_and_other_brackets_are_text():
    words = laid_out(r"<b><i>a</i><b>b</b>c</b> <z <w:\>>")
    assert [(word.text, word.style) for word in words] == [
        ("a", Style.BOLD | Style.ITALIC),
        ("b", Style.BOLD),
        ("c", Style.BOLD),
        *((text, Style.PLAIN) for text in "<z>"),
    ]


def test_alignment_and_tab_stops():
    assert places("<c>ab</c>\n\ncd") == [("ab", 40, 0), ("cd", 0, 40)]
    assert places("<x:100%,right>ab<y:50%>") == [("ab", 80, 80)]
    assert [x for _, x, _ in places("a b c dddddd e", align="justify")] == [0, 45, 90, 0, 70]


def test_right_to_left_text_is_mirrored_but_for_its_latin_words():
    assert [x for _, x, _ in places("אב a bc")] == [80, 30, 50]
    assert places("a", right_to_left=True) == [("a", 90, 0)]


def test_a_number_and_a_full_stop_take_their_places_among_right_to_left_words():
    found = sorted(places("אב 25 ok."), key=lambda place: place[1])
    assert [text.strip("\u200f") for text, _, _ in found] == [".", "ok", "25", "אב"]


def test_no_line_of_japanese_begins_with_a_full_stop():
    assert [text for text, _, y in places("あ" * 10 + "。い") if y] == ["あ。", "い"]


def test_words_flow_round_a_floating_picture():
    assert places(r"<g:p\|left>abcd efgh") == [("p", 0, 0), ("abcd", 42, 0), ("efgh", 0, 20)]


def test_a_word_wider_than_the_page_is_cut():
    assert places("a" * 16) == [("a" * 10, 0, 0), ("a" * 6, 0, 20)]


def test_pictures_are_layered_and_a_gif_plays_by_its_own_times(tmp_path):
    frames = [Image.new("RGB", (4, 4), colour) for colour in (GREEN, BLUE)]
    frames[0].save(
        tmp_path / "a.gif", save_all=True, append_images=frames[1:], duration=[100, 300], loop=2
    )
    assets = Assets(Folder(tmp_path), None)
    layered = load_file(assets, "box:8x8,red;a.gif@c4,4")
    assert [layered.getpixel((n, n))[:3] for n in (1, 2)] == [RED, GREEN]
    assert load_file(assets, "missing.png") is None
    shown = [load_animation(assets, "a.gif").at(ms) for ms in (0, 150, 450, 900)]
    assert [(frame.getpixel((0, 0))[:3], wait) for frame, wait in shown] == [
        (GREEN, 100),
        (BLUE, 250),
        (GREEN, 50),
        (BLUE, None),
    ]


def test_a_game_reaches_only_the_themes_through_their_name(tmp_path):
    write(tmp_path, {"themes/a.png": "in", "secret": "out", "game/main3.lua": ""})
    assets = Assets(Folder(tmp_path / "game"), tmp_path / "themes")
    names = ["[themes]/a.png", "[themes]/../secret", f"[themes]/{tmp_path}/secret", "../SECRET"]
    assert [assets.read(name) for name in names] == [b"in", None, None, None]


@needs_library
@pytest.mark.parametrize(
    ("theme", "place"),
    [
        ("", (248, 34, 348, 84)),
        ("scr.gfx.mode = fixed\nscr.gfx.h = 27", (273, 34, 323, 59)),
        (
            "scr.gfx.mode = float-bottom-right\nscr.gfx.x = 600\nscr.gfx.w = 150\nscr.gfx.h = 90",
            (650, 40, 750, 90),
        ),
    ],
)
def test_the_theme_places_the_picture(tmp_path, theme, place):
    write(tmp_path, {"theme.ini": theme})
    with begun(stead3(tmp_path, "", 'pic = "box:100x50,red"')) as play:
        assert box_of(screen(play), RED) == place


@needs_library
def test_a_change_of_theme_is_drawn_saved_and_undone(tmp_path):
    change = """theme.gfx.bg "box:800x600,blue"; theme.inv.geom(10, 500, 300, 90)
        theme.inv.color("red", "lime", "red"); theme.set("inv.fnt.size", 40); p "." """
    source = 'require "theme"; obj { nam = "WWW" }; function init() take "WWW" end'
    with begun(stead3(tmp_path, source, acts(change))) as play:
        play.type("1")
        play.load(play.save("here"))
        left, top, right, bottom = box_of(screen(play), GREEN)
        assert 10 <= left < 15 < 100 < right < 310 and 500 < top < bottom < 545
        assert screen(play).getpixel((400, 300)) == BLUE
        play.undo()
        assert not box_of(screen(play), BLUE)
