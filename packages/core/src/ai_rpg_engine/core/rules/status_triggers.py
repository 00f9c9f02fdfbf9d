"""Statuses that answer what happens to their bearer, such as thorns."""

from collections.abc import Mapping
from typing import Any

from ..content.schema.powers import StatusTrigger
from ..content.world import World
from ..kernel import Entity, Event, Module, Payload, Scene, Status, Turn
from .afflictions import status_cause
from .statuses import remove_status, status_of
from .wounds import DamageApplied

# It listens ahead of status-core, which strips the fallen, so that a status can answer its bearer's fall.
rules = Module("status-triggers", depends_on=["wounds-core"])


class _Bookkeeping(Payload):
    reach = "hidden"

    status_id: str


@rules.event
class TriggerSprung(_Bookkeeping):
    """A status is about to answer the event that caused this one."""

    event_type = "status.trigger.sprung"


@rules.event
class TriggerHalted(_Bookkeeping):
    """A status did not answer an event, because that was itself the answer of a status."""

    event_type = "status.trigger.halted"


def _triggers(world: World) -> Mapping[str, Mapping[str, list[StatusTrigger]]]:
    """By the type of event, and then by status."""
    filed: dict[str, dict[str, list[StatusTrigger]]] = {}
    for status in world.statuses.values():
        for trigger in status.triggers:
            if trigger.event not in (TriggerSprung.event_type, TriggerHalted.event_type):
                filed.setdefault(trigger.event, {}).setdefault(status.id, []).append(trigger)
    return filed


@rules.on(_triggers)
def answer(turn: Turn, event: Event[Any]) -> None:
    by_status = turn.world.derived(_triggers).get(event.type)
    # Thorns answer whoever strikes, and not a poison or a pit.
    if not by_status or (isinstance(event.payload, DamageApplied) and event.actor_id not in turn.entities):
        return
    doer = (event.actor_id or "",)
    for part, bearer_ids, others in (("target", event.target_ids or doer, doer), ("actor", doer, event.target_ids)):
        for bearer in filter(None, map(turn.entities.get, bearer_ids)):
            other_id = next((key for key in others if key != bearer.id and key in turn.entities), None)
            for status in bearer.statuses:
                for trigger in by_status.get(status.status_id, ()):
                    if trigger.bearer == part:
                        _spring(turn, trigger, bearer, status, other_id, event)


def _spring(
    turn: Turn, trigger: StatusTrigger, bearer: Entity, status: Status, other_id: str | None, event: Event[Any]
) -> None:
    scene = Scene(bearer.id, other_id, event, status_cause(turn.world, status))
    if not status_of(turn.entities[bearer.id], status.status_id) or not turn.holds(trigger.condition, scene):
        return
    if _is_an_answer(turn, event):
        turn.emit(TriggerHalted(status.status_id), bearer.id)
        return
    turn.emit(TriggerSprung(status.status_id), bearer.id)
    turn.apply([effect for effect in trigger.effect if other_id or effect.target != "target"], scene)
    if trigger.once:
        remove_status(turn, bearer.id, status.status_id)


def _is_an_answer(turn: Turn, event: Event[Any]) -> bool:
    """Whether a status's trigger is among an event's causes. No answer is answered, so every chain ends."""
    while cause_id := event.caused_by:
        # An event's id ends with its place among the turn's events.
        start, end = (int(event_id.rpartition("_")[2]) for event_id in (cause_id, event.id))
        if any(isinstance(one.payload, TriggerSprung) and one.caused_by == cause_id for one in turn.events[start:end]):
            return True
        event = turn.events[start]
    return False
