"""Keeps the mixer in step with a page."""

from collections.abc import Callable
from functools import partial

from moonkeep.core.errors import GameError
from moonkeep.kinds.instead.view import Page
from moonkeep.ui.audio import Audio
from moonkeep.ui.runner import Update


class Sounds:
    def __init__(self, audio: Audio, notify: Callable[[str], None]) -> None:
        self._audio, self._notify = audio, notify
        self._endless: frozenset[str] = frozenset()
        self._complaints: set[str] = set()

    def follow(self, page: Page, update: Update) -> None:
        audio = self._audio
        if update.fresh or self._endless - page.endless_sounds:
            audio.stop_sounds()
            self._endless = frozenset()
        self._attempt(partial(audio.play_music, page.music, loops=page.music_plays - 1))
        for name in page.endless_sounds - self._endless:
            self._attempt(partial(audio.play_sound, name, loops=-1))
        self._endless = page.endless_sounds
        for event in update.events:
            if event.kind == "sound":
                self._attempt(partial(audio.play_sound, event.text))

    def _attempt(self, play: Callable[[], None]) -> None:
        try:
            play()
        except GameError as error:
            if str(error) not in self._complaints:
                self._complaints.add(str(error))
                self._notify(str(error))
