"""The inspector's requests, with no window."""

import pytest

from moonkeep.core.errors import ScriptError
from moonkeep.tools.dev.requests import Inspect, Jump, Run
from support import do, kit_game, playing, rows_of, said, started, texts

MAIN = """
state = Global "state" { lit = false, coins = 3, bag = { nuts = { 1, 2 } }, ["end"] = 'a"\\n\\255' }
own = persistable({ score = 0 }, "global", "own")
Gull = Npc.template "gull" {}
Npc "lee" { room = "quay" }
"""
QUAY = """
local quay = Room "quay" {}
local lamp = Thing "lamp" { take = true, use = function()
  cutscene(function()
    say "One."
    say(state.coins .. " coins, " .. #state.bag.nuts .. " nuts, score " .. own.score)
  end)
end }
function quay:setup() lamp.label = state.lit and "lit lamp" or "dark lamp" end
local chat = Dialogue "chat" { start = { { id = "a", "Again." } } }
Thing "bore" { talk = function() chat:run() end }
"""
TOWER = """Room "tower" {
  walk = { { 100, 100, 200, 100, 200, 150, 100, 150 } },
  enter = function() say "Up we go." end,
}"""


@pytest.fixture
def game(tmp_path):
    with started(kit_game(tmp_path, MAIN, quay=QUAY, tower=TOWER), dev=True) as play:
        yield play


def run(game, code):
    return "".join(texts(game.send(Run(code=code)), "output"))


def tree(game, search="", toggled=()):
    lines = game.ask(Inspect(search=search, toggled=dict.fromkeys(toggled, True)))
    return {line["id"]: line for line in lines}


def loaded(game):
    """What the game says and holds after a save, a load in a new VM, and playing on."""
    slot = game.save("edited")
    with playing(game.game.path, game.store) as other:
        events = other.load(slot) + other.resume()
        return events, rows_of(other)


def test_the_tree_lists_every_kind_and_marks_what_has_changed(game):
    run(game, "state.coins = nil")
    lines = tree(game)
    assert {'Player.get("ines")', 'Npc.get("lee")', 'Room.get("tower")'} <= set(lines)
    coins, lit = lines['Global.get("state").coins'], lines['Global.get("state").lit']
    assert (coins["text"], coins["changed"], lit["changed"]) == ("nil", True, False)


def test_a_search_finds_names_and_values_at_any_depth(game):
    found = [line["key"] for line in tree(game, "NUTS 2").values()]
    assert found == ["Global", "state", "bag", "nuts", "[2]"]
    assert 'Thing.get("quay/lamp").label' in tree(game, "dark")
    assert tree(game, "no such thing") == {}


def test_every_value_reads_back_as_it_is_shown(game):
    run(game, "state.odd = { 0.1, 1 / 0, math.mininteger, -0.0, player, [player] = true }")
    run(game, "state.odd.loop = state.odd")
    before = rows_of(game)
    shown = tree(game, toggled=['Global.get("state").odd'])
    editable = [line for line in shown.values() if line.get("editable")]
    for line in editable:
        run(game, f"{line['id']} = {line['text']}")
    assert len(editable) == 10 and rows_of(game) == before


def test_an_expression_shows_its_value_and_is_no_turn(game):
    assert run(game, "state.coins + 1, state.bag, player") == (
        '4\t{ nuts = {...} }\tPlayer.get("ines")\n'
    )
    assert game.recent_commands(9) == []


def test_an_edit_rebuilds_the_room_and_can_be_undone(game):
    def labels():
        return [figure["label"] for figure in game.view()["figures"]]

    run(game, "state.lit = true")
    assert "lit lamp" in labels()
    game.undo()
    assert "dark lamp" in labels()


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("state.coins = 9", "9 coins, 2 nuts, score 0"),
        ("table.insert(state.bag.nuts, 3)", "3 coins, 3 nuts, score 0"),
        ("state.bag = {} state.bag.nuts = { 1 }", "3 coins, 1 nuts, score 0"),
        ("own.score = own.score + 5", "3 coins, 2 nuts, score 5"),
        ("player:pick_up(Thing.get 'quay/lamp')", "3 coins, 2 nuts, score 0"),
    ],
)
def test_an_edit_in_a_cutscene_is_saved_as_data(game, code, words):
    game.type("use lamp", hold=1)
    run(game, code + " -- SECRET")
    assert "SECRET" not in repr(game.snapshot())
    events, rows = loaded(game)
    assert said(events) == said(game.resume()) == [words]
    assert rows == rows_of(game) and not texts(events, "notice")


@pytest.mark.parametrize(
    "code",
    [
        "Gull:spawn { room = 'quay' }",
        "state.twin = state.bag",
        "local both = {} state.mine, player.hers = both, both",
    ],
)
def test_a_spawn_or_a_shared_table_made_in_a_cutscene_is_saved_too(game, code):
    game.type("use lamp", hold=1)
    run(game, code)
    events, rows = loaded(game)
    assert said(events) == said(game.resume()) == ["3 coins, 2 nuts, score 0"]
    assert rows == rows_of(game) and not texts(events, "notice")


def test_a_table_that_two_entities_hold_can_be_edited(game):
    run(game, "player.bag = state.bag")
    run(game, "player.bag.nuts[1] = 7")
    assert run(game, "state.bag.nuts") == "{ 7, 2 }\n" and loaded(game)[1] == rows_of(game)


def test_a_spawn_at_rest_is_saved_at_once(game):
    run(game, "Gull:spawn { room = 'quay' }")
    events, rows = loaded(game)
    assert rows["npc gull#1"] == {"room": "quay"} and not texts(events, "notice")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("state.coins = ", "console:1:"),
        ("state.coins = 0 error 'oops'", "oops"),
        ("player.x = 'far'", "`x` must be a number"),
        ("state.plan = coroutine.create(print)", "coroutine"),
    ],
)
def test_a_bad_line_changes_nothing(game, code, words):
    before = rows_of(game)
    with pytest.raises(ScriptError, match=words):
        run(game, code)
    game.reload(game.game)
    assert rows_of(game) == before


@pytest.mark.parametrize("command", ["look", "use lamp", "talk bore"])
def test_a_jump_arrives_on_the_floor_whatever_was_under_way(game, command):
    game.type(command, hold=1)
    assert said(game.send(Jump(room="tower")))[-1] == "Up we go."
    game.resume()
    assert rows_of(game)["player ines"] == {"room": "tower", "x": 150, "y": 125}
    assert game.status.at_rest and loaded(game)[1] == rows_of(game)


def test_print_reaches_the_console(tmp_path):
    quay = 'Thing "lamp" { use = function() print("lit", 1, nil) end }'
    with started(kit_game(tmp_path, quay=quay), dev=True) as game:
        assert texts(do(game, "use lamp"), "output") == ["lit\t1\tnil\n"]
