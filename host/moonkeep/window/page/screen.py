"""Shows an INSTEAD game's page, and turns clicks and keys into its moves."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

from moonkeep import fonts
from moonkeep.errors import GameError
from moonkeep.page.images import load_image
from moonkeep.page.view import Page, read_page
from moonkeep.window import keys, paint, theme
from moonkeep.window.lettering import Font
from moonkeep.window.page.spread import Spread
from moonkeep.window.runner import Update
from moonkeep.window.screen import Context
from moonkeep.window.terminal.editor import Editor
from moonkeep.window.theme import Colour

_FORWARD, _BACK = (pygame.K_DOWN, pygame.K_RIGHT), (pygame.K_UP, pygame.K_LEFT)


class PageScreen:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.spread, self._editor = Spread(context.game.assets), Editor()
        self.page: Page
        self._view: dict[str, Any] | None = None
        self._ended = self._has_carried = False
        self._arranged_for: object = None
        self._scroll: Callable[[], None] | None = None
        self._pointer = (-1, -1)
        self._focus: int | None = None
        """The link that the keyboard is on."""
        self._held: int | None = None
        """The item that the next link will have used on it."""
        self._unplayable: set[str] = set()

    def show(self, update: Update) -> None:
        before = None if update.fresh or self._view is None else self.page
        if before is None or update.view != self._view:
            self._view, self.page, self._arranged_for = update.view, read_page(update.view), None
        self._ended = update.status.ended is not None
        self._has_carried = bool(self.page.inventory) or (self._has_carried and not update.fresh)
        self._follow_changes(before)
        self._play_sounds(update, before)

    def handle(self, event: pygame.Event) -> bool:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._pointer, self._focus = event.pos, None
        if self._scrolls(event):
            return True
        if self._ended:
            return False
        if event.type == pygame.MOUSEBUTTONDOWN:
            return self._click(event.button)
        if self._held and keys.pressed(event, pygame.K_ESCAPE):
            self._held = None
            return True
        if self.page.takes_typing:
            return self._type(event)
        return self._navigate(event) or self._pass_key(event)

    def draw(self, surface: pygame.Surface) -> None:
        self._arrange(surface.size)
        surface.fill(theme.NIGHT)
        self._draw_frame(surface)
        lit = self._lit()
        for pane in self.spread.panes:
            pane.draw(surface, lit, self._ink_of)
        if self.page.takes_typing:
            self._draw_prompt(surface)
        self._draw_intent(surface, lit)

    def redraw_in(self) -> float | None:
        return None

    # The game's news

    def _follow_changes(self, before: Page | None) -> None:
        page, story = self.page, self.spread.story
        elsewhere = before is None or (before.title, before.picture) != (page.title, page.picture)
        if before is None or before.links != page.links:
            self._held = None
            self._focus = self._focus and page.links and self._same_link(before) or None
        if page.takes_typing and (before is None or before.passages != page.passages):
            self._scroll = lambda: story.scroller.scroll_to(self.spread.newest_top)
        elif elsewhere:
            self._scroll = lambda: story.scroller.scroll_to(0)
        elif before and before.moves != page.moves:
            self._scroll = lambda: story.scroller.scroll_to(
                min(story.scroller.offset, self.spread.newest_top)
            )
        for passage in page.passages if before is None else ():
            self._editor.remember(passage.typed or "")

    def _same_link(self, before: Page | None) -> int:
        was = before and before.links.get(self._focus or 0)
        return next((number for number, link in self.page.links.items() if link == was), 1)

    def _play_sounds(self, update: Update, before: Page | None) -> None:
        audio, page = self._context.audio, self.page
        if before is None or before.endless_sounds - page.endless_sounds:
            audio.stop_sounds()
            starting = page.endless_sounds
        else:
            starting = page.endless_sounds - before.endless_sounds
        plays = [partial(audio.play_music, page.music, loops=page.music_plays - 1)]
        plays += [partial(audio.play_sound, name, loops=-1) for name in starting]
        plays += [partial(audio.play_sound, e.text) for e in update.events if e.kind == "sound"]
        for play in plays:
            try:
                play()
            except GameError as error:
                if str(error) not in self._unplayable:
                    self._unplayable.add(str(error))
                    self._context.notify(str(error))

    # The player's input

    def _move(self, **move: Any) -> None:
        self._context.runner.send("move", move=move)

    def _scrolls(self, event: pygame.Event) -> bool:
        story, *others = self.spread.panes
        if event.type == pygame.MOUSEWHEEL:
            under = (pane for pane in others if pane.rect.collidepoint(self._pointer))
            return next(under, story).scroller.handle(event)
        return any(pane.scroller.handle(event) for pane in self.spread.panes)

    def _click(self, button: int) -> bool:
        link = self._lit()
        if button == pygame.BUTTON_RIGHT:
            held, self._held = self._held, None
            if link and not held:
                self._move(link=link, label=self.page.links[link].label)
        elif button != pygame.BUTTON_LEFT:
            return False
        elif link:
            self._choose(link)
        elif self._held:
            self._held = None
        elif self._on_title():
            self._move(look=True)
        elif self.page.takes_clicks and (spot := self._spot_in_picture()):
            self._move(x=spot[0], y=spot[1])
        return True

    def _choose(self, number: int) -> None:
        links, held, self._held = self.page.links, self._held, None
        label = links[number].label
        if held and held != number and self._can_be_used_on(number):
            self._move(link=held, label=links[held].label, on=number, on_label=label)
        elif links[number].kind == "item" and not held:
            self._held = number
        else:
            self._move(link=number, label=label)

    def _type(self, event: pygame.Event) -> bool:
        if not keys.pressed(event, *keys.ENTER):
            return self._editor.handle(event)
        line = self._editor.take()
        self._editor.remember(line)
        self._move(line=line.strip())
        return True

    def _navigate(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return False
        # A game that listens to keys keeps its arrows.
        arrows = not self.page.takes_keys
        step = arrows * ((event.key in _FORWARD) - (event.key in _BACK))
        if event.key == pygame.K_TAB:
            step = -1 if event.mod & pygame.KMOD_SHIFT else 1
        if step and self.page.links:
            start = self._focus or (0 if step > 0 else 1)
            self._focus = (start - 1 + step) % len(self.page.links) + 1
            self._place_of(self._focus)
        elif event.key in keys.ENTER and self._focus:
            self._choose(self._focus)
        elif event.key in keys.ENTER and arrows and len(self.page.links) == 1:
            self._choose(1)
        else:
            return False
        return True

    def _pass_key(self, event: pygame.Event) -> bool:
        is_key = event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key != pygame.K_ESCAPE
        if not (is_key and self.page.takes_keys):
            return False
        # Games know letters by where a US keyboard has them.
        letter = event.scancode - pygame.KSCAN_A
        name = chr(ord("a") + letter) if 0 <= letter < 26 else pygame.key.name(event.key)
        self._move(key=name, down=event.type == pygame.KEYDOWN)
        return True

    def _lit(self) -> int | None:
        under = (pane.link_at(self._pointer) for pane in self.spread.panes)
        link = self._focus or next(filter(None, under), None)
        return link if link in self.page.links else None

    def _can_be_used_on(self, link: int) -> bool:
        return self.page.links[link].kind in ("object", "item")

    def _on_title(self) -> bool:
        return not self.page.takes_typing and self.spread.header.collidepoint(self._pointer)

    def _place_of(self, link: int) -> pygame.Rect | None:
        return next(filter(None, (pane.reveal(link) for pane in self.spread.panes)), None)

    def _spot_in_picture(self) -> tuple[int, int] | None:
        """The pointer's place in the picture's own pixels."""
        story, name = self.spread.story, self.page.picture
        image = load_image(self._context.game.assets, name) if name else None
        if image is None or not story.rect.collidepoint(self._pointer):
            return None
        rect = story.on_screen(story.placed[0].rect)
        x, y = self._pointer[0] - rect.left, self._pointer[1] - rect.top
        spot = x * image.width // rect.width, y * image.height // rect.height
        return spot if rect.collidepoint(self._pointer) else None

    # Drawing

    def _arrange(self, size: tuple[int, int]) -> None:
        text_size = self._context.settings.text_size
        if self._arranged_for != (size, text_size, self._ended):
            self._arranged_for = size, text_size, self._ended
            height = theme.ending_bar(size).top if self._ended else size[1]
            free = pygame.Rect(0, 0, size[0], height)
            self.spread.arrange(self.page, free, text_size, self._has_carried)
        if self._scroll:
            self._scroll()
            self._scroll = None

    def _ink_of(self, link: int) -> Colour:
        if link == self._held:
            return theme.GOOD
        return theme.FAINT if self._held and not self._can_be_used_on(link) else theme.ACCENT

    def _draw_frame(self, surface: pygame.Surface) -> None:
        spread = self.spread
        font = Font(spread.px(24), fonts.BOLD)
        title = font.shorten(self.page.title, spread.header.width - 2 * spread.px(40))
        words = font.render(title, theme.ACCENT if self._on_title() else theme.TEXT)
        surface.blit(words, words.get_rect(center=spread.header.center))
        if spread.sidebar:
            surface.fill(theme.PANEL, spread.sidebar)
            words = Font(spread.px(14), fonts.BOLD).render("INVENTORY", theme.DIM)
            corner = spread.inventory.rect.left, spread.header.centery
            surface.blit(words, words.get_rect(midleft=corner))

    def _draw_prompt(self, surface: pygame.Surface) -> None:
        spread, editor = self.spread, self._editor
        font, inside = Font(spread.text_size), spread.prompt.inflate(-spread.px(28), 0)
        paint.box(surface, spread.prompt, theme.RAISED, spread.px(10))
        caret = font.width(f"› {editor.text[: editor.caret]}")
        left, top = (
            inside.left - max(0, caret + 2 - inside.width),
            inside.centery - font.height // 2,
        )
        surface.set_clip(inside)
        surface.blit(font.render(f"› {editor.text}", theme.TEXT), (left, top))
        surface.fill(theme.ACCENT, (left + caret, top, 2, font.height))
        surface.set_clip(None)

    def _draw_intent(self, surface: pygame.Surface, lit: int | None) -> None:
        """Says, beside the pointer, what the next click will do with the item in hand."""
        if not self._held:
            return
        links, px = self.page.links, self.spread.px
        words = f"Use {links[self._held].label}"
        if lit != self._held:
            words += f" on {links[lit].label}" if lit and self._can_be_used_on(lit) else " on…"
        font = Font(px(16))
        label = font.render(font.shorten(words, surface.width // 2), theme.TEXT)
        focus = self._place_of(self._focus) if self._focus else None
        x, y = focus.midbottom if focus else (self._pointer[0], self._pointer[1] + px(18))
        plate = label.get_rect().inflate(px(20), px(10)).move_to(topleft=(x, y + px(4)))
        plate.clamp_ip(surface.get_rect())
        paint.box(surface, plate, theme.HOVER, px(8))
        surface.blit(label, label.get_rect(center=plate.center))
