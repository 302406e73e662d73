"""Arranges a page by its theme: the title, the picture, the exits, the story and the inventory."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self
from urllib.parse import unquote

from PIL import Image

from moonkeep.core.errors import GameError
from moonkeep.drawing.fonts import language_of
from moonkeep.drawing.lines import language_shown
from moonkeep.drawing.theme import Colour
from moonkeep.kinds.instead.blocks import Block, Word
from moonkeep.kinds.instead.files import Assets
from moonkeep.kinds.instead.images import Sprites, load_animation, load_image
from moonkeep.kinds.instead.layout import Setting, Size, lay_out
from moonkeep.kinds.instead.lettering import STANDARD, Family, faces_named
from moonkeep.kinds.instead.theme import Box, Theme

LOOK = 0
"""The number of the title's link."""
_SCENE = "\0scene"


@dataclass(frozen=True)
class Page:
    """Its text has INSTEAD's tags, with each link's number for its target."""

    heading: str
    text: str
    ways: str
    inventory: str
    theme: dict[str, str]
    """What the game has changed since theme.ini."""
    picture: str | None = None
    prompt: str | None = None
    """A parser's, which begins the inventory."""

    @classmethod
    def read(cls, step: str) -> Self:
        """From the text of a recipe's "words" step."""
        fields = json.loads(unquote(step.partition(" ")[2]))
        return cls(**fields["words"], theme=fields["theme"])

    def with_line(self, line: str) -> str:
        """The inventory, after a parser's prompt and what has been typed at it."""
        return (
            self.inventory
            if self.prompt is None
            else f"<b>{self.prompt}</b>{line}\n{self.inventory}"
        )


class Mark(NamedTuple):
    """A picture to draw, stretched to `box`, and showing only inside `clip`."""

    image: Image.Image
    box: Box
    clip: Box


@dataclass
class Pane:
    box: Box
    block: Block
    family: Family
    part: str
    """The theme's prefix for it: "win" or "inv"."""
    scroll: int = 0
    height: int = field(init=False)

    def __post_init__(self) -> None:
        self.height = self.block.height

    def scroll_to(self, offset: float) -> None:
        self.scroll = max(0, min(int(offset), self.height - self.box.height))

    def box_of(self, word: Word) -> Box:
        return Box(self.box.x + word.x, self.box.y + word.y - self.scroll, word.width, word.height)

    def link_at(self, point: tuple[int, int]) -> int | None:
        if not self.box.holds(point):
            return None
        x, y = point[0] - self.box.x, point[1] - self.box.y + self.scroll
        for word in self.block.floats:
            if self.box_of(word).holds(point):
                return word.link
        for line in (line for line in self.block.lines if 0 <= y - line.y < line.height):
            # The spaces inside a link belong to it.
            for word, after in zip(line.words, [*line.words[1:], None], strict=False):
                reach = [word, after] if after and after.link == word.link else [word]
                if min(w.x for w in reach) <= x < max(w.x + w.width for w in reach):
                    return word.link
        return None


