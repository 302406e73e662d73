"""Turns clicks and keys into the game's requests."""

import math
from collections.abc import Sequence
from dataclasses import replace

import pygame

from moonkeep.core.protocol import Advance, Request
from moonkeep.kinds.kit import requests
from moonkeep.kinds.kit.motion import whereabouts
from moonkeep.kinds.kit.shot import is_on_a_panel
from moonkeep.kinds.kit.view import Figure, Line, Verb, View
from moonkeep.kinds.kit.window import verbs
from moonkeep.kinds.kit.window.choices import Choices
from moonkeep.kinds.kit.window.dragging import Drag
from moonkeep.kinds.kit.window.frame import Frame
from moonkeep.kinds.kit.window.hints import Label, asking_label, drag_label, label_for
from moonkeep.kinds.kit.window.inventory import InventoryBar
from moonkeep.kinds.kit.window.offers import Offers
from moonkeep.kinds.kit.window.pointer import Pointer
from moonkeep.kinds.kit.window.prompt import Prompt
from moonkeep.kinds.kit.window.verb_buttons import VerbButtons
from moonkeep.ui.canvas import Position
from moonkeep.ui.input import Input
from moonkeep.ui.screen import Context

# How far Shift with an arrow walks, as a share of the picture's height.
STRIDE = 0.15


