"""A player's whole life with a game, against a plain model of what must still be there.

MOONKEEP_FUZZ sets how many seeds the slow test runs.
"""

import itertools
import os
import re
import shutil
import tempfile
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from db.disk import Disk
from moonkeep.core.playthrough import Playthrough
from moonkeep_db import Store, StoreError
from support import do, kit_game, playing, rows_of, texts

SEEDS = int(os.environ.get("MOONKEEP_FUZZ", "20"))
STEPS = 25

# The trail spells out every turn that led here, so that no two moments can be mistaken.
MAIN = """
state = Global "state" {}
function step(letter) state.trail = (state.trail or "trail:") .. letter end
"""
ROOM = """
Thing "a" { use = function() step "a" end }
Thing "b" { use = function() step "b" end }
Thing "prize" { use = function() step "p" profile.set(state.trail, true) end }
Thing "door" { exit = "%s" }
"""
MOVES = {"use a": "a", "use b": "b", "use prize": "p", "go door": ""}
START = "trail:"


def garble_one_trail(data, place):
    """It may be in a save, in the profile, or in an index."""
    spots = [found.start() for found in re.finditer(b"trail:", data)] or [0]
    at = spots[int(len(spots) * place)]
    return data[:at] + b"#" + data[at + 1 :]


RUINS = {
    "cut": lambda data, place: data[: int(len(data) * place)],
    "junk": lambda data, place: b"junk" * int(1000 * place),
    "one spot": garble_one_trail,
    "every save": lambda data, place: data.replace(b'"trail:', b'"trial:'),
    "owner": lambda data, place: data.replace(b"test", b"tent"),
    "gone": lambda data, place: None,
}

any_index, any_move = st.integers(0, 30), st.sampled_from(sorted(MOVES))


@dataclass(frozen=True)
class Moment:
    game: int  # which New Game it goes back to
    trails: tuple[str, ...] = (START,)  # now, last, and before that what undo goes back to

    @property
    def trail(self):
        return self.trails[-1]

    def after(self, move):
        return Moment(self.game, (*self.trails, self.trail + MOVES[move]))


@dataclass
class Sitting:
    """One running copy of the game."""

    play: Playthrough
    at: Moment
    has_played: bool = False
    unwritten_prizes: set[str] = field(default_factory=set)


