"""Shows an INSTEAD game's page."""

from typing import Any, Literal

import pygame

from moonkeep.drawing import fonts
from moonkeep.kinds.instead.view import Page, read_page
from moonkeep.kinds.instead.window.controls import Controls
from moonkeep.kinds.instead.window.sounds import Sounds
from moonkeep.kinds.instead.window.spread import Spread
from moonkeep.ui import paint, theme
from moonkeep.ui.lettering import Font
from moonkeep.ui.runner import Update
from moonkeep.ui.screen import Context
from moonkeep.ui.theme import Colour

# To the top, to the last move's words, or up to those if they are above what shows.
_Scroll = Literal["top", "newest", "back"]


class PageScreen:
    def __init__(self, context: Context) -> None:
        self._context, self._sounds = context, Sounds(context.audio, context.notify)
        self.spread = Spread(context.game.assets)
        self.page: Page
        self.controls: Controls
        self._view: dict[str, Any] | None = None
        self._ended = self._has_carried = False
        self._arranged_for: object = None
        self._scroll: _Scroll | None = None

    def show(self, update: Update) -> None:
        before = None if update.fresh or self._view is None else self.page
        if before is None or update.view != self._view:
            self._view, self.page, self._arranged_for = update.view, read_page(update.view), None
        if before is None:
            self.controls = Controls(self._context.runner, self.spread, self.page)
        self.controls.turn_to(self.page)
        self._ended = update.status.ended is not None
        # The panel stays once it has come, so that the words do not move from side to side.
        self._has_carried = bool(self.page.inventory) or (self._has_carried and not update.fresh)
        self._scroll = _scroll_between(before, self.page) or self._scroll
        self._sounds.follow(self.page, update)

    def handle(self, event: pygame.Event) -> bool:
        return self.controls.scrolls(event) or (not self._ended and self.controls.plays(event))

    def draw(self, surface: pygame.Surface) -> None:
        self._arrange(surface.size)
        surface.fill(theme.NIGHT)
        self._draw_frame(surface)
        lit = self.controls.lit
        for pane in self.spread.panes:
            pane.draw(surface, lit, self._ink_of)
        if self.page.takes_typing:
            self._draw_prompt(surface)
        if intent := self._intent(lit):
            self._draw_intent(surface, intent)

    def is_speaking(self) -> bool:
        return False

    def redraw_in(self) -> float | None:
        return None

    def _arrange(self, size: tuple[int, int]) -> None:
        text_size = self._context.settings.text_size
        if self._arranged_for != (size, text_size, self._ended):
            self._arranged_for = size, text_size, self._ended
            height = theme.ending_bar(size).top if self._ended else size[1]
            free = pygame.Rect(0, 0, size[0], height)
            self.spread.arrange(self.page, free, text_size, self._has_carried)
        if self._scroll:
            scroller, newest = self.spread.story.scroller, self.spread.newest_top
            offsets = {"top": 0, "newest": newest, "back": min(scroller.offset, newest)}
            scroller.scroll_to(offsets[self._scroll])
            self._scroll = None

    def _ink_of(self, link: int) -> Colour:
        held = self.controls.held
        if link == held:
            return theme.GOOD
        return theme.FAINT if held and not self.controls.can_be_used_on(link) else theme.ACCENT

    def _draw_frame(self, surface: pygame.Surface) -> None:
        spread = self.spread
        font = Font(spread.px(24), fonts.BOLD)
        title = font.shorten(self.page.title, spread.header.width - 2 * spread.px(40))
        words = font.render(title, theme.ACCENT if self.controls.on_title else theme.TEXT)
        surface.blit(words, words.get_rect(center=spread.header.center))
        if spread.sidebar:
            surface.fill(theme.PANEL, spread.sidebar)
            words = Font(spread.px(14), fonts.BOLD).render("INVENTORY", theme.DIM)
            corner = spread.inventory.rect.left, spread.header.centery
            surface.blit(words, words.get_rect(midleft=corner))

    def _draw_prompt(self, surface: pygame.Surface) -> None:
        spread, editor = self.spread, self.controls.editor
        font, inside = Font(spread.text_size), spread.prompt.inflate(-spread.px(28), 0)
        paint.box(surface, spread.prompt, theme.RAISED, spread.px(10))
        caret = font.width(f"› {editor.text[: editor.caret]}")
        left = inside.left - max(0, caret + 2 - inside.width)
        top = inside.centery - font.height // 2
        surface.set_clip(inside)
        surface.blit(font.render(f"› {editor.text}", theme.TEXT), (left, top))
        surface.fill(theme.ACCENT, (left + caret, top, 2, font.height))
        surface.set_clip(None)

    def _intent(self, lit: int | None) -> str | None:
        """What the next click will do, where that is not plain."""
        links, held = self.page.links, self.controls.held
        if not held:
            return "Look around" if self.controls.on_title else None
        if lit == held:
            return f"Use {links[held].label}, or choose what to use it on"
        target = f" {links[lit].label}" if lit and self.controls.can_be_used_on(lit) else "…"
        return f"Use {links[held].label} on{target}"

    def _draw_intent(self, surface: pygame.Surface, intent: str) -> None:
        px, focus, (x, y) = self.spread.px, self.controls.focus, self.controls.pointer
        font = Font(px(16))
        label = font.render(font.shorten(intent, surface.width // 2), theme.TEXT)
        word = self.spread.reveal(focus) if focus else None
        plate = label.get_rect().inflate(px(20), px(10))
        plate.topleft = (word.left, word.bottom + px(4)) if word else (x, y + px(22))
        plate.clamp_ip(surface.get_rect())
        paint.box(surface, plate, theme.HOVER, px(8))
        surface.blit(label, label.get_rect(center=plate.center))


def _scroll_between(before: Page | None, page: Page) -> _Scroll | None:
    if page.takes_typing:
        return "newest" if before is None or before.passages != page.passages else None
    if before is None or (before.title, before.picture) != (page.title, page.picture):
        return "top"
    return "back" if before.moves != page.moves else None
