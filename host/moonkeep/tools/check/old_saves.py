"""Whether saves from an earlier release still load, and can still be won."""

import re
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import cast

from moonkeep.core.errors import MoonkeepError, ScriptError
from moonkeep.core.game import Game, Question
from moonkeep.core.playthrough import Playthrough
from moonkeep.kinds.kit import Kit
from moonkeep.tools.check.report import (
    ChangedScript,
    Finding,
    OldSave,
    Outlook,
    Place,
    Progress,
    Report,
    ScriptOutcome,
    split_place,
)
from moonkeep.tools.check.requests import LostNames
from moonkeep.tools.solve import prospects
from moonkeep_db import Slot, Store, StoreError

SECONDS_A_SAVE = 60
_OUTLOOKS: dict[bool | None, Outlook] = {
    True: "winnable",
    False: "unwinnable",
    None: "inconclusive",
}


class _ListeningKit(Kit):
    """Hears from lua/moonkeep/tools/checker/old_save.lua."""

    def __init__(self) -> None:
        self.scripts: list[ChangedScript] = []

    def questions(self, game: Game, store: Store) -> Mapping[str, Question]:
        return {**super().questions(game, store), "script_load": self._hear}

    def _hear(self, title: bytes, outcome: bytes) -> list[str]:
        script = ChangedScript(
            title.decode(errors="replace"), cast(ScriptOutcome, outcome.decode())
        )
        # A load that goes back a turn meets the other scripts again.
        if outcome != b"goes on" and script not in self.scripts:
            self.scripts.append(script)
        return []


def check_old_saves(game: Game, path: Path, report: Report, progress: Progress) -> None:
    """`path` is a save file or an export file. It is only ever read."""
    try:
        with _copy_of(path, game) as store:
            slots = store.slots(verify_all=True)
            if store.notices or not slots:
                trouble = (
                    "it is damaged, or is no save file" if store.notices else "it has no saves"
                )
                report.add(Finding("old-save", Place(str(path)), f"{trouble}."))
            for done, slot in enumerate(reversed(slots)):
                progress(f"Loading {path.name}", done, len(slots))
                _check(game, store, slot, path, report)
    except (OSError, StoreError) as error:
        report.add(Finding("old-save", Place(str(path)), str(error)))


@contextmanager
def _copy_of(path: Path, game: Game) -> Iterator[Store]:
    """Opening a save file may mend it, and a load may write to its profile."""
    if zipfile.is_zipfile(path):
        with closing(Store(None, game.id, game.recognises)) as store:
            store.import_slot(path)
            yield store
        return
    with tempfile.TemporaryDirectory() as folder:
        # A crash can leave SQLite's journal, without which the file is half written.
        for file in (path, path.with_name(f"{path.name}-journal")):
            if file == path or file.exists():
                shutil.copyfile(file, Path(folder, file.name))
        try:
            with closing(Store(Path(folder, path.name), game.id, game.recognises)) as store:
                yield store
        except StoreError as error:
            raise StoreError(str(error).replace(folder, str(path.parent))) from error


def _check(game: Game, store: Store, slot: Slot, path: Path, report: Report) -> None:
    slot_id = None if zipfile.is_zipfile(path) else slot.id
    save = OldSave(str(path), slot_id, slot.title, slot.details.game_version, loads=False)
    number = "" if slot_id is None else f" {slot_id},"
    title = f'save{number} "{save.title}", from version {save.game_version}'
    fault, errors = None, dict[str, list[str]]()
    kit = _ListeningKit()
    heard, tool = (
        (replace(game, kind=kit), "checker.old_save") if game.kind.inspectable else (game, None)
    )
    try:
        with Playthrough(heard, store, autosave=False, tool=tool, dev=not tool) as play:
            notices = [event.text for event in play.load(slot) if event.kind == "notice"]
            outlook, errors = _look_ahead(game, play)
            # A room's file that fails is a finding of its own.
            with suppress(ScriptError):
                notices += _lost_names(game, play) if tool else []
        save = replace(
            save,
            loads=True,
            outlook=outlook,
            notices=notices,
            errors=list(errors),
            scripts=kit.scripts,
        )
    except (MoonkeepError, StoreError) as error:
        fault = f"does not load. {error}"
    if save.outlook == "unwinnable":
        fault = "loads, but the game can no longer be won from it."
    report.old_saves.append(save)
    if fault:
        report.add(Finding("old-save", Place(str(path)), f"{title}, {fault}"))
    for text, commands in errors.items():
        place, message = split_place(text)
        way = f", after: {', '.join(commands)}" if commands else ""
        report.add(Finding("script-error", place, message, f"in {path}, {title}{way}", commands))


def _lost_names(game: Game, play: Playthrough) -> list[str]:
    """A field need not be declared, so it is lost only if no code has its name."""
    lost = play.ask(LostNames())
    folder = game.folders["game"].root
    code = b" ".join(file.read_bytes() for file in folder.rglob("*.lua") if file.is_file())
    words = set(re.findall(r"\w+", code.decode(errors="replace")))
    variables = [
        f"the global `{it['name']}`"
        if it["owner"] == "_G"
        else f"the variable `{it['name']}` of {it['owner'].replace('.', '/')}.lua"
        for it in lost["variables"]
    ]
    fields = [
        f"the field `{name}`"
        for name in sorted({it["name"] for it in lost["fields"]} - words)
        # One such as `door3` was probably put together.
        if re.fullmatch(r"[A-Za-z_]*[A-Za-z]", name)
    ]
    return [
        f"This save has {what}, which the game no longer has. If you renamed it, add a migration."
        for what in variables + fields + lost["others"]
    ]


def _look_ahead(game: Game, play: Playthrough) -> tuple[Outlook | None, dict[str, list[str]]]:
    """For a game that has just been loaded. It may be in the middle of its last cutscene."""
    if play.status.ended:
        return "finished", {}
    if not game.kind.inspectable:
        play.resume()
        return None, {}
    ahead = prospects(game, play.snapshot(), seconds=SECONDS_A_SAVE)
    return _OUTLOOKS[ahead.can_be_won], ahead.errors
