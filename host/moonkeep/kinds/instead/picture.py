"""A save's picture of a page: its title, its illustration and the start of its newest words."""

from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw, ImageOps

from moonkeep.core.game import Game
from moonkeep.drawing import fonts
from moonkeep.kinds.instead.images import load_image
from moonkeep.kinds.instead.layout import Block, Typesetter, face_of
from moonkeep.kinds.instead.view import Paragraph, Span, Text, read_page

SIZE = (480, 270)
MARGIN = 16
TITLE_SIZE, TEXT_SIZE = 20, 13
ILLUSTRATION_HEIGHT = 140
PARAGRAPHS_SHOWN = 24
BACKGROUND, INK, ACCENT = (11, 14, 26), (236, 231, 218), (244, 200, 108)


def draw(game: Game, view: dict[str, Any]) -> Image.Image:
    page = read_page(view)
    canvas = Image.new("RGB", SIZE, BACKGROUND)
    width = SIZE[0] - 2 * MARGIN

    def write(text: Text, size: int, top: int, ink: tuple[int, int, int]) -> int:
        block = Typesetter(game.assets, size, _measure).set(text[:PARAGRAPHS_SHOWN], width)
        _paint(canvas, game, block, size, top, ink)
        return top + block.height

    top = MARGIN // 2
    if page.title:
        title = Paragraph((Span(page.title, bold=True),), "center")
        top = write((title,), TITLE_SIZE, top, ACCENT) + MARGIN // 4
    if page.picture and (image := load_image(game.assets, page.picture)):
        zoom = min(width / image.width, ILLUSTRATION_HEIGHT / image.height)
        image = ImageOps.scale(image, max(zoom, 1 / min(image.size)))
        canvas.paste(image, ((SIZE[0] - image.width) // 2, top), image)
        top += image.height + MARGIN // 2
    for passage in page.passages[-1:]:
        write(passage.text, TEXT_SIZE, top, INK)
    return canvas


def _measure(text: str, face: Path, size: int) -> int:
    runs = fonts.runs(text, face)
    return round(sum(fonts.pillow_font(found, size).getlength(run) for found, run in runs))


def _paint(
    canvas: Image.Image, game: Game, block: Block, size: int, top: int, ink: tuple[int, int, int]
) -> None:
    pen = ImageDraw.Draw(canvas)
    for piece in block.pieces:
        span, x, y = piece.span, MARGIN + piece.x, top + piece.y
        if y > canvas.height:
            return
        if span.image and (image := load_image(game.assets, span.image)):
            image = image.resize((piece.width, piece.height))
            canvas.paste(image, (x, y), image)
        for face, run in fonts.runs(span.text, face_of(span)):
            font = fonts.pillow_font(face, size)
            pen.text((x, y + size * 1.1), run, ACCENT if span.link else ink, font, anchor="ls")
            x += round(font.getlength(run))
