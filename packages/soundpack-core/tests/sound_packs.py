"""Small sound packs on disk."""

import json

import numpy as np
import soundfile


def write_tone(path, hertz=440, rate=44100, channels=1, seconds=0.5):
    path.parent.mkdir(parents=True, exist_ok=True)
    wave = 0.5 * np.cos(2 * np.pi * hertz * np.arange(round(rate * seconds)) / rate)
    soundfile.write(path, np.tile(wave[:, None], channels), rate)


def write_pack(folder, /, *entries, **keys):
    """A pack in which `tone.wav` exists."""
    write_tone(folder / "tone.wav")
    (folder / "manifest.json").write_text(json.dumps({"entries": entries, **keys}))
    return folder


def entry(sound_id, *variants, **keys):
    return {"id": sound_id, "variants": variants or ["tone.wav"], **keys}


def pitch_of(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * 44100 / len(samples)
