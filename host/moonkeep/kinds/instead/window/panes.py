"""Where the parts go: title, picture and words, exits or a prompt below, inventory beside."""

from functools import lru_cache

import pygame

from moonkeep.core.files import Folder
from moonkeep.drawing.theme import Colour
from moonkeep.kinds.instead.images import load_image
from moonkeep.kinds.instead.layout import Block, Piece, lay_out
from moonkeep.kinds.instead.view import Paragraph, Span, Text, View
from moonkeep.kinds.instead.window.pane import Pane
from moonkeep.ui.canvas import Canvas

# In pixels of a window of 1280 by 720.
TEXT_SIZE, COLUMN, SIDEBAR, MARGIN, HEADER, PROMPT = 19, 800, 250, 32, 64, 48
# A picture's most: of the window's height, and of its own size.
PICTURE_SHARE, PICTURE_ZOOM = 0.35, 2

_lay_out = lru_cache(maxsize=256)(lay_out)


class Panes:
    def __init__(self, assets: Folder) -> None:
        self.story, self.ways, self.inventory = Pane(assets), Pane(assets), Pane(assets)
        self.header, self.prompt, self.sidebar = pygame.Rect(), pygame.Rect(), pygame.Rect()
        self.newest_top = 0
        """Where in the story the last move's words begin."""
        self.text_size = TEXT_SIZE
        self._assets = assets
        self._picture: tuple[pygame.Rect, tuple[int, int]] | None = None
        """Its place in the story, and its own size."""

    @property
    def all(self) -> tuple[Pane, ...]:
        return self.story, self.ways, self.inventory

    def arrange(self, canvas: Canvas, view: View, text_size: float, sidebar: bool) -> None:
        window = canvas.rect
        self.text_size = canvas.px(TEXT_SIZE * text_size)
        margin, side = canvas.px(MARGIN), canvas.px(SIDEBAR) if sidebar else 0
        self.sidebar = pygame.Rect(window.right - side, 0, side, window.height)
        width = min(canvas.px(COLUMN * max(1, text_size)), self.sidebar.left - 2 * margin)
        column = pygame.Rect((self.sidebar.left - width) // 2, 0, width, window.height)
        self.header = column.move_to(height=canvas.px(HEADER))
        bottom = window.bottom - margin // 2
        height = canvas.px(PROMPT * text_size) if view.takes_typing else 0
        self.prompt = column.move_to(height=height).move_to(bottom=bottom)

        self._set_ways(canvas, view.ways, width)
        height = min(self.ways.height, window.height // 4)
        ways = column.move_to(height=height).move_to(bottom=self.prompt.top)
        self.ways.fit(canvas, ways)

        self._set_story(canvas, view, width, round(window.height * PICTURE_SHARE))
        story = column.move_to(top=self.header.bottom)
        story.height = max(1, ways.top - canvas.px(12) - story.top)
        self.story.fit(canvas, story)

        shelf = self.sidebar.inflate(-canvas.px(44), 0).move_to(top=self.header.bottom)
        shelf.height = bottom - shelf.top
        self._set_inventory(canvas, view.inventory, shelf.width)
        self.inventory.fit(canvas, shelf)

    def reveal(self, link: int) -> pygame.Rect | None:
        """Scrolls to a link, and returns where its first word now is."""
        return next(filter(None, (pane.reveal(link) for pane in self.all)), None)

    def spot_in_picture(self, position: tuple[int, int]) -> tuple[int, int] | None:
        """A place in the window, in the picture's own pixels."""
        if self._picture is None:
            return None
        rect, (width, height) = self.story.on_screen(self._picture[0]), self._picture[1]
        if not rect.clip(self.story.rect).collidepoint(position):
            return None
        x, y = position[0] - rect.left, position[1] - rect.top
        return x * width // rect.width, y * height // rect.height

    def _write(self, text: Text, width: int, ink: Colour) -> None:
        block = _lay_out(self._assets, text, self.text_size, width)
        self.story.add(block, self.text_size, ink, (0, self.story.height))

    def _set_story(self, canvas: Canvas, view: View, width: int, picture_height: int) -> None:
        self.story.clear()
        self._picture = None
        gap = self.text_size * 3 // 4
        if view.picture and (image := load_image(self._assets, view.picture)):
            zoom = min(width / image.width, picture_height / image.height, canvas.px(PICTURE_ZOOM))
            size = max(1, round(image.width * zoom)), max(1, round(image.height * zoom))
            picture = Piece(Span(image=view.picture), *size, x=(width - size[0]) // 2)
            self.story.add(Block([picture], size[1]), self.text_size, canvas.theme.text, (0, 0))
            self._picture = self.story.placed[0].rect, image.size
        for passage in view.passages:
            self.story.height += gap if self.story.height else 0
            self.newest_top = self.story.height
            if passage.typed:
                typed = Paragraph((Span(f"› {passage.typed}", bold=True),))
                self._write((typed,), width, canvas.theme.accent)
            self._write(passage.text, width, canvas.theme.text)

    def _set_ways(self, canvas: Canvas, ways: Text, width: int) -> None:
        self.ways.clear()
        pad, gap, x, y = canvas.px(14), canvas.px(8), 0, 0
        for way in filter(lambda paragraph: paragraph.spans, ways):
            label = Paragraph((Span("→ ", link=way.link), *way.spans))
            block = _lay_out(self._assets, (label,), self._small, width - 2 * pad)
            words = max((piece.x + piece.width for piece in block.pieces), default=0)
            if x and x + words + 2 * pad > width:
                x, y = 0, self.ways.height + gap
            button = pygame.Rect(x, y, words + 2 * pad, block.height + gap)
            self.ways.add_button(way.link, button)
            self.ways.add(block, self._small, canvas.theme.dim, (x + pad, y + gap // 2))
            x = button.right + gap

    def _set_inventory(self, canvas: Canvas, inventory: Text, width: int) -> None:
        self.inventory.clear()
        if width > 0:
            block = _lay_out(self._assets, inventory, self._small, width)
            self.inventory.add(block, self._small, canvas.theme.dim, (0, 0))

    @property
    def _small(self) -> int:
        return round(self.text_size * 0.95)
