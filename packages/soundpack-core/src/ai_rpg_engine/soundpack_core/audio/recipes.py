"""Makes a built-in sound from the function that bears its id, and brings it to the pack's loudness."""

import zlib

import numpy as np
from numpy.typing import NDArray

from ..manifest import SoundEntry
from . import beds, effects, music
from .signals import SAMPLE_RATE, TURN, Wave, band, faded, frames

LOOP_LUFS, ONE_SHOT_LUFS = -20, -16
_KNEE, _CEILING = 0.6, 0.89
# ITU-R BS.1770's two weighting filters, as (numerator, denominator) at 48 kHz.
_K_WEIGHTING = (
    ((1.53512485958697, -2.69169618940638, 1.19839281085285), (1, -1.69065929318241, 0.73248077421585)),
    ((1, -2, 1), (1, -1.99004745483398, 0.99007225036621)),
)


def synthesise(entry: SoundEntry, variant: str) -> NDArray[np.float32]:
    recipe = getattr({"sfx": effects, "ambient": beds, "music": music}[entry.domain], entry.id)
    wave: Wave = recipe(np.random.default_rng(zlib.crc32(f"{entry.id}/{variant}".encode())))
    # Small speakers cannot play deep bass, so it must not be what a sound's loudness is spent on.
    wave = band(wave, 80, 16000, order=1)
    if not entry.loops:
        wave = faded(wave, 0.001, len(wave) / SAMPLE_RATE / 4)
    wave *= 10 ** (((LOOP_LUFS if entry.loops else ONE_SHOT_LUFS) - _loudness(wave, loops=entry.loops)) / 20)
    # The few peaks above the knee are rounded off, rather than have them set the level of the whole sound.
    peaks = np.abs(wave) > _KNEE
    room = _CEILING - _KNEE
    wave[peaks] = np.sign(wave[peaks]) * (_KNEE + room * np.tanh((np.abs(wave[peaks]) - _KNEE) / room))
    return wave.astype(np.float32)


def _loudness(wave: Wave, *, loops: bool) -> float:
    """LUFS of a whole loop, or of a one-shot's loudest 200 ms: about as long as the ear adds sound up for."""
    z = np.exp(1j * TURN * np.fft.rfftfreq(len(wave), 1 / SAMPLE_RATE) / 48000)
    spectrum = np.fft.rfft(wave)
    for numerator, denominator in _K_WEIGHTING:
        spectrum *= np.polyval(numerator, z) / np.polyval(denominator, z)
    power = np.fft.irfft(spectrum, len(wave)) ** 2
    window = len(wave) if loops else frames(0.2)
    energy = np.cumsum(np.pad(power, (window, 0)))
    return float(10 * np.log10((energy[window:] - energy[:-window]).max() / window) - 0.691)
