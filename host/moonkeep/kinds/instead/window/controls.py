"""Turns clicks and keys into an INSTEAD game's moves."""

from typing import Any

from moonkeep.kinds.instead.requests import Move
from moonkeep.kinds.instead.view import View
from moonkeep.kinds.instead.window.panes import Panes
from moonkeep.ui.editor import Editor
from moonkeep.ui.input import Input
from moonkeep.ui.runner import Runner


class Controls:
    """Links are known by their numbers in the view."""

    def __init__(self, runner: Runner, panes: Panes, view: View) -> None:
        self._runner, self._panes, self._view = runner, panes, view
        self.editor = Editor()
        self.editor.focused = True
        for passage in view.passages:
            self.editor.remember(passage.typed or "")
        self.pointer = (-1, -1)
        self.focus: int | None = None
        """The link that the keyboard is on."""
        self.held: int | None = None
        """The item that will be used on the next link."""

    def turn_to(self, view: View) -> None:
        """A timer may renumber the links under the player's hand."""
        before, self._view = self._view.links, view
        if before != view.links:
            numbers = {link: number for number, link in view.links.items()}
            self.held = self.held and numbers.get(before[self.held])
            self.focus = self.focus and numbers.get(before[self.focus], 1 if numbers else None)

    @property
    def lit(self) -> int | None:
        under = (pane.link_at(self.pointer) for pane in self._panes.all)
        link = self.focus or next(filter(None, under), None)
        return link if link in self._view.links else None

    @property
    def on_title(self) -> bool:
        return not self._view.takes_typing and self._panes.header.collidepoint(self.pointer)

    def can_be_used_on(self, link: int) -> bool:
        return self._view.links[link].kind in ("object", "item")

    def scrolls(self, given: Input) -> bool:
        story, *others = self._panes.all
        if given.position and not given.means("release"):
            self.pointer, self.focus = given.position, None
        if given.means("scroll"):
            under = (pane for pane in others if pane.rect.collidepoint(self.pointer))
            return next(under, story).scroller.handle(given)
        return any(pane.scroller.handle(given) for pane in self._panes.all)

    def plays(self, given: Input) -> bool:
        if given.means("click", "right_click"):
            return self._click(left=given.means("click"))
        if self.held and given.means("back"):
            self.held = None
            return True
        if self._view.takes_typing:
            return self._type(given)
        return self._navigate(given) or self._pass_key(given)

    def _move(self, **move: Any) -> None:
        self._runner.send(Move(move=move))

    def _click(self, left: bool) -> bool:
        link = self.lit
        if link and left:
            self._choose(link)
        elif self.held:
            self.held = None
        elif link:
            self._move(link=link, label=self._view.links[link].label)
        elif self.on_title:
            self._move(look=True)
        elif self._view.takes_clicks and (spot := self._panes.spot_in_picture(self.pointer)):
            self._move(x=spot[0], y=spot[1])
        return True

    def _choose(self, number: int) -> None:
        links, held, self.held = self._view.links, self.held, None
        label = links[number].label
        if held and held != number and self.can_be_used_on(number):
            self._move(link=held, label=links[held].label, on=number, on_label=label)
        elif links[number].kind == "item" and not held:
            self.held = number
        else:
            self._move(link=number, label=label)

    def _type(self, given: Input) -> bool:
        if not given.means("confirm"):
            return self.editor.handle(given)
        line = self.editor.take()
        self.editor.remember(line)
        self._move(line=line.strip())
        return True

    def _navigate(self, given: Input) -> bool:
        # A game that listens to keys keeps arrows and digits, and Enter until a link has the focus.
        links, ours = self._view.links, not self._view.takes_keys
        arrows = given.step("up", "down") or given.step("left", "right")
        step = given.step("previous", "next") or ours * arrows
        if step and links:
            start = self.focus or (0 if step > 0 else 1)
            self.focus = (start - 1 + step) % len(links) + 1
            self._panes.reveal(self.focus)
        elif given.means("confirm") and (self.focus or (ours and len(links) == 1)):
            self._choose(self.focus or 1)
        elif ours and (phrase := self._view.phrases.get(str(given.number))):
            self._choose(phrase)
        else:
            return False
        return True

    def _pass_key(self, given: Input) -> bool:
        if given.key in (None, "escape") or not self._view.takes_keys:
            return False
        self._move(key=given.key, down=not given.released)
        return True
