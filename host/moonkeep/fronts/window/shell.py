"""Joins the game's screen, the menu and the notices, and decides which of them gets each event."""

import math
import time
from collections.abc import Callable
from pathlib import Path

import pygame

from moonkeep.core.game import Game
from moonkeep.core.playthrough import Playthrough
from moonkeep.core.protocol import Progress
from moonkeep.core.settings import Settings
from moonkeep.core.words import tr
from moonkeep.fronts.window.cursor import MouseCursor, draw_gamepad_pointer
from moonkeep.fronts.window.menu.home import Home
from moonkeep.fronts.window.menu.log import Log
from moonkeep.fronts.window.menu.outcomes import Ending, Failure
from moonkeep.fronts.window.menu.page import Stack
from moonkeep.fronts.window.menu.questions import (
    Confirm,
    Offer,
    OfferMerge,
    confirm_loss,
    quit_safely,
)
from moonkeep.fronts.window.menu.slots import LoadPage
from moonkeep.fronts.window.menu.view import MenuView
from moonkeep.fronts.window.notices import Notices
from moonkeep.fronts.window.session import Session
from moonkeep.fronts.window.title import TitleMusic
from moonkeep.ui.canvas import Canvas, end_frame, menu_button
from moonkeep.ui.display import set_title
from moonkeep.ui.gamepad import Gamepads
from moonkeep.ui.input import DOUBLE_CLICK_SECONDS, Action, Input, InputReader
from moonkeep.ui.runner import Runner, Update
from moonkeep.ui.screen import AddTools, Context, Screen
from moonkeep_db import Slot

# Holding one of these down must not run through a row of questions, or fill the quicksaves.
_UNREPEATED: tuple[Action, ...] = (
    "confirm",
    "back",
    "quicksave",
    "quickload",
    "menu",
    "fullscreen",
)
# The system does not count a gamepad as activity, so for this long after it is touched, we do.
GAMEPAD_ACTIVE_SECONDS = 60


