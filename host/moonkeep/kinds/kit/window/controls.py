"""Turns clicks and keys into the game's requests, and draws the controls."""

import math
from dataclasses import replace

import pygame

from moonkeep.core.protocol import Advance, Request
from moonkeep.kinds.kit.requests import Act, Choose, SkipCutscene, SkipLine
from moonkeep.kinds.kit.requests import Walk as WalkTo
from moonkeep.kinds.kit.view import Figure, Line, View, Walk
from moonkeep.kinds.kit.window.choices import Choices
from moonkeep.kinds.kit.window.frame import Frame
from moonkeep.kinds.kit.window.inventory import InventoryBar
from moonkeep.kinds.kit.window.pointer import Pointer
from moonkeep.kinds.kit.window.verbs import Deed, summary
from moonkeep.ui.canvas import Position
from moonkeep.ui.input import Input
from moonkeep.ui.screen import Context


class Controls:
    def __init__(self, context: Context) -> None:
        self.bar = InventoryBar()
        self.pointer = Pointer(self.bar)
        self.choices: Choices | None = None
        self.skip_button = pygame.Rect()
        self.frame: Frame
        self._context, self._now, self._send = context, context.runner.now, context.runner.send
        self._view: View
        self._held: Figure | None = None
        self._dragging = self._skipping = self._looking_round = False

    def show(self, view: View, before: View | None) -> None:
        """`before` is None after a load."""
        self._view = view
        self._looking_round &= self._free and bool(before and before.room.name == view.room.name)
        self.bar.show(view.inventory)
        held = self._held.ref if self._held and before and self._free else None
        self._held = next((item for item in view.inventory if item.ref == held), None)
        if view.options:
            if not (self.choices and before and before.options == view.options):
                self.choices = Choices([option.text for option in view.options], self._answer)
        elif not before or before.options or view.busy or before.room.name != view.room.name:
            self.choices = None

    @property
    def hovered(self) -> Figure | None:
        return self.pointer.target(self.frame) if self._free and not self.choices else None

    @property
    def captions(self) -> list[Line]:
        """The room's words, from a right-click on nothing until the next click."""
        words = self._view.room.look
        wanted = self._looking_round and self.frame.shot.background
        return [Line(0, 0, words, None, None, None, ambient=True)] if wanted and words else []

    @property
    def label(self) -> tuple[str, str] | None:
        """What a click would do, and a hint about what else there is."""
        target, held, by_mouse = self.hovered, self._held, self.pointer.position is not None
        by_mouse &= not self._context.using_gamepad
        use, key = self._view.item_verb, self._context.key_for
        if target is None:
            way_out = "Right-click to put it back" if by_mouse else f"{key('back')} puts it back"
            return (f"{use.label} {held.label} {use.preposition}…", way_out) if held else None
        by_key = f"{key('confirm')}, or {key('look')} to look"
        to_look = "Right-click to look" if by_mouse else by_key
        if held is None and self._is_carried(target):
            return f"{use.label} {target.label}…", to_look
        deeds = self._deeds(target)
        if held:
            alone = held.ref == target.ref
            return summary(deeds), "or choose something to use it with" if alone else ""
        if target.exit and by_mouse and self._walk:
            return summary(deeds), "Double-click to hurry"
        return summary(deeds), "" if deeds[0].verb == self._view.look_verb else to_look

    def handle(self, given: Input) -> bool:
        self.pointer.follow(given)
        clicks = given.means("click", "right_click")
        if clicks and self._takes_second_click():
            return True
        if self.choices and self.choices.handle(given):
            return True
        if clicks and given.position:
            self._click(given.position, left=given.means("click"))
        elif given.means("release") and self._dragging:
            self._end_drag()
        elif given.means("scroll") and not self.choices:
            self.bar.scroll(given.wheel)
        else:
            return self._press(given)
        return True

    def draw_foot(self) -> pygame.Rect:
        """The options, the way out of a cutscene, or the inventory. Returns what it covers."""
        frame, view = self.frame, self._view
        if self.choices and view.options:
            self.choices.draw(frame)
            return self.choices.rect
        if view.cutscene:
            self._draw_skip_button()
            return self.skip_button
        if self._walk and self._free and self.frame.shot.background:
            goal = frame.to_window(self._walk.path[-1])
            ring = pygame.Rect(0, 0, frame.px(26), frame.px(10)).move_to(center=goal)
            pygame.draw.ellipse(frame.surface, frame.theme.text, ring, frame.px(2))
        self.bar.draw(frame, [self._held, self.hovered])
        self.bar.draw_hint(frame, self._hint)
        return self.bar.rect

    def draw_pointer(self) -> None:
        if self.choices and not self._view.options:
            self.choices.draw(self.frame)
        elif label := self.label:
            self.pointer.draw(self.frame, label, self._held)

    @property
    def _free(self) -> bool:
        return not (self._view.busy or self._view.options)

    @property
    def _walk(self) -> Walk | None:
        return next((one.walk for one in self._view.figures if one.kind == "player"), None)

    @property
    def _hint(self) -> str:
        pad, busy = self._context.using_gamepad, self._view.busy
        if not (self._view.lines if busy else self.frame.shot.background):
            return ""
        if busy:
            return "A skips a line" if pad else "Click to skip a line"
        return "Y shows what there is" if pad else "Hold Space to see what you can click"

    def _is_carried(self, figure: Figure) -> bool:
        return any(item.ref == figure.ref for item in self._view.inventory)

    def _deeds(self, target: Figure) -> list[Deed]:
        if self._held and self._held.ref != target.ref:
            return [Deed(self._view.item_verb, target, self._held)]
        return [Deed(verb, target) for verb in target.verbs]

    def _takes_second_click(self) -> bool:
        """It hurries a walk. It must not skip the line that the first began, or answer unseen."""
        if not self.pointer.clicks_again or (self._skipping and self._view.busy):
            return False
        if self._walk and self._free:
            self._send(Advance(ms=max(0, math.ceil(self._walk.ends - self._now()))))
        return True

    def _click(self, position: Position, left: bool) -> None:
        frame, view, self._looking_round = self.frame, self._view, False
        if view.options:
            return
        if view.cutscene and self.skip_button.collidepoint(position):
            self._request(SkipCutscene())
        elif view.busy:
            self._request(SkipLine())
        elif self.choices or (self._held and not left):
            self._put_away()
        elif left and self.bar.click(position):
            pass
        elif target := self.hovered:
            self._choose(target, left)
            self._dragging = self._held is not None
        elif self._held:
            self._put_away()
        elif not left:
            self._look_round()
        elif frame.rect.collidepoint(position):
            x, y = frame.to_room(position)
            self._request(WalkTo(x=int(x), y=int(y)))

    def _press(self, given: Input) -> bool:
        confirms, target = given.means("confirm"), self.hovered
        step = (
            given.step("previous", "next")
            or given.step("left", "right")
            or given.step("up", "down")
        )
        if given.means("back"):
            return self._escape()
        if given.means("skip") or (confirms and self._view.busy):
            self._send(SkipLine())
        elif step and self._free:
            self.choices, self._looking_round = None, False
            self.pointer.tab(self.frame, step)
        elif target and given.means("confirm", "look"):
            self._choose(target, confirms)
        elif given.means("look") and self._free:
            self._look_round()
        else:
            return False
        return True

    def _choose(self, target: Figure, to_act: bool) -> None:
        deeds = self._deeds(target) if to_act else [Deed(self._view.look_verb, target)]
        if to_act and self._held is None and self._is_carried(target):
            self._held = target
        elif len(deeds) == 1:
            self._act(deeds[0])
        else:
            sentences, near = [each.sentence for each in deeds], self.pointer.place(self.frame)
            self._held = None
            self.choices = Choices(sentences, lambda index: self._act(deeds[index]), near)
            self.choices.selected = None if self.pointer.position else 0

    def _look_round(self) -> None:
        self._looking_round = True
        self._request(Act(verb=self._view.look_verb.name))

    def _end_drag(self) -> None:
        self._dragging, target = False, self.hovered
        if self._held and target and target.ref != self._held.ref:
            self._act(Deed(self._view.item_verb, target, self._held))

    def _escape(self) -> bool:
        if self._view.options:
            return False
        if self._view.cutscene:
            self._send(SkipCutscene())
        elif not (self._held or self.choices):
            return False
        self._put_away()
        return True

    def _put_away(self) -> None:
        self._held = self.choices = None

    def _request(self, request: Request[None]) -> None:
        self.pointer.note_click()
        self._skipping = isinstance(request, SkipLine | SkipCutscene)
        self._send(request)

    def _act(self, deed: Deed) -> None:
        self._put_away()
        item = deed.item.ref if deed.item else None
        self._request(Act(verb=deed.verb.name, target=deed.target.ref, item=item))

    def _answer(self, index: int) -> None:
        self._request(Choose(id=self._view.options[index].id))
        # Closed at once, so that a key that repeats cannot answer twice.
        self.choices, self._view = None, replace(self._view, options=[], busy=True)

    def _draw_skip_button(self) -> None:
        frame, words = self.frame, f"Skip scene ({self._context.key_for('back')})"
        font, margin = frame.font(18), frame.px(16)
        corner = frame.rect.move(-margin, -margin).bottomright
        button = self.skip_button = frame.tag(words, font, (2 * margin, margin), bottomright=corner)
        over = self.pointer.position and button.collidepoint(self.pointer.position)
        frame.plate(button)
        frame.write(
            words, font, frame.theme.accent if over else frame.theme.dim, center=button.center
        )
