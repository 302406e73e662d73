"""A timer changes the world at every instant of whatever is under way, and the rules still hold.

MOONKEEP_STEP_MS=1 tries every millisecond, in place of every frame.
"""

import os

import pytest

from moonkeep.core.protocol import Advance
from moonkeep.kinds.kit.requests import Act, Answer, Choose
from support import kit_game, printed, said, started

MAIN = """
state = Global "state" { coins = 2 }
player = Player "ines" { room = "quay", x = 0, y = 100 }
lee = Npc "lee" { room = "quay", x = 24, y = 100 }

local function targets() return ipairs { lee, Thing.get "quay/coin", Thing.get "box/button" } end
function state:moves() print "fired" player:go "cell" end
function state:displaces() print "fired" for _, it in targets() do it.room = "cell" end end
function state:hides() print "fired" for _, it in targets() do it.hidden = true end end
function state:removes() print "fired" for _, it in targets() do it:remove() end end
function state:spends() print "fired" self.coins = 0 end
function state:ends() print "fired" lose "Boom." end

player.inventory = { Thing "watch" { use = function()
  local method, ms = string.match(ask(), "(%a+) (%d+)")
  after(tonumber(ms) / 1000, state, method)
end } }

on("enter", function(room) print("enter " .. room.name) end)

local chat = Dialogue "chat" { start = {
  { id = "pay", "Pay", to = "end", when = function() return state.coins >= 2 end,
    run = function() state.coins = state.coins - 2 print "done" end },
  { id = "bye", "Bye", to = "end" },
} }
function lee:talk() chat:run() end
function lee:look() self:say "One." print "done" end
"""
ROOMS = {
    "quay": """
    Room "quay" { leave = function() print "leave quay" say "Bye." end }
    Thing "coin" { x = 60, y = 100, take = function() print "done" end }
    Thing "lid" { use = function() show "box" end }
    Thing "stairs" { exit = "tower" }
    """,
    "box": """
    -- Room "box" is a close-up.
    Closeup "box" { leave = function() print "leave box" end }
    Thing "button" { use = function() print "press" wait(1) end }
    """,
    "tower": 'Room "tower" { leave = function() print "leave tower" end }',
    "cell": "",
}

FRAME_MS = 16
PRESS = Act("use", "thing:box/button")
# What the player does, and the millisecond at which that comes to its point.
ACTIVITIES = {
    "walk": ([Act("take", "thing:quay/coin")], 1000),
    "line": ([Act("look", "npc:lee")], 1300),
    "dialogue": ([Act("talk", "npc:lee"), Advance(ms=1000), Choose("pay"), Choose("bye")], 1000),
    "close-up": ([Act("use", "thing:quay/lid"), PRESS, PRESS], 1000),
    "exit": ([Act("go", "thing:quay/stairs")], 1550),
}
CHANGES = ("moves", "displaces", "hides", "removes", "spends", "ends")
OUT_OF_REACH = ("displaces", "hides", "removes", "ends")


def assert_rules_hold(activity, change, events, is_early):
    """`is_early`: the timer fired before the activity came to its point."""
    log = [line for line in printed(events) if not line.startswith(("==", "1."))]
    rooms = [line for line in log if line.startswith(("enter", "leave")) and line != "leave box"]
    assert log.count("fired") == 1
    if change == "ends":
        assert log[log.index("fired") :] == ["fired", "*** The end ***"]
        assert said(events)[-1] == "Boom."
    elif change == "moves":
        by_tower = ["enter tower", "leave tower"] if activity == "exit" and not is_early else []
        assert rooms == ["leave quay", *by_tower, "enter cell"]
    elif activity == "exit":
        assert rooms == ["leave quay", "enter tower"]

    stops_it = {
        "walk": (*OUT_OF_REACH, "moves"),
        "line": ("ends",),
        "dialogue": ("spends", "ends"),
        "close-up": (*OUT_OF_REACH, "moves"),
    }
    is_stopped = is_early and change in stops_it.get(activity, ())
    if activity == "close-up":
        assert log.count("press") == (1 if is_stopped else 2)
        assert log.count("leave box") == (change == "moves")
    elif activity != "exit":
        assert log.count("done") == (not is_stopped)


def sweep(folder, activity, instants, loads=False):
    requests, point = ACTIVITIES[activity]
    with started(kit_game(folder, MAIN, **ROOMS), screenshots=False) as play:
        beginning = play.snapshot()
        for change in CHANGES:
            for instant in instants(point):
                play.restore(beginning)
                play.send(Act("use", "thing:watch"))
                play.send(Answer(text=f"{change} {instant}"))
                events = [event for request in requests for event in play.send(request)]
                events += play.send(Advance(ms=max(0, instant - play.view()["now"])))
                if loads:
                    events += play.load(play.save("here"))
                events += play.send(Advance(ms=20_000))
                print(activity, change, instant)
                assert play.status.at_rest
                assert (play.status.ended == "lost") == (change == "ends")
                # A script goes before a timer that is due with it, and a timer before a click.
                is_early = instant < point or (instant == point and activity == "dialogue")
                assert_rules_hold(activity, change, events, is_early)


@pytest.mark.parametrize("activity", ACTIVITIES)
def test_a_timer_fires_just_before_the_point(tmp_path, activity):
    sweep(tmp_path, activity, lambda point: [point - 1])


@pytest.mark.slow
@pytest.mark.parametrize("activity", ACTIVITIES)
def test_a_timer_fires_beside_each_wake_and_a_load_follows(tmp_path, activity):
    # Between two wakes nothing happens, so the instants that differ are those beside a wake.
    sweep(tmp_path, activity, lambda point: sorted({1, 500, 1300, point, point + 1}), loads=True)


@pytest.mark.slow
@pytest.mark.parametrize("activity", ACTIVITIES)
def test_a_timer_fires_in_every_frame(tmp_path, activity):
    step = int(os.environ.get("MOONKEEP_STEP_MS", FRAME_MS))
    sweep(tmp_path, activity, lambda point: range(1, point + FRAME_MS, step))
