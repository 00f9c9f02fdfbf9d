"""A narration plan: what a turn felt like to its viewer, before any sound is chosen for it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from ai_rpg_engine.core import Event, Record

from .perception import Presented

Tone: TypeAlias = Literal["tense", "calm", "wonder", "dread", "combat", "triumph", "sorrow"]
Urgency: TypeAlias = Literal["idle", "normal", "elevated", "critical"]


class UiEffect(Record):
    type: Literal["flash", "shake", "fade-in", "fade-out", "border-pulse"]
    duration_ms: int
    color: str | None = None


class SpeakerCue(Record):
    entity_id: str
    voice_id: str
    emotion: str
    speed: int | float
    text: str


class NarrationPlan(Record):
    scene_text: str
    tone: Tone
    urgency: Urgency
    interruptibility: Literal["free", "soft-lock"]
    cues: tuple[str, ...]
    """Sound cues in the order that they happened, each once."""
    sting: str | None
    lines: tuple[SpeakerCue, ...]
    ui_effects: tuple[UiEffect, ...]


# The moments that colour a turn, strongest first: the tone, the sting's cue and the effect on the screen.
_MOMENTS: dict[str, tuple[Tone, str | None, UiEffect | None]] = {
    "fall": ("sorrow", "combat.defeat", UiEffect("fade-out", 600)),
    "win": ("triumph", "combat.victory", UiEffect("flash", 250)),
    "retreat": ("tense", "combat.retreat", None),
    "menace": ("dread", None, UiEffect("border-pulse", 500, "#b3261e")),
    "hurt": ("combat", None, UiEffect("shake", 180)),
    "fight": ("combat", None, None),
    "noise": ("tense", None, None),
    "gain": ("wonder", None, UiEffect("border-pulse", 400, "#d4a72c")),
    "arrival": ("calm", None, UiEffect("fade-in", 200)),
}
_PLAIN_MOMENTS = {
    "boss.phase.transition": "menace",
    "encounter.spawned": "menace",
    "world.noise.heard": "noise",
    "quest.completed": "gain",
    "progression.node.unlocked": "gain",
}


def build_narration_plan(events: Sequence[Presented], viewer_id: str) -> NarrationPlan:
    cues: dict[str, None] = {}
    moments, priorities, lines = set(), set(), []
    for seen in events:
        event, hint = seen.event, seen.event.presentation
        if event.type == "audio.cue.requested":
            cues[event.payload.cue_id] = None
        if hint is None:
            continue
        priorities.add(hint.priority)
        moments.add(_moment(event, viewer_id))
        # Someone else coming in is not a change of scene.
        if event.type != "world.zone.entered" or event.actor_id == viewer_id:
            cues.update(dict.fromkeys(hint.sound_cues))
        if event.type == "dialogue.node.entered" and getattr(event.payload, "text", None):
            lines.append(_line(event.payload))
    felt = [_MOMENTS[moment] for moment in _MOMENTS if moment in moments]
    tone, sting, _ = felt[0] if felt else _MOMENTS["arrival"]
    urgency = _urgency(priorities, tone)
    return NarrationPlan(
        " ".join([seen.text for seen in events if seen.text]),
        tone,
        urgency,
        "soft-lock" if urgency == "critical" else "free",
        tuple(cues),
        sting,
        tuple(lines),
        tuple({effect.type: effect for _, _, effect in reversed(felt) if effect}.values()),
    )


def _moment(event: Event[Any], viewer_id: str) -> str | None:
    kind, outcome = event.type, getattr(event.payload, "outcome", None)
    if kind == "world.zone.entered":
        return "arrival" if event.actor_id == viewer_id else None
    if kind == "game.ended":
        return {"victory": "win", "defeat": "fall"}.get(str(outcome), "retreat")
    if kind == "combat.encounter.cleared":
        return "retreat" if outcome == "retreat" else "win"
    if viewer_id in event.target_ids and kind in ("combat.entity.defeated", "combat.damage.applied"):
        return "fall" if kind == "combat.entity.defeated" else "hurt"
    return "fight" if kind.startswith("combat.") else _PLAIN_MOMENTS.get(kind)


def _urgency(priorities: set[Any], tone: Tone) -> Urgency:
    if "critical" in priorities:
        return "critical"
    if "high" in priorities or tone == "combat":
        return "elevated"
    return "normal" if priorities else "idle"


def _line(node: Any) -> SpeakerCue:
    name = node.speaker or "narrator"
    voice = re.sub(r"\s+", "-", name.lower())
    return SpeakerCue(getattr(node, "speaker_id", None) or "narrator", f"voice.{voice}", "neutral", 1, node.text)
