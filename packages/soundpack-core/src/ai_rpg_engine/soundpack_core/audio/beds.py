"""Ambient beds: a floor of moving noise, and the small events that say what sort of place it is."""

from collections.abc import Callable

import numpy as np

from .instruments import bell, bubble, burst, buzz, drum, glide, metal, pitch, wood
from .signals import TURN, Dice, Tape, Wave, band, circling, clock, drift, faded, noise, phase, struck, sweep

SECONDS = 16
# The first two formants of five vowels.
_VOWELS = ((730, 1090), (530, 1840), (300, 2200), (570, 840), (350, 900))


def _floor(dice: Dice, low: float, high: float, *, sway: float = 0.3, swells: int = 4) -> Wave:
    return noise(dice, SECONDS, low, high) * (1 - sway * drift(dice, SECONDS, swells))


def _tape(floor: Wave) -> Tape:
    tape = Tape(SECONDS, loops=True)
    tape.add(0, floor)
    return tape


def _scatter(dice: Dice, tape: Tape, count: int, gain: float, sound: Callable[[], Wave]) -> None:
    """One event in each share of the loop, so that they come irregularly but never leave a long gap."""
    for share in range(count):
        tape.add((share + dice.random()) * SECONDS / count, sound(), gain * dice.uniform(0.3, 1))


def _held(dice: Dice, hertz: float, brightness: float) -> Wave:
    """A note that swells and sinks for the whole loop."""
    pitches = circling(hertz * (0.998 + 0.004 * drift(dice, SECONDS, 5)))
    return buzz(pitches, brightness) * (0.4 + 0.6 * drift(dice, SECONDS, 3))


def ambient_white_noise(dice: Dice) -> Wave:
    """Still air. It is what a place with no character gets, so it is far softer than its name."""
    return _floor(dice, 60, 450) + 0.2 * _floor(dice, 400, 2000, sway=0.5) + 0.03 * _floor(dice, 2000, 7000)


def ambient_rain(dice: Dice) -> Wave:
    tape = _tape(0.22 * _floor(dice, 1200, 5000, sway=0.5) + 0.12 * _floor(dice, 120, 900))
    _scatter(dice, tape, 600, 0.7, lambda: burst(dice, 0.03, dice.uniform(600, 3000), 6000))
    _scatter(dice, tape, 70, 0.4, lambda: bubble(dice.uniform(900, 2400), 0.06))
    return tape.in_room(dice, 0.5, 0.2)


def ambient_drone(dice: Dice) -> Wave:
    tape = _tape(0.4 * _floor(dice, 40, 160, sway=0.6))
    for note, gain in (("D2", 0.5), ("A2", 0.4), ("D3", 0.35), ("Eb3", 0.16), ("A3", 0.2)):
        tape.add(0, _held(dice, pitch(note), 480), gain)
    _scatter(dice, tape, 3, 0.3, lambda: faded(sweep(dice, glide(dice.uniform(600, 900), 480, 4), 25), 2, 2))
    return tape.in_room(dice, 3.0, 0.4)


def ambient_interior(dice: Dice) -> Wave:
    """A hearth, and timbers that settle."""
    tape = _tape(0.4 * _floor(dice, 90, 220) + 0.1 * _floor(dice, 250, 900, sway=0.8, swells=60))
    _scatter(dice, tape, 110, 0.7, lambda: burst(dice, 0.012, 1500, 6000) * dice.random())
    _scatter(dice, tape, 12, 0.45, lambda: wood(dice.uniform(700, 1500), 0.04))
    _scatter(dice, tape, 3, 0.7, lambda: _creak(dice))
    return tape.in_room(dice, 0.45, 0.3)


def ambient_temple(dice: Dice) -> Wave:
    tape = _tape(0.12 * _floor(dice, 100, 700))
    for note in ("D3", "A3", "D4", "A4", "E5"):
        tape.add(0, band(_held(dice, pitch(note), 1200), 350, 900), 0.14)
    tape.add(3, bell(pitch("D5"), 3), 0.4)
    tape.add(11.5, bell(pitch("A4"), 3), 0.32)
    return tape.in_room(dice, 4.5, 1.0)


def ambient_cave(dice: Dice) -> Wave:
    tape = _tape(0.3 * _floor(dice, 40, 130, sway=0.5))
    for hertz in (175, 290):
        tape.add(0, sweep(dice, circling(hertz + 25 * drift(dice, SECONDS, 3)), 14) * drift(dice, SECONDS, 4), 0.3)
    drips = Tape(SECONDS, loops=True)
    _scatter(dice, drips, 17, 0.8, lambda: bubble(dice.uniform(700, 1700), 0.09))
    tape.add(0, drips.wave)
    tape.add(0.31, band(drips.wave, 300, 1500), 0.35)
    return tape.in_room(dice, 3.2, 0.9)


