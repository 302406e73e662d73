"""A map's faults are findings of `check`, with the file and the fix."""

import json
import random
from dataclasses import replace

import pytest

from check.checking import BELL, checked
from maps.tiled import PICTURES, box, crate, image, mapped, objects, point, properties, tiles, tmj
from moonkeep.core.errors import GameError, ScriptError
from moonkeep.core.files import Folder
from moonkeep.drawing.tiled import map_picture
from moonkeep.drawing.tiled.reading import read_map
from moonkeep.kinds.kit.maps import describe
from support import needs_links, playing, started, texts, write

LAMP = 'Thing "lamp" { look = "A lamp." }'


def findings(folder, *layers, files=None):
    game = mapped(
        folder, objects(point("bell", 9, 9), point("lamp", 50, 50)), *layers, quay=LAMP + BELL
    )
    return checked(write(game, {"walkthrough.txt": "use bell\n", **(files or {})})).findings


@pytest.mark.slow
def test_a_sound_map_has_no_finding(tmp_path):
    note = box("", 1, 1, 9, 9, text={"text": "To do"})
    assert findings(tmp_path, image("sky.png"), objects(crate("", 5, 50), note)) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("drawn", "words"),
    [
        (point("Lamp", 1, 1), 'Did you mean "lamp"?'),
        (point("anchor", 1, 1), 'Declare Thing "anchor" there, or delete it.'),
        (point("from.quai", 1, 1), 'Did you mean "quay"?'),
        (box("", 30, 40, 5, 5), "at 30, 40, has no name"),
        (point("lamp", 1, 1), "repeats an earlier one"),
        (point("walk", 1, 1), "has no inside"),
        (box("lamp.stand", 1, 1, 5, 5), "must be a point"),
        (point("ines", 1, 1, properties=properties(facing="up")), "Use north, south"),
    ],
)
def test_an_object_that_does_nothing_is_named_with_its_line(tmp_path, drawn, words):
    (finding,) = findings(tmp_path, objects(drawn))
    file, line = str(finding.place).split(":")
    assert (finding.kind, file) == ("map-object", "assets/quay.tmj")
    assert "object 3" in finding.message and words in finding.message
    lines = (tmp_path / file).read_text().splitlines()
    assert drawn["name"] in lines[int(line) - 1]


def test_dev_mode_names_it_too(tmp_path):
    with playing(mapped(tmp_path, objects(point("anchor", 1, 1))), dev=True) as play:
        assert '"anchor", names nothing' in texts(play.new_game(), "finding")[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "kind"),
    [
        ({"assets/quay.tmj": "{"}, "bad-map"),
        ({"assets/sky.png": PICTURES["assets/sky.png"][:99]}, "bad-asset"),
    ],
)
def test_a_damaged_file_is_one_finding(tmp_path, files, kind):
    (finding,) = findings(tmp_path, image("sky.png"), files=files)
    assert (finding.kind, str(finding.place)) == (kind, "rooms/quay.lua:1")
    assert next(iter(files)).removeprefix("assets/") in finding.message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "is damaged"),
        ("[]", "not a map as Tiled writes one"),
        (tmj({"type": "ImageLayer"}), 'the type "ImageLayer"'),
        (tmj(orientation="isometric"), "set Orientation to Orthogonal"),
        (tmj(width=2000), "The most is 16,384 a side"),
        (tmj(tiles([], 2000, 2000)), "over 1,048,576 cells"),
        (tmj(tiles("AAAA", encoding="base64", compression="zstd")), "to CSV or to zlib"),
        (tmj(tiles([9, 0, 0, 0])), "tile 9 is in no tileset"),
        (tmj(objects(point("ines", 1e9, 0))), "pixels away"),
        (tmj(image("sky.png", properties=properties(depth="far"))), "must be a number"),
        (tmj(image("Sky.png")), "letter case"),
        (tmj(image("skye.png")), 'Did you mean "sky.png"'),
        (tmj(image("../sketch.png")), "outside the assets folder"),
        (tmj(image("C:\\art\\sky.png")), "outside the assets folder"),
        pytest.param(tmj(image("link.png")), "outside the assets folder", marks=needs_links),
        (tmj(tilesets=[{"firstgid": 1, "source": "../../a.tsx"}]), "outside the assets folder"),
        (tmj(objects({"template": "/a.tx"})), "outside the assets folder"),
    ],
    ids=lambda it: it[:40] if "\n" not in it else "",
)
def test_a_map_that_cannot_be_used_says_why_at_its_rooms_line(tmp_path, text, words):
    game = write(
        mapped(tmp_path), {"assets/quay.tmj": text, "sketch.png": PICTURES["assets/sky.png"]}
    )
    if "link.png" in text:
        (game / "assets/link.png").symlink_to("../sketch.png")
    with pytest.raises(ScriptError, match=r'rooms/quay\.lua:1: .*the map "quay\.tmj"') as error:
        started(game).close()
    assert words in str(error.value)


@pytest.mark.slow
def test_junk_in_any_field_is_read_or_refused(tmp_path):
    def slots(node):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from slots(node[key])

    shown = image("post.png", repeatx=True, parallaxx=0.5, tintcolor="#ff0000", offsetx=1)
    drawn = objects(
        crate("a", 5, 50, rotation=9), point("b", 1, 1, properties=properties(facing=""))
    )
    good, dice = tmj(tiles([1, 2, 3, 0]), shown, drawn), random.Random(1)
    junk = [None, -1, 0, 0.5, 1e308, 10**12, float("nan"), "", "x", [], {}, True]
    game, refused = playing(mapped(tmp_path)).game, 0
    for _ in range(300):
        node, key = dice.choice(list(slots(whole := json.loads(good))))
        node[key] = dice.choice(junk)
        write(tmp_path, {"assets/quay.tmj": json.dumps(whole)})
        assets = Folder(tmp_path / "assets")
        try:
            json.dumps(describe(replace(game, assets=assets), "quay.tmj", {}), allow_nan=False)
            for part in read_map(assets, "quay.tmj").pictures:
                map_picture(assets, f"quay.tmj#{part}".rstrip("#"))
        except GameError:
            refused += 1
    assert 30 < refused < 270
