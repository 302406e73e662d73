"""Reads the game and the menu aloud, for a player who cannot see them.

The game's words come as its events. All else is announced by whatever draws it, in every frame,
and is spoken when it first appears.
"""

import re
from collections import deque
from collections.abc import Callable, Sequence

from moonkeep.core import words
from moonkeep.core.events import Event
from moonkeep.core.printable import without_escapes
from moonkeep.core.settings import Settings
from moonkeep.core.words import tr
from moonkeep.ui.announcements import Announcement, Survey
from moonkeep.ui.input import Input
from moonkeep.ui.runner import Update
from moonkeep.ui.synthesizer import NoSpeechError, Synthesizer, find_program

# A game that talks faster than it can be read loses its oldest words.
MOST_WAITING = 200
LONGEST_UTTERANCE = 20_000
_SPOKEN_EVENTS = ("line", "description", "output")
# Rules, boxes and the like, which a speech program would spell out.
_ORNAMENTS = re.compile(r"[-=*#_~+|<>/\\^]{2,}|[\u2500-\u259f]+|^ *> *$", re.MULTILINE)
# What the text front takes for an INSTEAD game's link.
_LINK_NUMBERS = re.compile(r"(?<=\S)\(\d+\)")
_HEADING = re.compile(r"^(==|--) (.*) \1$", re.MULTILINE)
_SHIFTS = ("shift", "alt", "meta", "gui")


class SelfVoicing:
    def __init__(self, settings: Settings, notify: Callable[[str], None]) -> None:
        self._settings, self._notify, self._synthesizer = settings, notify, Synthesizer()
        self._waiting: deque[Announcement] = deque(maxlen=MOST_WAITING)
        self._speaking: Announcement | None = None
        self._shown: Sequence[Announcement] = ()
        self._survey: Survey | None = None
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
        elif given.means("survey") and self._is_on:
            self._waiting += self._surveyed() or self._shown
        else:
            if given.gamepad and given.means("hotspots") and self._is_on:
                self._waiting += self._surveyed()
            return False
        return True

    def hear(self, update: Update) -> None:
        if update.fresh:
            self._hush()
        said = _passages(update.events)
        if update.fresh or (said and self._moved):
            self._passage, self._moved = [], False
        self._passage = (self._passage + said)[-MOST_WAITING:]
        if self._is_on:
            # A line that an actor speaks is not read over them.
            is_acted = self._settings.voice_volume > 0
            self._waiting += [each for each in said if not (each.key and is_acted)]

    def follow(self, announced: Sequence[Announcement]) -> None:
        """After each frame, with all that it announced."""
        self._survey = next((each.survey for each in announced if each.survey), None)
        in_game = self._survey is not None
        worded = (each._replace(in_game=in_game and not each.news) for each in announced)
        before, self._shown = self._shown, [each for each in dict.fromkeys(worded) if each.text]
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
                    language = words.game_language if self._speaking.in_game else words.language
                    self._synthesizer.speak(text, language())
        except NoSpeechError as error:
            self._is_on = self._settings.self_voicing = False
            self._hush()
            self._notify(f"{tr('Self-voicing is off.')} {error}")

    def close(self) -> None:
        self._hush()

    def _switch(self) -> None:
        self._hush()
        self._is_on = self._settings.self_voicing
        if self._is_on:
            find_program()
            greeting = tr(
                "Self-voicing is on. F7 turns it off. Tab moves, Enter chooses, "
                "F8 describes the screen, and Control R repeats."
            )
            self._waiting += [Announcement(greeting), *self._passage, *self._shown]
        else:
            self._waiting.append(Announcement(tr("Self-voicing is off.")))

    def _surveyed(self) -> list[Announcement]:
        texts = map(_plain, self._survey() if self._survey else ())
        return [Announcement(text, in_game=True) for text in texts if text]

    def _hush(self) -> None:
        self._waiting.clear()
        self._speaking = None
        self._synthesizer.stop()


def _is_a_key(given: Input) -> bool:
    """Ctrl by itself silences, as it does a screen reader. Shift and Alt do not."""
    return given.presses and not (given.key or "").endswith(_SHIFTS)


def _passages(events: Sequence[Event]) -> list[Announcement]:
    """Each has its line's clip for a key. Output comes in pieces, which may part a word."""
    parts: list[tuple[list[str], str | None]] = []
    joins = False
    for event in events:
        if event.kind == "input":
            parts, joins = [], False  # after a load, only the answer to the last command is news
        elif event.kind == "output" and joins:
            parts[-1][0].append(event.text)
        elif event.kind in _SPOKEN_EVENTS and not event.ambient:
            parts.append(([_words_of(event)], event.clip))
            joins = event.kind == "output"
    plain = ((_plain("".join(pieces)), clip) for pieces, clip in parts)
    return [Announcement(text, clip, news=True, in_game=True) for text, clip in plain if text]


def _words_of(event: Event) -> str:
    if event.kind == "description":
        return _HEADING.sub(r"\2.", _LINK_NUMBERS.sub("", event.text))
    is_named = event.kind == "line" and event.speaker
    return f"{event.speaker}: {event.text}" if is_named else event.text


def _plain(text: str) -> str:
    return _ORNAMENTS.sub(" ", without_escapes(text)).strip()
