"""What can take the focus on a page. pygame_gui draws some; the others draw themselves."""

from collections.abc import Callable

import pygame
from pygame_gui.core import ObjectID
from pygame_gui.core.gui_font_pygame import GUIFontPygame
from pygame_gui.elements import UIButton, UITextEntryLine

from moonkeep.fronts.window.menu.canvas import Canvas
from moonkeep.ui import keys, paint, theme
from moonkeep.ui.display import repeat_keys
from moonkeep.ui.lettering import Font

LONGEST_TITLE = 80


class Control:
    def __init__(self, rect: pygame.Rect, label: str = "") -> None:
        self.rect, self.label = rect, label
        self.enabled, self.focused = True, False

    def set_focus(self, focused: bool) -> None:
        self.focused = focused

    def handle(self, event: pygame.Event) -> bool:
        """Input while it has the focus. True if it was used."""
        return False

    def draw(self, surface: pygame.Surface) -> None:
        """Whatever pygame_gui does not draw for it."""


class Button(Control):
    def __init__(
        self,
        canvas: Canvas,
        rect: pygame.Rect,
        label: str,
        action: Callable[[], object] | None,
        style: str | None = None,
    ) -> None:
        """With no `action`, it is greyed out."""
        super().__init__(rect, label)
        self._action, self.enabled = action, action is not None
        self._widget = _ButtonWidget(rect, label, canvas.manager, object_id=ObjectID(None, style))
        self._widget.font = _WidgetFont(canvas.font(24 if style == "@entry" else 18))
        self._widget.rebuild()
        if not self.enabled:
            self._widget.disable()

    def set_focus(self, focused: bool) -> None:
        super().set_focus(focused)
        if focused:
            self._widget.select()
        else:
            self._widget.unselect()

    def handle(self, event: pygame.Event) -> bool:
        chosen = keys.chooses(event) or keys.clicked(event, self.rect)
        if chosen and self._action:
            self._action()
        return chosen


class Field(Control):
    """One line of text. It starts selected, so that typing replaces it."""

    def __init__(self, canvas: Canvas, rect: pygame.Rect, text: str) -> None:
        super().__init__(rect)
        self._widget = _FieldWidget(rect, canvas.manager)
        self._widget.font = _WidgetFont(canvas.font(20))
        self._widget.rebuild()
        self._widget.set_text(text[:LONGEST_TITLE])
        self._widget.set_text_length_limit(LONGEST_TITLE)
        self._widget.edit_position = len(self.text)
        self._widget.select_range = [0, len(self.text)]

    def take_over(self, old: "Field") -> None:
        """Goes on where the typing was, in a page that has been built again."""
        self._widget.set_text(old.text)
        self._widget.edit_position = old._widget.edit_position
        self._widget.select_range = old._widget.select_range

    @property
    def text(self) -> str:
        return self._widget.get_text()

    def set_focus(self, focused: bool) -> None:
        super().set_focus(focused)
        self._widget.ui_manager.set_focus_set(self._widget if focused else None)
        if focused:
            pygame.key.set_text_input_rect(self.rect)

    def handle(self, event: pygame.Event) -> bool:
        return keys.pressed(event, pygame.K_LEFT, pygame.K_RIGHT)


class Slider(Control):
    STEP = 0.1

    def __init__(
        self,
        canvas: Canvas,
        rect: pygame.Rect,
        label: str,
        value: float,
        limits: tuple[float, float],
        changed: Callable[[float], object],
    ) -> None:
        super().__init__(rect, label)
        self._canvas, self._changed = canvas, changed
        self._value, (self._least, self._most) = value, limits
        left, right = rect.left + canvas.px(190), rect.right - canvas.px(100)
        self._track = pygame.Rect(left, rect.centery - canvas.px(3), right - left, canvas.px(6))
        self._dragging = False

    def handle(self, event: pygame.Event) -> bool:
        if keys.pressed(event, pygame.K_LEFT, pygame.K_RIGHT):
            self._set(self._value + (self.STEP if event.key == pygame.K_RIGHT else -self.STEP))
            return True
        if keys.clicked(event, self._track.inflate(self.rect.height, self.rect.height)):
            self._dragging = True
        elif event.type == pygame.MOUSEBUTTONUP:
            self._dragging = False
        if self._dragging and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            share = (event.pos[0] - self._track.left) / self._track.width
            self._set(self._least + share * (self._most - self._least))
        return self._dragging

    def draw(self, surface: pygame.Surface) -> None:
        _draw_row(surface, self._canvas, self, f"{self._value:.0%}")
        track = self._track
        filled = track.copy()
        filled.width = round(track.width * (self._value - self._least) / (self._most - self._least))
        paint.box(surface, track, theme.EDGE, track.height)
        paint.box(surface, filled, theme.ACCENT if self.focused else theme.DIM, track.height)
        pygame.draw.aacircle(surface, theme.TEXT, filled.midright, self._canvas.px(9))

    def _set(self, value: float) -> None:
        self._value = round(max(self._least, min(value, self._most)), 1)
        self._changed(self._value)


