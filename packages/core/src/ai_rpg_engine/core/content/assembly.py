"""Puts a world together from a pack, alone or laid over another world."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..values.frozen import FrozenMap
from .cast import HERO, choose_hero, find_homes, settle_dialogues, settle_people
from .draft import Draft
from .findings import Findings
from .guesses import name_from, words
from .intake import NO_NOTES
from .manuscript import EXPORT_FILE
from .packs import Pack
from .props import settle_items
from .references import References
from .schema.growth import BuildCatalog
from .schema.pack import About, ContentPack
from .schema.people import Ruleset
from .ways import link_zones
from .world import Source, World

# A game has one hero and one set of rules, and with a base world they are the base's.
_SESSION_KEYS = ("start", "spawnPoints", "playerTemplate", "ruleset", "buildCatalog", "archetypes", "backgrounds")


def assemble(pack: Pack, base: World | None, findings: Findings, source: Source | None) -> World:
    """Raises `WorldError` with all the faults in `findings`, and any more that show up here."""
    references = References(pack, base, findings)
    content = references.resolve()
    if not base and pack.data.get("zones", []) == [] and ("zones",) not in pack.survey.misspelt:
        hint = "Add one, such as zones: [{id: hall, name: The Hall}]."
        findings.fault(("zones",), "pack.no_zones", "A world needs at least one zone.", hint)
    draft = Draft(pack, content, base, findings)
    homes = find_homes(draft)
    choose_hero(draft)
    sound_packs = _sound_packs(draft)
    for _, name, at in pack.survey.mentions:
        if name == draft.hero_id and ("enemyIds" in at or "spawnEntityIds" in at):
            findings.fault(at, "pack.unknown_entity", "This is the hero.", "Name an enemy.")
    findings.refuse_if_faulty()

    draft.entrance = _entrance(draft, homes)
    link_zones(draft)
    settle_people(draft, homes, references.factions)
    settle_dialogues(draft)
    settle_items(draft, references.granted)
    _settle_dangers(draft)
    own = _kept_from(base, draft) if base else _identity(draft)
    return World(
        **(draft.tables() | own),
        source=source,
        intake=(base.intake if base else NO_NOTES).plus((*pack.notes, *findings.notes())),
        hero_id=draft.hero_id,
        hero=draft.hero,
        guessed_items=draft.guessed_items,
        sound_packs=(*(base.sound_packs if base else ()), *sound_packs),
        sound_cues=FrozenMap({**(base.sound_cues if base else {}), **(content.sounds.cues if content.sounds else {})}),
    )


def _identity(draft: Draft) -> dict[str, Any]:
    content, path = draft.content, draft.pack.path
    about = content.meta or About.model_construct()
    name = "" if path is None else path.absolute().parent.name if path.name == EXPORT_FILE else path.resolve().stem
    world_id = about.id or "-".join(words(name.encode("ascii", "ignore").decode())) or "world"
    return {
        "id": world_id,
        "title": about.name or name_from(world_id),
        "description": about.description or about.tagline or "",
        "wanted_modules": (),
        "start": draft.entrance,
        "ruleset": content.ruleset or Ruleset.model_construct(),
        "build_catalog": _catalog(content),
    }


def _catalog(content: ContentPack) -> BuildCatalog | None:
    if not content.archetypes and not content.backgrounds:
        return content.build_catalog
    catalog = content.build_catalog or BuildCatalog.model_construct()
    both = {key: (*getattr(content, key), *getattr(catalog, key)) for key in ("archetypes", "backgrounds")}
    return catalog.model_copy(update={key: tuple({p.id: p for p in picks}.values()) for key, picks in both.items()})


def _kept_from(base: World, draft: Draft) -> dict[str, Any]:
    for key in _SESSION_KEYS:
        if draft.pack.data.get(key):
            draft.findings.drop((key,), "session-scoped", "The base world decides this. Play the pack alone to use it.")
    # A zone is in one district, so the base's give up those that the pack's claim.
    owners = {zone_id: district.id for district in draft.content.districts for zone_id in district.zone_ids}
    for district_id, district in draft.districts.items():
        kept = tuple(zone_id for zone_id in district.zone_ids if owners.get(zone_id, district_id) == district_id)
        draft.districts[district_id] = district.model_copy(update={"zone_ids": kept})
    return {name: getattr(base, name) for name in ("id", "title", "description", "wanted_modules")}


def _entrance(draft: Draft, homes: Mapping[str, str]) -> str:
    content = draft.content
    wanted = content.player_template.spawn_point_id if content.player_template else None
    points = sorted(content.spawn_points, key=lambda point: (point.id != wanted, not point.is_default))
    players = [homes[person.id] for person in content.entities if person.type == HERO and person.id in homes]
    if given := content.start or next(iter(players or [point.zone_id for point in points]), None):
        return given
    first = draft.base.start if draft.base and not content.zones else content.zones[0].id
    if draft.pack.exported and not draft.base:
        draft.findings.advise(
            ("spawnPoints",), f"The pack names no start, so play begins in its first zone, {first!r}."
        )
    return first


def _settle_dangers(draft: Draft) -> None:
    content, findings = draft.content, draft.findings
    used = {hazard_id for zone in draft.zones.values() for hazard_id in zone.hazard_refs}
    for number, hazard in enumerate(content.hazard_definitions):
        if not draft.hazards[hazard.id].name:
            draft.hazards[hazard.id] = hazard.model_copy(update={"name": name_from(hazard.id)})
        if hazard.id not in used:
            findings.drop(("hazardDefinitions", number), "no-runtime-field", "No zone names this in its hazardRefs.")
    empty = [
        (n, anchor) for n, anchor in enumerate(content.encounter_anchors) if not draft.anchors[anchor.id].enemy_ids
    ]
    people = [draft.blueprints[person.id] for person in content.entities if empty and person.type == "enemy"]
    foes = [person for person in people if not {"boss", "role:boss"}.intersection(person.tags)]
    locals_ = {foe.zone_id: foe for foe in reversed(foes)}
    for number, anchor in empty:
        at = ("encounterAnchors", number, "enemyIds")
        if foes:
            foe = locals_.get(anchor.zone_id, foes[0])
            draft.anchors[anchor.id] = anchor.model_copy(update={"enemy_ids": (foe.id,)})
            findings.advise(at, f"This encounter names no enemy, so it borrows {foe.id!r}.")
        else:
            del draft.anchors[anchor.id]
            findings.drop(
                at, "needs-module-vocabulary", "This encounter names no enemy, and the pack has none to lend."
            )


def _sound_packs(draft: Draft) -> list[Path]:
    sounds, folder = draft.content.sounds, draft.pack.manuscript.folder
    if not sounds or not sounds.pack:
        return []
    try:
        home = (folder or Path()).resolve()
        path = (home / sounds.pack).resolve()
        fault = "" if path.exists() else "does not exist"
        fault = fault if path.is_relative_to(home) else "lies outside the world's folder"
    except (OSError, RuntimeError):
        fault = "cannot be followed"
    if fault:
        hint = "Put the sound pack inside the world's folder, and give its path from there."
        draft.findings.fault(("sounds", "pack"), "pack.bad_path", f"{sounds.pack!r} {fault}.", hint)
        return []
    return [path]
