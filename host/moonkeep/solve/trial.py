"""Tries one move in one state: with every fall of its dice, and with every other value of the cells
that it reads and the lens does not tell apart. If one of those matters, the lens is refined."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from moonkeep.solve.dice import throw_all
from moonkeep.solve.lab import Lab
from moonkeep.solve.lens import FAR_OFF, Key, Lens, RefinedError, as_token, number
from moonkeep.solve.run import Cells, Move, Run, State, is_prefix, readable

MOST_SUPPOSITIONS = 120
# A sampled roll with more outcomes than this is probably kept, so others may be missing.
MOST_SAMPLED_OUTCOMES = 3


@dataclass
class Trial:
    lab: Lab
    lens: Lens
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
        tried: list[tuple[Cells, list[Run]]] = [({}, real)]
        seen = {frozenset[tuple[str, str]]()}
        for suppose, runs in tried:
            for cell in self._loose_cells(runs):
                for token in [] if cell in suppose else self._alternatives(cell):
                    more = {**suppose, cell: token}
                    if frozenset(more.items()) in seen:
                        continue
                    if suppose and len(tried) > MOST_SUPPOSITIONS:
                        return self._give_up_on(
                            {it for cells, _ in tried for it in cells}, expected
                        )
                    seen.add(frozenset(more.items()))
                    tried.append((more, self._compare(more, expected)))
        return None

    def with_plenty(self, run: Run) -> list[tuple[str, Key]]:
        """For each counter that the run brought back into its span, where a far larger one ends."""
        hopes = []
        for cell, (old, new) in run.changes.items():
            span, before, after = self.lens.spans.get(cell), number(old), number(new)
            if span is None or run.after is None or before is None or after is None:
                continue
            if self.lens.is_open(cell) and span.classify(before) and not span.classify(after):
                far = FAR_OFF[-1] * span.period * (1 if before > span.high else -1)
                rich = self.lab.run(self.state, self.move, run.luck, {cell: as_token(before + far)})
                if rich.after and self.lens.key(rich.after) != self.lens.key(run.after):
                    hopes.append((cell, self.lens.key(rich.after)))
        return hopes

    def _throw(self, suppose: Cells) -> list[Run]:
        runs, is_all = throw_all(
            lambda luck: self.lab.run(self.state, self.move, luck, suppose), self.lens.landmarks
        )
        for run in runs:
            self.lens.learn(run)
            self.touched |= run.touched
        if not is_all:
            kind = "kept dice" if len(self._outcomes(runs, {})) > MOST_SAMPLED_OUTCOMES else "dice"
            self.remarks.add((kind, runs[0].rolls[0].place))
        return runs

    def _remarks_on(self, run: Run) -> Iterable[tuple[str, str]]:
        for cell, token in run.reads.items():
            kept = self.state.cells.get(cell, token)
            is_whole = kept.startswith("<function") or "<" not in (kept[0], token[0])
            if kept != token and is_whole and cell not in run.counted and self.lens.follows(cell):
                yield "unsaved", readable(cell)
        for cell, _, _ in run.glimpsed:
            if self.lens.follows(cell):
                yield "window", readable(cell)

    def _loose_cells(self, runs: list[Run]) -> list[str]:
        """The cells that were read, that play has changed, and that may be supposed otherwise."""
        names = {name for run in runs for name in run.reads}
        prefixes = tuple(filter(is_prefix, names))
        cells = [it for it in self.lens.values if it in names or it.startswith(prefixes)]
        cells = [it for it in cells if not self.lens.in_crowd(it)]
        self.lens.follow(filter(self.lens.holds_objects, cells))
        return cells

    def _alternatives(self, cell: str) -> list[str]:
        tokens = self.lens.alternatives(cell, self.lens.value(self.state.cells, cell))
        if tokens and self.lens.is_open(cell):
            self.remarks.add(("counter", readable(cell)))
        return tokens

    def _compare(self, suppose: Cells, expected: set[object]) -> list[Run]:
        runs = self._throw(suppose)
        if expected in (self._outcomes(runs, {}), self._outcomes(runs, suppose)):
            return runs
        for cell, token in suppose.items():
            self.lens.separate(cell, self.lens.value(self.state.cells, cell), token)
        raise RefinedError

    def _give_up_on(self, cells: set[str], expected: set[object]) -> None:
        """Too many combinations: follows the small cells, and moves the counters in step."""
        self.lens.follow(cell for cell in cells if not self.lens.is_open(cell))
        choices = {cell: self._alternatives(cell) for cell in sorted(cells)}
        for token in dict.fromkeys(token for tokens in choices.values() for token in tokens):
            self._compare({cell: token for cell in choices if token in choices[cell]}, expected)
        self.remarks.add(("combination", " and ".join(map(readable, choices))))

    def _outcomes(self, runs: list[Run], shift_back: Cells) -> set[object]:
        return {self._outcome(run, shift_back) for run in runs}

    def _outcome(self, run: Run, shift_back: Cells) -> object:
        """A counter that was supposed higher may end higher by as much."""
        if run.after is None:
            return run.error and run.error.partition(": ")[0]
        cells = dict(run.after.cells)
        for cell, token in shift_back.items():
            values = [cells[cell], token, self.lens.value(self.state.cells, cell)]
            after, supposed, real = map(number, values)
            if self.lens.is_open(cell) and after is not None and supposed is not None:
                cells[cell] = as_token(after - supposed + (real or 0))
        key = self.lens.key(run.after)._replace(view=self.lens.view(cells))
        return key, run.marks, frozenset(move.id for move in run.after.commands)
