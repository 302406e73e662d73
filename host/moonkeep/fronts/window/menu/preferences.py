"""The Settings page."""

from collections.abc import Iterator
from functools import partial

from moonkeep.core.languages import offered_languages
from moonkeep.core.settings import RANGES
from moonkeep.core.words import language, mark, tr
from moonkeep.fronts.window.menu.layout import button_row, dialog
from moonkeep.fronts.window.menu.page import Page
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.widgets import Picker, Row, Slider, Switch, Widget

SOUND = {
    "music_volume": mark("Music"),
    "sound_volume": mark("Sounds"),
    "voice_volume": mark("Voices"),
}
TEXT = {"text_speed": mark("Text speed"), "text_size": mark("Text size")}
SWITCHES = {"fullscreen": mark("Fullscreen"), "self_voicing": mark("Self-voicing")}
ROW = 54
# Of the window's height, what the dialog takes beside its rows.
AROUND = 240


class Preferences(Page):
    def build(self, canvas: Canvas) -> list[Widget]:
        px, rows = canvas.px, list(self._rows())
        height = min(px(ROW), (canvas.rect.height - px(AROUND)) // len(rows))
        widest = max(canvas.font(Row.SIZE).width(row.label) for row in rows)
        indent = min(max(px(190), widest + px(40)), px(340))
        width = round(indent / canvas.scale) + 410
        body, foot = dialog(canvas, tr("Settings"), width, height * len(rows))
        for index, row in enumerate(rows):
            row.rect = body.move_to(height=height).move(0, index * height).inflate(px(32), 0)
            row.indent = indent
        return [*rows, *button_row(canvas, foot, [(tr("Back"), self.dismiss)])]

    def _rows(self) -> Iterator[Row]:
        settings = self.session.settings
        for name, label in (SOUND | TEXT if self.session.game.kind.has_sound else TEXT).items():
            yield Slider(tr(label), getattr(settings, name), RANGES[name], partial(self._set, name))
        for name, label in SWITCHES.items():
            yield Switch(tr(label), getattr(settings, name), partial(self._flip, name))
        offered = dict(offered_languages(self.session.game))
        if len(codes := list(offered)) > 1:
            index = codes.index(language()) if language() in codes else 0
            yield Picker(
                tr("Language"),
                list(offered.values()),
                index,
                lambda index: self.session.set_language(codes[index], self.stack.refresh),
            )

    def leave(self) -> None:
        self.session.keep_settings()

    def _set(self, name: str, value: float) -> None:
        setattr(self.session.settings, name, value)
        self.session.audio.apply_volumes()

    def _flip(self, name: str) -> None:
        setattr(self.session.settings, name, not getattr(self.session.settings, name))
        self.stack.refresh()
