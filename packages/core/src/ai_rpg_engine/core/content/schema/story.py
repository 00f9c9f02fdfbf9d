"""Dialogues, quests, beats and endings."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BeforeValidator

from .base import Definition, Id, Map, Several, Text
from .grammar import Condition, Effect, Passage, Trigger, with_text


class Reply(Definition):
    """One thing a hero may say. Once it is loaded, `id` is never empty. Without a next node, it ends the talk."""

    id: str = ""
    """Saved games hold this. By default it comes from the text."""
    text: Text
    next_node_id: str | None = None
    condition: Condition | None = None
    """It is on offer only while this holds."""
    effects: Several[Effect] = ()
    """The hero is the actor, and the speaker is the target."""
    once: bool = False
    """Each hero may say it only once."""
    repeat_gifts: bool = False
    """Give its items, xp and other gifts every time, not once to each hero."""


class Node(Definition):
    """One thing that a speaker says. Once it is loaded, `id` is the node's key."""

    id: str = ""
    """The node's key, which need not be repeated."""
    speaker: str | None = None
    """The name shown, by default the person's. `narrator` shows none."""
    text: Passage
    choices: tuple[Annotated[Reply, BeforeValidator(with_text, json_schema_input_type=str | Reply)], ...] = ()
    effects: Several[Effect] = ()
    """They run after the text is said."""
    next_node_id: str | None = None
    """Followed when no choice is on offer."""
    repeat_gifts: bool = False
    """Give its items, xp and other gifts every time, not once to each hero."""


class Dialogue(Definition):
    """A conversation. Once it is loaded, `speakers` holds entity ids, and nicknames are resolved."""

    id: Id
    speakers: Several[str] = ()
    """The ids of the entities who speak it."""
    condition: Condition | None = None
    """It opens only while this holds. A person speaks the first of their dialogues that can open."""
    entry_node_id: Id
    """The node that it begins with."""
    nodes: Map[Node]
    """By a name of your choosing."""


class Stage(Definition):
    """One step of a quest."""

    id: Id
    name: Text
    description: str | None = None
    objectives: tuple[str, ...] = ()
    """What the hero is told to do."""
    triggers: tuple[Trigger, ...] = ()
    """These apply during the stage, and may use the effects `advance`, `progress` and `fail`."""
    when: Condition | None = None
    """The stage is done as soon as this holds, even if it held before the stage began."""
    next_stage: Id | None = None
    """Where finishing leads. Without it, the quest is complete."""
    fail_stage: Id | None = None
    """Where `fail` leads. Without it, the quest fails."""


class Quest(Definition):
    """It begins at its first stage, by the effect `start-quest` or a trigger of its own with `offer`."""

    id: Id
    name: Text
    stages: tuple[Stage, ...]
    triggers: tuple[Trigger, ...] = ()
    """These apply at every stage."""
    rewards: Several[Effect] = ()
    """They run when it is complete."""
    fail_conditions: Several[Condition] = ()
    """It fails when any one of these holds."""


class Beat(Definition):
    """Something that happens when the host says so."""

    id: Id
    effects: Several[Effect]


class Ending(Definition):
    """The game ends as soon as `when` holds for a hero."""

    id: Id
    outcome: Literal["victory", "defeat", "draw"]
    when: Condition
    text: Passage = ()
