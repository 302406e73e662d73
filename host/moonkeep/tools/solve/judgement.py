"""Reads a complete graph: where the game can still be won, where it cannot, and what is unsure."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import filterfalse

from moonkeep.tools.solve.abstraction import Abstraction, template_of
from moonkeep.tools.solve.caveats import DOUBTS
from moonkeep.tools.solve.graph import Edge, Graph, Node, Remark, reach

# A player who will lose this soon is not stuck, only losing.
LAST_MINUTES_MS = 120_000


class Judgement:
    def __init__(self, graph: Graph, abstraction: Abstraction) -> None:
        self.graph = graph
        _remark_on_timing(graph)
        _remark_on_crowds(graph, abstraction)
        _remark_on_codes(graph, abstraction)
        sources: dict[Node, list[Node]] = defaultdict(list)
        for edge in graph.edges():
            sources[edge.target].append(edge.source)
        self.live = reach(
            (it for it in graph.nodes if it.state.ended == "won"), sources.__getitem__
        )
        for node in graph.nodes:
            for cell, key in node.hopes:
                if target := graph.find(key):
                    sources[target].append(node)
                else:
                    node.remarks.add(("spending", cell))
        doubtful = [it for it in graph.nodes if any(kind in DOUBTS for kind, _ in it.remarks)]
        hopeful = reach([*self.live, *doubtful], sources.__getitem__)
        self.unsure = {it for it in hopeful - self.live if not self._is_losing(it)}
        """No way to win was found from these, but the search may have missed one."""
        self.dead = {it for it in graph.nodes if it not in hopeful}
        self._stuck = {it for it in self.dead if not self._is_losing(it)}

    def ways_into_dead_ends(self) -> list[Edge]:
        """The nearest use of each move that leaves the player stuck."""
        if self.graph.root in self.dead:
            return []
        ways: dict[str, Edge] = {}
        for edge in self.graph.edges():
            is_way_in = edge.target in self._stuck and edge.source not in self._stuck
            if is_way_in and not (self._only_lets_time_run_out(edge) or _repeats_a_wait(edge)):
                ways.setdefault(edge.move.id, edge)
        return list(ways.values())

    def _only_lets_time_run_out(self, edge: Edge) -> bool:
        """Any command that is slow enough would do the same, so the wait speaks for them all."""
        waits = [it for it in edge.source.edges if it.move.is_wait and it.target in self._stuck]
        ran_out = edge.source.key.pending != edge.target.key.pending
        return bool(waits) and not edge.move.is_wait and (ran_out or edge.move.is_eve)

    def rests_on_samples(self) -> bool:
        """Whether any bad news depends on a counter that was tried at only some values."""
        kinds = {kind for node in _beyond(self._stuck | self.unsure) for kind, _ in node.remarks}
        return not kinds.isdisjoint({"counter", "combination"})

    def may_be_a_close_race(self) -> bool:
        """Whether no win was found, though saying less somewhere would have saved time."""
        kinds = {kind for node in self.graph.nodes for kind, _ in node.remarks}
        return not self.live and "speech" in kinds

    def doubts(self) -> set[Remark]:
        """Why the unsure nodes are so."""
        beyond = _beyond(self.unsure)
        remarks = {it for node in beyond for it in node.remarks if it[0] in DOUBTS}
        return remarks | {("spending", cell) for node in beyond for cell, _ in node.hopes}

    @staticmethod
    def _is_losing(node: Node) -> bool:
        waited, passed = 0, set()
        while node not in passed and not node.state.ended:
            passed.add(node)
            waits = [edge.target for edge in node.edges if edge.move.is_wait]
            waited += node.state.due[0].ms if waits else 0
            if not waits or waited > LAST_MINUTES_MS:
                return False
            node = waits[0]
        return node.state.ended == "lost"


def _beyond(nodes: set[Node]) -> set[Node]:
    return reach(nodes, lambda node: (edge.target for edge in node.edges))


def _repeats_a_wait(edge: Edge) -> bool:
    """Whether it waits for an ambient script, and ends where an earlier way of waiting does."""
    alike = (it for it in edge.source.edges if it.move.is_idle and it.target is edge.target)
    return edge.move.awaits is not None and next(alike) is not edge


def _changes_something(edge: Edge) -> bool:
    before, after = edge.source.key, edge.target.key
    return (before.view, before.ended) != (after.view, after.ended)


def _remark_on_timing(graph: Graph) -> None:
    """Marks where the order of two timers, or the text front's minute a command, may matter."""
    eventful, finite = set(), set()
    for edge in (it for it in graph.edges() if it.move.is_wait):
        name = edge.source.state.due[0].name
        if _changes_something(edge):
            eventful.add(name)
        if name not in edge.target.key.pending:
            finite.add(name)
    for edge in graph.edges():
        due = [it for it in edge.target.state.due if it.name in eventful]
        if len(names := sorted({it.name for it in due})) > 1:
            edge.target.remarks.add(("timers", " and ".join(names)))
        if not edge.move.is_idle:
            outrun = (it.name for it in due if not it.timer and it.name in finite)
            edge.source.remarks.update(("window", name) for name in outrun)


def _remark_on_codes(graph: Graph, abstraction: Abstraction) -> None:
    sampled = {cell for node in graph.nodes for kind, cell in node.remarks if kind == "counter"}
    for cell in filterfalse(abstraction.values.is_orderly, sampled):
        for node in graph.nodes:
            if ("counter", cell) in node.remarks:
                node.remarks.add(("disorderly counter", cell))


def _remark_on_crowds(graph: Graph, abstraction: Abstraction) -> None:
    """Spawns past those told apart matter if the game counts them, or the player uses them up."""
    crowds = {template_of(cell) for cell in abstraction.values.seen if abstraction.in_crowd(cell)}
    counted = any(kind == "census" for node in graph.nodes for kind, _ in node.remarks)
    used = crowds if counted else set(_used_up_templates(graph))
    for node in graph.nodes:
        for name in crowds & {
            template_of(it) for it, _ in node.key.view if f"#{abstraction.crowd}" in it
        }:
            node.remarks.add(("used crowd" if name in used else "crowd", str(name)))


def _used_up_templates(graph: Graph) -> Iterable[str | None]:
    for edge in graph.edges():
        gone = edge.source.key.view - edge.target.key.view
        yield from (template_of(cell) for cell, _ in gone if cell.endswith("\tremoved"))
