"""Where each string of a game may go, through variables, tables, calls and modules.

The order of statements is ignored, and fields of one name count as one field. So it errs towards
finding too much, and it needs no run.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from moonkeep.core import source as lua
from moonkeep.core.source import Call, Node, Source
from moonkeep.kinds.kit.wording.literals import Literal, constant, literals_in
from moonkeep.tools.translate.cells import Cell, Cells

ANY_KEY = ...
UNKNOWN = "unknown"
"""Stands for a number, or for text that only play gives."""
MOST_VALUES = 6
"""How many results of one call are followed."""


@dataclass(frozen=True, eq=False)
class Table:
    node: Node


@dataclass(frozen=True, eq=False)
class Function:
    node: Node
    parameters: Sequence[Hashable]


@dataclass(frozen=True, eq=False)
class Built:
    """Text that is put together as the game runs: by `..` from `parts`, or in some other way."""

    file: str
    node: Node
    parts: Sequence[Cell] = ()


@dataclass(frozen=True, eq=False)
class Site:
    """A call. A method's object is its first argument."""

    file: str
    node: Node
    arguments: Sequence[Cell]

    def argument(self, index: int) -> Cell:
        return self.arguments[index] if index < len(self.arguments) else Cell()


@dataclass(frozen=True, eq=False)
class Native:
    """A function that the game has not written. `run` states what a call of it does."""

    run: Callable[[Site], object]


@dataclass(frozen=True)
class Write:
    owner: Cell
    key: str
    value: Cell


class Flow(Cells):
    def __init__(self, sources: Iterable[Source]) -> None:
        super().__init__()
        self.sources = list(sources)
        self.literals = {it.node: it for source in self.sources for it in literals_in(source)}
        self.writes: list[Write] = []
        self.values: dict[Node, Cell] = defaultdict(Cell)
        """By the expression."""

    def define(self, natives: Mapping[str, Callable[[Site], object]]) -> None:
        """By a global's name, by ".field" for any table's, or by a path such as "table.insert"."""
        for name, run in natives.items():
            key = ("path" if "." in name[1:] else "field" if "." in name else "global", name)
            self.add(self[key], Native(run))

    def solve(self) -> None:
        for source in self.sources:
            _File(self, source).read()
        self.settle()

    def field(self, name: str) -> Cell:
        return self["field", f".{name}"]

    def result(self, site: Site, index: int = 0) -> Cell:
        return self["result", site.node, index]

    def read(self, tables: Cell, key: str | int) -> Cell:
        """What these tables may hold under a key."""
        return self._gather(tables, key, *([] if isinstance(key, str) else [ANY_KEY]))

    def elements(self, tables: Cell) -> Cell:
        return self._gather(tables, ("all",))

    def keys(self, tables: Cell) -> Cell:
        return self._gather(tables, ("keys",))

    def write(self, tables: Cell, key: Any, value: Cell) -> None:
        """`key` is a name, a number, or a Cell if it is worked out."""
        slots = (ANY_KEY if isinstance(key, Cell) else key, ("all",))

        def store(table: Any) -> None:
            if not isinstance(table, Literal | Built | str):
                for slot in slots:
                    self.link(value, self[table, slot])
                if isinstance(key, Cell):
                    self.link(key, self[table, ("keys",)])

        self.each(tables, store)
        if isinstance(key, str):
            self.link(value, self.field(key))
            self.writes.append(Write(tables, key, value))

    def call(self, callees: Cell, site: Site) -> None:
        self.each(callees, partial(self._enter, site))

    def _enter(self, site: Site, callee: Any) -> None:
        if isinstance(callee, Native):
            callee.run(site)
        elif isinstance(callee, Function):
            for index, argument in enumerate(site.arguments):
                named = callee.parameters[index : index + 1]
                extra = index - len(callee.parameters)
                self.link(argument, self[named[0] if named else ("...", callee.node, extra)])
                if not named:
                    self.link(argument, self["...", callee.node])
            for index in range(MOST_VALUES):
                self.link(self["return", callee.node, index], self.result(site, index))

    def _gather(self, tables: Cell, *slots: Hashable) -> Cell:
        def take(table: Any) -> None:
            for slot in slots:
                self.link(self[table, slot], found)

        found = Cell()
        self.each(tables, take)
        return found


