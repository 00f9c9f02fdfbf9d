"""Real-time playback through the default output device."""

import time
from concurrent import futures
from typing import Any, Self, get_args

import numpy as np

from ai_rpg_engine.soundpack_core import SoundRegistry

from .commands import Felt, Notify
from .device import NoDevice, start_stream
from .mixer import Lane, Mixer, Step, to_stderr
from .voices import Voice
from .waves import Samples

_POLL_SECONDS = 0.01
_CLOSING_SECONDS = 0.5


class Speakers:
    """Plays `felt` payloads aloud. With nothing to play through it gives one notice, and then every call does nothing.

    `notify` may be called from a worker thread.
    """

    def __init__(
        self, registry: SoundRegistry | None = None, *, voice: Voice | None = None, notify: Notify = to_stderr
    ) -> None:
        self._notify = notify
        self._mixer = Mixer(registry, voice=voice, notify=notify, run=self._submit)
        self._workers = {lane: futures.ThreadPoolExecutor(1, f"audio-{lane}") for lane in get_args(Lane)}
        self._last_jobs: dict[Lane, futures.Future[None]] = {}
        self._closing = self._faded = False
        self._stream: Any = None
        try:
            self._stream = start_stream(self._render)
        except NoDevice as reason:
            notify(f"Sound is off: {reason}.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    @property
    def active(self) -> bool:
        """Whether there is a device to play through."""
        return self._stream is not None and bool(self._stream.active)

    def play(self, felt: Felt) -> None:
        """Start one payload, and return at once."""
        if self.active:
            self._mixer.play(felt)
        elif self._stream is not None:
            self.close()
            self._notify("Sound is off: the output device has gone.")

    def wait(self) -> None:
        """Return when every effect, sting and line has been heard. Loops go on."""
        while self.active and (not all(job.done() for job in self._last_jobs.values()) or self._mixer.busy):
            time.sleep(_POLL_SECONDS)
        if self.active:
            time.sleep(self._stream.latency)

    def close(self) -> None:
        """Fade out whatever is sounding, and let go of the device."""
        for worker in self._workers.values():
            worker.shutdown(wait=False, cancel_futures=True)
        self._closing = True
        deadline = time.monotonic() + _CLOSING_SECONDS
        while self.active and not self._faded and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
        stream, self._stream = self._stream, None
        if stream is not None:
            stream.stop()
            stream.close()

    def _submit(self, lane: Lane, job: Step) -> None:
        self._last_jobs[lane] = self._workers[lane].submit(job)

    def _render(self, frames: int) -> Samples:
        samples = self._mixer.render(frames)
        if self._closing:
            samples *= 0 if self._faded else np.linspace(1, 0, frames)
            self._faded = True
        return samples
