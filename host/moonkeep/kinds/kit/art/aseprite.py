"""Reads the JSON of Aseprite's Export Sprite Sheet, as its doc_exporter.cpp writes it."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath, PureWindowsPath
from typing import NamedTuple

from moonkeep.core.errors import GameError
from moonkeep.core.files import Folder
from moonkeep.drawing.decoding import MAX_PIXELS
from moonkeep.drawing.pictures import Cel
from moonkeep.kinds.kit.art.sprites import Frame, folded
from moonkeep.kinds.kit.art.values import MISFITS, Json, count, number, text
from moonkeep.kinds.kit.geometry import Point

DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")
ADVICE = "Export it again with Aseprite's File > Export Sprite Sheet"


class Tag(NamedTuple):
    lap: Sequence[int]
    """Indices of the export's frames."""
    played: int


@dataclass(frozen=True)
class Export:
    name: str
    frames: Sequence[Frame]
    durations: Sequence[float]
    tags: Mapping[str, Tag]
    """By their folded names. An export with none has all its frames as "idle"."""


def is_export(name: str) -> bool:
    return name.lower().endswith(".json")


def read_export(assets: Folder, name: str) -> Export:
    assets.asset(name)
    try:
        data = json.loads(assets.read(name) or b"")
    except (ValueError, RecursionError) as error:
        raise GameError(f'"{name}" is not JSON: {error}. {ADVICE}.') from error
    try:
        return _export(assets, name, data)
    except MISFITS as error:
        lack = f' It has no "{error.args[0]}".' if isinstance(error, KeyError) else ""
        raise GameError(f'"{name}" is not a sprite sheet\'s data.{lack} {ADVICE}.') from error


def _export(assets: Folder, name: str, data: Json) -> Export:
    listed, meta = data["frames"], data["meta"]
    listed = list(listed.values() if isinstance(listed, dict) else listed)
    if not listed:
        raise GameError(f'"{name}" has no frames. {ADVICE}.')
    image, frames = _image(assets, name, meta.get("image") or ""), []
    for index, (each, pivot) in enumerate(zip(listed, _pivots(meta, len(listed)), strict=True)):
        if each.get("rotated"):
            raise GameError(
                f'frame {index + 1} of "{name}" is rotated, which is not supported. '
                "Export the sheet again with rotation turned off."
            )
        frames.append(Frame(_cel(image, each), pivot))
    tags: dict[str, Tag] = {}
    for tag in meta.get("frameTags") or ():
        tags.setdefault(folded(tag["name"]), _tag(name, tag, len(frames)))
    durations = [count(each.get("duration", 100)) for each in listed]
    return Export(name, frames, durations, tags or {"idle": Tag(range(len(frames)), len(frames))})


def _image(assets: Folder, name: str, written: str) -> str:
    """Older versions write a path of the artist's machine, and files get renamed in pairs."""
    own, picture = PurePosixPath(name), PureWindowsPath(text(written))
    guesses = [picture.as_posix(), picture.name] if picture.name else []
    for guess in (*guesses, own.with_suffix(picture.suffix or ".png").name):
        with suppress(GameError):
            assets.asset(found := (own.parent / guess).as_posix())
            return found
    raise GameError(
        f'"{name}" needs its picture, "{picture.name or own.stem + ".png"}". '
        "Put that in the same folder, under exactly that name."
    )


def _cel(image: str, frame: Json) -> Cel:
    x, y, width, height = (int(number(frame["frame"][key])) for key in "xywh")
    if min(x, y, width, height) < 0:
        raise ValueError(frame)
    kept, whole = frame.get("spriteSourceSize"), frame.get("sourceSize")
    if not (kept and whole):
        return Cel(image, (x, y, x + count(width), y + count(height)))
    # Inner padding makes a frame larger than what was kept of it.
    left = int(number(kept["x"])) - (width - int(number(kept["w"]))) // 2
    top = int(number(kept["y"])) - (height - int(number(kept["h"]))) // 2
    size = count(whole["w"]), count(whole["h"])
    if size[0] * size[1] > MAX_PIXELS:
        raise ValueError(frame)
    untrimmed = -left, -top, size[0] - left, size[1] - top
    is_whole = untrimmed == (0, 0, width, height)
    return Cel(image, (x, y, x + width, y + height), untrimmed=None if is_whole else untrimmed)


def _pivots(meta: Json, frames: int) -> list[Point | None]:
    """From the slice called "feet", or else the first with a pivot. A key holds until the next."""
    for each in sorted(meta.get("slices") or (), key=lambda it: folded(it["name"]) != "feet"):
        keys = {
            key["frame"]: (
                number(key["bounds"]["x"] + key["pivot"]["x"]),
                number(key["bounds"]["y"] + key["pivot"]["y"]),
            )
            for key in each.get("keys") or ()
            if "pivot" in key
        }
        if keys:
            pivot = keys[min(keys)]
            return [pivot := keys.get(index, pivot) for index in range(frames)]
    return [None] * frames


def _tag(name: str, tag: Json, frames: int) -> Tag:
    """Each pass of a ping-pong counts as one repeat, and the frame where it turns shows once."""
    first, last, direction = tag["from"], tag["to"], tag.get("direction", "forward")
    which = f'the tag "{tag["name"]}" of "{name}"'
    if not 0 <= first <= last < frames:
        raise GameError(
            f"{which} runs from frame {first + 1} to {last + 1}, but there are {frames}. "
            f'{ADVICE}, with all frames and without "Ignore Empty".'
        )
    if direction not in DIRECTIONS:
        raise GameError(f'{which} has the direction "{direction}". Use {", ".join(DIRECTIONS)}.')
    run = list(range(first, last + 1))[:: -1 if direction.endswith("reverse") else 1]
    repeat = int(number(max(0, int(tag.get("repeat", 0)))))
    if direction.startswith("pingpong") and len(run) > 1:
        return Tag(run + run[-2:0:-1], 1 + (repeat or 2) * (len(run) - 1))
    return Tag(run, (repeat or 1) * len(run))
