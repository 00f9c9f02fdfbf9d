"""Things to pluck, bow, blow and hit. A pitched one takes a frequency and how long the note is held."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

import numpy as np

from .signals import TURN, Dice, Wave, clock, faded, noise, phase, struck

Instrument: TypeAlias = Callable[[float, float], Wave]

_HIGHEST_PARTIAL = 14000
_TABLE = 1 << 16


def pitch(name: str) -> float:
    """The frequency of a note such as `F#4` or `Bb2`."""
    semitone = "C.D.EF.G.A.B".index(name[0]) + name.count("#") - name.count("b") + 12 * int(name[-1])
    return 440 * 2 ** ((semitone - 57) / 12)


def ringing(hertz: float, seconds: float, partials: Iterable[tuple[float, float]], damping: float = 0.5) -> Wave:
    """A struck body with partials of (ratio, strength). `damping` is how much sooner the high ones die."""
    time = clock(seconds)
    wave = np.zeros(len(time))
    for ratio, strength in partials:
        if hertz * ratio < _HIGHEST_PARTIAL:
            # Single precision is several times quicker, and exact enough once whole turns are taken off.
            angle = (hertz * ratio * time % 1 * TURN).astype(np.float32)
            wave += strength * np.sin(angle) * np.exp(time * (-5 * ratio**damping / seconds))
    return faded(wave, 0.002, seconds / 5)


def harp(hertz: float, seconds: float) -> Wave:
    return ringing(hertz, seconds + 1.8, ((n, 0.7 / n**1.6) for n in range(1, 9)), 0.7)


def lute(hertz: float, seconds: float) -> Wave:
    # A string plucked a fifth of the way along has no fifth harmonic.
    return ringing(hertz, seconds + 0.45, ((n, np.sin(n * np.pi / 5) / n**1.2) for n in range(1, 15)), 0.55)


def chime(hertz: float, seconds: float) -> Wave:
    return ringing(hertz, seconds + 0.7, ((1, 0.7), (1.003, 0.2), (2, 0.12), (4.01, 0.16), (6.8, 0.05)))


def bell(hertz: float, seconds: float) -> Wave:
    """A church bell, with its hum an octave below and its minor third."""
    partials = ((0.5, 0.3), (1, 0.4), (1.004, 0.2), (1.19, 0.25), (1.5, 0.12), (2, 0.3), (2.67, 0.1), (4.1, 0.06))
    return ringing(hertz, seconds + 2.5, partials)


def metal(dice: Dice, hertz: float, seconds: float) -> Wave:
    ratios = np.array([1, 1.47, 2.09, 2.56, 3.42, 4.37, 5.53]) * dice.uniform(0.97, 1.03, 7)
    return ringing(hertz, seconds, ((ratio, 0.4 / ratio**0.7) for ratio in ratios))


def wood(hertz: float, seconds: float) -> Wave:
    return ringing(hertz, seconds, ((1, 0.7), (2.57, 0.3), (4.2, 0.15)))


def buzz(hertz: Wave, brightness: float) -> Wave:
    """A sawtooth without aliases, whose harmonics roll off above `brightness` hertz."""
    top = float(hertz.max())
    harmonics = np.arange(1, int(_HIGHEST_PARTIAL / top) + 1)
    strengths = 1 / harmonics / (1 + (harmonics * top / brightness) ** 2)
    table = np.fft.irfft(np.concatenate(([0], -1j * strengths)), _TABLE)
    table /= np.abs(table).max()
    return table[(phase(hertz) * (_TABLE / TURN)).astype(np.int64) % _TABLE]


def _vibrato(hertz: float, seconds: float, rate: float, depth: float) -> Wave:
    time = clock(seconds)
    return hertz * (1 + depth * np.minimum(time * 2, 1) * np.sin(TURN * rate * time))


def _section(hertz: float, seconds: float, brightness: float) -> Wave:
    """Three players, never quite in tune."""
    players = ((0.9965, 4.7), (1.0, 5.3), (1.0042, 5.9))
    low, middle, high = (buzz(_vibrato(hertz * tune, seconds, rate, 0.002), brightness) for tune, rate in players)
    return middle / 2 + (low + high) / 4


def strings(hertz: float, seconds: float) -> Wave:
    return faded(_section(hertz, seconds + 0.7, 1400), min(0.7, seconds / 2), 0.8)


def spiccato(hertz: float, seconds: float) -> Wave:
    return struck(_section(hertz, seconds + 0.35, 2400), 0.012)


def horn(hertz: float, seconds: float) -> Wave:
    time = clock(seconds + 0.12)
    # Brass scoops up to its note, and is brightest just after it speaks.
    played = _vibrato(hertz, seconds + 0.12, 5.2, 0.003) * (1 - 0.025 * np.exp(-time / 0.025))
    blare = (1 - np.exp(-time / 0.05)) * (0.45 + 0.55 * np.exp(-time / 0.3))
    return faded(buzz(played, hertz * 1.5) * (1 - blare) + buzz(played, 2600) * blare, 0.03, 0.15)


def flute(hertz: float, seconds: float) -> Wave:
    angle = phase(_vibrato(hertz, seconds + 0.1, 5.0, 0.005))
    return faded(0.8 * np.sin(angle) + 0.18 * np.sin(2 * angle) + 0.07 * np.sin(3 * angle), 0.07, 0.22)


def glide(start: float, end: float, seconds: float) -> Wave:
    """Pitches from `start` to `end`, even to the ear."""
    return start * (end / start) ** (clock(seconds) / seconds)


def bubble(hertz: float, seconds: float) -> Wave:
    return struck(np.sin(phase(glide(hertz, hertz * 2.2, seconds))))


def drum(dice: Dice, hertz: float, seconds: float) -> Wave:
    time = clock(seconds)
    angle = phase(hertz * (1 + 0.8 * np.exp(-time / 0.02)))
    # The overtones and the slap of the skin carry it on speakers too small for its note.
    body = np.sin(angle) + (0.5 * np.sin(1.59 * angle) + 0.35 * np.sin(2.65 * angle)) * np.exp(-time * 5 / seconds)
    return struck(0.6 * body + 0.6 * noise(dice, seconds, 200, 2000) * np.exp(-time / 0.018))


def burst(dice: Dice, seconds: float, low: float, high: float) -> Wave:
    return struck(noise(dice, seconds, low, high), 0.001)
