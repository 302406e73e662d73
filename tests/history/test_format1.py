"""What upgrading a format-1 point does to the log. tests/releases holds how such saves play on."""

import json
from contextlib import closing

import pytest

from moonkeep.core.errors import SaveError
from moonkeep.core.protocol import Migrate
from moonkeep.kinds.kit import format1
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


def migrating(folder, body, name="ferry"):
    game = FOLDER / name
    files = {str(path.relative_to(game)): path.read_bytes() for path in game.rglob("*.*")}
    files["game.toml"] += b"save_version = 1\n"
    files["main.lua"] += f"migrate(1, function(save) {body} end)".encode()
    return playing(write(folder, files))


def test_a_migration_reaches_the_rows_at_the_point_as_well_as_those_at_the_rest(tmp_path):
    body = 'for _, fields in save:each "global" do fields.tides = 70 end'
    with migrating(tmp_path, body) as play:
        play.load(play.store.import_slot(ASLEEP))
        assert rows_of(play)["global state"]["tides"] == 70
        with pytest.raises(SaveError, match="nothing to undo"):
            play.undo()


COUNT = """local count, state = 0, save:get("global", "state") or {}
for _, kind in ipairs { "thing", "npc", "player", "dialogue" } do
  for _ in save:each(kind) do count = count + 1 end
end """


@pytest.mark.slow
@pytest.mark.parametrize(
    "body",
    [
        "state.tides = (state.tides or 0) * 10",
        'save:get("player", "ines").count = count',
        'assert(save:each "dialogue"())',
    ],
)
def test_the_rest_is_migrated_as_if_whole_whatever_its_rows_depend_on(body, tmp_path, monkeypatch):
    def rows_at_the_rest():
        found, ask = [], format1.Attempt.ask

        def spy(attempt, request, *rest):
            if isinstance(request, format1.Upgrade):
                found.append(attempt.history.rows.all())
            return ask(attempt, request, *rest)

        with monkeypatch.context() as patch, migrating(tmp_path, COUNT + body) as play:
            patch.setattr(format1.Attempt, "ask", spy)
            play.load(play.store.import_slot(ASLEEP))
            return found[0], play.rows()

    from_a_sample = rows_at_the_rest()
    monkeypatch.setattr(format1, "Migrate", lambda moment, since, _: Migrate(moment, since))
    assert from_a_sample == rows_at_the_rest()
