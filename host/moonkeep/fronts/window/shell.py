"""Joins the game's screen, the menu and the notices, and decides which of them gets each event."""

import time
from collections.abc import Callable
from pathlib import Path

import pygame

from moonkeep.core.errors import ScriptError
from moonkeep.core.game import Game
from moonkeep.core.playthrough import Playthrough
from moonkeep.core.protocol import Progress
from moonkeep.core.settings import Settings
from moonkeep.drawing import fonts
from moonkeep.fronts.window.menu.home import Home
from moonkeep.fronts.window.menu.leaving import confirm_loss, quit_safely
from moonkeep.fronts.window.menu.log import Log
from moonkeep.fronts.window.menu.outcomes import Ending, Failure
from moonkeep.fronts.window.menu.page import Stack
from moonkeep.fronts.window.menu.questions import Confirm, Offer
from moonkeep.fronts.window.menu.slots import LoadPage
from moonkeep.fronts.window.menu.view import MenuView
from moonkeep.fronts.window.notices import Notices
from moonkeep.fronts.window.session import Session
from moonkeep.ui import keys, paint, theme
from moonkeep.ui.audio import Audio
from moonkeep.ui.runner import Runner, Update
from moonkeep.ui.screen import Context, Screen
from moonkeep_db import Slot

# Holding one of these down must not run through a row of questions, or fill the quicksaves.
_UNREPEATED = (*keys.ENTER, pygame.K_ESCAPE, pygame.K_F5, pygame.K_F9, pygame.K_F10, pygame.K_F11)
DOUBLE_CLICK_SECONDS = 0.35


