import pytest

from moonkeep.core.errors import SaveError, ScriptError
from moonkeep.core.protocol import Advance, Pace
from moonkeep.kinds.kit.requests import Act, SkipCutscene
from support import do, printed, reload, rows_of, said, scripted, started, texts, write

LEE = 'lee = Npc "lee" { room = "quay", x = 0, y = 0, ring = function() say "Ring." end }'
CHAT = """
chat = Dialogue "lee" {
  start = {
    { id = "who", "Who?", once = true, run = function() say "Gulls." end },
    { id = "lamp", "Lamp?", when = function() return chat:chosen "who" end, to = "lamp" },
    { id = "bye", "Bye.", to = "end" },
  },
  lamp = { { id = "back", "Never mind.", to = "start" } },
}
"""


def again(events):
    return [event.text for event in events if event.again and not event.text.startswith("==")]


def test_together_interleaves_by_time_and_waits_for_all(tmp_path):
    script = """
    together(function() wait(9) say "c" end, function() say "a" wait(1) say "b" end) say "d"
    """
    with started(scripted(tmp_path, script)) as play:
        assert said(do(play, "use 1")) == ["a", "b", "c", "d"]


def test_a_cutscene_blocks_input_and_ends_the_same_when_skipped(tmp_path):
    script = "cutscene(function() for n = 1, 3 do lee:walk_to(n * math.random(50), 0) end end)"
    outcomes = []
    for request in [SkipCutscene(), Advance(60_000)]:
        with started(scripted(tmp_path, script, 'say "Too soon."', main=LEE)) as play:
            play.send(Act(verb="use", target="thing:1"))
            assert play.send(Act(verb="use", target="thing:2")) == []
            play.send(request)
            outcomes.append(rows_of(play))
    assert outcomes[0] == outcomes[1]
    assert outcomes[0]["npc lee"]["x"] > 0


def test_a_background_script_gets_sixty_seconds_after_each_command(tmp_path):
    script = "start(function() for n = 1, 5 do wait(25) print(n) end end)"
    with started(scripted(tmp_path, script, "")) as play:
        assert printed(do(play, "use 1")) == ["1", "2"]
        reload(play)
        assert printed(do(play, "use 2")) == ["3", "4"]


def test_a_timer_holds_nothing_open_and_keeps_its_time(tmp_path):
    with started(scripted(tmp_path, 'after(100, lee, "ring")', main=LEE)) as play:
        do(play, "use 1", "/wait 60")
        assert play.status.at_rest
        reload(play)
        assert said(do(play, "/wait 39.9")) == []
        assert said(do(play, "/wait 0.1")) == ["Ring."]


def test_the_line_under_way_is_given_again_from_its_start(tmp_path):
    with started(scripted(tmp_path, 'say "One." say "Two."')) as play:
        play.send(Act(verb="use", target="thing:1"))
        whole = play.status.next_wake
        play.send(Advance(ms=500))
        assert again(play.load(play.save("here"))) == ["One."]
        assert play.status.next_wake == whole


def test_a_dialogue_keeps_its_options_and_its_place(tmp_path):
    with started(scripted(tmp_path, 'chat:run() say "Done."', main=CHAT)) as play:
        assert printed(do(play, "use 1", "1")) == ["1. Who?\n2. Bye.", "1. Lamp?\n2. Bye."]
        do(play, "1")
        assert again(reload(play)) == ["1. Never mind."]
        assert "from 1 to 1" in texts(do(play, "look"), "hint")[0]
        assert said(do(play, "1", "2")) == ["Done."]
        reload(play)
        assert printed(do(play, "use 1")) == ["1. Lamp?\n2. Bye."]


def test_an_ambient_script_holds_off_no_rest_and_rolls_its_own_dice(tmp_path):
    quay = """
    local quay = Room "quay" {}
    function quay.setup()
      ambient(function() while true do wait(math.random(2)) lee:say "Hm." end end)
    end
    """
    scripts = ("print(math.random(1000))", 'player:go "far"')
    game = scripted(tmp_path, *scripts, main=LEE, quay=quay, far="")
    with started(game) as patient, started(game) as hasty:
        assert "Hm." in said(do(patient, "/wait 10"))
        assert patient.status.at_rest
        assert printed(do(patient, "use 1")) == printed(do(hasty, "use 1"))
        reload(patient)
        assert "Hm." in said(do(patient, "/wait 10"))
        do(patient, "use 2")
        assert said(do(patient, "/wait 10")) == []


def test_what_an_ambient_script_moved_or_started_is_in_the_journal(tmp_path):
    quay = """
    local quay = Room "quay" {}
    function quay.setup()
      ambient(function() if lee.x == 0 then lee:walk_to(30, 0) start(lee, "ring") end end)
    end
    """
    game = scripted(tmp_path, "wait(1) local x = lee.x wait(9) print(x)", main=LEE, quay=quay)
    with started(game) as play:
        assert said(do(play, "/step 2", "use 1")) == ["Ring."]
        events = reload(play)
        assert (said(events), printed(events)) == ([], ["30"])


