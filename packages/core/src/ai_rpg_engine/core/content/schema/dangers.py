"""Hazards and encounters."""

from __future__ import annotations

from typing import Literal

from .base import Amount, Chance, Count, Definition, Id
from .grammar import Condition


class HazardEffect(Definition):
    """What a hazard does."""

    kind: str
    """`damage`, `status`, `instakill` or `ignite`."""
    amount: Amount = 0
    amount_is_percent_max_hp: bool = False
    """`amount` is then a share of the most hit points, such as 0.1."""
    tick_on: str | None = None
    """No rule reads this."""
    duration_ticks: Count | None = None
    """For how many rounds."""
    status_id: Id | None = None
    chance: Chance = 1
    stacking: str = "refresh"
    """`refresh`, `stack` or `ignore`."""
    ignite_chance: Chance = 0


class Hazard(Definition):
    """A danger in the zones whose `hazardRefs` name it. Once it is loaded, `name` is never empty."""

    id: Id
    name: str = ""
    trigger: Literal["on-enter", "per-turn", "on-exit", "timed"]
    every_rounds: Count = 1
    """How often a timed hazard strikes."""
    effects: tuple[HazardEffect, ...] = ()
    condition: Condition | None = None
    """It spares whoever this does not hold for."""
    move_cost_delta: Amount = 0
    """The stamina that entering takes."""
    passable: Literal["yes", "flying-only", "never"] = "yes"
    blocks_vision: bool = False
    """No rule reads this."""
    weather_conditions: tuple[str, ...] = ()
    """If the flag `weather` is set, it strikes only in these."""
    immune_tags: tuple[str, ...] = ()
    """It spares whoever has one of these."""
    tags: tuple[str, ...] = ()
    """Its damage meets resistances to these."""


class Anchor(Definition):
    """A fight that may be waiting in a zone. Once it is loaded, `enemy_ids` names at least one real blueprint."""

    id: Id
    zone_id: Id
    encounter_type: str = "ambush"
    """`ambush`, `patrol`, `horde` or `duel`. It picks a stock line, if there is no `description`."""
    enemy_ids: tuple[Id, ...] = ()
    """Who comes. Name an enemy twice for two of them."""
    probability: Chance = 0.35
    """The chance each time that a hero walks in."""
    cooldown_turns: Count = 0
    """How many rounds pass before it can happen again."""
    condition: Condition | None = None
    description: str | None = None
    tags: tuple[str, ...] = ()
