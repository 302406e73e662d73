"""Reads a `sprite` or a `portrait`: a table of animations, an Aseprite export, or both."""

import json
import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import accumulate
from typing import Any, TypeVar

from moonkeep.core.errors import GameError, did_you_mean
from moonkeep.core.files import Folder
from moonkeep.drawing.decoding import ENDINGS
from moonkeep.drawing.pictures import Cel
from moonkeep.kinds.kit.art import values
from moonkeep.kinds.kit.art.aseprite import Export, Tag, is_export, read_export
from moonkeep.kinds.kit.art.sprites import Animation, Frame, Sprite, folded, still
from moonkeep.kinds.kit.art.values import Json, key_of, unknown_keys

T = TypeVar("T")

USUAL_FPS, MOST_FRAMES = 8, 10_000

_SHARED_KEYS = ("image", "width", "height", "offset")
_SPRITE_KEYS = (*_SHARED_KEYS, "animations")
_ANIMATION_KEYS = (
    *_SHARED_KEYS,
    *("row", "frames", "files", "tag", "fps", "durations", "flip", "sounds"),
)


def read_sprite(value: Any, assets: Folder) -> Sprite:
    """Raises GameError. A picture's name gives a sprite of one frame."""
    read = _read(json.dumps(value), assets, assets.language)
    if isinstance(read, str):
        raise GameError(read)
    return read


def is_art(value: Any) -> bool:
    """A game may keep something of its own in `portrait`, such as a description."""
    if isinstance(value, dict):
        return "image" in value or "animations" in value
    return isinstance(value, str) and value.lower().endswith((*ENDINGS, ".json"))


@lru_cache(512)
def _read(text: str, assets: Folder, language: str) -> Sprite | str:
    """Every view has its sprites again. A game that is edited gets a new `assets`."""
    try:
        return _Reader(assets).sprite(json.loads(text))
    except GameError as error:
        return str(error)


