"""Close-ups and overlays."""

import pytest

from kit.interface import unbroken_and_reloaded
from moonkeep.core.errors import ScriptError
from moonkeep.core.protocol import Advance
from moonkeep.kinds.kit.requests import Act, Back, Drag, Walk
from moonkeep.kinds.registry import open_game
from support import do, kit_game, moonkeep, playing, reload, rows_of, said, started, texts

MAIN = """
player = Player "ines" { room = "quay", x = 9, y = 9, inventory = { Thing "pin" {} } }
state = Global "state" { code = "" }
Overlay "hud" { setup = function() ambient(function() while true do wait(9) end end) end }
Thing "dial" { room = "hud", shortcut = "D", use = function() show "pad" end }
"""
QUAY = """
Thing "safe" { use = function() say "Hm." show "pad" say "Digits." end }
Thing "watch" { use = function() show "hud" end }
Thing "stairs" { exit = "tower" }
"""
PAD = """
local pad = Closeup "pad" {}
function pad:setup() ambient(function() while true do wait(5) end end) end
function pad:enter() say "In." end
function pad:leave() say "Out." end
for x, name in ipairs { "a", "b", "c" } do
  Thing(name) { x = 100 * x, y = 50,
    use = function() wait(1) state.code = state.code .. name say(state.code) end }
end
Thing "knob" { x = 0, y = 0, drag = function(self, x) say "Creak." self.x, self.text = x, x end }
Thing "note" { use = function() show "note" end }
Thing "chute" { exit = "tower" }
"""
NOTE = 'Closeup "note" { look = "Ink.", inventory = false }'
PAD_SEEN = "== pad ==\nHere: a, b, c, knob, note.\nExits: chute."
QUAY_SEEN = "== quay ==\nHere: safe, watch.\nExits: stairs."


def write_game(folder, quay=""):
    return kit_game(folder, MAIN, quay=QUAY + quay, pad=PAD, note=NOTE, tower="")


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return write_game(tmp_path_factory.mktemp("panels"))


@pytest.fixture
def at_the_pad(game):
    with started(game) as play:
        do(play, "use safe")
        yield play


def press(play, *names):
    return [it for name in names for it in play.send(Act("use", f"thing:pad/{name}"))]


def test_a_close_up_is_saved_and_undone_at_every_action(game):
    lines = "use safe", "use b", "drag knob 7 3", "note", "back", "back"
    assert unbroken_and_reloaded(game, *lines) == [
        *["Hm.", PAD_SEEN, "In.", "Digits.", "b", "Creak.", "knob: 7"],
        *["== note ==\nInk.", PAD_SEEN + "\nknob: 7", QUAY_SEEN, "Out."],
    ]


def test_an_overlay_outlasts_a_change_of_room_and_a_close_up_does_not(game):
    hud = "-- hud --\nHere: dial."
    assert unbroken_and_reloaded(game, "use watch", "d", "go chute") == [
        *[hud, f"{PAD_SEEN}\n{hud}", "In.", "Out.", f"== tower ==\n{hud}"]
    ]


def test_a_game_may_begin_with_panels_open(tmp_path):
    main = MAIN + 'show "hud" show "pad"'
    with playing(kit_game(tmp_path, main, quay=QUAY, pad=PAD, note=NOTE, tower="")) as play:
        assert said(play.new_game() + play.resume()) == ["In."]
        assert [it["name"] for it in play.view()["panels"]] == ["pad", "hud"]
        do(play, "back")
        reload(play)
        assert [it["name"] for it in play.view()["panels"]] == ["hud"]


def test_an_overlay_that_an_update_shows_is_open_in_an_old_save(tmp_path):
    with started(write_game(tmp_path)) as play:
        do(play, "use safe")
        (tmp_path / "main.lua").write_text(MAIN + 'show "hud"')
        play.reload(open_game(tmp_path))
        assert [it["name"] for it in play.view()["panels"]] == ["pad", "hud"]


