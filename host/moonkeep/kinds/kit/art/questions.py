"""Answers kit/sprites.lua. Each question comes with its arguments as one JSON list."""

import json
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from moonkeep.core.errors import GameError
from moonkeep.core.game import Game, Question
from moonkeep.drawing.pictures import Cel, Pictures, pictures_of
from moonkeep.kinds.kit.art.sheets import is_art, read_sprite
from moonkeep.kinds.kit.art.sprites import DIAGONALS, Sprite, facings
from moonkeep.kinds.kit.art.values import MISFITS
from moonkeep.kinds.kit.art.visuals import KEYS, read_visuals

NO_ART_MS = 500


def art_questions(game: Game) -> dict[str, Question]:
    answers: dict[str, Callable[..., Iterable[object]]] = {
        "play_length": partial(_play_length, game),
        "has_diagonals": partial(_diagonals, game),
        "art_slips": partial(_slips, game),
        "visual_numbers": _visual_numbers,
        "visual_wants": lambda key: [KEYS[key].wanted],
    }
    return {name: partial(_ask, answer) for name, answer in answers.items()}


def _ask(answer: Callable[..., Iterable[object]], given: bytes) -> list[str]:
    return [str(each) for each in answer(*json.loads(given.decode(errors="replace")))]


def _visual_numbers(key: str, value: Any) -> Iterator[float]:
    with suppress(*MISFITS):
        if not isinstance(value, bool):
            read = KEYS[key].read(value)
            yield from read if isinstance(read, tuple) else [read]


def _sprite_or_none(game: Game, value: Any) -> Sprite | None:
    """Bad art must not stop the story. The window and `check` say what is wrong with it."""
    try:
        return read_sprite(value, game.assets)
    except GameError:
        return None


def _play_length(game: Game, value: Any, name: str, facing: Any) -> Iterator[int | str]:
    """Milliseconds, or else the rest of a sentence that begins with the figure's name."""
    sprite = _sprite_or_none(game, value)
    if not (sprite and sprite.animations):
        yield NO_ART_MS
    elif found := sprite.find(name, facings(str(facing))):
        yield math.ceil(found.length) if found.length < math.inf else NO_ART_MS
    else:
        yield sprite.lack_of(name)


def _diagonals(game: Game, value: Any) -> Iterator[str]:
    sprite = _sprite_or_none(game, value)
    return (it for it in (sprite.animations if sprite else ()) if it.endswith(tuple(DIAGONALS)))


def _slips(game: Game, key: str, fields: Any) -> Iterator[str]:
    """What is amiss with one of a figure's `fields`, which also has its room's `background`."""
    value, pictures = fields.get(key), pictures_of(game.assets)
    if key == "visuals":
        visuals, slips = read_visuals(value)
        yield from slips
        if visuals.mask:
            yield from _mask_slips(visuals.mask, fields.get("background"), pictures)
    elif key == "animation":
        sprite = _sprite_or_none(game, fields.get("sprite"))
        if sprite and value != "idle" and not sprite.has(str(value)):
            advice = sprite.advice(str(value), {"idle", *sprite.names})
            yield f'`animation` must be one that its sprite has, not "{value}".{advice}'
    elif key == "portrait" and not is_art(value):
        yield "`portrait` must be a picture or a sprite. If the field is your own, rename it."
    else:
        try:
            yield from _sprite_slips(game, read_sprite(value, game.assets), pictures)
        except GameError as error:
            yield str(error)


def _sprite_slips(game: Game, sprite: Sprite, pictures: Pictures) -> Iterator[str]:
    yield from sprite.slips
    frames = [one for each in (sprite.still, *sprite.animations.values()) for one in each.frames]
    problems = (pictures.problem_with(cel) for cel in dict.fromkeys(one.cel for one in frames))
    # The frames that overrun a sheet are one mistake.
    yield from {
        problem.partition(" pixels")[0]: problem for problem in problems if problem
    }.values()
    for sound in dict.fromkeys(one.sound for one in frames):
        try:
            if sound:
                game.assets.asset(sound)
        except GameError as error:
            yield str(error)


def _mask_slips(mask: str, background: Any, pictures: Pictures) -> Iterator[str]:
    stencil = pictures.stencil(mask)
    if stencil is None:
        yield pictures.problems[mask]
    elif stencil.edges is None:
        yield f'the mask "{mask}" is all black or transparent. Paint what to cut out in white.'
    elif background is False:
        yield f'the mask "{mask}" has no background to cut from. Give the room one.'
    elif isinstance(background, str):
        yield from filter(None, [pictures.misfit(mask, Cel(background))])
