"""Where lines of text break, and which way they run, as Unicode's annexes 14 and 9 have it."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import accumulate, groupby

from apsw.unicode import grapheme_next_break, line_break_iter

from moonkeep.core import words as own_words

Measure = Callable[[str], float]
Levels = tuple[int, ...]
"""Each character's embedding level. At an odd one, text runs from right to left."""

# A longer word is measured letter by letter, and only as far as the line goes.
LONGEST_WORD = 64
RIGHT_TO_LEFT_LANGUAGES = ("ar", "ckb", "dv", "fa", "he", "ps", "sd", "ug", "ur", "yi")
# By the parity of a level.
MARKS, _OVERRIDES, _POP = "\u200e\u200f", "\u202d\u202e", "\u202c"
_EMBEDDINGS = re.compile("[\u202a-\u202e\u2066-\u2069]")
_RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc"
    "\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_HANGING = " \u3000"


def language_shown() -> str:
    """The game's, with no region. Where that has no say in typesetting, the menu's."""
    return _leading_language(own_words.game_language(), own_words.language())


@cache
def _leading_language(*codes: str) -> str:
    game, menu = (re.split("[-_]", code)[0] for code in codes)
    return game if game in ("ja", "ko", "zh", *RIGHT_TO_LEFT_LANGUAGES) else menu


def words(text: str, width: float, measure: Measure) -> Iterator[str]:
    """The parts between which a line may break, each with the spaces that follow it."""
    for word in line_break_iter(text):
        yield from parts_that_fit(word, width, measure)


def parts_that_fit(word: str, width: float, measure: Measure) -> Iterator[str]:
    letters, start = word.rstrip(_HANGING), 0
    if len(letters) > LONGEST_WORD or measure(letters) > width:
        while (end := fitting(letters, width, measure, start)) < len(letters):
            yield word[start:end]
            start = end
    yield word[start:]


def break_lines(text: str, width: float, measure: Measure) -> list[str]:
    """Lines that join up to `text`. The spaces at the end of one may hang past the edge."""
    lines, used = [""], 0.0
    for word in words(text, width, measure):
        if lines[-1] and used + measure(word.rstrip(_HANGING)) > width:
            lines.append("")
            used = 0
        lines[-1] += word
        used += measure(word)
    return lines


def fitting(text: str, width: float, measure: Measure, start: int = 0) -> int:
    """Where the letters from `start` stop fitting: after one at least, so wrapping advances."""
    end = start
    while end < len(text):
        following = grapheme_next_break(text, end)
        width -= measure(text[end:following])
        if width < 0 and end > start:
            break
        end = following
    return end


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and bool(_RIGHT_TO_LEFT.search(text))


def is_right_to_left(text: str, language: str | None = None) -> bool:
    """By its first letter. But in Hebrew, say, a sentence may well begin with a Latin name."""
    if not has_right_to_left(text):
        return False
    if (language or language_shown()) in RIGHT_TO_LEFT_LANGUAGES and text[0] != MARKS[0]:
        return True
    # Most games never come here, and need not wait for the import.
    from bidi import get_base_level  # type: ignore[import-untyped]

    return bool(get_base_level(_one_paragraph(text)))


def levels_of(text: str, right_to_left: bool) -> Levels:
    if not (text and (right_to_left or has_right_to_left(text))):
        return (0,) * len(text)
    from bidi import get_display

    text = _one_paragraph(text)
    # The library gives levels only in this report, and there one for each byte.
    report = str(get_display(text, base_dir="LR"[right_to_left], debug=True))
    by_byte = re.findall(r"\d+", report.rpartition("levels:")[2].partition("]")[0])
    starts = accumulate((len(character.encode()) for character in text[:-1]), initial=0)
    return tuple(int(by_byte[start]) for start in starts)


def visual_order(levels: Sequence[int]) -> list[int]:
    """The indexes of things at these levels, from left to right."""
    order = list(range(len(levels)))
    for level in range(max(levels, default=0), 0, -1):
        runs = groupby(order, lambda index: levels[index] >= level)  # noqa: B023 (used at once)
        order = [index for turns, run in runs for index in list(run)[:: -1 if turns else 1]]
    return order


def stand_alone(lines: Sequence[str], language: str) -> list[str]:
    """The lines of one paragraph, less their last spaces, such that each can be drawn by itself.

    A line that would run otherwise out of its context gains invisible marks.
    """
    text = "".join(lines)
    trimmed = [line.rstrip(_HANGING) for line in lines]
    if len(lines) == 1 or not has_right_to_left(text):
        return trimmed
    base = is_right_to_left(text, language)
    levels, starts = levels_of(text, base), accumulate(map(len, lines), initial=0)
    for index, (line, start) in enumerate(zip(trimmed, starts, strict=False)):
        wanted = levels[start : start + len(line)]
        if line and (is_right_to_left(line, language), levels_of(line, base)) != (base, wanted):
            trimmed[index] = _overridden(line, wanted, base)
    return trimmed


def _overridden(line: str, levels: Levels, base: int) -> str:
    marked, depth = [MARKS[base], _OVERRIDES[base]], base
    for character, level in zip(line, levels, strict=True):
        if not _EMBEDDINGS.match(character):
            marked += [_OVERRIDES[deeper % 2] for deeper in range(depth + 1, level + 1)]
            marked += [_POP * (depth - level), character]
            depth = level
    return "".join(marked) + _POP * (depth - base + 1)


def _one_paragraph(text: str) -> str:
    return re.sub(r"[\n\r\x1c-\x1e\x85\u2029\ud800-\udfff]", " ", text)
