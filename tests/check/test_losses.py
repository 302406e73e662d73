"""Faults that spoil a save. test_sound_games.py has their twins."""

import json

import pytest

from check.checking import assert_named, checked, found, game
from check.pieces import ROOM, case, in_setup, lamp, scenery
from moonkeep.tools.check.twin import Outcome, contrast
from moonkeep_db import Row
from support import do, playing, texts


def variable(name, words, **parts):
    return case(name, "unsaved-variable", words, **parts)


def value(name, words, **parts):
    return case(name, "unsaved-value", words, **parts)


def function(name, words, **parts):
    return case(name, "unsaved-function", words, **parts)


def default(name, words, **parts):
    main, quay = 'own = persistable({}, "global", "own")', lamp("own.lit, state.list[1] = true, 1")
    return case(name, "computed-default", words, main=main, quay=quay, **parts)


DRIP = 'ambient(function() while true do wait(5) say "Drip." end end) --!'
FOREVER = "while true do %s wait(50) end"

FAULTY = [
    variable(
        "declared coroutine",
        "a coroutine",
        quay="local co = coroutine.create(print) --!" + lamp("print(co)"),
    ),
    variable(
        "declared iterator",
        "an iterator",
        quay='Thing "lamp" {\n words = ("a b"):gmatch "%a", --!\n}',
        steps="",
    ),
    variable(
        "coroutine from play", '"co"', quay="local co --!" + lamp("co = coroutine.create(print)")
    ),
    variable(
        "an iterator that two scripts share",
        "two scripts share",
        quay=lamp(
            'local word = ("a b"):gmatch "%a" --!\n'
            "for _ = 1, 2 do start(function() wait(900) print(word()) end) end"
        ),
    ),
    variable("class from play", "metatable", quay="local t --!" + lamp("t = setmetatable({}, {})")),
    function("in a file's local", "rooms.quay: f", quay="local f" + lamp("f = function() end --!")),
    case(
        "a loop that holds a coroutine",
        "long-script",
        "holds a coroutine",
        quay=lamp(f"start(function() --!\n local co = coroutine.create(print) {FOREVER % ''} end)"),
    ),
    case(
        "a loop that piles up tables",
        "long-script",
        "piles up",
        quay=lamp(f"start(function() --!\n local t {FOREVER % 't = { t }'} end)"),
    ),
    variable(
        "setup's own local",
        '"n"',
        quay=lamp("") + in_setup("local n = 0 --!\n lamp.look = function() n = n + 1 end"),
        steps="look lamp",
    ),
    variable(
        "set by scenery, read by the story",
        '"n" is changed by an ambient script at rooms/quay.lua:6',
        quay="local n = 0" + scenery("n = 1") + lamp("say(n > 5 and 'Wet.' or 'Dry.') --!"),
        steps="/wait 21; use lamp",
    ),
    variable(
        "filled by scenery, listed by the story",
        '"drips"',
        quay="local drips = {}" + scenery("drips.one = 1") + lamp("next(drips) --!"),
        steps="/wait 21; use lamp",
    ),
    variable("a library's field", '"profile.wins"', quay=lamp("say 'A'\n profile.wins = 1 --!")),
    value("an iterator in a field", "iterator", quay=lamp('self.words = ("a"):gmatch "%a" --!')),
    value("a function as a key", "a key", quay=lamp("state.set = { [function() end] = 1 } --!")),
    value(
        "a stored function's address",
        "address",
        quay=lamp("state.list[1] = tostring(self.look) --!")
        + in_setup("lamp.look = function() end"),
    ),
    value(
        "a removed key in a field",
        "`next`",
        main="set = { [{ 1 }] = 1, [{ 2 }] = 2, [{ 3 }] = 3 }",
        quay=lamp("self.key = next(set, self.key) set[self.key] = nil --!"),
        steps="use lamp; use lamp",
    ),
    value(
        "a saved table's finalizer",
        "`__gc`",
        main="Mortal = { __gc = function() end }",
        quay=lamp("self.t = not self.t and setmetatable({}, Mortal) or nil")
        + "function lamp:look()\n collectgarbage() --!\nend",
        steps="use lamp; use lamp; look lamp",
    ),
    function("a method", "quay/lamp: speak", quay=lamp("self.speak = player.say --!")),
    function(
        "nested, beside a script that never ends",
        "list[1].go",
        quay=lamp("state.list[1] = { go = function() end } --!")
        + f"function quay:enter() start(function() {FOREVER % ''} end) end",
    ),
    function("handler", "quay/lamp: look", quay=lamp('self.look = function() say "Lit." end --!')),
    function("nested", "list[1].go", quay=lamp("state.list[1] = { go = function() end } --!")),
    function(
        "spawned",
        "gull#1: talk",
        main='Gull = Npc.template "gull" {}',
        quay=lamp('Gull:spawn { room = "quay", talk = function() end } --!'),
    ),
    function(
        "set up only in the room that it has left",
        "quay/lamp: look",
        quay=lamp("player:pick_up(self)") + in_setup("lamp.look = function() end --!"),
        tower="",
        steps="use lamp; go tower; go quay",
    ),
    case(
        "scenery from enter",
        "unsaved-ambient",
        "gone after a load",
        quay="function quay:enter()\n say 'A' ambient(function() wait(10) end) --!\nend",
        steps="",
    ),
    case("scenery from a verb", "unsaved-ambient", "`setup`", quay=lamp(DRIP)),
    case(
        "scenery from a timer",
        "unsaved-ambient",
        "`setup`",
        quay=lamp('after(100, self, "f")') + f"function lamp:f()\n {DRIP}\nend",
    ),
    case(
        "scenery from an enter that play never reaches",
        "unsaved-ambient",
        "`setup`",
        tower=f'Room "tower" {{ enter = function()\n say "A" {DRIP}\nend }}',
        steps="",
    ),
    default(
        "field",
        "`lit` of global state",
        tower='Thing "a" {\n look = state.lit and "A" or "B", --!\n}',
    ),
    default("unchanged", "`rings`", tower='Thing "a" {\n look = "Rung " .. state.rings, --!\n}'),
    default("nested", "`1`", tower='Thing "a" {\n hidden = state.list[1], --!\n}'),
    default("has", "inventory", tower='Thing "a" {\n hidden = player:has "bell", --!\n}'),
    default("length", "default of `n`", tower='Thing "a" {\n n = #state.list, --!\n}'),
    default(
        "local",
        '"n"',
        tower='local n = #state.list --!\nThing "a" { use = function() say(n) end }',
    ),
    default("persistable", "`lit` of global own", tower="local lit = own.lit --!"),
    case(
        "changing global",
        "computed-default",
        "`score`",
        main="score = 0",
        quay=lamp("score = 1"),
        tower='Thing "a" { n = score } --!',
    ),
    default(
        "thing", "thing tower/a is declared", tower='if #state.list > 0 then\nThing "a" {} --!\nend'
    ),
    case(
        "scenery", "ambient-write", "global state", quay=scenery("state.lit = true --!"), steps=""
    ),
    case(
        "scenery, nested",
        "ambient-write",
        "changes",
        quay=scenery("state.list[1] = 1 --!"),
        steps="",
    ),
    case(
        "scenery that play never reaches",
        "ambient-write",
        "global state",
        tower='local quay = Room "tower" {}' + scenery("state.rings = 1 --!"),
        steps="",
    ),
    case(
        "scenery and a persistable table",
        "ambient-write",
        "global own",
        main='own = persistable({ n = 0 }, "global", "own")',
        quay=in_setup("ambient(function()\n wait(5) own.n = 1 --!\n end)"),
        steps="",
    ),
    case("picture", "missing-asset", "lamp.png", quay=lamp('self.image = self.name .. ".png" --!')),
    case("error", "script-error", "nil value", quay=lamp("state.nothing.here = 1 --!")),
    case(
        "error after a while",
        "script-error",
        "gone",
        quay=lamp('after(100, self, "f")') + 'function lamp:f()\n error "gone" --!\nend',
    ),
    case(
        "setup that fails after a load",
        "load-differs",
        "it fails",
        quay=lamp("state.lit = true") + in_setup("assert(not state.lit) --!"),
    ),
]


