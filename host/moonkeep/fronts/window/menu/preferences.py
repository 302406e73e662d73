"""The Settings page."""

from functools import partial

import pygame

from moonkeep.core.settings import RANGES
from moonkeep.fronts.window.menu.canvas import Canvas
from moonkeep.fronts.window.menu.controls import Control, Slider, Switch
from moonkeep.fronts.window.menu.page import BUTTON_HEIGHT, Page, button_row, heading

SOUND = {"music_volume": "Music", "sound_volume": "Sounds"}
TEXT = {"text_speed": "Text speed", "text_size": "Text size"}
ROW = 54


class Preferences(Page):
    def build(self, canvas: Canvas) -> list[Control]:
        px, settings = canvas.px, self.session.settings
        labels = SOUND | TEXT if self.session.game.kind.has_sound else TEXT
        area = canvas.panel(600, px(72 + ROW * (len(labels) + 1) + BUTTON_HEIGHT))
        top = heading(canvas, "Settings", area.topleft) + px(14)
        row = pygame.Rect(area.left, top, area.width, px(ROW)).inflate(px(32), 0)
        controls: list[Control] = []
        for name, label in labels.items():
            value, changed = getattr(settings, name), partial(self._set, name)
            controls.append(Slider(canvas, row, label, value, RANGES[name], changed))
            row = row.move(0, row.height)
        controls.append(Switch(canvas, row, "Fullscreen", settings.fullscreen, self._flip))
        return controls + button_row(canvas, area, [("Back", self.dismiss)])

    def leave(self) -> None:
        self.session.keep_settings()

    def _set(self, name: str, value: float) -> None:
        setattr(self.session.settings, name, value)
        self.session.audio.apply_volumes()

    def _flip(self) -> None:
        self.session.settings.fullscreen = not self.session.settings.fullscreen
        self.stack.refresh()
