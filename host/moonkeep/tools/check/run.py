"""A whole check, from the files to the old saves."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from moonkeep.core.errors import ScriptError
from moonkeep.core.game import Game
from moonkeep.tools.check.assets import unusable_assets
from moonkeep.tools.check.comparison import Comparison
from moonkeep.tools.check.faults import finding_from
from moonkeep.tools.check.folders import noting_assets
from moonkeep.tools.check.old_saves import check_old_saves
from moonkeep.tools.check.players import find_walkthrough, play_at_random, play_walkthrough
from moonkeep.tools.check.report import Progress, Report
from moonkeep.tools.check.source import Sources
from moonkeep.tools.check.survey import survey
from moonkeep.tools.check.theme import theme_findings
from moonkeep.tools.translate.findings import words_findings

RANDOM_TURNS, SEED = 100, 1


def check_game(
    game: Game,
    *,
    seed: int | None = None,
    random_turns: int | None = None,
    saves: Sequence[Path] = (),
    progress: Progress = lambda doing, done, total: None,
) -> Report:
    """Unless `random_turns` is given, it plays at random only a game with no walkthrough."""
    game = noting_assets(game)
    seed = SEED if seed is None else seed
    report, sources = Report(), Sources(game)
    surveyed = survey(game, sources, progress) if game.kind.inspectable else None
    if surveyed:
        report.rooms = len(surveyed.rooms)
        for finding in surveyed.findings:
            report.add(finding)
    walkthrough = find_walkthrough(game)
    if random_turns is None:
        random_turns = 0 if walkthrough else RANDOM_TURNS
    with closing(Comparison(game, seed, report, sources, surveyed)) as comparison:
        try:
            if walkthrough:
                play_walkthrough(comparison, *walkthrough, report, progress)
            if random_turns:
                play_at_random(comparison, random_turns, seed, progress)
        except ScriptError as error:
            # Between commands, as when the game's state cannot even be shown.
            comparison.note(finding_from(str(error), sources))
        comparison.visit_the_rest()
    # By now, play has shown which files the game uses.
    for finding in (
        *unusable_assets(game, sources),
        *theme_findings(game, surveyed.verbs if surveyed else None),
        *words_findings(game),
    ):
        report.add(finding)
    for path in saves:
        check_old_saves(game, path, report, progress)
    return report
