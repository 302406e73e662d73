"""What a typed line does: a host command if it begins with a slash, or else the game's."""

from collections.abc import Callable
from typing import NamedTuple

from moonkeep.core.errors import SaveError, ScriptError, did_you_mean
from moonkeep.core.events import Event
from moonkeep.core.messages import tr_message
from moonkeep.core.playthrough import Playthrough
from moonkeep.core.protocol import LINE_TOO_LONG, LONGEST_LINE, Resume, Wait
from moonkeep.core.waits import LONGEST_WAIT, length_of_wait
from moonkeep.core.words import mark, tr
from moonkeep_db import Slot, UnknownSlotError

TURNS_REPLAYED = 10
STAYING = mark("The game goes on from where it was.")


class Commands:
    """Walkthroughs are played through this too, so that they mean what they do when typed."""

    def __init__(
        self, playthrough: Playthrough, confirm: Callable[[str], bool] | None = None
    ) -> None:
        """`confirm` puts a question to the player, where there is one to answer it."""
        self._play, self._confirm = playthrough, confirm
        self._hold: int | None = None
        self.quitting = False

    def run(self, line: str) -> list[Event]:
        if len(line) > LONGEST_LINE:
            return _hint(LINE_TOO_LONG)
        if line.startswith("/") and not line.startswith("//"):
            name, _, argument = line[1:].strip().partition(" ")
            if command := _COMMANDS.get(name.lower()):
                return command.run(self, argument.strip())
            near = did_you_mean(f"/{name}", (f"/{known}" for known in _COMMANDS))
            unknown = tr("There is no /{name}.", name=name) + tr_message(near)
            return _hint(f"{unknown} {tr('/help lists the commands.')}")
        if self._play.game.kind.is_comment(line):
            return []
        return self._play.type(line.removeprefix("/"), self._take_hold())

    def save(self, title: str) -> list[Event]:
        slot = self._play.save(title or self._play.status.room or self._play.game.title)
        return _notice(tr('Saved "{title}" as save {id}.', title=self._title(slot), id=slot.id))

    def load(self, slot: str) -> list[Event]:
        found = self._find(slot or "latest")
        if not self._may_leave(tr("Load anyway, and lose what is not saved?")):
            return _hint(tr(STAYING))
        events = self._play.load(found)
        fault = self._play.last_fault
        news = tr('Loaded "{title}".', title=self._title(found))
        if fault:
            news += f" {tr('It holds a script error, which /replay leads up to:')}\n{fault[0]}"
        return self._go_on(_notice(news) + events)

    def saves(self, _: str) -> list[Event]:
        lines = [
            f"{slot.id:>4}  {slot.local_time:%Y-%m-%d %H:%M}  {slot.kind:<6}  "
            + " ".join([*self._title(slot).split(), *[tr("(damaged)")] * slot.damaged])
            for slot in self._play.store.slots()
        ]
        return _notice("\n".join(lines) or tr("There are no saves yet."))

    def undo(self, _: str) -> list[Event]:
        try:
            events = self._play.undo()
        except SaveError as refusal:
            return _hint(str(refusal))
        return self._go_on(_notice(tr("Went back a turn.")) + events)

    def restart(self, _: str) -> list[Event]:
        if not self._may_leave(tr("Restart anyway, and lose what is not saved?")):
            return _hint(tr(STAYING))
        return self._go_on(self._play.new_game())

    def step(self, count: str) -> list[Event]:
        if not _is_count(count):
            return _hint(tr("/step needs a number of actions, as in /step 2."))
        self._hold = int(count)
        return []

    def resume(self, _: str) -> list[Event]:
        return self._play.send(Resume(hold=self._take_hold()))

    def wait(self, seconds: str) -> list[Event]:
        if (ms := length_of_wait(f"/wait {seconds}")) is not None:
            return self._play.send(Wait(ms))
        return _hint(
            tr("/wait needs a number of seconds, up to {n}, as in /wait 10.", n=LONGEST_WAIT)
        )

    def replay(self, count: str) -> list[Event]:
        if count and not _is_count(count):
            return _hint(tr("/replay needs a number of turns, as in /replay 3."))
        # After a script error, an undo takes back only the turn that failed.
        events = self._play.undo() if self._play.error is not None else []
        try:
            commands = self._play.recent_commands(int(count or TURNS_REPLAYED))
        except SaveError as refusal:
            return events + _hint(str(refusal))
        fault = self._play.last_fault
        if commands:
            events = self._play.undo(len(commands))
        for command in commands:
            events += _notice(f"> {command}") + self._repeat(command)
        if fault:
            news = tr('Next came "{command}", which failed:', command=fault[1] or tr("a wait"))
            events += _notice(f"{news} {fault[0]}")
        return events or _hint(tr("There are no turns to replay."))

    def help(self, _: str) -> list[Event]:
        usages = [(f"/{name} {it.argument}", it.purpose) for name, it in _COMMANDS.items()]
        usages.append(("//", mark("sends a / to the game")))
        lines = [f"{usage:<15}{tr(purpose)}" for usage, purpose in usages]
        own = "" if self._play.error else self._play.game.kind.help(self._play.ask)
        return _notice(own + "\n".join(lines))

    def quit(self, _: str) -> list[Event]:
        self.quitting = self._may_leave(tr("Quit anyway, and lose what is not saved?"))
        return [] if self.quitting else _hint(tr(STAYING))

    def _may_leave(self, question: str) -> bool:
        """Asks first if the game under way cannot be autosaved."""
        if self._confirm is None or not (problems := self._play.autosave()):
            return True
        return self._confirm(f"{problems[0].text}\n{question}")

    def _find(self, name: str) -> Slot:
        try:
            return self._play.store.find(name)
        except UnknownSlotError:
            for slot in self._play.store.slots():
                if self._title(slot).casefold() == name.casefold():
                    return slot
            raise

    def _title(self, slot: Slot) -> str:
        """A save that the player did not name is called after its room or the game."""
        game = self._play.game
        is_given = slot.title not in (slot.details.room, game.title)
        return slot.title if is_given else game.translation.show(slot.title)

    def _go_on(self, events: list[Event]) -> list[Event]:
        try:
            return events + self.resume("")
        except ScriptError as error:
            error.events[:0] = events
            raise

    def _repeat(self, command: str) -> list[Event]:
        """A save is data, so of the host's commands its turns can only be waits."""
        if command.startswith("/wait ") and self._play.game.kind.has_clock:
            return self.wait(command.removeprefix("/wait "))
        return self.run(f"/{command}" if command.startswith("/") else command)

    def _take_hold(self) -> int | None:
        hold, self._hold = self._hold, None
        return hold


class _Command(NamedTuple):
    run: Callable[[Commands, str], list[Event]]
    argument: str
    purpose: str


_COMMANDS = {
    "save": _Command(Commands.save, "TITLE", mark("saves the game")),
    "load": _Command(Commands.load, "SLOT", mark("loads a save: its id, its title, or latest")),
    "saves": _Command(Commands.saves, "", mark("lists the saves")),
    "undo": _Command(Commands.undo, "", mark("takes back the last turn")),
    "restart": _Command(Commands.restart, "", mark("starts a new game")),
    "wait": _Command(Commands.wait, "SECONDS", mark("lets game time pass")),
    "step": _Command(Commands.step, "N", mark("holds the next command after N actions")),
    "resume": _Command(Commands.resume, "", mark("goes on from a hold")),
    "replay": _Command(Commands.replay, "N", mark("plays the last turns again")),
    "help": _Command(Commands.help, "", mark("shows this list")),
    "quit": _Command(Commands.quit, "", mark("autosaves and leaves")),
}


def _is_count(text: str) -> bool:
    return text.isascii() and text.isdecimal() and len(text) < 10


def _notice(text: str) -> list[Event]:
    return [Event("notice", text)]


def _hint(text: str) -> list[Event]:
    return [Event("hint", text)]
