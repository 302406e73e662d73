import math
from itertools import combinations

import pytest

from moonkeep.drawing.pictures import pictures_of
from moonkeep.kinds.kit import layout
from moonkeep.kinds.kit.shot import hotspot_at
from window.kit.views import SPRITE, figure, panel, shoot, view

CORNER = {"path": [[100, 100], [130, 100], [130, 110], [70, 110]], "began": 1000, "ends": 2000}


def ines(**fields):
    return figure("ines", "player", **{"sprite": SPRITE, "x": 100, "y": 100, **fields})


def row_and_column(placed):
    left, top, _, _ = placed.cel.frame
    return top // 20 + 1, left // 10


@pytest.mark.parametrize(
    ("now", "feet"),
    [(0, (100, 100)), (1150, (115, 100)), (1350, (130, 105)), (1700, (100, 110)), (5e3, (70, 110))],
)
def test_a_walk_keeps_one_speed_round_its_corners(game, now, feet):
    assert shoot(game, view(ines(walk=CORNER)), now).placed[0].box.feet == pytest.approx(feet)


def test_a_walk_of_no_length_stands_still(game):
    nowhere = {"path": [[9, 50], [9, 50]], "began": 5, "ends": 5}
    assert shoot(game, view(ines(walk=nowhere)), 5).placed[0].box.feet == (9, 50)


def test_a_walker_faces_its_way_and_falls_back_to_idle(game):
    east, south, west = (
        shoot(game, view(ines(walk=CORNER)), now).placed[0] for now in (1250, 1350, 1700)
    )
    assert (row_and_column(east), east.cel.flip) == ((2, 2), False)
    assert row_and_column(south) == (1, 0)
    assert (row_and_column(west), west.cel.flip) == ((2, 3), True)


def test_playing_comes_before_talking_which_ends_with_the_line(game):
    waving = ines(playing={"animation": "wave", "began": 0, "ends": 400})
    seen = view(waving, lines=[{"ref": "player:ines", "text": "Hi", "began": 0, "ends": 900}])
    shown = [row_and_column(shoot(game, seen, now).placed[0]) for now in (0, 399, 400, 900)]
    assert shown[:2] == [(4, 0), (4, 3)]
    assert [row for row, _ in shown[2:]] == [3, 1]


def test_a_shot_lasts_until_something_in_sight_changes(game):
    def flag(x):
        return figure("flag", sprite=SPRITE, animation="wave", x=x, y=50)

    assert shoot(game, view(ines(), flag(600)), 10).until == math.inf
    assert shoot(game, view(ines(), flag(50)), 10).until == 125
    assert shoot(game, view(ines(walk=CORNER)), 1500).until == 1500


@pytest.mark.parametrize(("y", "height"), [(50, 10), (120, 15), (170, 20)])
def test_actors_shrink_with_distance_and_things_do_not(game, y, height):
    room = {"scale": [[140, 1], [100, 0.5]]}
    shot = shoot(game, view(ines(y=y), figure("box", image="block.png", x=9, y=y), room=room))
    assert shot.find("player:ines").box.height == height
    assert shot.find("thing:box").box.height == 20


def test_depth_follows_the_feet_unless_it_is_given(game):
    post = figure("post", image="block.png", x=100, y=105)
    rug = figure("rug", image="block.png", x=100, y=170, depth=0)
    seen = view(ines(walk=CORNER), post, rug)
    orders = [[each.figure.label for each in shoot(game, seen, now).placed] for now in (0, 2000)]
    assert orders == [["rug", "ines", "post"], ["rug", "post", "ines"]]


def test_a_player_at_the_feet_of_a_thing_is_in_front_of_it(game):
    tom, safe = figure("tom", "player", x=9, y=9), figure("safe", image="block.png", x=9, y=9)
    placed = shoot(game, view(ines(), tom, safe)).placed
    assert [each.figure.label for each in placed] == ["safe", "tom", "ines"]


@pytest.mark.parametrize(
    ("x", "camera", "left"),
    [(10, None, 0), (300, None, 140), (630, None, 320), (10, 400, 240), (10, "npc:lee", 40)],
)
def test_the_camera_centres_its_subject_inside_the_room(game, x, camera, left):
    lee = figure("lee", "npc", x=200, y=100)
    assert shoot(game, view(ines(x=x), lee, camera=camera)).origin[0] == left


@pytest.mark.parametrize(
    ("point", "label"),
    [
        ((82, 62), "ring"),
        ((92, 72), "pin"),
        ((105, 75), "ring"),
        ((5, 5), "wall"),
        ((5, 150), None),
    ],
)
def test_a_click_finds_what_is_seen_and_then_what_is_smallest(game, point, label):
    ring = figure("ring", image="ring.png", x=100, y=100)
    pin, wall = figure("pin", area=[80, 60, 15, 15]), figure("wall", area=[0, 0, 320, 120])
    mist = figure("mist", image="wide.png", x=320, y=180, scenery=True)
    hit = hotspot_at(shoot(game, view(ring, pin, wall, mist)), pictures_of(game.assets), point)
    assert (hit and hit.figure.label) == label


@pytest.mark.parametrize(
    ("point", "label"),
    [
        ((12, 50), "arch"),
        ((30, 12), "arch"),
        ((30, 50), None),
        ((82, 62), "ring"),
        ((99, 80), None),
    ],
)
def test_a_polygon_and_pixels_take_clicks_only_inside(game, point, label):
    arch = figure("arch", area=[10, 10, 50, 10, 50, 60, 40, 60, 40, 20, 20, 20, 20, 60, 10, 60])
    shot = shoot(game, view(arch, figure("ring", image="ring.png", area="pixels", x=100, y=100)))
    hit = hotspot_at(shot, pictures_of(game.assets), point)
    assert (hit and hit.figure.label) == label
    assert (shape := shot.find("thing:arch").shape).holds(shape.centre)


@pytest.mark.parametrize(("x", "label"), [(5, None), (20, "wall"), (45, "wall"), (70, "pin")])
def test_only_an_overlays_figures_and_opaque_parts_take_clicks_wherever_the_camera_is(
    game, x, label
):
    hud = panel("overlay", figure("pin", area=[60, 0, 30, 30]), background="ring.png")
    shot = shoot(game, view(ines(x=400), figure("wall", area=[0, 0, 640, 40]), panels=[hud]))
    hit = hotspot_at(shot, pictures_of(game.assets), (shot.origin[0] + x, 20))
    assert (shot.origin[0], hit and hit.figure.label) == (240, label)


def test_the_player_never_hides_a_door(game):
    shot = shoot(game, view(ines(), figure("door", area=[90, 60, 20, 30])))
    assert hotspot_at(shot, pictures_of(game.assets), (100, 85)).figure.label == "door"
    assert hotspot_at(shot, pictures_of(game.assets), (100, 95)).figure.label == "ines"


@pytest.mark.parametrize("count", [1, 5, 13, 200])
def test_things_with_no_place_get_cards_that_all_fit(game, count):
    seen = view(*(figure(f"thing {n}") for n in range(count)), room={"background": None})
    boxes = [placed.box for placed in shoot(game, seen).placed]
    assert len(boxes) == count
    for box in boxes:
        assert 0 < box.x < box.x + box.width < 320
        assert layout.words_box((320, 180)).feet[1] <= box.y < box.feet[1] < 158
    for one, other in combinations(boxes, 2):
        assert abs(one.x - other.x) > one.width or abs(one.y - other.y) > one.height
