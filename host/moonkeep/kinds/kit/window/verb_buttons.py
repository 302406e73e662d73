"""What the verb bar and the verb coin share: buttons for verbs, by mouse, keys or gamepad."""

import math
from collections.abc import Callable, Sequence

import pygame

from moonkeep.kinds.kit.view import Figure, Verb
from moonkeep.kinds.kit.window.frame import Frame
from moonkeep.kinds.kit.window.pointer import DOUBLE_CLICK_PIXELS, nearest
from moonkeep.ui.canvas import Position
from moonkeep.ui.input import Input, next_round

TEXT_SIZE = 24


class VerbButtons:
    """On the bar, a verb may come first. Otherwise they are asked what to do with a `subject`."""

    def __init__(self, chosen: Callable[[Verb, Figure | None], None]) -> None:
        self.rect = pygame.Rect()
        self.places: dict[Verb, pygame.Rect] = {}
        self.lit: Verb | None = None
        self.subject: Figure | None = None
        self.fitting: Sequence[Verb] = ()
        """The verbs that the subject takes."""
        self.opened_at: Position = (0, 0)
        self._chosen, self._is_pressed = chosen, False

    def ask(self, subject: Figure, fitting: Sequence[Verb], at: Position, by_keys: bool) -> None:
        self.subject, self.fitting, self.opened_at = subject if fitting else None, fitting, at
        self.lit, self._is_pressed = fitting[0] if by_keys and fitting else None, not by_keys

    def follow(self, subject: Figure, fitting: Sequence[Verb]) -> None:
        """The same subject, in a newer view."""
        lit = self.lit.name if self.lit else None
        self.subject, self.fitting = subject, fitting
        self.lit = next((verb for verb in fitting if verb.name == lit), None)

    def close(self) -> None:
        if self.subject:
            self.subject = self.lit = None

    def hide(self) -> None:
        self.rect, self.places, self.lit = pygame.Rect(), {}, None

    def handle(self, given: Input) -> bool:
        """True if it was used. A click elsewhere is left to the scene."""
        live = {v: rect for v, rect in self.places.items() if not self.subject or v in self.fitting}
        if given.position:
            self.lit = next((verb for verb, rect in live.items() if given.is_over(rect)), None)
            slid = self._is_pressed and given.means("release") and self._has_slid(given.position)
            self._is_pressed &= not given.means("release")
            if self.lit and (given.means("click") or (slid and self.subject)):
                self._choose(self.lit)
                return True
            return given.clicks(self.rect)
        if given.number and given.number <= len(self.places):
            if (verb := list(self.places)[given.number - 1]) in live:
                self._choose(verb)
            return True
        if not (self.subject and live):
            self.lit = None if given.presses or given.means("leave") else self.lit
            return False
        return self._steer(given, live)

    def _steer(self, given: Input, live: dict[Verb, pygame.Rect]) -> bool:
        across, down = given.step("left", "right"), given.step("up", "down")
        if step := given.step("previous", "next") or across or down:
            beside = nearest(live.get(self.lit) if self.lit else None, live, across, down)
            self.lit = beside or next_round(list(live), self.lit, step)
        elif given.means("confirm") and self.lit:
            self._choose(self.lit)
        return bool(step) or given.means("confirm")

    def _has_slid(self, position: Position) -> bool:
        """The button that opened the coin may be held, and let go of over a verb."""
        return math.dist(position, self.opened_at) > DOUBLE_CLICK_PIXELS

    def _choose(self, verb: Verb) -> None:
        subject = self.subject
        self.close()
        self._chosen(verb, subject)


def draw_button(
    frame: Frame, verb: Verb, rect: pygame.Rect, radius: int, lit: bool, chosen: bool, live: bool
) -> None:
    """Its icon, or else its label."""
    theme, icon = frame.theme, frame.theme.interface.icons.get(verb.name)
    ink = theme.faint if not live else theme.accent if lit or chosen else theme.text
    if role := frame.framed("button", rect, frame.px(10), lit=lit or chosen):
        ink = theme.on(role, ink)
    elif chosen and not icon:
        frame.box(rect, theme.accent, radius)
        ink = theme.background
    else:
        frame.box(rect, theme.hover if lit or chosen else theme.raised, radius)
        edge, width = (theme.accent, frame.px(2)) if lit or chosen else (theme.edge, 1)
        frame.box(rect, edge, radius, outline=width)
    if icon:
        frame.blit(
            frame.art(icon, rect.inflate(-frame.px(4), -frame.px(4)).size), center=rect.center
        )
        if not live:
            frame.box(rect, theme.panel, radius, alpha=170)
    else:
        size = size_within(frame, TEXT_SIZE, rect.height)
        label = frame.fitted(verb.label, size, rect.width - frame.px(18))
        frame.write(*label, ink, center=rect.center)


def size_within(frame: Frame, size: float, height: int) -> float:
    """Of type, no larger than a line of `height` can hold."""
    return size * min(1, height / frame.font(size).height)
