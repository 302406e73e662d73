"""The controls over the scene, and the command that the player is putting together with them."""

from collections.abc import Sequence
from dataclasses import replace

import pygame

from moonkeep.core.protocol import Request
from moonkeep.kinds.kit import requests
from moonkeep.kinds.kit.view import Figure, Line, Verb, View
from moonkeep.kinds.kit.window import verbs
from moonkeep.kinds.kit.window.choices import Choices
from moonkeep.kinds.kit.window.dragging import Dragging
from moonkeep.kinds.kit.window.frame import Frame
from moonkeep.kinds.kit.window.hints import Label, asking_label, drag_label, label_for
from moonkeep.kinds.kit.window.inventory import InventoryBar
from moonkeep.kinds.kit.window.offers import Offers
from moonkeep.kinds.kit.window.pointer import Pointer
from moonkeep.kinds.kit.window.prompt import Prompt
from moonkeep.kinds.kit.window.verb_buttons import VerbButtons
from moonkeep.ui.canvas import Position
from moonkeep.ui.screen import Context


class Controls:
    def __init__(self, context: Context) -> None:
        self.bar = InventoryBar()
        self.pointer = Pointer(self.bar)
        self.buttons = VerbButtons(self._take_verb)
        self.choices: Choices | None = None
        self.prompt: Prompt | None = None
        self.drag: Dragging | None = None
        self.held: Figure | None = None
        self.verb: Verb | None = None
        self.exit_button = pygame.Rect()
        """It skips a cutscene, or closes a close-up."""
        self.frame: Frame
        self.view: View
        self._context, self._send = context, context.runner.send
        self.looking_round = False
        self.skipping = False
        """Whether the last click skipped a line or a cutscene."""

    def show(self, view: View, before: View | None) -> None:
        """`before` is None after a load."""
        self.view = view
        goes_on = bool(before and view.takes_clicks and before.place == view.place)
        self.looking_round &= goes_on
        self.bar.show(view.inventory, [] if view.inventory_hidden else view.players)
        held = self.held.ref if self.held and before and view.takes_clicks else None
        self.held = next((item for item in view.inventory if item.ref == held), None)
        self._follow_verbs(view, bool(self.held) if held else goes_on)
        refs = {figure.ref for figure in view.in_panels}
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
        figures = (*view.inventory, *view.figures, *view.in_panels)
        if subject := next((figure for figure in figures if figure.ref == ref), None):
            self.buttons.follow(subject, self.offers.verbs_for(subject))
        else:
            self.buttons.close()

    @property
    def offers(self) -> Offers:
        return Offers(self.view, self._context.theme.interface, self.held, self.verb, self.by_keys)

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
        wanted = self.looking_round and (shot.closeup or shot).background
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

    @property
    def by_keys(self) -> bool:
        return self.pointer.position is None

    def choose(self, target: Figure, to_act: bool) -> None:
        self._offer(self.offers.first(target) if to_act else self.offers.second(target))

    def _take_verb(self, verb: Verb, subject: Figure | None) -> None:
        if subject:
            self._offer(self.offers.with_verb(verb, subject))
        else:
            self.held, self.verb = None, None if verb == self.verb else verb

    def _offer(self, offers: Sequence[verbs.Offer]) -> None:
        if len(offers) == 1:
            self.do(offers[0])
        elif offers:
            sentences, near = [each.sentence for each in offers], self.pointer.place(self.frame)
            self.put_away()
            self.choices = Choices(sentences, lambda index: self.do(offers[index]), near)
            self.choices.selected = 0 if self.by_keys else None

    def do(self, offer: verbs.Offer) -> None:
        self.put_away()
        match offer:
            case verbs.Hold(item, verb):
                self.held, self.verb = item, verb
            case verbs.Ask(target):
                place = self.pointer.place(self.frame) or self.frame.rect.center
                self.buttons.ask(target, self.offers.verbs_for(target), place, self.by_keys)
            case verbs.Approach():
                x, y = self.frame.to_room(self.pointer.position or self.frame.rect.center)
                self.request(requests.Walk(x=int(x), y=int(y)))
            case verbs.Move(figure):
                self.begin_drag(figure, None)
            case verbs.TakeControl(player):
                self._send(requests.Switch(player=player.ref))
            case verbs.Command(verb, target, means):
                act = requests.Act(
                    verb=verb.name, target=target.ref, item=means.ref if means else None
                )
                # Nobody walks to a panel's figure, and two quick clicks on it are two presses.
                in_panel = any(one.figure.ref == target.ref for one in self.frame.shot.in_panels)
                (self._send if in_panel else self.request)(act)

    def begin_drag(self, figure: Figure, grip: Position | None) -> None:
        if placed := self.frame.shot.find(figure.ref):
            self.drag = Dragging(self.frame, placed, grip)

    def look_round(self) -> None:
        self.looking_round = True
        if self.view.look_verb:
            self.request(requests.Act(verb=self.view.look_verb.name))

    def put_away(self) -> None:
        self.held = self.verb = self.choices = None
        self.buttons.close()

    def request(self, request: Request[None]) -> None:
        self.pointer.note_click()
        self.skipping = isinstance(request, requests.SkipLine | requests.SkipCutscene)
        self._send(request)

    def _reply(self, index: int) -> None:
        self.request(requests.Choose(id=self.view.options[index].id))
        # Closed at once, so that a key that repeats cannot answer twice.
        self.choices, self.view = None, replace(self.view, options=[], busy=True)

    def _answer(self, text: str) -> None:
        self.request(requests.Answer(text=text))
        self.prompt, self.view = None, replace(self.view, prompt=None, busy=True)
