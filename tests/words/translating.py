"""Extracts, translates and voices small games."""

import csv
import io
import wave

import polib
from typer.testing import CliRunner

from moonkeep.cli import app
from moonkeep.core.languages import choose_language
from moonkeep.kinds.registry import open_game
from moonkeep.tools.translate.findings import words_findings
from support import playing, write

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def extract(game, language="es"):
    assert command("translate", game, language).exit_code == 0
    return polib.pofile(str(game / "lang" / f"{language}.po"))


def translate(game, translations, language="es"):
    """As an editor would. A list is a plural's forms."""
    po = extract(game, language)
    for text, translation in translations.items():
        if isinstance(translation, list):
            po.find(text).msgstr_plural = dict(enumerate(translation))
        else:
            po.find(text).msgstr = translation
    po.save()
    return game


def playing_in(game, language, store=None):
    play = playing(game, store)
    assert choose_language(play.game, language) == []
    play.new_game()
    return play


def script(game, *options):
    return list(csv.DictReader(io.StringIO(command("script", game, *options).stdout)))


def record(game, file, seconds, language="en"):
    """Writes a silent clip, and gives its name as an asset."""
    data, name = io.BytesIO(), f"voice/{language}/{file.removesuffix('.ogg')}.wav"
    with wave.open(data, "wb") as clip:
        clip.setparams((1, 2, 8000, 0, "NONE", ""))
        clip.writeframes(bytes(round(seconds * 8000) * 2))
    write(game, {f"assets/{name}": data.getvalue()})
    return name


def findings(game):
    opened = open_game(game)
    return list(words_findings(opened))
