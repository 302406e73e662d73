"""Sprites from Aseprite's exports, from grids and from separate files."""

import codecs

import pytest
from PIL import Image

from artwork.seeing import begin, frame_in, frames, hit, picture, placed, wait
from artwork.sheets import colour_of, export, tag
from moonkeep.core.errors import ScriptError
from moonkeep.core.watch import reload_edited
from moonkeep.kinds.kit.motion import portrait_of
from moonkeep.kinds.kit.reading import read_view
from support import do, said
from window.kit.views import GREY

MAN = 'man = Npc "man" { room = "quay", x = 100, y = 100, sprite = %s }'
GRID = '{ image = "man.png", width = 10, height = 10, animations = { %s } }'
WAVE = 'man:play "wave" say "Done."'


def with_man(stage, sprite, *scripts, **files):
    named = {name.replace("_", "."): content for name, content in files.items()}
    return stage("", *scripts, main=MAN % sprite, files=named)


def waved(play, length):
    begin(play)
    shown = frames(play, "man", length)
    assert [line["text"] for line in play.view()["lines"]] == ["Done."]
    assert play.view()["lines"][0]["began"] == play.view()["now"]
    return shown


@pytest.mark.parametrize(
    ("wave", "order"),
    [
        (tag("wave", 2, 4), [2, 3, 4]),
        (tag("Wave", 2, 4, "reverse"), [4, 3, 2]),
        (tag("wave", 2, 4, "pingpong"), [2, 3, 4, 3, 2]),
        (tag("wave", 2, 4, "pingpong_reverse"), [4, 3, 2, 3, 4]),
        (tag("wave", 1, 2, repeat="2"), [1, 2, 1, 2]),
        (tag("wave", 1, 3, "pingpong", repeat="3"), [1, 2, 3, 2, 1, 2, 3]),
    ],
)
def test_a_tag_plays_in_its_direction_with_each_frames_duration(stage, wave, order):
    play = with_man(stage, '"man.json"', WAVE, man_json=export(wave))
    assert waved(play, 100 * sum(order)) == [(frame, 100 * frame) for frame in order]


@pytest.mark.parametrize(
    "data",
    [
        export(tag("wave", 2, 3), as_hash=False),
        export(tag("wave", 2, 3), image="C:\\Users\\me\\man.png"),
        export(tag("wave", 2, 3), image="old name.png"),
        codecs.BOM_UTF8 + export(tag("wave", 2, 3)).replace(", ", ",\r\n").encode(),
    ],
    ids=["array", "a path of the artist's", "renamed", "BOM and CRLF"],
)
def test_an_export_is_read_as_people_really_have_it(stage, data):
    assert waved(with_man(stage, '"man.json"', WAVE, man_json=data), 500) == [(2, 200), (3, 300)]


def test_a_trimmed_frame_keeps_its_place_and_a_pivot_stands_at_the_feet(stage):
    trimmed = {"spriteSourceSize": {"x": 20, "y": 4, "w": 10, "h": 10}}
    trimmed |= {"trimmed": True, "sourceSize": {"w": 40, "h": 30}}
    key = {"frame": 0, "bounds": {"x": 2, "y": 3, "w": 9, "h": 9}, "pivot": {"x": 3, "y": 7}}
    data = export(tag("idle", 1, 1), frame=trimmed, slices=[{"name": "feet", "keys": [key]}])
    play = with_man(stage, '"man.json", area = "pixels"', man_json=data)
    row = [picture(play).getpixel((x, 94)) for x in (114, 115, 124, 125)]
    assert row == [GREY, colour_of(1), colour_of(1), GREY]
    assert [hit(play, 115, y) for y in (93, 94, 103, 104)] == [None, "man", "man", None]


@pytest.mark.parametrize("name", ["walk_east", "Walk East", "WalkRight", "walk-right"])
def test_a_tag_is_known_however_an_artist_spells_it(stage, name):
    data = export(tag("idle", 1, 1), tag(name, 6, 6))
    play = with_man(stage, '"man.json"', "man:walk_to(200, 100)", man_json=data)
    begin(play)
    assert frames(play, "man", 50) == [(6, 50)]


