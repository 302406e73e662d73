"""Mixing colours, and telling whether one can be read on another."""

from collections.abc import Iterable
from functools import lru_cache

Colour = tuple[int, int, int]

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
# WCAG 2's least contrasts, for ordinary text and for large.
CLEAR, LEGIBLE = 4.5, 3.0
_STEPS = 40


def contrast(one: Colour, other: Colour) -> float:
    """WCAG 2's ratio: from 1 for two alike, to 21 for black and white."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def mix(one: Colour, other: Colour, share: float) -> Colour:
    """`share` of the way from `one` to `other`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def opposite(ground: Colour) -> Colour:
    """Black or white. One of them is `CLEAR` on any colour."""
    return max(BLACK, WHITE, key=lambda ink: contrast(ink, ground))


def set_off(colour: Colour, against: Iterable[Colour], least: float, toward: Colour) -> Colour:
    """`colour`, moved no further `toward` another than it takes to stand out from all those."""
    others, steps = list(against), (mix(colour, toward, n / _STEPS) for n in range(_STEPS))
    return next((s for s in steps if all(contrast(s, one) >= least for one in others)), toward)


def written(colour: Colour) -> str:
    return '"#{:02x}{:02x}{:02x}"'.format(*colour)


@lru_cache(maxsize=1024)
def _luminance(colour: Colour) -> float:
    levels = (level / 255 for level in colour)
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
