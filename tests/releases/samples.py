"""Small games of every kind, each with one released export, for other tests to start from."""

from pathlib import Path

import pytest

from releases import sittings

FOLDER = sittings.GAMES
INSTEAD_GAMES = ("beacon", "cellar", "well")

needs_instead = pytest.mark.skipif(
    not Path("/usr/share/games/instead").is_dir(), reason="instead-data is not installed"
)


def marks_for(game):
    return [needs_instead] if game in INSTEAD_GAMES else []


_TITLES = {"lighthouse": "cutscene", "tally": "journal", "ledger": "turn", "well": "timer"}
EXPORTS = {game: FOLDER.parent / f"1.0.0/{game}-{title}.zip" for game, title in _TITLES.items()}
GAMES = [pytest.param(game, marks=marks_for(game)) for game in EXPORTS]
# In format 2, with scripts' records.
EXPORTS |= {
    "ferry": FOLDER.parent / "2.0.0/ferry-asleep.zip",
    "fair": FOLDER.parent / "2.0.0/fair-tween.zip",
}
