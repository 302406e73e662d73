"""Finds defaults that a room's file computes from saved state, and so differ after a load."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from moonkeep.core import source as lua
from moonkeep.tools.check.report import Finding, Place
from moonkeep.tools.check.source import Sources

ADVICE = "A file's top level runs again at each load. Work it out in `setup` or a handler."
_CHANGED_BY_THE_KIT = {"player": ("has", "room", "x", "y", "facing"), "thing": ("room", "removed")}


def read_from_state(reads: Iterable[Mapping[str, str]], sources: Sources) -> Iterator[Finding]:
    """`reads` are of other files' entities. A field that nothing ever changes is a constant."""
    for read in reads:
        kind, key = read["kind"], read["key"]
        is_state = kind == "global" or key in _CHANGED_BY_THE_KIT.get(kind, ())
        if kind != "template" and (is_state or _is_assigned(key, kind == "file", sources)):
            what = "the player's inventory" if key == "has" else f"`{key}` of {kind} {read['name']}"
            message = f"a default is computed from {what}, which is saved state. {ADVICE}"
            yield Finding("computed-default", Place.parse(read["place"]), message)


def _is_assigned(key: str, is_variable: bool, sources: Sources) -> bool:
    return any(
        lua.function_around(it.target)
        and key in (lua.key(it.target), is_variable and lua.text(it.target))
        for it in sources.assignments()
    )


def changed(
    new_game: Mapping[str, Any], later: Mapping[str, Any], sources: Sources
) -> Iterator[Finding]:
    """Each is by file and then owner, as lua/moonkeep/tools/checker/defaults.lua tells them."""
    for file in sorted(new_game.keys() & later.keys()):
        for owner in sorted(new_game[file].keys() | later[file].keys()):
            first, now = new_game[file].get(owner), later[file].get(owner)
            place, is_local = Place.parse((first or now)["place"]), owner.startswith("local ")
            if not ((first and now) or is_local):
                message = f"whether {owner} is declared depends on saved state. {ADVICE}"
                yield Finding("computed-default", place, message)
            for key in _differing(first["values"], now["values"]) if first and now else ():
                what = f'the local "{key}"' if is_local else f"{owner}: the default of `{key}`"
                line = (sources.declaration if is_local else sources.next_field)(place, key)
                message = f"{what} is computed from saved state. {ADVICE}"
                yield Finding("computed-default", line, message)


def _differing(first: Mapping[str, Any], now: Mapping[str, Any]) -> list[str]:
    return sorted(key for key in first.keys() | now.keys() if first.get(key) != now.get(key))
