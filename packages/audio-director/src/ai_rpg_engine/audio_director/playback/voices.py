"""Spoken lines. A speaker's voice follows from their name alone, so it is the same in every game and on every run."""

import hashlib
import io
import os
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeVar

import numpy as np
import soundfile

from .waves import Samples, resampled

_T = TypeVar("_T")

_SILENCE: Samples = np.empty(0, np.float32)
_LOUDNESS, _PEAK = 0.14, 0.9

_ESPEAK_ACCENTS = ("en", "en-us", "en-gb-scotland", "en-gb-x-rp", "en-gb-x-gbclan")
_ESPEAK_VARIANTS = ("m1", "m2", "m3", "m4", "m5", "m6", "m7", "f1", "f2", "f3", "f4", "f5")
_ESPEAK_PITCHES = range(35, 66, 5)
_ESPEAK_WORDS_PER_MINUTE = 165

_PIPER_REPOSITORY = "rhasspy/piper-voices"
_PIPER_VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
_PIPER_SEMITONES = (-2.4, -1.6, -0.8, 0.0, 0.8, 1.6, 2.4)


class VoiceError(Exception):
    """A voice is not available, or could not say a line."""


@dataclass(frozen=True)
class Line:
    text: str
    speaker: str = "voice.narrator"
    emotion: str = "neutral"
    speed: float = 1.0


class Voice(Protocol):
    def speak(self, line: Line) -> Samples:
        """Return the line as mono float32 samples at 44.1 kHz. It may take its time; calls never overlap."""


def open_voice(kind: str) -> Voice:
    """Return the `espeak` or the `neural` voice, or raise a VoiceError that says how to get it."""
    if kind == "espeak":
        return EspeakVoice()
    if kind == "neural":
        return PiperVoice()
    raise VoiceError(f"There is no {kind!r} voice. Choose 'espeak' or 'neural'.")


class EspeakVoice:
    """Quick, small and robotic: the espeak-ng program. Speakers differ in accent, timbre and pitch."""

    def __init__(self) -> None:
        program = shutil.which("espeak-ng")
        if program is None:
            raise VoiceError(
                "Speech needs espeak-ng on PATH. Install it (apt install espeak-ng, or brew install espeak-ng)."
            )
        self._program = program

    def speak(self, line: Line) -> Samples:
        if not (text := _plain(line.text)):
            return _SILENCE
        voice = f"{_trait(line, 'accent', _ESPEAK_ACCENTS)}+{_trait(line, 'variant', _ESPEAK_VARIANTS)}"
        pitch = _trait(line, "pitch", _ESPEAK_PITCHES)
        pace = round(_ESPEAK_WORDS_PER_MINUTE * _speed(line))
        # -b 1 is UTF-8 input; -z leaves out the pause after the last word.
        options = ["-v", voice, "-p", str(pitch), "-s", str(pace), "-b", "1", "-z", "--stdin", "--stdout"]
        try:
            done = subprocess.run(
                [self._program, *options], input=text.encode(), capture_output=True, timeout=60, check=False
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            raise VoiceError(f"espeak-ng did not run: {error}") from error
        if done.returncode:
            raise VoiceError(f"espeak-ng failed: {done.stderr.decode(errors='replace').strip()}")
        return _finished(*soundfile.read(io.BytesIO(done.stdout), dtype="float32"))


class PiperVoice:
    """Natural speech from Piper models. Speakers differ in model and pitch.

    Each of `models` is the name of a voice in rhasspy/piper-voices, downloaded once, or the path of an `.onnx` file.
    """

    def __init__(self, models: Sequence[str | os.PathLike[str]] = _PIPER_VOICES) -> None:
        if not models:
            raise VoiceError(f"Name at least one Piper voice, such as {_PIPER_VOICES[0]}.")
        # All are loaded now: loading holds the GIL for long enough to interrupt sound that is playing.
        self._models = [_load_piper(os.fspath(model)) for model in models]

    def speak(self, line: Line) -> Samples:
        from piper import SynthesisConfig

        model = _trait(line, "model", self._models)
        # Playing faster raises the pitch, so the model speaks slower by as much.
        pitch = 2 ** (_trait(line, "pitch", _PIPER_SEMITONES) / 12)
        config = SynthesisConfig(
            speaker_id=_trait(line, "speaker", range(model.config.num_speakers)),
            length_scale=model.config.length_scale * pitch / _speed(line),
        )
        # Some versions of Piper hum when they are given nothing to say.
        chunks = model.synthesize(text, config) if (text := _plain(line.text).strip()) else ()
        sentences = [chunk.audio_float_array for chunk in chunks]
        return _finished(np.concatenate([_SILENCE, *sentences]), model.config.sample_rate * pitch)


def _load_piper(model: str) -> Any:
    try:
        import piper
        from huggingface_hub import hf_hub_download
    except ImportError as error:
        raise VoiceError(
            "The neural voice needs piper-tts, which is under the GPL. Run: pip install 'ai-rpg-engine[neural]'"
        ) from error
    try:
        if model.endswith(".onnx"):
            return piper.PiperVoice.load(Path(model).expanduser())
        locale, name, quality = model.split("-")
        path = f"{locale.partition('_')[0]}/{locale}/{name}/{quality}/{model}.onnx"
        config = hf_hub_download(_PIPER_REPOSITORY, f"{path}.json")
        return piper.PiperVoice.load(hf_hub_download(_PIPER_REPOSITORY, path), config)
    except Exception as error:  # The hub, its HTTP client and onnxruntime share no narrower class.
        raise VoiceError(
            f"Cannot load the Piper voice {model!r}: {error}\n"
            f"Give a name such as {_PIPER_VOICES[0]}, which needs the network once, or the path of an .onnx file."
        ) from error


def _trait(line: Line, trait: str, choices: Sequence[_T]) -> _T:
    digest = hashlib.sha256(f"{trait} {line.speaker!a}".encode()).digest()
    return choices[int.from_bytes(digest) % len(choices)]


def _speed(line: Line) -> float:
    return min(2.0, max(0.5, line.speed))


def _plain(text: str) -> str:
    """Both engines read [[this]] as phonemes, and espeak-ng takes a control character as the start of a command."""
    text = text.replace("\N{SOFT HYPHEN}", "").replace("[", "(").replace("]", ")")
    return "".join(letter if letter.isprintable() else " " for letter in text).strip()


def _finished(samples: Samples, rate: float) -> Samples:
    """Bring every speaker to one sample rate and one loudness."""
    if not samples.any():
        return _SILENCE
    samples = resampled(samples, rate)
    samples *= min(_LOUDNESS / samples.std(), _PEAK / np.abs(samples).max())
    return samples
