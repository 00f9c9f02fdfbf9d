"""Choices that look random, yet are the same on every host and never touch the simulation's dice."""

import struct
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def hash_roll(text: str) -> float:
    """A number from 0 up to 1: 32-bit FNV-1a over UTF-16 code units, which a JavaScript host can repeat."""
    value = 2166136261
    for (unit,) in struct.iter_unpack("<H", text.encode("utf-16-le", "surrogatepass")):
        value = (value ^ unit) * 16777619 & 0xFFFFFFFF
    return value / 2**32


def pick(choices: Sequence[T], roll: float) -> T | None:
    if not choices:
        return None
    return choices[min(int(min(1.0, max(0.0, roll)) * len(choices)), len(choices) - 1)]
