"""The states that a search found, and the moves between them."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from moonkeep.tools.solve.abstraction import Key, told_apart
from moonkeep.tools.solve.run import Due, Move, Run, State
from moonkeep.tools.solve.values import MOST_VALUES

Remark = tuple[str, str]


@dataclass(eq=False)
class Node:
    """Stands for every state with its key that has no more time left. Play really reached it."""

    state: State
    key: Key
    parent: "Node | None" = None
    arrival: Run | None = None
    edges: "list[Edge]" = field(default_factory=list)
    hopes: list[tuple[str, Key]] = field(default_factory=list)
    """Where its moves would lead if a counter were far higher than in `state`."""
    remarks: set[Remark] = field(default_factory=set)

    def path(self) -> list[Run]:
        """The fewest moves that lead here."""
        runs, node = [], self
        while node.parent and node.arrival:
            runs.append(node.arrival)
            node = node.parent
        return runs[::-1]


@dataclass(frozen=True, eq=False)
class Edge:
    source: Node
    move: Move
    throw: tuple[float, ...]
    target: Node


class Graph:
    def __init__(self, root: Node) -> None:
        self.root = root
        self.nodes = [root]
        """Nearest the start first."""
        self.marks: set[str] = set()
        self._by_key: dict[Key, list[Node]] = {}

    def add(self, node: Node) -> Node:
        self.nodes.append(node)
        self._by_key.setdefault(node.key, []).append(node)
        return node

    def find(self, key: Key, due: tuple[Due, ...] = ()) -> Node | None:
        """A node that can do all that this state can, because it may always wait first."""
        wanted = told_apart(due)
        for node in self._by_key.get(key, ()):
            if all(
                has.ms >= it.ms for has, it in zip(told_apart(node.state.due), wanted, strict=False)
            ):
                return node
        return None

    def most_varied(self) -> str | None:
        """The cell that does most to multiply the states, if one stands out."""
        values = Counter(cell for cell, _ in {item for it in self.nodes for item in it.key.view})
        return next((cell for cell, count in values.most_common(1) if count > MOST_VALUES), None)

    def edges(self) -> Iterable[Edge]:
        return (edge for node in self.nodes for edge in node.edges)


def reach(sources: Iterable[Node], neighbours: Callable[[Node], Iterable[Node]]) -> set[Node]:
    found = set(sources)
    waiting = list(found)
    while waiting:
        for node in neighbours(waiting.pop()):
            if node not in found:
                found.add(node)
                waiting.append(node)
    return found
