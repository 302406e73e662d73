from contextlib import ExitStack

import pytest

from artwork.sheets import paint_sheet
from support import scripted, started, write
from window.kit.views import paint_assets


@pytest.fixture
def stage(tmp_path):
    """Starts a game with a wide quay, in which `use 1` runs the first script, and so on."""

    def stage(quay, *scripts, files=(), main="", **options):
        paint_assets(tmp_path / "assets")
        paint_sheet(tmp_path / "assets/man.png")
        write(tmp_path / "assets", dict(files))
        room = "" if 'Room "' in quay else 'Room "quay" { background = "wide.png" }'
        game = scripted(tmp_path, *scripts, main=main, quay=room + quay)
        return stack.enter_context(started(game, **options))

    with ExitStack() as stack:
        yield stage
