"""Timers, questions, dialogue, barks, cutaways and hooks."""

import pytest

from moonkeep.core.errors import ScriptError
from moonkeep.core.protocol import Advance, Pace
from moonkeep.kinds.kit.requests import Act, Answer, Choose, SkipCutscene
from support import (
    do,
    kit_game,
    moonkeep,
    printed,
    reload,
    rows_of,
    said,
    scripted,
    started,
    texts,
    write,
)

CAST = """
state = Global "state" { coins = 3 }
lee = Npc "lee" { room = "quay" }
function state:ring() print "ring" end
"""

CHAT = """
chat = Dialogue "chat" {
  start = {
    { id = "shop", function() return "I have " .. state.coins end, to = "shop" },
    { id = "bye", "Bye", to = back },
  },
  shop = {
    { id = "pay", "Pay", when = function() return state.coins >= 2 end,
      run = function() state.coins = state.coins - 2 end,
      to = function() return state.coins < 2 and "broke" or nil end },
    { id = "back", "Back", to = back },
  },
  broke = { { id = "back", "Oh", to = back } },
}
"""

CELLAR = """
local cellar = Room "cellar" {}
function cellar:setup()
  music "drip.ogg"
  ambient(function() wait(0.5) while true do rat:say "Squeak." end end)
end
function cellar:enter() print "enter" end
function cellar:leave() print "leave" end
"""


def use(number):
    return Act("use", f"thing:{number}")


def news(events):
    return [it.text for it in events if not (it.again or it.ambient or it.kind == "notice")]


def lines_on_show(play):
    return [line["text"] for line in play.view()["lines"]]


FEATURES = {
    "cancel": (
        'state.fuse = after(5, state, "ring") after(6, state, "ring") say "Lit."',
        "print(cancel(state.fuse), cancel(state.fuse))",
        ["use 1"],
        ["use 2", "/wait 9"],
        ["true\tfalse", "ring"],
    ),
    "pauses": (
        'after(5, state, "ring", { pauses = true }) wait(2) choose { "Go" }',
        'print "not yet"',
        ["use 1", "/wait 60"],
        ["1", "/wait 2.9", "use 2", "/wait 0.1"],
        ["not yet", "ring"],
    ),
    "ask": (
        'local first = ask "Name?" print(first .. " " .. ask "Surname?")',
        "",
        ["use 1", "look"],
        ["Ó Sé"],
        ["look Ó Sé"],
    ),
    "choose": (
        'local n = choose { "A", "B" } print(n * 10 + choose { "C", "D", "E" })',
        "",
        ["use 1", "2"],
        ["3"],
        ["23"],
    ),
    "back": (
        'chat:run() print "over"',
        "",
        ["use 1", "1", "1"],
        ["1", "1", "2"],
        ["1. Back", "1. I have 1\n2. Bye", "over"],
    ),
    "cutaway": (
        'cutaway("tower", function() say "One." choose { "On" } say "Two." end) print(player.room)',
        "",
        ["use 1"],
        ["1"],
        ["Two.", "== quay ==", "quay"],
    ),
    "hooks": (
        'on_leave = true player:go "tower"',
        "",
        ["use 1"],
        ["1"],
        ["== tower ==", "tower from quay"],
    ),
}
LISTENERS = """
on_leave = false
on("leave", function(room, to) if on_leave then choose { room.name .. " to " .. to.name } end end)
on("enter", function(room, from) if from then print(room.name .. " from " .. from.name) end end)
"""


@pytest.mark.parametrize("feature", FEATURES)
def test_a_feature_goes_on_after_a_load_and_after_an_undo(tmp_path, feature):
    *scripts, before, rest, expected = FEATURES[feature]
    game = scripted(tmp_path, *scripts, main=CAST + CHAT + LISTENERS, quay="", tower="")
    with started(game) as play:
        do(play, *before, "/save middle")
        assert news(do(play, *rest)) == expected
        rows = play.rows()
        play.undo(len(rest))
        assert news(do(play, *rest)) == expected
        assert news(do(play, "/load middle", *rest)) == expected
        assert play.rows() == rows


