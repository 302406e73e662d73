"""How far back a player may go. An author in `--dev` may go anywhere that the history reaches."""

from itertools import islice

from moonkeep.core.errors import SaveError
from moonkeep.core.game import Game
from moonkeep.core.history import History, Point
from moonkeep.core.protocol import Status


def check_undo(game: Game, status: Status, history: History, turns: int) -> None:
    """Refuses what the game does not allow a player."""
    if not game.manifest.undo:
        raise SaveError("This game has no undo.")
    if status.no_saving:
        raise SaveError(f"Could not undo. {status.no_saving}")
    if (reach := history.turns_since_barrier()) is not None and turns > reach:
        raise SaveError("Could not undo: the game does not allow taking that back.")


def point_before(history: History, turns: int) -> Point:
    target = next(islice(history.turns(), turns - 1, None), None)
    if target is None:
        raise SaveError("There is nothing to undo.")
    return target[1]


def point_before_failure(history: History, status: Status) -> Point:
    """A failed request left no trace, but the turn that it was part of may have."""
    last_turn = next(history.turns(), None)
    return last_turn[1] if last_turn and status.in_turn else history.now(status.moment)
