"""Keeps looping tracks playing as a game says, each at its place and through its fades."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from moonkeep.ui.audio import MUSIC_FADE_IN_MS, Audio
from moonkeep.ui.channels import Cue


@dataclass(frozen=True)
class Track:
    """Music or a looping sound. Times are game milliseconds."""

    file: str
    is_music: bool
    at: float
    played: float
    """How long it had looped for by `at`."""
    volume: float
    """As it was then. It goes in a straight line to `goal`, which it reaches at `ends`."""
    goal: float
    ends: float
    is_ending: bool

    def volume_at(self, now: float) -> float:
        if self.ends <= max(now, self.at):
            return self.goal
        progress = max(0, now - self.at) / (self.ends - self.at)
        return self.volume + (self.goal - self.volume) * progress


@dataclass
class _Playing:
    track: Track
    from_ms: float
    cue: Cue | None = None
    """With none, it is streamed, or waits for the stream."""
    delayed: Track | None = None
    """The fade to follow instead, in a cross-fade that had to wait for its new track."""

    @property
    def fade(self) -> Track:
        return self.delayed or self.track


class Tracks:
    """SDL streams one track. Another that overlaps it is decoded, and stays on a channel."""

    def __init__(self, audio: Audio, now: Callable[[], float]) -> None:
        self._audio, self._now = audio, now
        self._playing: dict[tuple[str, bool], _Playing] = {}
        self._streamed: _Playing | None = None
        self._awaited: Cue | None = None
        """The new track of a cross-fade, while it is being decoded."""
        self._waited_since = self._lag = 0.0
        audio.on_poll = self._poll

    def follow(self, tracks: Sequence[Track], jumped: bool) -> None:
        """After the game has `jumped` to another time, a new track joins at its place."""
        wanted = {(track.file, track.is_music): track for track in tracks}
        if jumped:
            self._awaited = None
        for key, playing in list(self._playing.items()):
            if jumped or (key in wanted and _changes_course(playing.track, wanted[key])):
                playing.delayed = None
            lingers = playing.delayed and playing.delayed.is_ending
            if not (key in wanted or lingers):
                self._stop(key)
        for key, track in sorted(wanted.items(), key=lambda item: item[1].is_ending):
            if key in self._playing:
                self._playing[key].track = track
            else:
                self._playing[key] = self._begin(track, jumped)
        if self._awaited and self._audio.is_waiting(self._awaited):
            for playing in self._music():
                playing.delayed = playing.fade
        self._poll()

    def stop(self) -> None:
        """With any other music, such as the title screen's."""
        self.follow([], jumped=True)
        self._audio.play_music(None)

    def _music(self) -> list[_Playing]:
        return [playing for playing in self._playing.values() if playing.track.is_music]

    def _begin(self, track: Track, jumped: bool) -> _Playing:
        playing = _Playing(track, track.played if jumped else 0)
        if track.is_music and self._streamed is None:
            self._streamed = playing
        elif not track.is_music or self._audio.can_play_beside_music(track.file):
            playing.cue = Cue(
                track.file,
                "music" if track.is_music else "sound",
                track.volume,
                loops=-1,
                from_ms=playing.from_ms,
                is_held=True,
            )
            self._audio.play(playing.cue)
            if track.is_music and not jumped and self._audio.is_waiting(playing.cue):
                self._awaited, self._waited_since, self._lag = playing.cue, self._now(), 0
        return playing

    def _stop(self, key: tuple[str, bool]) -> None:
        playing = self._playing.pop(key)
        if playing.cue:
            self._audio.stop(playing.cue)
        elif playing is self._streamed:
            self._streamed = None
            self._audio.play_music(None)

    def _poll(self) -> None:
        now = self._now()
        if self._awaited and self._audio.is_waiting(self._awaited):
            self._lag = now - self._waited_since
        else:
            self._awaited = None
        # The new track rises first, so that a stall between the two leaves no gap.
        for key, playing in sorted(self._playing.items(), key=lambda item: item[1].fade.is_ending):
            fade, time = playing.fade, now - self._lag if playing.delayed else now
            if playing.delayed and not self._awaited and time >= fade.ends:
                playing.delayed = None
                if fade.is_ending:
                    self._stop(key)
                    continue
            if playing.cue:
                self._audio.set_volume(playing.cue, fade.volume_at(time))
            elif playing is (self._streamed or playing):
                self._stream(playing, fade.volume_at(time), time < fade.ends)

    def _stream(self, playing: _Playing, volume: float, is_fading: bool) -> None:
        self._streamed = playing
        self._audio.play_music(
            playing.track.file,
            volume,
            fade_in_ms=0 if is_fading else MUSIC_FADE_IN_MS,
            from_ms=playing.from_ms,
        )


def _changes_course(before: Track, after: Track) -> bool:
    return before.is_ending != after.is_ending or not math.isclose(before.goal, after.goal)
