"""Plays a kit game's music, loops and sounds."""

from moonkeep.ui.runner import Update
from moonkeep.ui.screen import Context
from moonkeep.ui.tracks import Track, Tracks


class Soundtrack:
    def __init__(self, context: Context) -> None:
        self._audio, self._tracks = context.audio, Tracks(context.audio, context.runner.now)

    def follow(self, update: Update) -> None:
        """A load starts every track at its saved place. An undo interrupts none that it keeps."""
        if update.fresh:
            self._audio.stop_sounds()
        if update.loaded:
            self._tracks.stop()
        self._tracks.follow([Track(**it) for it in update.view.get("tracks", ())], update.fresh)
        for event in update.events:
            if event.kind != "sound" or event.again:
                continue
            if event.volume:
                self._audio.play_sound(event.text, volume=event.volume, fade_ms=event.fade)
            else:
                self._audio.stop_sound(event.text or None, event.fade)
