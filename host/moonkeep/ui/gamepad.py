"""Turns any number of gamepads, plugged in at any time, into the actions that keys have."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import pygame
from pygame._sdl2 import controller

from moonkeep.ui.canvas import Position, Size
from moonkeep.ui.input import Action, Input

# By the names of an Xbox pad, each with the key that a game which listens to keys is told of.
BUTTONS: dict[str, tuple[str | None, tuple[Action, ...]]] = {
    "Up": ("up", ("up",)),
    "Down": ("down", ("down",)),
    "Left": ("left", ("left",)),
    "Right": ("right", ("right",)),
    "A": ("return", ("confirm",)),
    "B": ("escape", ("back",)),
    "X": ("space", ("look", "rename", "erase_left")),
    "Y": (None, ("hotspots", "delete")),
    "LB": (None, ("previous",)),
    "RB": (None, ("next",)),
    "LT": (None, ("page_up",)),
    "RT": (None, ("page_down",)),
    "Start": (None, ("menu",)),
    "Back": (None, ("log", "export")),
}
_NAMES = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: "Up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "Down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "Left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "Right",
    pygame.CONTROLLER_BUTTON_A: "A",
    pygame.CONTROLLER_BUTTON_B: "B",
    pygame.CONTROLLER_BUTTON_X: "X",
    pygame.CONTROLLER_BUTTON_Y: "Y",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "LB",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "RB",
    pygame.CONTROLLER_BUTTON_START: "Start",
    pygame.CONTROLLER_BUTTON_BACK: "Back",
}
_STEPS = ("Up", "Down", "Left", "Right", "LB", "RB")
_REPEATING = (*_STEPS, "LT", "RT")
_CLICKS: dict[str, tuple[Action, int]] = {
    "A": ("click", pygame.BUTTON_LEFT),
    "X": ("right_click", pygame.BUTTON_RIGHT),
}
DEAD_ZONE = 0.25
# How far a stick or a trigger goes to count as a button, and how far back to let go of it.
PUSHED, LET_GO = 0.6, 0.4
REPEAT_DELAY, REPEAT_SECONDS = 0.4, 0.09
# At full tilt: the window's heights a second, and the wheel's notches.
POINTER_SPEED, SCROLL_SPEED = 1.3, 16
LONGEST_STEP = 0.05


def button_for(action: Action) -> str | None:
    return next((name for name, (_, actions) in BUTTONS.items() if action in actions), None)


class Gamepads:
    """In a game the left stick moves a pointer, and A and X click. In a menu it is a d-pad."""

    def __init__(self) -> None:
        self.pointer: Position | None = None
        """Where the stick has put it, until the d-pad or the mouse takes over."""
        self._pads: list[controller.Controller] = []
        self._axes: dict[int, float] = {}
        self._held: dict[str, float] = {}
        """When each repeats."""
        self._leaning: set[str] = set()
        self._clicking: set[str] = set()
        self._place, self._polled = pygame.Vector2(0.5, 0.5), time.monotonic()
        with suppress(pygame.error):
            controller.init()
            self._connect()

    def read(self, event: pygame.Event) -> Iterator[Input]:
        match event.type:
            case pygame.CONTROLLERDEVICEADDED:
                self._connect()
            case pygame.CONTROLLERDEVICEREMOVED:
                self._connect()
                self._axes.clear()
                for name in list(self._held):
                    yield self._release(name)
            case pygame.CONTROLLERAXISMOTION:
                self._axes[event.axis] = event.value / 2**15
            case pygame.CONTROLLERBUTTONDOWN if event.button in _NAMES:
                yield from self._press(_NAMES[event.button])
            case pygame.CONTROLLERBUTTONUP if event.button in _NAMES:
                yield self._release(_NAMES[event.button])
            case pygame.MOUSEMOTION | pygame.KEYDOWN:
                self.pointer = None

    def poll(self, window: Size, in_menu: bool) -> Iterator[Input]:
        """What sticks, triggers and held buttons have done since the last call."""
        now = time.monotonic()
        seconds, self._polled = min(now - self._polled, LONGEST_STEP), now
        x, y, _, scroll, *triggers = (self._axes.get(axis, 0) for axis in range(6))
        tilts = {"Left": -x, "Right": x, "Up": -y, "Down": y}
        leaning = {
            way: tilt * (in_menu and tilt == max(tilts.values())) for way, tilt in tilts.items()
        }
        for name, tilt in (leaning | dict(zip(("LT", "RT"), triggers, strict=True))).items():
            if name not in self._leaning and tilt > PUSHED:
                self._leaning.add(name)
                yield from self._press(name)
            elif name in self._leaning and tilt < LET_GO:
                self._leaning.remove(name)
                yield self._release(name)
        for name, due in list(self._held.items()):
            if due <= now and name in _REPEATING:
                self._held[name] = now + REPEAT_SECONDS
                yield replace(_input(name), repeated=True)
        if speed := _speed(abs(scroll)):
            wheel = math.copysign(speed * SCROLL_SPEED * seconds, scroll)
            yield Input(("scroll",), wheel=wheel, gamepad=True)
        if in_menu:
            self.pointer = None
        elif speed := _speed(math.hypot(x, y)):
            step = pygame.Vector2(x, y).normalize() * speed * POINTER_SPEED * seconds
            self._place.x = min(max(self._place.x + step.x * window[1] / window[0], 0), 0.999)
            self._place.y = min(max(self._place.y + step.y, 0), 0.999)
            self.pointer = int(self._place.x * window[0]), int(self._place.y * window[1])
            yield Input(("point",), self.pointer, dragging="A" in self._clicking, gamepad=True)

    def _connect(self) -> None:
        """A pad sends nothing until it is opened."""
        for pad in self._pads:
            if not pad.attached():
                pad.quit()
        self._pads = []
        for index in filter(controller.is_controller, range(controller.get_count())):
            with suppress(pygame.error):
                self._pads.append(controller.Controller(index))

    def _press(self, name: str) -> Iterator[Input]:
        self._held[name] = time.monotonic() + REPEAT_DELAY
        if self.pointer and name in _STEPS:
            self.pointer = None
            yield Input(("leave",), gamepad=True)
        if self.pointer and name in _CLICKS:
            self._clicking.add(name)
            action, button = _CLICKS[name]
            yield Input((action,), self.pointer, button=button, gamepad=True)
        else:
            yield _input(name)

    def _release(self, name: str) -> Input:
        self._held.pop(name, None)
        if name in self._clicking:
            self._clicking.remove(name)
            return Input(("release",), self.pointer, button=_CLICKS[name][1], gamepad=True)
        return Input(key=BUTTONS[name][0], released=True, gamepad=True)


def _input(name: str) -> Input:
    return Input(BUTTONS[name][1], key=BUTTONS[name][0], gamepad=True)


def _speed(tilt: float) -> float:
    """From 0 to 1, and slow for most of the way, so that small things can be hit."""
    return (max(0, min(tilt, 1) - DEAD_ZONE) / (1 - DEAD_ZONE)) ** 2
