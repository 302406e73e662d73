import pytest

from moonkeep.core.protocol import Advance
from moonkeep.kinds.kit.requests import Act, Walk
from support import do, kit_game, reload, rows_of, said, started

MAIN = 'player = Player "ines" { room = "quay", x = 10, y = 50, speed = 100 }'
QUAY = """
Room "quay" { walk = { { 0, 0, 100, 0, 100, 100, 0, 100 }, { 40, 30, 60, 30, 60, 90, 40, 90 } } }
Thing "bell" { x = 10, y = 0, use = "Ding." }
"""


@pytest.fixture
def play(tmp_path):
    with started(kit_game(tmp_path, MAIN, quay=QUAY)) as play:
        yield play


def path(play):
    return play.view()["figures"][-1]["walk"]["path"]


def test_a_walk_takes_the_shorter_way_round_a_hole(play):
    play.send(Walk(x=90, y=50))
    assert path(play) == [[10, 50], [40, 30], [60, 30], [90, 50]]


def test_a_walk_to_outside_the_area_ends_at_its_edge(play):
    play.send(Walk(x=-30, y=70))
    assert path(play) == [[10, 50], [0, 70]]


def test_a_new_click_interrupts_a_walk_and_what_it_was_for(play):
    play.send(Act(verb="use", target="thing:quay/bell"))
    play.send(Advance(ms=200))
    play.send(Walk(x=10, y=90))
    assert path(play) == [[10, 30], [10, 90]]
    assert said(reload(play)) == []
    assert rows_of(play)["player ines"]["y"] == 90


@pytest.mark.parametrize(("start", "stop"), [(10, 110), (300, 290)])
def test_a_number_for_stand_is_a_distance_to_the_nearer_side(tmp_path, start, stop):
    main = f"""player = Player "ines" {{ room = "quay", x = {start}, y = 100 }}
    Npc "giant" {{ room = "quay", x = 200, y = 100, stand = 90, talk = "Hello." }}"""
    with started(kit_game(tmp_path, main)) as play:
        assert said(do(play, "talk giant")) == ["Hello."]
        assert rows_of(play)["player ines"]["x"] == stop
