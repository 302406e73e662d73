"""Runs a `moonkeep` command on the kept games, for the recorder and for the tests alike."""

import json
import os
import subprocess
from pathlib import Path

GAMES = Path(__file__).parent / "games"
SLOT_FIELDS = ("id", "title", "saved_at", "kind")
ENTITY_KINDS = ("room", "player", "npc", "global", "thing")


class Moonkeep:
    """One release's command, with one game and one save file."""

    def __init__(self, command, game, saves):
        self._command, self._game, self._saves = command, GAMES / game, saves

    def play(self, typed, *options):
        """The game's words."""
        lines = "".join(f"{line}\n" for line in typed)
        return self._run(["play"], "--text", *options, typed=lines)

    def saves(self, verb, *arguments):
        return json.loads(self._run(["saves", verb], *arguments, "--json"))

    def slots(self):
        return [{field: slot[field] for field in SLOT_FIELDS} for slot in self.saves("list")]

    def rows(self, slot):
        rows = self.saves("show", slot)["rows"]
        return {f"{r['kind']} {r['name']}": r["data"] for r in rows if r["kind"] in ENTITY_KINDS}

    def _run(self, verbs, *arguments, typed=""):
        """Every recorded command exits with 0."""
        done = subprocess.run(
            [*self._command, *verbs, self._game, "--saves", self._saves, *arguments],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            env={**os.environ, "TZ": "UTC"},
            timeout=300,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout
