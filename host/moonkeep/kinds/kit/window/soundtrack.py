"""Plays a kit game's music, loops, sounds and voices."""

from moonkeep.kinds.kit.shot import Shot
from moonkeep.kinds.kit.wording.voice import FOLDER as VOICE_FOLDER
from moonkeep.ui.runner import Update
from moonkeep.ui.screen import Context
from moonkeep.ui.tracks import Track, Tracks

# A frame's sound is dropped if it would be later than this, as after a skipped cutscene.
LATEST_SOUND_MS = 200


class Soundtrack:
    def __init__(self, context: Context) -> None:
        self._audio, self._tracks = context.audio, Tracks(context.audio, context.runner.now)
        self._heard: dict[str, tuple[object, int]] | None = None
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

    def cut(self) -> None:
        """The next shot sounds none of its frames."""
        self._heard = None

    def play_frames(self, shot: Shot, now: float) -> None:
        """The sounds of those that have come on since the last shot."""
        before, self._heard, sounds = self._heard, {}, set()
        for placed in (*shot.placed, *shot.in_panels):
            if (pose := placed.pose) and pose.animation.has_sounds:
                run, ref = (pose.animation, pose.began), placed.figure.ref
                self._heard[ref] = run, pose.step
                last_run, last = (before or {}).get(ref, (None, 0))
                recent = pose.sounds_since(now - LATEST_SOUND_MS)
                sounds |= {sound for step, sound in recent if run != last_run or step > last}
        for name in () if before is None else sounds:
            self._audio.play_sound(name)

    def set_paused(self, paused: bool) -> None:
        """A line waits under the menu, and so must its clip. Music and loops go on."""
        self._audio.pause_voices(paused)
