"""What each move did, so that it need not be played again where all that it touches is the same."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from moonkeep.tools.solve.abstraction import Key, View
from moonkeep.tools.solve.graph import Node, Remark
from moonkeep.tools.solve.run import EVE_MS, Due, Move, is_prefix, sooner


class Footprint:
    """The cells that a move depends on or writes."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = frozenset(names)
        self._prefixes = tuple(filter(is_prefix, self.names))

    def within(self, view: View) -> View:
        return frozenset(
            item for item in view if item[0] in self.names or item[0].startswith(self._prefixes)
        )


@dataclass(frozen=True)
class Effect:
    throw: tuple[float, ...]
    key: Key
    due: tuple[Due, ...]
    ms: int


@dataclass
class Lesson:
    """A move that has been probed, for one set of values of its footprint."""

    footprint: Footprint
    remarks: set[Remark]
    hopes: list[tuple[str, Key]]
    effects: dict[tuple[Due, ...], list[Effect]] = field(default_factory=dict)
    """By what was due at the time."""

    def foresee(self, move: Move, due: tuple[Due, ...]) -> list[Effect] | None:
        """Its effects with this much time left, if they follow from what it has done before."""
        if due in self.effects or move.is_eve:
            return self.effects.get(due)
        for then, effects in self.effects.items():
            if move.is_wait and sooner(then, then[0].ms) == sooner(due, due[0].ms):
                return effects
            spare = min(then[0].ms, due[0].ms) - EVE_MS
            if effects and all(it.ms < spare and it.due == sooner(then, it.ms) for it in effects):
                return [replace(it, due=sooner(due, it.ms)) for it in effects]
        return None

    def carry_over(self, key: Key, node: Node) -> Key:
        """Where the move leads from `node`, given that it led to `key` from another."""
        untouched = node.key.view - self.footprint.within(node.key.view)
        return key._replace(view=untouched | self.footprint.within(key.view))


class Memo:
    def __init__(self) -> None:
        self._lessons: dict[object, dict[frozenset[str], tuple[Footprint, dict[View, Lesson]]]] = {}

    def recall(self, node: Node, move: Move) -> Lesson | None:
        for footprint, lessons in self._lessons.get(_setting(node, move), {}).values():
            if lesson := lessons.get(footprint.within(node.key.view)):
                return lesson
        return None

    def keep(self, node: Node, move: Move, lesson: Lesson) -> None:
        by_footprint = self._lessons.setdefault(_setting(node, move), {})
        _, lessons = by_footprint.setdefault(lesson.footprint.names, (lesson.footprint, {}))
        lessons[lesson.footprint.within(node.key.view)] = lesson


def _setting(node: Node, move: Move) -> object:
    return move.id, node.key._replace(view=frozenset())