class _Reader:
    def __init__(self, assets: Folder) -> None:
        self._export = lru_cache(partial(read_export, assets))
        self._slips: list[str] = []

    def sprite(self, given: Any) -> Sprite:
        if isinstance(given, str) and not is_export(given):
            return Sprite({}, still(Frame(Cel(given))))
        table = {"image": given} if isinstance(given, str) else given
        if not isinstance(table, dict):
            raise GameError("a sprite must be a table, or the name of an Aseprite export.")
        self._slips += unknown_keys(table, _SPRITE_KEYS, "its sprite")
        shared = {key: table[key] for key in _SHARED_KEYS if key in table}
        image = key_of(table, "image", values.text, "a file's name", "its sprite")
        own = key_of(table, "animations", _tables, "a table of animations by name", "its sprite")
        export = self._export(image) if image and is_export(image) else None
        listed: dict[str, Json] = {name: {} for name in (export.tags if export else ())}
        listed |= {folded(name) if export else name: it for name, it in (own or {}).items()}
        animations = {}
        for name, each in listed.items():
            owner = f'the animation "{name}"'
            self._slips += unknown_keys(each, _ANIMATION_KEYS, owner)
            if found := self._animation(name, {**shared, **each}, owner):
                animations[name] = found
        has_own_grid = export or (image and "width" in table) or not animations
        first = (
            self._animation("", shared | {"frames": [1]}, "its sprite") if has_own_grid else None
        )
        first = first or next(iter(animations.values()))
        rest = still(first.frames[0]._replace(sound=None))
        return Sprite(animations, rest, self._slips, export.name if export else None)

    def _animation(self, name: str, table: Json, owner: str) -> Animation | None:
        def key(key: str, read: Callable[[Any], T], wanted: str) -> T | None:
            return key_of(table, key, read, wanted, owner)

        image = key("image", values.text, "a file's name")
        files = key("files", partial(_list, values.text), "a list of pictures' names")
        numbers = key("frames", _numbers, f"a count up to {MOST_FRAMES:,}, or a list of numbers")
        durations: Sequence[float] = ()
        played = 0
        if files:
            frames = [Frame(Cel(file)) for file in files]
            if isinstance(numbers, list):
                frames = _picked(frames, numbers, owner, "`files`")
        elif image and is_export(image):
            export = self._export(image)
            tag = self._tag(export, key("tag", values.text, "a tag's name") or name, numbers, owner)
            if tag is None:
                return None
            frames, played = [export.frames[index] for index in tag.lap], tag.played
            durations = [export.durations[index] for index in tag.lap]
        else:
            frames = self._cut(image, table, numbers or 1, owner)
        fps = key("fps", values.number, "a number")
        wanted = f"milliseconds from 1 up: one number, or a list of {len(frames)}, one a frame"
        if own := key("durations", partial(_durations, len(frames)), wanted):
            ends = list(accumulate(own))
        elif durations and fps is None:
            ends = list(accumulate(durations))
        else:
            fps = USUAL_FPS if fps is None else fps
            ends = [1000 * (n / fps) if fps > 0 else math.inf for n in range(1, len(frames) + 1)]
        frames = self._with_options(frames, table, owner)
        return Animation(frames, ends, played or len(frames))

    def _tag(
        self, export: Export, name: str, numbers: int | list[int] | None, owner: str
    ) -> Tag | None:
        if isinstance(numbers, list):
            lap = _picked(range(len(export.frames)), numbers, owner, f'"{export.name}"')
            return Tag(lap, len(lap))
        if folded(name) not in export.tags:
            advice = did_you_mean(name, export.tags) or " Add it in Aseprite, and export again."
            self._slips.append(f'"{export.name}" has no tag "{name}" for {owner}.{advice}')
        return export.tags.get(folded(name))

    def _cut(
        self, image: str | None, table: Json, numbers: int | list[int], owner: str
    ) -> list[Frame]:
        width, height, row = (
            key_of(table, key, values.count, "a number from 1 up", owner)
            for key in ("width", "height", "row")
        )
        if not (image and width and height):
            raise GameError(f"{owner} needs an `image` with a `width` and `height`, or `files`.")
        is_list = isinstance(numbers, list)
        if is_list and row:
            self._slips.append(
                f"{owner} has a `row`, but a list of `frames` counts along the whole sheet. "
                "Leave `row` out."
            )
        top = 0 if is_list else ((row or 1) - 1) * height
        return [
            Frame(Cel(image, ((n - 1) * width, top, n * width, top + height), wraps=is_list))
            for n in (numbers if isinstance(numbers, list) else range(1, numbers + 1))
        ]

    def _with_options(self, frames: Sequence[Frame], table: Json, owner: str) -> list[Frame]:
        offset = key_of(table, "offset", values.pair, "{ x, y }, in pixels", owner) or (0, 0)
        sounds = key_of(table, "sounds", _sounds, 'like { [3] = "step.ogg" }', owner) or {}
        self._slips += (
            f"{owner} has a sound for frame {place}, but only {len(frames)} frames. "
            "Count from the start of the animation."
            for place in sounds
            if place > len(frames)
        )
        flip = bool(table.get("flip"))
        return [
            Frame(frame.cel._replace(flip=flip), frame.pivot, offset, sounds.get(place))
            for place, frame in enumerate(frames, 1)
        ]


def _picked(among: Sequence[T], numbers: Sequence[int], owner: str, source: str) -> list[T]:
    if max(numbers) > len(among):
        raise GameError(f"{owner} shows frame {max(numbers)}, but {source} has {len(among)}.")
    return [among[number - 1] for number in numbers]


def _tables(value: Any) -> dict[str, Json]:
    return {name: {**table} for name, table in value.items()}


def _list(read: Callable[[Any], T], value: Any) -> list[T]:
    if not isinstance(value, list) or len(value) > MOST_FRAMES:
        raise ValueError(value)
    return [read(item) for item in value]


def _numbers(value: Any) -> int | list[int]:
    if isinstance(value, list):
        return _list(values.count, value)
    if value > MOST_FRAMES:
        raise ValueError(value)
    return values.count(value)


def _durations(frames: int, value: Any) -> list[float]:
    durations = _list(values.number, value if isinstance(value, list) else [value] * frames)
    if len(durations) != frames or min(durations) < 1:
        raise ValueError(value)
    return durations


def _sounds(value: Any) -> dict[int, str]:
    places = enumerate(value, 1) if isinstance(value, list) else value.items()
    return {values.count(int(place)): values.text(file) for place, file in places if file}
