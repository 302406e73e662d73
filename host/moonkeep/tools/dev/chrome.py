"""Where the author's tools go, their buttons, and the sign of a game that waits for a fix."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import pygame

from moonkeep.drawing import fonts
from moonkeep.kinds.kit.geometry import Size
from moonkeep.tools.dev.field import code_font
from moonkeep.ui import keys, paint, theme
from moonkeep.ui.lettering import Font

PANEL_WIDTH, LEAST_CONSOLE_HEIGHT = 440, 150
PROBLEM_LINES = 8


@dataclass
class Tool:
    key: int
    name: str
    used: Callable[[], None] = lambda: None
    stays_on: bool = True
    on: bool = False
    held: bool = False
    rect: pygame.Rect = field(default_factory=pygame.Rect)

    def handle(self, event: pygame.Event) -> bool:
        repeats = self.held
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key == self.key:
            self.held = event.type == pygame.KEYDOWN
        if not (keys.clicked(event, self.rect) or (self.held and not repeats)):
            return False
        self.on = self.stays_on and not self.on
        self.used()
        return True


def divide(surface: pygame.Surface, game: Size) -> tuple[pygame.Rect, pygame.Rect, pygame.Rect]:
    """Paints the inspector's ground. Returns the places of the scene, the console and the tree."""
    whole, panel = surface.get_rect(), _panel(surface)
    tallest = whole.height - round(LEAST_CONSOLE_HEIGHT * theme.scale(surface.size))
    scene = pygame.Rect(0, 0, panel.left, min(tallest, panel.left * game[1] // game[0]))
    console = scene.move_to(top=scene.bottom, height=whole.height - scene.height)
    surface.fill(theme.PANEL, panel)
    surface.fill(theme.EDGE, panel.move_to(width=1))
    menu = theme.menu_button(surface.size)
    top = menu.bottom + menu.top
    return scene, console, panel.move_to(top=top, height=whole.height - top)


def draw_tools(surface: pygame.Surface, tools: Sequence[Tool], in_panel: bool) -> None:
    """With the inspector closed, only its own button and the tools that are on."""
    scale, menu = theme.scale(surface.size), theme.menu_button(surface.size)
    font, gap = Font(round(13 * scale)), round(5 * scale)
    left = _panel(surface).left + 2 * gap if in_panel else menu.top
    for index, tool in enumerate(tools):
        tool.rect = pygame.Rect()
        if in_panel or tool.on or index == 0:
            label = f"{pygame.key.name(tool.key).upper()} {tool.name}"
            words = font.render(label, theme.ACCENT if tool.on else theme.DIM)
            tool.rect = menu.move_to(left=left, width=words.width + 4 * gap).inflate(0, -2 * gap)
            paint.box(surface, tool.rect, theme.HOVER if tool.on else theme.RAISED, gap, alpha=220)
            surface.blit(words, words.get_rect(center=tool.rect.center))
            left = tool.rect.right + gap


def draw_problem(surface: pygame.Surface, problem: str, scale: float) -> None:
    code, margin = code_font(scale * 1.1), round(24 * scale)
    width = min(round(860 * scale), surface.width - 2 * margin)
    heading = Font(round(24 * scale), fonts.BOLD).render("Waiting for a fix", theme.TEXT)
    advice = Font(round(17 * scale)).render("Save the file, and the game goes on.", theme.DIM)
    lines = code.wrap(problem[:2000].expandtabs(2), width - 2 * margin)[:PROBLEM_LINES]
    gap = pygame.Surface((0, margin // 2))
    rows = [heading, gap, *(code.render(line, theme.DANGER) for line in lines), gap, advice]
    panel = pygame.Rect(0, 0, width, sum(row.height for row in rows) + 2 * margin)
    panel.center = surface.get_rect().center
    paint.veil(surface, 120)
    paint.box(surface, panel, theme.PANEL, margin // 2, alpha=245)
    top = panel.top + margin
    for row in rows:
        surface.blit(row, (panel.left + margin, top))
        top += row.height


def _panel(surface: pygame.Surface) -> pygame.Rect:
    width = round(PANEL_WIDTH * theme.scale(surface.size))
    return surface.get_rect().move_to(left=surface.width - width, width=width)
