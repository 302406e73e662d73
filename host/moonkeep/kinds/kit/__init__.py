"""Games made with the adventure kit."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from PIL.Image import Image

from moonkeep.core.attempt import Attempt
from moonkeep.core.errors import GameError
from moonkeep.core.events import Event
from moonkeep.core.game import Ask, Game, Kind, Options, Question
from moonkeep.core.languages import choose_again
from moonkeep.core.words import mark, tr
from moonkeep.kinds.kit.opening import is_kit_game, open_kit_game
from moonkeep.kinds.kit.requests import Verbs
from moonkeep_db import Store


class Kit(Kind):
    name = "kit"
    inspectable = real_time = True
    logged = ("line",)
    key_hints = ((mark("Space"), mark("Hotspots")),)

    def open(self, path: Path, options: Options) -> Game | None:
        folder = path.parent if path.name in ("main.lua", "game.toml") else path
        is_kit = folder.is_dir() and is_kit_game(folder)
        return open_kit_game(self, folder, options) if is_kit else None

    def reopen(self, game: Game) -> Game:
        from moonkeep.drawing.theme import theme_of

        edited = self.open(game.path, Options())
        if edited is None:
            raise GameError(
                "This is no longer a game made with the kit, whose main.lua declares a Player "
                "and whose game.toml has no entry or prelude."
            )
        if problems := choose_again(game, edited):
            raise GameError(problems[0])
        theme_of(edited)  # refuses a damaged font
        return edited

    def questions(self, game: Game, store: Store) -> Mapping[str, Question]:
        from moonkeep.kinds.kit.questions import questions_about

        return questions_about(game)

    def draw(self, game: Game, view: dict[str, Any], transcript: Iterable[Event]) -> Image:
        from moonkeep.kinds.kit import screenshot

        return screenshot.draw(game, view)

    def screen(self, context: Any) -> Any:
        from moonkeep.kinds.kit.window.screen import KitScreen

        return KitScreen(context)

    def help(self, ask: Ask) -> str:
        return f"{', '.join(ask(Verbs()))}\n{tr('A number chooses a dialogue option.')}\n\n"

    def upgrade(self, attempt: Attempt) -> bool:
        from moonkeep.kinds.kit import format1

        return format1.upgrade(attempt)

    def is_comment(self, line: str) -> bool:
        return line.strip()[:1] in ("", "#")
