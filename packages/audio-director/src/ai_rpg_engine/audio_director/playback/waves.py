"""Work done on a whole sound before it is played, well away from the audio thread."""

import numpy as np
from numpy.typing import NDArray

from ai_rpg_engine.soundpack_core.audio import SAMPLE_RATE

Samples = NDArray[np.float32]


def frames_in(milliseconds: float) -> int:
    return round(milliseconds * SAMPLE_RATE / 1000)


def tapered(samples: Samples) -> Samples:
    """Return a copy that starts and ends at zero, however abruptly its file was cut."""
    out = samples.copy()
    attack, release = (min(frames_in(milliseconds), len(out) // 2) for milliseconds in (1, 5))
    out[:attack] *= np.linspace(0, 1, attack)
    out[len(out) - release :] *= np.linspace(1, 0, release)
    return out


def seamless(samples: Samples) -> Samples:
    """Return a loop of the same length whose end meets its start. One that already does is left alone."""
    span = min(frames_in(5), len(samples) // 2)
    if span < 2:
        return samples
    gap = float(samples[0] - samples[-1])
    usual_step = max(np.abs(np.diff(samples[:span])).max(), np.abs(np.diff(samples[-span:])).max())
    if abs(gap) <= 2 * usual_step:
        return samples
    out = samples.copy()
    out[-span:] += np.linspace(0, gap, span)
    return out


def resampled(samples: Samples, rate: float) -> Samples:
    """Convert from `rate` to the mixer's. Going by the spectrum adds none of the hiss that interpolation would."""
    length = round(len(samples) * SAMPLE_RATE / rate)
    return np.fft.irfft(np.fft.rfft(samples, norm="forward"), length, norm="forward").astype(np.float32)
