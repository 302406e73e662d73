"""Plays moves in a real Playthrough, and remembers what each did."""

import json
import time
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from moonkeep.core.errors import SaveError, ScriptError
from moonkeep.core.files import Folder
from moonkeep.core.game import Game
from moonkeep.core.history import Snapshot
from moonkeep.core.playthrough import Playthrough
from moonkeep.tools.solve.lines import Lines
from moonkeep.tools.solve.requests import Ambients, Catalogue, Explore
from moonkeep.tools.solve.run import (
    CLOCK,
    EVE_MS,
    LOOK_AHEAD,
    RESPITE,
    Cells,
    Due,
    Happening,
    Move,
    Roll,
    Run,
    State,
)

SEED = 1


class OutOfTimeError(Exception):
    pass


class _FolderReadOnce(Folder):
    """Every move is played in a new VM, which asks for the game's files again."""

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self._read, self._names_in = cache(Folder(root).read), cache(Folder(root).names_in)

    def read(self, name: str) -> bytes | None:
        return self._read(name)

    def names_in(self, folder: str) -> list[str]:
        return self._names_in(folder)


def reading_files_once(game: Game) -> Game:
    """For a kit game."""
    return replace(game, folders={"game": _FolderReadOnce(game.folders["game"].root)})


def private_playthrough(game: Game, seed: int, tool: str | None = "solver") -> Playthrough:
    """One whose saves and profile are in memory, and die with it."""
    game = reading_files_once(game)
    game = replace(game, folders={**game.folders, "lines": Lines(game.folders["game"])})
    return Playthrough(game, seed=seed, autosave=False, tool=tool)


class Simulator:
    def __init__(
        self, play: Playthrough, start: Snapshot | None = None, wander: bool = False
    ) -> None:
        self.deadline: float | None = None
        self.wander = wander
        """Whether walking up to a thing is a move."""
        self._play = play
        self._runs: dict[object, Run] = {}
        play.new_game()
        self._start = start or play.snapshot()
        self.start = State(self._start)

    def begin_to_wander(self) -> None:
        self.wander, self.start = True, State(self._start)
        self._runs.clear()

    def run(
        self, state: State, move: Move, throw: tuple[float, ...] = (), suppose: Cells | None = None
    ) -> Run:
        """Plays `move` from `state`, with dice that give `throw` and the cells in `suppose` set."""
        if self.deadline is not None and time.monotonic() > self.deadline:
            raise OutOfTimeError
        setting = (state, move, frozenset((suppose or {}).items()))
        if (setting, throw) not in self._runs:
            if move.is_eve:
                run = Run(
                    move, state.on_the_eve(), ms=state.due[0].ms - EVE_MS, touched=frozenset()
                )
            elif failure := self._restore(state):
                run = Run(move, remarks={"unsaved": f"something that a load needs ({failure})"})
            else:
                run = self._mind_strays(self.go_on(state, move, throw, suppose))
            self._runs[setting, throw] = self._runs[setting, run.throw] = run
        return self._runs[setting, throw]

    def go_on(
        self, state: State, move: Move, throw: tuple[float, ...] = (), suppose: Cells | None = None
    ) -> Run:
        """As `run`, for a Playthrough that is at `state` already."""
        error, suppose = None, dict(suppose or {})
        later, respite = suppose.pop(CLOCK, None), suppose.pop(RESPITE, 0)
        try:
            events = self._play.send(
                Explore(
                    line=move.line,
                    awaits=move.awaits,
                    looks_ahead=move == LOOK_AHEAD,
                    idle=state.idle,
                    rolls=throw,
                    suppose=suppose,
                    later=later and int(later),
                    respite=int(respite),
                    wander=self.wander,
                )
            )
        except ScriptError as failure:
            error, events = str(failure), failure.events
        reports = [it.text for it in events if it.kind == "finding" and it.speaker == "solver"]
        if not reports:
            return Run(move, error=error)
        report = json.loads(reports[0])
        changes = {cell: (old, new) for cell, (old, new) in report["changes"].items()}
        cells = {**state.cells, **suppose, **{it: new for it, (_, new) in changes.items()}}
        return Run(
            move.lasting(report["waited"]) if move.awaits else move,
            after=self._state(report, cells, is_real=not suppose) if "moves" in report else None,
            error=error,
            ms=report.get("ms", 0),
            effort=report["effort"],
            reads=report["reads"],
            touched=frozenset({*report["touched"], *report["reads"], *changes}),
            counted=frozenset(report["counted"]),
            limits=report["limits"],
            changes=changes,
            glimpsed=tuple(map(tuple, report["glimpsed"])),
            happenings=tuple(Happening(*it) for it in report["happenings"]),
            strays={it["code"]: it["place"] for it in report.get("ambients", ()) if it["stray"]},
            rolls=tuple(Roll(**roll) for roll in report["rolls"]),
            marks=frozenset(report["marks"]),
            remarks=report["remarks"],
        )

    def catalogue(self) -> list[dict[str, str]]:
        self._play.new_game()
        entries: list[dict[str, str]] = self._play.ask(Catalogue())
        return entries

    def _mind_strays(self, run: Run) -> Run:
        """Remarks on an ambient script that the next move would be played without."""
        if not (run.strays and run.after and run.after.snapshot) or self._restore(run.after):
            return run
        restarted = {it["code"] for it in self._play.ask(Ambients())}
        lost = sorted(place for code, place in run.strays.items() if code not in restarted)
        if not lost:
            return run
        detail = f"the ambient script that is started at {lost[0]}"
        return replace(run, remarks={**run.remarks, "unsaved": detail})

    def _restore(self, state: State) -> str | None:
        """Why the state did not come back, if it did not."""
        assert state.snapshot
        try:
            events = self._play.restore(state.snapshot)
        except (ScriptError, SaveError) as failure:
            return str(failure)
        went_back = any(event.kind == "notice" for event in events)
        return "a script did not replay as it had run" if went_back else None

    def _state(self, report: dict[str, Any], cells: Cells, is_real: bool) -> State:
        rows = {f"{row.kind} {row.name}": row.data for row in self._play.rows()}
        raw = json.loads(rows.get("engine raw", "{}"))
        opaque = sorted(name for name in rows if name in raw or _is_shared(name, rows))
        return State(
            snapshot=self._play.snapshot() if is_real else None,
            cells=cells,
            room=report["room"],
            scripts=report["scripts"],
            opaque={name: rows[name] for name in opaque},
            due=tuple(Due(**due) for due in report["due"]),
            commands=tuple(Move(**move) for move in report["moves"]),
            ended=self._play.status.ended,
        )


def _is_shared(name: str, rows: dict[str, str]) -> bool:
    """Whether it is a table of play's making that several entities hold, as in solver/cells.lua."""

    def holders_of(title: str) -> list[str] | None:
        row = json.loads(rows[title]) if title.startswith("shared ") and title in rows else {}
        return None if "place" in row else row.get("holders")

    titles = [name]
    for title in titles:
        titles += [it for it in holders_of(title) or () if it not in titles]
    return sum(holders_of(it) is None and not it.startswith("script ") for it in titles) > 1
