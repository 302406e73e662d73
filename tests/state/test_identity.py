"""What a game can learn of a table beside its contents: its address, and its place among keys."""

from random import Random

import pytest

from moonkeep.core.protocol import Resume
from ports.playing import BOTH_LUAS, assert_resumes_after_every_move
from support import playing, said, scripted, write

WORLD = """
local A, B = { n = 1 }, { n = 2 }
local function helper() end
local born = { n = 3 }
born.address = tostring(born)
world = %s {
  pool = { A, B, { n = 4 }, { n = 5 }, born }, deep = { inner = { n = 6 } }, made = 10,
  declared = { [A] = true, [B] = true, [born] = true },
}
local KEPT = { [B] = true, [A] = true }
local function pick(at) return world.pool[(at - 1) %% #world.pool + 1] end
local function make() world.made = world.made + 1 return { n = world.made } end
local function fresh() world.fresh = world.fresh or {} return world.fresh end
"""
SETS = ("world.declared", "KEPT", "fresh()", "fresh()")


def statement(dice):
    one, some = f"pick({dice.randint(1, 9)})", dice.choice(SETS)
    shown = dice.choice((one, one, "world.deep.inner", "world.pool", "world", "helper", "{}", some))
    walk = dice.choice((f"pairs({some})", f"next, {some}"))
    return dice.choice(
        [
            f"table.insert(world.pool, {dice.randint(1, 2)}, make())",
            "world.pool[#world.pool + 1], world.deep.inner = world.deep.inner, make()",
            f"{one}.n = {dice.randint(100, 999)}",
            f"do local set = {some} set[{one}] = true end",
            f"do local set = {some} set[make()], set[{one}] = true, nil end",
            f"do local set = {some} set[{one}] = nil end",
            f"say(tostring({shown}))",
            f"for key in {walk} do say(key.n) end",
            f"for key in {walk} do local set = {some} say(key.n) "
            f"if key.n % 2 == 0 then set[key] = nil say 'Gone.' end end",
            "do local own = make() say(tostring(own)) say(tostring(own)) world.pool[2] = own end",
        ]
    )


def heard(folder, commands, loads):
    """All that is said, with a load before each action for which `loads()` holds."""
    with playing(folder) as play:
        events = play.new_game() + play.resume()
        for command in commands:
            events += play.load(play.save("here")) if loads() else []
            events += play.type(command, hold=1)
            while play.status.held:
                events += play.load(play.save("here")) if loads() else []
                events += play.send(Resume(1))
        return said(events)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_a_kit_game_sees_the_same_after_any_load(tmp_path, seed):
    dice = Random(seed)
    scripts = [" ".join(statement(dice) for _ in range(2)) for _ in range(10)]
    scripted(tmp_path, *scripts, main=WORLD % 'Global "world"')
    commands = [f"use {dice.randint(1, 10)}" for _ in range(16)]
    unbroken = heard(tmp_path, commands, lambda: False)
    assert unbroken
    assert heard(tmp_path, commands, lambda: dice.random() < 0.4) == unbroken


def case(name, main, *scripts):
    return pytest.param(main, scripts, id=name)


