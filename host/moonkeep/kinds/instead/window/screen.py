"""Shows an INSTEAD game as its theme lays it out."""

import time

import pygame

from moonkeep.core.errors import GameError
from moonkeep.kinds.instead.view import View, read_view
from moonkeep.kinds.instead.window import narration
from moonkeep.kinds.instead.window.controls import Controls
from moonkeep.kinds.instead.window.sounds import Sounds
from moonkeep.kinds.instead.window.stage import Stage
from moonkeep.ui.canvas import Canvas, ending_bar
from moonkeep.ui.input import Input
from moonkeep.ui.runner import Update
from moonkeep.ui.screen import Context, Screen

FADE_STEP_SECONDS = 0.06
SMALLEST_BUTTON = 12
_BORDER = (0, 0, 0)


class InsteadScreen(Screen):
    def __init__(self, context: Context) -> None:
        self._context, self._sounds = context, Sounds(context.audio)
        self.stage = Stage(context.game)
        self.view: View
        self.controls: Controls
        self._ended, self._paused = False, True
        self._lit: set[int] | None = None
        """In the last frame, if there has been one."""
        self._fade: tuple[pygame.Surface, float, float] | None = None
        """The screen that is fading away, and the times at which that begins and ends."""
        self._began = time.monotonic()
        self._gif_wait: float | None = None
        self._window = pygame.Surface((1, 1))
        self._is_old_news = False
        """The last move left the page as it was, so the game told nothing."""

    def show(self, update: Update) -> None:
        view = read_view(update.view)
        if update.fresh:
            self.stage, self._fade, self._lit = Stage(self._context.game), None, None
            self.controls = Controls(self._context, self.stage, view)
            self.controls.release_keys()
        elif view.fades != self.view.fades and self._lit is not None and not view.direct:
            before, now = pygame.Surface(self._window.size), time.monotonic()
            self._draw_stage(before)
            self._fade = before, now, now + view.fade_steps * FADE_STEP_SECONDS
        if update.fresh or view.scenes != self.view.scenes:
            self._began = time.monotonic()
        if update.fresh or view.moves != self.view.moves:
            is_told = any(event.kind == "description" for event in update.events)
            self._is_old_news = not (update.fresh or is_told or "key" in view.takes)
        self.view, self._ended = view, update.status.ended is not None
        self.controls.turn_to(view)
        self._sounds.follow(view, update.fresh)

    def handle(self, given: Input) -> bool:
        self._arrange()
        return self.controls.focus.scrolls(given) or (
            not self._ended and self.controls.handle(given)
        )

    def set_paused(self, paused: bool) -> None:
        self._paused, self._fade = paused, None
        if hasattr(self, "controls") and not self._ended:
            self.controls.set_paused(paused)

    def draw(self, canvas: Canvas) -> None:
        room, self._window = canvas.rect, canvas.surface
        self.stage.fit(room.move_to(height=ending_bar(room.size).top) if self._ended else room)
        if not self._paused:
            self.controls.settle()
        self._arrange()
        lit = self.controls.focus.lit, self.controls.held
        self._lit = {link for link in lit if link is not None}
        self._draw_stage(canvas.surface)
        self._draw_fade(canvas.surface)
        if not self._paused:
            self._draw_focus(canvas)
            self._draw_cursor(canvas.surface)
        if (spread := self.stage.spread) and self._context.settings.self_voicing:
            if self._is_old_news:
                canvas.announce(narration.story(spread), self.view.moves)
            narration.announce(canvas, spread, self.view, self.controls)

    def redraw_in(self) -> float | None:
        return 0 if self._fade else self._gif_wait and self._gif_wait / 1000

    def menu_button(self) -> pygame.Rect | None:
        """The theme's, if it is large enough to find."""
        stage = self.stage
        mark = stage.spread and stage.spread.menu_button()
        if not mark or not mark.image.getbbox():
            return None
        rect = pygame.Rect(mark.box).move(stage.rect.topleft).clip(stage.rect)
        return rect if min(rect.size) >= SMALLEST_BUTTON else None

    def draws_pointer(self) -> bool:
        pointer = self.controls.focus.pointer
        if not pointer or not self.stage.rect.move_to(topleft=(0, 0)).collidepoint(pointer):
            return False
        return self.view.cursors is None or self._cursor() is not None

    def _arrange(self) -> None:
        spread = self.stage.spread
        horizontal = not spread or not spread.theme["inv.mode"].startswith("vertical")
        line = self.controls.prompt.markup(horizontal) if "typing" in self.view.takes else ""
        try:
            self.stage.arrange(self.view, line, self._context.settings.text_size)
        except GameError as error:
            self.stage.spread = None
            self._context.complain(str(error))
        for problem in self.stage.problems:
            self._context.complain(problem)

    def _draw_stage(self, surface: pygame.Surface) -> None:
        whole, stage = surface.get_rect(), self.stage.rect
        for border in (
            whole.move_to(bottom=stage.top),
            whole.move_to(top=stage.bottom),
            whole.move_to(right=stage.left),
            whole.move_to(left=stage.right),
        ):
            surface.fill(_BORDER, border.clip(whole))
        lit, ms = self._lit or set(), (time.monotonic() - self._began) * 1000
        try:
            self._gif_wait = self.stage.draw(surface, lit, ms)
        except GameError as error:
            self._context.complain(str(error))

    def _draw_fade(self, surface: pygame.Surface) -> None:
        if not self._fade:
            return
        before, begins, ends = self._fade
        left = (ends - time.monotonic()) / (ends - begins)
        if left <= 0 or before.size != surface.size or self.view.direct:
            self._fade = None
        else:
            before.set_alpha(round(255 * left))
            surface.blit(before)

    def _draw_focus(self, canvas: Canvas) -> None:
        """A theme's colour for the link under the pointer may be too faint to find by itself."""
        for link in {self.controls.focus.link, self.controls.focus.link and self.controls.held}:
            spread = self.stage.spread
            for pane in spread.panes if spread and link is not None else ():
                boxes = [pane.box_of(word) for word in pane.block.words if word.link == link]
                if spread and boxes:
                    frame = pygame.Rect(boxes[0]).unionall(boxes).clip(pane.box).inflate(6, 2)
                    ink = spread.theme.colour(f"{pane.part}.col.link")
                    canvas.box(frame.move(self.stage.rect.topleft), ink, 4, outline=2)

    def _cursor(self) -> pygame.Surface | None:
        if not (cursors := self.view.cursors):
            return None
        try:
            return self.stage.cursor(cursors.holding if self.controls.held else cursors.plain)
        except GameError:
            return None

    def _draw_cursor(self, surface: pygame.Surface) -> None:
        cursors, pointer, stage = self.view.cursors, self.controls.focus.pointer, self.stage
        if cursors and pointer and self.draws_pointer() and (cursor := self._cursor()):
            x, y = pointer[0] - cursors.x * stage.scale, pointer[1] - cursors.y * stage.scale
            surface.blit(cursor, (stage.rect.x + x, stage.rect.y + y))