class Life(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.game = kit_game(self.folder / "game", MAIN, quay=ROOM % "attic", attic=ROOM % "quay")
        self.path = self.folder / "test.saves"
        self.disk, self.full = Disk(), False
        self.numbers = itertools.count()
        self.sittings = []
        self.moments = {}  # by the time of saving and the trail: what a load of that must give
        # What must be there.
        self.named = {}  # title: moment
        self.rotating = {}  # (kind, game): the trail of its newest
        self.merged = set()  # (kind, trail)
        self.prizes = set()
        self.exports, self.copies = [], []
        self.deleted_since_damage = None

    def teardown(self):
        self.disk.heal()
        try:
            self.leave_all()
        finally:
            self.disk.close()
            shutil.rmtree(self.folder)

    # The model

    def title(self):
        return f"save {next(self.numbers)}"

    def sit_down(self, path):
        play = playing(self.game, Store(path, "test"), autosave=True, screenshots=False)
        play.new_game()
        play.resume()
        return Sitting(play, Moment(next(self.numbers)))

    def pick(self, items, index):
        return items[index % len(items)]

    def note(self, sitting, slot):
        self.moments[slot.saved_at, sitting.at.trail] = sitting.at

    def wrote(self, sitting):
        self.prizes |= sitting.unwritten_prizes
        sitting.unwritten_prizes.clear()

    def autosaved(self, sitting):
        if sitting.has_played and not self.full:
            self.rotating["auto", sitting.at.game] = sitting.at.trail
            self.wrote(sitting)
            self.note(sitting, sitting.play.store.find("latest"))

    def leave_all(self):
        for sitting in self.sittings:
            sitting.play.close()
            self.autosaved(sitting)
            sitting.play.store.close()
            self.wrote(sitting)
        self.sittings = []

    @contextmanager
    def writing(self):
        """A write must fail, and change nothing, exactly when the disk is full."""
        if self.full:
            with pytest.raises(StoreError, match="disk is full"):
                yield
        else:
            yield

    @property
    def store(self):
        return self.sittings[0].play.store

    def trail_in(self, store, slot):
        with closing(store.load(slot)) as run:
            rows = {(row.kind, row.name): row.value() for row in run.rows.all()}
        return rows.get(("global", "state"), {}).get("trail", START)

    def moment_in(self, slot):
        return self.moments[slot.saved_at, self.trail_in(self.store, slot)]

    def excuse(self, slot, trail):
        """The player has renamed, deleted or saved over this slot."""
        self.named.pop(slot.title, None)
        self.merged.discard((slot.kind, trail))
        self.rotating = {
            key: its for key, its in self.rotating.items() if (key[0], its) != (slot.kind, trail)
        }

    # What the player does

    @initialize(move=any_move)
    def begin(self, move):
        self.sittings.append(self.sit_down(self.path))
        self.turns(0, [move])
        self.save(0, "manual")

    @rule(who=any_index, moves=st.lists(any_move, min_size=1, max_size=4))
    def turns(self, who, moves):
        sitting = self.pick(self.sittings, who)
        for move in moves:
            assert bool(texts(do(sitting.play, move), "problem")) == self.full
            sitting.at, sitting.has_played = sitting.at.after(move), True
            if move == "use prize":
                sitting.unwritten_prizes.add(sitting.at.trail)
            self.autosaved(sitting)

    @rule(who=any_index)
    def undo(self, who):
        sitting = self.pick(self.sittings, who)
        do(sitting.play, "/undo")
        if len(sitting.at.trails) > 1:
            sitting.at, sitting.has_played = Moment(sitting.at.game, sitting.at.trails[:-1]), True
            self.autosaved(sitting)

    @rule(who=any_index)
    def restart(self, who):
        sitting = self.pick(self.sittings, who)
        do(sitting.play, "/restart")
        self.autosaved(sitting)
        sitting.at, sitting.has_played = Moment(next(self.numbers)), False

    @rule(who=any_index, kind=st.sampled_from(["manual", "quick"]))
    def save(self, who, kind, overwrite=None):
        sitting, title = self.pick(self.sittings, who), self.title()
        with self.writing():
            self.note(sitting, sitting.play.save(title, kind, overwrite))
            self.wrote(sitting)
            if kind == "manual":
                self.named[title] = sitting.at
            else:
                self.rotating[kind, sitting.at.game] = sitting.at.trail

    @precondition(lambda self: self.named)
    @rule(who=any_index, which=any_index)
    def save_over(self, who, which):
        slot = self.store.find(self.pick(sorted(self.named), which))
        self.save(who, "manual", slot.id)
        if not self.full:
            del self.named[slot.title]

    @precondition(lambda self: self.store.slots())
    @rule(who=any_index, which=any_index)
    def load(self, who, which):
        sitting, slot = self.pick(self.sittings, who), self.pick(self.store.slots(), which)
        moment = self.moment_in(slot)
        sitting.play.load(slot)
        sitting.play.resume()
        self.autosaved(sitting)
        sitting.at, sitting.has_played = moment, False

    @precondition(lambda self: self.named)
    @rule(who=any_index, which=any_index, move=any_move)
    def retry_again_and_again(self, who, which, move):
        title = self.pick(sorted(self.named), which)
        for _ in range(1 + 12 * (which % 8 == 7)):
            self.load(who, [slot.title for slot in self.store.slots()].index(title))
            self.turns(who, [move])

    @precondition(lambda self: self.store.slots())
    @rule(which=any_index)
    def rename(self, which):
        slot, title = self.pick(self.store.slots(), which), self.title()
        moment = self.moment_in(slot)
        with self.writing():
            self.store.rename(slot.id, title)
            self.excuse(slot, moment.trail)
            self.named[title] = moment

    @precondition(lambda self: self.store.slots())
    @rule(which=any_index)
    def delete(self, which):
        slot = self.pick(self.store.slots(), which)
        trail = self.trail_in(self.store, slot)
        with self.writing():
            self.store.delete(slot.id)
            if self.deleted_since_damage is not None and slot.title in self.named:
                self.deleted_since_damage[slot.title] = self.named[slot.title]
            self.excuse(slot, trail)

    @precondition(lambda self: self.store.slots())
    @rule(which=any_index)
    def export(self, which):
        slot, file = self.pick(self.store.slots(), which), self.folder / f"{self.title()}.zip"
        self.store.export_slot(slot.id, file)
        self.exports.append((file, self.moment_in(slot)))

    @precondition(lambda self: self.exports)
    @rule(which=any_index)
    def import_(self, which):
        (file, moment), title = self.pick(self.exports, which), self.title()
        with self.writing():
            self.store.rename(self.store.import_slot(file).id, title)
            self.named[title] = moment

    @precondition(lambda self: len(self.sittings) < 2)
    @rule()
    def start_a_second_copy(self):
        self.sittings.append(self.sit_down(self.path))

    @precondition(lambda self: not self.full)
    @rule()
    def quit_and_come_back(self):
        self.leave_all()
        self.sittings.append(self.sit_down(self.path))

    @rule()
    def fill_or_free_the_disk(self):
        self.full = not self.full
        (self.disk.fill if self.full else self.disk.heal)()

    @precondition(lambda self: not self.full)
    @rule(moves=st.lists(any_move, min_size=1, max_size=3))
    def play_on_another_machine(self, moves):
        """It has a synced copy of the file, and the sync tool then finds that both have changed."""
        title = self.title()
        path = Path(shutil.copy(self.path, self.folder / f"test ({title}).saves"))
        sitting, prizes = self.sit_down(path), set()
        with closing(sitting.play.store), sitting.play:
            for move in moves:
                do(sitting.play, move)
                sitting.at = sitting.at.after(move)
                prizes |= {sitting.at.trail} if move == "use prize" else set()
                self.note(sitting, sitting.play.store.find("latest"))
            self.note(sitting, sitting.play.save(title))
        self.note(sitting, sitting.play.store.find("latest"))
        self.copies.append((path, title, sitting.at, prizes))
        assert path in self.store.conflicted_copies()

    @precondition(lambda self: self.copies)
    @rule()
    def merge(self):
        path, title, moment, prizes = self.copies[0]
        original, before = path.read_bytes(), self.store.slots()
        with self.writing():
            merge = self.store.merge(path)
            assert (merge.conflicts, merge.left_out) == ([], [])
            after = self.store.slots()
            assert {slot.id for slot in after} == {slot.id for slot in before + merge.added}
            assert not self.saves_in(before) & self.saves_in(merge.added), "a save was doubled"
            assert title in [slot.title for slot in merge.added]
            # It may bring back a save that was deleted or renamed here since the copy was made.
            self.named |= {s.title: self.moment_in(s) for s in after if s.kind == "manual"}
            self.merged.add(("auto", moment.trail))
            self.prizes |= prizes
            merged = self.path.read_bytes()
            assert (self.store.merge(path).added, self.path.read_bytes()) == ([], merged)
            assert path not in self.store.conflicted_copies()
            self.copies.pop(0)
        assert path.read_bytes() == original

    def saves_in(self, slots):
        return {(slot.saved_at, self.trail_in(self.store, slot)) for slot in slots}

    @precondition(lambda self: not self.full)
    @rule(ruin=st.sampled_from(sorted(RUINS)), place=st.floats(0, 0.999), in_play=st.booleans())
    def damage(self, ruin, place, in_play):
        if in_play:
            # The last good copy follows every save but an autosave.
            self.save(0, "manual")
        else:
            self.leave_all()
        self.deleted_since_damage = self.deleted_since_damage or {}
        data = RUINS[ruin](self.path.read_bytes(), place)
        self.path.unlink()
        if data is not None:
            self.path.write_bytes(data)
        if not in_play:
            self.sittings.append(self.sit_down(self.path))

    # What must hold

    @invariant()
    def each_copy_is_where_its_player_left_it(self):
        for sitting in self.sittings:
            trail = rows_of(sitting.play).get("global state", {}).get("trail", START)
            assert trail == sitting.at.trail
            for prize in self.prizes | sitting.unwritten_prizes:
                assert sitting.play.store.recall("profile", prize) == b"true"

    @invariant()
    def nothing_is_lost(self):
        slots = self.store.slots(verify_all=True)
        assert not any(slot.damaged for slot in slots)
        found = [(slot, self.trail_in(self.store, slot)) for slot in slots]
        named = {(slot.title, trail) for slot, trail in found if slot.kind == "manual"}
        # Damage may come to light only later, and a restore errs on the side of keeping a save.
        deleted = self.deleted_since_damage or {}
        self.named |= {title: deleted.pop(title) for title, _ in named if title in deleted}
        assert named == {(title, moment.trail) for title, moment in self.named.items()}
        wanted = {(kind, trail) for (kind, _), trail in self.rotating.items()} | self.merged
        assert wanted <= {(slot.kind, trail) for slot, trail in found}


def live(number):
    """One life, which depends on nothing but its seed."""
    # Hypothesis always tries the simplest life first, so it takes two to get a random one.
    options = settings(
        max_examples=2,
        stateful_step_count=STEPS,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # shrinking a life takes many minutes
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(number)(lambda: Life()), settings=options)


@pytest.mark.parametrize("number", range(2))
def test_nothing_is_lost_in_a_life_with_a_game(number):
    live(number)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(2, SEEDS))
def test_nothing_is_lost_in_many_more(number):
    live(number)
