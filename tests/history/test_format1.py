"""What upgrading a format-1 point does to the log. tests/releases holds how such saves play on."""

import json
from contextlib import closing

import pytest

from moonkeep.core.errors import SaveError
from releases.samples import FOLDER
from support import do, playing, rows_of, write

ASLEEP = FOLDER.parent / "1.0.0/ferry-asleep.zip"


def contents(play, slot):
    with closing(play.store.load(slot)) as run:
        return run.rows.all(), [run.log[at] for at in range(run.log.first, run.log.end)]


def test_the_old_log_stays_and_gains_the_net_change_and_a_rest():
    with playing(FOLDER / "ferry") as play:
        old = play.store.import_slot(ASLEEP)
        _, old_log = before = contents(play, old)
        play.load(old)
        new = play.save("new")
        _, log = after = contents(play, new)
        steps = [entry for entry in old_log if not entry.startswith('{"was":')]
        assert [entry for entry in log if not entry.startswith('{"was":')] == [*steps, log[-1]]
        assert json.loads(log[-1]) == {"rest": True}
        assert contents(play, old) == before
        play.load(new)
        assert contents(play, play.save("again")) == after


def test_an_old_undo_point_is_the_same_whatever_was_played_since():
    with playing(FOLDER / "ferry") as play:
        old = play.store.import_slot(ASLEEP)
        play.load(old)
        play.undo(5)
        rows = rows_of(play)
        play.load(old)
        do(play, "/undo", "/undo", "/wait 900", "/save new", "/load new")
        play.undo(4)
        assert rows_of(play) == rows


def test_a_migration_reaches_the_rows_at_the_point_as_well_as_those_at_the_rest(tmp_path):
    ferry = FOLDER / "ferry"
    files = {str(path.relative_to(ferry)): path.read_text() for path in ferry.rglob("*.*")}
    files["game.toml"] += "save_version = 1\n"
    files["main.lua"] += """migrate(1, function(save)
      for _, fields in save:each "global" do fields.tides = 70 end
    end)"""
    with playing(write(tmp_path, files)) as play:
        play.load(play.store.import_slot(ASLEEP))
        assert rows_of(play)["global state"]["tides"] == 70
        with pytest.raises(SaveError, match="nothing to undo"):
            play.undo()
