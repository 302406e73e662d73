"""The numbers and texts in a game's code. They only choose which values a sample includes."""

import math
import re
from collections.abc import Iterator
from typing import Any

from moonkeep.core import source as lua
from moonkeep.core.game import Game
from moonkeep.core.source import Node, Source

# Their numbers are seconds, positions or the size of a die.
_NOT_COMPARED = ("wait", "after", "fade", "random", "randomseed", "walk_to", "shake", "animate")
_LONGEST_PERIOD = 60
_LONGEST_TEXT = 40
_MOST = 100
_ESCAPED = re.compile(r"\\(?=['\"])")
# One item of a Lua pattern, and how often it comes.
_ITEM = re.compile(r"(%.|\[.+?\]|[^()^$])([-*+?]?)")
_OF_CLASS = {"%s": " ", "%d": "1", "%a": "a", "%l": "a", "%u": "A", "%w": "a", "%p": ","}


def find_literals(game: Game) -> dict[str, Any]:
    """The `numbers` and `texts` that are compared, named or passed, and the `period` after which
    every `%` has come round."""
    files = game.folders["game"]
    names = sorted(path.relative_to(files.root) for path in files.root.rglob("*.[Ll][Uu][Aa]"))
    sources = [Source(files.read(name.as_posix()) or b"") for name in names]
    operations = [node for source in sources for node in source.nodes("binary_expression")]
    comparisons = (node for node in operations if lua.operator(node) in lua.COMPARISONS)
    compared = [term for comparison in comparisons for term in _terms(comparison)]
    keys = set(map(lua.key, compared)) - {"x", "y", "room", None}
    named = [*compared, *(value for source in sources for value in _named(source, keys))]
    passed = [value for source in sources for value in _passed(source)]
    numbers = [it for it in map(lua.number, named + passed) if it is not None and abs(it) < 2**53]
    numbers = [int(it) if it.is_integer() else it for it in dict.fromkeys(numbers)][:_MOST]
    written = [*map(lua.string, named), *(it for source in sources for it in _matched(source))]
    short = (it for it in written if it and len(it) <= _LONGEST_TEXT)
    texts = [_ESCAPED.sub("", it) for it in (*map(lua.string, compared), *short) if it]
    moduli = {lua.number(lua.part(it, "right")) for it in operations if lua.operator(it) == "%"}
    return {
        "numbers": numbers,
        "texts": [*dict.fromkeys([*(str(it) for it in numbers if it >= 10), *texts])][: 2 * _MOST],
        "period": math.lcm(*(it for it in range(1, _LONGEST_PERIOD + 1) if it in moduli)),
    }


def _terms(expression: Node) -> Iterator[Node]:
    stack = [expression]
    while stack:
        node = stack.pop()
        if node.type in ("binary_expression", "parenthesized_expression"):
            stack += lua.children(node)
        else:
            yield node


def _named(source: Source, keys: set[str | None]) -> Iterator[Node | None]:
    yield from (lua.part(node, "field") for node in source.nodes("bracket_index_expression"))
    fields = (it for it in source.nodes("field") if lua.text(lua.part(it, "name")) in keys)
    yield from (lua.part(it, "value") for it in fields)
    for it in source.assignments:
        if it.value and it.target.type == "identifier":
            yield from _terms(it.value) if source.is_declaration(it.target) else [it.value]


def _matched(source: Source) -> Iterator[str]:
    """For each pattern that is looked for, the shortest text that it is likely to match."""
    for call in source.calls:
        if lua.key(call.callee) in ("find", "match"):
            for pattern in filter(None, map(lua.string, call.arguments)):
                items = (item for item, times in _ITEM.findall(pattern) if times in ("", "+"))
                yield "".join(_OF_CLASS.get(it, it.strip("[]")[-1:]) for it in items)
                yield pattern


def _passed(source: Source) -> Iterator[Node]:
    for call in source.calls:
        if (lua.key(call.callee) or call.name) not in _NOT_COMPARED:
            yield from call.arguments[-1:]