class Shell:
    def __init__(
        self,
        make_playthrough: Callable[[Progress], Playthrough],
        game: Game,
        dev: bool,
        wake: Callable[[], object],
        add_tools: AddTools | None = None,
    ) -> None:
        self.settings, self._notices = Settings.read(), Notices()
        self.runner = Runner(make_playthrough, self.settings, self, wake)
        context = self._context = Context(game, self.runner, self.settings, self._notices.alert)
        self.session = Session(context, dev, self._notices, self._ask_to_leave)
        screen: Screen = game.kind.screen(context)
        self.screen = add_tools(context, screen) if add_tools else screen
        self.stack, self._reader, self.gamepads = Stack(self.session), InputReader(), Gamepads()
        self._size, self._gamepad_touched = (1, 1), -math.inf
        self._menu = MenuView(self.stack, context)
        self._cursor, self._title_music = MouseCursor(), TitleMusic(context)
        self._closing, self._paused = False, True
        self._offered: set[Path] = set()
        self._menu_click = (pygame.Rect(), 0.0)
        self._button, self._on_button = pygame.Rect(), False

    def start(self, load: str | None) -> None:
        self.stack.open(Home)
        if load is not None:
            self._title_music.end()
            self.session.load(load)
        self.session.list_slots()

    def close(self) -> list[str]:
        """Autosaves, and returns what went wrong in doing so."""
        self._context.audio.close()
        self._context.voicing.close()
        return self.runner.close()

    # The runner's news

    def updated(self, update: Update) -> None:
        self.session.status, self._menu.draw_game = update.status, self.screen.draw
        self._context.voicing.hear(update)
        self._title_music.end()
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

    def stopped(self, cause: str, in_play: bool) -> None:
        self._notices.wait_for(None)
        if in_play:
            self.session.status = None
            self.session.rerun.stop()
            self.stack.close()
        elif isinstance(self.stack.top, Failure):
            self.stack.back()
        self.stack.open(Failure, cause, in_play)
        self.session.list_slots()

    def refused(self, cause: str) -> None:
        self._notices.wait_for(None)
        self._notices.warn(cause)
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
        elif given := self._reader.read(event):
            self._take(given)
        for given in self.gamepads.read(event):
            self._take(given)

    def settle(self) -> bool:
        """Follows up on the news and the input of one pass. True if that changed the picture."""
        pages, status = self.stack.pages, self.session.status
        self._title_music.poll()
        self._context.audio.poll()
        self._context.voicing.poll()
        pushed = list(self.gamepads.poll(self._size, in_menu=bool(pages)))
        for given in pushed:
            self._take(given)
        ends = bool(status and status.ended) and not pages and not self.screen.is_speaking()
        if ends:
            self.stack.open(Ending)
        self._offer_merge()
        self.session.rerun.poll(free=not (pages or status is None or status.in_turn))
        self._closing &= self._notices.waiting or isinstance(self.stack.top, Confirm)
        held = self.screen.holds_clock(any(isinstance(page, Failure) for page in pages))
        if self._paused != (bool(pages) or held):
            self._paused = not self._paused
            told_in_order = (
                (self.screen, self.runner) if self._paused else (self.runner, self.screen)
            )
            for listener in told_in_order:
                listener.set_paused(self._paused)
        self._mind_the_desktop()
        return ends or bool(pushed) or self._notices.redraw_in() == 0

    def draw(self, surface: pygame.Surface) -> None:
        self._size = surface.size
        canvas = Canvas(surface, self._context.theme)
        self._notices.draw(canvas, self._draw_front)
        self._context.voicing.follow(canvas.announced)
        self._cursor.show(canvas, "normal" if self.stack.pages else self.screen.cursor())
        set_title(self.session.translate(self.session.game.title))
        end_frame()

    def redraw_in(self) -> float | None:
        front = self._menu if self.stack.pages else self.screen
        waits = (front.redraw_in(), self._notices.redraw_in())
        return min((wait for wait in waits if wait is not None), default=None)

    def _draw_front(self, canvas: Canvas) -> list[pygame.Rect] | None:
        self._menu.fit(canvas)
        if self.stack.pages:
            taken = self._menu.draw(canvas)
            # The game's last screen is in plain view above its ending.
            behind = self.screen.occupied() if isinstance(self.stack.top, Ending) else []
        else:
            self.screen.draw(canvas)
            self._button = self.screen.menu_button() or self._draw_button(canvas)
            taken, behind = [self._button], self.screen.occupied()
            if self.gamepads.pointer and not self.screen.draws_pointer():
                draw_gamepad_pointer(canvas, self.screen.cursor(), self.gamepads.pointer)
        return None if behind is None else taken + behind

    def _mind_the_desktop(self) -> None:
        """The screensaver waits for someone who watches with their hands off the keys."""
        status, in_menu = self.session.status, bool(self.stack.pages)
        by_gamepad = time.monotonic() - self._gamepad_touched < GAMEPAD_ACTIVE_SECONDS
        watched = not in_menu and (by_gamepad or bool(status and status.in_turn))
        hidden = self._context.using_gamepad or (not in_menu and self.screen.draws_pointer())
        if pygame.display.get_allow_screensaver() == watched:
            pygame.display.set_allow_screensaver(not watched)
        if pygame.mouse.get_visible() == hidden:
            pygame.mouse.set_visible(not hidden)

    def _take(self, given: Input) -> None:
        if given.gamepad:
            self._gamepad_touched = time.monotonic()
        if given.gamepad or not given.means("leave"):
            self._context.using_gamepad = given.gamepad
        if self._context.voicing.handle(given):
            self.session.keep_settings()
            self.stack.refresh()
        elif not self._is_stray(given):
            self._route(given)

    def _route(self, given: Input) -> None:
        if self.screen.handle_first(given) or self._hot_key(given):
            pass
        elif self.session.rerun.running and given.presses:
            self.session.rerun.stop()
            self._notices.tell(tr("The game is yours."))
        elif isinstance(self.stack.top, Ending) and given.means("scroll", "page_up", "page_down"):
            self.screen.handle(given)
            self.stack.refresh()
        elif self.stack.top and given.gamepad and given.means("menu"):
            self.stack.top.dismiss()
        elif self.stack.pages:
            self._menu.handle(given)
        else:
            self._on_button = given.is_over(self._button)
            asks = given.means("menu") or given.clicks(self._button)
            if asks or (not self.screen.handle(given) and given.means("back")):
                self.open_menu()

    def _is_stray(self, given: Input) -> bool:
        """Whether it was meant for what was on the screen a moment ago."""
        spot, when = self._menu_click
        if given.clicks(spot) and time.monotonic() - when < DOUBLE_CLICK_SECONDS:
            return True
        if given.position and given.means("click") and self.stack.pages:
            self._menu_click = pygame.Rect(given.position, (0, 0)).inflate(8, 8), time.monotonic()
        if given.repeated and given.means(*_UNREPEATED):
            return True
        return self._notices.waiting and (given.presses or bool(given.text))

    def _hot_key(self, given: Input) -> bool:
        if given.means("fullscreen"):
            self.settings.fullscreen = not self.settings.fullscreen
            self.session.keep_settings()
            self.stack.refresh()
        elif self.stack.top and self.stack.top.is_question:
            return False
        elif given.means("quickload"):
            self.session.quickload()
        elif self.session.status is None:
            return False
        elif given.means("quicksave"):
            self.session.quicksave()
            if self.stack.pages:
                self.session.list_slots()
        elif given.means("undo"):
            self.session.undo()
        elif given.means("log") and self.session.has_log and not self.stack.pages:
            self.stack.open(Log)
        else:
            return False
        return True

    def open_menu(self) -> None:
        self._on_button = False
        self.stack.open(Home)

    def _offer_merge(self) -> None:
        """Once for each copy, before the player chooses where to go on from."""
        for copy in self.session.copies:
            if copy not in self._offered and isinstance(self.stack.top, Home | LoadPage):
                self._offered.add(copy)
                self.stack.open(OfferMerge, copy)

    def _ask_to_leave(self, reason: str, leave: Callable[[], object]) -> None:
        confirm_loss(self.stack, tr("Leave without saving?"), tr("Leave"), reason, leave)

    def _imported(self, slot: Slot) -> None:
        if not isinstance(self.stack.top, LoadPage):
            self.stack.open(LoadPage)
        self.stack.open(Offer, tr("Save imported"), slot)

    def _close_window(self) -> None:
        """Asking twice in a row closes it, whatever that loses."""
        if self._closing:
            self.session.quit()
        else:
            self._closing = True
            quit_safely(self.stack)

    def _draw_button(self, canvas: Canvas) -> pygame.Rect:
        button = menu_button(self._size)
        side, lit = button.width, self._on_button
        theme, role = canvas.theme, canvas.framed("button", button, side // 4, lit=lit)
        if role is None:
            canvas.box(button, theme.hover if lit else theme.panel, side // 4, alpha=200)
        for step in (-1, 0, 1):
            bar = pygame.Rect(0, 0, side // 4 * 2, max(2, side // 16))
            bar.center = (button.centerx, button.centery + step * (side // 6))
            canvas.box(bar, theme.on(role, theme.text if lit else theme.dim), 1)
        return button
