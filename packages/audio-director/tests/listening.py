"""Pure tones to play, wire commands to play them with, and ears to measure the result."""

import json
import shutil

import numpy as np
import pytest
import soundfile

from ai_rpg_engine.soundpack_core import SoundRegistry, load_sound_pack

RATE = 44100
AMPLITUDE = 0.2
TONES = {
    "stem": 100,
    "other_stem": 160,
    "bed": 220,
    "other_bed": 280,
    "blow": 340,
    "sting": 400,
    "marta": 460,
    "oren": 520,
    "hiss_bed": 16000,  # Above anything in real speech.
}
PRIORITIES = {"voice": 100, "sfx": 75, "music": 50, "ambient": 25}

needs_espeak = pytest.mark.skipif(shutil.which("espeak-ng") is None, reason="needs espeak-ng on PATH")


def tone(hertz, seconds):
    return (AMPLITUDE * np.sin(2 * np.pi * hertz * np.arange(round(seconds * RATE)) / RATE)).astype(np.float32)


def pack_of(folder, **sounds):
    """A registry with one entry for each list of variants. Names that end in `stem` or `bed` loop."""
    entries = []
    for name, variants in sounds.items():
        files = [f"{name}-{number}.wav" for number in range(len(variants))]
        for file, samples in zip(files, variants, strict=True):
            soundfile.write(folder / file, samples, RATE, subtype="FLOAT")
        domain = {"stem": "music", "bed": "ambient"}.get(name.split("_")[-1], "sfx")
        length = "oneshot" if domain == "sfx" else "long-loop"
        entry = {"id": name, "domain": domain, "durationClass": length, "variants": files, "source": "file"}
        entries.append(entry | {"intensity": "low", "tags": [], "mood": [], "cooldownMs": 0})
    (folder / "manifest.json").write_text(json.dumps({"name": "tones", "version": "1", "entries": entries}))
    return SoundRegistry(load_sound_pack(folder))


def tone_pack(folder):
    return pack_of(folder, **{name: [tone(hertz, 1 if name == "sting" else 0.5)] for name, hertz in TONES.items()})


class Hummer:
    """A voice that hums the speaker's own tone for half a second a word, and knows only Marta and Oren."""

    def speak(self, line):
        return tone(TONES[line.speaker.removeprefix("voice.")], 0.5 * len(line.text.split()))


def felt(*commands):
    return {"audio": list(commands)}


def command(domain, action, name, timing=0, **params):
    return {
        "domain": domain,
        "action": action,
        "resourceId": name,
        "priority": PRIORITIES[domain],
        "timing": timing,
        "params": params,
    }


def duck(domain, to, priority=PRIORITIES["sfx"], timing=0, **params):
    return command(domain, "duck", "__all__", timing, duckLevel=to, fadeMs=100, **params) | {"priority": priority}


def line(speaker, text):
    return command("voice", "play", f"voice.{speaker}", text=text, emotion="neutral", speed=1, entityId=speaker)


def level(samples, name, at):
    """How loud one tone is in the 100 ms around `at`, where 1 is as loud as its file."""
    piece = samples[round((at - 0.05) * RATE) :][: RATE // 10]
    window = np.hanning(RATE // 10)
    probe = np.exp(2j * np.pi * TONES[name] * np.arange(RATE // 10) / RATE)
    return float(2 * abs(np.sum(piece * window * probe)) / window.sum() / AMPLITUDE)


def roughness(samples):
    """The sharpest change of slope. A click is a jump, which no low tone makes."""
    return float(np.abs(np.diff(samples, 2)).max())
