"""The panel below the picture: a sentence, the verbs, and a place for the inventory."""

import math
from collections.abc import Sequence

import pygame

from moonkeep.drawing.theme import FrameRole, Theme
from moonkeep.kinds.kit.geometry import Size
from moonkeep.kinds.kit.view import Verb
from moonkeep.kinds.kit.window.frame import Frame
from moonkeep.kinds.kit.window.hints import Label
from moonkeep.kinds.kit.window.verb_buttons import VerbButtons, draw_button, size_within

# Shares of the picture's height, of the bar's height, and twice of its width.
HEIGHT, SENTENCE, COLUMN, WIDEST_VERBS = 0.3, 0.22, 0.155, 0.55


def height_of(theme: Theme, size: Size) -> int:
    """In the game's pixels. It is 0 for a theme that has no verb bar."""
    interface = theme.interface
    return interface.height or round(size[1] * HEIGHT) if interface.style == "verb-bar" else 0


class VerbBar:
    """One frame's. It draws its ground at once."""

    def __init__(self, frame: Frame, rect: pygame.Rect) -> None:
        self._frame, theme = frame, frame.theme
        frame.box(rect, theme.panel)
        self._role: FrameRole | None = frame.framed("bar", rect, frame.px(12))
        if self._role is None:
            frame.box(rect.move_to(height=frame.px(2)), theme.edge)
        frame.written.append(rect)
        rim = frame.px(12 if self._role else 6)
        inner = rect.inflate(-2 * rim, -2 * rim)
        self._line = inner.move_to(height=max(frame.px(22), round(inner.height * SENTENCE)))
        self._body = inner.clip(inner.move_to(top=self._line.bottom + frame.px(2)))

    def draw_verbs(
        self, buttons: VerbButtons, verbs: Sequence[Verb], chosen: Verb | None, live: bool
    ) -> pygame.Rect:
        """Returns what is left for the inventory."""
        frame, body, gap = self._frame, self._body, self._frame.px(4)
        fitting = buttons.fitting if buttons.subject else verbs
        verbs = list(dict.fromkeys([*verbs, *fitting]))
        rows = min(len(verbs), 2 if len(verbs) <= 4 else 3) or 1
        columns = math.ceil(len(verbs) / rows)
        area = body.move_to(width=round(body.width * min(WIDEST_VERBS, columns * COLUMN)))
        rest = body.move_to(width=body.width - area.width - 2 * gap)
        if frame.theme.inventory.place == "left":
            area.right = body.right
        else:
            rest.right = body.right
        buttons.rect, buttons.places = area, {}
        for index, verb in enumerate(verbs):
            (row, column), size = divmod(index, columns), (area.w // columns, area.h // rows)
            cell = pygame.Rect((area.x + column * size[0], area.y + row * size[1]), size)
            buttons.places[verb], lit = cell, live and verb == buttons.lit
            is_chosen = lit if buttons.subject else verb == chosen
            is_live = live and verb in fitting
            draw_button(frame, verb, cell.inflate(-gap, -gap), frame.px(6), lit, is_chosen, is_live)
        return rest

    def write(self, label: Label) -> None:
        """The hint stands in the middle while there is no sentence, and else where it fits."""
        frame, line, (sentence, hint) = self._frame, self._line, label
        ink, dim = (frame.theme.on(self._role, c) for c in (frame.theme.accent, frame.theme.dim))
        words = frame.fitted(sentence, size_within(frame, 24, line.height), line.width)
        taken = frame.write(*words, ink, center=line.center)
        hint, small = frame.fitted(hint, size_within(frame, 17, line.height), line.width)
        if not sentence:
            frame.write(hint, small, dim, center=line.center)
        elif taken.right + frame.px(24) + small.width(hint) <= line.right:
            frame.write(hint, small, dim, midright=line.move(-frame.px(4), 0).midright)
