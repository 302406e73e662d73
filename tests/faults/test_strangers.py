"""Saves that someone has edited. MOONKEEP_FUZZ sets the number of rounds; -s shows the counts."""

import json
import os
import random
from collections import Counter
from contextlib import closing

import pytest

from db.mutation import ODD_VALUES, mutate_value, unzipped, zipped
from moonkeep.core.errors import MoonkeepError, SaveError
from moonkeep.core.playthrough import Playthrough
from moonkeep.kinds.registry import open_game
from moonkeep_db import Store, StoreError
from releases.samples import EXPORTS, FOLDER, GAMES
from support import do, playing, rows_of, said, texts
from window.conftest import invisible_window, sit  # noqa: F401

ROUNDS = int(os.environ.get("MOONKEEP_FUZZ", "6"))

LEE = {"$npc": "lee"}
TAGS = "$ref $float $bytes $class $entries $tables $value $function $shared $npc $room $dialogue"
VALUES = [
    *ODD_VALUES,
    *(False, 0.5, 1, 2**53, -(2**63), "tower", "../main", "call", "5.1", "jit21", "/quit"),
    *(LEE, [LEE], {"$thing": "nowhere/nothing"}, {"$npc": "gull#9"}, {"$engine": "story"}),
    *({"$float": "nan"}, {"$float": "inf"}, {"$bytes": "ff"}, {"$shared": "global state#1"}),
    {"$function": ["thing", "quay/chest", "use"]},
    *({tag: argument} for tag in TAGS.split() for argument in (7, [])),
]
KEYS = (
    "room x y facing label hidden removed exit sprite image area inventory look setup with speed "
    "no_saving ending music volume camera queue turn was rest at set path wake timer start act "
    f"checkpoint time zone args failed_command {TAGS}"
).split()


class Export:
    """An export file, with the JSON inside its strings parsed too."""

    def __init__(self, file):
        self._members = unzipped(file)
        self.header, rows, log = (
            json.loads(self._members[name]) for name in ("save.json", "rows.json", "log.json")
        )
        self.resume = json.loads(self.header["resume"])
        self.rows = {(kind, name): json.loads(data) for kind, name, data in rows}
        self.log = list(map(json.loads, log))

    def write(self, file):
        parts = {
            "save.json": self.header | {"resume": compact(self.resume)},
            "rows.json": [[*key, compact(data)] for key, data in self.rows.items()],
            "log.json": list(map(compact, self.log)),
        }
        file.write_bytes(zipped(self._members | {name: compact(it) for name, it in parts.items()}))
        return file


def compact(value):
    return json.dumps(value, separators=(",", ":"))


