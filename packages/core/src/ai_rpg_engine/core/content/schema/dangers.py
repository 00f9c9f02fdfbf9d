"""Hazards and encounters."""

from __future__ import annotations

from typing import Literal

from .base import Amount, Chance, Count, Definition, Id
from .grammar import Condition


class HazardEffect(Definition):
    kind: str
    amount: Amount = 0
    amount_is_percent_max_hp: bool = False
    tick_on: str | None = None
    duration_ticks: Count | None = None
    status_id: Id | None = None
    chance: Chance = 1
    stacking: str = "refresh"
    ignite_chance: Chance = 0


class Hazard(Definition):
    """Once it is loaded, `name` is never empty."""

    id: Id
    name: str = ""
    trigger: Literal["on-enter", "per-turn", "on-exit", "timed"]
    every_rounds: Count = 1
    """How often a timed hazard strikes."""
    effects: tuple[HazardEffect, ...] = ()
    condition: Condition | None = None
    move_cost_delta: Amount = 0
    passable: Literal["yes", "flying-only", "never"] = "yes"
    blocks_vision: bool = False
    weather_conditions: tuple[str, ...] = ()
    immune_tags: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()


class Anchor(Definition):
    """A fight that may be waiting in a zone. Once it is loaded, `enemy_ids` names at least one real blueprint."""

    id: Id
    zone_id: Id
    encounter_type: str = "ambush"
    enemy_ids: tuple[Id, ...] = ()
    probability: Chance = 0.35
    cooldown_turns: Count = 0
    condition: Condition | None = None
    description: str | None = None
    tags: tuple[str, ...] = ()
