"""Capitals for signs and the logo, as strokes 10 units tall."""

from paper import Sheet
from shapes import arc, curve, oval, polygon

STEM = polygon(0, 0, 0, 10)
BOWL = [(0, 0), *arc(3, 2.9, 2.9, 2.9, -90, 90), (0, 5.8)]
LETTERS = {
    "A": [polygon(0, 10, 3.6, 0, 7.2, 10), polygon(1.2, 7.2, 6, 7.2)],
    "C": [arc(4.6, 5, 4.6, 5, 50, 310)],
    "D": [STEM, [(0, 0), *arc(2.2, 5, 4.8, 5, -90, 90), (0, 10)]],
    "E": [polygon(5.2, 0, 0, 0, 0, 10, 5.2, 10), polygon(0, 5, 4.2, 5)],
    "F": [polygon(5.2, 0, 0, 0, 0, 10), polygon(0, 5, 4.2, 5)],
    "G": [[(5.2, 5.6), *arc(4.4, 5, 4.4, 5, 7, 310)]],
    "H": [STEM, polygon(6.4, 0, 6.4, 10), polygon(0, 5, 6.4, 5)],
    "I": [STEM],
    "L": [polygon(0, 0, 0, 10, 5, 10)],
    "N": [polygon(0, 10, 0, 0, 6.6, 10, 6.6, 0)],
    "O": [oval(4.4, 5, 4.4, 5)],
    "P": [STEM, BOWL],
    "R": [STEM, BOWL, polygon(2.8, 5.8, 6, 10)],
    "S": [curve(5.6, 1, 3, 0, 0.5, 1.3, 0.8, 3.8, 5, 6, 5.6, 8.5, 3, 10, 0, 8.8)],
    "T": [polygon(0, 0, 6.8, 0), polygon(3.4, 0, 3.4, 10)],
    "U": [[(0, 0), *arc(3.3, 6.7, 3.3, 3.3, 180, 0), (6.6, 0)]],
    "Y": [polygon(0, 0, 3.3, 5.4, 6.6, 0), polygon(3.3, 5.4, 3.3, 10)],
    "&": [
        curve(8, 10, 2.2, 3.8, 1.6, 1.2, 3.4, 0, 5.1, 1.3, 4.4, 3.4, 0.4, 6.4, 0.7, 9.2, 3.4, 10, 6,
              8.6, 7.6, 5.6)
    ],
}  # fmt: skip
GAP = 3.1


def _advance(letter: str) -> float:
    return GAP + max((x for path in LETTERS.get(letter, []) for x, _ in path), default=1.5)


def write(
    sheet: Sheet,
    text: str,
    x: float,
    y: float,
    height: float,
    color: str,
    weight: float = 1.9,
    lift: float = 0,
) -> None:
    """Centres `text` on `x`, `y`, with each letter a little askew."""
    pen = (GAP - sum(map(_advance, text))) / 2
    with sheet.at(x, y, zoom=height / 10):
        for index, letter in enumerate(text):
            if letter != " ":
                with sheet.at(pen, -5 + index % 2 * 0.35, turn=(-2.5, 2, -1)[index % 3]):
                    sheet.line(color, weight, *LETTERS[letter], lift=lift)
            pen += _advance(letter)
