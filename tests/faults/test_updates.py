"""Old saves in an updated game that has no migration."""

import pytest

from moonkeep.core.errors import SaveError
from moonkeep.core.restore import WENT_BACK
from moonkeep_db import ForeignFileError, Store
from support import do, rows_of, said, texts

STATE = 'state = Global "state" { coins = 3, title = "Wlecome", gone = 1 }\n'
PURSE = 'Thing "purse" { use = function() state.coins = state.coins + 1 end, %s }\n'
COUNT = "look = function() say(state.coins .. ' ' .. state.title .. ' ' .. (state.new or 0)) end"
DOOR = 'Thing "door" { exit = "%s" }\n'


def notices(events):
    return texts(events, "notice")


def test_what_play_changed_is_kept_and_the_rest_is_as_the_new_version_says(player):
    player.install(STATE, quay=PURSE % COUNT)
    player.save_after("use purse")
    player.install(
        'state = Global "state" { new = 7, title = "Welcome", coins = 100 }',
        quay='Thing "gull" { look = "New here." }' + PURSE % COUNT,
    )
    play, events = player.load()
    assert notices(events) == []
    assert said(do(play, "look purse", "look gull")) == ["4 Welcome 7", "New here."]


def test_a_field_that_the_game_dropped_stays_in_the_row(player):
    player.install(STATE, quay='Thing "bell" { use = function() state.gone = 2 end }')
    player.save_after("use bell")
    player.install(STATE.replace(", gone = 1", ""), quay=PURSE % "")
    play, _ = player.load()
    do(play, "use purse")
    assert rows_of(play)["global state"] == {"coins": 4, "gone": 2}


def test_dialogue_options_keep_their_state_by_id(player):
    def install(*ids):
        options = "".join(f'{{ id = "{id}", "{id}?", once = true }},' for id in ids)
        chat = f'local chat = Dialogue "lee" {{ start = {{ {options} }} }}'
        player.install(chat + 'Npc "lee" { room = "quay", talk = function() chat:run() end }')

    install("who", "why", "where")
    player.save_after("talk lee", "2")
    install("where", "when", "why")
    play, events = player.load()
    assert (notices(events), texts(events, "description")[-1]) == ([], "1. where?\n2. when?")
    assert texts(do(play, "1"), "description") == ["1. when?"]


def test_rows_whose_entity_is_gone_are_reported_kept_and_back_with_the_entity(player):
    main = 'Npc "lee" { room = "quay", talk = function(self) self.met = true end }'
    rooms = {"quay": DOOR % "attic", "attic": DOOR % "quay" + 'Thing "key" { take = true }'}
    player.install(main, **rooms)
    before = rows_of(player.start("talk lee", "go door", "take key", "go door", "/save old"))
    player.install()
    play, events = player.load()
    assert notices(events) == [
        "This version of the game no longer has npc lee, thing attic/key. "
        "What was saved for them is kept."
    ]
    assert texts(do(play, "inventory", "/save new"), "description") == ["You carry nothing."]
    player.install(main, **rooms)
    play, events = player.load("new")
    assert (notices(events), rows_of(play)) == ([], before)
    assert texts(do(play, "inventory"), "description") == ["You carry: key."]


def test_whoever_was_in_a_room_that_is_gone_is_back_where_they_start(player):
    main = 'Npc "lee" { room = "quay" }'
    ball = 'Thing "ball" { use = function(self) self.room = "attic"; %s end }'
    ball %= 'Npc.get("lee"):go "attic"; Thing.get("quay/door").exit = "attic"; player:go "attic"'
    player.install(main, quay=ball + DOOR % "shed", attic="", shed="")
    player.save_after("use ball")
    player.install(main, quay='Thing "ball" {}' + DOOR % "shed", shed="")
    play, events = player.load()
    assert 'has no room "attic", so you are back in "quay"' in notices(events)[0]
    assert "Here: lee, ball." in texts(events, "description")[0]
    do(play, "go door")
    assert play.status.room == "shed"


def test_a_timer_whose_handler_is_gone_does_nothing(player):
    bell = 'Thing "bell" { use = function(self) after(5, self, "ring") end, ring = "Dong." }'
    player.install(quay=bell)
    player.save_after("use bell")
    player.install(quay='Thing "bell" { look = "Silent." }')
    assert said(do(player.load()[0], "/wait 10", "look bell")) == ["Silent."]


BELL = """Thing "bell" { use = function()
  state.coins = state.coins + 1
  say "One." say "Tow." say "Three."
end }
Thing "clock" { use = function() start(function() wait(600) say "Cuckoo." end) end }
"""


def test_corrected_wording_shows_in_a_save_made_in_the_middle_of_it(player):
    player.install(STATE, quay=BELL)
    player.save_after("/step 1", "use bell")
    player.edit("rooms/quay.lua", "Tow.", "Two.")
    play, events = player.load()
    assert (notices(events), said(events)) == ([], ["Two.", "Three."])
    assert rows_of(play)["global state"] == {"coins": 4}


@pytest.mark.parametrize(
    "edit", ["wait(1)", 'error "new"', "do return end"], ids=["action", "error", "end"]
)
def test_a_script_that_takes_other_actions_goes_back_to_the_start_of_the_turn(player, edit):
    player.install(STATE, quay=BELL)
    player.save_after("use bell", "/step 2", "use bell")
    player.edit("rooms/quay.lua", 'say "Tow."', edit)
    play, events = player.load()
    assert (notices(events), said(events)) == ([WENT_BACK], [])
    assert (rows_of(play)["global state"], play.status.at_rest) == ({"coins": 4}, True)
    do(play, "/undo")
    assert "global state" not in rows_of(play)


