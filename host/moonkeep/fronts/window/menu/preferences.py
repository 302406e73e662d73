"""The Settings page."""

from functools import partial

from moonkeep.core.settings import RANGES
from moonkeep.fronts.window.menu.layout import button_row, dialog
from moonkeep.fronts.window.menu.page import Page
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.widgets import Slider, Switch, Widget

SOUND = {"music_volume": "Music", "sound_volume": "Sounds"}
TEXT = {"text_speed": "Text speed", "text_size": "Text size"}
SWITCHES = {"fullscreen": "Fullscreen", "self_voicing": "Self-voicing"}
ROW = 54


class Preferences(Page):
    def build(self, canvas: Canvas) -> list[Widget]:
        px, settings = canvas.px, self.session.settings
        labels = SOUND | TEXT if self.session.game.kind.has_sound else TEXT
        body, foot = dialog(canvas, "Settings", 600, px(ROW) * (len(labels) + 2))
        row = body.move_to(height=px(ROW)).inflate(px(32), 0)
        widgets: list[Widget] = []
        for name, label in labels.items():
            value, changed = getattr(settings, name), partial(self._set, name)
            widgets.append(Slider(row, label, value, RANGES[name], changed))
            row = row.move(0, row.height)
        for name, label in SWITCHES.items():
            widgets.append(Switch(row, label, getattr(settings, name), partial(self._flip, name)))
            row = row.move(0, row.height)
        return widgets + button_row(canvas, foot, [("Back", self.dismiss)])

    def leave(self) -> None:
        self.session.keep_settings()

    def _set(self, name: str, value: float) -> None:
        setattr(self.session.settings, name, value)
        self.session.audio.apply_volumes()

    def _flip(self, name: str) -> None:
        setattr(self.session.settings, name, not getattr(self.session.settings, name))
        self.stack.refresh()