class PageLayout:
    """A page as it is laid out at one scale. `config` is the game's."""

    def __init__(
        self,
        page: Page,
        config: Mapping[str, Any],
        assets: Assets,
        sprites: Sprites,
        scale: float = 1,
        text_size: float = 1,
    ) -> None:
        self.page, self.sprites, self._assets, self._text_size = page, sprites, assets, text_size
        self.theme = theme = Theme(config["theme"] | page.theme, scale)
        self.problems: list[str] = []
        self._right_to_left = config["right_to_left"]
        self._language = language_of(page.heading + page.text + page.inventory, language_shown())
        self._picture_size, self._picture_box = self._fitted_picture(), Box(0, 0, 0, 0)
        window, mode = theme.box("win"), theme["scr.gfx.mode"]
        spacing = int(theme.length("win.fnt.size") * float(theme["win.fnt.height"]) / 2)
        heading = self._pane(f"<a:{LOOK}>{page.heading}</a>", window, "win", "center")
        top = window.y + (_full_height(heading) + spacing if page.heading else 0)
        bottom, ways_last = window.y + window.height, theme["win.ways.mode"] == "bottom"
        text, self.panes = page.text, [heading]
        if mode == "embedded":
            text = self._embedded(ways_last)
        else:
            ways = self._pane(page.ways.removesuffix("\n"), window, "win", "center")
            height = _full_height(ways)
            self._picture_box = self._place_picture(top)
            if self._picture_size and not mode.startswith("float"):
                top += self._picture_size[1] + (spacing if ways_last or not height else 0)
            ways.box = window._replace(y=bottom - height if ways_last else top, height=height)
            top, bottom = (top, bottom - height) if ways_last else (top + height, bottom)
            self.panes.append(ways)
        heading.box = window._replace(height=_full_height(heading))
        inventory, align = page.inventory, theme["inv.mode"].rpartition("-")[2]
        if align == "disabled" and page.prompt is not None:
            text += inventory
        box = window._replace(y=top, height=bottom - top)
        self.story = self._pane(text, box, "win", theme["win.align"])
        self.inventory = self._pane(
            inventory * (align != "disabled"), theme.box("inv"), "inv", align
        )
        self.panes += [self.story, self.inventory]

    def scroll_on_from(self, before: "PageLayout | None", new_scene: bool) -> None:
        """Scrolls the story to what is new in it, in the way that the theme asks for."""
        story, mode = self.story, int(self.theme["win.scroll.mode"])
        if before:
            self.inventory.scroll_to(before.inventory.scroll)
            if before.page.text == self.page.text and not new_scene:
                return story.scroll_to(before.story.scroll * self.theme.scale / before.theme.scale)
        offset, line = before.story.scroll if before and not new_scene else 0, story.block.anchor
        if before and not new_scene and not line:
            pairs = zip(story.block.lines, before.story.block.lines, strict=False)
            line = next((new for new, old in pairs if new.words != old.words), None)
        is_shown = line and offset <= line.y <= offset + story.box.height - line.height
        if line and not (mode == 2 and is_shown):
            offset = line.y
        return story.scroll_to({0: 0, 3: story.height}.get(mode, offset))

    def link_at(self, point: tuple[int, int]) -> int | None:
        under = (pane.link_at(point) for pane in self.panes)
        return next((link for link in under if link is not None), None)

    def spot_in_picture(self, point: tuple[int, int]) -> tuple[int, int] | None:
        """In the picture's own pixels."""
        box, image = self._picture_box, self._image(self.page.picture or "")
        if words := [word for word in self.story.block.words if word.image == _SCENE]:
            box = self.story.box_of(words[0])
        if not (image and box.holds(point)):
            return None
        across, down = (point[0] - box.x + 0.5) / box.width, (point[1] - box.y + 0.5) / box.height
        return int(across * image.width), int(down * image.height)

    def arrows(self) -> Iterator[tuple[Pane, int, Mark]]:
        """Each that shows, with its pane and the way that it scrolls that."""
        theme = self.theme
        for pane in (self.story, self.inventory):
            box, x = pane.box, pane.box.x + pane.box.width + theme.length("scr.gfx.pad")
            more = {"up": pane.scroll > 0, "down": pane.height - pane.scroll > box.height}
            for way, step in (("up", -1), ("down", 1)):
                name = theme[f"{pane.part}.gfx.{way}"]
                size = self._size_of(name) or (0, 0)
                own_x, own_y = (theme.length(f"{pane.part}.{way}.{axis}") for axis in "xy")
                x = x if own_x == -1 else own_x
                y = own_y if own_y != -1 else box.y + (box.height - size[1]) * (step > 0)
                if more[way] and (image := self._image(name)):
                    yield pane, step, Mark(image, Box(x, y, *size), Box(x, y, *size))

    def menu_button(self) -> Mark | None:
        name = self.theme["menu.gfx.button"]
        if not (image := self._image(name)):
            return None
        x, y = (self.theme.length(f"menu.button.{axis}") for axis in "xy")
        box = Box(x, y, *self._size_of(name) or (0, 0))
        return Mark(image, box, box)

    def marks(self, lit: set[int], ms: float = 0) -> tuple[list[Mark], float | None]:
        """All there is to draw at `ms` on the page, and the milliseconds until a GIF moves on."""
        marks, waits = list[Mark](), list[float]()

        def frame(name: str) -> Image.Image | None:
            name = self.page.picture or "" if name == _SCENE else name
            if not (animation := load_animation(self._assets, name)):
                return self._image(name)
            image, wait = animation.at(ms)
            waits.extend([] if wait is None else [wait])
            return image

        if self._picture_box.width and (picture := frame(_SCENE)):
            marks.append(Mark(picture, self._picture_box, self._picture_box))
        for pane in self.panes:
            inks, top, clip = self._inks(pane), pane.scroll, _widened(pane.box, pane.family.size)
            for word in pane.block.words:
                if word.y + word.height <= top or word.y >= top + pane.box.height:
                    continue
                box = pane.box_of(word)
                if word.image and (image := frame(word.image)):
                    marks.append(Mark(image, box, pane.box))
                elif word.text:
                    ink = inks[0 if word.link is None else 1 + (word.link in lit)]
                    image = pane.family.render(word.text, word.style, ink)
                    marks.append(Mark(image, Box(box.x, box.y, *image.size), clip))
        marks += [mark for _, _, mark in self.arrows()]
        return marks + [mark for mark in [self.menu_button()] if mark], min(waits, default=None)

    def _inks(self, pane: Pane) -> list[Colour]:
        return [self.theme.colour(f"{pane.part}.col.{ink}") for ink in ("fg", "link", "alink")]

    def _pane(self, text: str, box: Box, part: str, align: str) -> Pane:
        theme = self.theme
        faces = faces_named(self._assets, theme[f"{part}.fnt.name"]) or STANDARD
        points = max(1, int(theme.length(f"{part}.fnt.size") * self._text_size))
        family = Family(faces, points, self._language)
        spacing, size = float(theme[f"{part}.fnt.height"]), (box.width, box.height)
        setting = Setting(family, spacing, align, size, theme.scale, self._right_to_left)
        return Pane(box, lay_out(text, setting, self._size_of), family, part)

    def _embedded(self, ways_last: bool) -> str:
        page, picture = self.page, f"<c><g:{_SCENE}></c>\n" if self._picture_size else ""
        ways = page.ways.removesuffix("\n")
        if ways_last:
            return f"{picture}{picture[-1:]}{page.text}\n{ways}"
        return picture + (ways + "\n" if ways else picture[-1:]) + page.text

    def _image(self, name: str) -> Image.Image | None:
        try:
            return load_image(self._assets, name, self.sprites) if name else None
        except GameError as error:
            self.problems.append(str(error))
            return None

    def _size_of(self, name: str) -> Size | None:
        if name == _SCENE:
            return self._picture_size
        image, scale = self._image(name), self.theme.scale
        if image is None:
            return None
        return max(1, round(image.width * scale)), max(1, round(image.height * scale))

    def _fitted_picture(self) -> Size | None:
        theme, name = self.theme, self.page.picture or ""
        size = self._size_of(name)
        if not size or name.startswith("spr:"):
            return size
        width = theme.length("scr.gfx.w" if theme["scr.gfx.mode"].startswith("float") else "win.w")
        limits = zip((width, theme.length("scr.gfx.h")), size, strict=True)
        room = [side if most == -1 else most for most, side in limits]
        if size[0] <= room[0] and size[1] <= room[1]:
            return size
        zoom = min((room[0] - 2) / size[0], (room[1] - 2) / size[1])
        return max(1, round(size[0] * zoom)), max(1, round(size[1] * zoom))

    def _place_picture(self, top: int) -> Box:
        (width, height), mode = self._picture_size or (0, 0), self.theme["scr.gfx.mode"]
        if not mode.startswith("float"):
            window = self.theme.box("win")
            return Box(window.x + int((window.width - width) / 2), top, width, height)
        area = self.theme.box("scr.gfx")
        across = 0 if "left" in mode else 1 if "right" in mode else 0.5
        down = 0 if mode == "float" or "top" in mode else 1 if "bottom" in mode else 0.5
        x, y = int((area.width - width) * across), int((area.height - height) * down)
        return Box(area.x + x, area.y + y, width, height)


def _full_height(pane: Pane) -> int:
    last = pane.block.lines[-1]
    return last.y + last.height


def _widened(box: Box, margin: int) -> Box:
    """A slanted letter may lean out of its pane."""
    return box._replace(x=box.x - margin, width=box.width + 2 * margin)
