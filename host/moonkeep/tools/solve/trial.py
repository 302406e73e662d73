"""Tries one move in one state: with every fall of its dice, and with every other value of the cells
that it reads and the abstraction does not tell apart. If one matters, that is refined."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from moonkeep.tools.solve.abstraction import Abstraction, Key, RefinedError
from moonkeep.tools.solve.dice import Throw
from moonkeep.tools.solve.run import (
    CLOCK,
    LOOK_AHEAD,
    RESPITE,
    Cells,
    Move,
    Run,
    State,
    is_prefix,
    readable,
)
from moonkeep.tools.solve.simulator import Simulator
from moonkeep.tools.solve.values import FAR_OFF, SWEEP, as_token, number

MOST_COMBINATIONS, MOST_WHEN_THOROUGH = 80, 600
NEGLIGIBLE_MS = 1000
_HOUR = 3600
A_DAY_MS = str(24 * _HOUR * 1000)
OTHER_TIMES = (*range(_HOUR + 61, 24 * _HOUR, _HOUR), 3 * 24 * _HOUR, 190 * 24 * _HOUR)
# If a sample of many dice has more outcomes than this, others may be missing.
MOST_SAMPLED_OUTCOMES = 3


@dataclass
class Trial:
    simulator: Simulator
    abstraction: Abstraction
    state: State
    move: Move
    touched: set[str] = field(default_factory=set)
    remarks: set[tuple[str, str]] = field(default_factory=set)
    """Kinds of caveat, each with a detail."""

    def play(self) -> list[Run]:
        """The runs that can really happen."""
        runs = self._throw({})
        for run in runs:
            self.remarks.update(run.remarks.items(), self._remarks_on(run))
        return runs

    def probe(self, real: list[Run]) -> None:
        """Raises RefinedError if a state that counts as this one would have gone otherwise."""
        expected = self._outcomes(real, {})
        if any("clock" in run.remarks for run in real):
            self._try_other_times(expected)
        self._sweep_dice(real)
        tried: list[tuple[Cells, list[Run]]] = [({}, real)]
        seen = {frozenset[tuple[str, str]]()}
        combinations = MOST_WHEN_THOROUGH if self.abstraction.thorough else MOST_COMBINATIONS
        for suppose, runs in tried:
            for cell in [it for it in self._loose_cells(runs) if it not in suppose]:
                for token in self._alternatives(cell, runs):
                    more = {**suppose, cell: token}
                    if frozenset(more.items()) in seen:
                        continue
                    seen.add(frozenset(more.items()))
                    combinations -= bool(suppose)
                    if combinations < 0:
                        return self._give_up_on(tried, expected)
                    tried.append((more, self._compare(more, expected)))
        if self.abstraction.thorough:
            self._sweep_counters(real, expected)
        return None

    def look_ahead(self) -> None:
        """Learns what the ambient scripts do after the minute for which the player lingers."""
        ahead = Trial(
            self.simulator, self.abstraction, self.state, LOOK_AHEAD, self.touched, self.remarks
        )
        ahead.probe(ahead.play())

    def with_plenty(self, run: Run) -> list[tuple[str, Key]]:
        """For each counter that the run brought back into its span, where a far larger one ends."""
        hopes = []
        for cell, (old, new) in run.changes.items():
            span, before, after = self.abstraction.spans.get(cell), number(old), number(new)
            if span is None or run.after is None or before is None or after is None:
                continue
            if (
                self.abstraction.values.is_open(cell)
                and not self.abstraction.values.is_scenery(cell)
                and span.classify(before)
                and not span.classify(after)
            ):
                far = FAR_OFF[-1] * span.period * (1 if before > span.high else -1)
                rich = self.simulator.run(
                    self.state, self.move, run.throw, {cell: as_token(before + far)}
                )
                if rich.after and self.abstraction.key(rich.after) != self.abstraction.key(
                    run.after
                ):
                    hopes.append((cell, self.abstraction.key(rich.after)))
        return hopes

    def _throw(self, suppose: Cells) -> list[Run]:
        runs, is_all = self.abstraction.dice.throw_all(
            lambda throw: self.simulator.run(self.state, self.move, throw, suppose)
        )
        for run in runs:
            self.abstraction.learn(run)
            self.touched |= run.touched
        if not is_all:
            kind = "kept dice" if len(self._outcomes(runs, {})) > MOST_SAMPLED_OUTCOMES else "dice"
            self.remarks.add((kind, runs[0].rolls[0].place))
        return runs

    def _remarks_on(self, run: Run) -> Iterable[tuple[str, str]]:
        for cell, token in run.reads.items():
            kept = self.state.cells.get(cell, token)
            is_whole = kept.startswith("<function") or "<" not in (kept[0], token[0])
            if (
                kept != token
                and is_whole
                and cell not in run.counted
                and self.abstraction.follows(cell)
            ):
                yield "unsaved", cell
        for cell, _, _ in run.glimpsed:
            if self.abstraction.follows(cell):
                yield "window", cell
        for cell in {*run.reads, *run.limits, *(it.cell for it in run.happenings)}:
            if self.abstraction.follows(cell) and self.abstraction.values.is_scenery(cell):
                yield "scenery", cell

    def _loose_cells(self, runs: list[Run]) -> list[str]:
        """The cells that were read, that play has changed, and that may be supposed otherwise."""
        names = {name for run in runs for name in (*run.reads, *run.limits)}
        prefixes = tuple(filter(is_prefix, names))
        cells = [
            it for it in self.abstraction.values.seen if it in names or it.startswith(prefixes)
        ]
        cells = [
            it
            for it in cells
            if not self.abstraction.in_crowd(it) and self._is_seen_into(it, names)
        ]
        self.abstraction.follow(filter(self.abstraction.values.holds_objects, cells))
        return cells

    def _is_seen_into(self, cell: str, names: set[str]) -> bool:
        """Merely naming a list, as to add to it, tells nothing of what it holds."""
        return not self.abstraction.values.holds_only_tables(cell) or any(
            name.startswith(f"{cell}\t") or _takes_in(name, cell) for name in names
        )

    def _alternatives(self, cell: str, runs: list[Run]) -> list[str]:
        """Other values that count as the same as the cell's own, and are worth trying."""
        abstraction, values = self.abstraction, self.abstraction.values
        token = abstraction.value(self.state.cells, cell)
        here, period = number(token) or 0, abstraction.period(cell)
        if not values.is_open(cell):
            return abstraction.alike(cell, token, values.seen[cell])
        if period == 1 and not _is_read(cell, runs):
            near = values.near(cell, here, _limits(cell, runs))
            return abstraction.alike(cell, token, [values.first(cell), *map(as_token, near)])
        read = (number(it) for run in runs for it in run.reads.values())
        marks = {*abstraction.landmarks.numbers, *filter(None, read)} - {here}
        steps = (period * it for it in (1, 2, *FAR_OFF))
        samples = values.near(cell, here, marks) + values.onward(cell, here, steps)
        others = [*values.seen[cell], *map(as_token, samples), *values.longer(cell, marks)]
        tokens = abstraction.alike(cell, token, others)
        if tokens:
            self.remarks.add(("counter", cell))
        return tokens

    def _sweep_dice(self, runs: list[Run]) -> None:
        def outcome(throw: Throw) -> object:
            run = self.simulator.run(self.state, self.move, throw)
            self.abstraction.learn(run)
            self.touched |= run.touched
            return self._outcome(run, {})

        if self.abstraction.dice.sweep(runs, outcome):
            raise RefinedError
        self.remarks |= self.abstraction.dice.remarks(runs)

    def _sweep_counters(self, runs: list[Run], expected: set[object]) -> None:
        """Finds a limit that the game works out, and so is not written in its code."""
        for cell in self._loose_cells(runs):
            if self.abstraction.values.is_open(cell) and _is_read(cell, runs):
                token = self.abstraction.value(self.state.cells, cell)
                onward = self.abstraction.values.onward(cell, number(token) or 0, range(1, SWEEP))
                for other in self.abstraction.alike(cell, token, map(as_token, onward)):
                    self._compare({cell: other}, expected)

    def _try_other_times(self, expected: set[object]) -> None:
        outcomes = (self._outcomes(self._throw({CLOCK: str(it)}), {}) for it in OTHER_TIMES)
        if any(outcome != expected for outcome in outcomes):
            self.remarks.add(("telling clock", ""))

    def _compare(self, suppose: Cells, expected: set[object]) -> list[Run]:
        runs = self._throw(suppose)
        if self._go_alike(runs, suppose, expected):
            return runs
        for cell, token in suppose.items():
            self.abstraction.separate(cell, self.abstraction.value(self.state.cells, cell), token)
        raise RefinedError

    def _go_alike(self, runs: list[Run], suppose: Cells, expected: set[object]) -> bool:
        real = self._throw({})
        if self.state.due or any(run.after and run.after.due for run in real):
            efforts = [min(run.effort for run in some) for some in (real, runs)]
            if max(efforts) - min(efforts) > NEGLIGIBLE_MS:
                return False
            if {run.ms for run in runs} != {run.ms for run in real}:
                self.remarks.update(("speech", cell) for cell in suppose)
                if self.abstraction.times_speech:
                    return False
                if not self._match(runs, suppose, expected) and not self.move.is_idle:
                    runs = self._throw({**suppose, RESPITE: A_DAY_MS})
                    expected = self._outcomes(self._throw({RESPITE: A_DAY_MS}), {})
        return self._match(runs, suppose, expected)

    def _match(self, runs: list[Run], suppose: Cells, expected: set[object]) -> bool:
        return expected in (self._outcomes(runs, {}), self._outcomes(runs, suppose))

    def _give_up_on(self, tried: list[tuple[Cells, list[Run]]], expected: set[object]) -> None:
        """Too many combinations: follows the small cells, and moves the counters in step."""
        cells = sorted({cell for suppose, _ in tried for cell in suppose})
        runs = [run for _, some in tried for run in some]
        self.abstraction.follow(cell for cell in cells if not self.abstraction.values.is_open(cell))
        choices = {cell: self._alternatives(cell, runs) for cell in cells}
        for token in dict.fromkeys(token for tokens in choices.values() for token in tokens):
            self._compare({cell: token for cell in choices if token in choices[cell]}, expected)
        self.remarks.add(("combination", " and ".join(map(readable, choices))))

    def _outcomes(self, runs: list[Run], shift_back: Cells) -> set[object]:
        return {self._outcome(run, shift_back) for run in runs}

    def _outcome(self, run: Run, shift_back: Cells) -> object:
        """A counter that was supposed higher may end higher by as much."""
        if run.after is None:
            return run.fault
        cells = dict(run.after.cells)
        for cell, token in shift_back.items():
            values = [cells[cell], token, self.abstraction.value(self.state.cells, cell)]
            after, supposed, real = map(number, values)
            if self.abstraction.values.is_open(cell) and after is not None and supposed is not None:
                cells[cell] = as_token(after - supposed + (real or 0))
        key = self.abstraction.key(run.after)._replace(
            view=self.abstraction.view(cells), on_eve=False
        )
        return key, run.marks, frozenset(move.id for move in run.after.commands)


def _is_read(cell: str, runs: list[Run]) -> bool:
    """Whether more was done with it than to count it, and compare it with a written number."""
    return any(name == cell or _takes_in(name, cell) for run in runs for name in run.reads)


def _takes_in(name: str, cell: str) -> bool:
    """Whether `name` stands for a group of cells that has this one."""
    return is_prefix(name) and cell.startswith(name)


def _limits(cell: str, runs: list[Run]) -> Iterable[float]:
    """The values from which a run, with or without its own counting, would meet a comparison."""
    for run in runs:
        old, new = (number(it) or 0 for it in run.changes.get(cell, ("0", "0")))
        for limit in run.limits.get(cell, ()):
            yield from (limit, limit - new + old)
