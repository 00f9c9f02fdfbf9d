"""Plays `felt` payloads: through the speakers, or offline into samples and WAV files."""

try:
    import numpy as _numpy  # noqa: F401
    import soundfile as _soundfile  # noqa: F401
except ModuleNotFoundError as missing:
    raise ModuleNotFoundError(
        f"Playing sound needs {missing.name}. Run: pip install 'ai-rpg-engine-audio-director[playback]'",
        name=missing.name,
    ) from missing

from .mixer import Mixer
from .recorder import Recorder
from .speakers import Speakers
from .voices import EspeakVoice, Line, PiperVoice, Voice, VoiceError, open_voice

__all__ = ["EspeakVoice", "Line", "Mixer", "PiperVoice", "Recorder", "Speakers", "Voice", "VoiceError", "open_voice"]
