"""A save at any moment goes on exactly as unbroken play does."""

import random

import pytest

from moonkeep.core.paths import DEMO
from moonkeep.core.protocol import Advance
from moonkeep.kinds.kit.requests import Act, Choose, SkipCutscene, SkipLine, Walk
from scripts.stories import HANDLERS, ROOMS, write_story
from support import do, playing, same_rows, seeds, started


def heard(events):
    return [event for event in events if not (event.again or event.ambient)]


def clicks(dice):
    """What a player does in the window, where time passes in pieces of any size."""
    for _ in range(30):
        lever = f"lever{dice.randint(1, HANDLERS)}"
        for room in ROOMS:
            yield Act("use", f"thing:{room}/{lever}")
        yield dice.choice(
            [
                Walk(dice.randint(0, 200), 30),
                Choose(dice.choice(("once", "more", "bye"))),
                Choose("bye"),
                SkipLine(),
                SkipCutscene(),
            ]
        )
        yield Advance(dice.choice((0, 16, 300, 1500, 4000)))


@pytest.mark.parametrize("seed", seeds(range(20), quick=3))
def test_random_concurrent_scripts_resume_between_any_two_frames(tmp_path, seed):
    dice = random.Random(seed)
    game = write_story(tmp_path, dice)
    with playing(game, seed=seed) as unbroken, playing(game, seed=seed) as reloaded:
        assert unbroken.new_game() == reloaded.new_game()
        for request in clicks(dice):
            if dice.random() < 0.15:
                assert heard(reloaded.load(reloaded.save("here"))) == []
                # The clock waits while the line under way is given again.
                pause = unbroken.view()["now"] - reloaded.view()["now"]
                assert reloaded.send(Advance(ms=pause)) == unbroken.send(Advance(ms=0))
                assert reloaded.view() == unbroken.view()
            assert reloaded.send(request) == unbroken.send(request)
            assert same_rows(reloaded, unbroken)


def assert_resumes_at_every_action(game, lines, seed=1):
    """Loads at each action and plays on from the load, so every load must finish the game."""
    with started(game, seed=seed) as unbroken, playing(game, seed=seed) as reloaded:
        expected = heard(unbroken.transcript) + heard(do(unbroken, *lines))
        events, loads = reloaded.new_game(), 0
        for line in ["/resume", *lines]:
            events += do(reloaded, "/step 1", line)
            while True:
                events += reloaded.load(reloaded.save("here"))
                loads += 1
                if not reloaded.status.held:
                    break
                events += do(reloaded, "/step 1", "/resume")
        assert heard(events) == expected
        assert same_rows(reloaded, unbroken)
        assert loads > len(lines)
        return reloaded.status


@pytest.mark.parametrize("seed", seeds(range(100, 108), quick=2))
def test_random_concurrent_scripts_resume_at_every_action_of_typed_play(tmp_path, seed):
    dice = random.Random(seed)
    game = write_story(tmp_path, dice)
    lines = [line for n in range(HANDLERS) for line in (f"use lever{n + 1}", "1", "2", "/wait 1")]
    assert_resumes_at_every_action(game, lines, seed)


@pytest.mark.slow
def test_the_demo_resumes_at_every_action_of_its_walkthrough():
    lines = (DEMO / "walkthrough.txt").read_text(encoding="utf-8").splitlines()
    assert assert_resumes_at_every_action(DEMO, lines).ended == "won"