def test_a_background_script_goes_on_if_only_the_turn_s_own_script_was_changed(player):
    player.install(STATE, quay=BELL)
    player.save_after("use clock", "/step 2", "use bell")
    player.edit("rooms/quay.lua", 'say "Tow."', "wait(1)")
    play, events = player.load()
    assert notices(events) == [WENT_BACK]
    assert said(do(play, "/wait 600")) == ["Cuckoo."]


def test_a_background_script_that_was_changed_is_dropped_by_name(player):
    player.install(STATE, quay=BELL)
    player.save_after("use clock", "use bell", "/step 1", "use bell")
    player.edit("rooms/quay.lua", "wait(600)", 'say "Tick."')
    play, events = player.load()
    dropped = "A script that ran in the background was dropped: rooms/quay.lua:5."
    assert notices(events) == [dropped]
    assert rows_of(play)["global state"] == {"coins": 5}
    assert said(do(play, "/wait 600")) == []


def test_a_changed_opening_starts_again(player):
    player.install(quay='Room "quay" { enter = function() say "A." say "B." end }')
    play = player.sit_down()
    play.new_game()
    play.save("old")
    player.edit("rooms/quay.lua", 'say "A."', "wait(1)")
    _, events = player.load()
    assert (notices(events), said(events)) == ([WENT_BACK], ["B."])


def test_a_choice_whose_option_is_gone_is_offered_again(player):
    main = """local chat = Dialogue "lee" { start = {
      { id = "a", "A?", run = "Aye." }, { id = "b", "B?", run = function() say "1" say "2" end },
    } }
    Npc "lee" { room = "quay", talk = function() chat:run() end }"""
    player.install(main)
    player.save_after("talk lee", "1", "/step 1", "2")
    player.edit("main.lua", 'id = "b", "B?"', 'id = "c", "C?"')
    _, events = player.load()
    assert (notices(events), texts(events, "description")[-1]) == ([WENT_BACK], "1. A?\n2. C?")


def test_a_save_from_a_newer_game_is_refused_by_name_and_play_goes_on(player):
    player.install(STATE, toml="save_version = 2", quay=PURSE % COUNT)
    player.edit("game.toml", 'version = "1"', 'version = "2.0 beta"')
    player.save_after("use purse")
    player.install(STATE, toml="save_version = 1", quay=PURSE % COUNT)
    play, before = player.start(), player.saves.read_bytes()
    with pytest.raises(SaveError, match=r'"old": it is from a newer version of Test \(2.0 beta\)'):
        play.load("old")
    assert said(do(play, "look purse")) == ["3 Wlecome 0"]
    assert player.saves.read_bytes() == before


def test_the_saves_of_another_game_are_refused_by_name(player):
    player.install()
    player.save_after()
    with pytest.raises(ForeignFileError, match="belongs to the game 'test', not to 'sequel'"):
        Store(player.saves, "sequel")


@pytest.mark.parametrize(
    "setup",
    [
        "self.flock = { Gull:spawn {} }",
        "self.flock[1] = { leader = Gull:spawn {} }",
        "self.flock[Gull:spawn {}] = true",
        "if self.gull then self.gull:remove() end self.gull = Gull:spawn {}",
    ],
)
def test_after_an_edit_setup_does_not_lose_hold_of_what_it_spawned(player, setup):
    quay = f'Room "quay" {{ flock = {{}}, setup = function(self) {setup} end }}'
    player.install('Gull = Npc.template "gull" {}', quay=quay)
    before = rows_of(player.start("/save old"))
    player.edit("main.lua", "Gull =", "-- edited\nGull =")
    assert rows_of(player.load()[0]) == before


def test_a_raw_row_that_main_stores_only_once_is_not_called_gone(player):
    main = """if not luaController.fetch_global "n" then
      luaController.persist_global("n", "1")
    end"""
    player.install(main)
    player.save_after()
    player.install(main + " -- edited")
    assert notices(player.load()[1]) == []


@pytest.mark.parametrize(
    "questions",
    [
        'local new = profile.get "new" local a = profile.get "a" local b = profile.get "b"',
        'local b = profile.get "b" local a = profile.get "a" local new',
    ],
    ids=["one more", "another order"],
)
def test_an_edited_script_learns_each_value_by_its_own_key(player, questions):
    old = 'local new = os.time() and nil local a = profile.get "a" local b = profile.get "b"'
    player.install(
        quay=f"""Thing "bell" {{ use = function()
          profile.set("a", 1) profile.set("b", 2)
          {old}
          profile.set("a", 0) profile.set("b", 0)
          wait(1) say(("%s %s %s"):format(new, a, b))
        end }}"""
    )
    player.save_after("/step 1", "use bell")
    player.edit("rooms/quay.lua", old, questions)
    assert said(player.load()[1]) == ["nil 1 2"]


def test_after_an_edit_setup_changes_the_scene_no_more_than_before(player):
    player.install(quay="", attic="")
    player.save_after()
    quay = 'Room "quay" { setup = function(self) self.wet, player.room = true, "attic" end }'
    player.install(quay=quay, attic="")
    rows = rows_of(player.load()[0])
    assert (rows["player ines"], rows["room quay"]) == ({"room": "quay"}, {"wet": True})
