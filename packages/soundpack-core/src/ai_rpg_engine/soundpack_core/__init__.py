"""Which sounds exist, and which one a cue or a place asks for. The samples themselves are in `.audio`."""

from .core_pack import CORE_SOUND_PACK
from .loading import load_sound_pack
from .manifest import SoundEntry, SoundPack, SoundPackError
from .registry import SoundCue, SoundRegistry, Soundscape
from .rolls import hash_roll

__all__ = [
    "CORE_SOUND_PACK",
    "SoundCue",
    "SoundEntry",
    "SoundPack",
    "SoundPackError",
    "SoundRegistry",
    "Soundscape",
    "hash_roll",
    "load_sound_pack",
]
