"""What a build takes of maps, themes, translations and voices."""

import pytest

from build.test_contents import launch, names, pack  # noqa: F401
from maps.tiled import PICTURES, image, mapped, objects, point
from support import write


@pytest.mark.slow
def test_a_build_holds_all_that_play_reads_and_no_editors_own_file(tmp_path, launch):  # noqa: F811
    kept = ["theme.toml", "lang/fr.po", "assets/fr/sky.png", "assets/face.ttf", "assets/man.json"]
    kept += [f"assets/parts/a.{it}" for it in ("tmx", "tsx", "tsj", "tx", "tj")]
    kept += [f"assets/voice/en/a.{it}" for it in ("ogg", "json", "tsv", "txt", "xml")]
    left = ["assets/man.aseprite", "assets/man.ASE", "quay.tiled-project", "script.csv"]
    left += ["assets/quay.tiled-session", "lang/game.pot", "lang/fr.po~"]
    left += ["art/draft.tmj", "art/tiles.tsx", "lang/fr.mo", "assets/tune.rpp-bak"]
    quay = 'Thing "lamp" { use = function(self) say("At " .. self.x) end }'
    game = mapped(tmp_path / "quay", image("sky.png"), objects(point("lamp", 7, 8)), quay=quay)
    packed = pack(write(game, dict.fromkeys(kept + left, "")))
    own = {"game.toml", "main.lua", "rooms/quay.lua", "assets/quay.tmj", *PICTURES}
    assert names(packed, "quay") == {*own, *kept}
    assert "At 7" in launch(packed, "--text", typed="use lamp\n").stdout
