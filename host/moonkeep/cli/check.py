"""`moonkeep check`."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from moonkeep.cli.options import (
    GameArgument,
    JsonOption,
    LuaOption,
    ModulesOption,
    RootOption,
    SeedOption,
    SteadOption,
)
from moonkeep.cli.reporting import count, progress_bar
from moonkeep.core.errors import GameError
from moonkeep.core.game import Options
from moonkeep.core.printable import printable
from moonkeep.kinds.registry import open_game
from moonkeep.tools.check.report import ChangedTable, Finding, OldSave, Report

OldSavesOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--saves",
        metavar="FILE",
        exists=True,
        dir_okay=False,
        help="A save file or an exported save from an earlier release. Repeatable.",
    ),
]
RandomOption = Annotated[
    int | None,
    typer.Option(
        "--random", metavar="N", min=0, help="Play N random commands, after any walkthrough."
    ),
]

UNDER_WAY = ("untranslated", "fuzzy", "stale")
"""The kinds of finding that mean unfinished work. Play falls back on the source text."""
_CAUTIONS = {
    "copied": "Unmarked tables that play puts in marked ones. A load gives copies, so mark them:",
    "holes": "Tables with gaps in their numbers. If you take `#` of one, a load may change it:",
    "coroutine": "Coroutines that a load puts back as the opening left them:",
    "rolled": "Tables marked after a roll of the dice. An edit may roll their fields again:",
}
_UNDER_WAY_SHOWN = 10

OUTLOOKS = {
    None: "loads",
    "winnable": "loads, and can be won",
    "unwinnable": "loads, but cannot be won",
    "inconclusive": "loads; the search for a win was inconclusive",
    "finished": "loads, at the game's end",
}
SCRIPT_OUTCOMES = {
    "moved": "goes on from the same action, which has moved",
    "caught up": "has lost the action under way, and goes on after the last that is left",
    "guessed": "read too much for its record to hold, so it may not go on exactly",
    "goes back": "has lost the action under way, so the game goes back to the start of that turn",
    "dropped": "is dropped",
}


def check(
    game: GameArgument,
    saves: OldSavesOption = None,
    random: RandomOption = None,
    seed: SeedOption = None,
    as_json: JsonOption = False,
    lua: LuaOption = None,
    root: RootOption = None,
    stead: SteadOption = None,
    modules: ModulesOption = None,
) -> None:
    """Find what a game lacks, and what its saves would lose."""
    # Every other command starts sooner without it.
    from moonkeep.tools.check.run import check_game

    try:
        opened = open_game(game, Options(lua, root, (), stead, modules or ()))
    except GameError as error:
        if not as_json:
            raise
        report = Report([Finding("game", None, str(error))])
    else:
        with progress_bar() as progress:
            report = check_game(
                opened, seed=seed, random_turns=random, saves=saves or (), progress=progress
            )
    if as_json:
        typer.echo(json.dumps(_as_json(report), indent=2))
    else:
        print_report(report)
    raise typer.Exit(1 if report.findings else 0)


def _as_json(report: Report) -> dict[str, Any]:
    fields = asdict(report)
    for finding in fields["findings"]:
        finding["file"], finding["line"] = finding.pop("place") or (None, None)
    return fields


def print_report(report: Report) -> None:
    typer.echo(printable("\n".join(_report_lines(report)).lstrip(), keep="\n\t"))


def _report_lines(report: Report) -> Iterator[str]:
    yield from _findings(report.findings)
    if report.changed_tables:
        yield from _changes(report.changed_tables)
    if report.old_saves:
        yield "\nEarlier saves:"
        yield from map(_describe_save, report.old_saves)
    if report.findings or report.changed_tables or report.old_saves:
        yield ""
    rooms = f"Loaded {count(report.rooms, 'room')}, played" if report.rooms else "Played"
    yield (
        f"{rooms} {count(report.commands, 'command')} and compared "
        f"{count(report.saves_compared, 'save')}: {count(len(report.findings), 'finding')}."
    )


def _findings(findings: list[Finding]) -> Iterator[str]:
    """A new translation has a finding for every line of the game, which would bury the others."""
    seen = Counter[str]()
    for finding in findings:
        seen[finding.kind] += finding.kind in UNDER_WAY
        if seen[finding.kind] <= _UNDER_WAY_SHOWN:
            yield f"{finding.place}: {finding.message}" if finding.place else finding.message
            yield f"  [{finding.kind}] met {finding.met}" if finding.met else f"  [{finding.kind}]"
    for kind, number in seen.items():
        if (more := number - _UNDER_WAY_SHOWN) > 0:
            yield f"And {more} more of the kind [{kind}]. --json lists them all."


def _changes(changed: list[ChangedTable]) -> Iterator[str]:
    if tables := [table for table in changed if not (table.variable or table.caution)]:
        yield "\nTables that play changes. To save with checkpoints, mark them persistable:"
    for table in tables:
        place = f" ({table.place})" if table.place else ""
        yield f"  {table.path}{place}: {', '.join(table.fields)}{' (marked)' * table.marked}"
    if variables := [table for table in changed if table.variable]:
        yield "\nLocals that play changes. Move any that outlast a turn into a marked table:"
    for home in dict.fromkeys(variable.place for variable in variables):
        yield f"  {home}: {', '.join(it.path for it in variables if it.place == home)}"
    for caution, heading in _CAUTIONS.items():
        if paths := [it.path for it in changed if it.caution == caution]:
            yield f"\n{heading}"
            yield from (f"  {path}" for path in paths)


def _describe_save(save: OldSave) -> str:
    name = save.file if save.id is None else f"{save.file}, save {save.id}"
    verdict = OUTLOOKS[save.outlook] if save.loads else "does not load"
    if save.errors:
        verdict += f"; play from it meets {count(len(save.errors), 'script error')}"
    scripts = (f"A script ({it.script}) {SCRIPT_OUTCOMES[it.outcome]}." for it in save.scripts)
    notices = "".join(f"\n    {line}" for line in (*scripts, *save.notices))
    return f'  {name}, "{save.title}" (version {save.game_version}): {verdict}{notices}'
