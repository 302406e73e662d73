import json
import random

import pytest

from moonkeep.core.splices import MOST_SPLICES, spliced, splices_between

ALPHABETS = ["x", "ab", "0,", 'abcdefgh {}",', "aé語🌙"]


def noise(rng, length, alphabet="abcdefghijklmnopqrstuvwxyz "):
    return "".join(rng.choices(alphabet, k=length))


def cost(source, target):
    splices = splices_between(source, target)
    assert spliced(source, splices) == target
    return len(json.dumps(splices, ensure_ascii=False))


def edited(rng, text, alphabet):
    at = rng.randint(0, len(text))
    return text[:at] + noise(rng, rng.randint(0, 9), alphabet) + text[at + rng.randint(0, 9) :]


@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_splices_give_the_target_whatever_was_done_to_it(alphabet):
    for seed in range(300):
        rng = random.Random(seed)
        source = target = noise(rng, rng.choice([0, 1, 30, 100, 2000]), alphabet)
        for _ in range(rng.choice([0, 1, 2, 20])):
            at = rng.randint(0, len(target))
            moved, doubled = target[at:] + target[:at], target[:at] + target[at // 2 :]
            target = rng.choice([moved, doubled[:4000], *[edited(rng, target, alphabet)] * 4])
        assert spliced(source, splices_between(source, target)) == target, seed


def test_scattered_edits_cost_what_they_changed():
    for seed in range(100):
        rng = random.Random(seed)
        source = target = noise(rng, 20_000)
        edits = rng.randint(1, 30)
        for _ in range(edits):
            target = edited(rng, target, "XYZ")
        assert cost(source, target) < 50 * edits, seed


@pytest.mark.parametrize("line", ["{}", "On day {} it rained, and nothing else happened at all."])
def test_a_list_of_like_items_slides_at_the_cost_of_one(line):
    for first in range(0, 1100, 37):
        old, new = ([line.format(n) for n in range(at, at + 500)] for at in (first, first + 1))
        assert cost(json.dumps(new), json.dumps(old)) < 150


def test_a_text_that_changed_all_over_takes_a_bounded_number_of_splices():
    source, target = (json.dumps([f"{n} {'-' * 40} {k}" for n in range(9000)]) for k in "ab")
    splices = splices_between(source, target)
    assert spliced(source, splices) == target
    assert len(splices) <= MOST_SPLICES + 1
