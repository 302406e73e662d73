"""Loads every room of a kit game, and finds what can be found without playing."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from moonkeep.core.errors import ScriptError
from moonkeep.core.game import Game
from moonkeep.core.playthrough import Playthrough
from moonkeep.tools.check import defaults, names
from moonkeep.tools.check.animations import missing_animations
from moonkeep.tools.check.faults import finding_from, findings_from
from moonkeep.tools.check.placement import things_outside
from moonkeep.tools.check.report import Finding, Place, Progress
from moonkeep.tools.check.requests import LookUp, Observe, Outline
from moonkeep.tools.check.source import Sources


@dataclass
class Survey:
    findings: list[Finding] = field(default_factory=list)
    rooms: list[str] = field(default_factory=list)
    defaults: dict[str, Any] = field(default_factory=dict)
    """What each room's file declares in a new game."""
    verbs: list[str] | None = None
    """Those that take a target, if the game starts."""


def survey(game: Game, sources: Sources, progress: Progress) -> Survey:
    result = Survey(list(_assets_alike(game)))
    with Playthrough(
        game,
        seed=0,
        autosave=False,
        tool="checker.survey",
        on_progress=lambda done, total: progress("Loading rooms", done, total),
    ) as play:
        try:
            play.new_game()
            _inspect(play, sources, result)
            with suppress(ScriptError):  # play meets it again, and says where
                result.verbs = [verb["name"] for verb in play.view()["verbs"]]
        except ScriptError as error:
            result.findings.append(finding_from(str(error), sources))
    result.findings.sort(key=lambda finding: finding.place or Place(""))
    return result


def _inspect(play: Playthrough, sources: Sources, result: Survey) -> None:
    # Looking up a module runs it, which may bring more files.
    searched: set[str] = set()
    while new := set((outline := play.ask(Outline()))["files"]) - searched:
        for source in [sources[name] for name in sorted(new)]:
            play.send(LookUp(names=list(names.names_to_look_up(source, sources))))
        searched |= new
    seen = play.ask(Observe())
    entities = [names.Entity(**entity) for entity in outline["entities"]]
    result.rooms = sorted(entity.name for entity in entities if entity.kind == "room")
    computed = list(defaults.read_from_state(outline["reads"], sources))
    explained = {finding.place.file for finding in computed if finding.place}
    result.defaults = {file: it for file, it in seen["defaults"].items() if file not in explained}
    found = findings_from(seen["faults"], sources)
    found += names.misspelt_hooks(entities, outline["verbs"], sources)
    found += names.misspelt_fields(entities, sources)
    found += [finding for source in sources for finding in names.missing_nodes(entities, source)]
    found += names.missing_items(entities, sources)
    found += things_outside(play.game, outline["placed"], sources)
    found += missing_animations(play.game, outline["sprites"], sources)
    found += computed
    found += names.borrowed_globals(outline["room_globals"], sources)
    # What a broken file would have declared is not missing.
    result.findings += [it for it in found if outline["all_loaded"] or it.kind != "missing-item"]


def _assets_alike(game: Game) -> Iterator[Finding]:
    spellings = defaultdict(list)
    for path in sorted(game.assets.root.rglob("*")):
        name = path.relative_to(game.assets.root.parent).as_posix()
        spellings[name.casefold()].append(name)
    for first, *others in spellings.values():
        for other in others:
            message = f'only letter case tells it from "{first}", so some systems keep just one.'
            yield Finding("asset-case", Place(other), message)
