"""Searches a game's states breadth first, beginning again whenever the abstraction is refined."""

from collections.abc import Callable

from moonkeep.tools.solve.abstraction import Abstraction, RefinedError
from moonkeep.tools.solve.graph import Edge, Graph, Node
from moonkeep.tools.solve.memo import Effect, Footprint, Lesson, Memo
from moonkeep.tools.solve.run import LINGER, Move, Run
from moonkeep.tools.solve.scenery import waits_for_scenery
from moonkeep.tools.solve.simulator import Simulator
from moonkeep.tools.solve.trial import Trial
from moonkeep.tools.solve.values import is_position


class TooManyStatesError(Exception):
    pass


class Search:
    """`watch` hears how many states have been explored and found, and may raise to stop."""

    def __init__(
        self,
        simulator: Simulator,
        abstraction: Abstraction,
        most_states: int,
        watch: Callable[[int, int], None],
    ) -> None:
        self.simulator, self.abstraction = simulator, abstraction
        self.win: list[Run] | None = None
        """The shortest way to win so far. It and `errors` are real, however the search ends."""
        self.errors: dict[str, list[Run]] = {}
        """The shortest way to each fault."""
        self.asks_position = False
        """Whether the game's own code has read where a player stands."""
        self._most_states, self._watch = most_states, watch
        self._begin()

    def complete(self) -> Graph:
        """Searches until a whole round has shown nothing new."""
        while True:
            lessons = self.abstraction.values.lessons
            try:
                self._round()
            except RefinedError:
                continue
            if lessons == self.abstraction.values.lessons:
                return self.graph

    def _begin(self) -> None:
        self.graph = Graph(Node(self.simulator.start, self.abstraction.key(self.simulator.start)))
        self._memo = Memo()
        self.abstraction.dice.is_kept.clear()

    def _round(self) -> None:
        if not self.simulator.wander and any(map(_is_players_position, self.abstraction.spans)):
            self.simulator.begin_to_wander()
        self._begin()
        for explored, node in enumerate(self.graph.nodes):
            self._watch(explored, len(self.graph.nodes))
            if self.simulator.wander:
                node.remarks.add(("position", ""))
            for move in (*node.state.moves, *waits_for_scenery(self.abstraction, node.state)):
                if not self.abstraction.in_crowd(move.id):
                    self._try(node, move)
            self._mind_once_only_options(node)

    def _try(self, node: Node, move: Move) -> None:
        lesson = self._memo.recall(node, move)
        effects = lesson.foresee(move, node.state.due) if lesson else None
        if lesson is None or effects is None:
            lesson = self._learn(node, move, lesson)
            effects = lesson.effects[node.state.due]
        node.remarks |= lesson.remarks
        node.hopes += [(cell, lesson.carry_over(key, node)) for cell, key in lesson.hopes]
        for effect in effects:
            target = self.graph.find(lesson.carry_over(effect.key, node), effect.due)
            target = target or self._arrive(
                node, self.simulator.run(node.state, move, effect.throw)
            )
            if target:
                node.edges.append(Edge(node, move, effect.throw, target))

    def _learn(self, node: Node, move: Move, lesson: Lesson | None) -> Lesson:
        trial = Trial(self.simulator, self.abstraction, node.state, move)
        runs = trial.play()
        effects: dict[object, Effect] = {}
        for run in runs:
            self._note(node, run)
            if run.after:
                outcome = self.abstraction.key(run.after), run.after.due
                effects.setdefault(outcome, Effect(run.throw, *outcome, run.ms))
        if lesson is None or not trial.touched <= lesson.footprint.names:
            trial.probe(runs)
            if move == LINGER:
                trial.look_ahead()
            hopes = [hope for run in runs for hope in trial.with_plenty(run)]
            lesson = Lesson(Footprint(trial.touched), trial.remarks, hopes)
            self._memo.keep(node, move, lesson)
        lesson.remarks |= trial.remarks
        lesson.effects[node.state.due] = list(effects.values())
        return lesson

    def _note(self, node: Node, run: Run) -> None:
        self.graph.marks |= run.marks
        self.asks_position |= any(map(_is_players_position, run.reads))
        if run.error:
            path = [*node.path(), run]
            self.errors[run.fault] = min(self.errors.get(run.fault, path), path, key=len)
        if run.after and run.after.ended == "won":
            path = [*node.path(), run]
            self.win = min(self.win or path, path, key=len)

    def _arrive(self, source: Node, run: Run) -> Node | None:
        self.abstraction.learn(run)
        self._note(source, run)
        source.remarks.update(run.remarks.items())
        if run.after is None:
            return None
        key = self.abstraction.key(run.after)
        if known := self.graph.find(key, run.after.due):
            return known
        if len(self.graph.nodes) >= self._most_states:
            raise TooManyStatesError
        return self.graph.add(Node(run.after, key, source, run))

    def _mind_once_only_options(self, node: Node) -> None:
        """One that is only talk need not be remembered, while another option outlasts it."""
        options = [move for move in node.state.commands if move.label]
        last_ones = all(move.once for move in options)
        leading_on = {edge.move for edge in node.edges if _leads_on(edge)}
        self.abstraction.follow(
            it.once for it in options if it.once and (last_ones or it in leading_on)
        )


def _leads_on(edge: Edge) -> bool:
    """Time may pass, so long as the state that stands for the outcome was reached otherwise."""
    before, after = edge.source.key, edge.target.key
    is_first = edge.target.parent is edge.source and edge.target.path()[-1].move == edge.move
    return is_first or (before.view, before.hidden) != (after.view, after.hidden)


def _is_players_position(cell: str) -> bool:
    return cell.startswith("player ") and is_position(cell)
