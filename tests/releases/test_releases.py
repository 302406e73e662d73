"""A released game prints what it printed, and a released save opens whole. See README.md."""

import json
import re
import shutil
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from moonkeep.api import Playthrough, open_game
from releases.samples import EXPORTS, marks_for
from releases.sittings import GAMES, Moonkeep

COMMAND = [sys.executable, "-m", "moonkeep"]


class Recording:
    """What one release did with one game."""

    def __init__(self, path):
        self.path, self.game = path, path.stem
        recorded = json.loads(path.read_text(encoding="utf-8"))
        self.typed, self.printed = recorded["typed"], recorded["printed"]
        self.slots, self.rows, self.loads = recorded["slots"], recorded["rows"], recorded["loads"]

    def with_its_saves(self, folder, game=None):
        saves = shutil.copy(self.path.with_suffix(".saves"), folder)
        return Moonkeep(COMMAND, game or self.game, saves)

    def export(self, title):
        return self.path.with_name(f"{self.game}-{title}.zip")

    def case(self, *details, quick):
        """A test's parameters, marked slow unless this game is one of `quick`."""
        marks = marks_for(self.game) + ([] if self.game in quick else [pytest.mark.slow])
        name = "-".join((self.path.parent.name, self.game, *details))
        return pytest.param(self, *details, id=name, marks=marks)


RECORDINGS = [Recording(path) for path in sorted(Path(__file__).parent.glob("*/*.json"))]


def every_game(quick=()):
    return [recording.case(quick=quick) for recording in RECORDINGS]


def every_version(quick=()):
    return [it.case(game, quick=quick) for it in RECORDINGS for game in it.loads]


def every_save(quick=()):
    return [it.case(title, quick=quick) for it in RECORDINGS for title in it.rows]


def load_and_play(moonkeep, sittings):
    """Types each sitting, which begins with a /load, into one process."""
    typed = [line for sitting in sittings for line in sitting["typed"]]
    printed = [line for sitting in sittings for line in sitting["printed"]]
    first = typed.pop(0).removeprefix("/load ")
    assert moonkeep.play(typed, "--load", first) == "".join(printed)


@pytest.mark.parametrize("recording", every_game(quick=("starter", "diary", "beacon")))
def test_a_released_game_prints_the_same(recording, tmp_path):
    moonkeep = Moonkeep(COMMAND, recording.game, tmp_path / "new.saves")
    assert moonkeep.play(recording.typed, "--seed", "1") == "".join(recording.printed)


@pytest.mark.parametrize(
    ("recording", "game"), every_version(quick=("fair", "lighthouse", "ledger", "well"))
)
def test_released_saves_play_on_to_the_end(recording, game, tmp_path):
    sittings = [load["on"] for load in recording.loads[game].values()]
    load_and_play(recording.with_its_saves(tmp_path, game), sittings)


@pytest.mark.parametrize("recording", every_game(quick=("tally",)))
def test_the_last_released_save_undoes_and_replays_its_history(recording, tmp_path):
    *_, last = recording.loads[recording.game].values()
    load_and_play(recording.with_its_saves(tmp_path), [last["back"]])


@pytest.mark.parametrize(("recording", "title"), every_save(quick=("tally",)))
def test_a_released_export_imports_whole(recording, title, tmp_path):
    moonkeep = Moonkeep(COMMAND, recording.game, tmp_path / "new.saves")
    moonkeep.saves("import", recording.export(title))
    assert moonkeep.rows(title) == recording.rows[title]
    load_and_play(moonkeep, recording.loads[recording.game][title].values())


@pytest.mark.parametrize(("recording", "title"), every_save())
def test_a_released_save_plays_on_and_undoes_when_saved_again(recording, title, tmp_path):
    moonkeep, load = recording.with_its_saves(tmp_path), recording.loads[recording.game][title]
    again = ["/save again", "/load again"]
    sittings = [{**it, "typed": [it["typed"][0], *again, *it["typed"][1:]]} for it in load.values()]
    load_and_play(moonkeep, sittings)


@pytest.mark.parametrize("recording", every_game())
def test_a_released_file_lists_the_same_saves_and_each_loads(recording, tmp_path):
    moonkeep = recording.with_its_saves(tmp_path)
    assert moonkeep.slots() == recording.slots
    for title, rows in recording.rows.items():
        assert moonkeep.rows(title) == rows
    moonkeep.play([f"/load {slot['id']}" for slot in recording.slots], "--load", "latest")


@pytest.mark.parametrize("recording", [it for it in RECORDINGS if it.game == "starter"])
def test_the_python_names_give_the_lines_that_the_command_printed(recording):
    with Playthrough(open_game(GAMES / "starter"), seed=1) as play:
        events = play.new_game() + play.resume()
        for line in recording.typed:
            if not line.startswith("/"):
                play.save("here")
                events += play.load("here") + play.resume() + play.type(line)
        assert play.status.ended
    spoken = [e for e in events if e.kind == "line" and e.speaker and not e.again]
    speakers = tuple(f"{event.speaker}: " for event in spoken)
    expected = [line for line in recording.printed if line.startswith(speakers)]
    assert spoken
    assert [f"{event.speaker}: {event.text}\n" for event in spoken] == expected


def test_the_format_1_saves_hold_every_tag_and_journal_step():
    with ZipFile(EXPORTS["lighthouse"]) as export:
        text = (export.read("rows.json") + export.read("log.json")).decode().replace("\\", "")
    tags = "$ bytes class dialogue entries float function global npc player ref replaced room"
    tags += " metatable shared tables template thing"
    assert set(re.findall(r'"\$([a-z$]+)":', text)) == set(tags.split())
    for step in ("begin", "act", "wake", "timer", "start", "set", "learned"):
        assert f'"{step}":' in text
