"""Readers for the plain values of theme.toml. Each returns its value, or raises UnfitError."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PIL import ImageColor

from moonkeep.core.errors import did_you_mean
from moonkeep.drawing.colours import Colour
from moonkeep.drawing.theme.document import UnfitError


def colour(value: Any) -> Colour:
    if is_numbers(value, 3) and max(value) <= 255:
        return value[0], value[1], value[2]
    if isinstance(value, str):
        with suppress(ValueError):
            red, green, blue, *alpha = ImageColor.getrgb(value.strip())
            if alpha in ([], [255]) and max(red, green, blue) <= 255:
                return red, green, blue
    advice = did_you_mean(value, ImageColor.colormap) if isinstance(value, str) else ""
    raise UnfitError(
        f'must be an opaque colour, such as "#f4ecd8", "ivory" or [244, 236, 216].{advice}'
    )


def flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise UnfitError("must be true or false, with no quotes.")
    return value


def file_name(value: Any) -> str:
    if not (isinstance(value, str) and value.strip()):
        raise UnfitError("must be a file's name, in quotes.")
    return value


def lines(value: Any) -> list[str]:
    parts = value if isinstance(value, list) else [value]
    if not all(isinstance(part, str) for part in parts):
        raise UnfitError("must be text in quotes, or a list of such.")
    return [line.strip() for part in parts for line in part.strip().split("\n")]


def names(value: Any) -> tuple[str, ...]:
    if not (isinstance(value, list) and all(isinstance(name, str) for name in value)):
        raise UnfitError('must be a list of names, such as ["look", "use"].')
    return tuple(dict.fromkeys(value))


def one_of(*words: str) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        word = re.sub(r"[ _]", "-", str(value).strip().lower())
        if word not in words:
            listed = ", ".join(f'"{each}"' for each in words[:-1])
            raise UnfitError(f'must be {listed} or "{words[-1]}".{did_you_mean(word, words)}')
        return word

    return read


def number(least: float, most: float) -> Callable[[Any], float]:
    def read(value: Any) -> float:
        if type(value) not in (int, float) or not least <= value <= most:
            raise UnfitError(f"must be a number from {least:g} to {most:g}.")
        return float(value)

    return read


def whole(least: int, most: int) -> Callable[[Any], int]:
    def read(value: Any) -> int:
        if type(value) not in (int, float) or not least <= value <= most or value % 1:
            raise UnfitError(f"must be a whole number from {least} to {most}.")
        return int(value)

    return read


def pair(form: str, least: int, most: int) -> Callable[[Any], tuple[int, int]]:
    def read(value: Any) -> tuple[int, int]:
        if not (is_numbers(value, 2) and least <= min(value) <= max(value) <= most):
            raise UnfitError(f"must be {form}, two whole numbers from {least} to {most}.")
        return value[0], value[1]

    return read


def border(value: Any) -> tuple[int, int, int, int]:
    sides = value if isinstance(value, list) else [value] * 4
    if not is_numbers(sides, 4):
        raise UnfitError("must be a whole number of pixels, or [left, top, right, bottom].")
    return sides[0], sides[1], sides[2], sides[3]


def rectangle(value: Any) -> tuple[int, int, int, int]:
    if not (is_numbers(value, 4) and min(value[2:]) > 0):
        raise UnfitError("must be [x, y, width, height], in whole pixels.")
    return value[0], value[1], value[2], value[3]


def is_numbers(value: Any, count: int) -> bool:
    is_list = isinstance(value, list) and len(value) == count
    return is_list and all(type(each) is int and each >= 0 for each in value)
