"""How a map looks, in a screenshot and beside Tiled's own picture of it."""

import base64
import gzip
import os
import shutil
import struct
import subprocess
import zlib

import pytest
from PIL import Image, ImageChops

from maps.tiled import (
    BLUE,
    GREEN,
    PICTURES,
    RED,
    WHITE,
    box,
    crate,
    image,
    mapped,
    objects,
    point,
    properties,
    tiles,
    tmj,
)
from moonkeep.core.files import Folder
from moonkeep.drawing.tiled import map_picture
from moonkeep.drawing.tiled.reading import read_map
from moonkeep.kinds.kit.screenshot import draw
from support import do, started, write

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
INES = 'player = Player "ines" { room = "quay", image = "crate.png" }'


def painted(folder, *layers, **more):
    write(folder, PICTURES | {"assets/a.tmj": tmj(*layers, **more)})
    return map_picture(Folder(folder / "assets"), "a.tmj").convert("RGB")


def seen(play, *points):
    picture = (
        draw(play.game, play.view()).convert("RGB").resize((320, 180), Image.Resampling.NEAREST)
    )
    return [picture.getpixel(it) for it in points]


@pytest.mark.parametrize(
    ("compression", "pack"), [("", bytes), ("zlib", zlib.compress), ("gzip", gzip.compress)]
)
def test_tiles_are_flipped_in_any_format(tmp_path, compression, pack):
    packed = pack(struct.pack("<4I", 1, 1 | ACROSS, 1 | DOWN, 1 | DIAGONAL))
    layer = tiles(base64.b64encode(packed).decode(), encoding="base64", compression=compression)
    picture = painted(tmp_path, layer)
    assert {picture.getpixel(it) for it in [(2, 1), (17, 1), (2, 18), (11, 12)]} == {WHITE}
    assert picture.getpixel((12, 11)) == RED


def test_a_layer_is_tinted_faded_repeated_or_hidden(tmp_path):
    posts = image("post.png", repeatx=True, tintcolor="#800000", opacity=0.5)
    hidden = image("sky.png", visible=False)
    picture = painted(tmp_path, posts, hidden, backgroundcolor="#00ff00")
    assert picture.size == (640, 180)
    assert picture.getpixel((635, 90)) == pytest.approx((64, 127, 0), abs=1)


@pytest.mark.parametrize(
    ("order", "colour"),
    [
        (("sky", "post", "objects"), GREEN),
        (("sky", "objects", "post"), RED),
        (("objects", "sky", "post"), GREEN),
        (("sky", "objects", "deep post"), GREEN),
    ],
)
def test_figures_stand_in_the_top_object_layer(tmp_path, order, colour):
    layers = {
        "sky": image("sky.png"),
        "post": image("post.png", offsetx=95),
        "deep post": image("post.png", offsetx=95, properties=properties(depth=90)),
        "objects": objects(point("ines", 100, 100)),
    }
    with started(mapped(tmp_path, *map(layers.get, order), main=INES)) as play:
        assert seen(play, (100, 90), (100, 20), (50, 20)) == [colour, RED, BLUE]


def test_an_unnamed_tile_is_scenery_that_one_walks_behind(tmp_path):
    drawn = objects(box("", 90, 100, 20, 20, gid=1), point("ines", 100, 95))
    with started(mapped(tmp_path, image("sky.png"), drawn, main=INES)) as play:
        assert seen(play, (100, 90)) == [RED]
        do(play, "walk 100 105")
        assert seen(play, (100, 90)) == [GREEN]


def test_tiles_under_a_picture_stay_under_it(tmp_path):
    layers = objects(crate("", 5, 100)), image("post.png"), objects(point("ines", 100, 95))
    with started(mapped(tmp_path, *layers, main=INES)) as play:
        assert seen(play, (7, 90), (12, 90)) == [RED, GREEN]


@pytest.mark.parametrize("below", [(), (image("sky.png"),)])
def test_a_named_tile_keeps_its_place_among_the_pictures(tmp_path, below):
    cloud = objects(crate("cloud", 5, 100))
    layers = *below, cloud, image("post.png"), objects(point("ines", 100, 95))
    with started(mapped(tmp_path, *layers, main=INES, quay='Thing "cloud" {}')) as play:
        assert seen(play, (7, 90), (12, 90)) == [RED, GREEN]


def test_parallax_is_measured_at_the_screens_middle_as_in_tiled(tmp_path):
    far = image("post.png", offsetx=100, parallaxx=0.5)
    game = mapped(tmp_path, image("sky.png"), far, objects(point("ines", 160, 150)), main=INES)
    with started(game) as play:
        assert seen(play, (178, 20), (182, 20)) == [BLUE, RED]
        do(play, "walk 360 150")
        assert seen(play, (78, 20), (82, 20)) == [BLUE, RED]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("tiled"), reason="Tiled is not installed")
@pytest.mark.parametrize("saved", ["b.tmx", "b.tmj"])
def test_a_map_that_tiled_wrote_looks_as_tiled_draws_it(tmp_path, saved):
    def run(*command):
        environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
        subprocess.run(command, cwd=assets.root, env=environment, check=True, capture_output=True)

    flipped = [1 | flags << 29 for flags in range(8)]
    ours = painted(
        tmp_path,
        image("sky.png"),
        objects(crate("", 200, 100), box("", 300, 100, 30, 20, gid=1 | ACROSS, rotation=90)),
        tiles(flipped * 144, 64, 18, opacity=0.5),
        {"type": "group", "opacity": 0.8, "layers": [image("post.png", visible=True, opacity=1)]},
        objects(point("ines", 3, 4.5), box("door", 1, 2, 3, 4, ellipse=True), visible=False),
    )
    assets = Folder(tmp_path / "assets")
    run("tiled", "--export-map", "tmx" if saved == "b.tmx" else "json", "a.tmj", saved)
    run("tmxrasterizer", "--no-smoothing", saved, "tiled.png")
    assert map_picture(assets, saved).convert("RGB") == ours
    assert read_map(assets, saved).objects == read_map(assets, "a.tmj").objects
    with Image.open(assets.root / "tiled.png") as theirs:
        difference = ImageChops.difference(theirs.convert("RGB"), ours)
    assert max(most for _, most in difference.getextrema()) <= 3
