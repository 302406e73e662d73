"""Turns the mouse and the keyboard into named actions, which are all that a screen reacts to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

import pygame

from moonkeep.ui.canvas import Position
from moonkeep.ui.display import density

T = TypeVar("T")
DOUBLE_CLICK_SECONDS = 0.35

Action = Literal[
    "point", "click", "right_click", "release", "leave", "scroll",
    "up", "down", "left", "right", "next", "previous", "page_up", "page_down", "first", "last",
    "confirm", "back", "skip", "look", "hotspots",
    "menu", "quicksave", "quickload", "undo", "log", "fullscreen", "rename", "export", "delete",
    "self_voicing", "say_again", "survey",
    "erase_left", "erase_right", "erase_line", "select_all", "copy", "cut", "paste",
    "inspector", "guides", "pause", "record",
]  # fmt: skip

# A key may mean several things, of which each screen takes its own. "ctrl" is also Command.
KEYS: dict[str, tuple[Action, ...]] = {
    "up": ("up",),
    "down": ("down",),
    "left": ("left",),
    "right": ("right",),
    "tab": ("next",),
    "shift+tab": ("previous",),
    "page up": ("page_up",),
    "page down": ("page_down",),
    "home": ("first",),
    "end": ("last",),
    "return": ("confirm",),
    "escape": ("back",),
    ".": ("skip",),
    "l": ("look",),
    "space": ("hotspots",),
    "f10": ("menu",),
    "f5": ("quicksave",),
    "f9": ("quickload",),
    "ctrl+z": ("undo",),
    "ctrl+l": ("log",),
    "f7": ("self_voicing",),
    "f8": ("survey",),
    "ctrl+r": ("say_again",),
    "f11": ("fullscreen",),
    "alt+return": ("fullscreen",),
    "ctrl+e": ("export",),
    "delete": ("delete", "erase_right"),
    "backspace": ("delete", "erase_left"),
    "ctrl+u": ("erase_line",),
    "ctrl+a": ("select_all",),
    "ctrl+c": ("copy",),
    "ctrl+x": ("cut",),
    "ctrl+v": ("paste",),
    "f1": ("inspector",),
    "f2": ("rename", "guides"),
    "f3": ("pause",),
    "f4": ("record",),
}
_BUTTONS: dict[int, tuple[Action, ...]] = {
    pygame.BUTTON_LEFT: ("click",),
    pygame.BUTTON_RIGHT: ("right_click",),
}


def key_for(action: Action) -> str:
    """Its first key, as a hint names it."""
    key = next(key for key, actions in KEYS.items() if action in actions)
    return {"return": "Enter", "escape": "Esc", "delete": "Del"}.get(key, key.title())


def next_round(items: Sequence[T], current: T | None, step: int) -> T:
    """Where Tab or an arrow leads. With none of them current, that is the first or the last."""
    last = items.index(current) if current in items else min(0, -step)
    return items[(last + step) % len(items)]


@dataclass(frozen=True)
class Input:
    actions: tuple[Action, ...] = ()
    position: Position | None = None
    """Of the pointer, if it moved or clicked."""
    button: int = 0
    """Of the mouse, as pygame numbers them."""
    dragging: bool = False
    wheel: float = 0
    """Notches down or to the right."""
    text: str = ""
    """What was typed."""
    composition: tuple[str, int] | None = None
    """An input method's unfinished text, which is empty once it is done, and the caret in it."""
    number: int | None = None
    """Of a key from 0 to 9."""
    key: str | None = None
    """For a game that listens to keys itself. Letters are named as a US keyboard has them."""
    names: tuple[str, ...] = ()
    """For a shortcut: the character that the key gives in this layout, then the key's own name."""
    scancode: int = 0
    released: bool = False
    repeated: bool = False
    shift: bool = False
    by_word: bool = False
    gamepad: bool = False

    def means(self, *actions: Action) -> bool:
        return any(action in self.actions for action in actions)

    def step(self, back: Action, forward: Action) -> int:
        return self.means(forward) - self.means(back)

    def is_over(self, area: pygame.Rect) -> bool:
        return self.position is not None and area.collidepoint(self.position)

    def clicks(self, area: pygame.Rect) -> bool:
        return self.means("click") and self.is_over(area)

    @property
    def chooses(self) -> bool:
        """Enter or Space. Space counts once it is text, so that it is not also typed in a field."""
        return self.means("confirm") or self.text == " "

    @property
    def presses(self) -> bool:
        """Whether any key or button went down."""
        moves = self.means("point", "release", "leave", "scroll") or self.released
        return bool(self.actions or self.key) and not moves


