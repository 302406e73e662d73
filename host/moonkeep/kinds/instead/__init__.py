"""Games that were written for INSTEAD."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from PIL.Image import Image

from moonkeep.core.events import Event
from moonkeep.core.game import Game, Options, Question
from moonkeep.kinds.instead.opening import is_instead_game, open_instead_game
from moonkeep.kinds.instead.seals import sealer
from moonkeep.kinds.ported import Ported
from moonkeep.kinds.ported.guessing import typed_commands
from moonkeep_db import Store


class Instead(Ported):
    name = "instead"

    def open(self, path: Path, options: Options) -> Game | None:
        return open_instead_game(self, path, options) if is_instead_game(path) else None

    def draw(self, game: Game, view: dict[str, Any], transcript: Iterable[Event]) -> Image:
        from moonkeep.kinds.instead import screenshot

        return screenshot.draw(game, view)

    def screen(self, context: Any) -> Any:
        from moonkeep.kinds.instead.window.screen import InsteadScreen

        return InsteadScreen(context)

    def questions(self, game: Game, store: Store) -> Mapping[str, Question]:
        return {**super().questions(game, store), "seal": sealer(store)}

    def guess_commands(self, game: Game, view: dict[str, Any], words: str) -> list[str]:
        links = dict(enumerate(view["links"], start=1))
        if view["takes_typing"]:
            return [*map(str, links), *typed_commands(words)]
        items = (number for number, link in links.items() if link["kind"] == "item")
        uses = [f"{item},{target}" for item in items for target in links]
        keys = ["key space", "key return"] * view["takes_keys"]
        return [*map(str, links), *uses[:: len(uses) // (len(links) + 1) + 1], *keys, "look"]