@pytest.mark.slow
def test_a_question_in_a_cutaway_is_answered_in_the_next_sitting(tmp_path):
    script = 'local fuse = after(5, state, "ring", { pauses = true }) '
    script += 'cutaway("tower", function() bark(lee, "Psst.") print("Hi, " .. ask "Who?") end) '
    script += "print(cancel(fuse))"
    game = scripted(tmp_path, script, main=CAST, quay="", tower="")
    moonkeep("play", game, "--text", typed="use 1\n/wait 60\n/save asked\n")
    shown = moonkeep("play", game, "--text", typed="/load asked\nAda\n")
    assert shown.stderr.endswith("== tower ==\nWho?\n")
    assert shown.stdout.endswith("Hi, Ada\n== quay ==\ntrue\n")


def test_a_spent_handle_never_cancels_a_later_timer(tmp_path):
    script = 'local old = after(1, state, "ring") cancel(old) after(1, state, "ring") '
    script += "print(cancel(old), cancel(nil))"
    with started(scripted(tmp_path, script, main=CAST)) as play:
        assert printed(do(play, "use 1", "/wait 1")) == ["false\tfalse", "ring"]


def test_a_timer_that_setup_set_can_be_cancelled_after_an_update(tmp_path):
    quay = (
        'Room "quay" { setup = function() cancel(state.t) state.t = after(9, state, "ring") end }'
    )
    with started(scripted(tmp_path, "print(cancel(state.t))", main=CAST, quay=quay)) as play:
        slot, store = play.save("set"), play.store
        write(tmp_path, {"rooms/quay.lua": "-- edited\n" + quay})
        with started(tmp_path, store) as updated:
            updated.load(slot)
            assert printed(do(updated, "use 1", "/wait 20")) == ["true"]


@pytest.mark.parametrize("opens", ["cutscene(function() wait(9) end)", 'show "box"', "chat:run()"])
def test_only_a_timer_that_pauses_waits(tmp_path, opens):
    script = f'after(1, state, "ring") after(2, lee, "late", {{ pauses = true }}) {opens}'
    main = CAST + CHAT + 'Closeup "box" {} function lee:late() print "late" end'
    with started(scripted(tmp_path, script, main=main)) as play:
        play.send(use(1))
        assert printed(play.send(Advance(ms=8000))) == ["ring"]
        play.send(Advance(ms=1000))
        do(play, "2", "back")
        assert printed(play.send(Advance(ms=1999))) == []
        assert printed(play.send(Advance(ms=1))) == ["late"]


def test_the_window_is_given_the_prompt_and_may_answer_anything(tmp_path):
    with started(scripted(tmp_path, 'print("<" .. ask "Code?" .. ">")')) as play:
        play.send(use(1))
        assert (play.view()["prompt"], play.view()["busy"]) == ("Code?", False)
        assert printed(play.send(Answer(text=""))) == ["<>"]
        assert "prompt" not in play.view()


def test_options_follow_what_a_timer_changes(tmp_path):
    main = CAST + CHAT + "function state:spend() self.coins = self.coins - 1 end"
    script = 'after(1, state, "spend") after(2, state, "spend") chat:run "shop" print(state.coins)'
    with started(scripted(tmp_path, script, main=main)) as play:
        do(play, "use 1")
        assert printed(do(play, "/wait 1")) == []
        assert printed(do(play, "/wait 1")) == ["1. Back"]
        do(play, "/save poor", "/load poor")
        assert play.send(Choose("pay")) == []
        assert printed(do(play, "1")) == ["1"]