class InputReader:
    def __init__(self) -> None:
        self._held: set[int] = set()
        self._composing = self._in_shortcut = False

    def read(self, event: pygame.Event) -> Input | None:
        if event.type in (pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN, pygame.WINDOWFOCUSLOST):
            self._composing = False
        # With a Russian layout, X11 follows Ctrl+A with the letter that is on that key.
        if event.type == pygame.TEXTINPUT and self._in_shortcut:
            self._in_shortcut = False
            return None
        if event.type in (pygame.KEYDOWN, pygame.KEYUP, pygame.TEXTEDITING):
            self._in_shortcut = not self._composing and _is_ctrl_and_letter(event)
        match event.type:
            case pygame.MOUSEMOTION:
                return Input(("point",), _place(event), dragging=bool(event.buttons[0]))
            case pygame.MOUSEBUTTONDOWN if event.button in _BUTTONS:
                return Input(_BUTTONS[event.button], _place(event), event.button)
            case pygame.MOUSEBUTTONUP if event.button in _BUTTONS:
                return Input(("release",), _place(event), event.button)
            case pygame.MOUSEWHEEL:
                return Input(("scroll",), wheel=event.precise_x - event.precise_y)
            case pygame.WINDOWLEAVE:
                return Input(("leave",))
            case pygame.TEXTINPUT:
                return Input(text=event.text)
            case pygame.TEXTEDITING if event.text or self._composing:
                self._composing = bool(event.text)
                return Input(composition=(event.text, event.start))
            # On macOS, the Enter that ends a composition comes here too.
            case pygame.KEYDOWN if not self._composing:
                repeated = event.key in self._held
                self._held.add(event.key)
                return _key_press(event, repeated)
            case pygame.KEYUP:
                self._held.discard(event.key)
                return Input(key=_us_name(event), scancode=event.scancode, released=True)
        return None


def _place(event: pygame.Event) -> Position:
    return round(event.pos[0] * density()), round(event.pos[1] * density())


def _is_ctrl_and_letter(event: pygame.Event) -> bool:
    if event.type != pygame.KEYDOWN or event.mod & (pygame.KMOD_ALT | pygame.KMOD_MODE):
        return False
    return bool(event.mod & pygame.KMOD_CTRL) and pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z


def _key_press(event: pygame.Event, repeated: bool) -> Input:
    # A layout with no Latin letters has its shortcuts where a US keyboard has them.
    name = _us_name(event) if event.key > 127 else pygame.key.name(event.key)
    # The keypad's keys are named as in "[1]". On some layouts a full stop needs Shift.
    name = "return" if name == "enter" else "." if event.unicode == "." else name.strip("[]")
    alt, shift = bool(event.mod & pygame.KMOD_ALT), bool(event.mod & pygame.KMOD_SHIFT)
    ctrl = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
    # AltGr also reports Ctrl, and is for typing.
    held = "alt+" if alt else "ctrl+" if ctrl else "shift+" if shift else ""
    return Input(
        KEYS.get(held + name) or KEYS.get(name, ()),
        number=next((n for n in range(10) if str(n) in (name, event.unicode)), None),
        key=_us_name(event),
        names=() if alt != ctrl else (event.unicode.lower(), name),
        scancode=event.scancode,
        repeated=repeated,
        shift=shift,
        by_word=alt or ctrl,
    )


def _us_name(event: pygame.Event) -> str:
    letter = event.scancode - pygame.KSCAN_A
    return chr(ord("a") + letter) if 0 <= letter < 26 else pygame.key.name(event.key)
