"""Dialogues, quests, beats and endings."""

from __future__ import annotations

from typing import Literal

from .base import Definition, Id, Map, Several, Text
from .grammar import Condition, Effect, Passage, Trigger


class Reply(Definition):
    """One thing a hero may say. Once it is loaded, `id` is never empty. Without a next node, it ends the talk."""

    id: str = ""
    text: Text
    next_node_id: str | None = None
    condition: Condition | None = None
    effects: Several[Effect] = ()
    once: bool = False
    """Each hero may say it only once."""
    repeat_gifts: bool = False


class Node(Definition):
    """Once it is loaded, `id` is the node's key."""

    id: str = ""
    speaker: str | None = None
    text: Passage
    choices: tuple[Reply, ...] = ()
    effects: Several[Effect] = ()
    next_node_id: str | None = None
    repeat_gifts: bool = False


class Dialogue(Definition):
    """Once it is loaded, `speakers` holds entity ids, and nicknames are resolved."""

    id: Id
    speakers: Several[str] = ()
    condition: Condition | None = None
    entry_node_id: Id
    nodes: Map[Node]


class Stage(Definition):
    id: Id
    name: Text
    description: str | None = None
    objectives: tuple[str, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    when: Condition | None = None
    """The stage is done as soon as this holds, even if it held before the stage began."""
    next_stage: Id | None = None
    fail_stage: Id | None = None


class Quest(Definition):
    id: Id
    name: Text
    stages: tuple[Stage, ...]
    triggers: tuple[Trigger, ...] = ()
    rewards: Several[Effect] = ()
    fail_conditions: Several[Condition] = ()


class Beat(Definition):
    """Something that happens when the host says so."""

    id: Id
    effects: Several[Effect]


class Ending(Definition):
    id: Id
    outcome: Literal["victory", "defeat", "draw"]
    when: Condition
    text: Passage = ()
