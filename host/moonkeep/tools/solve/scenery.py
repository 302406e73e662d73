"""Which of the things that ambient scripts have been seen to do are worth waiting for."""

from collections.abc import Iterator

from moonkeep.tools.solve.abstraction import Abstraction
from moonkeep.tools.solve.run import LINGER, Move, State, readable


def waits_for_scenery(abstraction: Abstraction, state: State) -> Iterator[Move]:
    """For each story that they start here, and each value that would make this another state."""
    if LINGER not in state.commands:
        return
    for cell, tokens in list(abstraction.values.happenings.get(state.room, {}).items()):
        by_kind = {abstraction.classify(cell, it) if cell else it: it for it in reversed(tokens)}
        by_kind.pop(abstraction.classify(cell, abstraction.value(state.cells, cell)), None)
        for token in by_kind.values():
            what = f"{readable(cell)} = {token}" if cell else token
            yield Move(f"until {what}", "/wait", awaits=(cell, token))
