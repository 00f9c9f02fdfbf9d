"""The built-in pack with others laid over it, and the answers to "what does this sound like?"."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict, Unpack

from .core_pack import CORE_SOUND_PACK, DEFAULT_BED, DEFAULT_STEM, FIGHT_STEM
from .loading import locate, suggestion
from .manifest import Domain, Intensity, Role, SoundEntry, SoundPack, SoundPackError, Timing
from .rolls import hash_roll, pick

Via: TypeAlias = Literal["exact", "namespace", "fallback"]

# Nearly every zone has one of these, so any other tag says more about how it sounds.
_BROAD_TAGS = frozenset({"interior", "indoor", "indoors", "inside", "exterior", "outdoor", "outdoors", "outside"})
_RULE_KEYS: Mapping[Role, str] = {"effect": "effect_id", "stem": "stem", "bed": "bed"}
_NEEDS: Mapping[Role, str] = {
    "effect": "an effect",
    "sting": "a sting (one-shot music)",
    "stem": "a stem (looping music)",
    "bed": "a bed (looping ambience)",
}


class SoundCue(NamedTuple):
    effect_id: str
    timing: Timing
    intensity: float
    via: Via


class Soundscape(NamedTuple):
    stem: str
    bed: str


class Criteria(TypedDict, total=False):
    intensity: Intensity | None
    tags: Iterable[str]
    mood: Iterable[str]


class SoundRegistry:
    """Later packs replace sounds by id. `cues` maps a cue to a sound, over all the packs.

    Raises `SoundPackError` if any cue names a sound that is missing or of the wrong kind.
    """

    def __init__(self, *packs: SoundPack, cues: Mapping[str, str] | None = None) -> None:
        self._packs = (CORE_SOUND_PACK, *packs)
        self._entries: dict[str, SoundEntry] = {}
        self._layer: dict[str, int] = {}
        self._rules: dict[str, dict[str, Any]] = {}
        self._stings: dict[str, str] = {}
        self._tones: dict[str, tuple[str, ...]] = {}
        for layer, pack in enumerate(self._packs):
            self._add(pack, layer)
        for cue, sound_id in (cues or {}).items():
            self._override(cue, sound_id)
        if (packs or cues) and (problems := list(self._problems())):
            raise SoundPackError(*problems)
        fights = [entry.id for entry in self._with_role("stem") if "combat" in entry.tags]
        self.fight_stem: str = max(fights, key=self._layer.__getitem__, default=FIGHT_STEM)

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(self._entries)

    def get(self, sound_id: str) -> SoundEntry | None:
        return self._entries.get(sound_id)

    def require(self, sound_id: str) -> SoundEntry:
        """Like `get`, but a missing sound raises `SoundPackError`."""
        if sound_id not in self._entries:
            problem = f"There is no sound {sound_id!r:.100}.{suggestion(sound_id, self._entries)}"
            raise SoundPackError(problem, code="SOUND_UNKNOWN")
        return self._entries[sound_id]

    def query(
        self,
        *,
        domain: Domain | None = None,
        intensity: Intensity | None = None,
        tags: Iterable[str] = (),
        mood: Iterable[str] = (),
    ) -> list[SoundEntry]:
        """Entries that meet every criterion, in load order. Of `tags` or `mood`, one shared value is enough."""
        any_tag, any_mood = ({words} if isinstance(words, str) else set(words) for words in (tags, mood))
        return [
            entry
            for entry in self._entries.values()
            if domain in (None, entry.domain)
            and intensity in (None, entry.intensity)
            and (not any_tag or any_tag.intersection(entry.tags))
            and (not any_mood or any_mood.intersection(entry.mood))
        ]

    def pick_variant(self, sound_id: str, roll: float = 0.0) -> str | None:
        entry = self.get(sound_id)
        return pick(entry.variants, roll) if entry else None

    def pick_music_stem(self, roll: float = 0.0, **criteria: Unpack[Criteria]) -> SoundEntry | None:
        return pick(self._with_role("stem", **criteria), roll)

    def pick_ambient_bed(self, roll: float = 0.0, **criteria: Unpack[Criteria]) -> SoundEntry | None:
        return pick(self._with_role("bed", **criteria), roll)

    def pick_music_sting(self, roll: float = 0.0, **criteria: Unpack[Criteria]) -> SoundEntry | None:
        return pick(self._with_role("sting", **criteria), roll)

    def path_of(self, sound_id: str, variant: str) -> Path:
        """Checked each time, since a file may have become a link after its pack was loaded."""
        try:
            return locate(self._packs[self._layer[sound_id]].folder, variant)
        except ValueError as error:
            raise SoundPackError(f"Sound {sound_id!r}: {error}", code="SOUND_UNREADABLE") from error

    def resolve_cue(self, cue: str) -> SoundCue:
        """Always answers: by the whole cue, by its namespace, or with the fallback."""
        rule, via = self._rule(cue)
        return SoundCue(rule["effect_id"], rule["timing"], rule["intensity"], via)

    def resolve_sting(self, cue: str) -> str | None:
        return self._stings.get(cue)

    def resolve_scene(self, cue: str) -> Soundscape | None:
        """The loops that a cue brings with it. None leaves them to the zone."""
        rule, _ = self._rule(cue)
        if "stem" not in rule and "bed" not in rule:
            return None
        return Soundscape(rule.get("stem", DEFAULT_STEM), rule.get("bed", DEFAULT_BED))

    def resolve_zone(self, zone_id: str, tone: str | None = None, tags: Iterable[str] = ()) -> Soundscape:
        """The stem follows the tone before the place; the bed follows the place before the tone."""
        moods = self._tones.get(tone, (tone,)) if tone else ()
        tagged, named = _words(tags), _words([zone_id])

        def mood_fit(entry: SoundEntry) -> tuple[int, ...]:
            fits = [mood in entry.mood for mood in moods]
            # A world's own sound beats a built-in one on any of the tone's moods, not only on the first.
            return (1, self._layer[entry.id], -fits.index(True)) if any(fits) else (0, 0, 0)

        def place_fit(entry: SoundEntry) -> tuple[int, ...]:
            own = {tag.casefold() for tag in entry.tags}
            fit = (len(own & tagged - _BROAD_TAGS) + len(own & named - _BROAD_TAGS), bool(own & tagged))
            return (bool(fit[0]), self._layer[entry.id], *fit) if any(fit) else (0, 0, 0, 0)

        roll = hash_roll(zone_id)
        stems = [entry for entry in self._with_role("stem") if "combat" not in entry.tags]
        return Soundscape(
            _best(stems, lambda entry: mood_fit(entry) + place_fit(entry), roll) or DEFAULT_STEM,
            _best(self._with_role("bed"), lambda entry: place_fit(entry) + mood_fit(entry), roll) or DEFAULT_BED,
        )

    def _with_role(self, role: Role, **criteria: Unpack[Criteria]) -> list[SoundEntry]:
        return sorted((entry for entry in self.query(**criteria) if entry.role == role), key=lambda entry: entry.id)

    def _rule(self, cue: str) -> tuple[dict[str, Any], Via]:
        rule = self._rules["*"]
        via: Via = "fallback"
        namespace, dot, _ = cue.partition(".")
        if dot and (shared := self._rules.get(f"{namespace}.*")):
            rule, via = rule | shared, "namespace"
        if own := self._rules.get(cue):
            rule, via = rule | own, "exact"
        return rule, via

    def _add(self, pack: SoundPack, layer: int) -> None:
        for entry in pack.entries:
            if replaced := self._entries.get(entry.id):
                given = entry.model_fields_set | {"source", "variants"}
                entry = replaced.model_copy(update={field: getattr(entry, field) for field in given})
            self._entries[entry.id], self._layer[entry.id] = entry, layer
        for cue, rule in pack.cues.items():
            self._rules.setdefault(cue, {}).update(
                (key, value) for key, value in vars(rule).items() if value is not None
            )
        self._stings.update(pack.stings)
        self._tones.update(pack.tones)

    def _override(self, cue: str, sound_id: str) -> None:
        """The kind of sound says which part of the cue it replaces."""
        role = entry.role if (entry := self.get(sound_id)) else "effect"
        if role == "sting":
            self._stings[cue] = sound_id
        else:
            self._rules.setdefault(cue, {})[_RULE_KEYS[role]] = sound_id

    def _problems(self) -> Iterator[str]:
        uses: list[tuple[str, str, Role]] = [
            ("A zone with no sound of its own", DEFAULT_STEM, "stem"),
            ("A zone with no sound of its own", DEFAULT_BED, "bed"),
            ("A fight", FIGHT_STEM, "stem"),
        ]
        for cue, sound_id in self._stings.items():
            uses.append((f"The sting of {cue!r}", sound_id, "sting"))
        for cue, rule in self._rules.items():
            uses += [(f"The cue {cue!r}", rule[key], role) for role, key in _RULE_KEYS.items() if key in rule]
            if "*" in cue and not re.fullmatch(r"([^.*]+\.)?\*", cue):
                yield f"The cue {cue!r} can match nothing. A star stands for a whole namespace, as in 'ability.*'."
        for user, sound_id, role in uses:
            if (entry := self.get(sound_id)) is None:
                hint = suggestion(sound_id, self._entries) or " Add it to a pack, or name another."
                yield f"{user} names the sound {sound_id!r}, which no pack has.{hint}"
            elif entry.role != role:
                yield f"{user} needs {_NEEDS[role]}, but {sound_id!r} is {_NEEDS[entry.role]}."


def _words(names: Iterable[str]) -> set[str]:
    """`biome:harbour-stone` is itself, and also a biome, a harbour and a stone."""
    return {word for name in map(str.casefold, names) for word in (name, *re.split(r"[\W_]+", name))}


def _best(entries: list[SoundEntry], fit: Callable[[SoundEntry], tuple[int, ...]], roll: float) -> str | None:
    fits = {entry.id: fit(entry) for entry in entries}
    top = max(fits.values(), default=())
    return pick([sound_id for sound_id in fits if fits[sound_id] == top], roll) if any(top) else None
