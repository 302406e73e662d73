"""Keeps a title, a name or an error from being obeyed by the terminal that shows it."""

import re

# Controls, direction overrides and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_ESCAPES = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)?|[ -/]*[0-~])")


def printable(text: str, keep: str = "") -> str:
    """`text` with every control character that is not in `keep` written out, as in `\\x1b`."""
    return _UNPRINTABLE.sub(lambda it: it[0] if it[0] in keep else ascii(it[0])[1:-1], text)


def without_escapes(output: str) -> str:
    """A terminal game's words, less the codes for colours, the cursor and the window's title."""
    return _ESCAPES.sub("", output)
