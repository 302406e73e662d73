"""Reads Lua source with a parser.

The parser rejects a few things that Lua 5.1 accepts, and reads on past them as it does past any
slip. So it says what a file holds, and Lua alone says whether that is valid.
"""

import codecs
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

import tree_sitter_lua
from tree_sitter import Language, Node, Parser, Query, QueryCursor

__all__ = ["Assignment", "Call", "Node", "Source"]

FUNCTIONS = ("function_declaration", "function_definition")
INDEXES = ("dot_index_expression", "bracket_index_expression", "method_index_expression")
COMPARISONS = ("<", "<=", ">", ">=", "==", "~=")

_LUA = Language(tree_sitter_lua.language())
_MAY_DECLARE = """
(variable_list (identifier) @it) (parameters (identifier) @it)
(for_numeric_clause name: (identifier) @it) (function_declaration name: (identifier) @it)
"""


@cache
def _query(pattern: str) -> Query:
    return Query(_LUA, pattern)


def text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def line(node: Node) -> int:
    return node.start_point[0] + 1


def part(node: Node | None, field: str) -> Node | None:
    """A child by the grammar's name for it, such as "left", "table" or "name"."""
    return node.child_by_field_name(field) if node else None


def children(node: Node | None) -> list[Node]:
    """All but punctuation and comments."""
    return [child for child in node.named_children if not child.is_extra] if node else []


def walk(node: Node) -> Iterator[Node]:
    """The node and all inside it, in the order of the text."""
    stack = [node]
    while stack:
        yield (node := stack.pop())
        stack += reversed(node.named_children)


def ancestors(node: Node) -> Iterator[Node]:
    while outer := node.parent:
        yield (node := outer)


def string(node: Node | None) -> str | None:
    """What stands between a string's quotes, with escapes as they are written."""
    return text(part(node, "content")) if node and node.type == "string" else None


def number(node: Node | None) -> float | None:
    """The value of a number as written, with its minus sign."""
    if operator(node) == "-" and (value := number(part(node, "operand"))) is not None:
        return -value
    if node is None or node.type != "number":
        return None
    try:
        return float.fromhex(text(node)) if "x" in text(node).lower() else float(text(node))
    except (ValueError, OverflowError):  # such as LuaJIT's 1LL
        return None


def operator(node: Node | None) -> str:
    is_operation = node is not None and node.type in ("binary_expression", "unary_expression")
    return text(part(node, "operator")) if is_operation else ""


def key(node: Node | None) -> str | None:
    """The "b" of `a.b`, `a:b`, `a["b"]`, and of the fields in `{ b = 1, ["b"] = 1 }`."""
    if node is None or node.type not in (*INDEXES, "field"):
        return None
    name = part(node, "field") or part(node, "method") or part(node, "name")
    if any(child.type == "[" for child in node.children):
        return string(name)
    return text(name) or None


def path(node: Node | None) -> str:
    """Such as "io.read" or "player:go". What is no name is left empty, as in ":go"."""
    names = []
    while node and node.type in INDEXES:
        names.append((":" if part(node, "method") else ".") + (key(node) or ""))
        node = part(node, "table")
    return (text(node) if node and node.type == "identifier" else "") + "".join(reversed(names))


def function_around(node: Node) -> Node | None:
    """The innermost function whose body or parameters hold it, or None at the top level."""
    while (outer := node.parent) and (outer.type not in FUNCTIONS or part(outer, "name") == node):
        node = outer
    return outer


@dataclass(frozen=True)
class Call:
    node: Node
    callee: Node
    arguments: list[Node]

    @classmethod
    def of(cls, node: Node | None) -> "Call | None":
        if node and node.type == "function_call" and (callee := part(node, "name")):
            return cls(node, callee, children(part(node, "arguments")))
        return None

    @property
    def name(self) -> str:
        return path(self.callee)

    @property
    def string(self) -> str | None:
        """The first argument, if that is a string."""
        return string(self.arguments[0]) if self.arguments else None


@dataclass(frozen=True)
class Assignment:
    """`target = value`, `local target = value` or `function target() end`."""

    target: Node
    value: Node | None


