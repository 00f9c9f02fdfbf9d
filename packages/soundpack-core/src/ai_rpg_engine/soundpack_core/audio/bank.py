"""Turns a sound's id into samples: decoded from its pack's file, or synthesised and kept on disk."""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import platformdirs
import soundfile
import soxr  # type: ignore[import-untyped]
from numpy.typing import NDArray

from ..core_pack import CORE_SOUND_PACK
from ..manifest import SoundEntry, SoundPackError
from ..registry import SoundRegistry
from ..rolls import pick
from .recipes import synthesise
from .signals import SAMPLE_RATE

Samples = NDArray[np.float32]

MAX_SECONDS = 20 * 60
_BLOCK_FRAMES = 1 << 16
_BUILT_IN = {
    name: entry for entry in CORE_SOUND_PACK.entries for name in (entry.id, entry.voice_soundboard_effect) if name
}


class SoundBank:
    """Any fault raises `SoundPackError`, naming the sound."""

    def __init__(self, registry: SoundRegistry | None = None) -> None:
        self.registry = registry or SoundRegistry()
        self._loaded: dict[tuple[str, str | None], Samples] = {}

    def samples(self, sound_id: str, roll: float = 0.0) -> Samples:
        """Mono at `SAMPLE_RATE`, within -1 to 1. The array is shared, and so read-only. `roll` picks the variant."""
        entry = self.registry.require(sound_id)
        sound = entry if entry.source == "file" else _built_in(entry)
        if sound is None or (variant := pick(sound.variants, roll)) is None:
            problem = f'Sound {sound_id!r} has no audio. Give it "source": "file" and a file in "variants".'
            raise SoundPackError(problem, code="SOUND_UNREADABLE")
        key = (sound_id, variant)
        if key not in self._loaded:
            samples = self._decoded(entry, variant) if entry.source == "file" else _synthesised(sound, variant)
            samples.setflags(write=False)
            self._loaded[key] = samples
        return self._loaded[key]

    def loops(self, sound_id: str) -> bool:
        return self.registry.require(sound_id).loops

    def has_audio(self, sound_id: str) -> bool:
        """False for an entry that leaves its sound to the host."""
        entry = self.registry.require(sound_id)
        return entry.source == "file" or _built_in(entry) is not None

    def check(self) -> None:
        """Decode every variant of every file, and name all that cannot be played."""
        problems: list[str] = []
        for entry in self.registry.query():
            for variant in entry.variants if entry.source == "file" else ():
                try:
                    self._decoded(entry, variant)
                except SoundPackError as error:
                    problems += error.problems
        if problems:
            raise SoundPackError(*problems, code="SOUND_UNREADABLE")

    def export(self, folder: str | os.PathLike[str]) -> list[Path]:
        """Write the first variant of each sound as `<id>.wav`: mono, 16-bit. Nothing is written if one is faulty."""
        self.check()
        target = Path(folder).resolve()
        paths = {name: target / f"{name}.wav" for name in self.registry.ids if self.has_audio(name)}
        files = [
            (entry.id, variant)
            for entry in self.registry.query()
            if entry.source == "file"
            for variant in entry.variants
        ]
        if originals := sorted({self.registry.path_of(*file) for file in files}.intersection(paths.values())):
            problems = (f"{path} is one of the pack's own files. Export to another folder." for path in originals)
            raise SoundPackError(*problems, code="SOUND_EXPORT_FAILED")
        for sound_id, path in paths.items():
            try:
                with _replacing(path) as draft:
                    soundfile.write(draft, self.samples(sound_id), SAMPLE_RATE, "PCM_16")
            except (soundfile.LibsndfileError, OSError) as error:
                problem = f"{path} cannot be written: {_reason(error)}. Export to another folder."
                raise SoundPackError(problem, code="SOUND_EXPORT_FAILED") from error
        return list(paths.values())

    def _decoded(self, entry: SoundEntry, variant: str) -> Samples:
        path = self.registry.path_of(entry.id, variant)
        try:
            return _decode(path, loops=entry.loops)
        except (soundfile.LibsndfileError, OSError, ValueError) as error:
            problem = f"Sound {entry.id!r}: {path} cannot be played: {_reason(error)}. Save it again, or replace it."
            raise SoundPackError(problem, code="SOUND_UNREADABLE") from error


def _reason(error: Exception) -> str:
    return str(getattr(error, "error_string", None) or getattr(error, "strerror", error)).rstrip(".")


def _built_in(entry: SoundEntry) -> SoundEntry | None:
    return _BUILT_IN.get(entry.voice_soundboard_effect or entry.id) or _BUILT_IN.get(entry.id)


def _decode(path: Path, *, loops: bool) -> Samples:
    with soundfile.SoundFile(path) as file:
        rate = file.samplerate
        if file.frames > MAX_SECONDS * rate:
            raise ValueError(f"it is longer than {MAX_SECONDS // 60} minutes")
        # Block by block, so that only the mono mix is ever held whole.
        blocks = []
        while len(block := file.read(_BLOCK_FRAMES, dtype="float32", always_2d=True)):
            blocks.append(block.mean(axis=1))
    if not blocks:
        raise ValueError("it holds no sound")
    samples: Samples = np.concatenate(blocks)
    if not np.isfinite(samples).all():
        raise ValueError("some of its samples are not numbers")
    if rate != SAMPLE_RATE:
        length = max(1, round(len(samples) * SAMPLE_RATE / rate))
        # A second of what lies beyond each end, which for a loop is its other end: otherwise the join would click.
        padded = np.pad(samples, rate, "wrap" if loops else "constant")
        samples = soxr.resample(padded, rate, SAMPLE_RATE)[SAMPLE_RATE : SAMPLE_RATE + length]
    return samples / np.float32(max(1.0, np.abs(samples).max()))


def _synthesised(entry: SoundEntry, variant: str) -> Samples:
    path = platformdirs.user_cache_path("ai-rpg-engine") / "sounds" / _recipe_version() / f"{entry.id}.{variant}.npy"
    # The cache only saves time: one that is damaged, full or read-only must not cost the sound.
    with contextlib.suppress(OSError, ValueError, EOFError):
        cached: Samples = np.load(path)
        return cached
    samples = synthesise(entry, variant)
    with contextlib.suppress(OSError), _replacing(path) as draft:
        np.save(draft, samples)
    return samples


@cache
def _recipe_version() -> str:
    """A digest of the synthesiser's source, so that nobody has to remember to raise a number."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]


@contextlib.contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """Gives a draft to write, which then takes the file's place in one step."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
        draft = Path(scratch, path.name)
        yield draft
        draft.replace(path)
