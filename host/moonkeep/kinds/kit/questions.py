"""All that a kit game's Lua may ask beyond the usual."""

import json
from functools import partial

from PIL.ImageColor import getrgb

from moonkeep.core.game import Game, Question
from moonkeep.drawing.tiled import is_map
from moonkeep.kinds.kit.art.questions import art_questions
from moonkeep.kinds.kit.floors.questions import floor_questions
from moonkeep.kinds.kit.opening import room_files
from moonkeep.kinds.kit.variables import rewrite
from moonkeep.kinds.kit.wording.questions import wording_questions


def questions_about(game: Game) -> dict[str, Question]:
    return {
        "rewrite": rewrite,
        "room_files": lambda: room_files(game.folders["game"]),
        **art_questions(game),
        **floor_questions(game),
        **wording_questions(game),
        "is_colour": _is_colour,
        "asset": partial(_check_asset, game),
        "has_maps": lambda: ["yes"] if game.config["has_maps"] else [],
        "map": partial(_describe_map, game),
    }


def _is_colour(text: bytes) -> list[str]:
    try:
        getrgb(text.decode())
    except ValueError:
        return []
    return ["yes"]


def _check_asset(game: Game, written: bytes) -> list[str]:
    name = written.decode(errors="replace")
    if is_map(name) and "#" in name:
        from moonkeep.kinds.kit import maps

        maps.check_picture(game, name)
    else:
        game.assets.asset(name)
    return []


def _describe_map(game: Game, name: bytes, room: bytes) -> list[str]:
    from moonkeep.kinds.kit import maps

    return [json.dumps(maps.describe(game, name.decode(errors="replace"), json.loads(room) or {}))]
