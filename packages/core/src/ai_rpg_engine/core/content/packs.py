"""A pack that has been read: its definitions, and what is known about how it was written."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .findings import Findings
from .intake import Note
from .manuscript import Manuscript
from .schema.pack import ContentPack
from .shapes import cleaned, shaped
from .survey import Survey

# World Forge always wrote all of these before it wrote `schemaVersion`.
_LEGACY_KEYS = {"entities", "zones", "districts", "dialogues", "items", "progressionTrees"}
_RESISTANCES = ("immune", "resistant", "vulnerable")


@dataclass(frozen=True, eq=False, repr=False)
class Pack:
    """Its records have the right shapes. Its references are checked when it is known what world it joins."""

    manuscript: Manuscript
    data: dict[str, Any]
    content: ContentPack
    survey: Survey
    exported: bool
    notes: tuple[Note, ...] = ()

    @property
    def path(self) -> Path | None:
        return self.manuscript.path

    @property
    def counts(self) -> Mapping[str, int]:
        """The size of each collection that is not empty."""
        keyed = ("entityAi", "ruleProfiles", "factions")
        return {key: len(v) for key, v in self.data.items() if v and (isinstance(v, list) or key in keyed)}


def is_export(data: Mapping[str, Any]) -> bool:
    """Whether World Forge wrote this, in which case its author cannot easily mend it, and we guess."""
    is_legacy = data.keys() >= _LEGACY_KEYS and not {"meta", "start"} & data.keys()
    return is_legacy or "schemaVersion" in data or "_debug" in data


def examine(findings: Findings, *, forgiving: bool = False) -> Pack:
    """Note every fault that a pack has by itself. With any of them, the result is only good for finding more."""
    data = cleaned(findings.manuscript.data, findings)
    exported = is_export(data)
    survey = Survey(data, findings, exported=exported, forgiving=forgiving)
    content = shaped(data, findings, survey.misspelt) or ContentPack.model_validate({})
    _check_people(content, findings, exported)
    _check_places(content, findings, exported)
    _check_quests(content, survey, findings)
    return Pack(findings.manuscript, data, content, survey, exported)


def _check_quests(content: ContentPack, survey: Survey, findings: Findings) -> None:
    for number, quest in enumerate(content.quests):
        if quest.id in survey.steered or any(e.type != "offer" for trigger in quest.triggers for e in trigger.effect):
            continue
        for position, stage in enumerate(quest.stages[:-1]):
            if not (stage.triggers or stage.next_stage or stage.when):
                message, hint = "Nothing leads on from this stage.", "Give it a when, a trigger or a nextStage."
                findings.fault(("quests", number, "stages", position), "pack.dead_end", message, hint)


def _check_people(content: ContentPack, findings: Findings, exported: bool) -> None:
    for number, person in enumerate(content.entities):
        if exported and len(set(person.inventory)) < len(person.inventory):
            twice = next(item for position, item in enumerate(person.inventory) if item in person.inventory[:position])
            message = f"{twice!r} is listed twice."
            findings.fault(("entities", number, "inventory"), "pack.duplicate_item", message, "List it once.")
        for kind, level in person.resistances.items():
            at, message = ("entities", number, "resistances", kind), f"{level!r} is not a level of resistance."
            if level not in _RESISTANCES and exported:
                findings.drop(at, "needs-module-vocabulary", message)
            elif level not in _RESISTANCES:
                findings.fault(at, "pack.bad_value", message, f"Choose from {', '.join(_RESISTANCES)}.")


def _check_places(content: ContentPack, findings: Findings, exported: bool) -> None:
    districts: dict[str, str] = {}
    for number, district in enumerate(content.districts):
        for position, zone_id in enumerate(district.zone_ids):
            if districts.setdefault(zone_id, district.id) != district.id:
                message = f"{zone_id!r} is already in the district {districts[zone_id]!r}."
                findings.fault(("districts", number, "zoneIds", position), "pack.two_districts", message, "Keep one.")
    for number, zone in enumerate(content.zones):
        if zone.hazards:
            detail = "These are only labels. A hazard that does something is named in hazardRefs."
            findings.drop(("zones", number, "hazards"), "inert-without-pack-code", detail)
    for number, placement in enumerate(content.item_placements):
        if not placement.zone_id and not placement.entity_id:
            message, hint = "This puts the item nowhere.", "Give it a zoneId or an entityId."
            findings.fault(("itemPlacements", number), "pack.missing", message, hint)
    for number, anchor in enumerate(content.encounter_anchors):
        if not anchor.enemy_ids and not exported:
            message, hint = "An encounter needs an enemy.", "List the id of at least one entity."
            findings.fault(("encounterAnchors", number, "enemyIds"), "pack.missing", message, hint)
