"""The scene as a still picture, for a save."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from PIL import Image, ImageDraw

from moonkeep.core.game import Game
from moonkeep.core.screenshot import LARGEST
from moonkeep.drawing.pictures import Pictures, pictures_of
from moonkeep.drawing.styles import styled_part, turned_edges
from moonkeep.drawing.theme import Colour, theme_of
from moonkeep.drawing.typesetting import Font
from moonkeep.kinds.kit import layout
from moonkeep.kinds.kit.geometry import Box
from moonkeep.kinds.kit.placing import Drawn, Placed
from moonkeep.kinds.kit.reading import read_view
from moonkeep.kinds.kit.shot import compose

LONGEST_LABEL = 100

_line = lru_cache(maxsize=256)(Font.render)


def draw(game: Game, view: Mapping[str, Any]) -> Image.Image:
    """With no fade or speech. It costs what it shows, however large the room or a figure is."""
    size, pictures, theme = game.manifest.size, pictures_of(game.assets), theme_of(game)
    scene, zoom = read_view(view, game.assets), min(1, LARGEST[0] / size[0], LARGEST[1] / size[1])
    shot = compose(scene, pictures, size, scene.now, face=theme.game_face, zoom=zoom)
    canvas = Image.new("RGB", [max(1, round(side * zoom)) for side in size], theme.backdrop)
    pen = ImageDraw.Draw(canvas, "RGBA")

    def seen(box: Box) -> Box:
        return Box(*(side * zoom for side in box.moved(-shot.origin[0], -shot.origin[1])))

    def paste(drawn: Drawn) -> None:
        _paste(canvas, pictures, drawn._replace(box=seen(drawn.box)))

    def write(text: str, box: Box, height: float, colour: Colour = theme.text) -> None:
        font = Font(max(1, round(height)), theme.game_face)
        line = _line(font, font.shorten(text[:LONGEST_LABEL], round(box.width)), colour)
        x, y = box.centre
        canvas.paste(line, (round(x - line.width / 2), round(y - line.height / 2)), line)

    def fill(box: Box, colour: tuple[int, ...]) -> None:
        pen.rounded_rectangle(box.corners[::2], canvas.height // 60, colour)

    def draw_figure(placed: Placed) -> None:
        box, figure = seen(placed.box), placed.figure
        if placed.drawn:
            paste(placed.drawn)
        elif placed.card:
            fill(box, (*theme.ground(placed.card), round(255 * placed.opacity)))
        text = figure.label if placed.card and figure.text is None else figure.text
        if text and placed.opacity:
            box = seen(placed.hotspot)
            write(text, box, min(box.height * 0.55, canvas.height / 18), figure.color or theme.text)

    for background in shot.backdrops:
        paste(background)
    if shot.background is None:
        write(scene.room.label, seen(layout.words_box(size)), canvas.height / 8)
    for placed in shot.placed:
        draw_figure(placed)
    for layer in shot.layers:
        if layer.panel.is_closeup:
            pen.rectangle((0, 0, *canvas.size), (*theme.background, layout.DIMMING))
        if layer.background:
            paste(layer.background)
        elif layer.box:
            fill(box := seen(layer.box), theme.panel)
            write(layer.panel.label, box._replace(height=canvas.height / 8), canvas.height / 16)
        for placed in layer.placed:
            draw_figure(placed)
    return canvas


def _paste(canvas: Image.Image, pictures: Pictures, drawn: Drawn) -> None:
    x, y, width, height = map(round, drawn.box)
    left, top, right, bottom = turned_edges((width, height), drawn.style.rotation)
    left, right = max(left, -x), min(right, canvas.width - x)
    top, bottom = max(top, -y), min(bottom, canvas.height - y)
    if width and height and left < right and top < bottom:
        edges = left, top, right, bottom
        if part := styled_part(pictures, drawn.cel, drawn.style, (width, height), edges):
            canvas.paste(part, (x + left, y + top), part)
