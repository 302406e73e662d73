"""What `moonkeep solve` takes on large games and on the demo, beside another release."""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from rich.console import Console
from rich.table import Column, Table

TESTS = Path(__file__).parents[1]
# This file's own folder would make `solve` mean this file.
sys.path[0] = str(TESTS)

from solve.puzzle_games import PuzzleGame, write_keypad  # noqa: E402

STYLES = {
    "With locks and ties": {"locks": 5, "ties": 0.25},
    "With a shop": {"has_shop": True},
    "One act, with items dropped anywhere": {"acts": 1, "can_drop": True},
}


class Measure(NamedTuple):
    report: dict
    wall: float
    processor: float
    megabytes: float


def measure(python: str, game: Path, folder: Path) -> Measure:
    """Processor time includes the Lua workers'. Memory is that of the largest process."""
    command = [python, "-m", "moonkeep", "solve", game, "--json", "--chart", folder / "chart.svg"]
    began = time.perf_counter()
    with subprocess.Popen([*command, "--seconds", "3600"], stdout=subprocess.PIPE) as process:
        report = json.load(process.stdout)
        used = os.wait4(process.pid, 0)[2]
    processor = used.ru_utime + used.ru_stime
    return Measure(report, time.perf_counter() - began, processor, used.ru_maxrss / 1024)


def demo_of(python: str) -> Path:
    code = "import moonkeep; print(moonkeep.__path__[0])"
    package = Path(subprocess.check_output([python, "-c", code], text=True).strip())
    return (package if (package / "lua").is_dir() else package.parents[1]) / "lua/games/demo"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--beside", metavar="PYTHON", help="one that has another release")
    parser.add_argument("--seed", type=int, default=1, help="of the large game")
    options = parser.parse_args()
    planted, demo = PuzzleGame(options.seed, has_dead_end=True), demo_of(sys.executable)
    figures = (Column(it, justify="right") for it in ("Wall s", "Processor s", "MB"))
    table = Table("Game", "Found", *figures)

    with TemporaryDirectory() as name:
        folder = Path(name)
        games = [
            ("75 rooms", sys.executable, PuzzleGame(options.seed).write(folder / "large"), []),
            ("With a dead end", sys.executable, planted.write(folder / "dead"), [planted.fatal]),
            *(
                (
                    heading,
                    sys.executable,
                    PuzzleGame(options.seed, **style).write(folder / heading),
                    [],
                )
                for heading, style in STYLES.items()
            ),
            ("Four-digit keypad", sys.executable, write_keypad(folder / "keypad"), []),
            ("Demo", sys.executable, demo, []),
        ]
        if options.beside:
            # This demo may use what the other release lacks, so both also solve its own.
            theirs = demo_of(options.beside)
            games += [("Their demo", sys.executable, theirs, [])]
            games += [("Their demo, beside", options.beside, theirs, [])]
        results = []
        for heading, python, game, fatal in games:
            results.append(result := measure(python, game, folder))
            report = result.report
            ways = [it["commands"] for it in report["dead_ends"]]
            assert (report["verdict"], [it[-1] for it in ways]) == ("winnable", fatal), heading
            found = f"a dead end in {len(ways[0])} commands" if ways else "no dead end"
            row = (f"{it:,.1f}" for it in result[1:])
            table.add_row(heading, f"{found}; {report['states']:,} states", *row)
    Console().print(table)
    if options.beside:
        ours, theirs = results[-2:]
        print(
            f"demo: {theirs.wall / ours.wall:.1f} times as fast, and "
            f"{theirs.processor / ours.processor:.1f} in processor time (goal: 10)"
        )


if __name__ == "__main__":
    main()
