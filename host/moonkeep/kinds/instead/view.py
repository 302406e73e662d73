"""The INSTEAD driver's view, typed. lua/moonkeep/instead/markup.lua makes the paragraphs."""

import re
from dataclasses import dataclass
from typing import Any, Literal

Align = Literal["left", "center", "right"]


@dataclass(frozen=True)
class Span:
    """Words in one style, an image, or a tab stop."""

    text: str = ""
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False
    unbroken: bool = False
    link: int | None = None
    image: str | None = None
    tab: int | None = None
    """Where what follows stands: in INSTEAD's pixels, or in hundredths of the width."""
    percent: bool = False
    side: Align | None = None
    """The side that an image floats to, or the edge of the next word that a tab stop holds."""


@dataclass(frozen=True)
class Paragraph:
    spans: tuple[Span, ...]
    align: Align = "left"

    @property
    def words(self) -> str:
        return "".join(span.text for span in self.spans)

    @property
    def link(self) -> int | None:
        """The first."""
        return next((span.link for span in self.spans if span.link), None)


Text = tuple[Paragraph, ...]


@dataclass(frozen=True)
class Link:
    label: str
    kind: Literal["object", "item", "menu", "way"]
    """An item can be used on an object or on another item."""


@dataclass(frozen=True)
class Passage:
    """What one move printed."""

    text: Text
    typed: str | None = None


@dataclass(frozen=True)
class View:
    title: str
    picture: str | None
    passages: tuple[Passage, ...]
    """One, unless commands are typed. Only the last has links."""
    ways: Text
    inventory: Text
    links: dict[int, Link]
    moves: int
    takes_typing: bool
    takes_keys: bool
    takes_clicks: bool
    music: str | None
    music_plays: int
    """0 is for ever."""
    endless_sounds: frozenset[str]

    @property
    def phrases(self) -> dict[str, int]:
        """The links of a dialogue's numbered lines, by the number that the game shows."""
        lines = (line for passage in self.passages[-1:] for line in passage.text)
        starts = ((re.match(r"\s*(\d)\b", line.words), line.link) for line in lines)
        return {start[1]: link for start, link in starts if start and link}


def read_view(view: dict[str, Any]) -> View:
    return View(
        title=view["title"],
        picture=view.get("picture"),
        passages=tuple(Passage(_text(p["text"]), p.get("typed")) for p in view["passages"]),
        ways=_text(view["ways"]),
        inventory=_text(view["inventory"]),
        links={number: Link(**link) for number, link in enumerate(view["links"], start=1)},
        moves=view["moves"],
        takes_typing=view["takes_typing"],
        takes_keys=view["takes_keys"],
        takes_clicks=view["takes_clicks"],
        music=view.get("music"),
        music_plays=view["music_plays"],
        endless_sounds=frozenset(view["endless_sounds"]),
    )


def _text(paragraphs: list[dict[str, Any]]) -> Text:
    return tuple(
        Paragraph(tuple(Span(**span) for span in paragraph["spans"]), paragraph["align"])
        for paragraph in paragraphs
    )
