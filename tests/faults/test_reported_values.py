"""Values that other games' saves have lost. One process saves them all, and another loads them."""

import json

import pytest

from support import kit_game, moonkeep

# What a script stores, what a later one says of it, and what that must be.
CASES = {
    "a number key and a string key that look alike": (
        'state.keys = { [1] = "a", ["1"] = "b" }',
        'state.keys[1], state.keys["1"]',
        "a b",
    ),
    "a sparse array": (
        "state.sparse = { [1000000] = true }",
        "next(state.sparse)",
        "1000000 true",
    ),
    "NaN and the infinities": (
        "state.odd = { 0 / 0, math.huge, -math.huge }",
        "state.odd[1] ~= state.odd[1], state.odd[2], state.odd[3]",
        "true inf -inf",
    ),
    "the largest integer, and 1 beside 1.0": (
        "state.numbers = { math.maxinteger, 1, 1.0 }",
        "state.numbers[1], math.type(state.numbers[2]), math.type(state.numbers[3])",
        "9223372036854775807 integer float",
    ),
    "a cycle": (
        "local a, b = {}, {} a.b, b.a, state.a = b, a, a",
        "state.a.b.a == state.a, state.a.b == state.a",
        "true false",
    ),
    "one table in both a room and the player": (
        "player.map = {} Room.get('quay').map = player.map",
        "player.map == Room.get('quay').map, type(player.map)",
        "true table",
    ),
    "a local that names a saved table": (
        "table.insert(bag, 'rope')",
        "bag == player.bag, bag[1]",
        "true rope",
    ),
    "a chain 10,000 tables deep": (
        "for n = 1, 10000 do state.chain = { state.chain } end",
        "depth(state.chain)",
        "10000",
    ),
}

MAIN = """
player = Player "ines" { room = "quay", bag = {} }
state = Global "state" {}
local bag = player.bag
local function depth(link) local n = 0 while link do n, link = n + 1, link[1] end return n end
local function tell(...) local all = table.pack(...)
  for n = 1, all.n do all[n] = tostring(all[n]) end say(table.concat(all, " ")) end
Thing "dice" { room = "quay", use = function() say(math.random(1000000)) end }
Thing "box" { room = "quay", use = function() %s end, look = function() %s end }
"""
ROLLS = "use dice\n" * 10


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The arguments that name the game, the lines said after the save, and those after a load."""
    stores = "\n".join(store for store, _, _ in CASES.values())
    reads = "\n".join(f"tell({read})" for _, read, _ in CASES.values())
    folder = tmp_path_factory.mktemp("values")
    game = [kit_game(folder / "game", MAIN % (stores, reads)), "--saves", folder / "test.saves"]
    first = moonkeep("play", *game, "--text", typed="use dice\nuse box\n/save all\n" + ROLLS)
    second = moonkeep("play", *game, "--text", "--load", "all", typed=ROLLS + "look box\n")
    assert (first.returncode, second.returncode) == (0, 0), first.stderr + second.stderr
    return game, first.stdout.splitlines()[-10:], second.stdout.splitlines()


@pytest.mark.parametrize("case", CASES)
def test_a_value_comes_back_exactly(played, case):
    assert dict(zip(CASES, played[2][10:], strict=True))[case] == CASES[case][2]


def test_ten_rolls_after_a_load_are_those_of_unbroken_play(played):
    _, unbroken, after_load = played
    assert after_load[:10] == unbroken
    assert len(set(unbroken)) > 5


def test_a_sparse_array_takes_a_few_bytes_and_a_nan_is_valid_json(played):
    shown = moonkeep("saves", "show", *played[0], "all", "--json").stdout
    rows = json.loads(shown, parse_constant=pytest.fail)["rows"]
    (state,) = (row["data"] for row in rows if row["name"] == "state")
    assert state["sparse"] == {"$entries": [[1000000, True]]}
    assert state["odd"][0] == {"$float": "nan"}
