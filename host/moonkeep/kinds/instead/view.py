"""The INSTEAD driver's view, typed. lua/moonkeep/instead/view.lua makes it."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

Taken = Literal["key", "click", "every click", "text", "event", "pointer", "typing"]


@dataclass(frozen=True)
class Link:
    label: str
    kind: Literal["object", "item", "menu", "way"]
    """An item can be used on an object or on another item."""


@dataclass(frozen=True)
class Play:
    """Of a track or a sound."""

    file: str
    plays: int
    """0 is for ever."""
    serial: int


@dataclass(frozen=True)
class Channel:
    number: int
    play: Play | None
    fade: int | None
    """Milliseconds, once the game has stopped it."""
    pan: tuple[int, int]


class Completion(NamedTuple):
    line: str
    words: list[str]
    """Those that could come next."""


class Cursors(NamedTuple):
    """Two recipes, and their hot spot."""

    plain: str
    holding: str
    x: int
    y: int


@dataclass(frozen=True)
class View:
    title: str
    links: dict[int, Link]
    screen: str
    """Its recipe."""
    direct: bool
    moves: int
    scenes: int
    fades: int
    """This and the two before it count up."""
    fade_steps: int
    takes: list[Taken]
    keys_down: list[str]
    typed: list[str]
    click_sound: str | None
    music: Play | None
    music_fades: list[int]
    """Milliseconds out, and in."""
    volume: int
    channels: list[Channel]
    picture: str | None
    declined: int | None
    completion: Completion | None
    cursors: Cursors | None
    """None while the game hides the pointer."""


def read_view(view: dict[str, Any]) -> View:
    music, completion, cursors = map(view.get, ("music", "completion", "cursors"))
    typed: dict[str, Any] = {
        "links": {number: Link(**link) for number, link in enumerate(view["links"], start=1)},
        "channels": [_channel(**channel) for channel in view["channels"]],
        "music": music and Play(**music),
        "completion": completion and Completion(completion["line"], list(completion["words"])),
        "cursors": cursors and Cursors(*cursors),
    }
    absent: dict[str, Any] = dict.fromkeys(("picture", "declined", "click_sound"))
    return View(**absent | view | typed)


def _channel(
    number: int, fade: int | None = None, pan: tuple[int, int] = (255, 255), **play: Any
) -> Channel:
    return Channel(number, Play(**play) if play else None, fade, (pan[0], pan[1]))