class Switch(Control):
    def __init__(
        self, canvas: Canvas, rect: pygame.Rect, label: str, on: bool, flip: Callable[[], object]
    ) -> None:
        super().__init__(rect, label)
        self._canvas, self._on, self._flip = canvas, on, flip

    def handle(self, event: pygame.Event) -> bool:
        sideways = keys.pressed(event, pygame.K_LEFT if self._on else pygame.K_RIGHT)
        if chosen := sideways or keys.chooses(event) or keys.clicked(event, self.rect):
            self._flip()
        return chosen

    def draw(self, surface: pygame.Surface) -> None:
        px = self._canvas.px
        _draw_row(surface, self._canvas, self, "On" if self._on else "Off")
        track = pygame.Rect(
            self.rect.left + px(186), self.rect.centery - px(13), px(50), 2 * px(13)
        )
        paint.box(surface, track, theme.ACCENT if self._on else theme.EDGE, track.height)
        x = track.right - px(13) if self._on else track.left + px(13)
        pygame.draw.aacircle(surface, theme.TEXT, (x, track.centery), px(9))


def _draw_row(surface: pygame.Surface, canvas: Canvas, row: Control, value: str) -> None:
    if row.focused:
        paint.box(surface, row.rect, theme.RAISED, canvas.px(8))
    inside, font = row.rect.inflate(-canvas.px(32), 0), canvas.font(19)
    words = font.render(row.label, theme.ACCENT if row.focused else theme.TEXT)
    surface.blit(words, words.get_rect(midleft=inside.midleft))
    words = font.render(value, theme.DIM)
    surface.blit(words, words.get_rect(midright=inside.midright))


class _ButtonWidget(UIButton):
    def can_hover(self) -> bool:
        return False


class _FieldWidget(UITextEntryLine):
    def can_hover(self) -> bool:
        """Else the pointer would stay an I-beam when the menu closed under it."""
        return False

    def unfocus(self) -> None:
        """pygame_gui would forget the caret, and switch key repeat off for the whole window."""
        caret, selection = self.edit_position, self.select_range
        UITextEntryLine.unfocus(self)
        self.edit_position, self.select_range = caret, selection
        repeat_keys()


class _WidgetFont(GUIFontPygame):
    """pygame_gui draws with one face, and its fields refuse what that face lacks."""

    def __init__(self, font: Font) -> None:
        super().__init__(font.face, font.size)
        self._font = font

    def get_rect(self, text: str) -> pygame.Rect:
        size = (self._font.width(text), self._font.height)
        return pygame.Rect((0, self._font.ascent), size) if text else pygame.Rect()

    def get_metrics(self, text: str) -> list[tuple[int, int, int, int, int]]:
        return [(0, width, 0, self._font.ascent, width) for width in map(self._font.width, text)]

    def render_premul(self, text: str, text_color: pygame.Color) -> pygame.Surface:
        line = self._font.render(text, (text_color.r, text_color.g, text_color.b))
        return line.premul_alpha() if line.width else line

    def render_premul_to(
        self,
        text: str,
        text_colour: pygame.Color,
        surf_size: tuple[int, int],
        surf_position: tuple[int, int],
    ) -> pygame.Surface:
        surface = pygame.Surface(surf_size, pygame.SRCALPHA)
        place = (surf_position[0], surf_position[1] - self._font.ascent)
        surface.blit(self.render_premul(text, text_colour), place, None, pygame.BLEND_PREMULTIPLIED)
        return surface