class _File:
    """States the rules that one file's code gives."""

    def __init__(self, flow: Flow, source: Source) -> None:
        self._flow, self._source = flow, source

    def read(self) -> None:
        for node in lua.walk(self._source.root):
            if state := getattr(self, f"_{node.type}", None):
                state(node)

    def _gives(self, node: Node, *cells: Cell) -> None:
        for cell in cells:
            self._flow.link(cell, self._flow.values[node])

    def _is(self, node: Node, value: Hashable) -> None:
        self._flow.add(self._flow.values[node], value)

    def _value(self, node: Node | None) -> Cell:
        if node is None or node.type != "identifier":
            return self._flow.values[node] if node else Cell()
        cell = self._flow[self._variable(node)]
        self._flow.values[node] = cell
        return cell

    def _variable(self, name: Node) -> Hashable:
        if declaration := self._source.declaration_of(name):
            return declaration
        function = name if lua.text(name) == "self" else None
        while function and (function := lua.function_around(function)):
            if lua.part(lua.part(function, "name"), "method"):
                return "self", function
        return "global", lua.text(name)

    def _list(self, nodes: Sequence[Node]) -> list[Cell]:
        """The values of some expressions, of which the last may give several."""
        cells, flow = [self._value(node) for node in nodes], self._flow
        if nodes and nodes[-1].type == "function_call":
            cells += (flow["result", nodes[-1], n] for n in range(1, MOST_VALUES))
        elif nodes and nodes[-1].type == "vararg_expression":
            function = lua.function_around(nodes[-1])
            cells[-1:] = (flow["...", function, n] for n in range(MOST_VALUES))
        return cells

    def _key(self, node: Node, key: Node | None) -> Any:
        name, number = lua.key(node), lua.number(key)
        return name or (self._value(key) if number is None else number)

    def _assign(self, target: Node, value: Cell) -> None:
        if target.type in lua.INDEXES:
            key = self._key(target, lua.part(target, "field"))
            self._flow.write(self._value(lua.part(target, "table")), key, value)
        else:
            self._flow.link(value, self._value(target))

    # Each of the rest is named after the kind of node that it reads.

    def _string(self, node: Node) -> None:
        if literal := self._flow.literals.get(node):
            self._is(node, literal)

    def _number(self, node: Node) -> None:
        self._is(node, UNKNOWN)

    _unary_expression = _number

    def _vararg_expression(self, node: Node) -> None:
        self._gives(node, self._flow["...", lua.function_around(node)])

    def _parenthesized_expression(self, node: Node) -> None:
        if node in self._flow.literals:
            return self._string(node)
        return self._gives(node, *map(self._value, lua.children(node)))

    def _binary_expression(self, node: Node) -> None:
        left, right = (self._value(lua.part(node, side)) for side in ("left", "right"))
        match lua.operator(node):
            case ".." if node in self._flow.literals:
                self._string(node)
            case ".." if constant(node) is None:
                self._is(node, Built(self._source.name, node, (left, right)))
            case "or":
                self._gives(node, left, right)
            case "and":
                self._gives(node, right)
            case operator if operator not in (*lua.COMPARISONS, ".."):
                self._number(node)

    def _dot_index_expression(self, node: Node) -> None:
        flow, tables = self._flow, self._value(lua.part(node, "table"))
        key = self._key(node, lua.part(node, "field"))
        if isinstance(key, str):
            self._gives(node, flow["path", lua.path(node)] or flow.field(key))
        else:
            is_known = not isinstance(key, Cell)
            self._gives(node, flow.read(tables, key) if is_known else flow.elements(tables))

    _bracket_index_expression = _method_index_expression = _dot_index_expression

    def _table_constructor(self, node: Node) -> None:
        self._is(node, Table(node))
        flow, fields, position = self._flow, lua.children(node), 0
        table = flow.values[node]
        for field in fields:
            name, value = lua.part(field, "name"), lua.part(field, "value")
            if name and name.type != "identifier":  # a string may be a key and a line too
                flow.write(table, self._value(name), Cell())
            if name:
                flow.write(table, self._key(field, name), self._value(value))
            elif value:
                for cell in self._list([value])[: None if field == fields[-1] else 1]:
                    flow.write(table, position := position + 1, cell)
                if value.type == "vararg_expression":
                    flow.write(table, Cell(), self._value(value))

    def _function_definition(self, node: Node) -> None:
        names = lua.children(lua.part(node, "parameters"))
        parameters: list[Hashable] = [it for it in names if it.type == "identifier"]
        name = lua.part(node, "name")
        if lua.part(name, "method"):
            parameters.insert(0, ("self", node))
        self._is(node, Function(node, parameters))
        if name:
            self._assign(name, self._flow.values[node])

    _function_declaration = _function_definition

    def _function_call(self, node: Node) -> None:
        if not (call := Call.of(node)):
            return
        flow, arguments = self._flow, self._list(call.arguments)
        if lua.part(call.callee, "method"):
            arguments.insert(0, self._value(lua.part(call.callee, "table")))
        site = Site(self._source.name, node, arguments)
        flow.call(self._value(call.callee), site)
        self._gives(node, flow.result(site))

    def _assignment_statement(self, node: Node) -> None:
        lists = lua.children(node)
        targets, values = lists[0].children_by_field_name("name"), lua.children(lists[-1])
        for target, value in zip(targets, self._list(values), strict=False):
            self._assign(target, value)

    def _return_statement(self, node: Node) -> None:
        owner = lua.function_around(node) or self._source.name
        values = [value for it in lua.children(node) for value in lua.children(it)]
        for index, value in enumerate(self._list(values)):
            self._flow.link(value, self._flow["return", owner, index])

    def _for_numeric_clause(self, node: Node) -> None:
        self._flow.add(self._value(lua.part(node, "name")), UNKNOWN)

    def _for_generic_clause(self, node: Node) -> None:
        """`pairs` and `ipairs` give `next` and the table, as in Lua."""
        flow, lists = self._flow, lua.children(node)
        iterator, *state = self._list(lua.children(lists[-1])) or [Cell()]
        site = Site(self._source.name, node, state[:1])
        flow.call(iterator, site)
        for index, name in enumerate(lua.children(lists[0])):
            flow.link(flow.result(site, index), self._value(name))
