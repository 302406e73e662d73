"""theme.toml as people write it, mistakes and all."""

import random
import re
from dataclasses import fields

import pytest
from PIL import Image

from check.checking import checked, game
from docs.pages import BLOCK, listed_under, page
from moonkeep.drawing.colours import CLEAR, LEGIBLE, contrast
from moonkeep.drawing.theme import Theme, palette, reading, theme_of
from moonkeep.kinds.registry import open_game
from support import kit_game
from theme.themes import INK, LIGHT, PAPER, paint_parts, read, themed


def look(theme):
    return {one.name: getattr(theme, one.name) for one in fields(Theme) if one.name != "problems"}


def test_no_theme_and_an_empty_one_are_moonkeeps_own_look(tmp_path):
    own = look(Theme(size=(320, 180)))
    assert look(theme_of(open_game(kit_game(tmp_path / "bare")))) == own
    assert look(read(tmp_path / "empty", "\n# Nothing yet\n")) == own


@pytest.mark.parametrize(
    ("name", "encode"),
    [
        ("theme.toml", lambda text: text.encode("utf-8-sig")),
        ("theme.toml", lambda text: text.replace("\n", "\r\n\r\n").encode()),
        ("Theme.TOML", lambda text: text.replace("verb-bar", "Verb Bar").encode()),
    ],
    ids=["bom", "crlf", "case"],
)
def test_a_file_as_an_editor_saves_it_reads_the_same(tmp_path, name, encode):
    theme = read(tmp_path, encode(LIGHT + '[interface]\nstyle = "verb-bar"\n'), name=name)
    assert (theme.background, theme.text, theme.interface.style) == (PAPER, INK, "verb-bar")
    assert theme.problems == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[colors]\ntxet = "red"', 'unknown key "txet" in [colors]. Did you mean "text"?'),
        ("\n[colours]", 'Did you mean "colors"?'),
        ('\naccent = "red"', "It belongs under [colors]."),
        ('[colors]\naccent = "ivroy"', 'Did you mean "ivory"?'),
        ("[colors]\naccent = #ff0000", "Put text and colours in quotes"),
        ("[colors]\naccent = “red”", "Use straight quotes"),
        ('[interface]\nstyle = "verb-con"', 'Did you mean "verb-coin"?'),
        ("[interface]\nheight = 5000", "from 30 to 90"),
        ("[inventory]\nsize = 0", "from 9 to 45"),
        ("[speech]\nscale = nan", "from 0.6 to 1.6"),
        ("[fonts]\nscale = 40", "from 0.7 to 2"),
        ('[fonts]\nmenu = "broken.ttf"', "is no TrueType or OpenType file"),
        ('[fonts]\nmenu = "gone.ttf"', "gone.ttf"),
        ('[title]\nlogo = "../main.lua"', "title.logo"),
        ('[title]\nbackground = "broken.png"', "broken.png"),
        ('[frames]\npanel = "noise.png"', "words cannot be read"),
        ('[frames]\nbutton = "noise.png"', "words cannot be read"),
        ('[frames]\ncard = { image = "rim.png", border = 6 }', "leaves no middle"),
        ("[frames]\ncard = { border = 2 }", "needs a picture"),
        ('[frames]\ncard = "long.png"', "over 1024 pixels"),
        ('[cursors]\nnormal = "clear.png"', "wholly transparent"),
        ('[cursors]\nnormal = "night.png"', "could not be seen"),
        ('[cursors]\nnormal = { image = "rim.png", hotspot = [12, 0] }', "outside its picture"),
        ('[cursors]\nbusy = { image = "rim.png", crop = [6, 0, 7, 6] }', "runs off its picture"),
        ('[cursors]\nbusy = { image = "rim.png", crop = [0, 0, 0, 6] }', "[x, y, width, height]"),
        ("[credits]\nStory = 3", "must be text"),
        (b"\n# caf\xe9", "Save it as UTF-8"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_changes_nothing(tmp_path, text, words):
    theme = read(tmp_path, text)
    ((line, message),) = theme.problems
    assert line == 2
    assert words in message
    assert look(theme) == look(Theme(size=(320, 180)))


def test_a_cursor_is_cropped_from_a_sheet_of_any_size(tmp_path):
    entry = '{ image = "sheet.png", crop = [1500, 2, 12, 8], hotspot = [3, 1] }'
    folder = themed(tmp_path, f"[cursors]\nbusy = {entry}")
    sheet = Image.new("RGB", (2000, 12), INK)
    sheet.paste(PAPER, (1500, 2, 1512, 10))
    sheet.save(folder / "assets/sheet.png")
    cursor = theme_of(open_game(folder)).cursors["busy"]
    assert cursor.image.convert("RGB").getcolors() == [(12 * 8, PAPER)]
    assert cursor.hotspot == (3, 1)


def test_the_rest_of_a_theme_holds_beside_a_mistake(tmp_path):
    theme = read(tmp_path, LIGHT + 'acent = "red"\n')
    assert (theme.background, len(theme.problems)) == (PAPER, 1)


def test_a_lit_frame_must_differ_from_the_unlit(tmp_path):
    theme = read(tmp_path, '[frames]\nbutton = "rim.png"\nbutton_lit = "rim.png"')
    assert (list(theme.frames), theme.problems[0].line) == (["button"], 3)


def test_any_colours_at_all_leave_the_menu_readable():
    dice = random.Random(1)
    for _ in range(60):
        choices = [tuple(dice.randrange(256) for _ in range(3)) for _ in range(3)]
        names = dice.sample(palette.NAMES, dice.randint(1, len(palette.NAMES)))
        colours = palette.palette({name: dice.choice(choices) for name in names}, lambda *_: None)
        for ground in palette.GROUNDS:
            assert contrast(colours["text"], colours[ground]) >= CLEAR
        for ink in ("dim", "accent", "danger", "good"):
            assert contrast(colours[ink], colours["panel"]) >= LEGIBLE
            assert contrast(colours[ink], colours["background"]) >= LEGIBLE


@pytest.mark.slow
def test_check_gives_each_finding_its_file_and_line(tmp_path):
    theme = '[title]\nmusic = "broken.ogg"\n[interface]\nverbs = ["psuh"]\nstlye = "verb-bar"\n'
    paint_parts(tmp_path / "assets")
    findings = checked(game(tmp_path, main='Verb "push" {}', files={"theme.toml": theme})).findings
    assert [(it.kind, str(it.place)) for it in findings] == [
        ("bad-theme", f"theme.toml:{line}") for line in (2, 4, 5)
    ]
    assert 'Did you mean "push"?' in findings[1].message


@pytest.mark.slow
def test_check_knows_verbs_whose_names_are_worked_out(tmp_path):
    main = 'for _, name in ipairs { "push" } do Verb(name) {} end'
    theme = '[interface]\nverbs = ["look", "push", "pull"]\n'
    findings = checked(game(tmp_path, main=main, files={"theme.toml": theme})).findings
    assert [it.message.split(".")[1] for it in findings] == ['verbs: no verb "pull"']


@pytest.mark.slow
def test_the_manuals_examples_have_no_mistakes(tmp_path):
    examples = [text for language, text in BLOCK.findall(page("theme.md")) if language == "toml"]
    for number, text in enumerate(examples):
        assets = themed(tmp_path / str(number), text) / "assets"
        for name in re.findall(r'"(\w+\.(?:png|ttf|ogg))"', text):
            source = assets / ("mono.ttf" if name.endswith("ttf") else "rim.png")
            if name.endswith("png"):
                Image.open(source).resize((24, 24), Image.Resampling.NEAREST).save(assets / name)
            else:
                (assets / name).write_bytes(source.read_bytes())
        assert theme_of(open_game(assets.parent)).problems == [], text
    assert len(examples) > 5


@pytest.mark.parametrize("table", [name for name in reading.TABLES if name != "credits"])
def test_the_manual_lists_every_key(tmp_path, table):
    ((_, message),) = read(tmp_path, f"[{table}]\nzzzzzzzz = 1").problems
    keys = message.partition("The keys are ")[2].rstrip(".").split(", ")
    assert sorted(listed_under(rf"`\[{table}\]`", "theme.md")) == sorted(keys)