def test_an_ambient_script_ends_as_soon_as_its_story_moves_the_player(tmp_path):
    quay = """Room "quay" {
      setup = function(self)
        ambient(function() wait(1) start(self, "flood") start(self, "drip") end)
      end,
      flood = function() player.room = "attic" end,
      drip = function() fade("out", 9) end,
    }"""
    attic = 'Room "attic" { enter = function() wait(5) end }'
    with started(scripted(tmp_path, "wait(2) wait(1)", quay=quay, attic=attic)) as play:
        do(play, "/step 1", "use 1")
        assert texts(reload(play), "notice") == []


def test_music_camera_and_darkness_come_back(tmp_path):
    first = 'music("a.ogg", { volume = 0.5 }) camera(lee) fade("out", 1)'
    quay = 'local quay = Room "quay" {} function quay.setup() music "b.ogg" end'
    game = scripted(tmp_path, first, main=LEE, quay=quay)
    with started(write(game, {"assets/a.ogg": b"", "assets/b.ogg": b""})) as play:
        do(play, "use 1")
        reload(play)
        view = play.view()
    assert view["music"] == {"file": "a.ogg", "volume": 0.5}
    assert (view["camera"], view["fade"]["to"]) == ("npc:lee", 1)


def test_saving_can_be_switched_off_with_a_reason(tmp_path):
    game = scripted(tmp_path, 'allow_saving(false, "Not in the maze.")', "allow_saving(true)")
    with started(game) as play:
        do(play, "use 1")
        with pytest.raises(SaveError, match="Not in the maze"):
            play.save("no")
        do(play, "use 2")
        assert play.save("yes").title == "yes"


@pytest.mark.parametrize(("call", "outcome"), [("win", "won"), ("lose", "lost")])
def test_an_ending_waits_for_its_script_and_can_be_undone(tmp_path, call, outcome):
    with started(scripted(tmp_path, f'{call}() say "Farewell."')) as play:
        assert said(do(play, "use 1")) == ["Farewell."]
        reload(play)
        assert play.status.ended == outcome
        assert "over" in texts(do(play, "look"), "hint")[0]
        play.undo()
        assert play.status.ended is None


def test_the_profile_outlives_slots_and_a_replay_does_not_count_twice(tmp_path):
    count = 'local n = (profile.get "n" or 0) + 1 profile.set("n", n) wait(1) print(n)'
    with started(scripted(tmp_path, count, 'print(profile.get "n")')) as play:
        do(play, "/step 1", "use 1", "/save half", "/restart", "use 1")
        assert printed(do(play, "/load half", "use 2")) == ["1", "2"]


def test_text_speed_does_not_upset_a_save_made_at_another(tmp_path):
    script = 'together(function() say "A long, long line." print "said" end, '
    script += 'function() wait(1.5) print "waited" end) wait(1) print "end"'
    with started(scripted(tmp_path, script)) as play:
        play.send(Pace(speed=4))
        assert printed(do(play, "/step 2", "use 1")) == ["waited"]
        assert printed(reload(play)) == ["said", "end"]


def test_of_two_dialogues_the_one_on_show_gets_the_number(tmp_path):
    main = "".join(
        f'{name} = Dialogue "{name}" {{ start = {{ {{ id = "x", "{name}?", run = "{name}!", '
        'to = "end" } } } '
        for name in ("lee", "phone")
    )
    script = "start(function() wait(1) phone:run() end) lee:run()"
    with started(scripted(tmp_path, script, main=main)) as play:
        heard = [event.text for event in do(play, "use 1", "1", "1")]
    assert heard == ["1. lee?", "lee!", "1. phone?", "phone!"]


def test_a_background_loop_can_end_the_game(tmp_path):
    script = 'start(function() while true do wait(1) lose() say "You drown." end end)'
    with started(scripted(tmp_path, script)) as play:
        assert (said(do(play, "use 1")), play.status.ended) == (["You drown."], "lost")


@pytest.mark.parametrize("call", ["start", "together"])
def test_no_pcall_hides_another_scripts_error(tmp_path, call):
    game = scripted(tmp_path, f'pcall({call}, function() error "boom" end)')
    with started(game) as play, pytest.raises(ScriptError, match="boom"):
        do(play, "use 1")


def test_rooms_that_send_the_player_on_by_hand_are_all_entered(tmp_path):
    chute = 'local chute = Room "chute" {} function chute.enter() player.room = "cellar" end'
    game = scripted(tmp_path, 'player.room = "chute"', quay="", chute=chute, cellar="")
    with started(game) as play:
        assert printed(do(play, "use 1")) == ["== chute ==", "== cellar =="]


def test_scenery_leaves_alone_an_actor_that_a_story_walks(tmp_path):
    quay = """
    local quay = Room "quay" {}
    function quay.setup() ambient(function() wait(1) lee:go("quay", { x = 5 }) end) end
    """
    game = scripted(tmp_path, "print(lee:walk_to(300, 0), lee.x)", main=LEE, quay=quay)
    with started(game) as play:
        assert printed(do(play, "use 1")) == ["true\t300"]
