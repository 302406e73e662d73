import pytest
from PIL import Image, ImageDraw

from floors.walkers import FLOOR, after, assert_unbroken, figure, path_to, scene, spot
from moonkeep.core.errors import ScriptError
from moonkeep.kinds.kit.requests import Act, Walk
from support import do, printed, said, texts

STRIP = "{ 0, 100, 300, 100, 300, 170, 0, 170 }"
ISLANDS = "{ { { 0, 0, 100, 0, 100, 170, 0, 170 } }, { { 120, 0, 300, 0, 300, 170, 120, 170 } } }"
COIN = 'coin = Thing "coin" { x = 250, y = 80, take = "Mine.", look = "Gold." }\n'
GATE = 'gate = Thing "gate" { x = 152, y = 80, footprint = { -8, -90, 10, 200 }, use = "Shut." }\n'
OUT_OF_REACH = "I can't get there."


def box(left, top, right, bottom):
    return f"{{ {left}, {top}, {right}, {top}, {right}, {bottom}, {left}, {bottom} }}"


@pytest.mark.parametrize(
    ("polygons", "path", "goal"),
    [
        pytest.param(
            [FLOOR, box(100, 20, 140, 80), box(100, 80, 140, 150)],
            [(50, 80), (100, 20), (140, 20), (200, 80)],
            (200, 80),
            id="holes that share an edge",
        ),
        pytest.param(
            [FLOOR, box(100, 20, 140, 80), box(140, 80, 180, 160)],
            [(120, 100), (100, 80), (100, 20), (140, 20), (160, 60)],
            (160, 60),
            id="holes that share a corner",
        ),
        pytest.param(
            [FLOOR, box(100, 20, 140, 90), box(110, 70, 160, 150)],
            [(50, 80), (100, 90), (110, 90)],
            (125, 80),
            id="into holes that overlap",
        ),
        pytest.param(
            [STRIP, box(100, 60, 140, 130)], [(50, 130), (100, 100)], (119, 70), id="a hole astray"
        ),
        pytest.param(
            [STRIP, box(140, 90, 180, 180)], [(50, 130), (140, 130)], (250, 130), id="a gorge"
        ),
        pytest.param(
            [FLOOR, "{ 123, 112, 112, 130, 89, 124, 106, 100, 127, 98 }"],
            [(70, 160), (89, 124), (106, 100), (110, 100)],
            (110, 102),
            id="to a pixel that is just inside a slanted edge",
        ),
        pytest.param([box(0, 90, 300, 90)], [(50, 90), (200, 90)], (200, 20), id="a mere line"),
    ],
)
def test_a_walk_keeps_to_the_floor(tmp_path, polygons, path, goal):
    with scene(tmp_path, walk="{" + ", ".join(polygons) + "}", at=path[0]) as play:
        assert path_to(play, *goal) == path


@pytest.mark.parametrize("walk", [STRIP, "{ 0, 100, 300, 70 }"])
def test_one_shape_is_a_floor(tmp_path, walk):
    with scene(tmp_path, walk=walk, at=(50, 120)) as play:
        assert path_to(play, 200, 20) == [(50, 120), (200, 100)]


def test_a_verb_is_refused_across_a_gap_between_islands(tmp_path):
    with scene(tmp_path, COIN, walk=ISLANDS) as play:
        assert said(do(play, "take coin", "look coin")) == [OUT_OF_REACH, "Gold."]
        assert spot(play) == (100, 80)


def test_but_not_across_a_hole_nor_for_what_hangs_on_a_wall(tmp_path):
    things = COIN + 'Thing "sign" { area = { 10, 10, 30, 5, 50, 20 }, use = "Creak." }'
    with scene(tmp_path, things, walk=f"{{ {STRIP}, {box(140, 90, 180, 180)} }}") as play:
        assert said(do(play, "take coin", "use sign")) == ["Mine.", "Creak."]
        assert spot(play) == (30, 100)


@pytest.mark.parametrize("opens", ["gate.hidden = true", "gate:remove()", "gate.y = 200"])
@pytest.mark.parametrize("walk", [f"{{ {FLOOR} }}", "nil"])
def test_a_footprint_blocks_while_its_figure_is_there(tmp_path, opens, walk):
    lever = f'Thing "lever" {{ x = 290, y = 9, stand = false, use = function() {opens} end }}'
    with scene(tmp_path, COIN + GATE + lever, walk=walk) as play:
        assert said(do(play, "take coin", "use gate")) == [OUT_OF_REACH, "Shut."]
        do(play, "use lever")
        assert spot(play) == (144, 80)
        assert said(do(play, "take coin")) == ["Mine."]


def test_a_cup_on_a_table_is_in_reach(tmp_path):
    table = 'Thing "table" { x = 250, y = 80, footprint = { -30, -10, 60, 20 } }'
    with scene(tmp_path, COIN + table) as play:
        assert said(do(play, "take coin")) == ["Mine."]


