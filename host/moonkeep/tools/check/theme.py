"""What is wrong in a game's theme.toml."""

from collections.abc import Iterator, Sequence

from moonkeep.core.errors import GameError, did_you_mean
from moonkeep.core.game import Game
from moonkeep.drawing.theme import Problem, Theme, theme_of
from moonkeep.drawing.theme.document import Document
from moonkeep.drawing.theme.model import FILE
from moonkeep.drawing.theme.reading import document_in
from moonkeep.tools.check.report import Finding, Place


def theme_findings(game: Game, verbs: Sequence[str] | None) -> Iterator[Finding]:
    """`verbs` are the game's, where they are known."""
    try:
        theme = theme_of(game)
    except GameError as error:
        yield Finding("bad-asset", Place("game.toml"), str(error).removeprefix("game.toml: "))
        return
    problems, interface = list(theme.problems), theme.interface
    has_names = theme.title.music or interface.verbs or interface.icons
    if has_names and (document := document_in(game.kind.home(game))):
        problems += _music(game, theme, document)
        problems += () if verbs is None else _verbs(theme, verbs, document)
    for line, message in sorted(problems, key=lambda problem: problem.line or 0):
        yield Finding("bad-theme", Place(FILE, line), message)


def _music(game: Game, theme: Theme, document: Document) -> Iterator[Problem]:
    if name := theme.title.music:
        from moonkeep.ui import sounds

        try:
            with sounds.silent_mixer():
                sounds.length_of(game.assets.asset(name), name)
        except GameError as error:
            yield Problem(document.line_of(("title", "music")), f"title.music: {error}")


def _verbs(theme: Theme, known: Sequence[str], document: Document) -> Iterator[Problem]:
    for key, names in (("verbs", theme.interface.verbs), ("icons", theme.interface.icons)):
        for name in names:
            if name not in known:
                advice = (
                    did_you_mean(name, known) or f' Declare it in main.lua: Verb "{name}" {{}}.'
                )
                line = document.line_of(("interface", key, name))
                yield Problem(line, f'interface.{key}: no verb "{name}".{advice}')
