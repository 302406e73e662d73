"""What saving costs as a game grows long, large or full of constants, beside another release."""

import argparse
import json
import sys
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.table import Column, Table

SHORT, LONG = ("long_game", 1_000, 1_000), ("long_game", 10_000, 10_000)
# The short game with the long one's diary, which tells the diary's own cost from the history's.
SHORT_WITH_DIARY = ("long_game", 1_000, 10_000)
WORLD, DEMO = ("large_world", 100_000), ("demo",)
FEW, MANY = ("constants", 100), ("constants", 100_000)

LINES = [
    ("Turn of the demo", DEMO, "turn"),
    ("Load of the demo", DEMO, "load"),
    *(
        (f"{heading}, {which}", workload, key)
        for key, heading in [("load", "Load"), ("undo", "Undo"), ("file", "File in kB")]
        for workload, which in [
            (SHORT, "1,000 turns"),
            (SHORT_WITH_DIARY, "1,000 turns, the long diary"),
            (LONG, "10,000 turns"),
        ]
    ),
    ("Turn and autosave, 100,000 entities", WORLD, "turn"),
    ("Load and a turn, 100,000 entities", WORLD, "load"),
    ("Turn, 100 constants", FEW, "turn"),
    ("Turn, 100,000 constants", MANY, "turn"),
    ("Load, 100 constants", FEW, "load"),
    ("Load, 100,000 constants", MANY, "load"),
    ("Migrating 100,000 rows", WORLD, "migration"),
    ("Its longest wait for news of progress", WORLD, "silence"),
]
# Release 1 keeps the whole diary for each of its steps, which would take gigabytes.
OURS_ALONE = (LONG, SHORT_WITH_DIARY)


def measure(pythons: list[str], timing: str, workload: tuple) -> list[dict[str, float]]:
    """The releases take turns at each sample, so that a change in the machine's speed hits both."""
    script, figures = Path(__file__).with_name("workloads.py"), {}
    with ExitStack() as stack:
        processes = []
        for python in pythons:
            # The system's folder for temporary files may be in memory, where a sync is free.
            folder = stack.enter_context(TemporaryDirectory(prefix=".bench-", dir="."))
            command = list(map(str, [python, script, timing, folder, *workload]))
            processes.append(
                stack.enter_context(Popen(command, stdin=PIPE, stdout=PIPE, bufsize=0))
            )
        lines = {process: process.stdout.readline() for process in processes}
        while lines:
            for process, line in list(lines.items()):
                if line == b"\n":
                    process.stdin.write(line)
                    lines[process] = process.stdout.readline()
                else:
                    figures[process] = json.loads(lines.pop(process))
        return [figures[process] for process in processes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", metavar="PYTHON", help="one that has another release")
    parser.add_argument(
        "--timing",
        choices=["wall", "processor"],
        default="wall",
        help="processor time suits a busy machine, but leaves out waiting for the disk",
    )
    parser.add_argument("--only", choices=sorted({workload[0] for _, workload, _ in LINES}))
    options = parser.parse_args()
    pythons = [sys.executable, *filter(None, [options.beside])]

    @cache
    def results(workload: tuple) -> list[dict[str, float]]:
        return measure(pythons[:1] if workload in OURS_ALONE else pythons, options.timing, workload)

    headings = ["This", "Beside", "Ratio"] if options.beside else ["This"]
    table = Table(f"Median ms, {options.timing}", *(Column(it, justify="right") for it in headings))
    for heading, workload, key in LINES:
        if options.only in (None, workload[0]):
            ours, *theirs = (figures[key] for figures in results(workload))
            cells = [f"{figure:,.1f}" for figure in (ours, *theirs)]
            table.add_row(heading, *cells, *(f"{ours / figure:.2f}" for figure in theirs))
    Console().print(table)


if __name__ == "__main__":
    main()
