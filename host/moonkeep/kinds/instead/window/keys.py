"""INSTEAD names a key by its place on a US keyboard, whatever the layout."""

from moonkeep.ui.input import Input

# By scancode, from USB's usage tables, as SDL spells them.
_ROWS = {
    4: [*"abcdefghijklmnopqrstuvwxyz1234567890", "return", "escape", "backspace", "tab", "space"],
    45: [*"-=[]\\#;'`,./", "capslock", *(f"f{number}" for number in range(1, 13))],
    70: ["printscreen", "scrolllock", "pause", "insert", "home", "pageup", "delete", "end"],
    78: ["pagedown", "right", "left", "down", "up", "numlock"],
    84: [f"keypad {key}" for key in (*"/*-+", "enter", *"1234567890.")],
    224: [f"{side} {key}" for side in ("left", "right") for key in ("ctrl", "shift", "alt", "gui")],
}
_NAMES = {first + at: name for first, row in _ROWS.items() for at, name in enumerate(row)}


def key_name(given: Input) -> str:
    """A gamepad's button stands for a key, and has no scancode."""
    return _NAMES.get(given.scancode) or given.key or "unknown"
