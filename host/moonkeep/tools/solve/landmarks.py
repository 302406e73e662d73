"""The numbers in a game's code at which a counter or a roll is likeliest to make a difference."""

import math
import re
from dataclasses import dataclass

from moonkeep.core.game import Game

_NUMBER = r"(-?\d{0,15}\.?\d{1,15})(?![\w.])"
_COMPARISON = r"(?:[<>]=?|[=~]=)"
_LANDMARK = re.compile(
    rf"{_COMPARISON}\s*{_NUMBER}"
    rf"|(?<![\w.]){_NUMBER}\s*{_COMPARISON}"
    rf"|\[\s*{_NUMBER}\s*\]"
    rf"|(?m:^\s*(?:local\s+)?\w+\s*=\s*{_NUMBER}\s*(?:$|--))"
    rf"|\blocal\s+\w+\s*=\s*{_NUMBER}"
    rf"|\b(?!wait|after|fade|random)\w+\(\s*(?:[\w.]+\s*,\s*)*{_NUMBER}\s*\)"
)
_COMPARED_FIELD = re.compile(rf"{_COMPARISON}\s*[\w.]*\.(\w+)|\.(\w+)(?=\s*{_COMPARISON})")
_FIELD = re.compile(rf"[{{,]\s*(\w+)\s*=\s*{_NUMBER}")
_MODULUS = re.compile(r"[\w)\]]\s*%\s*([1-9]\d?)\b")


@dataclass(frozen=True)
class Landmarks:
    numbers: frozenset[float]
    """Those that are compared, even as a table's field, named, passed or used as a key."""
    period: int
    """After this many steps, every `%` in the game has come round."""


def find_landmarks(game: Game) -> Landmarks:
    files = game.folders["game"]
    names = (path.relative_to(files.root) for path in files.root.rglob("*.[Ll][Uu][Aa]"))
    code = "\n".join((files.read(str(name)) or b"").decode(errors="replace") for name in names)
    numbers = [float("".join(groups)) for groups in _LANDMARK.findall(code)]
    compared = set(map("".join, _COMPARED_FIELD.findall(code))) - {"x", "y"}
    numbers += [float(number) for key, number in _FIELD.findall(code) if key in compared]
    return Landmarks(frozenset(numbers), math.lcm(*map(int, _MODULUS.findall(code))))
