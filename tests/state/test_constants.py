"""Tables that a game's files name themselves, and that an entity also holds."""

import pytest

from support import do, kit_game, playing, printed, reload, said, scripted, started, write

DOG = """
Thing "dog" { FIELD,
  use = function(self) self.MOOD = ANGRY end,
  talk = function(self) self.MOOD = CALM end,
  look = function(self) say(self.MOOD.text) end }
"""
MOODS = 'CALM, ANGRY = { text = "calm" }, { text = "angry" }'


@pytest.mark.parametrize(
    ("main", "quay"),
    [
        (MOODS, DOG),
        ("", f"local {MOODS} {DOG}"),
        ("", DOG.replace("CALM", 'require("moods")[1]').replace("ANGRY", 'require("moods")[2]')),
    ],
    ids=["global", "local", "module"],
)
@pytest.mark.parametrize(("field", "mood"), [("mood = %s", "mood"), ("a = { b = %s }", "a.b")])
def test_a_load_leaves_alone_the_table_that_a_field_held_at_first(
    tmp_path, main, quay, field, mood
):
    calm = "CALM" if "CALM" in quay else 'require("moods")[1]'
    quay = quay.replace("FIELD", field % calm).replace("MOOD", mood)
    game = kit_game(tmp_path, main, quay=quay)
    with started(write(game, {"moods.lua": f"local {MOODS} return {{ CALM, ANGRY }}"})) as play:
        do(play, "use dog")
        reload(play)
        assert said(do(play, "look dog", "talk dog", "look dog")) == ["angry", "calm"]


@pytest.mark.parametrize("loads", [0, 1])
@pytest.mark.parametrize(("field", "bag"), [("bag = %s", "bag"), ("a = { b = %s }", "a.b")])
@pytest.mark.parametrize(
    ("change", "shown"),
    [('state.BAG = { "oar" }', "oar rope"), ('state.BAG[1] = "oar"', "oar oar")],
)
def test_a_default_that_an_update_names_has_plays_values_only_if_play_changed_that_very_table(
    tmp_path, change, shown, field, bag, loads
):
    scripts = change.replace("BAG", bag), "state.n = 1", f'print(state.{bag}[1] .. " " .. KIT[1])'
    main = 'KIT = { "rope" } state = Global "state" { %s }'
    with started(scripted(tmp_path, *scripts, main=main % (field % '{ "rope" }'))) as old:
        do(old, "use 1")
        for _ in range(loads):
            reload(old)
        do(old, "use 2")
        slot = old.save("old")
        with playing(scripted(tmp_path, *scripts, main=main % (field % "KIT")), old.store) as play:
            play.load(slot)
            assert printed(do(play, "use 3")) == [shown]


def test_a_table_of_mains_that_two_rooms_declare_stays_one(tmp_path):
    room = """
    Thing "box" { box = BOX,
      use = function(self) self.box.n = self.box.n + 1 print(self.box.n) end }
    Thing "door" { exit = "%s" }
    """
    game = kit_game(tmp_path, "BOX = { n = 0 }", quay=room % "far", far=room % "quay")
    with started(game) as play:
        for count in range(1, 5):
            assert printed(do(play, "use box")) == [str(count)]
            do(play, "go door")
            reload(play)


def test_a_migration_keeps_a_load_from_filling_the_constant(tmp_path):
    quay = DOG.replace("FIELD", "mood = CALM").replace("MOOD", "mood")
    with started(kit_game(tmp_path, MOODS, quay=quay)) as old:
        do(old, "use dog", "/save old")
        main = MOODS + ' migrate(1, function(save) save:get("thing", "quay/dog").age = 1 end)'
        with started(
            kit_game(tmp_path, main, toml="save_version = 1", quay=quay), old.store
        ) as new:
            assert said(do(new, "/load old", "talk dog", "look dog")) == ["calm"]


@pytest.mark.parametrize(
    ("move", "place"),
    [
        ("state.now = quest", "state.quests[2]"),
        ("table.remove(state.quests, 1)", "state.quests[1]"),
        ("player.quest = table.remove(state.quests)", "player.quest"),
    ],
)
def test_a_files_name_for_saved_state_follows_it_when_it_moves(tmp_path, move, place):
    main = (
        'state = Global "state" { quests = { { n = 0 }, { n = 5 } } } local quest = state.quests[2]'
    )
    game = scripted(tmp_path, move, f"quest.n = quest.n + 1 print({place}.n)", main=main)
    with started(game) as play:
        do(play, "use 1")
        for count in ("6", "7"):
            reload(play)
            assert printed(do(play, "use 2")) == [count]
