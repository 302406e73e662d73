"""What a move changed, in an author's words."""

import json
import re
from collections.abc import Iterator

from moonkeep.tools.solve.abstraction import Abstraction, template_of
from moonkeep.tools.solve.run import Run, State, readable

_ENTITY = re.compile(r'<\{"\$(room|player|npc|global|thing)":("[^"]*")\}')


def changes_in_words(before: State, run: Run, abstraction: Abstraction) -> list[str]:
    """Only those that make a difference, and none of the engine's own."""
    words = [
        _change(cell, *run.changes[cell])
        for cell in sorted(filter(abstraction.follows, run.changes))
        if not readable(cell).startswith("engine ")
    ]
    return [*words, *_opaque_changes(before, run.after or before)]


def _change(cell: str, old: str, new: str) -> str:
    if cell.startswith("carried "):
        thing, _, player = cell.removeprefix("carried ").partition("\t")
        by = f" by {player}" if player else ""
        return f"{thing} is {'' if new == 'true' else 'no longer '}carried{by}"
    if template_of(cell) and cell.endswith("\tremoved") and new == "null":
        return cell.removesuffix("\tremoved") + " is spawned"
    if entity := _ENTITY.fullmatch(new):
        return f"{readable(cell)} = {entity[1]} {entity[2][1:-1]}"
    if new.startswith("<"):
        return f"{readable(cell)} {'is set' if old == 'null' else 'changes'}"
    return f"{readable(cell)} = {'nil' if new == 'null' else new}"


def _opaque_changes(before: State, after: State) -> Iterator[str]:
    for name, data in after.opaque.items():
        if data == before.opaque.get(name, ""):
            continue
        if name.startswith("shared "):
            yield f"the table that {' and '.join(json.loads(data)['holders'])} hold changes"
        else:
            yield f"{name} = {data}"
