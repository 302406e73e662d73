"""Several players."""

import pytest

from kit.interface import unbroken_and_reloaded
from moonkeep.core.protocol import Advance
from moonkeep.kinds.kit.requests import Act, Switch
from moonkeep_db import Store
from support import do, kit_game, moonkeep, rows_of, said, started, texts

MAIN = """
ada = Player "ada" { room = "quay", x = 0, y = 9, inventory = { Thing "pie" {} } }
ben = Player "ben" { room = "quay", x = 200, y = 9 }
cy = Player "cy" { room = "tower" }
ghost = Player "ghost" { room = "tower", selectable = false, hidden = true }
"""
QUAY = """
Thing "stairs" { exit = "tower" }
Thing "post" { x = 100, y = 9, use = "Wood." }
Thing "radio" { use = function()
  local caller = Player.current()
  caller:say "Over."
  cy:take_control()
  Player.current():say("Heard " .. caller.name)
  say(caller:has "pie" and "Pie." or "No pie.")
end }
"""
TOWER = """Room "tower" {
  setup = function(self) self.look = "Set up." end, enter = function() say "Entered." end }"""


@pytest.fixture
def game(tmp_path):
    return kit_game(tmp_path / "game", MAIN, quay=QUAY, tower=TOWER)


def test_control_passes_in_the_middle_of_a_script_and_no_enter_runs(game):
    lines = "give pie to ben", "switch ben", "use radio", "switch to ben", "i", "go stairs"
    assert unbroken_and_reloaded(game, *lines) == [
        *["ben takes: pie.", "You are now ben.", "Over."],
        *["You are now cy.", "== tower ==\nSet up.", "Heard ben", "Pie."],
        *["You are now ben.", "== quay ==\nHere: ada, post, radio.\nExits: stairs."],
        *["You carry: pie.", "== tower ==\nSet up.\nHere: cy.", "Entered."],
    ]


@pytest.mark.slow
def test_a_new_process_goes_on_with_the_same_player(game):
    moonkeep("play", game, "--text", typed="switch ben\n/step 1\nuse radio\n/save mid\n")
    assert "cy: Heard ben\nNo pie." in moonkeep("play", game, "--text", typed="/load mid\n").stdout


def test_only_a_selectable_player_can_be_switched_to(game):
    with started(game) as play:
        hints = texts(do(play, "switch ghost", "switch", "switch ada"), "hint")
        assert hints == [*["You can switch to ben or cy."] * 2, "You are ada already."]
        play.send(Switch("player:ghost"))
        view = play.view()
        assert view["player"] == "player:ada"
        assert [it["label"] for it in view["players"]] == ["ada", "ben", "cy"]


def test_a_switch_stops_the_last_player_and_drops_their_command(game):
    with started(game) as play:
        play.send(Act("use", "thing:quay/post"))
        play.send(Advance(ms=500))
        assert said(play.send(Switch("player:ben")) + play.send(Advance(ms=9000))) == []
        assert rows_of(play)["player ada"]["x"] == 30


def test_a_switch_closes_the_close_up(tmp_path):
    with started(
        kit_game(tmp_path, MAIN + 'Closeup "pad" {} show "pad"', quay="", tower="")
    ) as play:
        assert texts(do(play, "switch ben"), "description")[-1] == "== quay ==\nHere: ada."


def test_an_update_that_adds_a_player_in_front_leaves_control_where_it_was(tmp_path):
    ada, store = 'Player "ada" { room = "quay" }', Store(None, "test")
    with started(kit_game(tmp_path, ada), store) as play:
        assert not [name for name in rows_of(play) if name in ("engine players", "engine panels")]
        play.save("old")
    with started(kit_game(tmp_path, 'Player "ben" { room = "quay" }' + ada), store) as play:
        play.load("old")
        assert play.view()["player"] == "player:ada"
    store.close()
