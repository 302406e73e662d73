"""Plays a game twice, unbroken and through loads, and holds the two to the same course."""

import json
import re
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from moonkeep.core.errors import MoonkeepError
from moonkeep.core.protocol import Advance, Resume, Type, Wait
from moonkeep.kinds.kit.requests import Act, Choose, SkipCutscene, SkipLine, Walk
from moonkeep_db import Store
from scripts.promise.games import HANDLERS, ROOMS, Game
from support import MANIFEST, playing, rows_of, write

LOAD = "load"
MOST_TRIES = 1500
# A row lists these, changed or not, while a script holds them.
DECLARED = {
    "global state.log": {},
    "global state.box": {"n": 0},
    "global state.bag": {"a": 1, "b": 2},
    "player ines.inventory": [{"$thing": name} for name in "1234"],
}


@dataclass(frozen=True)
class Detour:
    """Requests that are played and then undone."""

    requests: tuple


@dataclass(frozen=True)
class Trial:
    game: Game
    seed: int
    typed: bool
    moves: tuple
    edit: str | None = None
    later: tuple = ()
    """The moves that follow the edit."""
    undoes: bool = False
    """The last turn from before the edit is undone first."""

    def smaller(self):
        for field in ("later", "moves"):
            moves = getattr(self, field)
            for size in (16, 4, 1):
                for at in reversed(range(0, len(moves), size)):
                    yield replace(self, **{field: moves[:at] + moves[at + size :]})
        yield from (replace(self, game=game) for game in self.game.smaller())

    def __str__(self):
        old, new = self.game.files(self.edit), self.game.files(self.edit, "new")
        lines = [f"-- {name}\n{old[name]}" for name in ("main.lua", "rooms/quay.lua")]
        lines.append(f"Dice: {self.seed}. Moves: {list(self.moves)}")
        if self.edit:
            later = ["undo"] * self.undoes + list(self.later)
            lines.append(f'Then the edit "{self.edit}", a load, and: {later}')
            for name in ("main.lua", "rooms/quay.lua"):
                unchanged = old[name].splitlines()
                lines += [f"+ {line}" for line in new[name].splitlines() if line not in unchanged]
        return re.sub(r"\n\s*\n", "\n", "\n".join(lines))


class BrokenPromiseError(Exception):
    """Its first argument says which, and the second how."""


def expect(what, found, wanted):
    if found != wanted:
        raise BrokenPromiseError(what, "\n".join(islice(_differences("", found, wanted), 3)))


def _differences(path, found, wanted):
    if isinstance(found, list) and isinstance(wanted, list) and len(found) == len(wanted):
        found, wanted = dict(enumerate(found)), dict(enumerate(wanted))
    if isinstance(found, dict) and isinstance(wanted, dict):
        for key in found | wanted:
            yield from _differences(f"{path}/{key}", found.get(key), wanted.get(key))
    elif found != wanted:
        yield f"{path}: found {found}, wanted {wanted}"


def failure_of(run, trial):
    try:
        run(trial)
    except BrokenPromiseError as error:
        return error.args
    except MoonkeepError as error:
        return re.sub(r"\d+", "N", str(error)), str(error)
    return None


def report(run, trial, failure):
    """Shrinks a trial for as long as it fails in the same way."""
    tries, passed = 0, 0
    while tries < MOST_TRIES:
        # Going on from where the last round succeeded saves trying its failures again at once.
        candidates = list(enumerate(trial.smaller()))
        for index, candidate in candidates[passed:] + candidates[:passed]:
            tries += 1
            if (found := failure_of(run, candidate)) and found[0] == failure[0]:
                trial, failure, passed = candidate, found, index
                break
        else:
            break
    return f"{failure[0]}\n{failure[1]}\n{trial}"


def clicks(rng, count):
    """What a player does in the window, where time passes in pieces of any size."""
    for _ in range(count):
        yield rng.choice([_use(rng), _use(rng), _choose(rng), SkipLine(), SkipCutscene()])
        if rng.random() < 0.3:
            yield rng.choice([_choose(rng), _choose(rng), Walk(rng.randint(0, 200), 30)])
        yield Advance(rng.choice((0, 16, 300, 1500, 4000, 4000, 9000)))


def lines(rng, count):
    """What a player types, with holds that stop it at any action."""
    for _ in range(count):
        hold = rng.choice([None, 0, 1, 1, 2, 5])
        command = Type(rng.choice([f"use {it}" for it in (*HANDLERS, "lever")]), hold)
        yield rng.choice([command, command, Type(rng.choice("122"), hold), Wait(1500)])
        yield Resume(rng.choice([1, 1, 3, None]))


def with_breaks(rng, moves):
    for move in moves:
        yield move
        if rng.random() < 0.15:
            yield LOAD
        elif rng.random() < 0.06:
            yield Detour((rng.choice([_use(rng), _choose(rng)]), *clicks(rng, 2)))


