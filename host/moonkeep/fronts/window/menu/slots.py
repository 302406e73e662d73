"""The Save and Load pages."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from itertools import chain, count

from moonkeep.core.words import mark, tr
from moonkeep.fronts.window.menu import captions
from moonkeep.fronts.window.menu.cards import TOOLS
from moonkeep.fronts.window.menu.grid import Grid
from moonkeep.fronts.window.menu.layout import Choice, button_row, full_page, key_hints
from moonkeep.fronts.window.menu.page import Page, Stack
from moonkeep.fronts.window.menu.questions import AskTitle, Confirm, Offer, OfferMerge
from moonkeep.fronts.window.menu.thumbnails import Thumbnails
from moonkeep.ui.canvas import Canvas
from moonkeep.ui.input import Action
from moonkeep.ui.widgets import Widget
from moonkeep_db import Slot


class _SlotsPage(Page):
    verb: str

    def __init__(self, stack: Stack) -> None:
        super().__init__(stack)
        self._thumbnails = Thumbnails(self.session.runner)
        self._grid = Grid(self._thumbnails, self.choose, self._use_tool)
        if self.session.status:
            self.session.slots = None  # play has autosaved since they were listed
        self.session.list_slots()

    @abstractmethod
    def offered(self) -> Sequence[Slot | None]: ...

    @abstractmethod
    def choose(self, slot: Slot | None) -> None: ...

    def build(self, canvas: Canvas) -> list[Widget]:
        px, theme, key = canvas.px, canvas.theme, self.session.context.key_for
        body, foot = full_page(canvas, tr(self.verb), 1500)
        self._grid.arrange(canvas, body, self.offered())
        choices: list[Choice] = [
            (tr("Merge a Copy"), partial(self.stack.open, OfferMerge, copy))
            for copy in self.session.copies[:1]
        ]
        buttons = button_row(canvas, foot, [*choices, (tr("Back"), self.dismiss)])
        if self._grid.enabled:
            hints = [(key(tool), tr(name)) for tool, name in TOOLS.items()]
            hints.insert(0, (key("confirm"), tr(self.verb)))
            key_hints(canvas, hints, *foot.midleft, buttons[0].rect.left - px(8))
        elif self.session.slots is not None:
            canvas.announce(words := tr("There are no saves yet."))
            canvas.write(words, canvas.font(22), theme.dim, center=body.center)
        hint = canvas.fitted(tr("Drop a save file here to import it"), 14, body.width // 2)
        canvas.write(*hint, theme.faint, bottomright=(body.right, body.top - px(22)))
        return [self._grid, *buttons]

    def leave(self) -> None:
        # Python may not collect the page for a long while, and these take megabytes.
        self._thumbnails.clear()

    def _use_tool(self, tool: Action, slot: Slot) -> None:
        session = self.session
        if tool == "export":
            session.export(slot)
        elif tool == "rename":
            rename = partial(session.rename, slot, then=self.stack.back)
            self.stack.open(
                AskTitle, tr("Rename this save"), captions.title_of(slot), tr("Rename"), rename
            )
        else:
            words = tr("{save} will be gone for good.", save=captions.named(slot))
            self.stack.open(
                Confirm, tr("Delete this save?"), words, tr("Delete"), partial(session.delete, slot)
            )


class LoadPage(_SlotsPage):
    verb = mark("Load")

    def offered(self) -> Sequence[Slot | None]:
        return self.session.slots or []

    def choose(self, slot: Slot | None) -> None:
        if slot and slot.details.error and self.session.dev:
            self.stack.open(Offer, tr("Load this save?"), slot)
        elif slot:
            self.session.load(slot)


class SavePage(_SlotsPage):
    verb = mark("Save")

    def offered(self) -> Sequence[Slot | None]:
        return [None, *(slot for slot in self.session.slots or () if slot.kind == "manual")]

    def choose(self, slot: Slot | None) -> None:
        save = partial(self.session.save, then=self.stack.close)
        if slot is None:
            self.stack.open(AskTitle, tr("Name this save"), self._unused_title(), tr("Save"), save)
        else:
            words = tr(
                "{save} will be replaced by the game as it is now.", save=captions.named(slot)
            )
            overwrite = partial(save, slot.title, overwrite=slot.id)
            self.stack.open(Confirm, tr("Overwrite this save?"), words, tr("Overwrite"), overwrite)

    def _unused_title(self) -> str:
        taken = {slot.title for slot in self.session.slots or ()}
        status = self.session.status
        room = captions.place(self.session.translate(status.room)[:70]) if status else ""
        numbered = (f"{room} {n}" if room else tr("Save {n}", n=n) for n in count(2 if room else 1))
        return next(title for title in chain([room], numbered) if title and title not in taken)
