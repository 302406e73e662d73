"""Which step of the walkthrough needs which.

A step is a move that brings about something for the first time. It needs an earlier one if, in the
whole graph, it can never be made before something that the earlier one brought about.
"""

import re
from dataclasses import dataclass, field

from moonkeep.tools.solve.abstraction import View
from moonkeep.tools.solve.graph import Edge, Graph, Node, reach
from moonkeep.tools.solve.run import OPENING, Run
from moonkeep.tools.solve.values import is_position

_CARRIED = re.compile(r"carried \w+ (?:.*/)?([^#\t]*)(?:#\d+)?(?:\t.*)?")


@dataclass(eq=False)
class Step:
    words: str
    room: str
    """Where it is done."""
    opens: str | None = None
    """The room that it leads to, if that is all it does."""
    dialogue: str | None = None
    gains: list[str] = field(default_factory=list)
    """The things that it gives the player."""
    times: int = 1
    wins: bool = False
    needs: "list[Step]" = field(default_factory=list)
    """Only those that it needs directly."""


@dataclass(eq=False)
class _Achievement:
    step: Step
    move: str
    facts: set[tuple[str, str]]


def find_steps(graph: Graph) -> list[Step]:
    winner = next(node for node in graph.nodes if node.state.ended == "won")
    achievements = _achievements(winner)
    gains = {edge: _facts(edge.target) - _facts(edge.source) for edge in graph.edges()}
    chances = {
        it: [edge.source for edge, gained in gains.items() if gained & it.facts and _is(edge, it)]
        for it in achievements
    }
    needs: dict[Step, set[Step]] = {it.step: set() for it in achievements}
    for index, earlier in enumerate(achievements):
        for fact in earlier.facts:
            without = _reachable_without(graph, gains, fact)
            for later in achievements[index + 1 :]:
                if without.isdisjoint(chances[later]):
                    needs[later.step] |= {earlier.step, *needs[earlier.step]}
    return _reduced(needs)


def _is(edge: Edge, achievement: _Achievement) -> bool:
    return achievement.step.opens is not None or edge.move.id == achievement.move


def _facts(node: Node) -> View:
    kept = {it for it in node.key.view if not is_position(it[0]) and not _is_players_room(it[0])}
    return frozenset({*kept, ("in", node.key.room), ("ended", node.key.ended or "")})


def _is_players_room(cell: str) -> bool:
    return cell.startswith("player ") and cell.endswith("\troom")


def _achievements(winner: Node) -> list[_Achievement]:
    found: list[_Achievement] = []
    nodes = [winner]
    while nodes[-1].parent:
        nodes.append(nodes[-1].parent)
    known: set[tuple[str, str]] = set()
    for node in reversed(nodes):
        facts = _facts(node) - known
        known |= facts
        if not facts or not node.parent or not node.arrival or node.arrival.move == OPENING:
            continue
        if found and found[-1].move == node.arrival.move.id and not found[-1].step.opens:
            last = found[-1]
            last.step.times, last.step.wins = last.step.times + 1, node is winner
            last.facts |= facts
            continue
        opens = node.key.room if ("in", node.key.room) in facts and node is not winner else None
        step = Step(_words(node.arrival), node.parent.key.room, opens, wins=node is winner)
        if node.arrival.move.label:
            step.dialogue = node.arrival.move.id.removeprefix("dialogue ").partition(": ")[0]
        step.gains = sorted(it[1] for cell, _ in facts if (it := _CARRIED.fullmatch(cell)))
        found.append(_Achievement(step, node.arrival.move.id, set(facts)))
    return found


def _words(run: Run) -> str:
    if run.move.is_wait or run.move.is_eve or run.move.awaits:
        return f"wait for {run.move.id.partition(' ')[2]}"
    return f"“{run.move.label}”" if run.move.label else run.move.line or ""


def _reachable_without(graph: Graph, gains: dict[Edge, View], fact: tuple[str, str]) -> set[Node]:
    return reach([graph.root], lambda it: (e.target for e in it.edges if fact not in gains[e]))


def _reduced(needs: dict[Step, set[Step]]) -> list[Step]:
    """Leaves out rooms that no deed has to unlock, and needs that follow from others."""
    steps: list[Step] = []
    for step, needed in needs.items():
        kept = [it for it in steps if it in needed]
        step.needs = [it for it in kept if not any(it in needs[other] for other in kept)]
        if not step.opens or any(not it.opens for it in step.needs):
            steps.append(step)
    return steps
