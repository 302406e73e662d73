"""A save's picture: the title, the illustration and the start of the newest words."""

from typing import Any

from PIL import Image, ImageOps

from moonkeep.core.game import Game
from moonkeep.drawing.theme import Colour, theme_of
from moonkeep.kinds.instead.images import load_image
from moonkeep.kinds.instead.layout import draw_span, lay_out
from moonkeep.kinds.instead.view import Paragraph, Span, Text, read_view

SIZE = (480, 270)
MARGIN = 16
TITLE_SIZE, TEXT_SIZE = 20, 13
ILLUSTRATION_HEIGHT = 140
PARAGRAPHS_SHOWN = 24


def draw(game: Game, view: dict[str, Any]) -> Image.Image:
    shown, theme, width = read_view(view), theme_of(game), SIZE[0] - 2 * MARGIN
    canvas = Image.new("RGB", SIZE, theme.background)

    def write(text: Text, size: int, top: int, ink: Colour) -> int:
        block = lay_out(game.assets, text[:PARAGRAPHS_SHOWN], size, width)
        for piece in block.pieces:
            if top + piece.y < canvas.height and piece.width:
                colour = theme.accent if piece.span.link else ink
                drawn = draw_span(
                    game.assets, piece.span, size, (piece.width, piece.height), colour
                )
                canvas.paste(drawn, (MARGIN + piece.x, top + piece.y), drawn)
        return top + block.height

    top = MARGIN // 2
    if shown.title:
        title = Paragraph((Span(shown.title, bold=True),), "center")
        top = write((title,), TITLE_SIZE, top, theme.accent) + MARGIN // 4
    if shown.picture and (image := load_image(game.assets, shown.picture)):
        zoom = min(width / image.width, ILLUSTRATION_HEIGHT / image.height)
        image = ImageOps.scale(image, max(zoom, 1 / min(image.size)))
        canvas.paste(image, ((SIZE[0] - image.width) // 2, top), image)
        top += image.height + MARGIN // 2
    for passage in shown.passages[-1:]:
        write(passage.text, TEXT_SIZE, top, theme.text)
    return canvas
