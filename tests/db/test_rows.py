"""Working rows, the log and slots, against a model made of a dict and a list."""

import json
import random

import pytest

from db.stores import GAME, PICTURE, details, loaded, state
from moonkeep_db import Row, Store
from moonkeep_db.schema import PAGE_BYTES

ROOMS = ["quay", "quay2", "quay/inner", "qu", "Алёшö", "%", ""]
NAMES = [*ROOMS, *(f"{room}/{thing}" for room in ROOMS for thing in ("lamp", "")), "a\0b", 'q"\\']
KEYS = [(kind, name) for kind in ("room", "thing", "npc", "global") for name in NAMES]


def random_data(rng):
    room = rng.choice(ROOMS)
    value = rng.choice([{"room": room}, {"room": 7}, {"plan": {"room": room}}, ["room"], "\0🦖\n"])
    return json.dumps(value, ensure_ascii=rng.random() < 0.5, indent=rng.choice([None, 1]))


def is_in(row, room):
    value = row.value()
    placed = row.kind in ("npc", "thing") and isinstance(value, dict) and value.get("room") == room
    named = row.kind == "thing" and row.name.startswith(room + "/")
    return placed or named or (row.kind, row.name) == ("room", room)


class Model:
    def __init__(self, run, rows=(), first=0, log=()):
        self.run, self.first, self.log = run, first, list(log)
        self.rows = {(kind, name): data for kind, name, data in rows}

    def state(self):
        return sorted(Row(*key, data) for key, data in self.rows.items()), self.first, self.log[:]

    def take_a_turn(self, rng):
        if rng.random() < 0.2:
            assert self.run.rows.all() == self.state()[0]
        changes = {key: rng.choice([None, random_data(rng)]) for key in rng.sample(KEYS, 6)}
        before = {k: self.rows.get(k) for k, data in changes.items() if self.rows.get(k) != data}
        assert self.run.rows.put(changes) == before
        self.rows = {key: data for key, data in (self.rows | changes).items() if data is not None}
        key, room = rng.choice(KEYS), rng.choice([room for room in ROOMS if "/" not in room])
        assert self.run.rows.get(*key) == self.rows.get(key)
        assert self.run.rows.in_room(room) == [row for row in self.state()[0] if is_in(row, room)]
        cut = rng.randint(0, len(self.log))
        if rng.random() < 0.1:
            self.run.log.truncate(self.first + cut)
            del self.log[cut:]
        elif rng.random() < 0.1:
            self.first += cut
            self.run.log.trim(self.first)
            del self.log[:cut]
        for _ in range(rng.randint(0, 3)):
            self.log.append(random_data(rng))
            self.run.log.append(self.log[-1])


@pytest.mark.parametrize("seed", range(6))
def test_every_slot_keeps_what_was_saved_in_it_whatever_happens_to_the_others(seed):
    rng, store = random.Random(seed), Store(None, GAME)
    players, expected = [Model(store.new_run()) for _ in range(2)], {}
    for turn in range(150):
        player = rng.choice(players)
        player.take_a_turn(rng)
        slots, roll = store.slots(), rng.random()
        other = rng.choice(slots[:4]) if slots else None
        if roll < 0.65 or not other:
            slot = store.autosave(player.run, details(turn), PICTURE, keep_previous=roll < 0.3)
            expected[slot.id] = player.state()
        elif roll < 0.75:
            overwrite, kind = rng.choice([None, other.id]), rng.choice(["manual", "quick"])
            slot = store.save(
                player.run, details(), PICTURE, title="a", kind=kind, overwrite=overwrite
            )
            expected[slot.id] = player.state()
        elif roll < 0.9:
            players[players.index(player)] = Model(store.load(other), *expected[other.id])
        elif roll < 0.93:
            store.rename(other.id, "named")
        else:
            store.delete(other.id)
        assert not any(slot.damaged for slot in slots)
    for slot in store.slots():
        assert loaded(store, slot) == expected[slot.id]
    for player in players:
        assert state(player.run) == player.state()


def test_the_log_has_no_entry_outside_its_positions():
    log = Store(None, GAME).new_run().log
    for entry in "123":
        log.append(entry)
    log.trim(1)
    assert (log.first, log.end, log[1]) == (1, 3, "2")
    for position in (-1, 0, 3):
        with pytest.raises(IndexError):
            log[position]


def bytes_written(disk, action):
    writes = []
    disk.before = writes.append
    action()
    disk.heal()
    return writes.count("write") * PAGE_BYTES


def test_an_autosave_writes_what_changed_and_not_what_exists(store, disk):
    run = store.new_run()
    run.rows.put({("thing", f"r{n // 100}/{n}"): f'"{n:0150}"' for n in range(10_000)})
    for move in range(10_000):
        run.log.append(f'"{move:0100}"')

    def turn(keep=False):
        run.rows.put({("thing", f"r7/{n}"): str(run.log.end) for n in range(700, 710)})
        run.log.append('"north"')
        store.autosave(run, details(), None, keep_previous=keep)

    whole = bytes_written(disk, turn)
    assert whole > 2_500_000
    assert bytes_written(disk, turn) < whole / 6
    assert bytes_written(disk, lambda: turn(keep=True)) < whole / 6
    run = store.load(store.find("latest"))
    assert bytes_written(disk, turn) < whole / 6
    assert loaded(store, store.find("latest")) == state(run)
