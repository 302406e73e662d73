"""How a slot looks in the grid."""

import pygame

from moonkeep.fronts.window.menu import captions
from moonkeep.ui.backdrops import moon
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.input import Action
from moonkeep_db import Slot

TOOLS: tuple[Action, ...] = ("rename", "export", "delete")


class Cards:
    """The geometry and drawing of cards of one width."""

    def __init__(self, canvas: Canvas, width: int) -> None:
        self._pad = canvas.px(7)
        self._title, self._small = canvas.font(17, canvas.theme.heading_face), canvas.font(14)
        inner = width - 2 * self._pad
        self.picture_size = (inner, inner * 9 // 16)
        words = self._title.height + self._small.height
        self.size = (width, self.picture_size[1] + words + 3 * self._pad)

    def tools(self, card: pygame.Rect) -> dict[Action, pygame.Rect]:
        """The small buttons along the bottom of a chosen card's picture."""
        strip = self._picture(card).inflate(-self._pad, -self._pad)
        width, height = strip.width // len(TOOLS), self._small.height + 2 * self._pad
        return {
            tool: pygame.Rect(strip.left + index * width, strip.bottom - height, width, height)
            for index, tool in enumerate(TOOLS)
        }

    def draw_frame(self, canvas: Canvas, card: pygame.Rect, chosen: bool) -> None:
        px, theme = canvas.px, canvas.theme
        canvas.box(card, theme.raised if chosen else theme.panel, px(10))
        edge, width = (theme.accent, max(2, px(2))) if chosen else (theme.raised, 1)
        canvas.box(card, edge, px(10), outline=width)

    def draw_new(self, canvas: Canvas, card: pygame.Rect, chosen: bool) -> None:
        px, (x, y) = canvas.px, card.center
        colour = canvas.theme.accent if chosen else canvas.theme.dim
        for size in ((2 * px(20), 2 * px(2)), (2 * px(2), 2 * px(20))):
            canvas.box(pygame.Rect((0, 0), size).move_to(center=(x, y - px(18))), colour, px(2))
        canvas.write("New save", self._title, colour, midtop=(x, y + px(16)))

    def draw(
        self,
        canvas: Canvas,
        card: pygame.Rect,
        slot: Slot,
        picture: pygame.Surface | None,
        chosen: bool,
    ) -> None:
        theme, frame = canvas.theme, self._picture(card)
        canvas.box(frame, theme.background)
        canvas.blit(picture or moon(frame.height // 3, theme.raised), center=frame.center)
        if slot.damaged:
            canvas.box(frame, theme.background, alpha=170)
        if badge := captions.badge(slot):
            corner = frame.move(-self._pad, self._pad).topright
            rect = canvas.tag(badge, self._small, (2 * self._pad, self._pad // 2), topright=corner)
            ground = {"Damaged": theme.danger, "Finished": theme.good}.get(badge, theme.dim)
            canvas.box(rect, ground, canvas.px(5))
            canvas.write(badge, self._small, theme.background, center=rect.center)
        words = frame.inflate(-self._pad, 0).move(0, frame.height + self._pad)
        title = self._title.shorten(captions.title_of(slot), words.width)
        colour = theme.faint if slot.damaged else theme.accent if chosen else theme.text
        words.top = canvas.write(title, self._title, colour, topleft=words.topleft).bottom
        canvas.write(captions.when(slot), self._small, theme.dim, topleft=words.topleft)
        canvas.write(captions.played(slot), self._small, theme.dim, topright=words.topright)

    def draw_tools(self, canvas: Canvas, card: pygame.Rect, lit: Action | None) -> None:
        px, theme = canvas.px, canvas.theme
        for tool, rect in self.tools(card).items():
            glow = theme.danger if tool == "delete" else theme.accent
            ground, ink = (glow, theme.background) if tool == lit else (theme.raised, theme.text)
            canvas.box(rect.inflate(-px(4), -px(4)), ground, px(6), alpha=240)
            canvas.write(tool.title(), self._small, ink, center=rect.center)

    def _picture(self, card: pygame.Rect) -> pygame.Rect:
        return pygame.Rect((card.left + self._pad, card.top + self._pad), self.picture_size)
