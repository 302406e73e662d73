"""Faults that spoil a save. test_sound_games.py has their twins."""

import json

import pytest

from check.checking import assert_named, checked, found, game
from check.pieces import ROOM, case, in_setup, lamp, scenery
from moonkeep.tools.check.twin import Outcome, contrast
from moonkeep_db import Row


def variable(name, words, **parts):
    return case(name, "unsaved-variable", words, **parts)


def function(name, words, **parts):
    return case(name, "unsaved-function", words, **parts)


def default(name, words, **parts):
    main, quay = 'own = persistable({}, "global", "own")', lamp("own.lit, state.list[1] = true, 1")
    return case(name, "computed-default", words, main=main, quay=quay, **parts)


DRIP = 'ambient(function() while true do wait(5) say "Drip." end end) --!'

FAULTY = [
    variable("counter", "changes at rooms/quay.lua:5", quay="local n = 0 --!" + lamp("n = n + 1")),
    variable("flag", '"met"', quay="local met --!" + lamp("if not met then met = true end")),
    variable("name", '"who"', quay="local a, who --!" + lamp('who = "Lee"')),
    variable("entity", '"held"', quay="local held --!" + lamp("held = self")),
    variable("list", '"log"', quay="local log = {} --!" + lamp('table.insert(log, "x")')),
    variable("deep", '"t"', quay="local t = { a = { n = 1 } } --!" + lamp("t.a.n = 2")),
    variable("tally", '"t"', quay="local t = {} --!" + lamp("t.n = (t.n or 0) + 1")),
    variable("unread roll", '"pin"', quay="local pin --!" + lamp("pin = pin or math.random(9)")),
    variable("set", '"t"', quay="local t = {} --!" + lamp("if not t.a then t.a = true end")),
    variable(
        "set on entry",
        '"lee"',
        quay="local lee --!\nfunction quay:enter() lee = self end",
        steps="",
    ),
    variable("global", 'Lua global "score"', main="score = 0 --!", quay=lamp("score = 5")),
    variable("global table", '"flags"', main="flags = {} --!", quay=lamp("flags.lit = true")),
    variable(
        "module",
        '"count"',
        files={"tally.lua": "local count = 0 --!\nreturn { add = function() count = 1 end }"},
        quay='local tally = require "tally"' + lamp("tally.add()"),
    ),
    variable(
        "closure",
        '"n"',
        quay="local function counter()\n local n = 0 --!\n return function() n = n + 1 end\nend\n"
        + "local tick = counter()"
        + lamp("tick()"),
    ),
    variable(
        "in a dialogue",
        '"asked"',
        quay='local asked = false --!\nlocal chat = Dialogue "d" { start = {\n'
        + '{ id = "a", "A", to = "end", run = function() asked = true end } } }'
        + lamp("chat:run()"),
        steps="use lamp; 1",
    ),
    variable("counted by setup", '"n"', quay="local n = 0 --!" + in_setup("n = n + 1"), steps=""),
    variable(
        "reset by setup",
        '"tries"',
        quay="local tries --!" + in_setup("tries = 3") + lamp("tries = tries - 1"),
    ),
    variable(
        "setup's own local",
        '"n"',
        quay=lamp("") + in_setup("local n = 0 --!\n lamp.look = function() n = n + 1 end"),
        steps="look lamp",
    ),
    variable(
        "dice in what looks like a cache",
        "After a save and a load",
        main="function roll() return math.random(1000000) end",
        quay="local pin --!" + lamp("pin = pin or roll() say(pin)"),
        steps="use lamp; use lamp",
    ),
    variable(
        "set by scenery, read by the story",
        'says "0" in place of "1"',
        quay="local n = 0 --!" + scenery("n = 1") + lamp("say(n)"),
        steps="/wait 21; use lamp",
    ),
    function("handler", "quay/lamp: look", quay=lamp('self.look = function() say "Lit." end --!')),
    function("named", "look", quay="local function f() end" + lamp("self.look = f --!")),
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
    function(
        "chosen by setup from what has changed since",
        "by a `setup`, but not the same one",
        quay=lamp("state.lit = true")
        + in_setup("lamp.look = state.lit and function() say 'A' end or function() end --!"),
        steps="use lamp; look lamp",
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
    case(
        "constant compared by identity",
        "load-differs",
        'global state holds a table from the local "MOODS"',
        quay="local MOODS = { calm = {}, angry = {} } --!"
        + lamp("say(tostring(state.mood == MOODS.angry)) state.mood = MOODS.angry"),
        steps="use lamp; use lamp; use lamp",
    ),
    case(
        "constant as a key",
        "load-differs",
        "global state: list has other keys",
        main="RECIPES = { { name = 'bun' } } --!",
        quay=lamp("state.list[RECIPES[1]] = true"),
        steps="use lamp; use lamp",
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
        '"lit"',
        tower='local lit = own.lit --!\nThing "a" { use = function() say(lit) end }',
    ),
    default("thing", "thing tower/a is declared", tower='if own.lit then\nThing "a" {} --!\nend'),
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
        quay=in_setup("ambient(function() --!\n wait(5) own.n = 1 end)"),
        steps="",
    ),
    case(
        "endless script",
        "long-script",
        "holds off rest",
        quay="function quay:enter()\n start(function() --!\n while true do wait(1) end end)\nend",
        steps="",
    ),
    case(
        "long wait by name",
        "long-script",
        "after(",
        quay="function quay:burn() --!\n wait(600) end" + lamp('start(quay, "burn")'),
    ),
    case(
        "long wait in a turn",
        "long-script",
        "2 minutes",
        quay='Thing "lamp" {\n use = function() --!\n wait(150) end }',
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


def test_a_difference_with_no_known_cause_is_still_reported(tmp_path):
    quay = "local next_one = coroutine.wrap(function() for n = 1, 9 do coroutine.yield(n) end end)"
    game(tmp_path, quay + lamp("say(next_one())"), steps="use lamp;" * 6)
    finding, *others = checked(tmp_path).findings
    assert len(others) == 2
    assert finding.kind == "load-differs"
    assert 'says "1" in place of "2"' in finding.message
    assert finding.commands == ("use lamp", "use lamp")


def test_a_write_to_a_table_that_no_loaded_room_declares_is_lost(tmp_path):
    holder = 'Thing "desk" { t = ledger }'
    quay = ROOM + lamp("ledger.n = ledger.n + 1")
    steps = "go tower; go roof; go quay; use lamp"
    game(tmp_path, quay, "ledger = { n = 0 }", steps, tower=holder, roof=holder)
    [finding] = checked(tmp_path).findings
    assert str(finding.place) == "main.lua:1" and "ledger" in finding.message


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
    quay = ROOM + "local a, b = 0, 0" + lamp("a, b = 1, 2 self.look = function() end")
    kinds = [kind for kind, _ in found(game(tmp_path, quay, steps="use lamp"))]
    assert sorted(kinds) == ["unsaved-function", "unsaved-variable", "unsaved-variable"]
