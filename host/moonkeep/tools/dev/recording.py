"""Writes the turns that have been played as a walkthrough, and tries it."""

import itertools
import math
import re
from collections.abc import Iterator
from pathlib import Path

from moonkeep.core.errors import GameError, ScriptError
from moonkeep.core.history import Turn
from moonkeep.core.playthrough import Playthrough
from moonkeep.fronts.text.commands import Commands
from moonkeep.tools.dev.requests import Time

_WALK = re.compile(r"walk -?\d+ -?\d+")


def record(played: Playthrough) -> str:
    """Returns what to tell the author."""
    turns = list(_worth_keeping(played.turns()))
    if not turns:
        raise GameError("There is nothing to record yet. Play a turn first.")
    lines: list[str] = []
    try:
        doubt = _play_back(played, turns, lines)
    except ScriptError as error:
        doubt = str(error)
    path = _write_new(played.game.path, "".join(" ".join(one.split()) + "\n" for one in lines))
    verdict = f"From a new game it goes astray: {doubt}" if doubt else "It plays back to here."
    return f"Wrote {path.name}. {verdict}"


def _worth_keeping(turns: list[Turn]) -> Iterator[Turn]:
    """Leaves out plain walks, and any command whose walk the next click cut short."""
    for turn, following in zip(turns, [*turns[1:], None], strict=False):
        cut_short = following and not following.continues and following.moment.get("approaching")
        if not (cut_short or _WALK.fullmatch(turn.turn)):
            yield turn


def _play_back(played: Playthrough, turns: list[Turn], lines: list[str]) -> str | None:
    """Fills `lines`, with a wait wherever a timer went off while the author was thinking."""
    lines += [turn.turn for turn in turns]
    with Playthrough(played.game, seed=0, autosave=False, dev=True) as play:
        play.new_game()
        play.resume()
        commands, lead = Commands(play), None
        for left, turn in zip(range(len(turns), 0, -1), turns, strict=True):
            time = play.ask(Time())
            if "due" in time and lead is not None and turn.moment["now"] - lead >= time["due"]:
                wait = f"/wait {math.ceil((turn.moment['now'] - lead - time['now']) / 1000)}"
                lines.insert(-left, wait)
                commands.run(wait)
                time = play.ask(Time())
            if "due" not in time or lead is None:
                # How far the window's clock was ahead of this one when the timer was set.
                lead = turn.moment["now"] - time["now"]
            events = [] if play.game.kind.is_comment(turn.turn) else commands.run(turn.turn)
            if hint := next((event.text for event in events if event.kind == "hint"), None):
                return f'line {len(lines) - left + 1}, "{turn.turn}": {hint}'
        if not played.status.in_turn and _progress(play) != _progress(played):
            return "it ends in another room, or with other things."
    return None


def _progress(play: Playthrough) -> tuple[object, ...]:
    return play.status.room, play.status.ended, [item["label"] for item in play.view()["inventory"]]


def _write_new(folder: Path, text: str) -> Path:
    """Never over another."""
    for number in itertools.count(1):
        path = folder / ("walkthrough.txt" if number == 1 else f"walkthrough-{number}.txt")
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
            break
        except FileExistsError:
            continue
        except OSError as error:
            raise GameError(f"Could not write {path}: {error.strerror}.") from error
    return path
