"""Line breaking and INSTEAD's picture names, with letters that are all ten pixels wide."""

import pytest
from PIL import Image

from moonkeep.core.files import Folder
from moonkeep.drawing.typesetting import Font
from moonkeep.kinds.instead.images import PAPER, load_image
from moonkeep.kinds.instead.layout import lay_out
from moonkeep.kinds.instead.view import Paragraph, Span


@pytest.fixture
def places(tmp_path, monkeypatch):
    monkeypatch.setattr(Font, "width", lambda _, text: 10 * len(text))

    def placed(*spans, align="left"):
        pieces = lay_out(Folder(tmp_path), (Paragraph(spans, align),), 16, 100).pieces
        return [(p.span.image or p.span.text, p.x, p.y) for p in pieces if not p.is_space]

    return placed


def test_a_link_keeps_its_comma(places):
    spans = Span("abcde "), Span("link", link=1), Span(", x")
    assert places(*spans) == [("abcde", 0, 0), ("link", 0, 24), (",", 40, 24), ("x", 60, 24)]


def test_alignment_tab_stops_and_right_to_left_text(places):
    assert places(Span("ab"), align="center") == [("ab", 40, 0)]
    assert places(Span(tab=100, percent=True, side="right"), Span("ab")) == [("ab", 80, 0)]
    assert places(Span("אב ג")) == [("אב", 80, 0), ("ג", 60, 0)]


def test_words_flow_round_a_floating_picture(places):
    found = places(Span(image="box:42x20", side="left"), Span("abcd efgh"))
    assert found == [("box:42x20", 0, 0), ("abcd", 50, 0), ("efgh", 0, 24)]


def test_a_word_wider_than_the_page_is_cut(places):
    assert places(Span("a" * 16)) == [("a" * 10, 0, 0), ("a" * 6, 0, 24)]


def test_pictures_are_layered_and_ink_gets_paper(tmp_path):
    ink = Image.new("RGBA", (4, 4))
    ink.putpixel((0, 0), (0, 0, 0, 255))
    ink.save(tmp_path / "ink.png")
    assets = Folder(tmp_path)
    layered = load_image(assets, "box:8x8,red;ink.png@c4,4")
    assert [layered.getpixel((n, n))[:3] for n in (1, 2)] == [(255, 0, 0), (0, 0, 0)]
    assert load_image(assets, "ink.png").getpixel((1, 1)) == PAPER
    assert load_image(assets, "pad:1 2,ink.png").size == (8, 6)
    assert load_image(assets, "missing.png") is None
