"""Checks small games. A line that ends in `--!` is where a fault was planted."""

from moonkeep.kinds.registry import open_game
from moonkeep.tools.check.run import check_game
from support import kit_game, write

BELL = '\nThing "bell" { use = function() win() end }\n'


def game(folder, quay="", main="", steps="", files=None, **rooms):
    """A game that `steps` and then "use bell" win. Its rooms have exits to each other."""
    rooms = {"quay": quay + BELL, **rooms}
    for name in rooms:
        exits = (f'\nThing "{other}" {{ exit = "{other}" }}' for other in rooms if other != name)
        rooms[name] += "".join(exits)
    kit_game(folder, main, **rooms)
    lines = [step.strip() for step in steps.split(";") if step] + ["use bell"]
    return write(folder, {"walkthrough.txt": "\n".join(lines) + "\n", **(files or {})})


def checked(folder, **options):
    return check_game(open_game(folder), **options)


def found(folder, **options):
    return [(it.kind, str(it.place)) for it in checked(folder, **options).findings]


def planted(folder):
    return [
        f"{path.relative_to(folder).as_posix()}:{number}"
        for path in sorted(folder.rglob("*.lua"))
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1)
        if line.endswith("--!")
    ]


def assert_named(folder, kind, words, **options):
    """The planted fault is the only finding."""
    findings = checked(folder, **options).findings
    assert [(it.kind, str(it.place)) for it in findings] == [(kind, *planted(folder))], findings
    assert words in findings[0].message
