"""Puts into words the things that a save leaves out."""

from collections.abc import Iterator, Mapping
from typing import Any

from moonkeep.tools.check.report import Finding, Place
from moonkeep.tools.check.source import Sources

Item = Mapping[str, Any]

_IN_PLAY = (
    "a function during play. A save cannot hold one, and no `setup` rebuilds it. "
    "Save a flag, and test it in the handler or in the room's `setup`."
)
_BY_SETUP = (
    "a function by a `setup`, but not the same one after a load, which runs only the `setup` of "
    "the player's room. Declare one handler, and test the state inside it."
)


def is_lost(function: Item, rebuilt: Item) -> bool:
    """Whether it is surely a fault. Any other is one only if play after a load differs."""
    if function["value"] in rebuilt["loaded"]:
        return False
    return "at_hand_in" in function or function["value"] not in rebuilt["after_setup"]


def lost_function(function: Item) -> Finding:
    message = f"{function['id']} is given {_BY_SETUP if function.get('by_setup') else _IN_PLAY}"
    return Finding("unsaved-function", Place.parse(function["place"]), message)


def lost_locals(function: Item, sources: Sources) -> Iterator[Finding]:
    for local in function["locals"]:
        message = (
            f'the local "{local["name"]}" changes after its `setup` has ended, so a load starts it '
            "afresh. Declare it at the file's top level."
        )
        place = sources.declaration(Place.parse(local["place"]), local["name"])
        yield Finding("unsaved-variable", place, message)


def lost_value(value: Item, sources: Sources) -> Finding:
    place, name = Place.parse(value["place"]), value["name"]
    find = sources.declaration if value["title"].startswith('"') else sources.next_field
    message = (
        f"{value['title']} holds {value['what']}, which is not saved. "
        "A load gives it its first value again. Keep its progress in plain data."
    )
    return Finding("unsaved-variable", find(place, name), message)
