"""Small games with a floor, and ways to watch who walks on it."""

from moonkeep.core.protocol import Advance
from moonkeep.kinds.kit.requests import Walk
from support import kit_game, rows_of, said, started

FLOOR = "{ 0, 0, 300, 0, 300, 170, 0, 170 }"


def scene(folder, quay="", main="", *, walk=f"{{ {FLOOR} }}", at=(50, 80), dev=False, **rooms):
    """The player walks 100 pixels a second."""
    player = f'player = Player "ines" {{ room = "quay", x = {at[0]}, y = {at[1]}, speed = 100 }}'
    quay = f'quay = Room "quay" {{ walk = {walk} }}\n{quay}'
    return started(kit_game(folder, f"{player}\n{main}", quay=quay, **rooms), dev=dev)


def figure(play, ref="player:ines"):
    return next(shown for shown in play.view()["figures"] if shown["ref"] == ref)


def spot(play, ref="player:ines"):
    shown = figure(play, ref)
    return shown["x"], shown["y"]


def path_to(play, x, y):
    play.send(Walk(x=x, y=y))
    return [tuple(point) for point in figure(play)["walk"]["path"]]


def after(play, ms):
    return said(play.send(Advance(ms=ms)))


def assert_unbroken(play, begin, pauses, ms=20_000):
    """Plays a request straight through, undoes it, and plays it with a load at each pause.

    Returns the lines that were spoken."""

    def entities():
        return {name: row for name, row in rows_of(play).items() if not name.startswith("script")}

    before = entities()
    lines = said(play.send(begin)) + after(play, ms)
    outcome = entities()
    play.undo()
    assert entities() == before
    again, now = said(play.send(begin)), 0
    for pause in pauses:
        again += after(play, pause - now)
        now, seen = pause, [shown.get("walk") for shown in play.view()["figures"]]
        play.load(play.save("here"))
        assert [shown.get("walk") for shown in play.view()["figures"]] == seen
    assert (again + after(play, ms - now), entities()) == (lines, outcome)
    return lines
