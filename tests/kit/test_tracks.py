"""What the kit says is to be heard. tests/window/test_sound.py listens to the mixer."""

from contextlib import closing

import pytest

from moonkeep.core.errors import ScriptError
from moonkeep.core.protocol import Advance
from support import do, kit_game, playing, reload, rows_of, scripted, started, write

RAIN = 'sound("rain.ogg", { loop = true, volume = 0.5 })'


@pytest.fixture
def folder(tmp_path):
    names = ("day", "night", "rain", "fire")
    return write(tmp_path / "game", {f"assets/{name}.ogg": "" for name in names})


def heard(play, after=0):
    """Each track's place in seconds, and its volume."""
    if after:
        play.send(Advance(ms=after * 1000))
    tracks = play.view()["tracks"]
    return {it["file"][:-4]: (it["played"] / 1000, round(it["volume"], 3)) for it in tracks}


def volumes(play, after=0):
    return {name: volume for name, (_, volume) in heard(play, after).items()}


def with_setup(name, body, kind="Room"):
    return f'{kind} "{name}" {{ setup = function() {body} end }}'


def test_a_cross_fade_goes_on_after_a_load_and_an_undo(folder):
    scripts = 'music "day.ogg"', 'music("night.ogg", { fade = 8, volume = 0.8 })', "music(nil)"
    with started(scripted(folder, *scripts)) as play:
        do(play, "use 1", "/wait 5", "use 2")
        middle = heard(play, 2)
        assert middle == {"day": (7, 0.75), "night": (2, 0.2)}
        reload(play)
        assert heard(play) == middle
        do(play, "use 3")
        assert "night" not in heard(play)
        do(play, "/undo")
        assert heard(play) == middle
        assert heard(play, 6) == {"night": (8, 0.8)}


def test_a_fade_that_is_turned_back_neither_jumps_nor_restarts(folder):
    scripts = 'music "day.ogg"', "music(nil, { fade = 4 })", 'music("day.ogg", { fade = 2 })'
    with started(scripted(folder, *scripts)) as play:
        do(play, "use 1", "use 2", "/wait 2", "use 3")
        assert heard(play) == {"day": (2, 0.5)}
        assert heard(play, 1) == {"day": (3, 0.75)}


def test_a_loop_ends_with_its_room_unless_the_next_has_it_too(folder):
    rooms = {"quay": with_setup("quay", RAIN), "pier": with_setup("pier", RAIN), "inn": ""}
    fire = 'sound("fire.ogg", { loop = true })'
    scripts = fire, 'player:go "pier"', 'player:go "inn"', 'player:go "quay"'
    with started(scripted(folder, *scripts, **rooms)) as play:
        do(play, "use 1", "/wait 3")
        reload(play)
        assert heard(play) == {"rain": (3, 0.5), "fire": (3, 1)}
        do(play, "use 2")
        (place, volume), *others = heard(play, 1).values()
        assert (place >= 4, volume, others) == (True, 0.5, [])
        do(play, "use 3")
        assert heard(play, 1) == {}
        assert not rows_of(play).get("engine stage")
        do(play, "use 4")
        assert volumes(play, 1) == {"rain": 0.5}


def test_a_loop_that_was_stopped_stays_so_though_a_load_runs_setup(folder):
    game = scripted(folder, 'stop_sound("rain.ogg", { fade = 2 })', quay=with_setup("quay", RAIN))
    with started(game) as play:
        do(play, "use 1", "/wait 1")
        reload(play)
        assert volumes(play) == {"rain": 0.25}
        do(play, "/wait 1")
        reload(play)
        assert heard(play) == {}


def test_a_close_up_and_a_cutaway_have_loops_of_their_own(folder):
    fire = 'sound("fire.ogg", { loop = true })'
    rooms = {
        "quay": with_setup("quay", RAIN),
        "stove": with_setup("stove", fire, "Closeup"),
        "inn": with_setup("inn", fire),
    }
    scripts = 'show "stove"', 'cutaway("inn", function() choose { "Go on" } end)'
    with started(scripted(folder, *scripts, **rooms)) as play:
        do(play, "use 1")
        reload(play)
        assert volumes(play, 1) == {"rain": 0.5, "fire": 1}
        do(play, "back")
        assert volumes(play, 1) == {"rain": 0.5}
        do(play, "use 2")
        reload(play)
        assert volumes(play, 1) == {"fire": 1}
        do(play, "1")
        assert volumes(play, 1) == {"rain": 0.5}


@pytest.mark.parametrize(
    ("edited", "expected"),
    [(RAIN.replace("rain", "fire"), {"fire": 0.5}), ("", {}), (RAIN + " x = 1", {"rain": 0.5})],
)
def test_an_edit_to_setup_reaches_a_saves_loops(folder, tmp_path, edited, expected):
    game = playing(kit_game(folder, quay=with_setup("quay", RAIN))).game
    with closing(game.open_saves(tmp_path / "saves")) as store:
        with started(folder, store) as play:
            slot = play.save("wet")
        with playing(kit_game(folder, quay=with_setup("quay", edited)), store) as play:
            play.load(slot)
            assert volumes(play, 1) == expected


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ('sound("rain.ogg", { volume = 2 })', "a volume from 0 to 1"),
        ('music("day.ogg", { fade = -1 })', "seconds from 0 to an hour"),
        ('stop_sound("rain.ogg", { fade = 0/0 })', "seconds from 0 to an hour"),
        ('stop_sound "rian.ogg"', 'Did you mean "rain.ogg"'),
    ],
)
def test_a_slip_is_named(folder, script, message):
    with started(scripted(folder, script)) as play, pytest.raises(ScriptError, match=message):
        do(play, "use 1")
