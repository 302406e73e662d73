"""What a catalogue of 20,000 lines adds to a game's start, and what its tools take."""

import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import polib
from rich.console import Console
from rich.table import Table

LINES, ROOMS, STARTS = 20_000, 100, 15
LIMIT_MS = 200
WORDS = ("the", "old", "ferry", "lamp", "won't", "tide", "keeper", "brass", "beneath", "again")


def write_game(folder):
    dice = random.Random(1)
    (folder / "rooms").mkdir(parents=True)
    (folder / "game.toml").write_text('id = "long"\ntitle = "Long"\nversion = "1"\n')
    (folder / "main.lua").write_text(
        'player = Player "ines" { room = "r0" }\nfunction tell(text) player:say(text) end'
    )
    for room in range(ROOMS):
        code = [f'Room "r{room}" {{}}']
        for thing in range(LINES // ROOMS // 10):
            texts = (" ".join(dice.choices(WORDS, k=dice.randint(4, 18))) for _ in range(10))
            said = (f'  tell "{text} {room}.{thing}.{n}"' for n, text in enumerate(texts))
            code += [f'Thing "t{thing}" {{ use = function()', *said, "end }"]
        (folder / f"rooms/r{room}.lua").write_text("\n".join(code))


def fill(path):
    """Wrapped, as Poedit saves it."""
    po = polib.pofile(str(path))
    for entry in po:
        entry.msgstr = f'«{entry.msgid}» \N{EN DASH} "sí"' if "ferry" in entry.msgid else "ñ" * 60
    po.save()


def cost(*arguments):
    """Wall and processor milliseconds of one run of the command."""

    def clocks():
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.perf_counter(), used.ru_utime + used.ru_stime

    before = clocks()
    command = [sys.executable, "-m", "moonkeep", *map(str, arguments)]
    subprocess.run(command, input=b"", capture_output=True, check=True)
    return [(after - start) * 1000 for start, after in zip(before, clocks(), strict=True)]


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = home
        write_game(game := Path(home, "game"))
        rows = {"translate, the first time": cost("translate", game, "es")}
        fill(game / "lang/es.po")
        rows["translate again"] = cost("translate", game, "es")
        fill(game / "lang/es.po")
        rows["script"] = cost("script", game)
        starts = {"en": [], "es": []}
        for _ in range(STARTS):
            for language, costs in starts.items():
                costs.append(cost("play", game, "--text", "--language", language))
    for language, costs in starts.items():
        rows[f"start in {language}"] = [*map(statistics.median, zip(*costs, strict=True))]
    added = [es - en for es, en in zip(rows["start in es"], rows["start in en"], strict=True)]
    rows[f"added by the catalogue (limit {LIMIT_MS})"] = added
    table = Table(f"{LINES:,} lines", "Wall, ms", "Processor, ms")
    for name, costs in rows.items():
        table.add_row(name, *(f"{it:,.0f}" for it in costs))
    Console().print(table)
    sys.exit(added[0] >= LIMIT_MS)


if __name__ == "__main__":
    main()
