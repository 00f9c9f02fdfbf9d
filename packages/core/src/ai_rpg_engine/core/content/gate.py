"""A pack's manifest, and the checks that it must pass."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import msgspec

from ..values.digest import content_text
from .findings import Findings
from .intake import Advisory, WorldError
from .manuscript import Manuscript
from .packs import Pack
from .references import is_id

Version: TypeAlias = tuple[int, ...]

# Packs made for any of the original engine's lines from 2.0 to 4.x play here.
_OLDEST, _TOO_NEW = (2, 0, 0), (5, 0, 0)
_COMPARATOR = r"(>=|<=|[><=^~]?)((?:[0-9]{1,9}|[xX*])(?:\.(?:[0-9]{1,9}|[xX*])){0,2})"
# Each release of World Forge hashed the keys of the one before, and these.
_HASHED_KEYS = (
    "entities zones dialogues quests abilities statuses verbs itemUseEffects districts placements encounterAnchors "
    "hazardDefinitions",
    "lootTables craftingStations marketNodes",
    "items factionPresences pressureHotspots connections itemPlacements spawnPoints buildings hubs strongholds "
    "landmarks strata stratumLinks transitions",
)
_CHECKS = {"engineVersion": "gate.engine-version", "modules": "gate.module-ids", "contentHash": "gate.content-hash"}


@dataclass(frozen=True, eq=False, repr=False)
class Manifest:
    manuscript: Manuscript
    data: Mapping[str, Any]

    @property
    def id(self) -> str | None:
        given = self.data.get("id")
        return given if isinstance(given, str) and is_id(given) else None

    @property
    def title(self) -> str | None:
        given = self.data.get("title")
        return given if isinstance(given, str) else None

    @property
    def modules(self) -> tuple[str, ...]:
        given = self.data.get("modules")
        return tuple(name for name in given if isinstance(name, str)) if isinstance(given, list) else ()


def pass_gate(pack: Pack, manifest: Manifest) -> list[Advisory]:
    """Raise `WorldError` with every check that fails, or say which were skipped."""
    given, findings = manifest.data, Findings(manifest.manuscript)

    def fail(key: str, message: str, hint: str) -> None:
        findings.fault((key,), _CHECKS[key], message, hint)

    notes = [
        Advisory(_CHECKS[key], f"The manifest has no {key}, so that check is skipped.")
        for key in ("modules", "contentHash")
        if key not in given
    ]
    wanted = given.get("engineVersion")
    spans = _spans(wanted) if isinstance(wanted, str) else None
    example = 'Give a range such as ">=3.8.0 <5.0.0".'
    if spans is None:
        said = "This is missing." if wanted is None else f"{wanted!r:.80} is not a range of versions."
        fail("engineVersion", said, example)
    elif not any(low < high for low, high in spans):
        fail("engineVersion", f"{wanted!r:.80} admits no version from 2.0 to 4.x, whose packs play here.", example)
    elif re.fullmatch(r"\d+\.\d+\.\d+", str(wanted).strip()):
        notes.append(Advisory(_CHECKS["engineVersion"], f"{wanted!r} is one exact version, where a range is usual."))
    if given.get("modules", []) != list(manifest.modules):
        fail("modules", "This must be a list of module ids.", 'Write it as ["traversal-core"], or leave it out.')
    if "contentHash" in given and given["contentHash"] not in _hashes(pack.manuscript.data):
        hint = "Export the pack again. If you changed it on purpose, remove contentHash from the manifest."
        fail("contentHash", "The pack is not the one that this manifest was written for.", hint)
    try:
        findings.refuse_if_faulty()
    except WorldError as refusal:
        # Hosts know a failed check by its path.
        raise WorldError("gate", [msgspec.structs.replace(p, path=p.code) for p in refusal.problems]) from None
    return notes


def _hashes(data: Mapping[str, Any]) -> Iterator[str]:
    # msgspec's text is the right one for most packs, and takes a fiftieth of the time.
    for spell in (msgspec.json.Encoder(order="sorted").encode, content_text):
        hashed: dict[str, Any] = {}
        for keys in _HASHED_KEYS:
            hashed |= {key: data[key] for key in keys.split() if key in data}
            try:
                yield f"sha256:{hashlib.sha256(spell(hashed)).hexdigest()}"
            except UnicodeEncodeError:
                break


def _spans(text: str) -> list[tuple[Version, Version]] | None:
    """For each alternative, the first of our versions that it admits and the first after those. None if unparsable."""
    spans = []
    for alternative in text.split("||"):
        comparators = [re.fullmatch(_COMPARATOR, word) for word in alternative.split()]
        if not comparators or None in comparators:
            return None
        lows, highs = zip((_OLDEST, _TOO_NEW), *(_span(*found.groups()) for found in comparators if found), strict=True)
        spans.append((max(lows), min(highs)))
    return spans


def _span(operator: str, version: str) -> tuple[Version, Version]:
    parts = [int(part) for part in re.split("[xX*]", version)[0].split(".") if part]
    exact = (*parts, 0, 0, 0)[:3]

    def after(length: int) -> Version:
        return (*exact[: length - 1], exact[length - 1] + 1, 0, 0)[:3] if length else _TOO_NEW

    match operator:
        case ">=" | ">":
            return exact if operator == ">=" else after(3), _TOO_NEW
        case "<" | "<=":
            return _OLDEST, exact if operator == "<" else after(3)
        case "^" if len(parts) == 3:
            return exact, after(next((length for length, part in enumerate(parts, 1) if part), 3))
        case "~" if len(parts) == 3:
            return exact, after(2)
    return exact, after(len(parts))
