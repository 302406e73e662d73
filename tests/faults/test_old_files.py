"""Disk faults, kills and damage while a file of format 1 is played on and upgraded.

MOONKEEP_FUZZ sets the number of rounds, or as in 100-200 their seeds; -s shows the counts.
"""

import itertools
import json
import os
import random
import subprocess
import time
import zlib
from collections import Counter
from contextlib import closing, suppress

import apsw
import pytest

from db.mutation import ODD_VALUES, mutate_bytes, mutate_value, spoil
from db.stores import good_copy
from faults.edited import Export, mutate, use_in_every_way
from faults.old_files import CASES, RELEASE, OldFile, as_released
from moonkeep.core.errors import SaveError
from moonkeep_db import ForeignFileError, StoreError
from releases.samples import FOLDER
from support import MOONKEEP, do, playing

pytestmark = pytest.mark.slow

FIRST, _, END = os.environ.get("MOONKEEP_FUZZ", str(len(CASES))).rpartition("-")
SEEDS = range(int(FIRST or 0), int(END))
FERRY = CASES[0]


@pytest.mark.parametrize("lasts", [False, True], ids=["once", "for good"])
def test_a_disk_fault_at_any_operation_of_the_upgrade_loses_nothing(tmp_path, disk, lasts):
    released, slot, played = as_released(*FERRY)
    for first in itertools.count():
        file, since = OldFile(tmp_path, *FERRY), itertools.count(-first)

        def inject(operation, since=since):
            if (passed := next(since)) == 0 or (lasts and passed > 0):
                raise apsw.FullError("injected")

        with file.sitting() as play:
            play.load(play.store.slot(slot))
            rows, disk.before = play.rows(), inject
            try:
                play.save("new")
            except StoreError as failure:
                assert "Your earlier saves are untouched" in str(failure)
            else:
                break
            finally:
                disk.heal()
            assert (file.saves(), file.format()) == (released, 1)
            play.load(play.save("new"))
            assert (play.rows(), play.store.notices) == (rows, [])
        assert released.items() <= file.saves().items()
    assert file.play_on() == played
    print(f"\nan upgrade that fails {'for good' if lasts else 'once'}: {first} runs")


def test_a_loss_of_power_at_any_operation_of_the_upgrade_leaves_all_old_or_all_new(tmp_path, disk):
    released, slot, played = as_released(*FERRY)
    file, rng, images = OldFile(tmp_path, *FERRY), random.Random(5), []
    luck = [lambda: False, lambda: True, lambda: rng.random() < 0.5]
    with file.sitting() as play:
        play.load(play.store.slot(slot))
        disk.watch(file.path)
        disk.before = lambda operation: images.extend(map(disk.after_power_loss, luck))
        play.save("new")
        disk.heal()
    upgraded, formats = file.saves(), Counter()
    for image in images:
        file = OldFile(tmp_path, *FERRY)
        good_copy(file.path).unlink()
        for name, data in image.items():
            file.path.with_name(name).write_bytes(data)
        assert (file.saves(), file.format()) in [(released, 1), (upgraded, 2)]
        formats[file.format()] += 1
        if formats[file.format()] == 1:
            assert file.play_on() == played
    print(f"\n{len(images)} losses of power in an upgrade, by format afterwards: {dict(formats)}")
    assert formats[1] and formats[2]


