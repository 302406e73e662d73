"""What a line of the game's code does, where Lua's debug library cannot tell."""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from functools import cache

from moonkeep.core import source as lua
from moonkeep.core.files import Folder
from moonkeep.core.source import Node, Source


@dataclass
class Counter:
    limits: list[int] = field(default_factory=list)
    """The numbers that it is compared with."""
    is_added_to: bool = False


@dataclass
class Line:
    appends: bool = False
    """It uses `#`, and only as in `log[#log + 1] = entry`."""
    counters: dict[str, Counter] = field(default_factory=dict)
    """The fields and variables that it only adds a number to, or compares with one."""


class Lines(Folder):
    """Gives lua/moonkeep/tools/solver/lines.lua a Line, as if "FILE:LINE" were a file of JSON."""

    def __init__(self, files: Folder) -> None:
        super().__init__(files.root)
        self._lines_of = cache(lambda name: _describe(Source(files.read(name) or b"")))

    def read(self, name: str) -> bytes:
        file, _, number = name.rpartition(":")
        return json.dumps(asdict(self._lines_of(file)[int(number)])).encode()


def _describe(source: Source) -> dict[int, Line]:
    lines: dict[int, Line] = defaultdict(Line)
    appended = {_length_appended_at(it.target) for it in source.assignments}
    lengths = [node for node in source.nodes("unary_expression") if lua.operator(node) == "#"]
    for number in {*map(lua.line, lengths)} - {lua.line(it) for it in {*lengths} - appended}:
        lines[number].appends = True
    limits, sums = dict(_comparisons(source)), _sums(source)
    indexes = list(source.nodes("dot_index_expression"))
    variables = {*source.nodes("identifier")} - {lua.part(it, "field") for it in indexes}
    fields = {it: (_last_line(it), lua.key(it) or "") for it in indexes}
    fields |= {it: (lua.line(it), lua.text(it)) for it in variables}
    other_uses = {use for node, use in fields.items() if node not in limits and node not in sums}
    # A key in brackets could be any field.
    unsure = {*map(_last_line, source.nodes("bracket_index_expression"))}
    for node, (number, key) in fields.items():
        if (number, key) not in other_uses and number not in unsure:
            counter = lines[number].counters.setdefault(key, Counter())
            counter.limits += [limits[node]] if node in limits else []
            counter.is_added_to |= node in sums
    return lines


def _last_line(node: Node) -> int:
    return node.end_point[0] + 1


def _length_appended_at(target: Node) -> Node | None:
    """The `#log` of `log[#log + 1]`."""
    index = lua.part(target, "field")
    length = lua.part(index, "left")
    is_next = lua.operator(index) == "+" and lua.number(lua.part(index, "right")) == 1
    is_own = lua.text(lua.part(length, "operand")) == lua.text(lua.part(target, "table"))
    return length if is_next and is_own else None


def _field_and_number(operation: Node | None) -> tuple[Node, int] | None:
    """The two sides of `a.b + 1`, or of `(a.b or 0) >= 3`."""
    left, number = lua.part(operation, "left"), lua.number(lua.part(operation, "right"))
    if left and left.type == "parenthesized_expression":
        inner = next(iter(lua.children(left)), None)
        is_default = lua.operator(inner) == "or" and lua.number(lua.part(inner, "right")) == 0
        left = lua.part(inner, "left") if is_default else None
    return (left, int(number)) if left and number is not None and number.is_integer() else None


def _comparisons(source: Source) -> list[tuple[Node, int]]:
    found = (it for it in source.nodes("binary_expression") if lua.operator(it) in lua.COMPARISONS)
    return list(filter(None, map(_field_and_number, found)))


def _sums(source: Source) -> set[Node]:
    """Both mentions of the field in each `a.b = a.b + 1`."""
    return {
        node
        for it in source.assignments
        if lua.operator(it.value) in ("+", "-")
        and (sides := _field_and_number(it.value))
        and lua.text(sides[0]) == lua.text(it.target)
        for node in (it.target, sides[0])
    }