@pytest.mark.parametrize(("kind", "words", "parts"), FAULTY)
def test_a_planted_fault_is_named(tmp_path, kind, words, parts):
    assert_named(game(tmp_path, **parts), kind, words)


# Only a load can show that a `setup` does not give a function back.
TOLD_IN_DEV = [
    it
    for it in FAULTY
    if it.values[0] in ("unsaved-value", "unsaved-variable", "unsaved-function")
    and not it.id.startswith("set up only")
]


@pytest.mark.parametrize(("kind", "words", "parts"), TOLD_IN_DEV)
def test_dev_mode_tells_of_it_too(tmp_path, kind, words, parts):
    steps = (game(tmp_path, **parts) / "walkthrough.txt").read_text("utf-8").splitlines()
    with playing(tmp_path, dev=True, tool="inspector") as play:
        [finding] = texts(play.new_game() + play.resume() + do(play, *steps), "finding")
    assert "is not saved" in finding


def test_a_difference_with_no_known_cause_is_still_reported(tmp_path):
    quay = """Thing "lamp" { transient = { "n" }, n = 0,
      use = function(self) self.n = self.n + 1 say(self.n) end }"""
    game(tmp_path, quay, steps="use lamp;" * 6)
    finding, *others = checked(tmp_path).findings
    assert len(others) == 2
    assert finding.kind == "load-differs"
    assert 'says "1" in place of "2"' in finding.message
    assert finding.commands == ("use lamp", "use lamp")


