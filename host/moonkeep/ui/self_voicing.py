"""Reads the game and the menu aloud, for a player who cannot see them.

The game's words come as its events. All else is announced by whatever draws it, in every frame,
and is spoken when it first appears.
"""

import re
from collections import deque
from collections.abc import Callable, Sequence

from moonkeep.core import words
from moonkeep.core.events import Event
from moonkeep.core.settings import Settings
from moonkeep.ui.announcements import Announcement
from moonkeep.ui.input import Input
from moonkeep.ui.runner import Update
from moonkeep.ui.synthesizer import NoSpeechError, Synthesizer, find_program

# A game that talks faster than it can be read loses its oldest words.
MOST_WAITING = 200
LONGEST_UTTERANCE = 20_000
_SPOKEN_EVENTS = ("line", "description", "output", "hint")
_ESCAPES = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)?|[ -/]*[0-~])")
# Rules, boxes and the like, which a speech program would spell out.
_ORNAMENTS = re.compile(r"[-=*#_~+|<>/\\^]{2,}|[\u2500-\u259f]+|^ *> *$", re.MULTILINE)
_SHIFTS = ("shift", "alt", "meta", "gui")


class SelfVoicing:
    def __init__(self, settings: Settings, notify: Callable[[str], None]) -> None:
        self._settings, self._notify, self._synthesizer = settings, notify, Synthesizer()
        self._waiting: deque[Announcement] = deque(maxlen=MOST_WAITING)
        self._speaking: Announcement | None = None
        self._shown: Sequence[Announcement] = ()
        self._passage: list[Announcement] = []
        """What the game has said since the player's last move that it answered."""
        self._moved = self._is_on = False

    @property
    def has_news(self) -> bool:
        """Whether words of the game's, or a notice, are still to be heard."""
        return any(each and each.news for each in (self._speaking, *self._waiting))

    def handle(self, given: Input) -> bool:
        """Sees all input first. True if it was one of its own keys."""
        if given.means("click", "right_click") or _is_a_key(given):
            self._moved = True
            self._hush()
        if given.means("self_voicing") and not given.repeated:
            self._settings.self_voicing = not self._settings.self_voicing
        elif given.means("say_again") and self._is_on:
            self._waiting += [*self._passage, *self._shown]
        else:
            return False
        return True

    def hear(self, update: Update) -> None:
        if update.fresh:
            self._hush()
        said = [Announcement(text, news=True) for text in _passages(update.events)]
        if update.fresh or (said and self._moved):
            self._passage, self._moved = [], False
        self._passage = (self._passage + said)[-MOST_WAITING:]
        if self._is_on:
            self._waiting += said

    def follow(self, announced: Sequence[Announcement]) -> None:
        """After each frame, with all that it announced."""
        before, self._shown = self._shown, list(dict.fromkeys(announced))
        if not self._is_on:
            return
        gone = {each for each in before if not each.news and each not in self._shown}
        if self._speaking in gone:
            self._synthesizer.stop()
        kept = [each for each in self._waiting if each not in gone]
        self._waiting.clear()
        self._waiting += [*kept, *(each for each in self._shown if each not in before)]

    def poll(self) -> None:
        """In every pass of the window's loop."""
        try:
            if self._is_on != self._settings.self_voicing:
                self._switch()
            if not self._synthesizer.busy:
                self._speaking = self._waiting.popleft() if self._waiting else None
                if self._speaking:
                    text = self._speaking.text[-LONGEST_UTTERANCE:]
                    self._synthesizer.speak(text, words.language())
        except NoSpeechError as error:
            self._is_on = self._settings.self_voicing = False
            self._hush()
            self._notify(f"Self-voicing is off. {error} On Linux, it needs espeak-ng.")

    def close(self) -> None:
        self._hush()

    def _switch(self) -> None:
        self._hush()
        self._is_on = self._settings.self_voicing
        if self._is_on:
            find_program()
            greeting = "Self-voicing is on. F7 turns it off, and Control R repeats."
            self._waiting += [Announcement(greeting), *self._passage, *self._shown]
        else:
            self._waiting.append(Announcement("Self-voicing is off."))

    def _hush(self) -> None:
        self._waiting.clear()
        self._speaking = None
        self._synthesizer.stop()


def _is_a_key(given: Input) -> bool:
    """Ctrl by itself silences, as it does a screen reader. Shift and Alt do not."""
    return given.presses and not (given.key or "").endswith(_SHIFTS)


def _passages(events: Sequence[Event]) -> list[str]:
    """A terminal game's output comes in pieces, which may part a word."""
    texts, joins = [""], False
    for event in events:
        if event.kind == "input":
            texts = [""]  # after a load, only the answer to the last command is news
        elif event.kind == "output" and joins:
            texts[-1] += event.text
        elif event.kind in _SPOKEN_EVENTS and not event.ambient:
            named = event.kind == "line" and event.speaker
            texts.append(f"{event.speaker}: {event.text}" if named else event.text)
            joins = event.kind == "output"
    plain = (_ORNAMENTS.sub(" ", _ESCAPES.sub("", text)).strip() for text in texts)
    return [text for text in plain if text]
