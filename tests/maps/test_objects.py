"""What a map's objects give to a room and its figures."""

import codecs
import json
from contextlib import closing

import pytest

from maps.tiled import box, crate, mapped, objects, point, polygon, properties, tmj
from moonkeep.tools.dev.requests import Run
from support import do, playing, rows_of, said, started, texts, write


def figure(play, name):
    return next(it for it in play.view()["figures"] if it["label"] == name)


def value(play, code):
    return "".join(texts(play.send(Run(code=code)), "output")).strip()


def place(play, name="ines"):
    return figure(play, name)["x"], figure(play, name)["y"]


@pytest.mark.parametrize(
    ("drawn", "fields"),
    [
        (point("it", 40, 50.5), {"x": 40, "y": 50.5}),
        (point("it", 1, 2, properties=properties(Facing="West")), {"facing": "west"}),
        (box("it", 10, 20, 30, 40), {"area": [10, 20, 30, 40]}),
        (box("it", 50, 20, 30, 40, rotation=90), {"area": [50, 20, 50, 50, 10, 50, 10, 20]}),
        (polygon("it", 5, 5, (0, 0), (9, 0), (0, 9)), {"area": [5, 5, 14, 5, 5, 14]}),
        (crate("it", 100, 150), {"x": 105, "y": 150, "image": "crate.png"}),
        (crate("it", 100, 150, visible=False), {"x": 105, "image": None}),
    ],
)
def test_an_object_gives_the_thing_of_its_name_a_place_or_an_area(tmp_path, drawn, fields):
    with started(mapped(tmp_path, objects(drawn), quay='Thing "it" {}')) as play:
        assert {key: figure(play, "it").get(key) for key in fields} == fields


def test_offsets_of_layers_and_groups_add_up(tmp_path):
    inner = objects(point("ines", 10, 10, id=1), offsetx=1, offsety=2)
    group = {"type": "group", "layers": [inner], "offsetx": 100, "offsety": 50}
    with started(mapped(tmp_path, group)) as play:
        assert place(play) == (111, 62)


def test_luas_own_fields_win_one_by_one(tmp_path):
    drawn = objects(point("it", 40, 50), box("it", 1, 2, 3, 4), box("walk", 0, 0, 9, 9))
    far = objects(point("cloud", 0, 0), parallaxx=0.5)
    quay = """Room "quay" { background = "quay.tmj", walk = { { 0, 0, 99, 0, 99, 99, 0, 99 } } }
    Thing "it" { x = 7 }  Thing "cloud" { visuals = { opacity = 0.5 } }"""
    main = 'player = Player "ines" { room = "quay", x = 1, y = 1 }'
    with started(mapped(tmp_path, drawn, far, main=main, quay=quay)) as play:
        assert (*place(play, "it"), figure(play, "it")["area"]) == (7, 50, [1, 2, 3, 4])
        assert figure(play, "cloud")["visuals"] == {"opacity": 0.5, "parallax": [0.5, 1]}
        do(play, "walk 80 80")
        assert place(play) == (80, 80)


@pytest.mark.parametrize(
    "floor",
    [
        objects(box("walk", 0, 100, 100, 50), box("Walk", 90, 100, 110, 50)),
        objects(box("", 0, 100, 200, 50), name="Walk", visible=False),
    ],
)
def test_walk_objects_are_one_floor(tmp_path, floor):
    with started(mapped(tmp_path, floor, objects(point("ines", 10, 120)))) as play:
        do(play, "walk 300 120")
        assert place(play) == (200, 120)


def test_a_hole_a_footprint_a_stand_and_a_region(tmp_path):
    drawn = objects(
        *(box("walk", 0, 100, 300, 50), box("walk.hole", 40, 110, 20, 30), point("ines", 10, 120)),
        *(point("cart", 150, 130), box("cart.footprint", 140, 110, 20, 30)),
        *(point("cart.stand", 200, 145), box("puddle", 170, 90, 10, 70)),
    )
    quay = 'Thing "cart" { use = "Heavy." }  Region "puddle" { enter = "Wet." }'
    with started(mapped(tmp_path, drawn, quay=quay)) as play:
        do(play, "walk 42 125")
        assert place(play) == (40, 125)
        do(play, "walk 142 125")
        assert place(play) == (140, 125)
        assert sorted(said(do(play, "use cart"))) == ["Heavy.", "Wet."]
        assert place(play) == (200, 145)


def test_a_painted_thing_has_a_footprint_without_a_point(tmp_path):
    drawn = objects(
        *(box("walk", 0, 100, 300, 50), point("ines", 10, 120)),
        *(box("well", 140, 80, 20, 60), box("well.footprint", 140, 110, 20, 30)),
    )
    with started(mapped(tmp_path, drawn, quay='Thing "well" {}')) as play:
        do(play, "walk 142 125")
        assert place(play) == (140, 125)


