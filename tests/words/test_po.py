"""PO files, as `translate` writes them and as translators hand them back."""

import shutil
import subprocess

import pytest

from moonkeep.core.catalogue import read_catalogue
from moonkeep.core.errors import GameError
from support import kit_game, scripted, write
from words.translating import HEADER, command, extract, findings, translate

DOOR = 'Thing "door" {{ look = "{}", use = "It is stuck." }}'
COINS = 'say(phrase("{n} coin", "{n} coins", { n = 5 }))'
needs_gettext = pytest.mark.skipif(not shutil.which("msgfmt"), reason="needs GNU gettext")

POEDIT = r"""# A translator's heading.
msgid ""
msgstr ""
"Language: pl\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 "
"|| n%100>14) ? 1 : 2);\n"
"X-Generator: Poedit 3.4\n"

# Mind the rhyme.
#: rooms/quay.lua:1
msgid ""
"A \"very\" old "
"door."
msgstr ""
"\"Bardzo\" stare "
"drzwi."

#, fuzzy
#| msgid "It sticks."
msgid "It is stuck."
msgstr "Zacina się."

msgid "{n} coin"
msgid_plural "{n} coins"
msgstr[0] "{n} moneta"
msgstr[1] "{n} monety"
msgstr[2] "{n} monet"

#~ msgid "Gone."
#~ msgstr "Nie ma."
"""


@pytest.mark.parametrize(
    "data",
    [
        POEDIT.encode(),
        POEDIT.replace("\n", "\r\n").encode("utf-8-sig"),
        POEDIT.replace("\n", "\r").encode(),
        POEDIT.replace("UTF-8", "ISO-8859-2").encode("iso-8859-2"),
    ],
    ids=["plain", "Windows", "CR", "legacy"],
)
def test_a_file_as_poedit_saves_it_is_read_and_kept(tmp_path, data):
    scripted(tmp_path, COINS, quay=DOOR.format('A \\"very\\" old door.'))
    path = write(tmp_path, {"lang/PL.po": data}) / "lang/PL.po"
    before = read_catalogue(path)
    assert before.find('A "very" old door.') == '"Bardzo" stare drzwi.'
    assert before.find("It is stuck.") is before.find("Gone.") is None
    forms = [before.find_plural("{n} coin", "{n} coins", n) for n in (1, 22, 12)]
    assert forms == ["{n} moneta", "{n} monety", "{n} monet"]
    command("translate", tmp_path, "pl")
    assert read_catalogue(path).messages == before.messages
    kept = ("heading.", "Poedit 3.4", "# Mind the rhyme.", '#| msgid "It sticks."', "się", "Nie ma")
    assert [it for it in kept if it not in path.read_text("utf-8")] == []


