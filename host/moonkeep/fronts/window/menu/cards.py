"""How a slot looks in the grid."""

import pygame

from moonkeep.drawing import fonts
from moonkeep.fronts.window.menu import captions
from moonkeep.fronts.window.menu.canvas import Canvas
from moonkeep.ui import paint, theme
from moonkeep.ui.theme import Colour
from moonkeep_db import Slot

TOOLS = ("Rename", "Export", "Delete")


class Cards:
    """The geometry and drawing of cards of one width."""

    def __init__(self, canvas: Canvas, width: int) -> None:
        self._canvas, self._pad = canvas, canvas.px(7)
        self._title, self._small = canvas.font(17, fonts.BOLD), canvas.font(14)
        inner = width - 2 * self._pad
        self.picture_size = (inner, inner * 9 // 16)
        words = self._title.height + self._small.height
        self.size = (width, self.picture_size[1] + words + 3 * self._pad)

    def tools(self, card: pygame.Rect) -> dict[str, pygame.Rect]:
        """The small buttons along the bottom of a chosen card's picture."""
        strip = self._picture(card).inflate(-self._pad, -self._pad)
        width, height = strip.width // len(TOOLS), self._small.height + self._canvas.px(14)
        return {
            tool: pygame.Rect(strip.left + index * width, strip.bottom - height, width, height)
            for index, tool in enumerate(TOOLS)
        }

    def draw_new(self, surface: pygame.Surface, card: pygame.Rect, chosen: bool) -> None:
        self._draw_frame(surface, card, chosen)
        px, colour = self._canvas.px, theme.ACCENT if chosen else theme.DIM
        for size in ((2 * px(20), 2 * px(2)), (2 * px(2), 2 * px(20))):
            bar = pygame.Rect((0, 0), size)
            bar.center = (card.centerx, card.centery - px(18))
            paint.box(surface, bar, colour, px(2))
        words = self._title.render("New save", colour)
        surface.blit(words, words.get_rect(midtop=(card.centerx, card.centery + px(16))))

    def draw(
        self,
        surface: pygame.Surface,
        card: pygame.Rect,
        slot: Slot,
        picture: pygame.Surface | None,
        chosen: bool,
    ) -> None:
        self._draw_frame(surface, card, chosen)
        frame = self._picture(card)
        paint.box(surface, frame, theme.NIGHT, 0)
        if picture:
            surface.blit(picture, frame)
        else:
            moon = paint.moon(frame.height // 3, theme.RAISED)
            surface.blit(moon, moon.get_rect(center=frame.center))
        if slot.damaged:
            paint.box(surface, frame, theme.NIGHT, 0, alpha=170)
        if badge := _badge(slot):
            self._draw_badge(surface, frame, *badge)
        words = frame.inflate(-self._pad, 0).move(0, frame.height + self._pad)
        title = self._title.shorten(captions.title_of(slot), words.width)
        colour = theme.FAINT if slot.damaged else theme.ACCENT if chosen else theme.TEXT
        surface.blit(self._title.render(title, colour), words)
        words.top += self._title.height
        surface.blit(self._small.render(captions.when(slot), theme.DIM), words)
        played = self._small.render(captions.played(slot), theme.DIM)
        surface.blit(played, played.get_rect(topright=words.topright))

    def draw_tools(self, surface: pygame.Surface, card: pygame.Rect, lit: str | None) -> None:
        for tool, rect in self.tools(card).items():
            glow = theme.DANGER if tool == "Delete" else theme.ACCENT
            ground, ink = (glow, theme.NIGHT) if tool == lit else (theme.RAISED, theme.TEXT)
            chip = rect.inflate(-self._canvas.px(4), -self._canvas.px(4))
            paint.box(surface, chip, ground, self._canvas.px(6), alpha=240)
            words = self._small.render(tool, ink)
            surface.blit(words, words.get_rect(center=chip.center))

    def _picture(self, card: pygame.Rect) -> pygame.Rect:
        return pygame.Rect((card.left + self._pad, card.top + self._pad), self.picture_size)

    def _draw_frame(self, surface: pygame.Surface, card: pygame.Rect, chosen: bool) -> None:
        px = self._canvas.px
        paint.box(surface, card, theme.RAISED if chosen else theme.PANEL, px(10))
        edge, width = (theme.ACCENT, max(2, px(2))) if chosen else (theme.RAISED, 1)
        paint.box(surface, card, edge, px(10), outline=width)

    def _draw_badge(
        self, surface: pygame.Surface, frame: pygame.Rect, text: str, colour: Colour
    ) -> None:
        words = self._small.render(text, theme.NIGHT)
        badge = words.get_rect().inflate(2 * self._pad, self._pad // 2)
        badge.topright = (frame.right - self._pad, frame.top + self._pad)
        paint.box(surface, badge, colour, self._canvas.px(5))
        surface.blit(words, words.get_rect(center=badge.center))


def _badge(slot: Slot) -> tuple[str, Colour] | None:
    if slot.damaged:
        return "Damaged", theme.DANGER
    if slot.details.finished:
        return "Finished", theme.GOOD
    return {"auto": ("Auto", theme.DIM), "quick": ("Quick", theme.DIM)}.get(slot.kind)
