"""Keeps the mixer in step with the view."""

from moonkeep.kinds.instead.view import View
from moonkeep.ui.audio import Audio
from moonkeep.ui.runner import Update


class Sounds:
    def __init__(self, audio: Audio) -> None:
        self._audio = audio
        self._endless: frozenset[str] = frozenset()

    def follow(self, view: View, update: Update) -> None:
        audio = self._audio
        if update.fresh or self._endless - view.endless_sounds:
            audio.stop_sounds()
            self._endless = frozenset()
        audio.play_music(view.music, loops=view.music_plays - 1)
        for name in view.endless_sounds - self._endless:
            audio.play_sound(name, loops=-1)
        self._endless = view.endless_sounds
        for event in update.events:
            if event.kind == "sound":
                audio.play_sound(event.text)
