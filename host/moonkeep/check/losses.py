"""Decides which of the things that a save leaves out are faults, and puts them into words.

lua/moonkeep/tools/checker/unsaved.lua lists them as items.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from moonkeep.check.report import Finding, Place
from moonkeep.check.source import Source, Sources

Item = Mapping[str, Any]

_TITLES = {"local": "the local", "global": "the Lua global", "module": "the table of module"}
_FIELDS = r"(?:\s*(?:\.\s*\w+|\[(?:[^\[\]]|\[[^\[\]]*\])*\]))*"


def is_lost(item: Item, rebuilt: Item, sources: Sources) -> bool:
    """Whether it is surely a fault. Anything else is one only if play after a load differs."""
    if rebuilt.get("accumulates") and item["scope"] != "function":
        return True
    if item["value"] in rebuilt["loaded"]:
        return False
    if item["scope"] == "function":
        return "at_hand_in" in item or item["value"] not in rebuilt["after_setup"]
    authors = set(item["authors"]) - {"ambient"} - ({"arrival"} if rebuilt.get("sets") else set())
    is_mirror = item["value"] in rebuilt["after_setup"]
    return bool(authors) and not is_mirror and not _is_cache(item, sources)


def finding_for(item: Item, sources: Sources) -> Finding:
    place, name = Place.parse(item["place"]), item["name"]
    if item["scope"] == "function":
        return Finding(
            "unsaved-function",
            place,
            f"{name} is given a function during play. A save cannot hold one, and no `setup` "
            "rebuilds it. Save a flag, and test it in the handler or in the room's `setup`.",
        )
    if item["scope"] == "local":
        place = sources.declaration(place, name)
    writes = [str(source.place(write.start())) for source, write in _writes(item, sources)]
    where = f" at {', '.join(dict.fromkeys(writes[:3]))}" if writes else " during play"
    return Finding(
        "unsaved-variable",
        place,
        f'{_TITLES[item["scope"]]} "{name}" changes{where}, but is not saved. '
        "Keep it in a Global or another entity.",
    )


def _writes(item: Item, sources: Sources) -> Iterator[tuple[Source, re.Match[str]]]:
    """Where functions assign to the variable or into it."""
    name = rf"(?<![\w.:])(?<!local ){re.escape(item['name'])}\b"
    assignment = rf"{name}{_FIELDS}(?:\s*,\s*\w+{_FIELDS})*\s*=(?!=)(?P<value>.*)"
    call = rf"(?P<call>\btable\.(?:insert|remove|sort))\s*\(\s*{name}"
    home = [sources[Place.parse(item["place"]).file]]
    for source in home if item["scope"] == "local" else sources:
        for write in source.find(f"{assignment}|{call}"):
            at = write.start()
            if source.function_start(at) is not None and (write["call"] or not source.in_table(at)):
                yield source, write


def _is_cache(item: Item, sources: Sources) -> bool:
    """Whether its gaps were only ever filled, each time by code that had first looked for one."""
    name = rf"{re.escape(item['name'])}\b"
    looks_first = (
        rf"\bnot\s+{name}|\b{name}{_FIELDS}\s*(?:[=~]=\s*nil|then\s+return\b|or\b(?!\s*\d))"
        rf"|\blocal\s+(\w+)\s*=\s*{name}{_FIELDS}\s+if\s+(?:not\s+)?\1\b"
    )
    fills = [
        not re.search(rf"#\s*{name}", write[0])
        and write["value"] is not None
        and re.search(looks_first, source.code[source.function_start(write.start()) : write.end()])
        for source, write in _writes(item, sources)
        if not re.match(r"\s*(?:nil\b|\{\s*\})", write["value"] or "")
    ]
    return not item.get("overwritten") and bool(fills) and all(fills)
