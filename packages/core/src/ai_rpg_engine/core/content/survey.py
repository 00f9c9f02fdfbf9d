"""One pass over a pack as it was written, led by the schema: unknown keys, repeated ids, and every id it mentions.

It works on plain data, so that it has its say even when some record has the wrong shape.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property
from typing import Any, NamedTuple, TypeAlias, get_args, get_origin

from pydantic import ValidationError
from pydantic.alias_generators import to_camel

from .documents import At
from .findings import Findings
from .schema.base import Definition, listed
from .schema.grammar import JOINERS, Condition, Effect
from .schema.pack import ContentPack

Mention: TypeAlias = tuple[str, str, At]
"""A noun such as "zone", an id, and where it is written."""

# A field with one of these names holds ids, in whichever record it appears.
_ID_FIELDS = {
    "zone": "start neighbors exits zoneId zoneIds targetZoneId fromZoneId toZoneId interiorZoneId",
    "entity": "entities entityId merchantEntityId spawnEntityIds enemyIds speakers",
    "item": "items itemId inventory equipment startingInventory startingEquipment stock",
    "faction": "faction factionId controllingFaction",
    "status": "startingStatuses statusId",
    "hazard": "hazardRefs",
    "ability": "abilities",
    "dialogue": "dialogueId",
    "district": "districtIds",
    "loot table": "lootTableId",
    "rule profile": "ruleProfileId",
    "progression tree": "progressionTreeId",
    "archetype": "archetypeId defaultArchetypeId",
    "background": "defaultBackgroundId",
    "discipline": "disciplineId",
    "trait": "incompatibleWith",
    "verb": "verb",
    "node": "entryNodeId nextNodeId",
    "stage": "nextStage failStage",
    "talent": "requires",
}
_NOUNS = {name: noun for noun, names in _ID_FIELDS.items() for name in names.split()}
_KEY_NOUNS = {"entityAi": "entity", "factionModifiers": "faction"}
# What the `id` parameter names in the conditions that World Forge writes.
_CLAUSE_NOUNS = {"has-item": "item", "party-member": "entity", "faction-rep": "faction"}
_STEERING = ("advance-quest", "complete-quest", "fail-quest")
LABELS = ("schemaVersion", "manifest", "_debug", "$schema")
# Parts of the exported format that no rule reads. Finding one is no sign of a slip.
IDLE_COLLECTIONS = ("verbs", "itemUseEffects", "pressureHotspots", "strata", "craftingStations", "hubs", "strongholds")
IDLE_FIELDS = {
    "About": "genres difficulty tones tags engineVersion version narratorTone",
    "Aim": "range area",
    "Blueprint": "scripts",
    "Building": "buildingType gridX gridY width height tags",
    "Connection": "kind fromStratumId toStratumId linkType",
    "District": "economyProfile",
    "ItemPlacement": "gridX gridY",
    "Landmark": "gridX gridY interactionType",
    "LootEntry": "rarity",
    "Ruleset": "version verbs formulas defaultModules progressionModels contentConventions",
    "SpawnPoint": "gridX gridY",
    "Transition": "type gridX gridY animation durationSeconds tags",
    "ZoneDefinition": "stratumId",
}


class _Slot(NamedTuple):
    required: bool
    holds: type[Definition] | None
    keyed: bool
    noun: str | None


@cache
def _slots(kind: type[Definition]) -> dict[str, _Slot]:
    slots = {}
    for name, field in kind.model_fields.items():
        key = field.alias or to_camel(name)
        keyed = get_origin(field.annotation) in (Mapping, dict)
        slots[key] = _Slot(field.is_required(), _definition_in(field.annotation), keyed, _NOUNS.get(key))
    return slots


def _definition_in(annotation: Any) -> type[Definition] | None:
    if get_origin(annotation) is None and isinstance(annotation, type) and issubclass(annotation, Definition):
        return annotation
    return next(filter(None, map(_definition_in, get_args(annotation))), None)


def id_text(value: Any) -> str | None:
    """An id as the schema will read it, which takes a number for its digits."""
    return value if type(value) is str else str(value) if type(value) in (int, float) else None


class Survey:
    """Fills in the ids of keyed records, and removes an export's blank fields, in the data that it is given."""

    def __init__(self, data: dict[str, Any], findings: Findings, *, exported: bool, forgiving: bool) -> None:
        self.mentions: list[Mention] = []
        self.asked: list[Mention] = []
        """Mentions in conditions. These and the next are for the rules to check."""
        self.affected: list[Mention] = []
        """Mentions in effects."""
        self.clauses: list[tuple[type[Definition], Any, At]] = []
        """Each condition, effect and trigger as it is written."""
        self.misspelt: set[At] = set()
        """The places that unknown keys were probably meant for."""
        self._findings, self._exported, self._forgiving = findings, exported, forgiving
        self._record(ContentPack, data, ())

    @cached_property
    def steered(self) -> set[str | None]:
        """The quests that some effect moves on or ends by name."""
        quests = set()
        for kind, written, _ in self.clauses:
            for effect in listed(written) if kind is Effect else ():
                with suppress(ValidationError):
                    if (read := Effect.model_validate(effect)).type in _STEERING:
                        quests.add(id_text(read.params.get("questId", read.value)))
        return quests

    def _record(self, kind: type[Definition], written: dict[str, Any], at: At) -> None:
        slots = _slots(kind)
        if "event" in slots:
            self.clauses.append((kind, written, at))
        if self._exported and "" in written.values():
            for key in [key for key, slot in slots.items() if written.get(key) == "" and not slot.required]:
                del written[key]
        for key, value in written.items():
            slot = slots.get(key)
            if slot is None:
                self._stray(kind, value, (*at, key))
            elif slot.holds:
                self._members(slot, slot.holds, value, (*at, key))
            elif slot.noun:
                self._mention(slot.noun, value, (*at, key))
            if key in _KEY_NOUNS and slot and isinstance(value, dict):
                self.mentions += [(_KEY_NOUNS[key], name, (*at, key, name)) for name in value]

    def _members(self, slot: _Slot, kind: type[Definition], value: Any, at: At) -> None:
        if kind in (Condition, Effect):
            self.clauses.append((kind, value, at))
            self._clause(kind, value, at)
        elif isinstance(value, list):
            self._unique_ids(value, at)
            for position, member in enumerate(value):
                if isinstance(member, dict):
                    self._record(kind, member, (*at, position))
                elif slot.noun and len(at) > 1:
                    self._mention(slot.noun, member, (*at, position))
        elif isinstance(value, dict) and slot.keyed:
            for key, member in value.items():
                if isinstance(member, dict):
                    self._keyed(kind, key, member, (*at, key))
        elif isinstance(value, dict):
            self._record(kind, value, at)

    def _keyed(self, kind: type[Definition], key: str, written: dict[str, Any], at: At) -> None:
        if "id" in _slots(kind):
            if id_text(written.get("id", key)) != key and not self._exported:
                message = f"This differs from the key {key!r}."
                self._findings.fault((*at, "id"), "pack.id_mismatch", message, "Leave it out: the key is the id.")
            written["id"] = key
        self._record(kind, written, at)

    def _unique_ids(self, records: list[Any], at: At) -> None:
        if self._exported and at[-1] == "choices":
            return
        seen = set()
        for position, record in enumerate(records):
            if isinstance(record, dict) and (name := id_text(record.get("id"))):
                if name in seen:
                    message, hint = f"The id {name!r} is already taken.", "Give each one an id of its own."
                    self._findings.fault((*at, position, "id"), "pack.duplicate_id", message, hint)
                seen.add(name)

    def _mention(self, noun: str, value: Any, at: At) -> None:
        if name := id_text(value):
            self.mentions.append((noun, name, at))
        elif isinstance(value, (list, dict)):
            members: Any = enumerate(value) if isinstance(value, list) else value.items()
            self.mentions += [(noun, name, (*at, step)) for step, member in members if (name := id_text(member))]

    def _clause(self, kind: type[Definition], written: Any, at: At) -> None:
        if isinstance(written, list):
            for position, member in enumerate(written):
                self._clause(kind, member, (*at, position))
        if not isinstance(written, dict):
            return
        spelt_out = "type" in written
        is_flat = spelt_out and at[0] == "buildCatalog" and "params" not in written
        if is_flat:
            self._parameters(kind, written["type"], written, at)
        for key, value in () if is_flat else written.items():
            if spelt_out and key not in _slots(kind):
                self._stray(kind, value, (*at, key))
            elif key in (*JOINERS, "of", "when"):
                self._clause(Condition, value, (*at, key))
            elif isinstance(value, dict):
                self._parameters(kind, written.get("type", key), value, (*at, key))

    def _parameters(self, kind: type[Definition], clause: Any, given: dict[str, Any], at: At) -> None:
        for key, value in given.items():
            noun = _CLAUSE_NOUNS.get(str(clause)) if key == "id" else _NOUNS.get(key)
            if noun and value and isinstance(value, str):
                (self.asked if kind is Condition else self.affected).append((noun, value, (*at, key)))

    def _stray(self, kind: type[Definition], value: Any, at: At) -> None:
        key, on_top, findings = str(at[-1]), len(at) == 1, self._findings
        if on_top and key in LABELS:
            return
        idle = IDLE_COLLECTIONS if on_top else IDLE_FIELDS.get(kind.__name__, "").split()
        if not self._exported and key not in idle:
            keys = _slots(kind)
            excused = self._forgiving and not on_top
            hint = findings.suggest(key, keys, 0.8 if excused else 0.6)
            if hint or not excused:
                self.misspelt.update((*at[:-1], meant) for meant in keys if repr(meant) in hint)
                hint = hint or f"Remove it, or use one of: {', '.join(keys)}."
                findings.fault(at, "pack.unknown_key", f"The key {key!r} means nothing here.", hint)
                return
        if key == "itemUseEffects" and on_top and isinstance(value, list):
            for position, use in enumerate(value):
                self._mention("item", isinstance(use, dict) and use.get("itemId"), (key, position, "itemId"))
        if value not in ([], {}):
            findings.drop(at, "evaluated-not-mapped" if on_top else "no-runtime-field", "No rule reads this.")