def test_an_entrance_is_where_one_arrives_from_that_room(tmp_path):
    drawn = objects(point("from.pier", 30, 140, properties=properties(facing="east")))
    pier = """Thing "path" { exit = "quay" }
    Thing "ladder" { exit = "quay", arrive = { x = 1, y = 2 } }"""
    main = 'player = Player "ines" { room = "pier", x = 9, y = 9 }'
    with started(mapped(tmp_path, drawn, main=main, pier=pier)) as play:
        do(play, "go path")
        assert (*place(play), figure(play, "ines")["facing"]) == (30, 140, "east")
        do(play, "/undo", "go ladder")
        assert place(play) == (1, 2)


def test_a_point_marks_a_spot_for_a_script(tmp_path):
    quay = """local mark = Thing "mark" { scenery = true }
    Thing "bell" { stand = false, use = function() player:walk_to(mark) end }"""
    drawn = objects(point("ines", 5, 5), point("mark", 70, 80))
    with started(mapped(tmp_path, drawn, quay=quay)) as play:
        do(play, "use bell")
        assert place(play) == (70, 80)


def test_an_npc_has_its_place_before_its_room_is_seen(tmp_path):
    main = 'player = Player "ines" { room = "pier" } lee = Npc "lee" { room = "quay" }'
    game = mapped(tmp_path, objects(point("lee", 70, 80)), main=main, pier="")
    with started(game, dev=True) as play:
        assert value(play, "lee.x") == "70"


def test_a_close_ups_places_are_moved_to_where_it_shows(tmp_path):
    lid = 'Closeup "lid" { background = "lid.tmj" } Thing "knob" {}'
    game = mapped(tmp_path, quay='Thing "box" { use = function() show "lid" end }', lid=lid)
    write(game, {"assets/lid.tmj": tmj(objects(box("knob", 5, 5, 9, 9)), width=10, height=10)})
    with started(game) as play:
        do(play, "use box")
        assert play.view()["panels"][0]["figures"][0]["area"] == [115, 45, 9, 9]


def test_an_instance_overrides_its_template_in_either_format(tmp_path):
    drawn = objects(
        {"template": "parts/a.tx", "x": 1, "y": 2, "width": 50},
        {"template": "parts/b.tj", "x": 3, "y": 4, "name": "own"},
    )
    game = mapped(tmp_path, drawn, quay='Thing "a" {} Thing "own" {}')
    xml = '<template><object name="a" width="5" height="6"/></template>'
    as_json = json.dumps({"object": {"name": "b", "width": 7, "height": 8}})
    with started(write(game, {"assets/parts/a.tx": xml, "assets/parts/b.tj": as_json})) as play:
        assert figure(play, "a")["area"] == [1, 2, 50, 6]
        assert figure(play, "own")["area"] == [3, 4, 7, 8]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("é", "e\u0301"),
    ],
)
def test_a_map_is_the_same_however_it_was_saved(tmp_path, saved):
    game = mapped(tmp_path, quay='Room "quay" { background = "Quay.TMJ" } Thing "café" {}')
    (game / "assets/quay.tmj").unlink()
    with started(
        write(game, {"assets/Quay.TMJ": saved(tmj(objects(point("café", 4, 5))))})
    ) as play:
        assert place(play, "café") == (4, 5)


def test_a_language_cannot_move_things(tmp_path):
    game = mapped(tmp_path, objects(point("ines", 4, 5)))
    with playing(write(game, {"assets/fr/quay.tmj": tmj(objects(point("ines", 6, 7)))})) as play:
        play.game.assets.language = "fr"
        play.new_game()
        assert place(play) == (4, 5)


def test_an_edited_map_reaches_an_old_save_but_for_what_play_changed(tmp_path):
    def version(x):
        drawn = point("ines", 5, 120), point("lamp", x, 110), point("cart", x, 130)
        quay = 'Thing "lamp" {} Thing "cart" { stand = false, use = function(it) it.x = 99 end }'
        return mapped(tmp_path / "game", objects(*drawn, box("walk", 0, 100, x, 50)), quay=quay)

    with closing(playing(version(50)).game.open_saves(tmp_path / "saves")) as store:
        with started(version(50), store) as play:
            do(play, "use cart", "walk 300 120")
            assert rows_of(play)["thing quay/cart"] == {"x": 99}
            assert not rows_of(play).get("thing quay/lamp")
            slot = play.save("old")
        with playing(version(200), store) as play:
            play.load(slot)
            assert [place(play, it)[0] for it in ("ines", "lamp", "cart")] == [50, 200, 99]
            do(play, "walk 300 120")
            assert place(play) == (200, 120)