def spoil(export, rng):
    def mutated(value):
        return mutate_value(value, rng, VALUES, KEYS)

    log, at = export.log, -1 - int(rng.triangular(0, len(export.log) - 1, 0))
    match rng.choice(["row"] * 3 * bool(export.rows) + ["step"] * 3 + ["resume", "order", "age"]):
        case "row":
            key = rng.choice([*export.rows, ("engine", "stage"), ("thing", "quay/bell")])
            export.rows[key] = mutated(export.rows.get(key, {"x": 1}))
            # The log may hold the row as it was at the last rest, which is what a load reads.
            if rng.random() < 0.7:
                log[:] = [it for it in log if not (isinstance(it, dict) and "was" in it)]
        case "step":
            log[at] = mutated(log[at])
        case "resume":
            export.resume = mutated(export.resume)
        case "order":
            log.insert(rng.randrange(len(log)), rng.choice([log.pop(at), log[at // 2]]))
        case "age":
            export.header["save_version"] = -1
            spoil(export, rng)


def use_in_every_way(play):
    """Each may be refused. What they give must be fit for a front to show."""
    for line in ["look", "look chest", "/wait 2000", "/save mine", "/undo", "/replay 3", "/undo"]:
        try:
            events = do(play, line)
        except (MoonkeepError, StoreError) as error:
            assert "did not answer" not in str(error)
            continue
        status = play.status
        words = [status.room, status.ended or "", status.no_saving or ""]
        assert all(isinstance(it, str) for it in words + [event.text for event in events])


@pytest.mark.parametrize("name", [*GAMES, "ferry", "fair"])
@pytest.mark.slow
def test_a_mutated_save_loads_or_is_refused_with_a_message(name, tmp_path):
    game, outcomes = open_game(FOLDER / name), Counter()
    for seed in range(ROUNDS):
        export, rng = Export(EXPORTS[name]), random.Random(seed)
        for _ in range(rng.choice([1, 1, 3])):
            spoil(export, rng)
        with Playthrough(game, autosave=False) as play:
            try:
                play.load(play.store.import_slot(export.write(tmp_path / f"{seed}.zip")))
            except (SaveError, StoreError) as refusal:
                assert "did not answer" not in str(refusal), seed
                assert "untouched" in str(refusal) or "not a whole save" in str(refusal), seed
                outcomes["refused"] += 1
            else:
                use_in_every_way(play)
                outcomes["loaded"] += 1
    print(f"\n{ROUNDS} mutated saves of {name}: {dict(outcomes)}")
    assert outcomes["loaded"] and outcomes["refused"]


def load_edited(name, edit, tmp_path):
    """A Playthrough of a fixture's game, which has loaded its export after `edit(export)`."""
    export, play = Export(EXPORTS[name]), playing(FOLDER / name)
    export.log = [entry for entry in export.log if "was" not in entry]
    edit(export)
    play.load(play.store.import_slot(export.write(tmp_path / "edited.zip")))
    return play


def test_a_save_can_name_no_function_but_the_game_s_declared_handlers(tmp_path):
    names = ["remove", "go", "persist", "__index", "os.exit", "error('ran')", "chime"]

    def edit(export):
        timers = [{"due": 9000, "entity": LEE, "method": method} for method in names]
        export.rows["engine", "timers"] = {"queue": timers}
        export.rows["global", "state"] = {
            method: {"$function": ["npc", "lee", method]} for method in names
        }
        export.log, export.resume["moment"]["scripts"] = [], []

    with load_edited("lighthouse", edit, tmp_path) as play:
        assert said(do(play, "/wait 10")) == []
        rows = rows_of(play)
    assert rows["global state"].keys() - {"bag"} == {"chime", "chimed"}
    assert (rows["engine timers"], "removed" in rows["npc lee"]) == ({"queue": {}}, False)


@pytest.mark.parametrize("lua", ["jit21", "5.5", 54])
def test_a_save_cannot_choose_another_lua(lua, tmp_path):
    with pytest.raises(SaveError, match="not a whole save"):
        load_edited("tally", lambda export: export.resume["origin"].update(lua=lua), tmp_path)


def test_a_save_s_turns_cannot_give_host_commands(tmp_path):
    def edit(export):
        for entry in export.log:
            if "turn" in entry:
                entry["turn"] = "/save planted"

    with load_edited("lighthouse", edit, tmp_path) as play:
        assert "> /save planted" in texts(do(play, "/replay"), "notice")
        assert [slot.title for slot in play.store.slots()] == ["cutscene"]


@pytest.mark.parametrize(
    "entry",
    [{"turn": 7}, {"turn": "\ud800"}, {"was": 7}, {"was": [["npc", True, "{}"]]}, {"was": [[]]}],
    ids=compact,
)
def test_a_damaged_history_stops_undo_with_a_message(entry, tmp_path):
    def edit(export):
        export.log.insert(1 + [("turn" in it) for it in export.log].index(True), entry)

    play = load_edited("lighthouse", edit, tmp_path)
    with play, pytest.raises(SaveError, match="history in this save is damaged"):
        play.undo(len(play.turns()))


def test_the_window_outlives_a_save_that_it_cannot_draw_or_sound(sit, tmp_path):  # noqa: F811
    export = Export(EXPORTS["lighthouse"])
    export.rows["engine", "stage"] = {"music": [1], "volume": "loud"}
    export.rows["player", "ines"]["x"] = 1e21
    export.log = [entry for entry in export.log if "was" not in entry]
    with closing(Store(tmp_path / "game.saves", "lighthouse")) as store:
        store.import_slot(export.write(tmp_path / "edited.zip"))
    seat = sit(FOLDER / "lighthouse", load="latest")
    seat.press("f5")
    assert len(seat.slots("quick")) == 1
