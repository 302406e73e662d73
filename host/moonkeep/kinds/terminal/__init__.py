"""Lua programs that were written for a terminal."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from PIL.Image import Image

from moonkeep.core.events import Event
from moonkeep.core.files import Folder
from moonkeep.core.game import Game, Options
from moonkeep.kinds.ported import Ported
from moonkeep.kinds.terminal.opening import open_terminal_game

COMMON_ANSWERS = ("1", "2", "3", "y", "n", "north", "south", "east", "west", "look", "")


class Terminal(Ported):
    name = "terminal"
    takes_arguments = repeats_transcript = True
    has_clock = has_sound = False
    # The game prints its own prompt, and its screen is its log.
    prompt, logged = "", ()

    def open(self, path: Path, options: Options) -> Game:
        return open_terminal_game(self, path, options)

    def draw(self, game: Game, view: dict[str, Any], transcript: Iterable[Event]) -> Image:
        from moonkeep.kinds.terminal import screenshot

        return screenshot.draw(transcript)

    def screen(self, context: Any) -> Any:
        from moonkeep.kinds.terminal.window import TerminalScreen

        return TerminalScreen(context)

    def home(self, game: Game) -> Folder:
        """It may run from a folder other than its own."""
        return game.assets

    def guess_commands(self, words: str) -> list[str]:
        return list(dict.fromkeys([*COMMON_ANSWERS, *re.findall(r"\w+", words.lower())]))
