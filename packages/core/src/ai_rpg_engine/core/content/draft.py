"""A world while it is being put together."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from pydantic.alias_generators import to_camel

from ..values.frozen import FrozenMap
from .findings import Findings, some
from .packs import Pack
from .schema.dangers import Anchor, Hazard
from .schema.pack import ContentPack
from .schema.people import Blueprint, PlayerTemplate
from .schema.places import ZoneDefinition
from .schema.society import District, FactionDefinition
from .schema.story import Dialogue
from .schema.things import Item, ItemPlacement
from .world import World

PACK_FIELDS = {
    "blueprints": "entities",
    "hero": "player_template",
    "hazards": "hazard_definitions",
    "anchors": "encounter_anchors",
    "markets": "market_nodes",
}
"""The tables of a world that have another name in a pack."""
_BASE_WINS = ("hazards", "anchors")


class Draft:
    """Starts as the base's tables with the pack's laid over them, by id.

    A field that `World` and `ContentPack` share is carried over without being named here.
    """

    zones: dict[str, ZoneDefinition]
    blueprints: dict[str, Blueprint]
    items: dict[str, Item]
    item_placements: tuple[ItemPlacement, ...]
    guessed_items: frozenset[str]
    dialogues: dict[str, Dialogue]
    districts: dict[str, District]
    factions: dict[str, FactionDefinition]
    hazards: dict[str, Hazard]
    anchors: dict[str, Anchor]
    hero_id: str
    hero: PlayerTemplate
    entrance: str
    """Where the pack's own zones are entered: the start, unless there is a base world."""

    def __init__(self, pack: Pack, content: ContentPack, base: World | None, findings: Findings) -> None:
        self.pack, self.content, self.base, self.findings = pack, content, base, findings
        self.guessed_items = base.guessed_items if base else frozenset()
        self._shared = []
        for field in fields(World):
            if (key := PACK_FIELDS.get(field.name, field.name)) in ContentPack.model_fields and field.name != "hero":
                self._shared.append(field.name)
                own = getattr(content, key)
                if str(field.type).startswith("Mapping"):
                    own = self._merged(field.name, to_camel(key), own)
                elif base and isinstance(own, tuple):
                    own = getattr(base, field.name) + own
                elif base:
                    own = getattr(base, field.name)
                setattr(self, field.name, own)

    def tables(self) -> dict[str, Any]:
        shared = {name: getattr(self, name) for name in self._shared}
        return {name: FrozenMap(table) if isinstance(table, dict) else table for name, table in shared.items()}

    def _merged(self, name: str, key: str, records: Any) -> dict[str, Any]:
        own = dict(records) if isinstance(records, Mapping) else {record.id: record for record in records}
        inherited = getattr(self.base, name, {})
        taken = [record_id for record_id in own if record_id in inherited]
        if taken and name in _BASE_WINS:
            detail = f"The base world keeps its own {some(taken)}."
            self.findings.drop((key,), "needs-module-vocabulary", detail)
            return {**inherited, **own, **inherited}
        if taken:
            self.findings.advise((key,), f"These replace the base world's own: {some(taken)}.")
        return {**inherited, **own}
