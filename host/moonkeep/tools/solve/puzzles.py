"""Which step of the walkthrough needs which, and where one act ends and the next begins."""

from dataclasses import dataclass, field

from moonkeep.tools.solve import requests
from moonkeep.tools.solve.replay import Transcript

SHORTEST_ACT = 8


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


def find_steps(path: list[requests.Step], way: Transcript) -> list[Step]:
    """A step is a move that changes something, or the first way into a room that one unlocks."""
    typed = {
        index: (line, label)
        for index, line, label in zip(way.steps, way.commands, way.labels, strict=True)
    }
    needs: dict[Step, set[Step]] = {}
    made: dict[int, Step] = {}
    keys: dict[str, set[Step]] = {path[0].get("leads_to", ""): set()}
    """For each room that has been reached, what it took."""
    pending: set[Step] = set()
    last, last_move = None, ""
    needed_later = {it for move in path for it in move["needs"]}
    for index, move in enumerate(path[1:], 1):
        room, to, wins = move["room"], move.get("leads_to", ""), "ending" in move
        own = {made[it] for it in move["needs"] if it in made} | pending
        pending = set()
        # A walk may also set a flag or outlast a timer, to no purpose.
        is_deed = move.get("is_deed") and (to == room or index in needed_later)
        if last and move["move"] == last_move and is_deed:
            last.times, last.wins, made[index] = last.times + 1, wins, last
            needs[last] |= _with_earlier(own - {last}, needs)
            continue
        opens = to if to not in keys and not wins else None
        needed = own | keys.get(room, set())
        if is_deed or wins or (opens and own):
            step = made[index] = _step(move, *typed.get(index, ("", None)))
            step.opens = None if is_deed else opens
            needs[step], needed = _with_earlier(needed, needs), {step}
            last, last_move = step, move["move"]
        elif to == room:
            # It opens a dialogue or a close-up, in which the next step is made.
            pending = own
        keys.setdefault(to, needed)
    for step, needed in needs.items():
        step.needs = [it for it in needs if it in needed and not _is_implied(it, needed, needs)]
    return list(needs)


def split_into_acts(steps: list[Step]) -> list[list[Step]]:
    """An act ends with a step that needs all before it, and that all after it need."""
    before: dict[Step, set[Step]] = {}
    for step in steps:
        before[step] = _with_earlier(set(step.needs), before)
    leading = before[steps[-1]] | {steps[-1]}
    gates = [
        it for it in leading if all(it in before[other] for other in leading - before[it] - {it})
    ]
    ends: list[Step] = []
    done = 0
    for gate in sorted(gates, key=steps.index):
        size = len(before[gate]) + 1
        if size - done >= SHORTEST_ACT and len(leading) - size >= SHORTEST_ACT:
            ends, done = [*ends, gate], size
    acts: list[list[Step]] = [[] for _ in range(len(ends) + 1)]
    for step in steps:
        acts[sum(end in before[step] for end in ends)].append(step)
    return acts


def _step(move: requests.Step, line: str, label: str | None) -> Step:
    kind, _, subject = move["move"].partition(" ")
    spoken = label or (line if kind == "answer" else None)
    words = f"wait for {subject}" if kind in ("wait", "eve") else f"“{spoken}”" if spoken else line
    step = Step(words, move["room"], gains=sorted(move["gains"]), wins="ending" in move)
    step.dialogue = subject.partition(": ")[0] if kind == "dialogue" else None
    return step


def _with_earlier(steps: set[Step], needs: dict[Step, set[Step]]) -> set[Step]:
    return steps.union(*(needs[it] for it in steps))


def _is_implied(step: Step, needed: set[Step], needs: dict[Step, set[Step]]) -> bool:
    return any(step in needs[other] for other in needed)
