"""Records what a release prints and saves. README.md says when and how to run it."""

import argparse
import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from releases.plays import PLAYS
from releases.sittings import Moonkeep

# More than any play has, so that /replay goes back to the start.
ALL_TURNS = 100


def record(command, name, folder, scratch):
    """Writes NAME.saves, NAME-TITLE.zip for each of its saves, and NAME.json."""
    play, saves = PLAYS[name], scratch / f"{name}.saves"
    moonkeep = Moonkeep(command, name, saves)
    recording = {
        "typed": play.lines,
        "printed": lines(moonkeep.play(play.lines, "--seed", "1")),
        "slots": moonkeep.slots(),
        "rows": {},
        "loads": {game: {} for game in (name, *play.updates)},
    }
    kept = shutil.copy(saves, folder)
    for title, before, after in save_points(play.lines):
        moonkeep.saves("export", title, folder / f"{name}-{title}.zip")
        recording["rows"][title] = moonkeep.rows(title)
        for game, loads in recording["loads"].items():
            parts = {"on": after}
            if game == name:
                parts["back"] = going_back(title, before, after, play.probe)
            loads[title] = {}
            for part, typed in parts.items():
                copy = shutil.copy(kept, scratch / f"{game}-{title}-{part}.saves")
                printed = Moonkeep(command, game, copy).play(typed, "--load", title)
                loads[title][part] = {
                    "typed": [f"/load {title}", *typed],
                    "printed": lines(printed),
                }
    text = json.dumps(recording, ensure_ascii=False, indent=1)
    (folder / f"{name}.json").write_text(text + "\n", encoding="utf-8")


def lines(text):
    return text.splitlines(keepends=True)


def save_points(typed):
    """Each save's title, with the turns before it and the turns after it."""
    for index, line in enumerate(typed):
        if line.startswith("/save "):
            yield line.removeprefix("/save "), turns(typed[:index]), turns(typed[index:])


def turns(typed):
    return [line for line in typed if not line.startswith(("/save", "/step", "/resume"))]


def going_back(title, before, after, probe):
    """Undoes every turn, looking at each, and then plays the whole game again from its history."""
    looking = ["/undo", probe, "/undo"] * len(before)
    return [*looking, f"/load {title}", f"/replay {ALL_TURNS}", *after]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", help="the release's moonkeep command")
    parser.add_argument("folder", type=Path, help="where to write, such as releases/1.0.0")
    parser.add_argument("games", nargs="*", help="the games to record, by default all")
    arguments = parser.parse_args()
    arguments.folder.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        for name in arguments.games or PLAYS:
            record([arguments.command], name, arguments.folder, Path(scratch))


if __name__ == "__main__":
    main()
