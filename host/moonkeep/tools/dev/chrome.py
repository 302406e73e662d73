"""Where the author's tools go, their buttons, and the sign of a game that waits for a fix."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import pygame

from moonkeep.drawing.typesetting import Font
from moonkeep.kinds.kit.geometry import Size
from moonkeep.ui.canvas import Canvas, menu_button
from moonkeep.ui.input import Action, Input, key_for

PANEL_WIDTH, LEAST_CONSOLE_HEIGHT = 440, 150
PROBLEM_LINES = 8
TEXT_SIZE = 15


@dataclass
class Tool:
    action: Action
    used: Callable[[], None] = lambda: None
    stays_on: bool = True
    on: bool = False
    rect: pygame.Rect = field(default_factory=pygame.Rect)

    @property
    def label(self) -> str:
        return f"{key_for(self.action)} {self.action.title()}"

    def handle(self, given: Input) -> bool:
        if not (given.clicks(self.rect) or (given.means(self.action) and not given.repeated)):
            return False
        self.on = self.stays_on and not self.on
        self.used()
        return True


def code_font(canvas: Canvas, size: float = TEXT_SIZE) -> Font:
    return canvas.font(size, canvas.theme.code_face)


def divide(canvas: Canvas, game: Size) -> tuple[pygame.Rect, pygame.Rect, pygame.Rect]:
    """Paints the inspector's ground. Returns the places of the scene, the console and the tree."""
    whole, panel, menu = canvas.rect, _panel(canvas), menu_button(canvas.rect.size)
    tallest = whole.height - canvas.px(LEAST_CONSOLE_HEIGHT)
    scene = pygame.Rect(0, 0, panel.left, min(tallest, panel.left * game[1] // game[0]))
    console = scene.move_to(top=scene.bottom, height=whole.height - scene.height)
    canvas.surface.fill(canvas.theme.panel)
    canvas.surface.fill(canvas.theme.edge, panel.move_to(width=1))
    top = menu.bottom + menu.top
    return scene, console, panel.move_to(top=top, height=whole.height - top)


def draw_tools(canvas: Canvas, tools: Sequence[Tool], in_panel: bool) -> None:
    """With the inspector closed, only its own button and the tools that are on."""
    theme, menu = canvas.theme, menu_button(canvas.rect.size)
    font, gap = Font(canvas.px(13), theme.menu_face), canvas.px(5)
    left = _panel(canvas).left + 2 * gap if in_panel else menu.top
    for index, tool in enumerate(tools):
        tool.rect = pygame.Rect()
        if in_panel or tool.on or index == 0:
            width = font.width(tool.label) + 4 * gap
            tool.rect = menu.move_to(left=left, width=width).inflate(0, -2 * gap)
            ground, ink = (theme.hover, theme.accent) if tool.on else (theme.raised, theme.dim)
            canvas.box(tool.rect, ground, gap, alpha=220)
            canvas.write(tool.label, font, ink, center=tool.rect.center)
            left = tool.rect.right + gap


def draw_problem(canvas: Canvas, problem: str) -> None:
    theme, margin, code = canvas.theme, canvas.px(24), code_font(canvas, 17)
    heading, advice = canvas.font(24, theme.heading_face), canvas.font(17)
    width = min(canvas.px(860), canvas.rect.width - 2 * margin)
    lines = code.wrap(problem[:2000].expandtabs(2), width - 2 * margin)[:PROBLEM_LINES]
    height = heading.height + len(lines) * code.height + advice.height + 3 * margin
    panel = pygame.Rect(0, 0, width, height).move_to(center=canvas.rect.center)
    canvas.veil(120)
    canvas.box(panel, theme.panel, margin // 2, alpha=245)
    x, y = panel.left + margin, panel.top + margin
    y = canvas.write_lines(["Waiting for a fix"], heading, theme.text, x, y) + margin // 2
    y = canvas.write_lines(lines, code, theme.danger, x, y) + margin // 2
    canvas.write_lines(["Save the file, and the game goes on."], advice, theme.dim, x, y)


def _panel(canvas: Canvas) -> pygame.Rect:
    return canvas.rect.move_to(width=canvas.px(PANEL_WIDTH)).move_to(right=canvas.rect.right)
