"""The scene with the author's tools around it. Decides which of them gets each event."""

from contextlib import suppress
from functools import partial
from typing import Any

import pygame

from moonkeep.core.errors import ScriptError
from moonkeep.core.events import Event
from moonkeep.core.game import Game
from moonkeep.core.playthrough import Playthrough
from moonkeep.core.protocol import Advance, Request
from moonkeep.kinds.kit.window import SceneScreen
from moonkeep.tools.dev import chrome
from moonkeep.tools.dev.console import Console
from moonkeep.tools.dev.guides import Picker, draw_guides
from moonkeep.tools.dev.recording import record
from moonkeep.tools.dev.reloader import Reloader
from moonkeep.tools.dev.requests import Inspect, Run
from moonkeep.tools.dev.tree import Tree
from moonkeep.ui import keys, theme
from moonkeep.ui.runner import Job, Update
from moonkeep.ui.screen import Context, Screen

_TYPING = (pygame.KEYDOWN, pygame.TEXTINPUT)
_POINTING = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_LOGGED = {"output": theme.TEXT, "hint": theme.DANGER, "notice": theme.ACCENT}
FILES_NAMED = 3


class DevScreen:
    def __init__(self, context: Context, scene: Screen) -> None:
        assert isinstance(scene, SceneScreen)
        self.scene, self.reloader = scene, Reloader(context, self._reloaded)
        self.tree = Tree(self._inspect, self._send)
        self.console = Console(lambda line: self._send(Run(code=line)))
        self.tools = [
            chrome.Tool(pygame.K_F1, "Inspector", self._toggle_inspector),
            chrome.Tool(pygame.K_F2, "Guides"),
            chrome.Tool(pygame.K_F3, "Pause"),
            chrome.Tool(pygame.K_F4, "Record", self._record, stays_on=False),
        ]
        self._inspector, self._guides, self._pause, self._recorder = self.tools
        self._runner, self._notify = context.runner, context.notify
        self._picker = Picker()
        self._focus: Tree | Console | None = None
        self._pointer = (0, 0)
        self._asking = self._stale = False

    @property
    def paused(self) -> bool:
        return self._pause.on or self.reloader.problem is not None

    def poll(self, failing: bool) -> None:
        """`failing` while the shell shows a script error."""
        self.reloader.poll(failing)
        if self._stale and self._inspector.on and not self._asking and not failing:
            self._asking, self._stale, question = True, False, self.tree.question
            self._runner.call(partial(_inspect, question), self._inspected, self._cannot_inspect)

    def show(self, update: Update) -> None:
        self.reloader.has_begun = self._stale = True
        self.scene.show(update)
        for event in update.events:
            if event.kind in _LOGGED:
                self.console.write(event.text.removesuffix("\n"), _LOGGED[event.kind])
            elif event.kind == "finding" and event.text not in self.console.texts:
                self.console.write(event.text, theme.DANGER)

    def hot_key(self, event: pygame.Event) -> bool:
        """Input that counts under a menu too: a recording is most wanted at the game's end."""
        is_key = event.type in (pygame.KEYDOWN, pygame.KEYUP)
        return is_key and self.reloader.has_begun and self._recorder.handle(event)

    def handle(self, event: pygame.Event) -> bool:
        if any(tool.handle(event) for tool in self.tools):
            return True
        if self._inspector.on and self._to_inspector(event):
            return True
        if self.reloader.problem or self.scene.drawn is None:
            return False
        if not self._picker.takes(event, self.scene.drawn[0]):
            return self.scene.handle(event)
        if picked := self._picker.handle(event, *self.scene.drawn):
            with suppress(pygame.error):
                pygame.scrap.put_text(picked)
            self._tell(f"Copied: {picked}")
        return True

    def draw(self, surface: pygame.Surface) -> None:
        scale, stage = theme.scale(surface.size), surface
        if self._inspector.on:
            scene, console, tree = chrome.divide(surface, self.scene.size)
            stage = surface.subsurface(scene)
            self.tree.draw(surface, tree, scale, self._focus is self.tree)
            self.console.draw(surface, console, scale, self._focus is self.console)
        self.scene.draw(stage)
        if self.scene.drawn and self.scene.view:
            if self._guides.on:
                draw_guides(stage, *self.scene.drawn, self.scene.view)
            self._picker.draw(stage, *self.scene.drawn, always=self._guides.on)
        if self.reloader.problem:
            chrome.draw_problem(stage, self.reloader.problem, scale)
        chrome.draw_tools(surface, self.tools, in_panel=self._inspector.on)

    def is_speaking(self) -> bool:
        return self.scene.is_speaking()

    def redraw_in(self) -> float | None:
        return None if self.reloader.problem else self.scene.redraw_in()

    def _to_inspector(self, event: pygame.Event) -> bool:
        if event.type in _POINTING:
            self._pointer = event.pos
        panes = (self.tree, self.console)
        under = next((pane for pane in panes if pane.rect.collidepoint(self._pointer)), None)
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._focus = under
        if keys.pressed(event, pygame.K_TAB):
            self._focus = self.console if self._focus is self.tree else self.tree
        elif self._focus and keys.pressed(event, pygame.K_ESCAPE):
            self._focus = self._focus if self.tree.cancel() else None
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            for pane in panes:  # a scroll bar may be dragged out of its pane
                pane.handle(event)
            return False
        elif target := self._focus if event.type in _TYPING else under:
            target.handle(event)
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
        self.console.write(str(error), theme.DANGER)

    def _send(self, request: Request[None]) -> None:
        self._runner.send(Advance(ms=0))
        self._runner.switch(partial(_attempt, lambda play: play.send(request)))

    def _record(self) -> None:
        self._runner.call(record, partial(self._tell, aloud=True))

    def _reloaded(self, game: Game, names: list[str]) -> None:
        self.scene.adopt(game)
        listed = ", ".join(names) if len(names) <= FILES_NAMED else f"{len(names)} files"
        self._tell(f"Reloaded {listed}.")

    def _tell(self, news: str, aloud: bool = False) -> None:
        self.console.write(news, theme.GOOD)
        if aloud or not self._inspector.on:
            self._notify(news)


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
