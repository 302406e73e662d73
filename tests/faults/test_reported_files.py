"""Ways in which other games' save files have been lost: crashes, disks, copies and names."""

import shutil
import subprocess

import pytest

from db.stores import garble
from faults.games import BELFRY, rings, rings_by_slot
from moonkeep.core.history import TURNS_KEPT
from moonkeep_db import Store, StoreError, schema
from moonkeep_db.rotation import OLDER_AUTOSAVES_KEPT
from support import MOONKEEP, do, moonkeep, said, texts


@pytest.fixture(autouse=True)
def belfry(player):
    player.install(**BELFRY)


def test_killed_at_any_write_of_a_save_every_earlier_slot_loads(player, disk, tmp_path):
    play, kills = player.start("use bell", "/save one", "use bell"), []
    disk.watch(player.saves)
    disk.before = lambda operation: kills.append(disk.after_power_loss(lambda: True))
    play.save("two")
    disk.heal()
    outcomes = set()
    for number, files in enumerate(kills):
        player.saves = tmp_path / str(number) / player.saves.name
        player.saves.parent.mkdir()
        for name, data in files.items():
            player.saves.with_name(name).write_bytes(data)
        outcomes.add(tuple(rings_by_slot(player)))
    assert outcomes == {(("one", 1),), (("two", 2), ("one", 1))}


def test_one_damaged_slot_is_marked_and_the_others_load(player):
    player.start("/save one", "use bell", "/save two", "/undo", "/save three")
    garble(player.saves, "use bell")
    typed = "/saves\n/load one\n/load three\n/load two\n"
    result = moonkeep("play", *player.arguments, "--text", typed=typed)
    assert result.stderr.count("(damaged)") == result.stderr.count("two (damaged)") == 1
    assert result.stderr.count("Loaded") == 2
    assert (result.returncode, 'The save "two" is damaged' in result.stderr) == (1, True)


@pytest.mark.parametrize("ruin", [lambda data: data[:9000], lambda _: b"junk"], ids=["cut", "junk"])
def test_a_ruined_file_is_set_aside_the_good_copy_restored_and_the_player_told(player, ruin):
    player.save_after("use bell")
    ruined = ruin(player.saves.read_bytes())
    player.saves.write_bytes(ruined)
    result = moonkeep("play", *player.arguments, "--text", "--load", "old", typed="use bell")
    (aside,) = player.saves.parent.glob("*.damaged-*")
    assert (result.returncode, result.stdout, aside.read_bytes()) == (0, "2\n", ruined)
    assert f"set aside as {aside.resolve()}. 1 save was restored" in result.stderr


def test_the_disk_fills_during_a_save_and_play_goes_on(player, disk):
    play = player.start("use bell", "/save one", autosave=True)
    disk.before = lambda operation: operation == "sync" and disk.fill()
    with pytest.raises(StoreError, match=r"the disk is full\. Your earlier saves are untouched"):
        play.save("two")
    events = do(play, "use bell")
    assert (said(events), "the disk is full" in texts(events, "problem")[0]) == (["2"], True)
    disk.heal()
    assert rings_by_slot(player) == [("one", 1), ("Autosave", 1)]
    do(play, "use bell", "/save three")
    assert rings_by_slot(player) == [("three", 3), ("Autosave", 3), ("one", 1)]


def test_more_autosaves_fail_than_are_kept_and_no_good_one_is_rotated_out(player, disk):
    play = player.start(*["use bell", "go door"] * 3, autosave=True)
    good = rings_by_slot(player)
    disk.fill()
    turns = ["go door"] * (3 * OLDER_AUTOSAVES_KEPT + 1)
    assert len(texts(do(play, *turns), "problem")) == len(turns)
    disk.heal()
    assert rings_by_slot(player) == good
    do(play, "use bell")
    assert rings_by_slot(player)[1:] == good


def test_a_manual_save_titled_autosave_is_left_alone_by_rotation(player, disk):
    turns = ["go door"] * (3 * OLDER_AUTOSAVES_KEPT + 1)
    play = player.start("use bell", "/save Autosave", "use bell", *turns, autosave=True)
    kinds = [slot.kind for slot in play.store.slots()]
    assert kinds == ["auto"] * (OLDER_AUTOSAVES_KEPT + 1) + ["manual"]
    assert rings(player.load(play.store.slots()[-1])[0]) == 1


def test_any_folder_name_works_and_a_title_stays_text(player, tmp_path):
    title = '🌙 "it\'s"; DROP TABLE slots; [b]<b> ../%s \x1b[2J'
    folder = tmp_path / "Алёшö"
    game = [shutil.copytree(player.game, folder / "игра"), "--saves", folder / "данные" / "ö.saves"]
    typed = f"use bell\n/save {title}\n/saves\n/load {title}\nuse bell\n"
    played = moonkeep("play", *game, "--text", typed=typed)
    assert played.stdout.endswith("1\n2\n")
    assert played.stderr.count(title.replace("\x1b", "\\x1b")) == 3
    assert title.replace("\x1b", "\\x1b") in moonkeep("saves", "list", *game).stdout
    assert Store(game[-1], "test").find(title).title == title
    assert sorted(file.name for file in game[-1].parent.iterdir()) == ["ö.saves", "ö.saves.good"]


def test_the_main_file_copied_alone_while_the_game_runs_has_the_newest_slot(player, tmp_path):
    player.start("use bell", "/save one", "use bell", "use bell", autosave=True)
    copy = shutil.copy(player.saves, tmp_path / "copy.saves")
    result = moonkeep(
        "play", player.game, "--saves", copy, "--text", "--load", "latest", typed="use bell"
    )
    assert result.stdout == "4\n"


def test_two_copies_of_the_game_save_at_once_and_no_slot_mixes_their_rows(player):
    command = [*MOONKEEP, "play", *map(str, player.arguments), "--text"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with (
        subprocess.Popen(command, text=True, **pipes) as slow,
        subprocess.Popen(command, text=True, **pipes) as fast,
    ):
        copies = {1: slow, 2: fast}
        for copy in copies.values():
            assert copy.stdout.readline() == "== quay ==\n"
        for pace, copy in copies.items():
            for number in range(1, 7):
                copy.stdin.write("use bell\n" * pace + f"/save {pace * number} rings\n")
            copy.stdin.close()
        assert [(copy.wait(), copy.stderr.read().count("Saved")) for copy in copies.values()] == [
            (0, 6),
            (0, 6),
        ]
    expected = [(f"{pace * n} rings", pace * n) for pace in copies for n in range(1, 7)]
    assert sorted(rings_by_slot(player)) == sorted([*expected, ("Autosave", 6), ("Autosave", 12)])


@pytest.mark.slow
def test_100_rounds_of_load_spawn_remove_and_save_do_not_keep_growing_the_file(player, disk):
    nest = """Thing "nest" {
      use = function() for _ = 1, 5 do Rat:spawn { room = "quay", diary = ("?"):rep(99) } end end,
      take = function() for _, rat in ipairs(Room.get("quay"):npcs()) do rat:remove() end end,
    }"""
    player.install('Rat = Npc.template "rat" {}', quay=nest)
    play, sizes = player.start(), []
    slot = play.save("only")
    for _ in range(100):
        play.load(slot)
        do(play, "use nest", "take nest")
        slot = play.save("only", overwrite=slot.id)
        sizes.append(player.saves.stat().st_size)
    once_undo_is_full = sizes[TURNS_KEPT // 2 + 1 :]
    assert max(once_undo_is_full) - min(once_undo_is_full) <= 2 * schema.PAGE_BYTES
    assert not any(row.kind == "npc" for row in play.rows())
