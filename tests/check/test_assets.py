"""`check` reads each picture and sound with the window's own loaders."""

import json
import wave

import pytest
from PIL import Image

from check.checking import checked, game
from support import kit_game, moonkeep, write

QUAY = """Room "quay" { background = "huge.png" }
Thing "vase" { image = "notes.txt", x = 9, y = 9 }
Thing "horn" { use = function() sound "long.wav" end }
Thing "radio" { use = function() music "long.wav" music "static.ogg" end }
Thing "organ" { use = function() music "really-wav.mp3" end }
Thing "flag" { image = "flag" .. 1 .. ".png", x = 9, y = 9 }
"""


@pytest.mark.slow
def test_check_finds_each_picture_and_sound_that_is_too_large_or_unreadable(tmp_path):
    assets = kit_game(tmp_path, quay=QUAY) / "assets"
    junk = ("notes.txt", "static.ogg", "flag1.png", "unused.png")
    write(assets, dict.fromkeys(junk, "neither a picture nor a sound"))
    Image.new("1", (5000, 5000)).save(assets / "huge.png")
    for name, seconds in (("long.wav", 601), ("really-wav.mp3", 1)):
        with wave.open(str(assets / name), "wb") as wav:
            wav.setparams((1, 1, 1000, 0, "NONE", ""))
            wav.writeframes(bytes(1000 * seconds))
    result = moonkeep("check", tmp_path, "--json")
    found = {
        (it["file"], it["line"]): it["message"]
        for it in json.loads(result.stdout)["findings"]
        if it["kind"] == "bad-asset"
    }
    expected = {
        ("rooms/quay.lua", 1): '"huge.png" is too large',
        ("rooms/quay.lua", 2): '"notes.txt" is damaged',
        ("rooms/quay.lua", 3): '"long.wav" is too long',
        ("rooms/quay.lua", 4): '"static.ogg" is damaged',
        ("assets/flag1.png", None): '"flag1.png" is damaged',
    }
    assert (result.returncode, found.keys()) == (1, expected.keys())
    assert all(expected[place] in found[place] for place in found)


@pytest.mark.slow
def test_check_reads_a_languages_own_pictures_too(tmp_path):
    folder = game(tmp_path, 'Room "quay" { background = "sign.png" }', files={"lang/pt_BR.po": ""})
    write(folder, {"assets/pt/sign.png": "no picture"})
    Image.new("RGB", (9, 9)).save(folder / "assets/sign.png")
    (bad,) = (it for it in checked(folder).findings if it.kind == "bad-asset")
    assert str(bad.place) == "rooms/quay.lua:1" and '"pt/sign.png" is damaged' in bad.message
