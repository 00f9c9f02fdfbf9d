"""Statuses and abilities."""

from __future__ import annotations

from typing import Literal

from .base import Amount, Count, Definition, Id, Several, Text
from .grammar import Condition, Effect, Trigger


class Duration(Definition):
    """Authored ticks are rounds."""

    type: Literal["ticks", "rounds", "permanent", "conditional"] = "rounds"
    value: Count | None = None
    condition: Condition | None = None


class Modifier(Definition):
    stat: Id
    operation: Literal["add", "multiply"] = "add"
    value: Amount


class StatusLook(Definition):
    icon: str | None = None
    color: str | None = None
    description: str | None = None


class StatusTrigger(Trigger):
    bearer: Literal["target", "actor"] = "target"
    """The bearer's part in the event. An event with no target happens to its actor."""


class StatusDefinition(Definition):
    id: Id
    name: Text
    tags: tuple[str, ...] = ()
    stacking: Literal["replace", "stack", "refresh"] = "replace"
    max_stacks: Count = 99
    duration: Duration | None = None
    modifiers: tuple[Modifier, ...] = ()
    each_round: Several[Effect] = ()
    triggers: tuple[StatusTrigger, ...] = ()
    removal: Several[Condition] = ()
    ui: StatusLook | None = None


class Aim(Definition):
    type: Literal["self", "single", "zone", "all-enemies", "none"] = "single"
    filter: tuple[str, ...] = ()
    scope: Literal["self", "single", "all"] | None = None
    affiliation: Literal["ally", "enemy", "any"] | None = None
    life: Literal["alive", "dead", "any"] | None = None
    include_self: bool | None = None


class Cost(Definition):
    resource_id: Id
    amount: Amount


class Check(Definition):
    stat: Id
    difficulty: Amount
    on_fail: str | None = None


class AbilityLook(Definition):
    text: str | None = None
    hit_text: str | None = None
    miss_text: str | None = None
    sound_cue: str | None = None


class Ability(Definition):
    id: Id
    name: Text
    verb: str = "use-ability"
    tags: tuple[str, ...] = ()
    target: Aim
    effects: Several[Effect]
    costs: tuple[Cost, ...] = ()
    checks: tuple[Check, ...] = ()
    cooldown: Count = 0
    requirements: Several[Condition] = ()
    ui: AbilityLook | None = None
