"""The scene with the author's tools around it. Decides which of them gets each event."""

from functools import partial
from typing import Any

import pygame

from moonkeep.core.errors import ScriptError
from moonkeep.core.events import Event
from moonkeep.core.playthrough import Playthrough
from moonkeep.core.protocol import Advance, Request
from moonkeep.drawing.theme import Cursor, Tone
from moonkeep.kinds.kit.window.screen import KitScreen
from moonkeep.tools.dev import chrome
from moonkeep.tools.dev.console import Console
from moonkeep.tools.dev.guides import Picker, draw_guides
from moonkeep.tools.dev.recording import record
from moonkeep.tools.dev.reloader import Reloader
from moonkeep.tools.dev.requests import Inspect, Run
from moonkeep.tools.dev.tree import Tree
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.editor import copy_text
from moonkeep.ui.input import Input
from moonkeep.ui.runner import Job, Update
from moonkeep.ui.screen import Context, Screen

_LOGGED: dict[str, Tone] = {"output": "text", "hint": "danger", "notice": "accent"}
FILES_NAMED = 3


class DevScreen(Screen):
    def __init__(self, context: Context, scene: Screen) -> None:
        assert isinstance(scene, KitScreen)
        self.scene, self.reloader = scene, Reloader(context, self._reloaded)
        self.tree = Tree(self._inspect, self._send)
        self.console = Console(lambda line: self._send(Run(code=line)))
        self.tools = [
            chrome.Tool("inspector", self._toggle_inspector),
            chrome.Tool("guides"),
            chrome.Tool("pause"),
            chrome.Tool("record", self._record, stays_on=False),
        ]
        self._inspector, self._guides, self._pause, self._recorder = self.tools
        self._context, self._runner = context, context.runner
        self._picker = Picker()
        self._focus: Tree | Console | None = None
        self._pointer = (0, 0)
        self._asking = self._stale = False

    def holds_clock(self, failing: bool) -> bool:
        self.reloader.poll(failing)
        if self._stale and self._inspector.on and not self._asking and not failing:
            self._asking, self._stale, question = True, False, self.tree.question
            self._runner.call(partial(_inspect, question), self._inspected, self._cannot_inspect)
        is_held = self._pause.on or self.reloader.problem is not None
        return is_held or self.scene.holds_clock(failing)

    def show(self, update: Update) -> None:
        self.reloader.has_begun = self._stale = True
        if update.fresh:
            self.reloader.share_game()
        self.scene.show(update)
        for event in update.events:
            if event.kind in _LOGGED:
                self.console.write(event.text.removesuffix("\n"), _LOGGED[event.kind])
            elif event.kind == "finding" and event.text not in self.console.texts:
                self.console.write(event.text, "danger")

    def handle_first(self, given: Input) -> bool:
        """A recording is most wanted at the game's end, which is under a menu."""
        return given.means("record") and self.reloader.has_begun and self._recorder.handle(given)

    def handle(self, given: Input) -> bool:
        if any(tool.handle(given) for tool in self.tools):
            return True
        if self._inspector.on and self._to_inspector(given):
            return True
        if self.reloader.problem or self.scene.frame is None:
            return False
        if not (self._picker.takes(given, self.scene.frame) and given.position):
            return self.scene.handle(given)
        if picked := self._picker.pick(given.position, self.scene.frame):
            copy_text(picked)
            self._tell(f"Copied: {picked}")
        return True

    def draw(self, canvas: Canvas) -> None:
        within = canvas
        if self._inspector.on:
            scene, console, tree = chrome.divide(canvas, self.scene.size)
            within = Canvas(
                canvas.surface.subsurface(scene), canvas.theme, announced=canvas.announced
            )
            self.tree.draw(canvas, tree, self._focus is self.tree)
            self.console.draw(canvas, console, self._focus is self.console)
        self.scene.draw(within)
        if self.scene.frame and self.scene.view:
            if self._guides.on:
                draw_guides(self.scene.frame, self.scene.view)
            self._picker.draw(self.scene.frame, always=self._guides.on)
        if self.reloader.problem:
            chrome.draw_problem(within, self.reloader.problem)
        chrome.draw_tools(canvas, self.tools, in_panel=self._inspector.on)

    def occupied(self) -> list[pygame.Rect] | None:
        if self._inspector.on or self.reloader.problem:
            return None
        return self.scene.occupied() + [tool.rect for tool in self.tools]

    def cursor(self) -> Cursor:
        return self.scene.cursor()

    def set_paused(self, paused: bool) -> None:
        self.scene.set_paused(paused)

    def is_speaking(self) -> bool:
        return self.scene.is_speaking()

    def redraw_in(self) -> float | None:
        return None if self.reloader.problem else self.scene.redraw_in()

    def _to_inspector(self, given: Input) -> bool:
        self._pointer = given.position or self._pointer
        panes = (self.tree, self.console)
        under = next((pane for pane in panes if pane.rect.collidepoint(self._pointer)), None)
        if given.means("click"):
            self._focus = under
        if given.means("next", "previous"):
            self._focus = self.console if self._focus is self.tree else self.tree
        elif self._focus and given.means("back"):
            self._focus = self._focus if self.tree.cancel() else None
        elif given.means("point", "release"):
            for pane in panes:  # a scroll bar may be dragged out of its pane
                pane.handle(given)
            return False
        elif target := self._focus if given.key or given.text or given.composition else under:
            target.handle(given)
        else:
            return False
        return True

    def _toggle_inspector(self) -> None:
        self._focus = self.tree if self._inspector.on else None

    def _inspect(self) -> None:
        self._stale = True

    def _inspected(self, lines: list[dict[str, Any]]) -> None:
        self._asking = False
        self.tree.show(lines)

    def _cannot_inspect(self, error: Exception) -> None:
        """Looking into a room runs its file, which may be broken."""
        self._asking, self._stale = False, self.tree.fold()
        self.console.write(str(error), "danger")

    def _send(self, request: Request[None]) -> None:
        self._runner.send(Advance(ms=0))
        self._runner.switch(partial(_attempt, lambda play: play.send(request)))

    def _record(self) -> None:
        self._runner.call(record, partial(self._tell, aloud=True))

    def _reloaded(self, names: list[str]) -> None:
        listed = ", ".join(names) if len(names) <= FILES_NAMED else f"{len(names)} files"
        self._tell(f"Reloaded {listed}.")

    def _tell(self, news: str, aloud: bool = False) -> None:
        self.console.write(news, "good")
        if aloud or not self._inspector.on:
            self._context.notify(news)


def _attempt(job: Job, play: Playthrough) -> list[Event]:
    """A request that fails ends the VM and leaves no trace, so a new VM goes on from before it."""
    try:
        return job(play)
    except ScriptError as error:
        return [*play.reload(play.game), Event("hint", str(error))]


def _inspect(question: Inspect, play: Playthrough) -> list[dict[str, Any]]:
    was_stopped = play.error is not None
    try:
        return play.ask(question)
    except ScriptError:
        if not was_stopped:
            play.reload(play.game)
        raise
