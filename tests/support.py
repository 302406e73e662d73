"""Writes small games and plays them, through the Playthrough or the real command."""

import os
import re
import subprocess
import sys

import pytest

from moonkeep.core.game import Options
from moonkeep.core.playthrough import Playthrough
from moonkeep.fronts.text.commands import Commands
from moonkeep.kinds.registry import open_game
from moonkeep.tools.check.twin import named_by_content

MANIFEST = 'id = "test"\ntitle = "Test"\nversion = "1"\n'
PLAYER = 'player = Player "ines" { room = "quay" }\n'
ROOM = re.compile('(Room|Closeup|Overlay) "')
MOONKEEP = [sys.executable, "-m", "moonkeep"]
HAS_LINKS = os.name == "posix"
needs_links = pytest.mark.skipif(not HAS_LINKS, reason="Windows lets few users make links")


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def kit_game(folder, main="", *, toml="", **rooms):
    """Writes or rewrites a game. Unless told otherwise, `player` starts in an empty quay."""
    for old in folder.glob("rooms/*.lua"):
        old.unlink()
    rooms = rooms or {"quay": ""}
    files = {
        f"rooms/{name}.lua": source if ROOM.search(source) else f'Room "{name}" {{}} {source}'
        for name, source in rooms.items()
    }
    main = main if 'Player "' in main else PLAYER.rstrip() + " " + main
    return write(folder, {"game.toml": MANIFEST + toml, "main.lua": main, **files})


def playing(path, store=None, *, lua=None, root=None, args=(), **options):
    """A Playthrough with fixed dice and no autosave, which has not started."""
    game = open_game(path, Options(lua=lua, root=root, args=args))
    return Playthrough(game, store, **{"seed": 1, "autosave": False, **options})


def started(path, store=None, **options):
    play = playing(path, store, **options)
    play.new_game()
    play.resume()
    return play


def do(play, *lines):
    """The events of lines typed at the text front, host commands included."""
    commands = Commands(play)
    return [event for line in lines for event in commands.run(line)]


def texts(events, kind):
    return [event.text for event in events if event.kind == kind]


def said(events):
    """The lines that were spoken for the first time."""
    return texts([event for event in events if not event.again], "line")


def rows_of(play):
    return {f"{row.kind} {row.name}": row.value() for row in play.rows()}


def moonkeep(*arguments, typed=""):
    """Runs the command in a new process."""
    command = [*MOONKEEP, *map(str, arguments)]
    # On Windows the pipe writes each "\n" as CRLF.
    typed = typed.replace(os.linesep, "\n")
    return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=120)


def scripted(folder, *scripts, main="", **rooms):
    """A game in which `use 1` runs the first script, `use 2` the second, and so on."""
    things = (f'Thing "{n}" {{ use = function() {body} end }}' for n, body in enumerate(scripts, 1))
    carried = f"\nplayer.inventory = {{ {', '.join(things)} }}"
    return kit_game(folder, main + carried, **rooms)


def printed(events):
    """What a kit game's scripts printed, and its descriptions."""
    return texts([event for event in events if not event.again], "description")


def reload(play):
    """Saves, and loads that save in a new VM."""
    return play.load(play.save("here")) + play.resume()


def same_rows(one, other):
    """Whether two games have the same rows, whatever their shared tables are called."""
    return sorted(named_by_content(one.rows())) == sorted(named_by_content(other.rows()))


def seeds(every, quick):
    """A test's parameters, of which all but the first `quick` are marked slow."""
    slow = [pytest.mark.slow]
    return [pytest.param(seed, marks=[] if at < quick else slow) for at, seed in enumerate(every)]
