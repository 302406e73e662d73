"""The solver agrees with a plain search of every state, on small games made at random."""

import random
from typing import NamedTuple

import pytest

from solve.solving import solved

pytestmark = pytest.mark.slow

FIELDS, VALUES = "abcd", 3
START = (0,) * len(FIELDS)


class Rule(NamedTuple):
    """If every (field, value) in `unless` is not so, `field` gets `value`, or with None goes up."""

    unless: list[tuple[int, int]]
    field: int
    value: int | str | None

    def lua(self, name):
        test = " and ".join(f"state.{FIELDS[field]} ~= {value}" for field, value in self.unless)
        cell = f"state.{FIELDS[self.field]}"
        value = f"({cell} + 1) % {VALUES}" if self.value is None else self.value
        deed = f"{value}()" if self.value in ("win", "lose") else f"{cell} = {value}"
        return f'Thing "{name}" {{ use = function() if {test} then {deed} end end }}\n'

    def apply(self, state):
        if isinstance(state, str) or any(state[field] == value for field, value in self.unless):
            return state
        if isinstance(self.value, str):
            return self.value
        value = (state[self.field] + 1) % VALUES if self.value is None else self.value
        return (*state[: self.field], value, *state[self.field + 1 :])


def random_rules(chance):
    def cell():
        return chance.randrange(len(FIELDS)), chance.randrange(VALUES)

    fields = chance.sample(range(len(FIELDS)), 2)
    rules = [Rule([(fields[0], 0), (fields[1], 0), cell()], 0, "win"), Rule([cell()], 0, "lose")]
    values = [1, 1, 2, 2, 0, None]
    return rules + [Rule([cell(), cell()], cell()[0], chance.choice(values)) for _ in range(6)]


def distances(rules, start):
    found, queue = {start: 0}, [start]
    for state in queue:
        for after in {rule.apply(state) for rule in rules} - found.keys():
            found[after] = found[state] + 1
            queue.append(after)
    return found


@pytest.mark.parametrize("seed", range(4))
def test_the_solver_agrees_with_a_plain_search(tmp_path, seed):
    rules = random_rules(random.Random(seed))
    main = f'state = Global "state" {{ {", ".join(f"{field} = 0" for field in FIELDS)} }}'
    quay = "".join(rule.lua(f"t{number}") for number, rule in enumerate(rules))
    solution = solved(tmp_path, main, quay=quay)

    reached = distances(rules, START)
    assert solution.verdict == ("winnable" if "win" in reached else "unwinnable")
    live = {state for state in reached if "win" in distances(rules, state)}
    fatal = {}
    for state in sorted(live, key=reached.get):
        for number, rule in enumerate(rules):
            if rule.apply(state) not in {*live, "lose"}:
                fatal.setdefault(f"use t{number}", reached[state] + 1)
    assert {it.way.commands[-1]: len(it.way.commands) for it in solution.dead_ends} == fatal
    if solution.walkthrough:
        assert len(solution.walkthrough.commands) == reached["win"]
