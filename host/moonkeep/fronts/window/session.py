"""Everything that the menu and the hot keys can do, and what they know of the game."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import platformdirs

from moonkeep.core.errors import MoonkeepError, SaveError
from moonkeep.core.events import Event
from moonkeep.core.game import Game
from moonkeep.core.playthrough import Playthrough
from moonkeep.core.protocol import Status
from moonkeep.core.words import mark, tr
from moonkeep.drawing.theme import theme_of
from moonkeep.fronts.window.notices import Notices
from moonkeep.fronts.window.rerun import Rerun
from moonkeep.ui.runner import Failed, Job
from moonkeep.ui.screen import Context
from moonkeep_db import Slot, Store

Then = Callable[[], object]


class Session:
    """Each action returns at once. Its outcome comes later, as a notice or a fresh Update."""

    def __init__(
        self,
        context: Context,
        dev: bool,
        notices: Notices,
        ask_to_leave: Callable[[str, Then], object],
    ) -> None:
        self.context, self._ask_to_leave = context, ask_to_leave
        self.settings, self.notices, self.dev = context.settings, notices, dev
        self.runner, self.audio = context.runner, context.audio
        self.can_undo = self.game.manifest.undo or dev
        self.has_log = bool(self.game.kind.logged)
        self.slots: list[Slot] | None = None
        """Newest first, and None until they have been listed."""
        self.copies: list[Path] = []
        """Copies of the save file that a sync tool left beside it, and that hold something new."""
        self.status: Status | None = None
        """None while no game is under way."""
        self.rerun = Rerun(self.runner, notices)
        self.quitting = False
        self.disk_has_failed = False

    @property
    def game(self) -> Game:
        return self.context.game

    @property
    def resumable(self) -> Slot | None:
        """Where Continue leads."""
        return next((s for s in self.slots or () if not (s.damaged or s.details.finished)), None)

    def newest(self, kind: str) -> Slot | None:
        return _newest(self.slots or [], kind)

    def list_slots(self) -> None:
        def failed(error: Exception) -> None:
            self.slots = self.slots or []
            self.notices.warn(error)

        self.runner.call(lambda playthrough: playthrough.store.slots(), self._listed, failed)
        self.runner.call(
            lambda playthrough: playthrough.store.conflicted_copies(), self._found, failed
        )

    def new_game(self) -> None:
        self._leave_for(tr("Starting…"), Playthrough.new_game)

    def load(self, slot: Slot | str) -> None:
        def job(playthrough: Playthrough) -> list[Event]:
            # Read again, because an autosave may have been written over since it was listed.
            fresh = slot if isinstance(slot, str) else playthrough.store.slot(slot.id)
            return playthrough.load(fresh)

        self._leave_for(tr("Loading…"), job)

    def quickload(self) -> None:
        def job(playthrough: Playthrough) -> list[Event]:
            slot = _newest(playthrough.store.slots(), "quick")
            if slot is None:
                raise SaveError(tr("There is no quicksave yet. F5 makes one."))
            return playthrough.load(slot)

        self._leave_for(tr("Loading…"), job, lambda: self.notices.cheer(tr("Quicksave loaded.")))

    def undo(self) -> None:
        self._switch(
            tr("Going back…"), Playthrough.undo, lambda: self.notices.tell(tr("Went back a turn."))
        )

    def save(self, title: str, then: Then, overwrite: int | None = None) -> None:
        def saved(slot: Slot) -> None:
            self.notices.wait_for(None)
            self.notices.cheer(tr("Saved “{title}”.", title=slot.title))
            then()

        self.notices.wait_for(tr("Saving…"))
        self.runner.call(lambda p: p.save(title, overwrite=overwrite), saved)

    def autosave(
        self, then: Then, otherwise: Callable[[str], object], failed: Failed | None = None
    ) -> None:
        """`otherwise` hears why the autosave could not be written."""
        self.runner.catch_up()
        self.runner.call(
            Playthrough.autosave,
            lambda problems: otherwise(problems[0].text) if problems else then(),
            failed,
        )

    def quicksave(self) -> None:
        self.runner.catch_up()
        self.runner.call(
            lambda playthrough: playthrough.save(mark("Quicksave"), "quick"),
            lambda _: self.notices.cheer(tr("Quicksaved.")),
        )

    def report(self) -> None:
        """After a script error, goes back a turn and exports a save that holds the error."""

        def job(playthrough: Playthrough) -> Path:
            return self._export(playthrough.store, playthrough.save(tr("Error report")))

        def told(path: Path) -> None:
            self.notices.cheer(
                tr("The report is in {path}. Send that file to the game's author.", path=path)
            )

        self._switch(tr("Going back…"), Playthrough.undo, lambda: self.runner.call(job, told))

    def rename(self, slot: Slot, title: str, then: Then) -> None:
        def renamed(_: None) -> None:
            self.notices.wait_for(None)
            then()

        self.notices.wait_for(tr("Renaming…"))
        self.runner.call(lambda playthrough: playthrough.store.rename(slot.id, title), renamed)
        self.list_slots()

    def delete(self, slot: Slot) -> None:
        self.runner.call(
            lambda playthrough: playthrough.store.delete(slot.id),
            lambda _: self.notices.tell(tr("Deleted.")),
        )
        self.list_slots()

    def export(self, slot: Slot) -> None:
        self.runner.call(
            lambda playthrough: self._export(playthrough.store, slot),
            lambda path: self.notices.cheer(tr("Exported to {path}", path=path)),
        )

    def import_file(self, path: Path, imported: Callable[[Slot], object]) -> None:
        self.runner.call(
            lambda playthrough: self._as_shown(playthrough.store.import_slot(path)), imported
        )
        self.list_slots()

    def merge(self, copy: Path, merged: Callable[[list[str]], object]) -> None:
        self.runner.call(lambda playthrough: playthrough.store.merge(copy).summary(), merged)
        self.list_slots()

    def translate(self, text: str) -> str:
        """Some of the game's own words, such as its title."""
        return self.game.translation.show(text)

    def set_language(self, code: str, then: Then) -> None:
        def changed() -> None:
            self.context.theme = theme_of(self.game)  # it may have other pictures
            self.list_slots()
            then()

        self.settings.language = code
        self.runner.set_language(code, changed)

    def keep_settings(self) -> None:
        self.runner.set_pace()
        try:
            self.settings.write()
        except MoonkeepError as error:
            self.notices.warn(error)

    def quit(self) -> None:
        self.notices.wait_for(None)
        self.quitting = True

    def _listed(self, slots: list[Slot]) -> None:
        if (shown := list(map(self._as_shown, slots))) != self.slots:
            self.slots = shown

    def _as_shown(self, slot: Slot) -> Slot:
        """A save holds its room's name in the game's source language."""
        room, shown = slot.details.room, self.translate(slot.details.room)
        title = shown if slot.title == room else slot.title
        return replace(slot, title=title, details=replace(slot.details, room=shown))

    def _found(self, copies: list[Path]) -> None:
        self.copies = copies

    def _leave_for(self, what: str, job: Job, then: Then | None = None) -> None:
        """Asks first if the game under way cannot be autosaved."""
        switch = partial(self._switch, what, job, then, loads=True)
        if self.disk_has_failed:
            self.autosave(switch, lambda problem: self._ask_to_leave(problem, switch))
        else:
            switch()

    def _switch(self, what: str, job: Job, then: Then | None = None, loads: bool = False) -> None:
        self.notices.wait_for(what)
        self.runner.switch(job, then, loads=loads)

    def _export(self, store: Store, slot: Slot) -> Path:
        documents = platformdirs.user_documents_path()
        words = re.findall(r"\w+", slot.title[:40])
        name = "-".join([self.game.id, str(slot.id), *words]) + ".zip"
        path = (documents if documents.is_dir() else Path.home()) / name
        store.export_slot(slot.id, path)
        return path


def _newest(slots: list[Slot], kind: str) -> Slot | None:
    return next((slot for slot in slots if slot.kind == kind and not slot.damaged), None)
