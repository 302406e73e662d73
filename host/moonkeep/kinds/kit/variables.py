"""Rewrites a kit game's Lua so that its variables can be saved. No line changes its number.

Lua cannot notice a write to a local. So one that a function captures, and that can change, becomes
a cell: `local n = 0` turns into `local __cell_n = { n = 0 }`, and each `n` into `__cell_n.n`.

Nor does a stack tell `wait(1) wait(2)` apart, on one line. So each such call gets a local of its
own to be known by: `do local __site_1 wait(1) end`.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from moonkeep.core import source as lua
from moonkeep.core.source import Call, Node, Source

CELL = "__cell_"
SITE = "__site_"
REPEATED = (*lua.FUNCTIONS, "for_statement", "while_statement", "repeat_statement")
NOT_ARITHMETIC = ("and", "or", "..")

Edit = tuple[int, int, str]
"""The bytes to replace, and their replacement."""


@lru_cache(maxsize=4096)
def rewrite(data: bytes) -> tuple[bytes, ...]:
    """The new text and JSON facts about it, or nothing if the parser cannot read the file.

    `ambiguous` has, by line, the callees that a stack still cannot tell apart; "" stands for any.
    `named` has the locals that are saved under their bare names, each with the spans of lines in
    which that name means another variable. `changing` has the globals that functions assign to,
    and `assigned` those that anything in the file does.
    """
    if b"function" not in data:  # mere data, of which there may be megabytes
        return data, b'{"ambiguous": {}}'
    source = Source(data)
    if source.root.has_error:
        return ()
    captured = _captured(source)
    site_edits, ambiguous = _sites(source)
    edits = [*_cells(source, captured), *site_edits]
    assigned = (it.target for it in source.assignments if lua.function_around(it.target))
    changing = sorted({lua.text(target) for target in assigned if source.is_global(target)})
    facts = {"ambiguous": ambiguous, "named": _named(source, list(captured)), "changing": changing}
    facts["assigned"] = sorted(source.globals_assigned())
    return _apply(source.data, edits), json.dumps(facts, separators=(",", ":")).encode()


def _apply(data: bytes, edits: list[Edit]) -> bytes:
    pieces, at = [], 0
    for start, end, replacement in sorted(edits, key=lambda edit: edit[:2]):
        pieces += [data[at:start], replacement.encode()]
        at = end
    return b"".join([*pieces, data[at:]])


def _captured(source: Source) -> dict[Node, list[Node]]:
    """The uses of each local that some other function uses, by its declaration."""
    return {
        declaration: uses
        for declaration, uses in source.uses().items()
        for owner in [lua.function_around(declaration)]
        if lua.text(declaration) != "_ENV" and any(lua.function_around(it) != owner for it in uses)
    }


def _is_top_scope(declaration: Node) -> bool:
    """Whether its file makes it just once."""
    return not any(
        outer.type in REPEATED and lua.part(outer, "name") != declaration
        for outer in lua.ancestors(declaration)
    )


def _is_arithmetic(value: Node | None) -> bool:
    if value is not None and value.type == "parenthesized_expression":
        return _is_arithmetic(lua.children(value)[0])
    if operator := lua.operator(value):
        return operator not in NOT_ARITHMETIC
    return value is not None and value.type in ("number", "true", "false")


def _cells(source: Source, captured: dict[Node, list[Node]]) -> Iterator[Edit]:
    values = {it.target: it.value for it in source.assignments}
    for declaration, uses in captured.items():
        # A sleeping script must keep the number that it read, even if an update changes it.
        is_setting = _is_arithmetic(values.get(declaration)) and _is_top_scope(declaration)
        if is_setting or any(use in values for use in uses):
            name = lua.text(declaration)
            yield from _declare_cell(declaration, name)
            yield from ((use.start_byte, use.end_byte, f"{CELL}{name}.{name}") for use in uses)


def _declare_cell(declaration: Node, name: str) -> Iterator[Edit]:
    cell, owner = CELL + name, _statement_of(declaration)
    if owner.type == "function_declaration":
        keyword = owner.children[0]
        yield keyword.end_byte, keyword.end_byte, f" {cell} = {{}}"
        yield declaration.start_byte, declaration.end_byte, f"{cell}.{name}"
        return
    yield declaration.start_byte, declaration.end_byte, cell
    attribute = declaration.next_named_sibling
    if attribute and attribute.type == "attribute" and "const" in lua.text(attribute):
        yield attribute.start_byte, attribute.end_byte, "\n" * lua.text(attribute).count("\n")
    if owner.type == "for_statement":
        owner = next(child for child in owner.children if child.type == "do")
    yield owner.end_byte, owner.end_byte, f" {cell} = {{ {name} = {cell} }};"


def _statement_of(declaration: Node) -> Node:
    owners = ("variable_declaration", "function_declaration", "parameters", "for_statement")
    return next(outer for outer in lua.ancestors(declaration) if outer.type in owners)


def _named(source: Source, captured: list[Node]) -> dict[str, list[tuple[int, int]]]:
    namesakes = defaultdict(list)
    for declaration in sorted(captured, key=lambda node: node.start_byte):
        namesakes[lua.text(declaration)].append(declaration)
    named = {}
    for name, declarations in namesakes.items():
        once = [it for it in declarations if _is_top_scope(it)]
        outermost = [it for it in once if _statement_of(it).parent == source.root]
        if outermost or len(once) == 1:
            first = (outermost or once)[0]
            named[name] = [_lines(source, it) for it in declarations if it != first]
    return named


def _lines(source: Source, declaration: Node) -> tuple[int, int]:
    scope = lua.scope_of(declaration) or range(0)
    return lua.line(declaration), source.data.count(b"\n", 0, scope.stop) + 1


def _callee_name(call: Call) -> str:
    is_variable = call.callee.type == "identifier"
    return lua.text(call.callee) if is_variable else lua.key(call.callee) or ""


def _sites(source: Source) -> tuple[list[Edit], dict[int, list[str]]]:
    alike = defaultdict(list)
    for call in source.calls:
        if function := lua.function_around(call.node):
            bracket = lua.part(call.node, "arguments") or call.node
            for line in range(lua.line(call.node), lua.line(bracket) + 1):
                for name in {_callee_name(call), ""}:
                    alike[function, line, name].append(call.node)
    wrapped: set[Node] = set()
    ambiguous = defaultdict(list)
    for (_, line, name), calls in alike.items():
        statements = [it for it in calls if it.parent and it.parent.type == "block"]
        if len(calls) > 1 and name:
            wrapped.update(statements)
        if len(calls) > max(1, len(statements) if name else 0):
            ambiguous[line].append(name)
    edits = []
    for number, node in enumerate(sorted(wrapped, key=lambda it: it.start_byte), 1):
        edits.append((node.start_byte, node.start_byte, f" do local {SITE}{number};"))
        edits.append((node.end_byte, node.end_byte, " end "))
    return edits, ambiguous