def ambient_wind(dice: Dice) -> Wave:
    gusts = drift(dice, SECONDS, 6)
    tape = _tape(0.4 * _floor(dice, 60, 300) + 0.25 * noise(dice, SECONDS, 700, 3000) * gusts**2)
    # The harder it blows, the higher it whistles.
    for hertz, width, gain in ((330, 110, 0.8), (620, 25, 0.35), (1050, 30, 0.12)):
        tape.add(0, sweep(dice, circling(hertz * (1 + 0.7 * gusts)), width) * (0.25 + 0.75 * gusts), gain)
    return tape.wave


def ambient_water(dice: Dice) -> Wave:
    tape = _tape(0.3 * _floor(dice, 70, 500))
    for at in (0.5, 4.9, 8.4, 12.6):
        tape.add(at, faded(noise(dice, 3.5, 120, 900), 1.4, 2.1), dice.uniform(0.6, 0.9))
        tape.add(at + 0.9, faded(noise(dice, 4, 1200, 5500), 0.8, 3.2), dice.uniform(0.2, 0.3))
    _scatter(dice, tape, 80, 0.5, lambda: bubble(dice.uniform(250, 800), 0.08))
    _scatter(dice, tape, 2, 0.5, lambda: _creak(dice))
    for at in (3.0, 3.5, 3.9, 10.8, 11.3):
        cry = np.concatenate((glide(1100, 1650, 0.06), glide(1650, 1050, 0.28))) * dice.uniform(0.95, 1.05)
        tape.add(at, faded(buzz(cry, 3000), 0.04, 0.2), 0.22)
    return tape.in_room(dice, 0.9, 0.25)


def ambient_crowd(dice: Dice) -> Wave:
    tape = _tape(0.08 * _floor(dice, 150, 1200))
    # Everyone's syllables are sorted by vowel, so that each vowel is filtered once.
    vowels = [Tape(SECONDS, loops=True) for _ in _VOWELS]
    for _ in range(60):
        at, voice, gain = dice.uniform(0, SECONDS), dice.uniform(95, 240), dice.uniform(0.3, 1)
        for syllable in range(dice.integers(6, 16)):
            length, hertz = dice.uniform(0.1, 0.26), voice * dice.uniform(0.9, 1.25) * 0.985**syllable
            sound = faded(buzz(glide(hertz, hertz * dice.uniform(0.85, 1.1), length), 2500), 0.03, 0.07)
            vowels[dice.integers(len(vowels))].add(at, sound, gain)
            at += length
    for spoken, formants in zip(vowels, _VOWELS, strict=True):
        for hertz in formants:
            tape.add(0, band(spoken.wave, hertz * 0.85, hertz * 1.15, 3))
    _scatter(dice, tape, 9, 0.2, lambda: metal(dice, dice.uniform(1800, 3000), 0.25))
    return tape.in_room(dice, 1.0, 0.8)


def ambient_forest(dice: Dice) -> Wave:
    leaves = _floor(dice, 1500, 6000, sway=0.8) * (0.6 + 0.4 * drift(dice, SECONDS, 120))
    tape = _tape(0.16 * leaves + 0.13 * _floor(dice, 100, 700, sway=0.5))
    _scatter(dice, tape, 14, 0.2, lambda: _birdsong(dice))
    for at, hertz in ((6.0, 740), (6.35, 587)):
        tape.add(at, faded(np.sin(phase(glide(hertz, hertz * 0.97, 0.25))), 0.05, 0.12), 0.09)
    return tape.in_room(dice, 1.2, 0.4)


def ambient_machine(dice: Dice) -> Wave:
    throb = 0.75 + 0.25 * np.sin(TURN * 4 * clock(SECONDS))
    tape = _tape(0.4 * _held(dice, 110, 900) * throb + 0.13 * _floor(dice, 150, 1400) * throb)
    tape.add(0, _held(dice, 1760, 1500), 0.025)
    piston, valve = drum(dice, 82, 0.3), metal(dice, 410, 0.18)
    for stroke in range(SECONDS * 2):
        tape.add(stroke / 2, piston, 0.3 if stroke % 2 else 0.45)
        tape.add(stroke / 2 + 0.19, valve, dice.uniform(0.25, 0.4))
    _scatter(dice, tape, 3, 0.35, lambda: struck(noise(dice, 2, 2500, 8000), 0.1))
    return tape.in_room(dice, 0.9, 0.4)


def _creak(dice: Dice) -> Wave:
    """Wood that sticks and slips, ever more slowly."""
    slips = np.diff(buzz(glide(dice.uniform(60, 90), 30, 0.7), 5000))
    wave = band(slips, 450, 1100, 3)
    return faded(wave / float(np.abs(wave).max()), 0.2, 0.3)


def _birdsong(dice: Dice) -> Wave:
    song = Tape(1.8)
    hertz, slide, length = dice.uniform(2400, 4300), dice.uniform(0.65, 1.45), dice.uniform(0.05, 0.14)
    for chirp in range(dice.integers(3, 9)):
        start = hertz * dice.uniform(0.94, 1.06)
        song.add(chirp * length * 1.5, faded(np.sin(phase(glide(start, start * slide, length))), 0.015, 0.03))
    return song.wave
