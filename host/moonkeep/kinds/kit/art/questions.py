"""Answers kit/sprites.lua and tools/art_slips.lua. Tables come as JSON."""

import json
import math
from collections.abc import Iterator
from functools import partial
from typing import Any

from PIL import ImageColor

from moonkeep.core.errors import GameError, did_you_mean
from moonkeep.core.game import Game, Question
from moonkeep.drawing.pictures import Cel, Pictures, pictures_of
from moonkeep.kinds.kit.art.sheets import PICTURE_ENDINGS, is_art, read_sprite
from moonkeep.kinds.kit.art.sprites import Sprite, facings, folded
from moonkeep.kinds.kit.art.visuals import read_visuals

NO_ART_MS = 500


def art_questions(game: Game) -> dict[str, Question]:
    answers = {"play_length": _play_length, "animations": _animations, "art_slips": _slips}
    return {name: partial(_ask, game, answer) for name, answer in answers.items()} | {"rgb": _rgb}


def _ask(game: Game, answer: Any, *given: bytes) -> list[str]:
    return list(answer(game, *(json.loads(each.decode(errors="replace")) for each in given)))


def _rgb(colour: bytes) -> list[str]:
    try:
        return [str(min(part, 255)) for part in ImageColor.getrgb(colour.decode())[:3]]
    except ValueError:
        return []


def _sprite_or_none(game: Game, value: Any) -> Sprite | None:
    """Bad art must not stop the story. The window and `check` say what is wrong with it."""
    try:
        return read_sprite(value, game.assets)
    except GameError:
        return None


def _play_length(game: Game, value: Any, name: str, facing: Any) -> Iterator[str]:
    """Nothing if the sprite has other animations, but not that one."""
    sprite = _sprite_or_none(game, value)
    if not (sprite and sprite.animations):
        yield str(NO_ART_MS)
    elif found := sprite.find(name, facings(str(facing))):
        yield str(math.ceil(found.length) if found.length < math.inf else NO_ART_MS)


def _animations(game: Game, value: Any) -> list[str]:
    sprite = _sprite_or_none(game, value)
    return sorted(sprite.animations) if sprite else []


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
        if sprite and not {str(value), folded(str(value))} & {"idle", *sprite.names}:
            advice = did_you_mean(str(value), {"idle", *sprite.names})
            source = fields["sprite"]
            has = f'"{source}" has as a tag' if isinstance(source, str) else "its sprite has"
            yield f'`animation` must be one that {has}, not "{value}".{advice}'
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
    elif str(background).lower().endswith(PICTURE_ENDINGS):
        yield from filter(None, [pictures.misfit(mask, Cel(background))])
