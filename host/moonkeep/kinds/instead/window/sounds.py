"""Keeps the mixer in step with the view."""

from moonkeep.kinds.instead.view import Channel, Play, View
from moonkeep.ui.audio import Audio

USUAL_VOLUME, FULL_PAN = 127, 255


class Sounds:
    def __init__(self, audio: Audio) -> None:
        self._audio = audio
        self._channels: dict[int, Channel] = {}
        self._music: Play | None = None

    def follow(self, view: View, fresh: bool) -> None:
        """After a load, only the sounds that repeat for ever go on."""
        audio, before = self._audio, {} if fresh else self._channels
        self._channels = {channel.number: channel for channel in view.channels}
        if fresh or before.keys() - self._channels.keys():
            audio.stop_sounds()
        for channel in view.channels:
            old, play = before.get(channel.number), channel.play
            if channel == old:
                continue
            is_new = not old or old.play != play
            if (
                play
                and is_new
                and channel.fade is None
                and not (fresh and play.plays and view.moves)
            ):
                audio.play_on(channel.number, play.file, play.plays)
            elif channel.fade is not None:
                audio.stop_channel(channel.number, channel.fade)
            audio.pan(channel.number, channel.pan[0] / FULL_PAN, channel.pan[1] / FULL_PAN)
        self._follow_music(view, fresh)

    def _follow_music(self, view: View, fresh: bool) -> None:
        old, music, (out, into) = self._music, view.music, view.music_fades
        self._music = music
        if old and music and old.file == music.file and old != music and not fresh:
            self._audio.play_music(None)
        self._audio.play_music(
            music.file if music else None,
            min(view.volume / USUAL_VOLUME, 1),
            # Whatever pygame's docs say, this is how often it plays in all.
            (music and music.plays) or -1,
            fade_in_ms=into,
            fade_out_ms=out,
        )
