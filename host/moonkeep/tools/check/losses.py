"""Decides which of the things that a save leaves out are faults, and puts them into words.

lua/moonkeep/tools/checker/unsaved.lua lists them as items.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from moonkeep.core import source as lua
from moonkeep.core.source import Assignment, Node, Source
from moonkeep.tools.check.report import Finding, Place
from moonkeep.tools.check.source import Sources, place_of

Item = Mapping[str, Any]

_TITLES = {"local": "the local", "global": "the Lua global", "module": "the table of module"}
_LIST_EDITS = ("table.insert", "table.remove", "table.sort")
_CHANCE = {"math.random", "os.time", "os.date", "os.clock"}

_IN_PLAY = (
    "a function during play. A save cannot hold one, and no `setup` rebuilds it. "
    "Save a flag, and test it in the handler or in the room's `setup`."
)
_BY_SETUP = (
    "a function by a `setup`, but not the same one after a load, which runs only the `setup` of "
    "the player's room, on the state as saved. Declare one handler, and test the state inside it."
)


def is_lost(item: Item, rebuilt: Item, sources: Sources) -> bool:
    """Whether it is surely a fault. Anything else is one only if play after a load differs."""
    if rebuilt.get("accumulates") and item["scope"] != "function":
        return True
    if item["value"] in rebuilt["loaded"]:
        return False
    if item["scope"] == "function":
        return "at_hand_in" in item or item["value"] not in rebuilt["after_setup"]
    authors = set(item["authors"]) & ({"story"} if rebuilt.get("sets") else {"story", "arrival"})
    is_mirror = item["value"] in rebuilt["after_setup"]
    return bool(authors) and not is_mirror and not _is_cache(item, sources)


def finding_for(item: Item, sources: Sources) -> Finding:
    name = item["name"]
    if item["scope"] == "function":
        how = _BY_SETUP if item.get("by_setup") else _IN_PLAY
        return Finding("unsaved-function", Place.parse(item["place"]), f"{name} is given {how}")
    writes = [str(place_of(source, write.target)) for source, write in _writes(item, sources)]
    key = item["changes"].get("key")
    where = f" at {', '.join(dict.fromkeys(writes[:3]))}" if writes else f" its `{key}`" * bool(key)
    return Finding(
        "unsaved-variable",
        _declaration(item, sources),
        f'{_TITLES[item["scope"]]} "{name}" changes{where}, but is not saved. '
        "Keep it in a Global or another entity.",
    )


def finding_for_constant(item: Item, sources: Sources) -> Finding:
    return Finding(
        "load-differs",
        _declaration(item, sources),
        f'{item["holder"]} holds a table from {_TITLES[item["scope"]]} "{item["name"]}". '
        "A load gives it a copy, which is not equal to that table. "
        "Save a name or key, not the constant table.",
    )


def _declaration(item: Item, sources: Sources) -> Place:
    place = Place.parse(item["place"])
    return sources.declaration(place, item["name"]) if item["scope"] == "local" else place


def _is_part(node: Node | None, item: Item) -> bool:
    """Whether it is the variable or a table inside it that has changed, or a field of either."""
    while node and node.type in lua.INDEXES:
        if lua.key(node) != item["name"] and lua.key(node) in item["changes"]["names"]:
            return True
        node = lua.part(node, "table")
    return bool(lua.path(node) == item["name"])


def _writes(item: Item, sources: Sources) -> Iterator[tuple[Source, Assignment]]:
    """Where functions assign to the variable or into it. An edit of a list has no value."""
    home = [sources[Place.parse(item["place"]).file]]
    for source in home if item["scope"] == "local" else sources:
        calls = (call for call in source.calls if call.name in _LIST_EDITS and call.arguments)
        writes = [*source.assignments, *(Assignment(call.arguments[0], None) for call in calls)]
        for write in sorted(writes, key=lambda it: it.target.start_byte):
            is_write = _is_part(write.target, item) and not source.is_declaration(write.target)
            if is_write and lua.function_around(write.target):
                yield source, write


def _is_cache(item: Item, sources: Sources) -> bool:
    """Whether its gaps were only ever filled, each time by code that had first looked for one."""
    changes = item["changes"]
    verdicts = [
        _fills_a_gap(item, source, write)
        for source, write in _writes(item, sources)
        if not _is_empty(write.value)
    ]
    return not changes["replaced"] and (all(verdicts) if verdicts else changes.get("filled", False))


def _is_empty(value: Node | None) -> bool:
    return bool(value and value.type in ("nil", "table_constructor") and not lua.children(value))


def _fills_a_gap(item: Item, source: Source, write: Assignment) -> bool:
    value, function = write.value, lua.function_around(write.target)
    if not (value and function) or "#" in map(lua.operator, lua.walk(write.target)):
        return False
    if item["changes"]["flagged"] and value.type in ("true", "false"):
        return False
    if _CHANCE.intersection(map(lua.path, lua.walk(value))):
        return False
    copies = {it.target for it in source.assignments if _is_part(it.value, item)}

    def is_copy(node: Node | None) -> bool:
        return bool(node and node.type == "identifier" and source.declaration_of(node) in copies)

    so_far = [node for node in lua.walk(function) if node.start_byte < value.end_byte]
    return any(
        _is_part(_tested_for_nil(node), item)
        or is_copy(_tested_for_nil(node))
        or is_copy(lua.part(node, "condition"))
        for node in so_far
    )


def _tested_for_nil(node: Node) -> Node | None:
    """The `x` of `not x`, `x == nil`, `x or make()` and `if x then return`."""
    left, right = lua.part(node, "left"), lua.part(node, "right")
    match lua.operator(node):
        case "not":
            return lua.part(node, "operand")
        case "==" | "~=" if lua.text(right) == "nil":
            return left
        case "or" if lua.number(right) is None:
            return left
    body = lua.children(lua.part(node, "consequence"))
    return lua.part(node, "condition") if body and body[0].type == "return_statement" else None
