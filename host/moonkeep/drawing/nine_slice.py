"""Draws a theme's pictures at any size."""

from itertools import pairwise, product

from PIL import Image

from moonkeep.drawing.theme import NineSlice, Picture

Size = tuple[int, int]

# From this zoom up, a picture is taken for pixel art.
CRISP = 2
# A middle this small is one flat colour at any distance, and would be slow to repeat.
_SMALLEST_TILE = 4


def zoomed(picture: Picture, zoom: float) -> Image.Image:
    width, height = (max(1, round(side * zoom)) for side in picture.image.size)
    return _resized(picture.image, (width, height), zoom)


def zoom_within(wanted: float, most: float) -> float:
    """Pixel art keeps to whole zooms."""
    zoom = min(wanted, most)
    return int(zoom) if wanted >= CRISP and zoom >= 1 else zoom


def stretched(frame: NineSlice, size: Size, zoom: float) -> Image.Image:
    """Its borders at `zoom`, which must leave room for them in `size`."""
    (left, top, right, bottom), source = frame.border, frame.image
    near_x, near_y, far_x, far_y = (round(side * zoom) for side in frame.border)
    columns = zip(
        pairwise((0, left, source.width - right, source.width)),
        pairwise((0, near_x, size[0] - far_x, size[0])),
        strict=True,
    )
    rows = zip(
        pairwise((0, top, source.height - bottom, source.height)),
        pairwise((0, near_y, size[1] - far_y, size[1])),
        strict=True,
    )
    whole = Image.new("RGBA", size)
    if frame.is_hollow:
        behind = near_x // 2, near_y // 2, size[0] - far_x // 2, size[1] - far_y // 2
        whole.paste((*frame.ground, 255), behind)
    for (column, (xs, to_xs)), (row, (ys, to_ys)) in product(enumerate(columns), enumerate(rows)):
        space = to_xs[1] - to_xs[0], to_ys[1] - to_ys[0]
        if min(space) > 0:
            piece = source.crop((xs[0], ys[0], xs[1], ys[1]))
            across = _step(piece.width * zoom, space[0], frame.tile and column == 1)
            down = _step(piece.height * zoom, space[1], frame.tile and row == 1)
            tiled = _repeated(_resized(piece, (across, down), zoom), space)
            whole.alpha_composite(tiled, (to_xs[0], to_ys[0]))
    return whole


def _step(natural: float, space: int, repeats: bool) -> int:
    return max(_SMALLEST_TILE, round(natural)) if repeats else space


def _repeated(tile: Image.Image, size: Size) -> Image.Image:
    strip, whole = Image.new("RGBA", (size[0], tile.height)), Image.new("RGBA", size)
    for x in range(0, size[0], tile.width):
        strip.paste(tile, (x, 0))
    for y in range(0, size[1], tile.height):
        whole.paste(strip, (0, y))
    return whole


def _resized(image: Image.Image, size: Size, zoom: float) -> Image.Image:
    is_crisp = zoom >= CRISP or zoom == 1
    return image.resize(size, Image.Resampling.NEAREST if is_crisp else Image.Resampling.HAMMING)