class Controls:
    def __init__(self, context: Context) -> None:
        self.bar = InventoryBar()
        self.pointer = Pointer(self.bar)
        self.buttons = VerbButtons(self._take_verb)
        self.choices: Choices | None = None
        self.prompt: Prompt | None = None
        self.drag: Drag | None = None
        self.held: Figure | None = None
        self.verb: Verb | None = None
        self.exit_button = pygame.Rect()
        """It skips a cutscene, or closes a close-up."""
        self.frame: Frame
        self.view: View
        self._context, self._now, self._send = context, context.runner.now, context.runner.send
        self._carrying = self._skipping = self._looking_round = False

    def show(self, view: View, before: View | None) -> None:
        """`before` is None after a load."""
        self.view = view
        goes_on = bool(before and view.takes_clicks and before.place == view.place)
        self._looking_round &= goes_on
        self.bar.show(view.inventory, [] if view.inventory_hidden else view.players)
        held = self.held.ref if self.held and before and view.takes_clicks else None
        self.held = next((item for item in view.inventory if item.ref == held), None)
        self._follow_verbs(view, bool(self.held) if held else goes_on)
        refs = {figure.ref for panel in view.panels for figure in panel.figures}
        if self.drag and (self.drag.is_dropped or not goes_on or self.drag.ref not in refs):
            self.drag = None
        if view.prompt is None:
            self.prompt = None
        elif not (self.prompt and before and before.prompt == view.prompt):
            self.prompt = Prompt(view.prompt, self._answer)
        if view.options:
            if not (self.choices and before and before.options == view.options):
                self.choices = Choices([option.text for option in view.options], self._reply)
        elif not goes_on or (before and before.options):
            self.choices = None

    def _follow_verbs(self, view: View, goes_on: bool) -> None:
        """A command that is half made ends with the scene. Its verb may be in a new language."""
        name = self.verb.name if self.verb and goes_on else None
        self.verb = next((verb for verb in view.verbs if verb.name == name), None)
        ref = self.buttons.subject.ref if self.buttons.subject and goes_on else None
        figures = (*view.inventory, *view.figures, *(f for p in view.panels for f in p.figures))
        if subject := next((figure for figure in figures if figure.ref == ref), None):
            self.buttons.follow(subject, self.offers.verbs_for(subject))
        else:
            self.buttons.close()

    @property
    def offers(self) -> Offers:
        return Offers(self.view, self._context.theme.interface, self.held, self.verb, self._by_keys)

    @property
    def hovered(self) -> Figure | None:
        if self.buttons.subject:
            return self.buttons.subject
        if self.drag and not self.drag.is_dropped:
            placed = self.frame.shot.find(self.drag.ref)
            return placed.figure if placed else None
        return (
            self.pointer.target(self.frame) if self.view.takes_clicks and not self.choices else None
        )

    @property
    def captions(self) -> list[Line]:
        """The room's words, from a right-click on nothing until the next click."""
        shot = self.frame.shot
        words = shot.closeup.panel.look if shot.closeup else self.view.room.look
        wanted = self._looking_round and (shot.closeup or shot).background
        return [Line(0, 0, words, None, None, None, ambient=True)] if wanted and words else []

    @property
    def label(self) -> Label | None:
        if self.drag and self.drag.by_keys:
            return drag_label(self._context)
        if self.drag or not self.view.takes_clicks:
            return None
        if self.buttons.subject:
            return asking_label(self.offers, self.buttons.subject, self.buttons.lit)
        if self.buttons.lit and self.buttons.lit != self.verb:
            return self.buttons.lit.label, ""
        return label_for(self.offers, self._context, self.hovered)

    def handle(self, given: Input) -> bool:
        if self.drag and not self.drag.is_dropped:
            return self._go_on_dragging(self.drag, given)
        self.pointer.follow(given)
        clicks = given.means("click", "right_click")
        if clicks and self._takes_second_click():
            return True
        if self.prompt:
            return self.prompt.handle(given)
        if self.choices and self.choices.handle(given):
            return True
        if not self.buttons.subject and self._shortcut(given):
            return True
        if self.view.takes_clicks and not self.choices and self.buttons.handle(given):
            return True
        if clicks and given.position:
            self._click(given.position, left=given.means("click"))
        elif given.means("release") and self._carrying:
            self._let_go_of_item()
        elif given.means("scroll") and not self.choices:
            self.bar.scroll(given.wheel)
        else:
            return self._press(given)
        return True

    @property
    def _by_keys(self) -> bool:
        return self.pointer.position is None

    def _takes_second_click(self) -> bool:
        """It hurries a walk. It must not skip the line that the first began, or answer unseen."""
        if not self.pointer.clicks_again or (self._skipping and self.view.busy):
            return False
        if (walk := self.view.player_walk) and self.view.takes_clicks:
            self._send(Advance(ms=max(0, math.ceil(walk.ends - self._now()))))
        return True

    def _click(self, position: Position, left: bool) -> None:
        frame, view, self._looking_round = self.frame, self.view, False
        if view.options:
            return
        if self.exit_button.collidepoint(position):
            self._put_away()
            self._request(requests.SkipCutscene() if view.cutscene else requests.Back())
        elif self.choices or self.buttons.subject or (self.verb and not left):
            self._put_away()
        elif left and self.bar.click(position):
            pass
        elif target := self.hovered:
            if left and target.draggable and not self.verb:
                self._begin_drag(target, position)
            else:
                self._choose(target, left)
                self._carrying = self.held is not None
        elif view.busy:
            self._request(requests.SkipLine())
        elif self.held:
            self._put_away()
        elif self.bar.covers(position) or (
            self.buttons.places and position[1] >= frame.rect.bottom
        ):
            pass
        elif not left:
            self._look_round()
        elif frame.rect.collidepoint(position):
            self._put_away()
            self._click_on_nothing(position)

    def _click_on_nothing(self, position: Position) -> None:
        frame, (x, y) = self.frame, self.frame.to_room(position)
        if is_on_a_panel(frame.shot, frame.tiles.pictures, (x, y)):
            return
        if not frame.shot.closeup:
            self._request(requests.Walk(x=int(x), y=int(y)))
        elif not self.bar.rect.collidepoint(position):
            self._request(requests.Back())

    def _shortcut(self, given: Input) -> bool:
        """Enter stays with whatever has been chosen by Tab."""
        if not self.view.takes_clicks or (
            given.means("confirm") and self._by_keys and self.hovered
        ):
            return False
        bound = {one.shortcut: one for panel in self.view.panels for one in panel.figures}
        figure = next((bound[name] for name in given.names if name in bound), None)
        if figure and figure.verbs and not given.repeated:
            self._do(verbs.Deed(figure.verbs[0], figure))
        return figure is not None

    def _press(self, given: Input) -> bool:
        view, target, confirms = self.view, self.hovered, given.means("confirm")
        across, down = given.step("left", "right"), given.step("up", "down")
        if given.means("back"):
            return self._escape()
        if target and given.means("confirm", "look"):
            self._choose(target, confirms)
        elif given.means("skip") or (confirms and view.busy):
            self._send(requests.SkipLine())
        elif not view.takes_clicks:
            return False
        elif given.shift and (across or down):
            self._stride(across, down, given.repeated)
        elif step := given.step("previous", "next") or across or down:
            self.choices, self._looking_round = None, False
            if self.frame.shot.closeup and (across or down):
                self.pointer.steer(self.frame, across, down)
            else:
                self.pointer.tab(self.frame, step)
        elif given.means("page_up", "page_down") and view.players and not given.repeated:
            refs, step = [one.ref for one in view.players], given.step("page_up", "page_down")
            last = refs.index(view.player) if view.player in refs else min(0, -step)
            self._do(verbs.TakeControl(view.players[(last + step) % len(refs)]))
        elif given.means("look"):
            self._look_round()
        else:
            return False
        return True

    def _stride(self, across: int, down: int, repeated: bool) -> None:
        """A key that is held down asks again only once the last stride is over."""
        placed, length = self.frame.shot.find(self.view.player), STRIDE * self.frame.size[1]
        feet = whereabouts(placed.figure, self._now())[0] if placed else None
        if feet and not (repeated and self.view.player_walk):
            self._send(requests.Walk(x=feet[0] + across * length, y=feet[1] + down * length))

    def _choose(self, target: Figure, to_act: bool) -> None:
        self._offer(self.offers.first(target) if to_act else self.offers.second(target))

    def _take_verb(self, verb: Verb, subject: Figure | None) -> None:
        if subject:
            self._offer(self.offers.with_verb(verb, subject))
        else:
            self.held, self.verb = None, None if verb == self.verb else verb

    def _offer(self, offers: Sequence[verbs.Offer]) -> None:
        if len(offers) == 1:
            self._do(offers[0])
        elif offers:
            sentences, near = [each.sentence for each in offers], self.pointer.place(self.frame)
            self._put_away()
            self.choices = Choices(sentences, lambda index: self._do(offers[index]), near)
            self.choices.selected = 0 if self._by_keys else None

    def _do(self, offer: verbs.Offer) -> None:
        self._put_away()
        match offer:
            case verbs.Hold(item, verb):
                self.held, self.verb = item, verb
            case verbs.Ask(target):
                place = self.pointer.place(self.frame) or self.frame.rect.center
                self.buttons.ask(target, self.offers.verbs_for(target), place, self._by_keys)
            case verbs.Approach():
                x, y = self.frame.to_room(self.pointer.position or self.frame.rect.center)
                self._request(requests.Walk(x=int(x), y=int(y)))
            case verbs.Move(figure):
                self._begin_drag(figure, None)
            case verbs.TakeControl(player):
                self._send(requests.Switch(player=player.ref))
            case verbs.Deed(verb, target, means):
                act = requests.Act(
                    verb=verb.name, target=target.ref, item=means.ref if means else None
                )
                # Nobody walks to a panel's figure, and two quick clicks on it are two presses.
                in_panel = any(one.figure.ref == target.ref for one in self.frame.shot.in_panels)
                (self._send if in_panel else self._request)(act)

    def _begin_drag(self, figure: Figure, grip: Position | None) -> None:
        if placed := self.frame.shot.find(figure.ref):
            self.drag = Drag(self.frame, placed, grip)

    def _go_on_dragging(self, drag: Drag, given: Input) -> bool:
        if not drag.by_keys:
            self.pointer.follow(given)
        drag.follow(self.frame, given)
        if given.means("back", "click", "right_click"):
            self.drag = None
        elif given.means("confirm" if drag.by_keys else "release"):
            figure = self.hovered
            if drag.has_moved:
                self._send(drag.drop())
            else:
                self.drag = None
                if figure and not drag.by_keys:
                    self._choose(figure, to_act=True)
        return True

    def _look_round(self) -> None:
        self._looking_round = True
        if self.view.look_verb:
            self._request(requests.Act(verb=self.view.look_verb.name))

    def _let_go_of_item(self) -> None:
        self._carrying, target = False, self.hovered
        if self.held and target and target.ref != self.held.ref:
            self._choose(target, to_act=True)

    def _escape(self) -> bool:
        if self.view.options:
            return False
        if self.view.cutscene:
            self._send(requests.SkipCutscene())
        elif not (self.verb or self.choices or self.buttons.subject):
            if not (self.frame.shot.closeup and self.view.takes_clicks):
                return False
            self._send(requests.Back())
        self._put_away()
        return True

    def _put_away(self) -> None:
        self.held = self.verb = self.choices = None
        self.buttons.close()

    def _request(self, request: Request[None]) -> None:
        self.pointer.note_click()
        self._skipping = isinstance(request, requests.SkipLine | requests.SkipCutscene)
        self._send(request)

    def _reply(self, index: int) -> None:
        self._request(requests.Choose(id=self.view.options[index].id))
        # Closed at once, so that a key that repeats cannot answer twice.
        self.choices, self.view = None, replace(self.view, options=[], busy=True)

    def _answer(self, text: str) -> None:
        self._request(requests.Answer(text=text))
        self.prompt, self.view = None, replace(self.view, prompt=None, busy=True)
