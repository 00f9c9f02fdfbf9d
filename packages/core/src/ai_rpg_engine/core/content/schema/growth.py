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
    """Something that a hero buys once."""

    cost: Count
    requires: tuple[Id, ...] = ()
    """The talents that must be bought first."""
    effects: Several[Effect] = ()


class ProgressionTree(Definition):
    """Talents, and what pays for them."""

    id: Id
    name: Text
    currency: Id = "xp"
    earns: Mapping[Literal["kill", "boss", "talk", "visit"], Count] | None = None
    """How much of the currency each kind of deed brings."""
    nodes: tuple[Talent, ...]


class Archetype(Pick):
    """A hero's class."""

    stat_priorities: Map[Amount] = EMPTY
    """They replace the template's stats if they come to three quarters of them, and are otherwise added."""
    resource_overrides: Map[Amount] = EMPTY
    """Each sets a resource and its cap."""
    starting_tags: tuple[str, ...] = ()
    starting_inventory: tuple[Id, ...] = ()
    progression_tree_id: str | None = None
    granted_verbs: tuple[str, ...] = ()
    """The abilities that it teaches."""


class Background(Pick):
    """A hero's past."""

    stat_modifiers: Map[Amount] = EMPTY
    starting_tags: tuple[str, ...] = ()
    starting_inventory: tuple[Id, ...] = ()
    faction_modifiers: Map[Amount] = EMPTY
    """Added to the heroes' reputation."""


class Trait(Pick):
    """A perk or a flaw."""

    category: Literal["perk", "flaw"]
    effects: TraitEffects = ()
    incompatible_with: tuple[Id, ...] = ()


class Discipline(Pick):
    """A hero's second calling."""

    granted_verb: str | None = None
    """The ability that it teaches."""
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
    """What a player chooses from when making a hero."""

    pack_id: str | None = None
    stat_budget: Count = 0
    """The most points that may be added to stats."""
    max_traits: Count = 3
    """Flaws count as traits."""
    required_flaws: Count = 0
    archetypes: tuple[Archetype, ...] = ()
    backgrounds: tuple[Background, ...] = ()
    traits: tuple[Trait, ...] = ()
    disciplines: tuple[Discipline, ...] = ()
    cross_titles: tuple[Pairing, ...] = ()
    entanglements: tuple[Pairing, ...] = ()
