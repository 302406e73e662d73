"""A game's Lua files, for the lines that its VM cannot name."""

from collections.abc import Iterable, Iterator

from moonkeep.core import source as lua
from moonkeep.core.game import Game
from moonkeep.core.source import Node, Source
from moonkeep.tools.check.report import Place


def place_of(source: Source, node: Node) -> Place:
    return Place(source.name, lua.line(node))


class Sources:
    """The files that a game is known to run."""

    def __init__(self, game: Game) -> None:
        self._folder = game.folders["game"]
        self._sources: dict[str, Source] = {}

    def __iter__(self) -> Iterator[Source]:
        return iter(list(self._sources.values()))

    def __getitem__(self, name: str) -> Source:
        if name not in self._sources:
            self._sources[name] = Source(self._folder.read(name) or b"", name)
        return self._sources[name]

    def assignments(self) -> Iterator[lua.Assignment]:
        return (assignment for source in self for assignment in source.assignments)

    def strings(self) -> set[str | None]:
        return {lua.string(node) for source in self for node in source.nodes("string")}

    def next_string(self, after: Place, text: str) -> Place:
        """The first line from `after` on that has this string, or else `after`."""
        strings = self[after.file].nodes("string")
        return _first_from(after, (node for node in strings if lua.string(node) == text))

    def next_field(self, after: Place, key: str) -> Place:
        """The first line from `after` on that gives this field a value, or else `after`."""
        source = self[after.file]
        given = [*source.nodes("field"), *(it.target for it in source.assignments)]
        found = [node for node in given if lua.key(node) == key]
        return _first_from(after, found) if found else self.next_string(after, key)

    def declaration(self, user: Place, name: str) -> Place:
        """The line that declares a local, from the place of a function that uses it."""
        source = self[user.file]
        places = [place_of(source, node) for node in source.declarations(name)]
        return max((it for it in places if it <= user), default=min(places, default=user))


def _first_from(start: Place, nodes: Iterable[Node]) -> Place:
    places = (Place(start.file, lua.line(node)) for node in nodes)
    return min((place for place in places if place >= start), default=start)
