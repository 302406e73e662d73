"""Draws the picture that a recipe stands for, with no display."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from threading import local
from urllib.parse import unquote

from PIL import Image, ImageOps

from moonkeep.core.game import Game
from moonkeep.drawing.cache import MEGABYTE, Cache, bytes_of
from moonkeep.kinds.instead.files import Assets
from moonkeep.kinds.instead.images import check_size, load_file
from moonkeep.kinds.instead.lettering import STANDARD, Family, Style, faces_named
from moonkeep.kinds.instead.page import Mark, Page, PageLayout
from moonkeep.kinds.instead.painting import Picture, colour_of, paint
from moonkeep.kinds.instead.recipes import Recipe, Step, distrusting

BYTES_KEPT = 96 * MEGABYTE
_NOTHING = Image.new("RGBA", (1, 1))


class Renderer:
    """It keeps what it drew last, so a frame costs only the steps that are new in it."""

    def __init__(self, game: Game) -> None:
        assert isinstance(game.assets, Assets)
        self.game, self.assets = game, game.assets
        self._kept = Cache[Picture](BYTES_KEPT, bytes_of)

    @distrusting()
    def overlay(self, recipe: Recipe, steps: list[Step]) -> tuple[Picture, tuple[int, int]]:
        """What `steps` add to the screen, on a clear picture, with that picture's corner."""
        areas = [tuple(map(int, step.text.split(" ", 5)[1:5])) for step in steps]
        left, top = min(area[0] for area in areas), min(area[1] for area in areas)
        right, bottom = (max(area[axis] + area[axis + 2] for area in areas) for axis in (0, 1))
        picture = Image.new("RGBA", (right - left, bottom - top))
        for step, area in zip(steps, areas, strict=True):
            verb, _, _, *words = step.text.split(" ")
            words = [str(area[0] - left), str(area[1] - top), *words]
            source = self.render(recipe, step.sources[0]) if step.sources else None
            picture = paint("compose" if verb == "draw" else verb, picture, words, source)
        return picture, (left, top)

    @distrusting()
    def render(self, recipe: Recipe, step_at: int = -1) -> Picture:
        """The picture that a step leaves. Do not change it. Raises GameError."""
        last = step_at % len(recipe)
        # Each picture is drawn just before its first use, and let go after its last.
        uses, ready, stack, sources = Counter([last]), dict[int, Picture](), [last], {last}
        while stack:
            step = recipe[place := stack.pop()]
            if step.key in self._kept:
                ready[place] = self._kept.get(step.key, _NOTHING.copy)
                continue
            sources.update(step.sources)
            for needed in step.sources if step.previous is None else (step.previous, *step.sources):
                uses[needed] += 1
                if uses[needed] == 1:
                    stack.append(needed)
        shared = set(ready)

        def take(place: int) -> Picture:
            uses[place] -= 1
            return ready[place] if uses[place] else ready.pop(place)

        for place in sorted(uses.keys() - shared):
            step = recipe[place]
            verb, *words = step.text.split(" ")
            inputs = [take(source) for source in step.sources]
            if verb == "page":
                picture = self._page(Page.read(recipe[step.sources[0]].text), words, inputs[1:])
            elif step.previous is None:
                picture = self._begin(verb, words, inputs)
                shared.update([place] if verb == "file" else [])
            else:
                picture = take(step.previous)
                picture = (
                    picture.copy() if uses[step.previous] or step.previous in shared else picture
                )
                picture = paint(verb, picture, words, inputs[0] if inputs else None)
            ready[place] = picture
            if place in sources:
                shared.add(place)
                self._kept.get(step.key, partial(ready.__getitem__, place))
                self._kept.trim()
        return ready[last]

    def _begin(self, verb: str, words: list[str], sources: list[Picture]) -> Picture:
        if verb == "file":
            picture = load_file(self.assets, unquote(words[0])) or _NOTHING
            return picture.convert("RGB") if is_opaque(picture) else picture
        if verb == "text":
            return self._text(*words)
        if verb == "words":
            return _NOTHING
        across, down = int(words[0]), int(words[1])
        size = abs(across), abs(down)
        check_size(*size)
        if verb == "blank":
            return Image.new("RGBA", size)
        if verb == "solid":
            return Image.new(
                "RGB" if words[2].endswith("ff") else "RGBA", size, colour_of(words[2])
            )
        smoothing = Image.Resampling.BILINEAR if words[2] == "1" else Image.Resampling.NEAREST
        if verb == "scale":
            picture = sources[0].resize(size, smoothing)
            picture = ImageOps.mirror(picture) if across < 0 else picture
            return ImageOps.flip(picture) if down < 0 else picture
        turned = sources[0].convert("RGBA").rotate(float(words[3]), smoothing, expand=True)
        left, top = (turned.width - across) // 2, (turned.height - down) // 2
        return turned.crop((left, top, left + across, top + down))

    def _text(self, size: str, font: str, style: str, colour: str, escaped: str) -> Picture:
        family = Family(faces_named(self.assets, unquote(font)) or STANDARD, int(size))
        text = unquote(escaped)
        styled = Style(int(style) % 16)
        red, green, blue, _ = colour_of(colour)
        extent = family.extent(text, styled)
        check_size(*extent)
        return family.render(text, styled, (red, green, blue)).crop((0, 0, *extent))

    def _page(self, page: Page, names: list[str], sources: list[Picture]) -> Picture:
        theme, sprites = self.game.config["theme"], dict(zip(names, sources[1:], strict=True))
        screen = sources[0].crop((0, 0, int(theme["scr.w"]), int(theme["scr.h"]))).convert("RGB")
        page = replace(page, inventory=page.with_line("|"))
        spread = PageLayout(page, self.game.config, self.assets, sprites.get)
        spread.scroll_on_from(None, new_scene=True)
        _draw_marks(screen, spread.marks(set())[0])
        return screen


_of_this_thread = local()


def renderer_of(game: Game) -> Renderer:
    """A game's pictures outlive each of its VMs. The window's thread has a renderer of its own."""
    renderer: Renderer | None = getattr(_of_this_thread, "renderer", None)
    if renderer is None or renderer.game is not game:
        renderer = _of_this_thread.renderer = Renderer(game)
    return renderer


def is_opaque(picture: Picture) -> bool:
    return picture.mode == "RGB" or picture.getchannel("A").getextrema()[0] == 255


def _draw_marks(screen: Picture, marks: Iterable[Mark]) -> None:
    for image, box, clip in marks:
        left, top = max(box.x, clip.x, 0), max(box.y, clip.y, 0)
        right = min(box.x + box.width, clip.x + clip.width, screen.width)
        bottom = min(box.y + box.height, clip.y + clip.height, screen.height)
        if left >= right or top >= bottom:
            continue
        across, down = image.width / box.width, image.height / box.height
        edges = left - box.x, top - box.y, right - box.x, bottom - box.y
        part = edges[0] * across, edges[1] * down, edges[2] * across, edges[3] * down
        part = part[0], part[1], min(part[2], image.width), min(part[3], image.height)
        shown = image.resize((right - left, bottom - top), Image.Resampling.BILINEAR, part)
        screen.paste(shown, (left, top), shown if shown.mode == "RGBA" else None)
