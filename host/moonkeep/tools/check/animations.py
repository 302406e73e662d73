"""Calls of `play` with an animation that the figure lacks, whether or not play reaches them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from moonkeep.core import source as lua
from moonkeep.core.errors import GameError
from moonkeep.core.game import Game
from moonkeep.core.source import Call, Node, Source
from moonkeep.kinds.kit.art.sheets import read_sprite
from moonkeep.tools.check.report import Finding
from moonkeep.tools.check.source import Sources, place_of


def missing_animations(
    game: Game, figures: Mapping[str, Mapping[str, Any]], sources: Sources
) -> Iterator[Finding]:
    """`figures` have a `title` and a `sprite`, and go by "file:line name"."""
    if any(lua.key(it.target) in ("sprite", "play") for it in sources.assignments()):
        return  # it changes costumes, or has a `play` of its own
    for source in sources:
        for call in source.calls:
            if not call.name.endswith(":play") or (name := call.string) is None:
                continue
            figure = figures.get(_declared(lua.part(call.callee, "table"), source, sources))
            with suppress(GameError):  # a sprite that cannot be read is another finding
                sprite = figure and read_sprite(figure["sprite"], game.assets)
                if figure and sprite and sprite.animations and not sprite.has(name):
                    message = f"{figure['title']} {sprite.lack_of(name)}"
                    yield Finding("bad-field", place_of(source, call.node), message)


def _declared(variable: Node | None, source: Source, sources: Sources) -> str:
    """The declaration of the figure that a variable always holds, or nothing if that is unsure."""
    if variable is None or variable.type != "identifier":
        return ""
    name, local = lua.text(variable), source.declaration_of(variable)
    function = lua.function_around(local or variable)
    if local and function and lua.children(lua.part(function, "parameters"))[:1] == [local]:
        return _holder_of(function, source)
    if name == "self" and not local and function:
        method = lua.part(function, "name")
        return _declared(lua.part(method, "table"), source, sources) if method else ""
    values = [
        (it.value, file)
        for file in ([source] if local else sources)
        for it in file.assignments
        if lua.text(it.target) == name and file.declaration_of(it.target) == local
    ]
    return _title(*values[0]) if len(values) == 1 else ""


def _holder_of(handler: Node, source: Source) -> str:
    """A handler lies in a field, in a table, in the arguments of its figure's declaration."""
    node: Node | None = handler
    for _ in range(4):
        node = node and node.parent
    return _title(node, source)


def _title(value: Node | None, source: Source) -> str:
    call = Call.of(value)
    named = call and Call.of(call.callee)
    return f"{place_of(source, named.node)} {named.string}" if named else ""
