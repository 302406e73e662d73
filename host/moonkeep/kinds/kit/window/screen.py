"""A kit game as the shell sees it: takes the game's updates, and puts each frame together."""

import math
import time
from dataclasses import replace

import pygame

from moonkeep.drawing.pictures import pictures_of
from moonkeep.drawing.theme import Cursor
from moonkeep.kinds.kit.geometry import Size
from moonkeep.kinds.kit.motion import portrait_of
from moonkeep.kinds.kit.reading import read_view
from moonkeep.kinds.kit.view import Line, View
from moonkeep.kinds.kit.window import hud, narration, room, verb_bar
from moonkeep.kinds.kit.window.camera import Camera
from moonkeep.kinds.kit.window.controls import Controls
from moonkeep.kinds.kit.window.frame import Frame, fit
from moonkeep.kinds.kit.window.routing import Router
from moonkeep.kinds.kit.window.soundtrack import Soundtrack
from moonkeep.kinds.kit.window.speech import draw_speech
from moonkeep.kinds.kit.window.tiles import Tiles
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.input import Input
from moonkeep.ui.runner import Update
from moonkeep.ui.screen import Context, Screen

# Longer than the delay before a held key repeats, so that holding Space keeps them up.
HOTSPOT_SECONDS = 1.2


class KitScreen(Screen):
    def __init__(self, context: Context) -> None:
        self.controls = Controls(context)
        self._router = Router(self.controls, context)
        self.view: View | None = None
        self.frame: Frame | None = None
        """The last one drawn."""
        self.spoken: dict[Line, pygame.Rect] = {}
        """Its lines, and where each went."""
        self._context, self.camera = context, Camera()
        self._soundtrack = Soundtrack(context)
        self._left_behind: list[Line] = []
        self._hotspots_until, self._portrait_until = 0.0, math.inf
        self._fading = self._ended = False
        self._tiles = Tiles(pictures_of(context.game.assets))

    @property
    def size(self) -> Size:
        return self._context.game.manifest.size

    def show(self, update: Update) -> None:
        assets = self._context.game.assets
        before, view = self.view, read_view(update.view, assets)
        if self._tiles.pictures is not pictures_of(assets):  # after an edit, or in another language
            self._tiles = Tiles(pictures_of(assets))
        self.view, self._ended = view, update.status.ended is not None
        arrived = before is None or before.room.name != view.room.name
        if arrived or update.fresh:
            self.camera.cut(fade_in=arrived)
            self._soundtrack.cut()
        if arrived:
            self._left_behind = [line for line in before.lines if line.ref] if before else []
        self.controls.show(view, None if update.fresh else before)
        for problem in view.problems:
            self._context.complain(problem)
        self._soundtrack.follow(update)

    def handle(self, given: Input) -> bool:
        if self.frame is not None and self._router.handle(given):
            return True
        if given.means("hotspots"):
            self._hotspots_until = time.monotonic() + HOTSPOT_SECONDS
        return given.means("hotspots")

    def draw(self, canvas: Canvas) -> None:
        if self.view is None:
            return
        view, now, pictures = self.view, self._context.runner.now(), self._tiles.pictures
        (width, height), bar = self.size, verb_bar.height_of(canvas.theme, self.size)
        whole, zoom = fit(canvas.rect, (width, height + bar))
        place = whole.move_to(height=round(height * zoom))
        shot = self.camera.shoot(view, pictures, self.size, now, canvas.theme.game_face, zoom)
        self._soundtrack.play_frames(shot, now)
        if drag := self.controls.drag:
            shot = shot.dragging(drag.ref, *drag.offset)
        text_size = self._context.settings.text_size
        parts = canvas.surface, canvas.theme, place, zoom, text_size, shot, self._tiles
        frame = Frame(*parts, window=whole.size, announced=canvas.announced)
        self.frame = self.controls.frame = frame
        self._tiles.begin_frame()
        below = whole.move_to(top=place.bottom, height=whole.bottom - place.bottom)
        canvas.surface.fill(canvas.theme.letterbox, below if whole == canvas.rect else None)
        with canvas.clipped(place):
            self._draw_scene(frame, view, now)
        with canvas.clipped(whole):
            self._draw_words(frame, replace(frame, picture=whole), view, now)
        for problem in list(pictures.problems.values()):
            self._context.complain(problem)

    def occupied(self) -> list[pygame.Rect]:
        """Words, controls and figures. A notice may lie over the background."""
        if self.frame is None:
            return []
        seen = (placed for placed in self.frame.shot.hotspots if placed.cel or placed.card)
        figures = [self.frame.to_rect(placed.box) for placed in seen]
        prompt = [self.controls.prompt.rect] if self.controls.prompt else []
        return [*self.frame.written, *self.controls.bar.slots.values(), *figures, *prompt]

    def is_speaking(self) -> bool:
        return bool(self.view and self.view.lines)

    def cursor(self) -> Cursor:
        if self.frame is None or self._ended:
            return "normal"
        controls, target = self.controls, self.controls.hovered
        if controls.view.busy and not controls.view.takes_clicks:
            return "busy"
        if controls.buttons.lit or (controls.choices and controls.choices.selected is not None):
            return "active"
        if target is None or controls.buttons.subject:
            return "normal"
        return "exit" if target.exit and not controls.verb else "active"

    def set_paused(self, paused: bool) -> None:
        self._soundtrack.set_paused(paused)

    def holds_clock(self, failing: bool) -> bool:
        return self.view is not None and narration.holds_clock(self.view, self._context)

    def redraw_in(self) -> float | None:
        if self.frame is None or self._fading or self.camera.moving:
            return 0
        wait = self._context.runner.seconds_until(min(self.frame.shot.until, self._portrait_until))
        if self._hotspots_until:
            wait = min(wait, self._hotspots_until - time.monotonic())
        if self.frame.theme.inventory.hide:
            wait = min(wait, self.controls.bar.glimpse_left or math.inf)
        return None if wait == math.inf else max(0, wait)

    def _draw_scene(self, frame: Frame, view: View, now: float) -> None:
        frame.surface.fill(frame.theme.backdrop)
        if frame.shot.background is None:
            room.draw_words(frame, view.room, self.size)
        hovered, closeup = self.controls.hovered, frame.shot.closeup
        room.draw_room(frame, hovered)
        if closeup:
            room.draw_layer(frame, closeup, hovered)
        self._draw_fade(frame, view, now)
        for layer in frame.shot.layers:
            if layer is not closeup:
                room.draw_layer(frame, layer, hovered)

    def _draw_words(self, frame: Frame, whole: Frame, view: View, now: float) -> None:
        """`whole` is the same frame, with the verb bar's place."""
        controls = self.controls
        covered = (
            pygame.Rect() if self._ended else hud.draw_controls(whole, controls, self._context)
        )
        if time.monotonic() < self._hotspots_until:
            room.draw_hotspots(frame)
        else:
            self._hotspots_until = 0
        gone = [line for line in self._left_behind if not frame.shot.find(line.ref)]
        heard = [line for line in view.lines if line not in gone]
        self.spoken = draw_speech(frame, heard + controls.captions, covered, now)
        changes = (portrait_of(line, now)[1] for line in self.spoken)
        self._portrait_until = min(changes, default=math.inf)
        if not self._ended:
            hud.draw_pointer(whole, controls)
            narration.announce(frame, controls)

    def _draw_fade(self, frame: Frame, view: View, now: float) -> None:
        # The picture behind an ending is drawn once, so it cannot fade in.
        arriving, fade = 0 if self._ended else self.camera.darkness, view.fade
        self._fading = arriving > 0 or (fade is not None and now < fade.ends)
        if darkness := max(arriving, fade.darkness(now) if fade else 0):
            frame.surface.fill([round(255 * (1 - darkness))] * 3, frame.rect, pygame.BLEND_RGB_MULT)