class Shell:
    def __init__(
        self,
        make_playthrough: Callable[[Progress], Playthrough],
        game: Game,
        dev: bool,
        wake: Callable[[], object],
    ) -> None:
        face = fonts.face_of(game)
        self.settings, self._notices = Settings.read(), Notices()
        self.runner = Runner(make_playthrough, self.settings, self, wake)
        self._audio = Audio(game.assets, self.settings)
        context = Context(
            game, self.runner, self.settings, self._audio, self._notices.alert, dev, face
        )
        self.session = Session(context, self._notices, self._ask_to_leave)
        self.screen: Screen = game.kind.screen(context)
        self._dev = None
        if dev and game.kind.inspectable:
            from moonkeep.tools.dev import DevScreen

            self.screen = self._dev = DevScreen(context, self.screen)
        self.stack = Stack(self.session)
        self._menu = MenuView(self.stack, face)
        self._has_view = self._closing = False
        self._paused = True
        self._held: set[int] = set()
        self._menu_click = (pygame.Rect(), 0.0)
        self._button, self._on_button = pygame.Rect(), False

    def start(self, load: str | None) -> None:
        self.stack.open(Home)
        if load is not None:
            self.session.load(load)
        self.session.list_slots()

    def close(self) -> list[str]:
        """Autosaves, and returns what went wrong in doing so."""
        self._audio.close()
        return self.runner.close()

    # The runner's news

    def updated(self, update: Update) -> None:
        self.session.status, self._has_view = update.status, True
        self.screen.show(update)
        if update.fresh:
            self._notices.wait_for(None)
            self.session.rerun.stop()
            self.stack.close()
        for event in update.events:
            if event.kind == "notice":
                self._notices.alert(event.text)
            elif event.kind in ("problem", "finding"):
                self._notices.warn(event.text)
                self.session.disk_has_failed |= event.kind == "problem"

    def stopped(self, error: ScriptError, in_play: bool) -> None:
        self._notices.wait_for(None)
        if in_play:
            self.session.status = None
            self.session.rerun.stop()
            self.stack.close()
        elif isinstance(self.stack.top, Failure):
            self.stack.back()
        self.stack.open(Failure, str(error), in_play)
        self.session.list_slots()

    def refused(self, error: Exception) -> None:
        self._notices.wait_for(None)
        self._notices.warn(error)
        self.session.list_slots()

    def noticed(self, text: str) -> None:
        self._notices.alert(text)

    def progressed(self, done: int, total: int) -> None:
        self._notices.progress(done, total)

    # The window's loop

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.QUIT:
            self._close_window()
        elif event.type == pygame.DROPFILE:
            self.session.import_file(Path(event.file), self._imported)
        elif self._is_stray(event) or self._hot_key(event):
            pass
        elif self.session.rerun.running and event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            self.session.rerun.stop()
            self._notices.tell("The game is yours.")
        elif isinstance(self.stack.top, Ending) and keys.scrolls(event):
            self.screen.handle(event)
            self.stack.refresh()
        elif self.stack.pages:
            self._menu.handle(event)
        elif not self._opens_menu(event):
            used = self.screen.handle(event)
            if not used and keys.pressed(event, pygame.K_ESCAPE):
                self.open_menu()

    def settle(self) -> bool:
        """Follows up on the news and the input of one pass. True if that changed the picture."""
        pages, status = self.stack.pages, self.session.status
        ends = bool(status and status.ended) and not pages and not self.screen.is_speaking()
        if ends:
            self.stack.open(Ending)
        self.session.rerun.poll(free=not (pages or status is None or status.in_turn))
        self._closing &= self._notices.waiting or isinstance(self.stack.top, Confirm)
        if self._dev:
            self._dev.poll(any(isinstance(page, Failure) for page in pages))
        if self._paused != bool(pages or (self._dev and self._dev.paused)):
            self._paused = not self._paused
            self.runner.set_paused(self._paused)
        return ends

    def draw(self, surface: pygame.Surface) -> None:
        self._menu.prepare(surface.size, self.screen.draw if self._has_view else None)
        if self.stack.pages:
            self._menu.draw(surface)
        else:
            self.screen.draw(surface)
            self._draw_button(surface)
        self._notices.draw(surface)

    def redraw_in(self) -> float | None:
        front = self._menu if self.stack.pages else self.screen
        waits = (front.redraw_in(), self._notices.redraw_in())
        return min((wait for wait in waits if wait is not None), default=None)

    def _is_stray(self, event: pygame.Event) -> bool:
        """Whether it was meant for what was on the screen a moment ago."""
        if event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif keys.pressed(event, *_UNREPEATED):
            if event.key in self._held:
                return True
            self._held.add(event.key)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            spot, when = self._menu_click
            if keys.clicked(event, spot) and time.monotonic() - when < DOUBLE_CLICK_SECONDS:
                return True
            if self.stack.pages:
                self._menu_click = pygame.Rect(event.pos, (0, 0)).inflate(8, 8), time.monotonic()
        acts = event.type in (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN)
        return acts and self._notices.waiting

    def _hot_key(self, event: pygame.Event) -> bool:
        if self._dev and self._dev.hot_key(event):
            return True
        alt_enter = keys.pressed(event, *keys.ENTER) and event.mod & pygame.KMOD_ALT
        if alt_enter or keys.pressed(event, pygame.K_F11):
            self.settings.fullscreen = not self.settings.fullscreen
            self.session.keep_settings()
            self.stack.refresh()
        elif self.stack.top and self.stack.top.is_question:
            return False
        elif keys.pressed(event, pygame.K_F9):
            self.session.quickload()
        elif self.session.status is None:
            return False
        elif keys.pressed(event, pygame.K_F5):
            self.session.quicksave()
            if self.stack.pages:
                self.session.list_slots()
        elif keys.shortcut(event, "z"):
            self.session.undo()
        elif keys.shortcut(event, "l") and self.session.has_log and not self.stack.pages:
            self.stack.open(Log)
        else:
            return False
        return True

    def _opens_menu(self, event: pygame.Event) -> bool:
        if event.type == pygame.MOUSEMOTION:
            self._on_button = self._button.collidepoint(event.pos)
        if keys.clicked(event, self._button) or keys.pressed(event, pygame.K_F10):
            self.open_menu()
        return bool(self.stack.pages)

    def open_menu(self) -> None:
        self._on_button = False
        self.stack.open(Home)

    def _ask_to_leave(self, reason: str, leave: Callable[[], object]) -> None:
        confirm_loss(self.stack, "Leave", reason, leave)

    def _imported(self, slot: Slot) -> None:
        if not isinstance(self.stack.top, LoadPage):
            self.stack.open(LoadPage)
        self.stack.open(Offer, "Save imported", slot)

    def _close_window(self) -> None:
        """Asking twice in a row closes it, whatever that loses."""
        if self._closing:
            self.session.quit()
        else:
            self._closing = True
            quit_safely(self.stack)

    def _draw_button(self, surface: pygame.Surface) -> None:
        button = self._button = theme.menu_button(surface.size)
        side, lit = button.width, self._on_button
        paint.box(surface, button, theme.HOVER if lit else theme.PANEL, side // 4, alpha=200)
        for step in (-1, 0, 1):
            bar = pygame.Rect(0, 0, side // 4 * 2, max(2, side // 16))
            bar.center = (button.centerx, button.centery + step * (side // 6))
            paint.box(surface, bar, theme.TEXT if lit else theme.DIM, 1)
