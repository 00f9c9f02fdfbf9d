"""The raw materials of synthesis.

Filters and reverb work on the whole spectrum, which treats a sound as a circle. So whatever is done to a loop leaves
its end meeting its start, and no join has to be hidden with a crossfade.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Wave: TypeAlias = NDArray[np.float64]
Dice: TypeAlias = np.random.Generator

SAMPLE_RATE = 44100
TURN = 2 * np.pi


def frames(seconds: float) -> int:
    return round(seconds * SAMPLE_RATE)


def clock(seconds: float) -> Wave:
    return np.arange(frames(seconds), dtype=np.float64) / SAMPLE_RATE


def phase(hertz: Wave) -> Wave:
    """The angle of an oscillator whose pitch moves."""
    return np.cumsum(hertz) * (TURN / SAMPLE_RATE)


def faded(wave: Wave, attack: float, release: float) -> Wave:
    out = wave.copy()
    rise, fall = (min(frames(seconds), len(out)) for seconds in (attack, release))
    out[:rise] *= np.sin(np.linspace(0, np.pi / 2, rise)) ** 2
    out[len(out) - fall :] *= np.cos(np.linspace(0, np.pi / 2, fall)) ** 2
    return out


def struck(wave: Wave, attack: float = 0.002) -> Wave:
    """Dies away by 50 dB over its length."""
    return faded(wave * np.exp(np.linspace(0, -5.8, len(wave))), attack, len(wave) / SAMPLE_RATE / 8)


def band(wave: Wave, low: float, high: float, order: int = 2) -> Wave:
    hertz = np.fft.rfftfreq(len(wave), 1 / SAMPLE_RATE) + 1e-6
    gain = ((1 + (low / hertz) ** (2 * order)) * (1 + (hertz / high) ** (2 * order))) ** -0.5
    return np.fft.irfft(np.fft.rfft(wave) * gain, len(wave))


def noise(dice: Dice, seconds: float, low: float, high: float, order: int = 2) -> Wave:
    """A band of noise, as strong as a full sine wave would be at half its height."""
    wave = band(dice.standard_normal(frames(seconds)), low, high, order)
    return wave * (0.35 / float(wave.std()))


def sweep(dice: Dice, hertz: Wave, width: float) -> Wave:
    """A band of noise whose centre follows `hertz`."""
    return noise(dice, len(hertz) / SAMPLE_RATE, 0, width) * np.sin(phase(hertz)) * 1.4


def drift(dice: Dice, seconds: float, swells: int) -> Wave:
    """Wanders between 0 and 1 with up to that many swells, and ends where it began."""
    spectrum = np.concatenate(([0], dice.standard_normal(swells) + 1j * dice.standard_normal(swells)))
    wave = np.fft.irfft(spectrum, frames(seconds))
    wave -= wave.min()
    return wave / float(wave.max())


def circling(hertz: Wave) -> Wave:
    """`hertz`, tuned by a hair so that a whole number of cycles fits in the loop."""
    cycles = float(hertz.sum()) / SAMPLE_RATE
    return hertz * (round(cycles) / cycles)


class Tape:
    """Sounds laid out in time. On a loop, what runs past the end comes round to the start."""

    def __init__(self, seconds: float, *, loops: bool = False) -> None:
        self.wave: Wave = np.zeros(frames(seconds))
        self._loops = loops

    def add(self, at: float, sound: Wave, gain: float = 1.0) -> None:
        start = frames(at) % len(self.wave) if self._loops else frames(at)
        head, rest = np.split(sound * gain, [len(self.wave) - start])
        self.wave[start : start + len(head)] += head
        if self._loops:
            self.wave[: len(rest)] += rest

    def in_room(self, dice: Dice, seconds: float, wet: float) -> Wave:
        """The tape, heard in a room that rings for `seconds`. High notes die sooner, as they do in air."""
        time = clock(seconds)
        decay = np.exp(-6.9 * time / seconds)
        echo = faded(noise(dice, seconds, 180, 2200) * decay + noise(dice, seconds, 2200, 7000) * decay**2, 0.03, 0.05)
        echo *= wet / np.sqrt(np.sum(echo**2)) * 0.6
        echo[0] = 1
        length = len(self.wave) if self._loops else 1 << (len(self.wave) + len(echo)).bit_length()
        return np.fft.irfft(np.fft.rfft(self.wave, length) * np.fft.rfft(echo, length), length)[: len(self.wave)]
