"""The scene as a still picture, for a save."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from PIL import Image, ImageDraw

from moonkeep.core.game import Game
from moonkeep.core.screenshot import LARGEST
from moonkeep.drawing.pictures import pictures_of, scaled_part
from moonkeep.drawing.theme import theme_of
from moonkeep.drawing.typesetting import Font
from moonkeep.kinds.kit import layout
from moonkeep.kinds.kit.geometry import Box
from moonkeep.kinds.kit.reading import read_view
from moonkeep.kinds.kit.shot import compose

LONGEST_LABEL = 100

_line = lru_cache(maxsize=256)(Font.render)


def draw(game: Game, view: Mapping[str, Any]) -> Image.Image:
    """With no fade or speech. It costs what it shows, however large the room or a figure is."""
    size, pictures, theme = game.manifest.size, pictures_of(game.assets), theme_of(game)
    scene, zoom = read_view(view), min(1, LARGEST[0] / size[0], LARGEST[1] / size[1])
    shot = compose(scene, pictures, size, scene.now)
    canvas = Image.new("RGB", [max(1, round(side * zoom)) for side in size], layout.BACKDROP)

    def seen(box: Box) -> Box:
        return Box(*(side * zoom for side in box._replace(x=box.x - round(shot.camera))))

    def write(text: str, box: Box, height: float) -> None:
        font = Font(max(1, round(height)), theme.game_face)
        line = _line(font, font.shorten(text[:LONGEST_LABEL], round(box.width)), theme.text)
        x, y = box.centre
        canvas.paste(line, (round(x - line.width / 2), round(y - line.height / 2)), line)

    if shot.background and (background := pictures.get(shot.background)):
        _paste(canvas, background, seen(Box(0, 0, *background.size)))
    else:
        write(scene.room.label, seen(layout.words_box(size)), canvas.height / 8)
    for placed in shot.placed:
        box = seen(placed.box)
        if placed.cel and (picture := pictures.get(placed.cel)):
            _paste(canvas, picture, box)
        elif placed.card:
            corners = box.x, box.y, box.x + box.width, box.y + box.height
            ImageDraw.Draw(canvas).rounded_rectangle(corners, canvas.height // 60, placed.card)
            write(placed.figure.label, box, min(box.height * 0.55, canvas.height / 18))
    return canvas


def _paste(canvas: Image.Image, picture: Image.Image, box: Box) -> None:
    x, y, width, height = map(round, box)
    left, right = max(0, -x), min(width, canvas.width - x)
    top, bottom = max(0, -y), min(height, canvas.height - y)
    if left < right and top < bottom:
        part = scaled_part(picture, (width, height), (left, top, right, bottom))
        canvas.paste(part, (x + left, y + top), part)
