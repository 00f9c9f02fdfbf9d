"""What plays when: the `felt` payload. `playback`, which needs the extra of that name, turns it into sound."""

from .director import PRIORITIES, TICK_MS, AudioCommand, Director, Felt, sounds_of

__all__ = ["PRIORITIES", "TICK_MS", "AudioCommand", "Director", "Felt", "sounds_of"]
