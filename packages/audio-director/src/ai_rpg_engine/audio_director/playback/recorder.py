"""Offline playback: the same mix as the speakers', kept in memory."""

import os
from pathlib import Path

import numpy as np
import soundfile

from ai_rpg_engine.soundpack_core import SoundRegistry
from ai_rpg_engine.soundpack_core.audio import SAMPLE_RATE

from .commands import Felt, Notify
from .mixer import Mixer, to_stderr
from .voices import Voice
from .waves import Samples


class Recorder:
    """Records what a game sounds like. Time passes only in `advance`."""

    def __init__(
        self, registry: SoundRegistry | None = None, *, voice: Voice | None = None, notify: Notify = to_stderr
    ) -> None:
        self._mixer = Mixer(registry, voice=voice, notify=notify)
        self._takes: list[Samples] = [np.empty(0, np.float32)]

    def play(self, felt: Felt) -> None:
        self._mixer.play(felt)

    def advance(self, seconds: float) -> None:
        if not 0 <= seconds < float("inf"):
            raise ValueError(f"Cannot advance by {seconds} seconds. Give a finite number, zero or more.")
        self._takes.append(self._mixer.render(round(seconds * SAMPLE_RATE)))

    @property
    def samples(self) -> Samples:
        """Everything recorded so far: mono float32 at 44.1 kHz."""
        return np.concatenate(self._takes)

    def write_wav(self, path: str | os.PathLike[str]) -> None:
        """Write the recording as 16-bit PCM."""
        with Path(path).open("wb") as file:
            soundfile.write(file, self.samples, SAMPLE_RATE, format="WAV", subtype="PCM_16")
