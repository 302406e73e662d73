"""An INSTEAD theme: the keys of theme.ini, with their values as `theme.get` gives them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from PIL import ImageColor

from moonkeep.drawing.theme import Colour
from moonkeep.kinds.instead.files import THEMES, Assets

SCREEN_SIDES = range(16, 4097)
LONGEST = 2**15

# What INSTEAD's standard theme comes to where that is not installed, without its pictures.
_DEFAULTS = """
    scr.w=800 scr.h=600 scr.gfx.scalable=1 scr.col.bg=white scr.gfx.mode=embedded scr.gfx.pad=16
    scr.gfx.x=0 scr.gfx.y=0 scr.gfx.w=0 scr.gfx.h=-1 scr.gfx.cursor.x=0 scr.gfx.cursor.y=0
    win.x=48 win.y=8 win.w=500 win.h=568 win.align=justify win.ways.mode=top win.scroll.mode=2
    win.fnt.size=16 win.fnt.height=1 win.col.fg=black win.col.link=#b02c00 win.col.alink=#606060
    win.up.x=-1 win.up.y=-1 win.down.x=-1 win.down.y=-1
    inv.x=620 inv.y=8 inv.w=144 inv.h=564 inv.mode=vertical inv.fnt.size=16 inv.fnt.height=1
    inv.col.fg=black inv.col.link=#b02c00 inv.col.alink=#606060
    inv.up.x=-1 inv.up.y=-1 inv.down.x=-1 inv.down.y=-1
    menu.bw=1 menu.col.alpha=220 menu.fnt.size=15 menu.fnt.height=1 menu.button.x=0 menu.button.y=0
    menu.col.bg=white menu.col.fg=black menu.col.link=blue menu.col.alink=red menu.col.border=black
    win.fnt.name=sans.ttf inv.fnt.name=sans.ttf menu.fnt.name=sans.ttf
"""
DEFAULT_FONT = "sans.ttf"
_PLAIN = dict(pair.split("=") for pair in _DEFAULTS.split())
_FILE_KEYS = re.compile(
    r"scr\.gfx\.(bg|icon|cursor\.(normal|use))|(win|inv)\.gfx\.(up|down)|menu\.gfx\.button"
    r"|snd\.click|(win|inv|menu)\.fnt\.name"
)
_ALIASES = {
    "scr.gfx.use": "scr.gfx.cursor.use",
    "win.gfx.h": "scr.gfx.h",
    "inv.horiz": "inv.mode",
    "menu.buttonx": "menu.button.x",
    "menu.buttony": "menu.button.y",
}
_CHOICES = {
    "scr.gfx.mode": r"fixed|embedded|direct|float(-(top|middle|bottom|left|right|center))*",
    "inv.mode": r"disabled|(vertical|horizontal)-(left|right|center)",
    "win.align": r"left|right|center|justify",
    "win.ways.mode": r"top|bottom",
}
_INVENTORY_MODES = {
    "-1": "disabled",
    "0": "vertical-left",
    "1": "horizontal-center",
    "vertical": "vertical-left",
    "horizontal": "horizontal-center",
}
_MADE_PICTURES = ("blank:", "box:", "spr:")


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def holds(self, point: tuple[int, int]) -> bool:
        return 0 <= point[0] - self.x < self.width and 0 <= point[1] - self.y < self.height


class Theme:
    """Lengths come multiplied by `scale`."""

    def __init__(self, values: Mapping[str, str], scale: float = 1) -> None:
        self._values, self.scale = values, scale

    def __getitem__(self, key: str) -> str:
        return self._values.get(key, "")

    def length(self, key: str) -> int:
        """-1 stays, since it leaves the matter to the engine."""
        length = int(self[key])
        return -1 if length == -1 else int(length * self.scale)

    def box(self, prefix: str) -> Box:
        return Box(*(self.length(f"{prefix}.{part}") for part in "xywh"))

    def colour(self, key: str) -> Colour:
        return read_colour(self[key]) or (0, 0, 0)


def read_colour(text: str) -> Colour | None:
    text = text.strip()
    if re.fullmatch(r"#([0-9a-fA-F]{3}){1,4}", text):
        step = len(text) // 3
        # INSTEAD reads "#f80" as "#0f0800".
        red, green, blue = (text[at : at + step][:2] for at in range(1, len(text), step))
        return int(red, 16), int(green, 16), int(blue, 16)
    return ImageColor.getrgb(text)[:3] if text.lower() in ImageColor.colormap else None


def normalise(key: str, value: str) -> tuple[str, str] | None:
    """None if INSTEAD would refuse the key or its value."""
    key, value = _ALIASES.get(key.strip(), key.strip()), value.strip()
    number = re.match(r"[-+]?\d{1,9}(\.\d*)?|\.\d+", value)
    if _FILE_KEYS.fullmatch(key):
        return key, value.replace("\\", "/")
    if key in _CHOICES:
        value = _INVENTORY_MODES.get(value, value) if key == "inv.mode" else value
        return (key, value) if re.fullmatch(_CHOICES[key], value) else None
    if key in _PLAIN and ".col." in key and key != "menu.col.alpha":
        colour = read_colour(value)
        return colour and (key, f"#{bytes(colour).hex()}")
    if key not in _PLAIN or not number:
        return None
    amount = max(-LONGEST, min(float(number[0]), LONGEST))
    if key in ("scr.w", "scr.h") and int(amount) not in SCREEN_SIDES:
        return None
    return key, f"{amount:f}" if key.endswith("fnt.height") else str(int(amount))


def read_theme(assets: Assets) -> tuple[str, dict[str, str]]:
    """The name of the theme that a game starts with, as `theme.name` gives it, and its values."""
    values = dict(filter(None, (normalise(*pair) for pair in _PLAIN.items())))
    _read(assets, f"{THEMES}default/", values)
    own = [name for name in assets.names_in("themes") if assets.file(f"themes/{name}/theme.ini")]
    if own:
        name = next((name for name in own if name.lower() == "default"), own[0])
        _read(assets, f"themes/{name}/", values)
        return f".{name}", values
    _read(assets, "", values)
    return "." if assets.file("theme.ini") else "default", values


def _read(
    assets: Assets, folder: str, values: dict[str, str], within: tuple[str, ...] = ()
) -> None:
    text = (assets.read(folder + "theme.ini") or b"").decode("utf-8-sig", errors="replace")
    for line in re.sub(r"\\\r?\n", "", text).splitlines():
        key, equals, value = re.split(r"(?<!\\);", line)[0].partition("=")
        key, value = next(iter(key.split()), ""), value.strip().replace("\\;", ";")
        if key == "include" and value.lower() != "default":
            places = (f"themes/{value}/", f"{THEMES}{value}/")
            others = (place for place in places if place not in (folder, *within))
            if other := next((place for place in others if assets.file(place + "theme.ini")), None):
                _read(assets, other, values, (folder, *within))
        elif equals and (pair := normalise(key, value)):
            key, value = pair
            is_file = _FILE_KEYS.fullmatch(key) and value and not value.startswith(_MADE_PICTURES)
            values[key] = folder + value if is_file else value
