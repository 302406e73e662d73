"""Edits an export at random, and plays what comes of it."""

import json

from db.mutation import ODD_VALUES, mutate_value, unzipped, zipped
from moonkeep.core.errors import MoonkeepError
from moonkeep_db import StoreError
from support import do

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


def mutate(export, rng):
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
            mutate(export, rng)


def use_in_every_way(play, turns=()):
    """Each may be refused. What they give must be fit for a front to show."""
    lines = ["look", "look chest", "/wait 2000", "/save mine", "/undo", "/replay 3", "/undo"]
    for line in [*turns, *lines]:
        try:
            events = do(play, line)
        except (MoonkeepError, StoreError) as error:
            assert "did not answer" not in str(error)
            continue
        status = play.status
        words = [status.room, status.ended or "", status.no_saving or ""]
        assert all(isinstance(it, str) for it in words + [event.text for event in events])
