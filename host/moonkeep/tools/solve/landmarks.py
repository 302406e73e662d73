"""The numbers in a game's code at which a counter or a roll is likeliest to make a difference."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from moonkeep.core import source as lua
from moonkeep.core.game import Game
from moonkeep.core.source import Node, Source

# Their numbers are seconds or the size of a die.
_NOT_COMPARED = ("wait", "after", "fade", "random", "randomseed")
_LONGEST_PERIOD = 99


@dataclass(frozen=True)
class Landmarks:
    numbers: frozenset[float]
    """Those that are compared, even as a table's field, named, passed or used as a key."""
    period: int
    """After this many steps, every `%` in the game has come round."""


def find_landmarks(game: Game) -> Landmarks:
    files = game.folders["game"]
    names = (path.relative_to(files.root) for path in files.root.rglob("*.[Ll][Uu][Aa]"))
    sources = [Source(files.read(str(name)) or b"") for name in names]
    operations = [node for source in sources for node in source.nodes("binary_expression")]
    comparisons = (node for node in operations if lua.operator(node) in lua.COMPARISONS)
    compared = [term for comparison in comparisons for term in _terms(comparison)]
    keys = set(map(lua.key, compared)) - {"x", "y", None}
    values = [*compared, *(value for source in sources for value in _values(source, keys))]
    moduli = {lua.number(lua.part(it, "right")) for it in operations if lua.operator(it) == "%"}
    return Landmarks(
        frozenset(it for it in map(lua.number, values) if it is not None and math.isfinite(it)),
        math.lcm(*(period for period in range(1, _LONGEST_PERIOD + 1) if period in moduli)),
    )


def _terms(expression: Node) -> Iterator[Node]:
    stack = [expression]
    while stack:
        node = stack.pop()
        if node.type in ("binary_expression", "parenthesized_expression"):
            stack += lua.children(node)
        else:
            yield node


def _values(source: Source, keys: set[str | None]) -> Iterator[Node | None]:
    yield from (lua.part(node, "field") for node in source.nodes("bracket_index_expression"))
    yield from (lua.part(node, "value") for node in source.nodes("field") if lua.key(node) in keys)
    for it in source.assignments:
        if it.value and it.target.type == "identifier":
            yield from _terms(it.value) if source.is_declaration(it.target) else [it.value]
    for call in source.calls:
        if (lua.key(call.callee) or call.name) not in _NOT_COMPARED:
            yield from call.arguments[-1:]