def test_a_bark_holds_up_nothing_and_is_saved(tmp_path):
    with started(scripted(tmp_path, 'bark(lee, "Hm.") print "on"', main=CAST)) as play:
        assert news(play.send(use(1))) == ["Hm.", "on"]
        assert not play.view()["busy"]
        play.send(Advance(ms=1000))
        assert said(play.load(play.save("barking"))) == []
        assert (lines_on_show(play), play.status.next_wake) == (["Hm."], 250)
        play.send(Advance(ms=250))
        assert lines_on_show(play) == []
        play.send(use(1))
        play.undo()
        assert lines_on_show(play) == []


def test_a_cutaway_borrows_the_stage_and_gives_it_back(tmp_path):
    script = 'music "sea.ogg" camera(40) cutaway("cellar", function() wait(3) end)'
    main = CAST + 'rat = Npc "rat" { room = "cellar" }'
    game = scripted(tmp_path, script, main=main, quay="", cellar=CELLAR)
    write(game, {"assets/sea.ogg": "", "assets/drip.ogg": ""})

    def stage():
        seen = play.view()
        return seen["room"]["name"], seen["music"]["file"], seen.get("camera"), lines_on_show(play)

    with started(game) as play:
        assert printed(play.send(use(1))) == ["== cellar =="]
        play.load(play.save("away"))
        play.send(Advance(ms=1000))
        assert stage() == ("cellar", "drip.ogg", None, ["Squeak."])
        assert printed(play.send(SkipCutscene())) == ["== quay =="]
        assert stage() == ("quay", "sea.ogg", 40, [])
        assert play.status.next_wake is None


def test_a_game_that_is_lost_in_a_dialogue_ends_there(tmp_path):
    main = CAST + 'function state:boom() lose "Boom." end'
    script = 'after(5, state, "boom") choose { "Cut the wire" } win "Safe."'
    with started(scripted(tmp_path, script, main=main), autosave=True) as play:
        do(play, "use 1")
        assert said(play.send(Advance(ms=5000))) == ["Boom."]
        assert play.send(Choose("1")) == []
        play.autosave()  # as closing the window would
        play.send(Advance(ms=5000))
        assert play.status.ended == "lost"
        do(play, "/load latest", "1")
        assert play.status.ended == "won"


ROOMS = {
    name: f"""local room = Room "{name}" {{}}
    function room:enter(from) if from then print "enter {name}" end end
    function room:leave(to) print "leave {name}" say "Bye." if detour then detour() end end"""
    for name in ("quay", "tower", "cell")
}


@pytest.mark.parametrize(
    "interruption",
    [
        'after(0.5, state, "arrest")',
        'after(1.4, state, "arrest")',
        'after(0.2, state, "flee") after(0.5, state, "arrest")',
        "detour = state.arrest",
        "detour = function() together(state.arrest) end",
        "detour = function() start(state.arrest) end",
    ],
)
def test_a_go_during_a_departure_makes_one_departure_and_one_arrival(tmp_path, interruption):
    main = CAST + 'detour = false function state:arrest() player:go "cell" end '
    main += 'function state:flee() player:go "quay" end'
    game = scripted(tmp_path, interruption + ' player:go "tower"', main=main, **ROOMS)
    with started(game) as play:
        events = play.send(use(1)) + play.send(Advance(ms=1450))
        events += play.load(play.save("leaving")) + do(play, "/wait 9")
        assert printed(events) == ["leave quay", "== cell ==", "enter cell"]
        assert not play.view()["busy"]


@pytest.mark.parametrize("hook", ["enter", "setup"])
def test_a_room_that_goes_to_itself_is_an_error_at_that_line(tmp_path, hook):
    tower = f'Room "tower" {{ {hook} = function()\n  player:go "tower"\nend }}'
    game = scripted(tmp_path, 'player:go "tower"', quay="", tower=tower)
    with started(game) as play, pytest.raises(ScriptError, match=r"rooms/tower.lua:2: .* for ever"):
        do(play, "use 1")


