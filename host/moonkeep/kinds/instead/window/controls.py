"""Turns clicks and keys into an INSTEAD game's moves."""

from typing import Any

import pygame

from moonkeep.kinds.instead.requests import Move
from moonkeep.kinds.instead.view import Page
from moonkeep.kinds.instead.window.spread import Spread
from moonkeep.ui import keys
from moonkeep.ui.editor import Editor
from moonkeep.ui.runner import Runner

_FORWARD, _BACK = (pygame.K_DOWN, pygame.K_RIGHT), (pygame.K_UP, pygame.K_LEFT)


class Controls:
    """Links are known by their numbers on the page."""

    def __init__(self, runner: Runner, spread: Spread, page: Page) -> None:
        self._runner, self._spread, self._page = runner, spread, page
        self.editor = Editor()
        for passage in page.passages:
            self.editor.remember(passage.typed or "")
        self.pointer = (-1, -1)
        self.focus: int | None = None
        """The link that the keyboard is on."""
        self.held: int | None = None
        """The item that will be used on the next link."""

    def turn_to(self, page: Page) -> None:
        """A timer may renumber the links under the player's hand."""
        before, self._page = self._page.links, page
        if before != page.links:
            numbers = {link: number for number, link in page.links.items()}
            self.held = self.held and numbers.get(before[self.held])
            self.focus = self.focus and numbers.get(before[self.focus], 1 if numbers else None)

    @property
    def lit(self) -> int | None:
        under = (pane.link_at(self.pointer) for pane in self._spread.panes)
        link = self.focus or next(filter(None, under), None)
        return link if link in self._page.links else None

    @property
    def on_title(self) -> bool:
        return not self._page.takes_typing and self._spread.header.collidepoint(self.pointer)

    def can_be_used_on(self, link: int) -> bool:
        return self._page.links[link].kind in ("object", "item")

    def scrolls(self, event: pygame.Event) -> bool:
        story, *others = self._spread.panes
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.pointer, self.focus = event.pos, None
        if event.type == pygame.MOUSEWHEEL:
            under = (pane for pane in others if pane.rect.collidepoint(self.pointer))
            return next(under, story).scroller.handle(event)
        return any(pane.scroller.handle(event) for pane in self._spread.panes)

    def plays(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEBUTTONDOWN:
            return self._click(event.button)
        if self.held and keys.pressed(event, pygame.K_ESCAPE):
            self.held = None
            return True
        if self._page.takes_typing:
            return self._type(event)
        return self._navigate(event) or self._pass_key(event)

    def _move(self, **move: Any) -> None:
        self._runner.send(Move(move=move))

    def _click(self, button: int) -> bool:
        if button not in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            return False
        link = self.lit
        if link and button == pygame.BUTTON_LEFT:
            self._choose(link)
        elif self.held:
            self.held = None
        elif link:
            self._move(link=link, label=self._page.links[link].label)
        elif self.on_title:
            self._move(look=True)
        elif self._page.takes_clicks and (spot := self._spread.spot_in_picture(self.pointer)):
            self._move(x=spot[0], y=spot[1])
        return True

    def _choose(self, number: int) -> None:
        links, held, self.held = self._page.links, self.held, None
        label = links[number].label
        if held and held != number and self.can_be_used_on(number):
            self._move(link=held, label=links[held].label, on=number, on_label=label)
        elif links[number].kind == "item" and not held:
            self.held = number
        else:
            self._move(link=number, label=label)

    def _type(self, event: pygame.Event) -> bool:
        if not keys.pressed(event, *keys.ENTER):
            return self.editor.handle(event)
        line = self.editor.take()
        self.editor.remember(line)
        self._move(line=line.strip())
        return True

    def _navigate(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN:
            return False
        # A game that listens to keys keeps arrows and digits, and Enter until a link has the focus.
        links, ours = self._page.links, not self._page.takes_keys
        step = ours * ((event.key in _FORWARD) - (event.key in _BACK))
        if event.key == pygame.K_TAB:
            step = -1 if event.mod & pygame.KMOD_SHIFT else 1
        if step and links:
            start = self.focus or (0 if step > 0 else 1)
            self.focus = (start - 1 + step) % len(links) + 1
            self._spread.reveal(self.focus)
        elif event.key in keys.ENTER and (self.focus or (ours and len(links) == 1)):
            self._choose(self.focus or 1)
        elif ours and (phrase := self._page.phrases.get(event.unicode)):
            self._choose(phrase)
        else:
            return False
        return True

    def _pass_key(self, event: pygame.Event) -> bool:
        is_key = event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key != pygame.K_ESCAPE
        if not (is_key and self._page.takes_keys):
            return False
        # Games know letters by where a US keyboard has them.
        letter = event.scancode - pygame.KSCAN_A
        name = chr(ord("a") + letter) if 0 <= letter < 26 else pygame.key.name(event.key)
        self._move(key=name, down=event.type == pygame.KEYDOWN)
        return True
