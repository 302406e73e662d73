"""Where lines of text break, and which way they run."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache
from itertools import accumulate, takewhile

Measure = Callable[[str], int]

# A longer word is measured letter by letter, and only as far as the line goes.
LONGEST_WORD = 64


def words(text: str, width: int, measure: Measure) -> list[str]:
    """The parts between which a line may break, each with the spaces that follow it.

    A word that is wider than `width` comes in parts that fit.
    """
    found = []
    for word in re.findall(r"[^ ]+ *| +", text):
        letters, start = word.rstrip(" "), 0
        if len(letters) > LONGEST_WORD or measure(letters) > width:
            while (end := start + fitting(letters, width, measure, start)) < len(letters):
                found.append(word[start:end])
                start = end
        found.append(word[start:])
    return found


def break_lines(text: str, width: int, measure: Measure) -> list[str]:
    """Lines that join up to `text`. The spaces at the end of one may hang past the edge."""
    lines, used = [""], 0
    for word in words(text, width, measure):
        if lines[-1] and used + measure(word.rstrip(" ")) > width:
            lines.append("")
            used = 0
        lines[-1] += word
        used += measure(word)
    return lines


def fitting(text: str, width: int, measure: Measure, start: int = 0) -> int:
    """How many characters from `start` fit: at least one, so that wrapping always advances."""
    edges = accumulate(measure(text[index]) for index in range(start, len(text)))
    return max(1, sum(1 for _ in takewhile(lambda edge: edge <= width, edges)))


def is_right_to_left(text: str) -> bool:
    directions = map(unicodedata.bidirectional, text)
    return next((way for way in directions if way in ("L", "R", "AL")), "L") != "L"


def shaped_by_hand(text: str) -> str:
    """Right-to-left text for a Pillow that cannot shape: Arabic letters joined, all reversed."""
    forms, letters = _arabic_forms(), re.findall(".[\u0591-\u05c7\u064b-\u065f]*", text)
    bases, shaped = [" ", *(letter[0] for letter in letters), " "], []
    for before, letter, after in zip(bases, letters, bases[2:], strict=False):
        joins_before = ("<initial>", before) in forms and ("<final>", letter[0]) in forms
        joins_after = ("<initial>", letter[0]) in forms and ("<final>", after) in forms
        form = ("", "<final>", "<initial>", "<medial>")[joins_before + 2 * joins_after]
        shaped.append(letter[1:] + forms.get((form, letter[0]), letter[0]))
    return "".join(reversed(shaped))


@cache
def _arabic_forms() -> dict[tuple[str, str], str]:
    parts = {chr(n): unicodedata.decomposition(chr(n)).split() for n in range(0xFB50, 0xFF00)}
    return {(of[0], chr(int(of[1], 16))): form for form, of in parts.items() if len(of) == 2}
