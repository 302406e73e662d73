"""Plays a kit game's music, loops, sounds and voices."""

from moonkeep.kinds.kit.wording.voice import FOLDER as VOICE_FOLDER
from moonkeep.ui.runner import Update
from moonkeep.ui.screen import Context
from moonkeep.ui.tracks import Track, Tracks


class Soundtrack:
    def __init__(self, context: Context) -> None:
        self._audio, self._tracks = context.audio, Tracks(context.audio, context.runner.now)
        if context.game.assets.names_in(VOICE_FOLDER):
            self._audio.expect_voices()

    def follow(self, update: Update) -> None:
        """A load starts every track at its saved place. An undo interrupts none that it keeps."""
        if update.fresh:
            self._audio.stop_sounds()
        if update.loaded:
            self._tracks.stop()
        self._tracks.follow([Track(**it) for it in update.view.get("tracks", ())], update.fresh)
        self._audio.speak(
            {
                (line.get("ref"), line["began"], line["clip"]): (line["clip"], line["clip_at"])
                for line in update.view["lines"]
                if line.get("clip")
            }
        )
        for event in update.events:
            if event.kind != "sound" or event.again:
                continue
            if event.volume:
                self._audio.play_sound(event.text, volume=event.volume, fade_ms=event.fade)
            else:
                self._audio.stop_sound(event.text or None, event.fade)

    def set_paused(self, paused: bool) -> None:
        """A line waits under the menu, and so must its clip. Music and loops go on."""
        self._audio.pause_voices(paused)
