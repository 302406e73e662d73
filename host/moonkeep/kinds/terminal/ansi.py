"""Splits a terminal game's output into text and commands, wherever its writes happen to end."""

import re
from collections.abc import Iterator
from typing import NamedTuple

LARGEST_NUMBER = 9999

_TOKEN = re.compile(
    r"""
      (?P<text> [^\x00-\x1f\x7f-\x9f]+ )
    | \x1b \[ (?P<numbers> [0-9;:]{0,250} ) (?P<sequence> [@-~] )
    | \x1b \[ [ -?]{0,250} [@-~]                      # a private mode, such as hiding the cursor
    | \x1b \] [^\x07\x1b\n]{0,250} (?: \x07 | \x1b \\ )  # a window title or a link
    | (?P<unfinished> \x1b (?: \[ [ -?]{0,250} | \] [^\x07\x1b\n]{0,250} \x1b? | [ -/] )? \Z )
    | \x1b [ -/] [0-~]                                # a choice of character set
    | (?P<control> \x1b [0-~] | . )
    """,
    re.VERBOSE | re.DOTALL,
)


class Command(NamedTuple):
    name: str
    """A control character, ESC and a letter, or "[" and the last letter of a sequence."""
    numbers: tuple[int, ...] = ()


class Parser:
    def __init__(self) -> None:
        self._unfinished = ""

    def feed(self, output: str) -> Iterator[str | Command]:
        """Text comes out with no control character in it."""
        output, self._unfinished = self._unfinished + output, ""
        for token in _TOKEN.finditer(output):
            match token.lastgroup:
                case "text":
                    yield token[0]
                case "sequence":
                    numbers = re.split("[;:]", token["numbers"]) if token["numbers"] else []
                    capped = (min(int(number or 0), LARGEST_NUMBER) for number in numbers)
                    yield Command("[" + token["sequence"], tuple(capped))
                case "control":
                    yield Command(token[0])
                case "unfinished":
                    self._unfinished = token[0]
