"""The strings in a game's files, each with the names that say where it stands."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from moonkeep.core import source as lua
from moonkeep.core.files import Folder, composed
from moonkeep.core.source import Call, Node, Source

FIGURES = ("Thing", "Thing.template", "Npc", "Player")
ROOMS = ("Room", "Closeup", "Overlay")
DECLARATIONS = (*FIGURES, *ROOMS, "Global", "Dialogue", "Region", "Verb")

_ESCAPE = re.compile(rb"\\(?:(\d{1,3})|x(\w\w)|u\{(\w+)\}|z\s*|(.))", re.DOTALL)
_LETTERS = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))


@dataclass(frozen=True)
class Literal:
    """A string, or several that `..` joins."""

    file: str
    node: Node
    text: str

    @property
    def line(self) -> int:
        return lua.line(self.node)

    @cached_property
    def scope(self) -> list[str]:
        """The declarations, functions, fields and options around it, the outermost first."""
        names = [name for node in lua.ancestors(self.node) for name in reversed(_names_of(node))]
        return list(dict.fromkeys(reversed(names)))

    @cached_property
    def call(self) -> Call | None:
        """The call whose argument it is, or is a part of."""
        for node in lua.ancestors(self.node):
            if node.type == "arguments":
                return Call.of(node.parent)
            if node.type in ("field", "block"):
                break
        return None

    @cached_property
    def neighbours(self) -> list[Node]:
        """What stands beside it in a call or a list, where its speaker may be named."""
        if self.call:
            receiver = lua.part(self.call.callee, "table")
            return [*filter(None, [receiver]), *self.call.arguments]
        field = self.node.parent
        if not field or field.type != "field":
            return []
        return [value for it in lua.children(field.parent) if (value := lua.part(it, "value"))]


def lua_files(files: Folder) -> dict[str, bytes]:
    """Every Lua file of a game, by name, with main.lua first."""
    names = []
    for folder, subfolders, inside in os.walk(files.root):
        subfolders[:] = [it for it in subfolders if not it.startswith(".") and it != "assets"]
        paths = (Path(folder, it) for it in inside if it.lower().endswith(".lua") and it[0] != ".")
        names += [composed(path.relative_to(files.root).as_posix()) for path in paths]
    names.sort(key=lambda name: (name != "main.lua", name))
    return {name: files.read(name) or b"" for name in names}


def literals_in(source: Source) -> Iterator[Literal]:
    seen: set[Node] = set()
    for node in source.nodes("string"):
        while node.parent and constant(node.parent) is not None:
            node = node.parent
        if node not in seen:
            seen.add(node)
            yield Literal(source.name, node, constant(node) or "")


def constant(node: Node | None) -> str | None:
    """The text that an expression always gives."""
    pieces, stack = [], [node]
    while stack:
        if (node := stack.pop()) and node.type == "string":
            pieces.append(_bytes_of(node))
        elif node and (node.type == "parenthesized_expression" or lua.operator(node) == ".."):
            stack += reversed(lua.children(node))
        else:
            return None
    return b"".join(pieces).decode(errors="replace")


def declared(node: Node | None) -> tuple[str, str, Node] | None:
    """The constructor, the name and the table of `Thing "lamp" { ... }`."""
    call = Call.of(node)
    inner = call and (Call.of(call.callee) or call)
    if not (call and inner and inner.name in DECLARATIONS and call.arguments and inner.arguments):
        return None
    name, table = constant(inner.arguments[0]), call.arguments[-1]
    return (inner.name, name, table) if name and table != inner.arguments[0] else None


def field_of(table: Node | None, name: str) -> Node | None:
    found = (lua.part(it, "value") for it in lua.children(table) if lua.key(it) == name)
    return next(found, None) if table and table.type == "table_constructor" else None


def _names_of(node: Node) -> list[str]:
    match node.type:
        case "field":
            names = [lua.key(node)]
        case "table_constructor":
            names = [constant(field_of(node, "id"))]
        case "function_call":
            names = [it[1]] if (it := declared(node)) else []
        case "function_declaration":
            names = [*re.split("[.:]", lua.path(lua.part(node, "name")))]
        case "assignment_statement":
            targets, values = lua.children(node)[0], lua.children(lua.children(node)[-1])
            is_named = len(values) == 1 and not declared(values[0])
            names = [*re.split("[.:]", lua.path(lua.part(targets, "name")))] if is_named else []
        case _:
            names = []
    return [name for name in names if name]


def _bytes_of(string: Node) -> bytes:
    content = lua.part(string, "content")
    written = (content.text or b"") if content else b""
    if (string.text or b"").startswith(b"["):
        return written.removeprefix(b"\n")
    return _ESCAPE.sub(_unescaped, written)


def _unescaped(escape: re.Match[bytes]) -> bytes:
    decimal, hexadecimal, code_point, other = escape.groups()
    try:
        if code_point:
            return chr(int(code_point, 16)).encode()
        if decimal or hexadecimal:
            return bytes([int(decimal) if decimal else int(hexadecimal, 16)])
    except ValueError:  # which Lua refuses too
        return b""
    return bytes([_LETTERS.get(other[0], other[0])]) if other else b""