def test_a_table_adds_to_an_exports_tags(stage):
    sprite = '{ image = "man.json", animations = { wave = { tag = "Hello", fps = 10 } } }'
    play = with_man(stage, sprite, WAVE, man_json=export(tag("hello", 7, 8)))
    assert waved(play, 200) == [(7, 100), (8, 100)]


def test_a_missing_tag_is_an_error_that_names_the_file(stage):
    play = with_man(stage, '"man.json"', WAVE, man_json=export(tag("idle", 1, 1)))
    with pytest.raises(ScriptError, match=r'main.lua:2: .*"man.json" has no such tag. Add it'):
        do(play, "use 1")


def test_a_damaged_export_stops_neither_the_story_nor_a_save(stage):
    play = with_man(stage, '"man.json"', WAVE, man_json="{")
    assert said(do(play, "use 1")) == ["Done."]
    assert "is not JSON" in read_view(play.view(), play.game.assets).problems[0]
    assert picture(play).getpixel((5, 5)) == GREY


def test_an_edited_export_and_its_picture_are_read_again(stage, tmp_path):
    files = {"man.json": export(tag("idle", 1, 1))}
    play = stage("", main=MAN % '"man.json"', files=files, dev=True)
    assert picture(play).getpixel((100, 95)) == colour_of(1)
    (data := tmp_path / "assets/man.json").write_text(export(tag("idle", 6, 6)))
    reload_edited(play, [data])
    assert picture(play).getpixel((100, 95)) == colour_of(6)
    Image.new("RGB", (40, 20), "white").save(sheet := tmp_path / "assets/man.png")
    reload_edited(play, [sheet])
    assert picture(play).getpixel((100, 95)) == (255, 255, 255)


def test_a_list_of_frames_counts_along_the_whole_sheet(stage):
    sprite = GRID % "wave = { frames = { 4, 5, 8, 5 }, durations = { 50, 100, 150, 50 } }"
    assert waved(with_man(stage, sprite, WAVE), 350) == [(4, 50), (5, 100), (8, 150), (5, 50)]


@pytest.mark.parametrize(
    ("wave", "box"),
    [
        ('files = { "ring.png", "block.png" }', (80, 60, 40, 40)),
        ('image = "ring.png", width = 20, height = 40, offset = { 3, -2 }', (93, 58, 20, 40)),
    ],
)
def test_an_animation_has_pictures_of_its_own(stage, wave, box):
    play = with_man(stage, GRID % f"wave = {{ {wave} }}", WAVE)
    begin(play)
    assert placed(play, "man").box == box


@pytest.mark.parametrize(
    ("more", "walking", "facing"),
    [(", walk_southeast = { frames = { 3 } }", 3, "southeast"), ("", 2, "east")],
)
def test_only_a_sprite_with_diagonals_walks_and_faces_that_way(stage, more, walking, facing):
    sprite = GRID % ("walk_east = { frames = { 2 } }" + more)
    play = with_man(stage, sprite, "man:walk_to(150, 140) say(man.facing)")
    begin(play)
    assert frames(play, "man", 100) == [(walking, 100)]
    assert said(wait(play, 1000)) == [facing]


def test_a_portrait_talks_and_follows_mouth_shapes(stage):
    data = export(tag("idle", 1, 1), tag("talk", 2, 2), tag("Mouth A", 3, 3), tag("mouth_C", 4, 4))
    play = with_man(stage, 'nil, portrait = "man.json"', 'man:say "Hello."', man_json=data)
    begin(play)

    def shown(now, **given):
        view = play.view()
        view["lines"][0] |= given
        return frame_in(play, portrait_of(read_view(view, play.game.assets).lines[0], now)[0])

    mouth = [(0, "X"), (100, "C"), (200, "G"), (300, "D")]
    assert [shown(50), shown(9000)] == [2, 1]
    assert [shown(now, mouth=mouth) for now in (50, 150, 250, 350)] == [3, 4, 3, 2]
