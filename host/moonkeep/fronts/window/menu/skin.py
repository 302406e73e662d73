"""The theme, in pygame_gui's terms."""

from typing import Any

from moonkeep.ui import theme
from moonkeep.ui.theme import Colour

_CLEAR = "#00000000"


def skin(scale: float) -> dict[str, Any]:
    """Buttons have no look for hovering: the pointer moves the focus, which shows as selected."""
    flat = {
        "shape": "rounded_rectangle",
        "shape_corner_radius": str(round(8 * scale)),
        "shadow_width": "0",
        "border_width": "0",
    }
    return {
        "button": {
            "colours": _states(_hex(theme.RAISED), _hex(theme.ACCENT), theme.NIGHT),
            "misc": flat,
        },
        "@danger": {"colours": _states(_hex(theme.RAISED), _hex(theme.DANGER), theme.NIGHT)},
        "@entry": {
            "colours": _states(_CLEAR, _hex(theme.ACCENT, 44), theme.ACCENT),
            "misc": {
                "text_horiz_alignment": "left",
                "text_horiz_alignment_padding": str(round(16 * scale)),
            },
        },
        "text_entry_line": {
            "colours": {
                "dark_bg": _hex(theme.NIGHT),
                "normal_text": _hex(theme.TEXT),
                "normal_border": _hex(theme.EDGE),
                "selected_bg": _hex(theme.EDGE),
                "selected_text": _hex(theme.TEXT),
                "text_cursor": _hex(theme.ACCENT),
            },
            "misc": flat | {"border_width": "1", "padding": f"{round(10 * scale)},0"},
        },
    }


def _states(resting: str, lit: str, lit_text: Colour) -> dict[str, str]:
    return {
        "normal_bg": resting,
        "normal_text": _hex(theme.TEXT),
        "disabled_bg": resting,
        "disabled_text": _hex(theme.FAINT),
        "selected_bg": lit,
        "selected_text": _hex(lit_text),
        "active_bg": lit,
        "active_text": _hex(lit_text),
    }


def _hex(colour: Colour, alpha: int = 255) -> str:
    return "#" + bytes([*colour, alpha]).hex()
