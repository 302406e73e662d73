"""The parts that pages are laid out with. Sizes are for a window of 1280 by 720."""

from collections.abc import Callable, Iterable, Sequence

import pygame

from moonkeep.ui.canvas import Canvas
from moonkeep.ui.widgets import Button, Widget

Choice = tuple[str, Callable[[], object] | None]

BUTTON_HEIGHT = 44


def heading(canvas: Canvas, text: str, area: pygame.Rect, size: int = 26) -> int:
    """At the top of `area`. Returns the y below it."""
    line, font = canvas.fitted(text, size, area.width, canvas.theme.heading_face)
    canvas.announce(text)
    return canvas.write_lines([line], font, canvas.theme.text, *area.topleft, area.width)


def full_page(canvas: Canvas, title: str, width: int) -> tuple[pygame.Rect, pygame.Rect]:
    """Writes the heading of a page that fills the window. Returns its body and its foot."""
    area = canvas.rect.inflate(-canvas.px(96), -canvas.px(48))
    area = area.inflate(min(0, canvas.px(width) - area.width), 0)
    top = heading(canvas, title, area, 32) + canvas.px(14)
    foot = area.move_to(height=canvas.px(BUTTON_HEIGHT)).move_to(bottom=area.bottom)
    return area.move_to(top=top, height=foot.top - canvas.px(14) - top), foot


def dialog(canvas: Canvas, title: str, width: int, height: int) -> tuple[pygame.Rect, pygame.Rect]:
    """A centred panel. Returns its body, which is `height` real pixels tall, and its foot."""
    px = canvas.px
    inside = pygame.Rect(0, 0, dialog_width(canvas, width), height + px(74 + BUTTON_HEIGHT))
    inside.center = canvas.rect.center
    canvas.written.append(inside.inflate(2 * px(28), 2 * px(28)))
    canvas.panel(canvas.written[-1], px(14))
    top = heading(canvas, title, inside) + px(12)
    return inside.move_to(top=top, height=height), inside


def dialog_width(canvas: Canvas, width: int) -> int:
    return min(canvas.px(width), canvas.rect.width - canvas.px(96))


def button_row(
    canvas: Canvas, area: pygame.Rect, choices: Sequence[Choice], danger: str | None = None
) -> list[Widget]:
    """Buttons in the bottom right corner of `area`. The one labelled `danger` lights up red."""
    gap, height, font = canvas.px(10), canvas.px(BUTTON_HEIGHT), canvas.font(18)
    widths = [max(canvas.px(112), font.width(label) + canvas.px(40)) for label, _ in choices]
    squeeze = min(1, (area.width - gap * (len(widths) - 1)) / sum(widths))
    widths = [int(width * squeeze) for width in widths]
    x = area.right - sum(widths) - gap * (len(widths) - 1)
    buttons: list[Widget] = []
    for (label, action), width in zip(choices, widths, strict=True):
        rect = pygame.Rect(x, area.bottom - height, width, height)
        buttons.append(Button(rect, label, action, "danger" if label == danger else "plain"))
        x += width + gap
    return buttons


def key_hints(
    canvas: Canvas, hints: Iterable[tuple[str | None, str]], x: int, y: int, right: int
) -> None:
    """A row of keys' caps, each with what it does, centred on `y`. It stops short of `right`."""
    px, font, theme = canvas.px, canvas.font(14), canvas.theme
    for key, meaning in hints:
        if key is None:
            continue
        cap = canvas.tag(key, font, (px(14), px(4)), midleft=(x, y))
        if cap.right + px(7) + font.width(meaning) > right:
            return
        canvas.box(cap, theme.raised, px(5), alpha=220)
        canvas.write(key, font, theme.text, center=cap.center)
        x = canvas.write(meaning, font, theme.dim, midleft=(cap.right + px(7), y)).right + px(20)