FILL = "state.set = {} for n = 1, 6 do state.set[{ n = n }] = true end"
SAME_AFTER_A_LOAD = [
    case(
        "a key made from a constant's address",
        "local A, B, seen = {}, {}, {}",
        "seen[tostring(A)] = 'a'",
        "seen[('%p'):format(B)] = 'b'",
        "say(seen[tostring(A)] .. seen[('%p'):format(B)])",
    ),
    case("addresses as unique names", "", *["say(tostring {})"] * 2),
    case(
        "the address of a function and of an entity",
        "local function f() end",
        "say(('%p'):format(player))",
        "say(tostring(f)) say(tostring(say)) say(tostring(player.say))",
    ),
    case(
        "the address of a saved list, which its JSON lacks",
        "",
        "state.list = { 1 }",
        "say(tostring(state.list))",
        "say(tostring(state.list)) say(json.encode(state.list) == '[1]' and 'Plain.' or nil)",
    ),
    case(
        "next from a key that the loop has removed",
        "",
        FILL,
        "for k in next, state.set do if k.n % 2 == 0 then state.set[k] = nil end say(k.n) end",
    ),
    case(
        "next from a removed key that the script's own function holds",
        "",
        FILL,
        "local k local function step() k = next(state.set, k) return k end "
        "while step() do if k.n % 2 == 0 then state.set[k] = nil end say(k.n) end",
    ),
    case(
        "a declared key that is taken out and put back",
        "local A, B = { n = 1 }, { n = 2 } local set = { [A] = 1, [B] = 2 }",
        "set[A] = nil",
        "set[A] = 1",
        "for k in pairs(set) do say(k.n) end",
    ),
    case(
        "a script's own set of tables that it has made and stored",
        "",
        "local set = {} for n = 1, 4 do state[n] = { n = 9 - n } set[state[n]] = n say 'A' end "
        "for k in next, set do say(k.n) k.n = k.n * 7 % 5 end "
        "for _, n in pairs(set) do say(n) end",
    ),
    case(
        "a table that is only ever a key",
        "local set = { [{ n = 1 }] = 'yes' }",
        "state.key = next(set) state.key.n = 2",
        "say(set[state.key] .. next(set).n)",
    ),
    case(
        "a library and its function in fields",
        "",
        "state.library, state.pick = math, math.max",
        "say(state.pick(1, 2) .. tostring(state.library == math))",
    ),
    case(
        "a table that the game has put in a library",
        "table.cache = {}",
        *["table.insert(table.cache, 1) say(#table.cache)"] * 2,
    ),
    case(
        "the variables of a text given to load",
        "local count = load 'local n = 0 return function() n = n + 1 return n end' ()"
        "local add = load('n = n + 1 return n', '=sum', 't', { n = 0 })",
        *["say(count() .. ' ' .. add())"] * 2,
    ),
    case(
        "an option added to a dialogue",
        "local nodes = { start = {} } local chat = Dialogue 'chat' (nodes)",
        "table.insert(nodes.start, { id = 'a', 'A', once = true })",
        "say(tostring(chat:chosen 'a'))",
    ),
]


@pytest.mark.parametrize(("main", "scripts"), SAME_AFTER_A_LOAD)
def test_a_load_changes_nothing(tmp_path, main, scripts):
    scripted(tmp_path, *scripts, main=f'state = Global "state" {{}} {main}')
    commands = [f"use {number}" for number, _ in enumerate(scripts, 1)]
    unbroken = heard(tmp_path, commands, lambda: False)
    assert unbroken
    assert heard(tmp_path, commands, lambda: True) == unbroken


READ_BY_SETUP = """
local Calm, Cross = { __index = { word = "calm" } }, { __index = { word = "cross" } }
state = Global "state" { greet = function() return "Hello." end, tally = { n = 1 } }
state.dog = setmetatable({}, Calm)
function curt() return "What?" end
function sour() setmetatable(state.dog, Cross) end"""


@pytest.mark.parametrize(
    ("reading", "change"),
    [
        ("state.greet()", "state.greet = curt"),
        ("state.dog.word", "sour()"),
        ("rawget(state.tally, 'n')", "state.tally.n = 2"),
        ("select(2, next(state.tally))", "state.tally.n = 2"),
        ("json.encode(state.tally)", "state.tally.n = 2"),
        ("os.date '%d'", "wait(100000)"),
        ("luaController.fetch_global 'x' or 'none'", "luaController.persist_global('x', '2')"),
    ],
)
def test_setup_makes_its_functions_again_from_what_it_read(tmp_path, reading, change):
    quay = f"""Room "quay" {{ setup = function(self)
      local words = {reading} self.echo = function() say(words) end end }}"""
    scripted(tmp_path, change, 'Room.get("quay").echo()', main=READ_BY_SETUP, quay=quay)
    before, after = heard(tmp_path, ["use 2", "use 1", "use 2"], lambda: True)
    assert before == after


def test_what_a_room_adds_to_a_library_is_there_in_the_next_room(tmp_path):
    quay = "function string.shout(text) return text:upper() end"
    scripted(tmp_path, 'player:go "tower"', 'say(("hi"):shout())', quay=quay, tower="")
    assert heard(tmp_path, ["use 1", "use 2"], lambda: True) == ["HI"]


PORT = """
local persistable, say = require("moonkeep").persistable, print
%s
persistable(world, "global", "world")
persistable({ kept = KEPT }, "global", "sets")
%s
local moves = { %s }
while true do
  checkpoint()
  moves[tonumber(io.read())]()
end
"""


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_a_port_with_checkpoints_sees_the_same_after_any_load(tmp_path, seed):
    dice = Random(seed)
    opening = "\n".join(statement(dice) for _ in range(4))
    moves = ", ".join(f"function() {statement(dice)} {statement(dice)} end" for _ in range(10))
    write(tmp_path, {"main.lua": PORT % (WORLD % "", opening, moves)})
    typed = [str(dice.randint(1, 10)) for _ in range(14)]
    assert_resumes_after_every_move(tmp_path, typed, lua=BOTH_LUAS[seed % 2])