def _use(rng):
    return Act(
        "use", f"thing:{rng.choice([*HANDLERS, *HANDLERS, *(f'{it}/lever' for it in ROOMS)])}"
    )


def _choose(rng):
    return Choose(rng.choice(("once", "more", "bye", "bye")))


def heard(events):
    return [(event.kind, event.speaker, event.text) for event in events if not event.again]


def facts(play, of_scripts=False):
    """Each saved field by its row and key, with shared tables in place of their names."""
    rows = {(row.kind, row.name): json.loads(row.data) for row in play.rows()}

    def plain(value, row):
        match value:
            case {"$shared": name}:
                return plain(rows["shared", name]["value"], rows["shared", name])
            case {"$ref": number}:
                return plain(row["$tables"][number - 1], row)
            case {"$closure": _}:
                return "a function made in play"
            case dict():
                return {key: plain(it, row) for key, it in value.items() if key != "$changed"}
            case list():
                return [plain(it, row) for it in value]
        return value

    def is_for_scripts(kind, name, row):
        return kind == "script" or (kind, name) == ("engine", "setup") or row.get("removed")

    return DECLARED | {
        f"{kind} {name}.{key}": plain(value, row)
        for (kind, name), row in rows.items()
        if kind != "shared" and (of_scripts or not is_for_scripts(kind, name, row))
        for key, value in row.items()
        # After a load, a loop's record may keep one more lap before it drops them.
        if not key.startswith("$") and not (kind == "script" and key in ("segments", "models"))
    }


class Twins:
    """`broken` is saved, loaded and undone. `unbroken` only plays."""

    def __init__(self, trial, stack):
        self._trial, self._stack = trial, stack
        self._folder = Path(stack.enter_context(TemporaryDirectory()))
        self._store = Store(None, "test")
        stack.callback(self._store.close)
        self._played = []
        self.state_of = partial(facts, of_scripts=not trial.edit)
        self.unbroken, self.broken = self.open("oracle"), self.open("old", self._store)
        expect("the opening", heard(self.broken.new_game()), heard(self.unbroken.new_game()))

    def open(self, version, store=None):
        files = {"game.toml": MANIFEST, **self._trial.game.files(self._trial.edit, version)}
        path = write(self._folder / version, files)
        play = playing(path, store, seed=self._trial.seed, screenshots=False)
        return self._stack.enter_context(play)

    def play(self, *moves):
        for move in moves:
            if move == LOAD:
                rows, events = rows_of(self.broken), self.broken.load(self.broken.save("here"))
                expect("the rows that a load leaves", rows_of(self.broken), rows)
                self._came_back("a load", events)
            elif isinstance(move, Detour):
                self._take_detour(move.requests)
            else:
                expect("play", heard(self.broken.send(move)), heard(self.unbroken.send(move)))
                self.compare("the rows in play")
                self._played.append((move, len(self.unbroken.turns())))

    def compare(self, what):
        if self.broken.rows() != self.unbroken.rows():
            expect(what, self.state_of(self.broken), self.state_of(self.unbroken))

    def load_edited(self):
        """Goes on in the new version, and gives the load's events."""
        slot = self.broken.save("before the edit")
        self.broken.close()
        self.broken = self.open("new", self._store)
        self._turn_the_oracle(b"true")
        return self.broken.load(slot)

    def replay_to_the_last_turn(self):
        """Begins `unbroken` again, and stops it short of that turn."""
        last = len(self.unbroken.turns())
        self._turn_the_oracle(None)
        self.unbroken.new_game()
        for move, turns in self._played:
            if turns < last:
                self.unbroken.send(move)
        self._turn_the_oracle(b"true")

    def pass_the_pause(self):
        """The window's clock waits while the line under way is given again."""
        if not self._trial.typed:
            pause = self.unbroken.view()["now"] - self.broken.view()["now"]
            found, wanted = self.broken.send(Advance(pause)), self.unbroken.send(Advance(0))
            expect("play", heard(found), heard(wanted))

    def _turn_the_oracle(self, edited):
        self.unbroken.store.remember("profile", "edited", edited)

    def _take_detour(self, requests):
        turns = len(self.broken.turns())
        self.broken.send(requests[0])
        if len(self.broken.turns()) > turns:
            for request in requests[1:]:
                self.broken.send(request)
            self._came_back("an undo", self.broken.undo(len(self.broken.turns()) - turns))

    def _came_back(self, how, events):
        expect(f"the news of {how}", heard(events), [])
        self.compare(f"the rows after {how}")
        self.pass_the_pause()
        if not (self._trial.typed or self._trial.edit):
            expect(f"the view after {how}", self.broken.view(), self.unbroken.view())


@contextmanager
def twins_of(trial):
    with ExitStack() as stack:
        yield Twins(trial, stack)