def test_a_click_on_an_overlay_does_not_stop_a_walk(tmp_path):
    main = MAIN + 'show "hud" Thing "log" { room = "hud", use = "Noted." }'
    with started(kit_game(tmp_path, main)) as play:
        play.send(Walk(69, 9))
        events = play.send(Advance(ms=500)) + play.send(Act("use", "thing:hud/log"))
        play.load(play.save("mid"))
        play.send(Advance(ms=9000))
        assert (said(events), rows_of(play)["player ines"]["x"]) == (["Noted."], 69)


@pytest.mark.slow
def test_a_new_process_opens_in_the_close_up(game):
    moonkeep("play", game, "--text", typed="use safe\nuse a\n/step 1\nuse b\n/save mid\n")
    assert "ab\n" in moonkeep("play", game, "--text", typed="/load mid\nuse c\n").stdout


def test_only_its_things_are_in_reach_and_nobody_walks(at_the_pad):
    play = at_the_pad
    hints = texts(do(play, "use safe", "look me", "walk 50 50", "drag a 1 1"), "hint")
    assert [hint[:15] for hint in hints] == [
        *['There is no "sa', 'There is no "me', "Type back first", "You cannot drag"]
    ]
    play.send(Walk(50, 50))
    assert said(do(play, "look pin", "use c")) == ["Nothing special about it.", "c"]
    assert rows_of(play)["player ines"]["x"] == 9
    assert texts(do(play, "use note", "look pin"), "hint") == ['There is no "pin" here.']
    view = play.view()
    assert ([it["name"] for it in view["panels"]], view["inventory"]) == (["note"], [])


def test_quick_clicks_are_taken_in_order_through_a_load(at_the_pad):
    play = at_the_pad
    press(play, "c", "a")
    assert play.view()["takes_clicks"]
    play.send(Drag("thing:pad/knob", 5, 5))
    press(play, "b")
    play.send(Back())
    press(play, "a")
    play.load(play.save("mid"))
    assert said(play.send(Advance(ms=60_000))) == ["c", "ca", "Creak.", "cab", "Out."]
    assert not rows_of(play).get("engine panels")


def test_undo_takes_back_one_waiting_click(at_the_pad):
    press(at_the_pad, "c", "a", "b")
    at_the_pad.undo()
    assert said(at_the_pad.resume()) == ["c", "ca"]


def test_ambient_scripts_last_as_long_as_their_panel(game):
    def next_wake_after(*lines):
        do(play, *lines)
        play.send(Advance(ms=0))
        unbroken = play.status.next_wake
        reload(play)
        play.send(Advance(ms=0))
        assert (unbroken is None) == (play.status.next_wake is None)
        return play.status.next_wake

    with started(game) as play:
        assert next_wake_after("use safe") == 5000
        assert next_wake_after("back") is None
        assert next_wake_after("use watch", "go stairs") == 9000


@pytest.mark.parametrize(
    ("change", "pressed"),
    [
        ('hide "pad"', "a"),
        ('player:go "tower"', "a"),
        ('Thing.get("pad/b").hidden = true', "ac"),
        ('Thing.get("pad/b"):remove()', "ac"),
    ],
)
def test_a_waiting_click_is_dropped_if_its_thing_goes(tmp_path, change, pressed):
    quay = f"""Thing "fuse" {{ use = function(self) after(3, self, "burn") show "pad" end,
      burn = function() {change} end }}"""
    with started(write_game(tmp_path, quay)) as play:
        do(play, "use fuse")
        press(play, "a", "b", "c")
        events = play.send(Advance(ms=60_000))
        assert rows_of(play)["global state"]["code"] == pressed
        assert said(events).count("Out.") == (pressed == "a")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ('show "tower"', '"tower" is an ordinary room. Declare it as Closeup "tower"'),
        ('show "pda"', 'Did you mean "pad"?'),
        ("hide()", 'write hide "name"'),
        ('player:go "pad"', '"pad" is a close-up, so nobody can go there. Write show "pad".'),
        ('player.default_verb = "tlak"', 'Did you mean "talk"?'),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, call, message):
    game = write_game(tmp_path, f'Thing "oops" {{ use = function() {call} end }}')
    with started(game) as play, pytest.raises(ScriptError, match=r"^rooms/quay\.lua:5: ") as caught:
        do(play, "use oops")
    assert message in str(caught.value)
