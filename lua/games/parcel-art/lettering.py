"""Lays out words on signs and the logo."""

from letters import LETTERS, width
from paper import Sheet

GAP = 3.1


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
    pen = (GAP - sum(GAP + width(letter) for letter in text)) / 2
    with sheet.at(x, y, zoom=height / 10):
        for index, letter in enumerate(text):
            if letter != " ":
                with sheet.at(pen, -5 + index % 2 * 0.35, turn=(-2.5, 2, -1)[index % 3]):
                    sheet.line(color, weight, *LETTERS[letter], lift=lift)
            pen += GAP + width(letter)
