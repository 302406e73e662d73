"""Tells a Lua file that only holds data, such as a game's options, from one that holds code."""

from moonkeep.core.source import FUNCTIONS, Source
from moonkeep.kinds.ported.syntax import versions_accepting

MAX_BYTES = 2**20


def same_sort_of_data(own: bytes, other: bytes) -> bool:
    """Whether both only hold data, and `other` calls nothing that the game's `own` does not."""
    own_calls, other_calls = _calls_in_data(own), _calls_in_data(other)
    return own_calls is not None and other_calls is not None and other_calls <= own_calls


def _calls_in_data(text: bytes) -> set[str] | None:
    """The constructors that it calls, as in `Entry { … }`, or None if it is more than data."""
    if len(text) > MAX_BYTES or not versions_accepting(text):
        return None
    source = Source(text)
    if source.root.has_error or source.nodes(*FUNCTIONS):
        return None
    for call in source.calls:
        if [argument.type for argument in call.arguments] != ["table_constructor"]:
            return None
    return {call.name for call in source.calls}
