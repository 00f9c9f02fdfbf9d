"""Changes of level that cannot click: ramps, and the limiter."""

import numpy as np

from .waves import Samples, frames_in

# The mix is made in blocks of this size whatever the listener asks for, so the samples never depend on how they are
# read. It is 10 ms, and stays under the 500 elements above which numpy gives up the GIL: while the game is busy,
# each array operation would otherwise wait 5 ms to get it back.
BLOCK = 441
SHORTEST_FADE = frames_in(10)
CEILING = 0.95

_COUNT = np.arange(BLOCK, dtype=np.float32)
_RECOVERY_PER_BLOCK = 0.02


class Ramp:
    """A level that moves to its target in a straight line, and then stays there."""

    def __init__(self, level: float) -> None:
        self.target = level
        self.arrival = 0
        self._slope = 0.0

    def at(self, frame: int) -> float:
        return self.target - self._slope * max(0, self.arrival - frame)

    def move(self, target: float, *, frame: int, fade: int) -> None:
        fade = max(fade, SHORTEST_FADE)
        self._slope = (target - self.at(frame)) / fade
        self.target, self.arrival = target, frame + fade

    def over(self, frame: int, frames: int) -> Samples | float:
        """Return the levels of up to a block of frames: one number, when they are all the same."""
        if frame >= self.arrival:
            return self.target
        levels: Samples = _COUNT[:frames] * self._slope
        levels += self.at(frame)
        if frame + frames > self.arrival:
            levels[self.arrival - frame :] = self.target
        return levels


class Limiter:
    """Keeps the mix under the ceiling by turning it down just before a peak, and slowly back up after it.

    It holds one block back to see peaks coming. A mix that never reaches the ceiling passes unchanged.
    """

    def __init__(self, first: Samples) -> None:
        self._held = first
        self._allowed = self._gain = _gain_allowed(first)

    def exchange(self, block: Samples) -> Samples:
        """Take the next block, and return the one before it."""
        allowed = _gain_allowed(block)
        # The gain at each end of a block is safe for all of it, so the straight line between them is too.
        gain = min(self._allowed, allowed, self._gain + _RECOVERY_PER_BLOCK)
        out = self._held
        if min(gain, self._gain) < 1:
            out *= self._gain + _COUNT * ((gain - self._gain) / BLOCK)
        self._held, self._allowed, self._gain = block, allowed, gain
        return out


def _gain_allowed(block: Samples) -> float:
    return CEILING / max(CEILING, float(np.abs(block).max()))
