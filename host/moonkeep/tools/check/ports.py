"""What a load must bring back in a ported game, beside its rows and what it says next."""

import json

from moonkeep.core.errors import SaveError
from moonkeep.core.events import Event
from moonkeep.core.playthrough import Playthrough
from moonkeep.tools.check.report import Finding, Place


def on_show(play: Playthrough) -> list[Event]:
    """Its view, such as an INSTEAD game's page, picture and music, with a line for each part."""
    parts = sorted(play.view().items())
    return [Event("line", json.dumps(it, ensure_ascii=False), name) for name, it in parts]


def lost_function(path: str, place: str | None) -> Finding:
    message = (
        f"{path} is given a function that no marked table held at the first checkpoint, so a save "
        "leaves it out. Keep it in a marked table from the start, or make it a method of a class."
    )
    return Finding("unsaved-function", Place.parse(place) if place else None, message)


def refuse_notices(loaded: list[Event]) -> None:
    """Nothing was edited, so a replay that the player is warned of has gone another way."""
    for event in loaded:
        if event.kind == "notice":
            raise SaveError(f'its replay goes another way. The player is told: "{event.text}"')
