"""The shape of a sound pack's manifest."""

import re
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, PrivateAttr
from pydantic.alias_generators import to_camel

Domain: TypeAlias = Literal["sfx", "ambient", "music", "voice"]
Intensity: TypeAlias = Literal["low", "medium", "high"]
Timing: TypeAlias = Literal["immediate", "with-text", "after-text"]
Role: TypeAlias = Literal["effect", "sting", "stem", "bed"]


class SoundPackError(ValueError):
    """Everything that is wrong, one sentence for each fault."""

    def __init__(self, *problems: str, code: str = "SOUND_PACK_INVALID") -> None:
        self.code = code
        # A stranger's pack must not be able to steer the terminal that reports on it.
        self.problems = tuple(
            "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in problem)
            for problem in problems
        )
        super().__init__(*self.problems)

    def __str__(self) -> str:
        return "\n".join(self.problems)


def _file_name(sound_id: str) -> str:
    if not sound_id.isprintable() or re.search(r'[/\\:*?"<>|]|^\.', sound_id):
        raise ValueError('An id becomes a file name, so it cannot start with a dot or hold / \\ : * ? " < > |')
    return sound_id


_Words: TypeAlias = Annotated[
    tuple[str, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]


class _Part(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        coerce_numbers_to_str=True,
        str_strip_whitespace=True,
        allow_inf_nan=False,
        frozen=True,
        defer_build=True,
    )


class SoundEntry(_Part):
    """One sound. An entry that replaces another keeps whatever it leaves out, apart from the audio."""

    id: Annotated[str, Field(min_length=1, max_length=100), AfterValidator(_file_name)]
    domain: Domain = "sfx"
    intensity: Intensity = "medium"
    tags: _Words = ()
    mood: _Words = ()
    duration_class: Literal["oneshot", "short-loop", "long-loop"] | None = None
    cooldown_ms: Annotated[float, Field(ge=0)] = 0
    variants: _Words = ()
    source: Literal["file", "procedural", "voice-soundboard"] = "file"
    voice_soundboard_effect: str | None = None
    hashes: dict[str, str] | None = None

    @property
    def loops(self) -> bool:
        if self.duration_class is None:
            return self.domain in ("music", "ambient")
        return self.duration_class != "oneshot"

    @property
    def role(self) -> Role:
        if self.domain == "music":
            return "stem" if self.loops else "sting"
        return "bed" if self.domain == "ambient" and self.loops else "effect"


class CueRule(_Part):
    """What a cue sounds like. Whatever is left out stays as it was."""

    effect_id: str | None = None
    timing: Timing | None = None
    intensity: Annotated[float, Field(ge=0, le=1)] | None = None
    stem: str | None = None
    bed: str | None = None


_Rule: TypeAlias = Annotated[
    CueRule, BeforeValidator(lambda value: {"effectId": value} if isinstance(value, str) else value)
]


class SoundPack(_Part):
    name: Annotated[str, Field(min_length=1)]
    version: str = "1.0.0"
    description: str | None = None
    author: str | None = None
    entries: tuple[SoundEntry, ...]
    cues: dict[str, _Rule] = {}
    stings: dict[str, str] = {}
    tones: dict[str, _Words] = {}
    # Private, so that no manifest can say where its own folder is.
    _folder: Path | None = PrivateAttr(None)

    @property
    def folder(self) -> Path:
        """Where its files are. For a pack made in code, that is the working directory."""
        return self._folder or Path.cwd()