@needs_gettext
@pytest.mark.parametrize("language", ["es", "ru", "ja", "ar", "pt_BR", "tlh"])
def test_msgfmt_accepts_what_is_written(tmp_path, language):
    odd = r'say "Tab\t, \"quote\", \\, 100%, {braces}, {, \u{2028}\r\n" say "\nNew" say "a\0b"'
    po = extract(scripted(tmp_path, COINS, odd), language)
    for entry in po:
        entry.msgstr = "" if entry.msgid_plural else entry.msgid
        entry.msgstr_plural = dict.fromkeys(entry.msgstr_plural, entry.msgid_plural)
    po.save()
    assert len(extract(tmp_path, language).translated_entries()) == len(po)
    checking = ["msgfmt", "--check", "-o", tmp_path / "out.mo", po.fpath]
    result = subprocess.run(checking, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_a_second_extraction_changes_nothing(tmp_path):
    translate(kit_game(tmp_path, quay=DOOR.format("An old door.")), {"door": "puerta"})
    extract(tmp_path)
    before = (tmp_path / "lang/es.po").read_bytes()
    assert extract(tmp_path).find("door").msgstr == "puerta"
    assert (tmp_path / "lang/es.po").read_bytes() == before


def test_a_reworded_line_is_fuzzy_and_a_cut_one_comes_back(tmp_path):
    def with_line(text, blank_lines=0):
        return kit_game(tmp_path, quay="\n" * blank_lines + DOOR.format(text))

    translate(with_line("An old oak door."), {"An old oak door.": "Una puerta vieja."})
    entry = extract(with_line("A very old oak door.", 1)).find("A very old oak door.")
    assert (entry.fuzzy, entry.msgstr) == (True, "Una puerta vieja.")
    assert entry.previous_msgid == "An old oak door."
    assert extract(with_line("Nothing like it was.", 2)).find("Nothing like it was.").msgstr == ""
    entry = extract(with_line("An old oak door.")).find("An old oak door.")
    assert (entry.fuzzy, entry.msgstr) == (False, "Una puerta vieja.")


def test_a_language_that_moonkeep_lacks_gets_its_words_too(tmp_path):
    game = kit_game(tmp_path)
    assert extract(game, "pl").find("Load", msgctxt="menu")
    assert extract(game, "pl").find("I can't take that.")
    assert not extract(game, "de").find("I can't take that.")


@pytest.mark.parametrize(
    ("entry", "line"),
    [
        ('msgid "a"\nmsgstr "no end\n', 5),
        ('msgid "a"\nmsgstr "a "quote" in it"\n', 5),
        ('msgid "a"\nmsgstr "b"\n<<<<<<< HEAD\n', 6),
        ('msgid "a"\nmsgid "b"\nmsgstr "c"\n', 5),
    ],
)
def test_a_broken_file_names_its_line_and_is_left_alone(tmp_path, entry, line):
    game = write(kit_game(tmp_path), {"lang/es.po": HEADER + entry})
    with pytest.raises(GameError, match=rf"^lang/es\.po:{line}: "):
        command("translate", game, "es")
    assert (game / "lang/es.po").read_text() == HEADER + entry
    assert [(it.kind, str(it.place)) for it in findings(game)] == [
        ("bad-translation", f"lang/es.po:{line}")
    ]


@pytest.mark.parametrize("name", ["../es", "en"])
def test_a_name_that_is_no_other_language_writes_nothing(tmp_path, name):
    assert command("translate", kit_game(tmp_path), name).exit_code == 2
    assert not (tmp_path / "lang").exists()


def test_check_lists_what_a_translation_lacks(tmp_path):
    def with_lines(*lines):
        return scripted(tmp_path, " ".join(f"say({line})" for line in lines))

    hello = 'phrase("Hello, {name}.", { name = 1 })'
    whole = {"Test": "T", "ines": "i", "quay": "q", "Hello, {name}.": "Hola, {name}."}
    whole |= {"The tide is out.": "Baja.", "Cut.": "Corte.", "Left.": "Queda."}
    assert (
        findings(translate(with_lines(hello, '"The tide is out."', '"Cut."', '"Left."'), whole))
        == []
    )
    with_lines(hello, '"The tide is far out."', '"Cut."', '"Left."')
    translate(tmp_path, {"Hello, {name}.": "Hola, {nombre}.", "Left.": "", "quay": "ᬅᬓ"})
    found = {
        it.message: it.kind
        for it in findings(with_lines(hello, '"The tide is far out."', '"Left."', '"New."'))
    }
    wanted = {
        "must be: {name}": "bad-translation",
        '"The tide is far out." is fuzzy': "fuzzy",
        '"Left." has no translation': "untranslated",
        '"New." is not in lang/es.po': "untranslated",
        '"Cut." is no longer': "stale",
        "lacks ᬅ ᬓ": "missing-letters",
    }
    assert {it: kind for it in wanted for text, kind in found.items() if it in text} == wanted
    assert len(found) == len(wanted)


def test_check_lists_only_the_first_of_many_untranslated_lines(tmp_path):
    extract(scripted(tmp_path, " ".join(f'say "Line {n}."' for n in range(30))))
    printed = command("check", tmp_path, "--random", 0).stdout
    assert printed.count("has no translation") == 10
    assert f"And {len(findings(tmp_path)) - 10} more of the kind [untranslated]" in printed
