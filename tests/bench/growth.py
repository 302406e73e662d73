"""What saving costs as a game grows long, large or full of constants, beside another release."""

import argparse
import json
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.table import Column, Table

SHORT, LONG = ("long_game", 1_000, 1_000), ("long_game", 10_000, 10_000)
# The short game with the long one's diary, which tells the diary's own cost from the history's.
SHORT_WITH_DIARY = ("long_game", 1_000, 10_000)
WORLD = ("large_world", 100_000)
FEW, MANY = ("constants", 100), ("constants", 100_000)

LINES = [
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


@cache
def measure(python: str, timing: str, workload: tuple) -> dict[str, float]:
    # The system's folder for temporary files may be in memory, where a sync is free.
    with TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        command = [python, Path(__file__).with_name("workloads.py"), timing, folder, *workload]
        return json.loads(subprocess.check_output(list(map(str, command))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", metavar="PYTHON", help="one that has another release")
    parser.add_argument(
        "--timing",
        choices=["wall", "processor"],
        default="wall",
        help="processor time suits a busy machine, but leaves out waiting for the disk",
    )
    options = parser.parse_args()
    pythons = {"This": sys.executable} | ({"Beside": options.beside} if options.beside else {})

    def figure(workload: tuple, key: str, python: str = sys.executable) -> float:
        return measure(python, options.timing, workload)[key]

    table = Table(f"Median ms, {options.timing}", *(Column(it, justify="right") for it in pythons))
    for heading, workload, key in LINES:
        measured = [sys.executable] if workload in OURS_ALONE else pythons.values()
        table.add_row(heading, *(f"{figure(workload, key, python):,.1f}" for python in measured))
    Console().print(table)

    for key, goal in [("load", 2), ("undo", 2), ("file", 3)]:
        long = figure(LONG, key)
        print(
            f"{key} at 10,000 turns: {long / figure(SHORT, key):.2f} times that at 1,000, and "
            f"{long / figure(SHORT_WITH_DIARY, key):.2f} with the same diary (goal: {goal})"
        )
    print(f"turn with 100,000 constants: {figure(MANY, 'turn') / figure(FEW, 'turn'):.2f} times")


if __name__ == "__main__":
    main()