@pytest.mark.parametrize("speed", [0.5, 0.7, 1, 2])
def test_text_speed_changes_how_long_lines_last_but_no_outcome(tmp_path, speed):
    script = 'after(6, state, "boom") for _ = 1, 4 do say "Quick!" end win()'
    with started(
        scripted(tmp_path, script, main=CAST + "function state:boom() lose() end")
    ) as play:
        play.send(Pace(speed=speed))
        play.send(use(1))
        waited = 0
        while not play.status.ended:
            waited += play.status.next_wake
            play.send(Advance(ms=play.status.next_wake))
        assert play.status.ended == "won"
        assert waited == pytest.approx(4 * 1400 / speed, abs=4)


def test_a_slow_reader_gets_longer_for_talk_in_the_background_but_no_more_time(tmp_path):
    with started(scripted(tmp_path, 'start(function() say "Quick!" print "on" end)')) as play:
        play.send(Pace(speed=0.5))
        play.send(use(1))
        assert printed(play.send(Advance(ms=2000))) == ["on"]
        assert lines_on_show(play) == ["Quick!"]
        play.send(Advance(ms=800))
        assert lines_on_show(play) == []


def test_undone_lines_leave_the_transcript(tmp_path):
    script = 'say "Well?" say(choose { "A", "B" }) choose { "On" }'
    with started(scripted(tmp_path, script)) as play:
        do(play, "use 1", "1", "/undo", "2")
        assert said(play.transcript) == ["Well?", "2"]


def test_a_skipped_cutscene_plays_none_of_its_sounds(tmp_path):
    script = 'cutscene(function() for _ = 1, 3 do wait(1) sound "a.ogg" end end) sound "b.ogg"'
    game = write(scripted(tmp_path, script), {"assets/a.ogg": "", "assets/b.ogg": ""})
    with started(game) as play:
        assert texts(play.send(use(1)) + play.send(SkipCutscene()), "sound") == ["b.ogg"]


def test_a_game_keeps_its_own_globals_of_these_names(tmp_path):
    main = "function ask() return 1 end on, back = 2, back or 3 function cancel() return 4 end"
    with started(scripted(tmp_path, "print(ask() + on + back + cancel())", main=main)) as play:
        assert printed(do(play, "use 1")) == ["10"]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("cancel(state)", "cancel needs what `after` returned"),
        ("choose {}", 'write choose { "Yes", "No" }'),
        ("ask(state)", "ask needs text"),
        ('bark "Hm."', 'write bark(actor, "text")'),
        ('cutaway("quai", print)', 'Did you mean "quay"?'),
        ('on("enter", print)', "on belongs at the top level of main.lua"),
        ('Dialogue.get("odd"):run()', 'option "a" needs text, not nil'),
    ],
)
def test_a_slip_is_named_with_its_line(tmp_path, code, words):
    main = CAST + 'Dialogue "odd" { start = { { id = "a", function() end } } }'
    game = kit_game(tmp_path, main, quay=f'\nThing "bell" {{ use = function() {code} end }}')
    with started(game) as play, pytest.raises(ScriptError, match=r"^rooms/quay.lua:2: ") as error:
        do(play, "use bell")
    assert words in str(error.value)


def test_an_unknown_option_is_a_finding_for_the_author_alone(tmp_path):
    game = scripted(tmp_path, 'after(1, state, "ring", { pause = true })', main=CAST)
    with started(game, dev=True) as author, started(game) as player:
        assert 'Did you mean "pauses"?' in texts(do(author, "use 1"), "finding")[0]
        assert do(player, "use 1") == []


def test_a_dialogue_that_is_left_open_beside_a_ticking_timer_keeps_its_record_short(tmp_path):
    main = (
        CAST + CHAT + 'function state:tick() self.coins = self.coins + 1 after(1, self, "tick") end'
    )
    with started(scripted(tmp_path, "state:tick() chat:run()", main=main)) as play:
        do(play, "use 1", "/wait 100")
        assert len(rows_of(play)["script 1"]["segments"]) < 6
        assert texts(reload(play), "description")[-1] == "1. I have 104\n2. Bye"
