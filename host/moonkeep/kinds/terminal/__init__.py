"""Lua programs that were written for a terminal."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from PIL.Image import Image

from moonkeep.core.events import Event
from moonkeep.core.files import Folder
from moonkeep.core.game import Game, Options
from moonkeep.core.playthrough import Playthrough
from moonkeep.kinds.ported import Ported
from moonkeep.kinds.ported.guessing import typed_commands
from moonkeep.kinds.terminal import naming
from moonkeep_db import Slot

CHARACTERS_COMPARED = 500


class Terminal(Ported):
    name = "terminal"
    takes_arguments = repeats_transcript = True
    has_clock = has_sound = False
    # The game prints its own prompt, and its screen is its log.
    prompt, logged = "", ()

    def open(self, path: Path, options: Options) -> Game:
        from moonkeep.kinds.terminal.opening import open_terminal_game

        return open_terminal_game(self, path, options)

    def draw(self, game: Game, view: dict[str, Any], transcript: Iterable[Event]) -> Image:
        from moonkeep.drawing.theme import theme_of
        from moonkeep.kinds.terminal import screenshot

        return screenshot.draw(transcript, theme_of(game).code_face)

    def screen(self, context: Any) -> Any:
        from moonkeep.kinds.terminal.window import TerminalScreen

        return TerminalScreen(context)

    def home(self, game: Game) -> Folder:
        """It may run from a folder other than its own."""
        return game.assets

    def guess_commands(self, game: Game, view: dict[str, Any], words: str) -> list[str]:
        from moonkeep.kinds.terminal.program import Program

        program = Program(game.folders["game"], [game.config["entry"]], game.config["path"])
        known = (text for script in program.scripts.values() for text in script.texts_compared)
        return list(dict.fromkeys([*known, *typed_commands(words)]))

    def place(self, game: Game) -> Path:
        return game.path.resolve() if game.unpacked else _entry(game)

    def automatic_id(self, game: Game) -> str:
        return naming.automatic_id(game.assets.root, _entry(game))

    def id_in(self, saves: Path) -> str | None:
        named = naming.SAVES_NAME.fullmatch(saves.stem)
        return named["id"] if named else None

    def may_have_been(self, game: Game, old_id: str) -> bool:
        return naming.could_name(old_id, _entry(game))

    def was_saved_here(self, game: Game, saves: Path) -> bool:
        return saves.stem.endswith(naming.checksum(self.place(game)))

    def was_saved_nearby(self, game: Game, saves: Path) -> bool:
        return saves.stem.endswith(tuple(map(naming.checksum, naming.neighbours(self.place(game)))))

    def replays(self, play: Playthrough, slot: Slot) -> bool | None:
        loaded = play.load(slot)
        if any(event.kind == "notice" for event in loaded):
            return False
        shown = _last_words(loaded)
        if any(row.kind == "port" for row in play.rows()):
            # A load checks no output from before a checkpoint, so the last turn is played again.
            if not (commands := play.recent_commands(1)):
                return None
            if shown != _last_words(play.undo() + play.type(commands[0])):
                return False
        return any(map(str.isalnum, shown)) or None


def _entry(game: Game) -> Path:
    return Path(os.path.normpath(game.folders["game"].root / game.config["entry"]))


def _last_words(events: Iterable[Event]) -> str:
    return "".join(event.text for event in events if event.kind == "output")[-CHARACTERS_COMPARED:]
