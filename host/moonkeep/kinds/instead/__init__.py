"""Games that were written for INSTEAD."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from PIL.Image import Image

from moonkeep.core.events import Event
from moonkeep.core.game import Game, Options, Question
from moonkeep.kinds.instead.opening import is_instead_game, open_instead_game
from moonkeep.kinds.ported import Ported
from moonkeep.kinds.ported.guessing import typed_commands
from moonkeep_db import Store


class Instead(Ported):
    name = "instead"

    def open(self, path: Path, options: Options) -> Game | None:
        return open_instead_game(self, path, options) if is_instead_game(path) else None

    def draw(self, game: Game, view: dict[str, Any], transcript: Iterable[Event]) -> Image:
        from moonkeep.kinds.instead.recipes import read_recipe
        from moonkeep.kinds.instead.renderer import renderer_of

        return renderer_of(game).render(read_recipe(view["screen"])).convert("RGB")

    def screen(self, context: Any) -> Any:
        from moonkeep.kinds.instead.window.screen import InsteadScreen

        return InsteadScreen(context)

    def questions(self, game: Game, store: Store) -> Mapping[str, Question]:
        from moonkeep.kinds.instead.questions import questions_about
        from moonkeep.kinds.instead.seals import sealer

        return {**super().questions(game, store), **questions_about(game), "seal": sealer(store)}

    def guess_commands(self, game: Game, view: dict[str, Any], words: str) -> list[str]:
        links = dict(enumerate(view["links"], start=1))
        if "typing" in view["takes"]:
            return [*map(str, links), *typed_commands(words)]
        items = (number for number, link in links.items() if link["kind"] == "item")
        uses = [f"{item},{target}" for item in items for target in links]
        keys = [f"key {key}" for key in ("space", "return", "left", "right")]
        width, height = game.manifest.size
        clicks = [f"click {width * n // 4} {height * n // 4}" for n in (1, 2, 3)]
        others = keys * ("key" in view["takes"]) + clicks * ("click" in view["takes"])
        return [*map(str, links), *uses[:: len(uses) // (len(links) + 1) + 1], *others, "look"]
