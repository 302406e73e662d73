"""A solution as words for its author, and as data for programs."""

import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from moonkeep.cli.reporting import count
from moonkeep.tools.solve.replay import Transcript
from moonkeep.tools.solve.solver import Solution

WIDTH = 96


def as_data(solution: Solution, chart: Path | None) -> dict[str, Any]:
    steps = solution.steps
    return {
        "verdict": solution.verdict,
        "reasons": solution.reasons,
        "states": solution.states,
        "walkthrough": solution.walkthrough and _way(solution.walkthrough),
        "dead_ends": [
            {"room": it.room, "changes": it.changes, **_way(it.way)} for it in solution.dead_ends
        ],
        "errors": [{"message": it.message, **_way(it.way)} for it in solution.errors],
        "unreached": [asdict(it) for it in solution.unreached],
        "assumptions": solution.assumptions,
        "steps": [
            {"step": it.words, "room": it.room, "needs": [steps.index(one) for one in it.needs]}
            for it in steps
        ],
        "chart": chart and str(chart),
    }


def as_lines(solution: Solution, chart: Path | None) -> Iterator[str]:
    """The verdict comes last, where it stays on the screen."""
    if way := solution.walkthrough:
        proved = solution.verdict == "winnable" and solution.is_shortest
        yield from _listing("Shortest walkthrough" if proved else "A walkthrough", way)
    for dead_end in solution.dead_ends:
        yield from _listing(f'Dead end in room "{dead_end.room}"', dead_end.way)
        cause = "last command" if dead_end.way.commands else "opening"
        yield from _bullets(
            f"After that the game cannot be won. The {cause} changed:", dead_end.changes
        )
    for failure in solution.errors:
        yield f"Script error: {failure.message}"
        yield from _listing("It is met by", failure.way) if failure.way else [""]
    never = [f"{it.place}: {it.name}" for it in solution.unreached]
    yield from _bullets("Never reached:", never)
    yield from _bullets("Assumptions:", solution.assumptions)
    yield from _bullets("Why this is not settled:", solution.reasons)
    if chart:
        yield f"The puzzle dependency chart is in {chart}."
    yield _verdict(solution)


def _way(way: Transcript | None) -> dict[str, Any]:
    return {"seed": way and way.seed, "commands": way and way.commands}


def _listing(heading: str, way: Transcript) -> Iterator[str]:
    """Its lines can be pasted into the text front, which passes over those that begin with #."""
    yield f"{heading} ({count(len(way.commands), 'command')}, with --seed {way.seed}):"
    for command, label in zip(way.commands, way.labels, strict=True):
        yield from [f"  # {label}"] if label else []
        yield f"  {command}"
    yield ""


def _bullets(heading: str, items: list[str]) -> Iterator[str]:
    if items:
        yield heading
        for item in items:
            yield from textwrap.wrap(item, WIDTH, initial_indent="  - ", subsequent_indent="    ")
        yield ""


def _verdict(solution: Solution) -> str:
    found = [
        count(len(items), noun)
        for items, noun in ((solution.dead_ends, "dead end"), (solution.errors, "script error"))
        if items
    ]
    many = solution.states
    states = f"{many:{',' if many < 10**12 else '.1e'}} state{'s' * (many != 1)}"
    if solution.verdict == "inconclusive":
        return f"Inconclusive after {states}{', with ' if found else ''}{' and '.join(found)}."
    assuming = ", on the assumptions above" if solution.assumptions else ""
    if solution.verdict == "unwinnable":
        errors = f", with {found[0]}" if found else ""
        return f"Cannot be won: no play reaches win(){errors}{assuming}. Searched {states}."
    faults = f"but with {' and '.join(found)}" if found else "with no dead ends or script errors"
    return f"Winnable, {faults}{assuming}. Searched {states}."
