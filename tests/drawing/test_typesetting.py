import pytest

from moonkeep.drawing import fonts
from moonkeep.drawing.lines import break_lines, shaped_by_hand
from moonkeep.drawing.typesetting import Font

WHITE = (255, 255, 255)


@pytest.mark.parametrize("character", "éЖ月한אع")
def test_each_script_finds_a_face_that_has_it(character):
    assert Font(20).render(character, WHITE) != Font(20).render("\U0010fffd", WHITE)


def test_emoji_are_drawn_in_colour_at_the_size_of_the_text():
    if not fonts.emoji_face():
        pytest.skip("fonts-noto-color-emoji is not installed")
    apple = Font(20).render("🍎", WHITE)
    red, green, *_ = apple.getpixel((apple.width // 2, apple.height // 2))
    assert red > 2 * green
    assert 16 < apple.width < 32


def test_a_long_word_begins_a_line_and_the_next_word_follows_its_end():
    assert break_lines("a bcdefgh i", 5, len) == ["a ", "bcdef", "gh i"]


def test_a_shortened_line_fits():
    font = Font(20)
    short = font.shorten("A line that goes on and on", 100)
    assert short.endswith("…") and 80 < font.width(short) <= 100


def test_right_to_left_text_is_legible_where_pillow_cannot_shape_it():
    assert shaped_by_hand("שלום") == "םולש"
    # From the right: initial meem, final reh, initial hah, medial beh, final alef.
    assert shaped_by_hand("مرحبا") == "\ufe8e\ufe92\ufea3\ufeae\ufee3"
