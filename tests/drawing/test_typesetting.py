import random
import unicodedata

import pytest
from PIL import ImageChops

from moonkeep.drawing import fonts
from moonkeep.drawing.lines import break_lines, is_right_to_left
from moonkeep.drawing.shaping import shape
from moonkeep.drawing.typesetting import Font, forget_faces

WHITE = (255, 255, 255)
FACES = [fonts.REGULAR, fonts.MONO, fonts.REGULAR.with_name("NotoSansHebrew-Regular.ttf")]
HEBREW = str.maketrans("ABCDEFGH", "אבגדהוזח")
LATIN = {hebrew: latin for latin, hebrew in HEBREW.items()}


def as_seen(text, font):
    """The characters from left to right, with capitals for Hebrew letters."""
    places = zip(map(min, font.spans(text)), text, strict=True)
    seen = (letter for _, letter in sorted(places) if unicodedata.category(letter) != "Cf")
    return "".join(seen).translate(LATIN)


def glyphs(text, language="en"):
    runs = shape(text, fonts.REGULAR, language).runs
    return [(run.face, glyph.id) for run in runs for glyph in run.glyphs]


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
    assert len(glyphs("🇯🇵")) == 1


def test_a_games_own_font_may_be_overwritten_while_it_is_in_use(tmp_path):
    font = Font(40, tmp_path / "own.ttf")
    font.face.write_bytes(fonts.REGULAR.read_bytes())
    font.width("a")
    font.face.write_bytes(b"")
    assert font.render("illicit", WHITE) == Font(40).render("illicit", WHITE)
    font.face.write_bytes(fonts.MONO.read_bytes())
    forget_faces()
    assert font.width("illicit") == Font(40, fonts.MONO).width("illicit")


def test_text_is_kerned():
    font = Font(100)
    assert font.width("To") < font.width("T") + font.width("o") - 3


@pytest.mark.parametrize("face", FACES, ids=lambda face: face.stem)
@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("ABC DE.", ".ED CBA"),
        ("AB 25 CD", "DC 25 BA"),
        ("AB moon keep CD!", "!DC moon keep BA"),
        ("AB 1.5 2 CD", "DC 2 1.5 BA"),
        ("lee said: AB, CD! so", "lee said: DC ,BA! so"),
        ("AB (moon) keep", "keep )moon( BA"),
        ("ab \u2067CD!\u2069 ef", "ab !DC ef"),
    ],
)
def test_text_runs_in_the_order_of_the_bidirectional_algorithm(typed, seen, face):
    assert as_seen(typed.translate(HEBREW), Font(40, face)) == seen


def test_brackets_are_mirrored():
    assert glyphs("א (ב)")[0] == glyphs("(")[0]


def test_in_a_hebrew_game_a_sentence_may_begin_with_a_latin_name():
    text = "lee: AB.".translate(HEBREW)
    assert as_seen(text, Font(40, language="he")) == ".BA :lee"
    assert as_seen(text, Font(40, language="en")) == "lee: BA."
    assert as_seen("lee: ab.", Font(40, language="he")) == "lee: ab."


def test_a_wrapped_line_runs_as_it_does_in_its_paragraph():
    font, text = Font(40), "AB one two, three four. CD".translate(HEBREW)
    lines = font.wrap(text, font.width("three four. CD"))
    assert [as_seen(line, font) for line in lines] == ["one two, BA", "DC .three four"]
    assert all(map(is_right_to_left, lines))


def test_a_right_to_left_paragraph_is_aligned_right():
    block = Font(20).paragraph("אבגדהוזח\nא", WHITE, (500, 500), centred=False)
    left, *_ = block.crop((0, block.height // 2, *block.size)).getbbox()
    assert left > block.width * 0.75


def test_arabic_letters_join():
    alone, joined = glyphs("ع"), glyphs("ععع")
    assert len({*joined, *alone}) == 4


@pytest.mark.parametrize("text", ["جميع", "شكراً"])
def test_the_line_leaves_room_for_arabic(text):
    mask = Font(60).render(text, WHITE).getchannel("A")
    edges = [mask.crop((0, y, mask.width, y + 1)) for y in (0, mask.height - 1)]
    assert sum(ImageChops.lighter(*edges).tobytes()) < 255 * 12


@pytest.mark.parametrize(
    ("text", "language", "face"),
    [
        ("「鍵を取った……」", "en", "ja"),
        ("这是门的钥匙。直角", "en", "zh"),
        ("这是门的钥匙。直角", "ja", "zh"),
        ("直角", "ja", "ja"),
        ("直角", "zh", "zh"),
        ("直角입니다", "en", "ko"),
    ],
)
def test_a_sentence_has_one_face_by_its_language(text, language, face):
    assert {used for used, _ in glyphs(text, language)} == {fonts.CJK_FACES[face]}


@pytest.mark.parametrize("columns", range(4, 12))
def test_no_line_begins_with_closing_punctuation_or_ends_with_opening(columns):
    lines = break_lines("老人は、「この扉はちょっと開かない。」と言った！", columns, len)
    assert len(lines) > 2 and max(map(len, lines)) <= columns
    assert not any(line[0] in "、。」！っょ" or line[-1] == "「" for line in lines)


def test_a_long_word_begins_a_line_and_the_next_word_follows_its_end():
    assert break_lines("a bcdefgh i", 5, len) == ["a ", "bcdef", "gh i"]


def test_a_line_breaks_at_no_fixed_space_and_inside_no_letter():
    assert break_lines("a 10\u00a0kg", 5, len) == ["a ", "10\u00a0kg"]
    assert break_lines("e\u0301" * 3, 3, len) == ["e\u0301"] * 3


@pytest.mark.parametrize("text", ["A line that goes on and on", "جملة تستمر وتستمر بلا نهاية"])
def test_a_shortened_line_fits(text):
    font = Font(20)
    short = font.shorten(text, 100)
    assert short.endswith("…") and 80 < font.width(short) <= 100


def test_missing_letters_are_those_that_no_shipped_font_has():
    assert fonts.missing_letters("é e\u0301 月\u200c\n\u3000ע ก🍎\ufe0fก") == ["ก", "🍎"]


@pytest.mark.slow
def test_any_text_can_be_set():
    pieces = [*"aא(ع)1 .月」\u0301\u064e\u200d\u202e\u2067\u2069\u202c\n\r\0\x1c\ud800\ufe0f🍎क्"]
    for seed in range(150):
        dice = random.Random(seed)
        text = "".join(dice.choices(pieces, k=dice.randrange(30)))
        font = Font(14, dice.choice(FACES), dice.choice(["en", "ar", "ja"]))
        assert len(font.spans(text)) == len(text), seed
        assert font.paragraph(text, WHITE, (80, 900), dice.random() < 0.5).width <= 90, seed
        assert font.width(font.shorten(text, 60)) <= 60, seed
