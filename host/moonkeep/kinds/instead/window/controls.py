"""Turns clicks, keys and a gamepad's buttons into an INSTEAD game's moves.

As in INSTEAD, a game that listens has each of them first, and only what it declines comes to its
links. So the window offers it, and acts when the answer has come.
"""

import re
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from moonkeep.kinds.instead.page import LOOK
from moonkeep.kinds.instead.requests import Move, Point
from moonkeep.kinds.instead.view import View
from moonkeep.kinds.instead.window.focus import Focus
from moonkeep.kinds.instead.window.keys import key_name
from moonkeep.kinds.instead.window.prompt import FIRST_LINK, Prompt
from moonkeep.kinds.instead.window.stage import Stage
from moonkeep.ui.input import Input
from moonkeep.ui.screen import Context

LEFT, RIGHT = 1, 3
_offers = count(1)


class Controls:
    """Links are known by their numbers on the page."""

    def __init__(self, context: Context, stage: Stage, view: View) -> None:
        self._context, self._stage, self._view = context, stage, view
        self.prompt, self.focus = Prompt(self._move, view), Focus(stage)
        self.held: int | None = None
        """The item that will be used on the next link."""
        self._keys_down = set(view.keys_down)
        self._fallbacks: dict[int, Callable[[], object]] = {}
        self._pressed: tuple[int, int | None] | None = None
        """The button that went down on the game, and the link that was under it."""
        self._told_of_pointer: Point | None = None

    def turn_to(self, view: View) -> None:
        """A timer may renumber the links under the player's hand."""
        before, self._view = self._view.links, view
        if before != view.links:
            numbers = {link: number for number, link in view.links.items()}
            self.held = self.held and numbers.get(before[self.held])
            if self.focus.link in before:
                self.focus.link = numbers.get(before[self.focus.link], 1 if numbers else None)
        if fallback := self._fallbacks.pop(view.declined or 0, None):
            fallback()

    def settle(self) -> None:
        """Call it in each frame. It waits for the game, so that no requests pile up."""
        if self._context.runner.busy:
            return
        self._fallbacks.clear()
        self.prompt.settle(self._view)
        if self.focus.pointer and "pointer" in self._view.takes:
            buttons = 1 << self._pressed[0] - 1 if self._pressed else 0
            point = Point(*self._stage.in_theme(self.focus.pointer), buttons)
            if point != self._told_of_pointer:
                self._told_of_pointer = point
                self._context.runner.send(point)

    def release_keys(self) -> None:
        """Keys that went up under the menu, or before a load, must not stay down in the game."""
        for key in sorted(self._keys_down):
            self._move({"key": key, "down": False})
        self._keys_down.clear()

    def set_paused(self, paused: bool) -> None:
        self.release_keys()
        if "event" in self._view.takes:
            self._move({"event": "pause" if paused else "resume"})

    def can_be_used_on(self, link: int) -> bool:
        return link in self._view.links and self._view.links[link].kind in ("object", "item")

    def handle(self, given: Input) -> bool:
        if given.position:
            return self._mouse(given)
        if given.means("back") and self.held:
            self.held = None
            return True
        if "typing" in self._view.takes:
            return self._type(given)
        if given.text and "text" in self._view.takes:
            self._move({"text": given.text})
            return True
        is_key = given.key or given.scancode
        is_the_games = is_key and "key" in self._view.takes and not given.means("back")
        if is_the_games and not (given.means("confirm") and self.focus.link is not None):
            self._pass_key(given)
            return True
        return self._navigate(given)

    def _move(self, move: dict[str, Any], otherwise: Callable[[], object] | None = None) -> None:
        offer = next(_offers) if otherwise else None
        if offer and otherwise:
            self._fallbacks[offer] = otherwise
        self._context.runner.send(Move(move, offer))

    def _mouse(self, given: Input) -> bool:
        takes, link, spot = self._view.takes, self.focus.lit, self.focus.pointer or (0, 0)
        if given.means("release") and self._pressed:
            (button, pressed_link), self._pressed = self._pressed, None
            is_same = link is not None and link == pressed_link
            self._pass_click(button, False, partial(self._click, button, link) if is_same else None)
        elif given.means("click", "right_click"):
            button = LEFT if given.means("click") else RIGHT
            is_inside = self._stage.rect.move_to(topleft=(0, 0)).collidepoint(spot)
            if "click" in takes and is_inside and (link is None or "every click" in takes):
                self._pressed = button, link
                put_back = partial(self._click, button, None) if link is None else None
                self._pass_click(button, True, put_back)
            else:
                self._click(button, link)
        return True

    def _pass_click(self, button: int, down: bool, otherwise: Callable[[], object] | None) -> None:
        spread, spot = self._stage.spread, self.focus.pointer or (0, 0)
        x, y = self._stage.in_theme(spot)
        move = {"x": x, "y": y, "button": button, "down": down}
        if in_picture := spread and spread.spot_in_picture(spot):
            move |= {"px": in_picture[0], "py": in_picture[1]}
        self._move(move, otherwise)

    def _click(self, button: int, link: int | None) -> None:
        if link is not None and button == LEFT:
            self._choose(link)
        elif self.held:
            self.held = None
        elif link in self._view.links:
            self._follow(link)

    def _choose(self, number: int) -> None:
        links, held, self.held = self._view.links, self.held, None
        if number == LOOK:
            self._move({"look": True})
        elif number < LOOK:
            self.prompt.choose(number)
            self.focus.link = self.focus.link and FIRST_LINK
        elif number not in links:
            pass
        elif held and held != number and self.can_be_used_on(number):
            self._follow(held, on=number, on_label=links[number].label)
        elif links[number].kind == "item" and not held:
            self.held = number
        else:
            self._follow(number)

    def _follow(self, link: int, **target: object) -> None:
        if self._view.click_sound and self._context.game.assets.read(self._view.click_sound):
            self._context.audio.play_sound(self._view.click_sound)
        self._move({"link": link, "label": self._view.links[link].label, **target})

    def _type(self, given: Input) -> bool:
        if not given.gamepad:
            self.focus.link = None
            return self.prompt.handle(given)
        if given.presses and not self.prompt.is_open and not given.means("back"):
            self.prompt.show_words(True)
            self.focus.link = FIRST_LINK
            return True
        return self._navigate(given)

    def _pass_key(self, given: Input) -> None:
        key, down = key_name(given), not given.released
        if (given.repeated and self._view.direct) or not (down or key in self._keys_down):
            return
        (self._keys_down.add if down else self._keys_down.discard)(key)
        self._move({"key": key, "down": down}, (lambda: self._navigate(given)) if down else None)

    def _navigate(self, given: Input) -> bool:
        links, focus = self._view.links, self.focus
        if not self._stage.spread:
            return False
        if step := given.step("up", "down") or given.step("left", "right"):
            focus.step(step, scrolls=given.means("up", "down"))
        elif step := given.step("previous", "next"):
            focus.step(step)
        elif given.means("confirm") and (focus.link is not None or len(links) == 1):
            self._choose(1 if focus.link is None else focus.link)
        elif given.means("look") and given.gamepad and focus.link in links:
            self._click(RIGHT, focus.link)
        elif given.means("look"):
            self._choose(LOOK)
        elif phrase := self._phrase(given.number):
            self._choose(phrase)
        else:
            return False
        return True

    def _phrase(self, number: int | None) -> int | None:
        """The link of a dialogue's line that the game has numbered."""
        spread = self._stage.spread
        for line in spread.story.block.lines if spread and number else ():
            if re.match(rf"\s*{number}\b", " ".join(word.text for word in line.words)):
                return next((word.link for word in line.words if word.link), None)
        return None
