"""A loaded world: every definition and all prose, outside hashed state."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from ..values.frozen import Record, Scalar
from .intake import Intake
from .schema.dangers import Anchor, Hazard
from .schema.grammar import Trigger
from .schema.growth import BuildCatalog, ProgressionTree
from .schema.people import Blueprint, PlayerTemplate, RuleProfile, Ruleset
from .schema.places import Landmark, ZoneDefinition
from .schema.powers import Ability, StatusDefinition
from .schema.society import District, FactionDefinition, FactionPresence
from .schema.story import Beat, Dialogue, Ending, Quest
from .schema.things import Item, ItemPlacement, LootTable, Market

T = TypeVar("T")


class Source(Record):
    """What finds a world again: a starter's id or an absolute path, and the packs laid over it."""

    base: str
    content: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class World:
    """Immutable, so any number of engines can share it. Mappings are keyed by id and keep the author's order."""

    id: str
    title: str
    description: str
    source: Source | None
    intake: Intake
    wanted_modules: tuple[str, ...]
    start: str
    hero_id: str
    hero: PlayerTemplate
    ruleset: Ruleset
    globals: Mapping[str, Scalar]
    zones: Mapping[str, ZoneDefinition]
    landmarks: Mapping[str, Landmark]
    blueprints: Mapping[str, Blueprint]
    rule_profiles: Mapping[str, RuleProfile]
    items: Mapping[str, Item]
    item_placements: tuple[ItemPlacement, ...]
    guessed_items: frozenset[str]
    """The items that an export placed nowhere, and that lie where the loader put them."""
    loot_tables: Mapping[str, LootTable]
    markets: Mapping[str, Market]
    dialogues: Mapping[str, Dialogue]
    quests: Mapping[str, Quest]
    triggers: tuple[Trigger, ...]
    beats: Mapping[str, Beat]
    endings: Mapping[str, Ending]
    statuses: Mapping[str, StatusDefinition]
    abilities: Mapping[str, Ability]
    progression_trees: Mapping[str, ProgressionTree]
    build_catalog: BuildCatalog | None
    districts: Mapping[str, District]
    factions: Mapping[str, FactionDefinition]
    faction_presences: tuple[FactionPresence, ...]
    hazards: Mapping[str, Hazard]
    anchors: Mapping[str, Anchor]
    sound_packs: tuple[Path, ...]
    sound_cues: Mapping[str, str]
    _derived: dict[Any, Any] = field(default_factory=dict, init=False)

    def derived(self, work_out: Callable[[World], T]) -> T:
        """What a function makes of this world, worked out once. Rules keep their look-up tables here."""
        try:
            result: T = self._derived[work_out]
        except KeyError:
            result = self._derived[work_out] = work_out(self)
        return result

    def __repr__(self) -> str:
        return f"<World {self.id}: {len(self.zones)} zones, {len(self.blueprints)} people>"
