"""Statuses and abilities."""

from __future__ import annotations

from typing import Literal

from .base import Amount, Count, Definition, Id, Several, Text
from .grammar import Condition, Effect, Trigger


class Duration(Definition):
    """How long a status lasts. Ticks mean rounds."""

    type: Literal["ticks", "rounds", "permanent", "conditional"] = "rounds"
    value: Count | None = None
    """How many rounds."""
    condition: Condition | None = None
    """It ends in the first round in which this does not hold."""


class Modifier(Definition):
    """A change to a stat, made once for each stack."""

    stat: Id
    operation: Literal["add", "multiply"] = "add"
    value: Amount


class StatusLook(Definition):
    """How a host shows a status."""

    icon: str | None = None
    color: str | None = None
    description: str | None = None


class StatusTrigger(Trigger):
    """Effects with which a status answers an event."""

    bearer: Literal["target", "actor"] = "target"
    """The bearer's part in the event. An event with no target happens to its actor."""


class StatusDefinition(Definition):
    """A state that someone can be in, such as poisoned."""

    id: Id
    name: Text
    tags: tuple[str, ...] = ()
    """Any words. The rules know `control`, `stun`, `hidden` and `buff`."""
    stacking: Literal["replace", "stack", "refresh"] = "replace"
    """What happens when it is laid on again."""
    max_stacks: Count = 99
    duration: Duration | None = None
    """Without one, it lasts until it is removed."""
    modifiers: tuple[Modifier, ...] = ()
    each_round: Several[Effect] = ()
    """Effects on the bearer, late in each round."""
    triggers: tuple[StatusTrigger, ...] = ()
    removal: Several[Condition] = ()
    """It ends in the first round in which all of these hold."""
    ui: StatusLook | None = None


class Aim(Definition):
    """Whom an ability reaches."""

    type: Literal["self", "single", "zone", "all-enemies", "none"] = "single"
    filter: tuple[str, ...] = ()
    """Tags or types, of which a target needs one to be affected."""
    scope: Literal["self", "single", "all"] | None = None
    """It overrules `type`."""
    affiliation: Literal["ally", "enemy", "any"] | None = None
    life: Literal["alive", "dead", "any"] | None = None
    include_self: bool | None = None


class Cost(Definition):
    """What using an ability takes."""

    resource_id: Id
    amount: Amount


class Check(Definition):
    """It passes when the stat, plus a roll from 1 to 21, reaches twice the difficulty."""

    stat: Id
    difficulty: Amount
    on_fail: str | None = None
    """With `abort` nothing happens. Otherwise a failure halves damage and healing."""


class AbilityLook(Definition):
    """How an ability is told and heard."""

    text: str | None = None
    hit_text: str | None = None
    miss_text: str | None = None
    sound_cue: str | None = None


class Ability(Definition):
    """A spell, a feat or a trick."""

    id: Id
    name: Text
    verb: str = "use-ability"
    """A name by which gear, talents and archetypes can teach several abilities at once."""
    tags: tuple[str, ...] = ()
    target: Aim
    effects: Several[Effect]
    costs: tuple[Cost, ...] = ()
    checks: tuple[Check, ...] = ()
    cooldown: Count = 0
    """In rounds."""
    requirements: Several[Condition] = ()
    ui: AbilityLook | None = None
