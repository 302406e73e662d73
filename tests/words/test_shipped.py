"""Moonkeep's own catalogues. `python -m moonkeep.tools.translate` updates them."""

import ast
import re
from functools import cache

import pytest

from docs.pages import ROOT
from moonkeep.core import messages, words
from moonkeep.core.catalogue import PLACEHOLDER, fits
from moonkeep.core.messages import tr_message
from moonkeep.tools.translate import own
from moonkeep.tools.translate.po import forms_of, key_of, read_po
from moonkeep_db import Store, StoreError
from support import kit_game, write
from words.translating import HEADER, playing_in

marked = cache(own.marked)


@pytest.mark.parametrize("language", ["es", "fr", "de", "ru", "ja"])
@pytest.mark.parametrize("domain", own.DOMAINS)
def test_a_catalogue_is_whole(domain, language):
    po = read_po(words.shipped_path(domain, language))
    assert "Model-translated" in po.header
    assert {key_of(it) for it in po.translated_entries()} == {it.key for it in marked(domain)}
    forms = ((form, it) for it in po for form in forms_of(it))
    assert [form for form, it in forms if not fits(form, it.msgid, it.msgid_plural or None)] == []


@pytest.mark.slow
def test_each_listed_message_is_still_written_somewhere():
    def strings(path):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        return (str(it.value) for it in nodes if isinstance(it, ast.Constant))

    python = [*ROOT.glob("db/moonkeep_db/*.py"), *ROOT.glob("host/moonkeep/core/*.py")]
    written = [it for path in python if path.name != "messages.py" for it in strings(path)]
    written += (path.read_text("utf-8") for path in ROOT.glob("lua/moonkeep/kit/**/*.lua"))
    source = "\n".join(written)
    for template in (*messages.SENTENCES, *messages.PARTS):
        # The store words a count apart from the rest.
        pieces = PLACEHOLDER.split(re.sub("^.* (?=restored from {)", "", template))[::2]
        assert [it for it in pieces if it.strip(' .:"') not in source] == []


def test_the_stores_errors_are_translated_but_not_the_players_words():
    words.use("de")
    with pytest.raises(StoreError) as error:
        Store(None, "test").find("Could not save. Why")
    assert tr_message(str(error.value)) == (
        "Es gibt keinen Spielstand „Could not save. Why“: Dieses Spiel hat noch keine."
    )
    full = "Could not save: the disk is full. Odd. Free some space and try again.\nmain.lua:1: x"
    assert tr_message(full) == (
        "Speichern fehlgeschlagen: Der Datenträger ist voll. Odd. "
        "Gib Speicherplatz frei und versuche es erneut.\nmain.lua:1: x"
    )


def test_a_game_rewords_the_menu_only_on_purpose(tmp_path):
    entries = 'msgid "Log"\nmsgstr "Kłoda"\n\nmsgctxt "menu"\nmsgid "Load"\nmsgstr "Wczytaj"\n'
    with playing_in(write(kit_game(tmp_path), {"lang/pl.po": HEADER + entries}), "pl"):
        assert (words.tr("Log"), words.tr("Load")) == ("Log", "Wczytaj")