@pytest.mark.parametrize(
    ("change", "line", "end"),
    [
        ("gate.hidden = false", OUT_OF_REACH, (144, 80)),
        ("gate.y, gate.hidden = 150, false", "Mine.", (250, 80)),
        (f"quay.walk = {ISLANDS}", OUT_OF_REACH, (100, 80)),
        ("quay.walk[1][3], quay.walk[1][5] = 200, 200", "Mine.", (200, 80)),
        ("coin.x, coin.y = 20, 20", "Mine.", (20, 20)),
    ],
)
def test_a_walk_is_planned_again_when_the_floor_changes(tmp_path, change, line, end):
    timer = f"""gate.hidden = true
    function quay:enter() after(0.3, self, "change") end
    function quay:change() {change} end"""
    with scene(tmp_path, COIN + GATE + timer) as play:
        take = Act(verb="take", target="thing:quay/coin")
        assert assert_unbroken(play, take, [200, 400]) == [line]
        assert spot(play) == end


def test_a_patrol_that_is_shut_in_lets_time_pass(tmp_path):
    patrol = """function quay:setup()
      ambient(function() while true do guard:walk_to(10, 80) guard:walk_to(20, 80) end end)
    end"""
    with scene(
        tmp_path, GATE + patrol, 'guard = Npc "guard" { room = "quay", x = 160, y = 80 }'
    ) as play:
        after(play, 2000)
        assert spot(play, "npc:guard") == (154, 80)


def test_walk_to_says_whether_it_got_there(tmp_path):
    script = """Thing "test" { use = function()
      print(player:walk_to(60, 60)) print(player:walk_to(200, 60)) print(player:walk_to(coin))
      print(player:walk_to(-40, 60, { anywhere = true })) print(player.x)
    end }"""
    with scene(tmp_path, COIN + script, walk=ISLANDS) as play:
        results = ["true\ttrue", "true\tfalse", "true\tfalse", "true\ttrue", "-40"]
        assert printed(do(play, "use test")) == results


def test_a_mask_is_a_floor(tmp_path):
    mask = Image.new("L", (320, 180))
    ImageDraw.Draw(mask).rectangle((10, 10, 300, 160), 255)
    ImageDraw.Draw(mask).rectangle((100, 0, 120, 120), 0)
    (tmp_path / "assets").mkdir()
    mask.save(tmp_path / "assets" / "floor.png")
    with scene(tmp_path, walk='"floor.png"') as play:
        path = path_to(play, 319, 80)
        assert [(round(x), round(y)) for x, y in path] == [
            (50, 80),
            (99, 121),
            (121, 121),
            (300, 80),
        ]
        assert_unbroken(play, Walk(x=200, y=20), [700])


def test_a_language_has_no_floor_of_its_own(tmp_path):
    (tmp_path / "assets/es").mkdir(parents=True)
    Image.new("L", (320, 180), 255).save(tmp_path / "assets/floor.png")
    Image.new("L", (100, 180), 255).save(tmp_path / "assets/es/floor.png")
    with scene(tmp_path, walk='"floor.png"') as play:
        play.game.assets.language = "es"
        assert path_to(play, 200, 80)[-1] == (200, 80)


@pytest.mark.parametrize(
    ("cellar", "end"), [(f"walk = {{ {STRIP} }}", (300, 100)), ("", (319, 80))]
)
def test_an_exit_with_no_arrive_leaves_the_player_on_the_floor(tmp_path, cellar, end):
    door = 'Thing "door" { x = 500, y = 80, exit = "cellar" }'
    with scene(tmp_path, door, walk="nil", cellar=f'Room "cellar" {{ {cellar} }}') as play:
        do(play, "go door")
        assert spot(play) == end


@pytest.mark.parametrize(
    "source",
    [
        'Thing "a" { area = { 1, 2, 3, 4, 5 } }',
        'Thing "a" { footprint = { 1, 2, 3, 4, 5 } }',
        'Region "a" { area = { 1, 2, 3, 4, 5 } }',
        "function quay:enter() quay.walk = { { { 1, 2, 3, 4, 5 } } } player:walk_to(1, 1) end",
    ],
)
def test_an_odd_count_of_numbers_is_an_error_with_its_line(tmp_path, source):
    with pytest.raises(ScriptError, match=r"rooms/quay.lua:2: .* 5 numbers, so an x lacks its y"):
        scene(tmp_path, source)


def test_dev_mode_sees_the_floor_the_regions_and_the_footprints(tmp_path):
    source = (
        GATE
        + """Region "mat" { area = { 1, 2, 3, 4 } }
    Thing "test" { use = function() player:walk_to(1, 1, { anywere = true }) end }"""
    )
    with scene(tmp_path, source, dev=True) as play:
        room = play.view()["room"]
        assert room["floor"] == [[[0, 0, 300, 0, 300, 170, 0, 170]]]
        assert room["regions"] == [{"name": "mat", "area": [1, 2, 4, 2, 4, 6, 1, 6]}]
        corners = [144, -10, 154, -10, 154, 190, 144, 190]
        assert figure(play, "thing:quay/gate")["footprint"] == corners
        assert 'Did you mean "anywhere"?' in texts(do(play, "use test"), "finding")[0]


def test_a_walk_to_no_number_is_an_error(tmp_path):
    with pytest.raises(ScriptError, match=r"rooms/quay.lua:2: inf, 1 is no position"):
        scene(tmp_path, "function quay:enter() player:walk_to(1 / 0, 1) end")
