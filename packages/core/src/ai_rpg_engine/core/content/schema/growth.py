"""How a hero is made, and how they grow."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, WithJsonSchema

from ...values.frozen import EMPTY
from .base import Amount, Count, Definition, Id, Map, Several, Text
from .grammar import Effect


def _gather_params(written: Any) -> Any:
    """A trait's effect has its parameters beside `type`, where every other effect has them in `params`."""
    if not isinstance(written, dict) or "type" not in written or "params" in written:
        return written
    return {"type": written["type"], "params": {key: value for key, value in written.items() if key != "type"}}


_Flat = Annotated[dict[str, Any], WithJsonSchema({"type": "object", "required": ["type"]})]
TraitEffects = Several[Annotated[Effect, BeforeValidator(_gather_params, json_schema_input_type=Effect | _Flat)]]


class Pick(Definition):
    """Something to choose from a menu."""

    id: Id
    name: Text
    description: str = ""


class Talent(Pick):
    cost: Count
    requires: tuple[Id, ...] = ()
    effects: Several[Effect] = ()


class ProgressionTree(Definition):
    id: Id
    name: Text
    currency: Id = "xp"
    earns: Mapping[Literal["kill", "boss", "talk", "visit"], Count] | None = None
    """How much of the currency each kind of deed brings."""
    nodes: tuple[Talent, ...]


class Archetype(Pick):
    stat_priorities: Map[Amount] = EMPTY
    resource_overrides: Map[Amount] = EMPTY
    starting_tags: tuple[str, ...] = ()
    starting_inventory: tuple[Id, ...] = ()
    progression_tree_id: str | None = None
    granted_verbs: tuple[str, ...] = ()


class Background(Pick):
    stat_modifiers: Map[Amount] = EMPTY
    starting_tags: tuple[str, ...] = ()
    starting_inventory: tuple[Id, ...] = ()
    faction_modifiers: Map[Amount] = EMPTY


class Trait(Pick):
    category: Literal["perk", "flaw"]
    effects: TraitEffects = ()
    incompatible_with: tuple[Id, ...] = ()


class Discipline(Pick):
    granted_verb: str | None = None
    passive: TraitEffects = ()
    drawback: TraitEffects = ()
    required_tags: tuple[str, ...] = ()


class Pairing(Definition):
    """What an archetype and a discipline give together: a cross title or an entanglement."""

    id: str | None = None
    archetype_id: Id
    discipline_id: Id
    title: str | None = None
    description: str = ""
    tags: tuple[str, ...] = ()
    effects: TraitEffects = ()


class BuildCatalog(Definition):
    pack_id: str | None = None
    stat_budget: Count = 0
    max_traits: Count = 3
    required_flaws: Count = 0
    archetypes: tuple[Archetype, ...] = ()
    backgrounds: tuple[Background, ...] = ()
    traits: tuple[Trait, ...] = ()
    disciplines: tuple[Discipline, ...] = ()
    cross_titles: tuple[Pairing, ...] = ()
    entanglements: tuple[Pairing, ...] = ()
