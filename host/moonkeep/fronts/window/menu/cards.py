"""How a slot looks in the grid."""

import pygame

from moonkeep.core.words import mark, tr
from moonkeep.drawing.icon import moon
from moonkeep.drawing.theme import FrameRole
from moonkeep.fronts.window.menu import captions
from moonkeep.ui.canvas import Canvas, rendered
from moonkeep.ui.input import Action
from moonkeep_db import Slot

TOOLS: dict[Action, str] = {
    "rename": mark("Rename"),
    "export": mark("Export"),
    "delete": mark("Delete"),
}


class Cards:
    """The geometry and drawing of cards of one width."""

    def __init__(self, canvas: Canvas, width: int) -> None:
        self._pad = canvas.px(7)
        self._rim = canvas.px(16) if {"card", "card_lit"} & set(canvas.theme.frames) else self._pad
        self._title, self._small = canvas.font(17, canvas.theme.heading_face), canvas.font(14)
        inner = width - 2 * self._rim
        self.picture_size = (inner, inner * 9 // 16)
        words = self._title.height + self._small.height
        self.size = (width, self.picture_size[1] + words + self._pad + 2 * self._rim)

    def tools(self, card: pygame.Rect) -> dict[Action, pygame.Rect]:
        """The small buttons along the bottom of a chosen card's picture."""
        strip = self._picture(card).inflate(-self._pad, -self._pad)
        width, height = strip.width // len(TOOLS), self._small.height + 2 * self._pad
        return {
            tool: pygame.Rect(strip.left + index * width, strip.bottom - height, width, height)
            for index, tool in enumerate(TOOLS)
        }

    def _draw_frame(self, canvas: Canvas, card: pygame.Rect, chosen: bool) -> FrameRole | None:
        px, theme = canvas.px, canvas.theme
        if role := canvas.framed("card", card, self._rim, lit=chosen):
            return role
        canvas.box(card, theme.raised if chosen else theme.panel, px(10))
        edge, width = (theme.accent, max(2, px(2))) if chosen else (theme.raised, 1)
        canvas.box(card, edge, px(10), outline=width)
        return None

    def draw_new(self, canvas: Canvas, card: pygame.Rect, chosen: bool) -> None:
        px, (x, y) = canvas.px, card.center
        theme, role = canvas.theme, self._draw_frame(canvas, card, chosen)
        colour = theme.on(role, theme.accent if chosen else theme.dim)
        for size in ((2 * px(20), 2 * px(2)), (2 * px(2), 2 * px(20))):
            canvas.box(pygame.Rect((0, 0), size).move_to(center=(x, y - px(18))), colour, px(2))
        label = canvas.fitted(tr("New save"), 17, self.picture_size[0], theme.heading_face)
        canvas.write(*label, colour, midtop=(x, y + px(16)))

    def draw(
        self,
        canvas: Canvas,
        card: pygame.Rect,
        slot: Slot,
        picture: pygame.Surface | None,
        chosen: bool,
    ) -> None:
        theme, frame = canvas.theme, self._picture(card)
        role = self._draw_frame(canvas, card, chosen)
        canvas.box(frame, theme.background)
        canvas.blit(picture or rendered(moon, frame.height // 3, theme.raised), center=frame.center)
        if slot.damaged:
            canvas.box(frame, theme.background, alpha=170)
        if badge := captions.badge(slot):
            corner = frame.move(-self._pad, self._pad).topright
            rect = canvas.tag(badge, self._small, (2 * self._pad, self._pad // 2), topright=corner)
            ground = theme.good if slot.details.finished else theme.dim
            canvas.box(rect, theme.danger if slot.damaged else ground, canvas.px(5))
            canvas.write(badge, self._small, theme.background, center=rect.center)
        words = frame.inflate(-self._pad, 0).move(0, frame.height + self._pad)
        title = self._title.shorten(captions.title_of(slot), words.width)
        colour = theme.faint if slot.damaged else theme.accent if chosen else theme.text
        colour, dim = theme.on(role, colour), theme.on(role, theme.dim)
        words.top = canvas.write_lines([title], self._title, colour, *words.topleft, words.width)
        played = canvas.write(captions.played(slot), self._small, dim, topright=words.topright)
        when = canvas.fitted(captions.when(slot), 14, played.left - words.left - self._pad)
        canvas.write(*when, dim, midleft=(words.left, played.centery))

    def draw_tools(self, canvas: Canvas, card: pygame.Rect, lit: Action | None) -> None:
        px, theme = canvas.px, canvas.theme
        for tool, rect in self.tools(card).items():
            glow = theme.danger if tool == "delete" else theme.accent
            ground, ink = (glow, theme.background) if tool == lit else (theme.raised, theme.text)
            canvas.box(rect.inflate(-px(4), -px(4)), ground, px(6), alpha=240)
            canvas.write(
                *canvas.fitted(tr(TOOLS[tool]), 14, rect.width - px(8)), ink, center=rect.center
            )

    def _picture(self, card: pygame.Rect) -> pygame.Rect:
        return pygame.Rect((card.left + self._rim, card.top + self._rim), self.picture_size)
