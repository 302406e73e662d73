"""Who gives the commands: the game's walkthrough, or chance."""

import random
import re
from collections import Counter
from collections.abc import Sequence

from moonkeep.core.events import Event
from moonkeep.core.game import Game
from moonkeep.core.playthrough import Playthrough
from moonkeep.tools.check.comparison import Comparison
from moonkeep.tools.check.report import Finding, Place, Progress, Report
from moonkeep.tools.check.requests import Moves

WALKTHROUGH = "walkthrough.txt"
WAIT = "/wait 30"


def find_walkthrough(game: Game) -> tuple[str, bytes] | None:
    """Its name, in whatever letter case, and its bytes."""
    folder = game.kind.home(game)
    data = folder.read(name := folder.spelling_of(WALKTHROUGH) or WALKTHROUGH)
    return None if data is None else (name, data)


def play_walkthrough(
    comparison: Comparison, name: str, data: bytes, report: Report, progress: Progress
) -> None:
    try:
        lines = re.split(r"\r\n?|\n", data.decode("utf-8-sig").removesuffix("\n").rstrip("\r"))
    except UnicodeDecodeError:
        report.add(Finding("walkthrough", Place(name), "it is not UTF-8 text. Save it as UTF-8."))
        return
    if comparison.begin() is None:
        return
    play, kind = comparison.play, comparison.play.game.kind
    stumbles: list[Finding | None] = []
    place = Place(name, 1)
    for number, line in enumerate(lines, start=1):
        progress("Playing the walkthrough", number, len(lines))
        if play.error or comparison.quitting:
            break
        if kind.is_comment(line) or (play.status.ended and not line.strip()):
            continue
        place = Place(name, number)
        events = comparison.run(line, f'at {place}, "{line.strip()}"')
        if events is None:
            stumbles.append(None)
        elif events and all(event.kind == "hint" for event in events):
            message = f'the game does not understand "{line.strip()}". {events[0].text}'
            stumbles.append(Finding("walkthrough", place, message))
    comparison.end()
    # Unless the game was won in spite of them, later stumbles may only follow from the first.
    for stumble in filter(None, stumbles if play.status.ended == "won" else stumbles[:1]):
        report.add(stumble)
    if kind.inspectable and not stumbles and play.status.ended != "won":
        how = "it ends in lose()" if play.status.ended else f"it stops in {play.status.room}"
        report.add(Finding("unfinished", place, f"the walkthrough does not win the game: {how}."))


def play_at_random(comparison: Comparison, turns: int, seed: int, progress: Progress) -> None:
    """Takes the command that it has tried least in this place. With none left, it starts again."""
    dice, play = random.Random(seed), comparison.play
    tried: Counter[tuple[str, str]] = Counter()
    failed: set[tuple[str, str]] = set()
    if (heard := comparison.begin()) is None:
        return
    for turn in range(1, turns + 1):
        progress("Playing at random", turn, turns)
        moves = _moves_left(play, heard or (), failed)
        if not (moves or play.error):
            comparison.end()
            heard = comparison.begin()
            moves = _moves_left(play, heard or (), failed)
        if not moves:
            break
        room = play.status.room
        move = min(moves, key=lambda move: tried[room, move] + dice.random() * 1.5)
        tried[room, move] += 1
        events = comparison.run(move, f'at turn {turn} of random play, "{move}"')
        if events is None:
            failed.add((room, move))
        heard = events or heard
    comparison.end()


def _moves_left(
    play: Playthrough, heard: Sequence[Event], failed: set[tuple[str, str]]
) -> list[str]:
    if play.error or play.status.ended:
        return []
    return [move for move in _moves(play, heard) if (play.status.room, move) not in failed]


def _moves(play: Playthrough, heard: Sequence[Event]) -> list[str]:
    words = " ".join(event.text for event in heard if event.kind != "hint")
    waits = [WAIT] if play.status.next_wake is not None else []
    game = play.game
    if game.kind.inspectable:
        return [*play.ask(Moves()), *waits]
    return [*game.kind.guess_commands(game, play.view(), words), *waits]
