"""Sets that grow until every rule about them holds."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from typing import Any


class Cell:
    """All that a variable, a field or an expression may ever hold, in the order found."""

    __slots__ = ("_rules", "_values")

    def __init__(self) -> None:
        self._values: dict[Any, None] = {}
        self._rules: list[Callable[[Any], object]] = []

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


class Cells:
    def __init__(self) -> None:
        self._named: dict[Hashable, Cell] = defaultdict(Cell)
        self._links: set[tuple[Cell, Cell]] = set()
        self._due: deque[tuple[Callable[[Any], object], Any]] = deque()

    def __getitem__(self, name: Hashable) -> Cell:
        return self._named[name]

    def holding(self, value: Hashable) -> Cell:
        self.add(cell := Cell(), value)
        return cell

    def add(self, cell: Cell, value: Hashable) -> None:
        if value not in cell._values:
            cell._values[value] = None
            self._due += ((rule, value) for rule in cell._rules)

    def each(self, cell: Cell, rule: Callable[[Any], object]) -> None:
        """`settle` gives the rule every value that the cell has or gains."""
        cell._rules.append(rule)
        self._due += ((rule, value) for value in cell)

    def link(self, source: Cell, target: Cell) -> None:
        if (source, target) not in self._links:
            self._links.add((source, target))
            self.each(source, lambda value: self.add(target, value))

    def union(self, *sources: Cell) -> Cell:
        target = Cell()
        for source in sources:
            self.link(source, target)
        return target

    def settle(self) -> None:
        while self._due:
            rule, value = self._due.popleft()
            rule(value)
