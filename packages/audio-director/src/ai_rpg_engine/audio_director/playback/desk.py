"""The mixing desk: what is sounding, how loudly, and what is due next.

Everything here runs on the audio thread, so nothing here loads, waits or locks. Times and fades are in frames.
"""

import heapq
import itertools
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from .commands import Domain
from .gain import BLOCK, SHORTEST_FADE, Ramp
from .waves import Samples, frames_in

MAX_SOUNDS = 32
PAUSE_BETWEEN_LINES = frames_in(250)
_EVERY_LOOP = ("", "__all__")


@dataclass(frozen=True, eq=False)
class Sound:
    id: str
    domain: Domain
    samples: Samples
    volume: float
    priority: float
    loops: bool = False


@dataclass(frozen=True)
class Duck:
    domain: Domain
    level: float
    fade: int


class _Track:
    def __init__(self, sound: Sound, gain: Ramp) -> None:
        self.sound = sound
        self.gain = gain
        self.played = 0
        self.stopping = False

    def read(self, frames: int) -> Samples:
        """Return the next frames, or fewer when a sound that does not loop runs out."""
        samples = self.sound.samples
        start = self.played % len(samples)
        piece = samples[start : start + frames]
        if self.sound.loops and len(piece) < frames:
            piece = np.concatenate((piece, np.resize(samples[:frames], frames - len(piece))))
        self.played += frames
        return piece

    def is_over(self, frame: int) -> bool:
        if self.stopping and frame >= self.gain.arrival:
            return True
        return not self.sound.loops and self.played >= len(self.sound.samples)


class Desk:
    def __init__(self) -> None:
        self.frame = 0
        self.busy_until = 0
        self._due: list[tuple[int, int, Callable[[], None]]] = []
        self._order = itertools.count()
        self._tracks: list[_Track] = []
        self._dropped: list[_Track] = []
        self._crowded_out: list[Sound] = []
        self._ducks: list[Duck] = []
        self._duck_gains: dict[Domain, Ramp] = defaultdict(lambda: Ramp(1.0))
        self._next_line = 0

    def after(self, delay: int, action: Callable[[], None]) -> None:
        heapq.heappush(self._due, (self.frame + delay, next(self._order), action))

    def play_once(self, sound: Sound, delay: int) -> None:
        self.busy_until = max(self.busy_until, self.frame + delay + len(sound.samples))
        self.after(delay, lambda: self._admit(_Track(sound, Ramp(sound.volume))))

    def say(self, line: Sound, ducks: Sequence[Duck], not_before: int) -> None:
        """Queue a line behind those already queued."""
        delay = max(not_before, self._next_line, self.frame) - self.frame
        # The ducks last through the pause, so that the beds do not swell between two lines.
        length = len(line.samples) + PAUSE_BETWEEN_LINES
        self._next_line = self.frame + delay + length
        self.play_once(line, delay)
        for duck in ducks:
            self.duck(duck, delay, length)

    def duck(self, duck: Duck, delay: int, length: int) -> None:
        self.after(delay, partial(self._change_ducks, self._ducks.append, duck))
        self.after(delay + length, partial(self._change_ducks, self._ducks.remove, duck))

    def start(self, sound: Sound, fade: int, *, alone: bool) -> None:
        """Fade a stem or a bed in, unless it is already playing. `alone` fades out the others of its domain."""
        if alone:
            self._stop_where(lambda other: other.domain == sound.domain and other.id != sound.id, fade)
        self._crowded_out = [other for other in self._crowded_out if not _is_named(other, sound.domain, sound.id)]
        track = next((track for track in self._tracks if _is_named(track.sound, sound.domain, sound.id)), None)
        if track is None:
            track = _Track(sound, Ramp(0.0))
            self._admit(track)
        elif not track.stopping:
            return
        # One that was on its way out turns round where it is, rather than play over itself.
        track.stopping = False
        track.gain.move(sound.volume, frame=self.frame, fade=fade)

    def stop(self, domain: Domain, name: str, fade: int) -> None:
        self._stop_where(lambda sound: _is_named(sound, domain, name), fade)

    def turn(self, domain: Domain, name: str, fade: int, *, by: float, to: float | None) -> None:
        """Turn a stem or a bed up or down."""
        for track in self._tracks:
            if _is_named(track.sound, domain, name) and not track.stopping:
                volume = min(1.0, track.gain.target * by) if to is None else to
                track.gain.move(volume, frame=self.frame, fade=fade)

    def mix(self) -> Samples:
        """Return the next block, with everything due in it done on its exact frame."""
        block = np.empty(BLOCK, np.float32)
        block.fill(0)
        first, end = self.frame, self.frame + BLOCK
        while self.frame < end:
            while self._due and self._due[0][0] <= self.frame:
                heapq.heappop(self._due)[2]()
            until = min(end, self._due[0][0]) if self._due else end
            self._add_tracks(block[self.frame - first : until - first])
            self.frame = until
            self._tracks = [track for track in self._tracks if not track.is_over(until)]
            self._dropped = [track for track in self._dropped if not track.is_over(until)]
        if self._crowded_out and len(self._tracks) < MAX_SOUNDS:
            self.start(self._crowded_out.pop(), frames_in(500), alone=False)
        return block

    def _add_tracks(self, out: Samples) -> None:
        ducked = {domain: gain.over(self.frame, len(out)) for domain, gain in self._duck_gains.items()}
        for track in self._tracks + self._dropped:
            piece = track.read(len(out))
            gain = track.gain.over(self.frame, len(out)) * ducked.get(track.sound.domain, 1.0)
            if len(piece) == len(out):
                out += piece * gain
            else:
                out[: len(piece)] += piece * np.broadcast_to(gain, len(out))[: len(piece)]

    def _admit(self, track: _Track) -> None:
        self._tracks.append(track)
        if len(self._tracks) <= MAX_SOUNDS:
            return
        # Of equals the oldest goes, being the first in the list. A line is never cut short.
        least = min(self._tracks, key=lambda t: (t.sound.domain == "voice", not t.stopping, t.sound.priority))
        self._tracks.remove(least)
        if least.sound.loops and not least.stopping:
            # A director sends a loop only when it changes, so the desk must bring this one back by itself.
            self._crowded_out.append(least.sound)
        if least.played:
            self._fade_out(least, SHORTEST_FADE)
            self._dropped.append(least)

    def _stop_where(self, chosen: Callable[[Sound], bool], fade: int) -> None:
        self._crowded_out = [sound for sound in self._crowded_out if not chosen(sound)]
        for track in self._tracks:
            if chosen(track.sound) and not (track.stopping and track.gain.arrival <= self.frame + fade):
                self._fade_out(track, fade)

    def _fade_out(self, track: _Track, fade: int) -> None:
        track.stopping = True
        track.gain.move(0.0, frame=self.frame, fade=fade)

    def _change_ducks(self, change: Callable[[Duck], None], duck: Duck) -> None:
        change(duck)
        level = min((other.level for other in self._ducks if other.domain == duck.domain), default=1.0)
        gain = self._duck_gains[duck.domain]
        if level != gain.target:
            gain.move(level, frame=self.frame, fade=duck.fade)


def _is_named(sound: Sound, domain: Domain, name: str) -> bool:
    return sound.domain == domain and (name in _EVERY_LOOP or name == sound.id)
