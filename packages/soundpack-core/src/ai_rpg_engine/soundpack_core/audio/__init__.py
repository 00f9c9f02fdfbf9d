"""The samples behind a registry's sounds. Needs the `audio` extra."""

try:
    from .bank import SoundBank
    from .signals import SAMPLE_RATE
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"Audio needs {error.name}. Install it with: pip install 'ai-rpg-engine-soundpack-core[audio]'", name=error.name
    ) from error

__all__ = ["SAMPLE_RATE", "SoundBank"]
