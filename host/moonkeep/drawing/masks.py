"""Which pixels of a picture count: those that are painted, or that are not of one colour."""

from PIL import Image, ImageChops

# A JPEG's black is not quite black.
DARKEST_PAINT = 32


def painted(mask: Image.Image) -> Image.Image:
    """Its alpha, which is also 0 wherever it is black."""
    return _alpha_where(mask, mask, DARKEST_PAINT)


def make_transparent(picture: Image.Image, colour: tuple[int, ...]) -> Image.Image:
    """Clears every pixel of that colour, in place."""
    unlike = ImageChops.difference(picture.convert("RGB"), Image.new("RGB", picture.size, colour))
    picture.putalpha(_alpha_where(picture, unlike, 1))
    return picture


def _alpha_where(picture: Image.Image, levels: Image.Image, least: int) -> Image.Image:
    red, green, blue, *_ = levels.split()
    brightest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    kept = brightest.point([0] * least + [255] * (256 - least))
    return ImageChops.darker(kept, picture.getchannel("A"))