class Source:
    def __init__(self, data: bytes, name: str = "") -> None:
        self.name = name
        self.data = data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        """What the nodes' offsets count in."""
        self.root = Parser(_LUA).parse(self.data).root_node
        self._found: dict[str, list[Node]] = {}

    def nodes(self, *types: str) -> list[Node]:
        """Those of the grammar's types, such as "string" or "comment", in the order of the text."""
        return list(self._find(" ".join(f"({kind}) @it" for kind in types)))

    def _find(self, pattern: str) -> list[Node]:
        if pattern not in self._found:
            found = QueryCursor(_query(pattern)).captures(self.root).get("it", [])
            self._found[pattern] = sorted(found, key=lambda it: (it.start_byte, -it.end_byte))
        return self._found[pattern]

    @cached_property
    def calls(self) -> list[Call]:
        """`Room "quay" {}` is two: one of `Room`, and one of what that returns."""
        return list(filter(None, map(Call.of, self.nodes("function_call"))))

    @cached_property
    def assignments(self) -> list[Assignment]:
        found = []
        for node in self.nodes("assignment_statement", "function_declaration"):
            if node.type == "function_declaration":
                found += [Assignment(name, node) for name in node.children_by_field_name("name")]
            else:
                lists = children(node)
                values = iter(children(lists[-1]))
                targets = lists[0].children_by_field_name("name")
                found += [Assignment(target, next(values, None)) for target in targets]
        return found

    @cached_property
    def variables(self) -> list[Node]:
        """Every mention of a variable: each name that is not a field's, a label or an attribute."""
        return [node for node in self.nodes("identifier") if _is_variable(node)]

    def declarations(self, name: str) -> list[Node]:
        """Where it is declared as a local, a parameter or a loop's variable."""
        return [node for node, _ in self._locals.get(name, ())]

    def declaration_of(self, variable: Node) -> Node | None:
        """What declares the local that a mention means, or None if it means a global."""
        scopes = reversed(self._locals.get(text(variable), ()))
        at = variable.start_byte
        return next((node for node, scope in scopes if node == variable or at in scope), None)

    def uses(self) -> dict[Node, list[Node]]:
        """The other mentions of each local that has any, by its declaration."""
        found = defaultdict(list)
        for node in self.nodes("identifier") if self._locals else ():
            is_candidate = text(node) in self._locals and _is_variable(node)
            if is_candidate and (declaration := self.declaration_of(node)) and declaration != node:
                found[declaration].append(node)
        return found

    def is_declaration(self, node: Node) -> bool:
        return node.type == "identifier" and self.declaration_of(node) == node

    def is_global(self, node: Node) -> bool:
        return node.type == "identifier" and self.declaration_of(node) is None

    def global_calls(self) -> list[Call]:
        """The calls of a global or of something inside one, such as `Room` or `io.read`."""
        return [call for call in self.calls if self.is_global(root(call.callee))]

    def globals_assigned(self) -> set[str]:
        return {text(it.target) for it in self.assignments if self.is_global(it.target)}

    @cached_property
    def _locals(self) -> dict[str, list[tuple[Node, range]]]:
        found = defaultdict(list)
        for node in self._find(_MAY_DECLARE):
            if (scope := scope_of(node)) is not None:
                found[text(node)].append((node, scope))
        return found


def root(node: Node) -> Node:
    """The `a` of `a.b[c]:d`."""
    while node.type in INDEXES and (table := part(node, "table")):
        node = table
    return node


def _is_variable(name: Node) -> bool:
    outer = name.parent
    if outer is None or outer.type in ("attribute", "goto_statement", "label_statement"):
        return False
    return key(outer) is None or name in (part(outer, "table"), part(outer, "value"))


def scope_of(name: Node) -> range | None:
    """The bytes in which a name is in scope, if this mention declares it."""
    outer = name.parent
    if outer and outer.type == "variable_list":
        outer = outer.parent
        if outer and outer.type == "assignment_statement":
            outer = outer.parent
    elif outer and outer.type != "parameters" and part(outer, "name") != name:
        return None
    if outer is None or (block := outer.parent) is None:
        return None
    if outer.type in ("parameters", "for_numeric_clause", "for_generic_clause"):
        return range(outer.end_byte, block.end_byte)
    if outer.children[0].type != "local" or not outer.type.endswith("_declaration"):
        return None
    if block.parent and block.parent.type == "repeat_statement":
        block = block.parent
    return range(name.end_byte if outer.type in FUNCTIONS else outer.end_byte, block.end_byte)
