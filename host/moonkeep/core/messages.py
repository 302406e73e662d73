"""Translates the news and errors that reach a player from layers that know no language.

The store and the drivers write English, which logs and tools keep. A front looks each of its
sentences up here, just before it shows them.
"""

import re
from collections.abc import Sequence
from functools import cache

from moonkeep.core import words
from moonkeep.core.catalogue import PLACEHOLDER
from moonkeep.core.words import mark, tr

# The first that fits is taken, so the more particular come first.
SENTENCES = (
    mark("Could not save."),
    mark("Could not undo."),
    mark("The game does not allow saving here."),
    mark("This game has no undo."),
    mark("There is nothing to undo."),
    mark('Could not load "{title}": {cause}.'),
    mark('Could not load "{title}", which is untouched.'),
    mark("Could not import {path}: {cause}."),
    mark("Could not {doing}: {cause}."),
    mark("It is not a whole save."),
    mark("The game cannot go on from it:"),
    mark("The save is untouched."),
    mark("Your saves are untouched."),
    mark("Your earlier saves are untouched."),
    mark("Your other saves are untouched."),
    mark("It was left untouched."),
    mark("Nothing was deleted."),
    mark("Nothing was changed."),
    mark("Update the game to load it."),
    mark("Update Moonkeep to use it."),
    mark("Open it with that game."),
    mark("Choose it again."),
    mark("Choose another."),
    mark("Choose another name."),
    mark("Choose another file."),
    mark("Choose one of them."),
    mark("Choose a shorter one."),
    mark("Free some space and try again."),
    mark("Close that program and try again."),
    mark("Allow reading and writing there and try again."),
    mark("Allow writing there and try again."),
    mark("Check that it is connected and not full."),
    mark("Check that it is a file, and that its folder is not read-only."),
    mark("Check its folder and try again."),
    mark("They hold until you quit."),
    mark('There is no save "{title}": this game has no saves yet.'),
    mark('There is no save "{title}".'),
    mark("There is no save {id} any more."),
    mark('Did you mean "{name}"?'),
    mark("Give an id or a title."),
    mark("A title can have at most {n} characters."),
    mark('The save "{title}" is damaged and cannot be used.'),
    mark('The save "{title}" was damaged, and was restored from the last good copy.'),
    mark("The save file was damaged."),
    mark("It was set aside as {path}."),
    mark("The damaged file was set aside as {path}."),
    mark("No save could be restored from it or from a last good copy."),
    mark("Another running copy of the game has restored it."),
    mark("1 save was restored from {cause}; the newest may be missing."),
    mark("{n} saves were restored from {cause}; the newest may be missing."),
    mark(
        "The save file was missing, so its last good copy was restored; "
        "the newest saves may be missing."
    ),
    mark("To start afresh, remove both {path} and {copy}."),
    mark("The save file has been replaced by another, which may lack some saves."),
    mark("Those from before are in {path}, and `moonkeep saves merge` brings them in."),
    mark("{path} is another program's database, not a file of Moonkeep saves."),
    mark("{path} was written by a newer Moonkeep (format {found}; this one reads {known})."),
    mark("{path} belongs to the game {other}, not to {own}."),
    mark("The game has changed since this was saved, so it goes on from the start of that turn."),
    mark("The game has changed since this was saved, so what was under way is cut short."),
    mark('This version of the game has no room "{old}", so you are back in "{new}".'),
    mark("This version of the game no longer has {list}."),
    mark("What was saved for them is kept."),
    mark("This room may not be as you left it."),
    mark("The game goes on without a script:"),
    mark("The game did not answer for {n} seconds, so it was stopped."),
    mark("The game needed over {n} MB of memory, so it was stopped."),
    mark("That line has over {n} characters, so it was passed over."),
    mark("No game is under way."),
)
# What may stand for {doing} and {cause}.
PARTS = (
    mark("save"),
    mark("autosave"),
    mark("load"),
    mark("undo"),
    mark("export"),
    mark("delete"),
    mark("rename"),
    mark("open the saves"),
    mark("list the saves"),
    mark("keep the settings"),
    mark("the disk is full"),
    mark("the disk reported an error"),
    mark("another program is holding {path}"),
    mark("permission was denied, so {path} or its folder is read-only or cannot be read"),
    mark("{path} or its folder is read-only"),
    mark("{path} cannot be opened"),
    mark("{path} exists, and is not an exported save"),
    mark("it is not an exported save, or it was damaged on the way"),
    mark("it is from a newer version of {game} ({version})"),
    mark("it has been saved over or restored since it was listed"),
    mark("the game has changed too much"),
    mark("the game does not allow taking that back"),
    mark("no game is under way"),
    mark("the last good copy"),
    mark("what could still be read"),
)
_LONGEST = 2000
_SENTENCE = re.compile(r".*?(?:[.?!](?=\s)|$)", re.MULTILINE)


def tr_message(message: str) -> str:
    """A sentence that is not listed here, such as a script's error, stays as it is."""
    if words.language() == words.SOURCE_LANGUAGE or len(message) > _LONGEST:
        return message
    shown = ""
    while rest := message.lstrip():
        sentence, length = _translated(rest, SENTENCES, r"(?=\s|\Z)") or _untranslated(rest)
        shown, message = shown + message[: -len(rest)] + sentence, rest[length:]
    return shown + message


def _translated(text: str, templates: Sequence[str], ending: str) -> tuple[str, int] | None:
    """The translation of what the text begins with, and how much of the text that is."""
    for template in templates:
        if found := _pattern(template, ending).match(text):
            values = found.groupdict()
            for name in {"doing", "cause"} & set(values):
                values[name] = (_translated(values[name], PARTS, r"\Z") or [values[name]])[0]
            return tr(template, **values), found.end()
    return None


def _untranslated(text: str) -> tuple[str, int]:
    sentence = _SENTENCE.findall(text)[0]
    return sentence, len(sentence)


@cache
def _pattern(template: str, ending: str) -> re.Pattern[str]:
    """Only a title or a cause, which may quote one, can run over the end of a sentence."""
    pieces = PLACEHOLDER.split(template)
    pieces[::2] = map(re.escape, pieces[::2])
    pieces[1::2] = (
        f"(?P<{name}>.+?)" if name in ("title", "cause") else rf"(?P<{name}>(?:(?!\. ).)+?)"
        for name in pieces[1::2]
    )
    return re.compile("".join(pieces) + ending)
