"""The real command, killed at random moments. MOONKEEP_FUZZ sets how often; -s shows the counts."""

import os
import random
import subprocess
import time
from collections import Counter

from faults.games import BELFRY, rings, rings_by_slot
from support import MOONKEEP

ROUNDS = int(os.environ.get("MOONKEEP_FUZZ", "2"))
TURNS = "use bell\ngo door\nuse bell\n/save manual\n" * 100


def play_until_killed(player, rng):
    """The last ring that the player saw."""
    command = [*MOONKEEP, "play", *map(str, player.arguments), "--text", "--load", "latest"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, text=True, **pipes) as game:
        game.stdin.write(TURNS)
        game.stdin.flush()
        seen = game.stdout.readline()
        time.sleep(rng.uniform(0, 0.08))
        game.kill()
        return [int(word) for word in (seen + game.stdout.read()).split() if word.isdecimal()][-1]


def test_a_killed_game_loses_at_most_the_turn_under_way(player):
    player.install(**BELFRY)
    player.save_after()
    counts = Counter()
    for seed in range(ROUNDS):
        seen = play_until_killed(player, random.Random(seed))
        counts["inside a write"] += player.saves.with_name("test.saves-journal").exists()
        slots = rings_by_slot(player)
        assert slots[0][1] in (seen, seen + 1)
        counts["slots loaded"] += len(slots)
        store = player.store()
        for slot in store.slots()[1:]:
            if slot.kind == "manual":
                store.delete(slot.id)
    assert rings(player.load("latest")[0]) >= ROUNDS
    print(f"\n{ROUNDS} kills: {dict(counts)}")
