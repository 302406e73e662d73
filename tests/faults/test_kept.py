"""Rotation, names and a full disk take nothing that a player has earned."""

import pytest

from faults.games import BELFRY, rings, rings_by_slot
from moonkeep_db import StoreError
from support import do, moonkeep, said, texts

PRIZES = """
Thing "cup" { take = function() profile.set("cup", true) end,
  look = function() say(tostring(profile.get "cup")) end }
"""
OPENING = """Room "quay" { enter = function()
  cutscene(function() say "One." say "Two." say "Three." end)
end }"""


@pytest.fixture(autouse=True)
def belfry(player, disk):
    player.install(**BELFRY | {"quay": BELFRY["quay"] + PRIZES})


def ids(store):
    return {slot.id for slot in store.slots()}


@pytest.mark.parametrize("loaded", ["quick", "latest"])
def test_loads_in_one_game_push_out_nothing_of_another(player, loaded):
    other = player.start("use bell", "go door", "use bell", autosave=True)
    other.close()
    its_autosaves = ids(other.store)
    play = player.start(*["use bell"] * 40, autosave=True)
    play.save("quick", "quick")
    for _ in range(14):
        do(play, f"/load {loaded}", "use bell")
    assert its_autosaves <= ids(play.store)


def test_quicksaves_in_one_game_leave_those_of_another(player):
    player.start("use bell").save("theirs", "quick")
    play = player.start()
    for _ in range(7):
        play.save("mine", "quick")
    assert rings_by_slot(player) == [("mine", 0)] * 5 + [("theirs", 1)]


def test_a_game_left_in_its_opening_resumes_there(player):
    player.install(**BELFRY | {"quay": OPENING + BELFRY["quay"]})
    with player.sit_down(autosave=True) as play:
        heard = said(play.new_game())
    assert heard + said(player.load("latest")[1]) == ["One.", "Two.", "Three."]


def test_games_left_in_their_opening_do_not_push_aside_an_older_one(player):
    player.install(**BELFRY | {"quay": OPENING + BELFRY["quay"]})
    player.start("use bell", autosave=True).close()
    for _ in range(3):
        with player.sit_down(autosave=True) as play:
            play.new_game()
    assert rings_by_slot(player) == [("Autosave", 1), ("Autosave", 0)]


def test_a_name_that_is_one_save_s_id_and_another_s_title_is_refused(player):
    play = player.start("use bell", "/save 1", "use bell", "/save 2", "use bell", autosave=True)
    with pytest.raises(StoreError, match="id:1 or id:2"):
        play.load("1")
    for name, count in [("id:1", 3), ("title:1", 1), ("ID:3", 2), ("3", 2)]:
        play.stop_autosaving()
        do(play, f"/load {name}")
        assert rings(play) == count
    refused = moonkeep("saves", "delete", *player.arguments, "3", "2")
    assert (refused.returncode, "id:2 or id:3" in refused.stderr) == (1, True)
    assert ids(play.store) == {1, 2, 3}


def test_a_title_of_latest_is_refused_once_another_save_is_newer(player):
    play = player.start("/save Latest", "/load latest", "use bell", "/save newer")
    with pytest.raises(StoreError, match="id:2 or id:1"):
        play.load("latest")
    assert play.store.find("title:latest") == play.store.slot(1)


@pytest.mark.parametrize(
    "next_write", [lambda play: play.save("x"), lambda play: play.store.close()]
)
def test_a_profile_value_set_while_the_disk_is_full_goes_with_the_next_write(
    player, disk, next_write
):
    play = player.start("/save first")
    disk.fill()
    assert "the disk is full" in texts(do(play, "take cup"), "problem")[0]
    assert said(do(play, "look cup")) == ["true"]
    disk.heal()
    next_write(play)
    assert said(do(player.start(), "look cup")) == ["true"]


def test_a_port_s_file_written_while_the_disk_is_full_goes_with_the_next_save(player, disk):
    player.install_terminal_game("""
      for line in io.lines() do
        if line == "win" then local f = io.open("best", "w") f:write("gold") f:close() end
        local f = io.open "best"
        print(f and f:read "*a")
      end""")
    play = player.start()
    disk.fill()
    do(play, "win")
    disk.heal()
    play.save("after")
    assert texts(do(player.start(), "look"), "output") == ["gold\n"]