def test_a_difference_in_a_shared_table_reads_plainly():
    def outcome(n, *holders):
        data = json.dumps({"holders": holders, "value": {"n": n}})
        return Outcome([], [Row("shared", "npc a#1", data)] if holders else [], None)

    both = outcome(1, "npc a", "npc b")
    assert contrast(both, outcome(1)) == "npc a and npc b no longer share one table"
    assert contrast(outcome(1), both).startswith("npc a and npc b share one table, where")
    assert contrast(both, outcome(2, "npc a", "npc b")) == (
        "the table that npc a and npc b share: n is 2 in place of 1"
    )


def test_what_waiting_brings_to_light_says_so(tmp_path):
    game(tmp_path, ROOM + scenery("player.bored = true"))
    [finding] = checked(tmp_path).findings
    assert (finding.met, finding.commands) == ("in the opening, then waiting", ("/wait 180",))


def test_every_action_is_saved_and_compared(tmp_path):
    def saves(lines):
        return checked(game(tmp_path, lamp("say 'A' " * lines), steps="use lamp")).saves_compared

    assert saves(7) - saves(2) == 5


def test_unrelated_faults_are_all_named(tmp_path):
    quay = (
        ROOM
        + "local a, b"
        + lamp("a, b = coroutine.create(print), setmetatable({}, {}) self.look = function() end")
    )
    kinds = [kind for kind, _ in found(game(tmp_path, quay, steps="use lamp"))]
    assert sorted(kinds) == ["unsaved-function", "unsaved-variable", "unsaved-variable"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reading", "words"),
    [
        ("for n = 1, 5001 do local _ = seen[n] end", "reads over 5,000 values"),
        ("for _ in pairs(seen) do end", "keys that are plain tables"),
    ],
)
def test_a_setup_whose_reads_a_save_cannot_remember(tmp_path, reading, words):
    quay = f'Room "quay" {{ setup = function() {reading} end }} --!'
    assert_named(game(tmp_path, quay, "seen = { [{}] = true }"), "unsaved-setup", words)
