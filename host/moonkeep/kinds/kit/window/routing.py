"""Decides what each click and key means, and which of the controls gets it."""

import math

from moonkeep.core.protocol import Advance
from moonkeep.kinds.kit import requests
from moonkeep.kinds.kit.motion import whereabouts
from moonkeep.kinds.kit.shot import is_on_a_panel
from moonkeep.kinds.kit.window import verbs
from moonkeep.kinds.kit.window.controls import Controls
from moonkeep.kinds.kit.window.dragging import Dragging
from moonkeep.ui.canvas import Position
from moonkeep.ui.input import Input, next_round
from moonkeep.ui.screen import Context

# How far Shift with an arrow walks, as a share of the picture's height.
STRIDE = 0.15


class Router:
    def __init__(self, controls: Controls, context: Context) -> None:
        self._controls, self._now, self._send = controls, context.runner.now, context.runner.send
        self._carrying = False

    def handle(self, given: Input) -> bool:
        controls = self._controls
        if controls.drag and not controls.drag.is_dropped:
            return self._go_on_dragging(controls.drag, given)
        controls.pointer.follow(given)
        clicks = given.means("click", "right_click")
        if clicks and self._takes_second_click():
            return True
        if controls.prompt:
            return controls.prompt.handle(given)
        if controls.choices and controls.choices.handle(given):
            return True
        if not controls.buttons.subject and self._shortcut(given):
            return True
        if controls.view.takes_clicks and not controls.choices and controls.buttons.handle(given):
            return True
        if clicks and given.position:
            self._click(given.position, left=given.means("click"))
        elif given.means("release") and self._carrying:
            self._let_go_of_item()
        elif given.means("scroll") and not controls.choices:
            controls.bar.scroll(given.wheel)
        else:
            return self._press(given)
        return True

    def _takes_second_click(self) -> bool:
        """It hurries a walk. It must not skip the line that the first began, or answer unseen."""
        controls = self._controls
        if not controls.pointer.clicks_again or (controls.skipping and controls.view.busy):
            return False
        if (walk := controls.view.player_walk) and controls.view.takes_clicks:
            self._send(Advance(ms=max(0, math.ceil(walk.ends - self._now()))))
        return True

    def _click(self, position: Position, left: bool) -> None:
        controls = self._controls
        frame, view, controls.looking_round = controls.frame, controls.view, False
        is_on_verb_bar = controls.buttons.places and position[1] >= frame.rect.bottom
        if view.options:
            return
        if controls.exit_button.collidepoint(position):
            controls.put_away()
            controls.request(requests.SkipCutscene() if view.cutscene else requests.Back())
        elif controls.choices or controls.buttons.subject or (controls.verb and not left):
            controls.put_away()
        elif left and controls.bar.click(position):
            pass
        elif target := controls.hovered:
            if left and target.draggable and not controls.verb:
                controls.begin_drag(target, position)
            else:
                controls.choose(target, left)
                self._carrying = controls.held is not None
        elif view.busy:
            controls.request(requests.SkipLine())
        elif controls.held:
            controls.put_away()
        elif controls.bar.covers(position) or is_on_verb_bar:
            pass
        elif not left:
            controls.look_round()
        elif frame.rect.collidepoint(position):
            controls.put_away()
            self._click_on_nothing(position)

    def _click_on_nothing(self, position: Position) -> None:
        controls = self._controls
        frame, (x, y) = controls.frame, controls.frame.to_room(position)
        if is_on_a_panel(frame.shot, frame.tiles.pictures, (x, y)):
            return
        if not frame.shot.closeup:
            controls.request(requests.Walk(x=int(x), y=int(y)))
        elif not controls.bar.rect.collidepoint(position):
            controls.request(requests.Back())

    def _shortcut(self, given: Input) -> bool:
        """Enter stays with whatever has been chosen by Tab."""
        controls = self._controls
        if not controls.view.takes_clicks or (
            given.means("confirm") and controls.by_keys and controls.hovered
        ):
            return False
        bound = {one.shortcut: one for one in controls.view.in_panels}
        figure = next((bound[name] for name in given.names if name in bound), None)
        if figure and figure.verbs and not given.repeated:
            controls.do(verbs.Command(figure.verbs[0], figure))
        return figure is not None

    def _press(self, given: Input) -> bool:
        controls = self._controls
        view, target, confirms = controls.view, controls.hovered, given.means("confirm")
        across, down = given.step("left", "right"), given.step("up", "down")
        if given.means("back"):
            return self._escape()
        if target and given.means("confirm", "look"):
            controls.choose(target, confirms)
        elif given.means("skip") or (confirms and view.busy):
            self._send(requests.SkipLine())
        elif not view.takes_clicks:
            return False
        elif given.shift and (across or down):
            self._stride(across, down, given.repeated)
        elif step := given.step("previous", "next") or across or down:
            controls.choices, controls.looking_round = None, False
            if controls.frame.shot.closeup and (across or down):
                controls.pointer.steer(controls.frame, across, down)
            else:
                controls.pointer.tab(controls.frame, step)
        elif given.means("page_up", "page_down") and view.players and not given.repeated:
            current = next((one for one in view.players if one.ref == view.player), None)
            step = given.step("page_up", "page_down")
            controls.do(verbs.TakeControl(next_round(view.players, current, step)))
        elif given.means("look"):
            controls.look_round()
        else:
            return False
        return True

    def _stride(self, across: int, down: int, repeated: bool) -> None:
        """A key that is held down asks again only once the last stride is over."""
        controls = self._controls
        placed = controls.frame.shot.find(controls.view.player)
        length = STRIDE * controls.frame.size[1]
        feet = whereabouts(placed.figure, self._now())[0] if placed else None
        if feet and not (repeated and controls.view.player_walk):
            self._send(requests.Walk(x=feet[0] + across * length, y=feet[1] + down * length))

    def _go_on_dragging(self, drag: Dragging, given: Input) -> bool:
        controls = self._controls
        if not drag.by_keys:
            controls.pointer.follow(given)
        drag.follow(controls.frame, given)
        if given.means("back", "click", "right_click"):
            controls.drag = None
        elif given.means("confirm" if drag.by_keys else "release"):
            figure = controls.hovered
            if drag.has_moved:
                self._send(drag.drop())
            else:
                controls.drag = None
                if figure and not drag.by_keys:
                    controls.choose(figure, to_act=True)
        return True

    def _let_go_of_item(self) -> None:
        controls = self._controls
        self._carrying, target = False, controls.hovered
        if controls.held and target and target.ref != controls.held.ref:
            controls.choose(target, to_act=True)

    def _escape(self) -> bool:
        controls = self._controls
        if controls.view.options:
            return False
        if controls.view.cutscene:
            self._send(requests.SkipCutscene())
        elif not (controls.verb or controls.choices or controls.buttons.subject):
            if not (controls.frame.shot.closeup and controls.view.takes_clicks):
                return False
            self._send(requests.Back())
        controls.put_away()
        return True
