"""Decides which of the things that a save leaves out are faults, and puts them into words.

lua/moonkeep/tools/checker/unsaved.lua lists them as items.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from moonkeep.tools.check.report import Finding, Place
from moonkeep.tools.check.source import Source, Sources

Item = Mapping[str, Any]

_TITLES = {"local": "the local", "global": "the Lua global", "module": "the table of module"}
_FIELDS = r"(?:\s*(?:\.\s*\w+|\[(?:[^\[\]]|\[[^\[\]]*\])*\]))*"
_CHANCE = re.compile(r"\b(?:math\.random|os\.(?:time|date|clock))\b")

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
    writes = [str(source.place(write.start())) for source, write in _writes(item, sources)]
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


def _names(item: Item) -> str:
    """Matches the variable, or a table inside it that has changed."""
    inside = item["changes"]["names"].keys() - {item["name"]}
    inner = [rf"\b\w+\.{re.escape(name)}" for name in inside]
    own = rf"(?<![\w.:])(?<!local ){re.escape(item['name'])}"
    return rf"(?:{'|'.join([own, *inner])})\b"


def _writes(item: Item, sources: Sources) -> Iterator[tuple[Source, re.Match[str]]]:
    """Where functions assign to the variable or into it."""
    assignment = rf"{_names(item)}{_FIELDS}(?:\s*,\s*\w+{_FIELDS})*\s*=(?!=)(?=\s*(?P<value>.*))"
    call = rf"\btable\.(?:insert|remove|sort)\s*\(\s*{_names(item)}"
    home = [sources[Place.parse(item["place"]).file]]
    for source in home if item["scope"] == "local" else sources:
        for write in source.find(f"{assignment}|{call}"):
            is_field = write["value"] is not None and source.in_table(write.start())
            if source.function_start(write.start()) is not None and not is_field:
                yield source, write


def _is_cache(item: Item, sources: Sources) -> bool:
    """Whether its gaps were only ever filled, each time by code that had first looked for one."""
    changes, name = item["changes"], _names(item)
    looks_first = (
        rf"\bnot\s+{name}|{name}{_FIELDS}\s*(?:[=~]=\s*nil|then\s+return\b|or\b(?!\s*\d))"
        rf"|\blocal\s+(\w+)\s*=\s*{name}{_FIELDS}\s+if\s+(?:not\s+)?\1\b"
    )

    def fills(source: Source, write: re.Match[str]) -> bool:
        appends = write["value"] is None or "#" in write[0]
        if appends or (changes["flagged"] and re.match(r"(?:true|false)\b", write["value"])):
            return False
        if _CHANCE.search(write["value"]):
            return False
        so_far = source.code[source.function_start(write.start()) : write.end("value")]
        return bool(re.search(looks_first, so_far))

    verdicts = [
        fills(source, write)
        for source, write in _writes(item, sources)
        if not re.match(r"nil\b|\{\s*\}", write["value"] or "")
    ]
    return not changes["replaced"] and (all(verdicts) if verdicts else changes.get("filled", False))