def kill_near_the_first_write(file, slot, rng):
    """Whether it had reported the new save."""
    command = [*MOONKEEP, "play", FOLDER / file.game, "--saves", file.path, "--text"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    journal, size = file.path.with_name("game.saves-journal"), file.path.stat().st_size
    with subprocess.Popen([*command, "--load", f"id:{slot}"], text=True, **pipes) as game:
        game.stdin.write("".join(f"{line}\n" for line in ["/save killed", *file.turns]))
        game.stdin.flush()
        while game.poll() is None and not journal.exists() and file.path.stat().st_size == size:
            time.sleep(0.0005)
        time.sleep(rng.choice([0.004, 0.015, 0.1]) * rng.random())
        game.kill()
        return 'Saved "killed"' in game.stdout.read()


def test_a_game_killed_in_the_upgrade_keeps_every_save(tmp_path):
    counts = Counter()
    for seed in SEEDS:
        case = CASES[seed % len(CASES)]
        (released, slot, played), file = as_released(*case), OldFile(tmp_path, *case)
        was_saved = kill_near_the_first_write(file, slot, random.Random(seed))
        unfinished = file.path.with_name("game.saves-journal").exists()
        with file.sitting() as play:
            slots = play.store.slots(verify_all=True)
            assert not play.store.notices and not any(it.damaged for it in slots), seed
            assert not was_saved or "killed" in [it.title for it in slots], seed
            for new in (it for it in slots if it.id not in released):
                play.load(new)
        counts[f"format {file.format()}" + ", inside a write" * unfinished] += 1
        assert_keeps(file, released, seed)
        assert file.play_on(slot) == played, seed
    print(f"\n{len(SEEDS)} kills in an upgrade: {dict(counts)}")


def assert_keeps(file, released, seed):
    """Every released save is as it was, but for autosaves that a newer one has rotated out."""
    saves = file.saves()
    with OldFile(file.path.parent, file.game, file.title).store() as store:
        autosaves = {slot.id for slot in store.slots() if slot.kind == "auto"}
    with file.store() as store:
        has_newer = any(it.kind == "auto" and it.id > max(autosaves) for it in store.slots())
    for slot, held in released.items():
        is_rotated = has_newer and slot in autosaves and slot not in saves
        assert is_rotated or saves.get(slot) == held, (seed, slot)


VIEWER_S_EDITS = [
    "UPDATE slots SET details = json_set(details, '$.format', 2) WHERE id = :slot",
    "UPDATE slots SET details = json_remove(details, '$.resume') WHERE id = :slot",
    "UPDATE slots SET log_first = log_first + 1 WHERE id = :slot",
    "UPDATE slots SET branch = 1 WHERE id = :slot",
    "UPDATE slots SET generation = :any WHERE id = 1 + :any % 5",
    "UPDATE slots SET kind = 'manual' WHERE kind = 'auto'",
    "DELETE FROM parts WHERE rowid % 9 = :any % 9",
    "UPDATE parts SET body = replace(body, '1', '2') WHERE rowid % 9 = :any % 9",
    "UPDATE parts SET dropped = NULL",
    "DELETE FROM screenshots",
    "DROP TABLE screenshots",
    "DROP TABLE memories",
    "DROP INDEX slots_by_sequence",
    "DROP VIEW slot_rows",
    "CREATE UNIQUE INDEX mine ON slots (id, title)",
    "CREATE TABLE notes (text)",
    "CREATE TABLE sittings (name)",
    "PRAGMA user_version = 0",
    "PRAGMA user_version = 2",
    "PRAGMA journal_mode = WAL",
    "VACUUM",
]


def edit_in_a_viewer(file, slot, rng):
    with closing(apsw.Connection(str(file.path))) as db, suppress(apsw.SQLError):
        db.execute(rng.choice(VIEWER_S_EDITS), {"slot": slot, "any": rng.randrange(99)}).fetchall()


def damage(file, slot, rng):
    spoiler = rng.choice(
        [spoil, spoil, mutate_bytes, lambda data, _: data[: rng.randrange(len(data))]]
    )
    file.path.write_bytes(spoiler(file.path.read_bytes(), rng))


@pytest.mark.parametrize("harm", [damage, edit_in_a_viewer])
def test_a_harmed_old_file_gives_its_saves_back_and_is_played_on(tmp_path, harm):
    counts = Counter()
    for seed in SEEDS:
        case, rng = CASES[seed % len(CASES)], random.Random(seed)
        (released, slot, played), file = as_released(*case), OldFile(tmp_path, *case)
        if rng.random() < 0.4:
            with file.sitting() as play:
                do(play, f"/load id:{slot}", "/save both")
            released = file.saves()
        harm(file, slot, rng)
        try:
            with file.store() as store:
                store.slots(verify_all=True)
                was_told = bool(store.notices)
        except ForeignFileError as refusal:
            assert good_copy(file.path).name in str(refusal), seed
            file.path.unlink()
            was_told = True
        counts["restored" if was_told else "harmless"] += 1
        assert file.saves() == released, seed
        assert file.play_on(slot) == played, seed
        assert file.format() == 2, seed
        assert_keeps(file, released, seed)
    print(f"\n{len(SEEDS)} old files after {harm.__name__}: {dict(counts)}")


def test_a_damaged_old_file_with_no_good_copy_gives_no_wrong_save_and_hides_no_loss(tmp_path):
    counts = Counter()
    for seed in SEEDS:
        case = CASES[seed % len(CASES)]
        (released, slot, played), file = as_released(*case), OldFile(tmp_path, *case)
        good_copy(file.path).unlink()
        damage(file, slot, random.Random(seed))
        try:
            with file.sitting() as play:
                marked = any(it.damaged for it in play.store.slots(verify_all=True))
                play.new_game()
                new = play.save("new").id
                was_told = marked or bool(play.store.notices)
        except ForeignFileError as refusal:
            assert "untouched" in str(refusal), seed
            counts["refused"] += 1
            continue
        saves = file.saves()
        del saves[new]
        assert saves.items() <= released.items() and (was_told or saves == released), seed
        assert slot not in saves or file.play_on(slot) == played, seed
        counts["whole" if saves == released else "in part"] += 1
    print(f"\n{len(SEEDS)} damaged old files with no good copy: {dict(counts)}")


def forge_a_part(file, slot, rng):
    """Mutates the JSON of one of a save's parts, and mends the checksum."""
    with closing(apsw.Connection(str(file.path))) as db:
        query = "SELECT section, number, body FROM slot_parts WHERE slot = ? ORDER BY 1, 2"
        parts = db.execute(query, (slot,)).fetchall()
        weights = [1 if section == "log" else 5 for section, _, _ in parts]
        ((section, number, body),) = rng.choices(parts, weights)
        forged = json.dumps(mutate_value(json.loads(body), rng, ODD_VALUES), separators=(",", ":"))
        change = zlib.crc32(forged.encode(), number) - zlib.crc32(body.encode(), number)
        db.execute(
            "UPDATE parts SET body = ? WHERE (section, number) = (?, ?)"
            " AND branch = (SELECT branch FROM slots WHERE id = ?);"
            "UPDATE slots SET checksum = checksum + ? WHERE id = ?",
            (forged, section, number, slot, change, slot),
        )


def test_a_forged_old_save_loads_or_is_refused_and_harms_no_other(tmp_path):
    counts = Counter()
    for seed in SEEDS:
        case = CASES[seed % len(CASES)]
        (released, slot, _), file = as_released(*case), OldFile(tmp_path, *case)
        forge_a_part(file, slot, random.Random(seed))
        with file.sitting(autosave=True) as play:
            try:
                play.load(play.store.slot(slot))
            except (SaveError, StoreError) as refusal:
                assert "untouched" in str(refusal), seed
                counts["refused"] += 1
                play.new_game()
                play.save("new")
            else:
                counts["loaded"] += 1
                use_in_every_way(play, file.turns)
        assert_keeps(file, {it: held for it, held in released.items() if it != slot}, seed)
    print(f"\n{len(SEEDS)} forged old saves: {dict(counts)}")


def test_an_edited_old_export_is_refused_or_can_be_played_and_saved_anew(tmp_path):
    counts = Counter()
    for seed in SEEDS:
        (game, _), rng = CASES[seed % len(CASES)], random.Random(seed)
        source = rng.choice(sorted(RELEASE.glob(f"{game.partition('-')[0]}-*.zip")))
        export = Export(source)
        for _ in range(rng.choice([1, 1, 3])):
            mutate(export, rng)
        turns = OldFile(tmp_path, game, source.stem.partition("-")[2]).turns
        with playing(FOLDER / game, autosave=True) as play:
            try:
                play.load(play.store.import_slot(export.write(tmp_path / "edited.zip")))
            except (SaveError, StoreError) as refusal:
                assert "did not answer" not in str(refusal), seed
                assert "untouched" in str(refusal) or "not a whole save" in str(refusal), seed
                counts["refused"] += 1
                continue
            counts["loaded"] += 1
            if not play.status.no_saving:
                rows = play.rows()
                play.load(play.save("upgraded"))
                assert play.rows() == rows, seed
            use_in_every_way(play, [*turns, *["/undo"] * 8])
    print(f"\n{len(SEEDS)} edited old exports: {dict(counts)}")
