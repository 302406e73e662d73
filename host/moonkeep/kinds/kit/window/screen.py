"""The scene as the shell sees it: takes the game's updates, and puts each frame together."""

import math
import time
from collections.abc import Callable, Iterable
from dataclasses import replace

import pygame

from moonkeep.core.errors import GameError
from moonkeep.core.game import Game
from moonkeep.drawing import fonts
from moonkeep.drawing.art import art_of
from moonkeep.kinds.kit import layout
from moonkeep.kinds.kit.geometry import Size
from moonkeep.kinds.kit.reading import read_view
from moonkeep.kinds.kit.shot import Shot, camera_goal, compose
from moonkeep.kinds.kit.view import Line, View
from moonkeep.kinds.kit.window import room
from moonkeep.kinds.kit.window.camera import Camera
from moonkeep.kinds.kit.window.controls import Controls
from moonkeep.kinds.kit.window.pictures import Pictures
from moonkeep.kinds.kit.window.pointer import Frame
from moonkeep.kinds.kit.window.speech import draw_speech
from moonkeep.kinds.kit.window.viewport import Viewport
from moonkeep.ui.runner import Update
from moonkeep.ui.screen import Context

# Longer than the delay before a held key repeats, so that holding Space keeps them up.
HOTSPOT_SECONDS = 1.2


class SceneScreen:
    def __init__(self, context: Context) -> None:
        self.controls = Controls(context.runner)
        self.view: View | None = None
        self.drawn: tuple[Viewport, Shot] | None = None
        """The last frame."""
        self.spoken: dict[Line, pygame.Rect] = {}
        """Its lines, and where each went."""
        self._context, self.camera = context, Camera()
        self._left_behind: list[Line] = []
        self._hotspots_until = 0.0
        self._fading = self._ended = False
        self.adopt(context.game)

    def adopt(self, game: Game) -> None:
        """Reads the art afresh, from a game that may have been edited."""
        self._context = replace(self._context, game=game)
        self._pictures = Pictures(art_of(game.assets))
        self._reported: set[str] = set()
        self._face = fonts.face_of(game)

    @property
    def size(self) -> Size:
        return self._context.game.manifest.size

    def show(self, update: Update) -> None:
        before, view = self.view, read_view(update.view)
        self.view, self._ended = view, update.status.ended is not None
        arrived = before is None or before.room.name != view.room.name
        if arrived or update.fresh:
            self.camera.cut(fade_in=arrived)
        if arrived:
            self._left_behind = [line for line in before.lines if line.ref] if before else []
        self.controls.show(view, None if update.fresh else before)
        self._report(view.problems)
        self._play(update, view)

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
            self._hotspots_until = time.monotonic() + HOTSPOT_SECONDS
            return True
        return self.drawn is not None and self.controls.handle(event)

    def draw(self, surface: pygame.Surface) -> None:
        if self.view is None:
            return
        view, now, art = self.view, self._context.runner.now(), self._pictures.art
        size = self.size
        viewport = Viewport.fit(surface.size, size, self._face, self._context.settings.text_size)
        camera = self.camera.follow(camera_goal(view, art, size, now), now)
        shot = compose(view, art, size, now, camera)
        self.drawn = viewport, shot
        self.controls.frame = Frame(viewport, self._pictures, shot)
        self._pictures.begin_frame()
        if viewport.rect != surface.get_rect():
            surface.fill("black")
        surface.set_clip(viewport.rect)
        surface.fill(layout.BACKDROP)
        if shot.background is None:
            room.draw_words(surface, viewport, view.room, size)
        room.draw_room(surface, viewport, self._pictures, shot, self.controls.hovered)
        self._draw_fade(surface, viewport, view, now)
        foot = pygame.Rect() if self._ended else self.controls.draw_foot(surface)
        if time.monotonic() < self._hotspots_until:
            room.draw_hotspots(surface, viewport, shot)
        else:
            self._hotspots_until = 0
        heard = [one for one in view.lines if shot.find(one.ref) or one not in self._left_behind]
        self.spoken = draw_speech(surface, viewport, shot, heard + self.controls.captions, foot)
        if not self._ended:
            self.controls.draw_pointer(surface)
        surface.set_clip(None)
        self._report(list(art.problems.values()))

    def is_speaking(self) -> bool:
        return bool(self.view and self.view.lines)

    def redraw_in(self) -> float | None:
        if self.drawn is None or self._fading or self.camera.moving:
            return 0
        wait = (self.drawn[1].until - self._context.runner.now()) / 1000
        if self._hotspots_until:
            wait = min(wait, self._hotspots_until - time.monotonic())
        return None if wait == math.inf else max(0, wait)

    def _draw_fade(
        self, surface: pygame.Surface, viewport: Viewport, view: View, now: float
    ) -> None:
        arriving, fade = self.camera.darkness, view.fade
        self._fading = arriving > 0 or (fade is not None and now < fade.ends)
        if darkness := max(arriving, fade.darkness(now) if fade else 0):
            surface.fill([round(255 * (1 - darkness))] * 3, viewport.rect, pygame.BLEND_RGB_MULT)

    def _play(self, update: Update, view: View) -> None:
        audio, music = self._context.audio, view.music
        if update.fresh:
            audio.stop_sounds()
        self._try(audio.play_music, *((music.file, music.volume) if music else (None,)))
        for event in update.events:
            if event.kind == "sound" and not event.again:
                self._try(audio.play_sound, event.text)

    def _try(self, play: Callable[..., None], *arguments: object) -> None:
        try:
            play(*arguments)
        except GameError as error:
            self._report([str(error)])

    def _report(self, problems: Iterable[str]) -> None:
        """Each is said once, and play goes on."""
        for problem in problems:
            if problem not in self._reported:
                self._reported.add(problem)
                self._context.notify(problem)
