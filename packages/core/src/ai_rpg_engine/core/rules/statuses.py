"""Statuses: putting them on, taking them off, and what they do to stats. Durations count rounds."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeAlias

from ..content.schema.powers import StatusDefinition, StatusLook
from ..content.world import World
from ..kernel import ENTITIES, Entity, Event, Hint, Module, Payload, Ref, Scene, State, Status, Turn
from ..values.digest import tidy
from ..values.frozen import EMPTY, Number, Scalar
from .people import STAT_BONUS, STAT_FACTOR
from .wounds import Defeated

rules = Module("status-core", depends_on=["people-core"])
Stacking: TypeAlias = Literal["replace", "stack", "refresh"]

GUARDED, OFF_BALANCE, EXPOSED, FLEEING = "combat:guarded", "combat:off_balance", "combat:exposed", "combat:fleeing"
ENGAGED, PROTECTED = "engagement:engaged", "engagement:protected"
BACKLINE, ISOLATED = "engagement:backline", "engagement:isolated"
BURNING = "burning"
_BUILT_IN = {
    BURNING: ("burning", "fire", "Hurt a little each round, until the flames go out."),
    GUARDED: ("guarded", "stance", "The next blow does about half its damage, and may be countered."),
    OFF_BALANCE: ("off balance", "debuff", "Easier to hit, hurt a little more, and less likely to land a blow."),
    EXPOSED: ("exposed", "debuff", "Much easier to hit, and hurt more by the next blow."),
    FLEEING: ("fleeing", "fear", "Easier to hit, and thinking only of getting away."),
    ENGAGED: ("engaged", "position", "In close quarters: a little easier to hit, and slow to get away."),
    PROTECTED: ("protected", "position", "A bodyguard stands near."),
    BACKLINE: ("in the back line", "position", "Harder to hit and quick to get away, but strikes a little softer."),
    ISOLATED: ("isolated", "position", "Outnumbered and alone: hurt more, and slow to get away."),
}


def definitions(world: World) -> Mapping[str, StatusDefinition]:
    """Every status that this world knows, the built-in ones included. Use it through `world.derived`."""
    built_in = {
        key: StatusDefinition.model_construct(
            id=key, name=name, tags=(tag,), ui=StatusLook.model_construct(description=text)
        )
        for key, (name, tag, text) in _BUILT_IN.items()
    }
    lingering = {
        f"hazard:{key}": StatusDefinition.model_construct(
            id=f"hazard:{key}", name=hazard.name, tags=("debuff", *hazard.tags)
        )
        for key, hazard in world.hazards.items()
    }
    return {**built_in, **lingering, **world.statuses}


def unseen(world: World, status_id: str) -> bool:
    """A status tagged `hidden` shows only on its bearer's own sheet, so it comes and goes without an event."""
    return status_id in world.statuses and "hidden" in world.statuses[status_id].tags


StatusId = Annotated[str, Ref("status", lambda world: world.derived(definitions))]


class _StatusEvent(Payload):
    """Its actor is the bearer."""

    hint = Hint(("narrator",), "low")

    status_id: str


@rules.event
class StatusApplied(_StatusEvent):
    event_type = "status.applied"

    stacks: int
    expires_at_round: int | None = None
    refreshed: bool = False

    def worded(self, mine: bool) -> str:
        if self.refreshed or self.status_id in (GUARDED, FLEEING):
            return ""
        return (
            "{actor:are/is} {status_id:status}."
            if self.status_id in _BUILT_IN
            else "{status_id:status} takes hold of {actor:who}."
        )


@rules.event
class StatusStacked(_StatusEvent):
    event_type = "status.stacked"
    wording = "{status_id:status} builds on {actor:who} ({stacks})."

    stacks: int
    at_max: bool = False


@rules.event
class StatusRemoved(_StatusEvent):
    event_type = "status.removed"

    def worded(self, mine: bool) -> str:
        return "" if self.status_id in _BUILT_IN else "{status_id:status} leaves {actor:who}."


@rules.event
class StatusExpired(_StatusEvent):
    event_type = "status.expired"

    stacks: int

    def worded(self, mine: bool) -> str:
        return "" if self.status_id in _BUILT_IN else "{status_id:status} fades from {actor:who}."


def status_of(person: Entity, status_id: str) -> Status | None:
    for status in person.statuses:
        if status.status_id == status_id:
            return status
    return None


def add_status(
    turn: Turn,
    person_id: str,
    status_id: str,
    rounds: int | None = None,
    *,
    source_id: str | None = None,
    stacking: Stacking = "replace",
    max_stacks: int = 99,
    data: Mapping[str, Scalar] = EMPTY,
    quietly: bool = False,
) -> None:
    """It lasts to the end of the round that is `rounds` from now, or until it is removed."""
    person = turn.entities[person_id]
    old = status_of(person, status_id)
    expiry = None if rounds is None else turn.round + min(rounds, 1_000_000)
    stacks = 1 if old is None or stacking == "replace" else min(old.stacks + (stacking == "stack"), max(1, max_stacks))
    others = tuple(status for status in person.statuses if status is not old) if old else person.statuses
    turn.update(person_id, statuses=(*others, Status(status_id, status_id, turn.tick, stacks, source_id, expiry, data)))
    if quietly or unseen(turn.world, status_id):
        return
    if old and stacking == "stack":
        turn.emit(StatusStacked(status_id, stacks, stacks >= max_stacks), person_id)
    else:
        turn.emit(StatusApplied(status_id, stacks, expiry, old is not None), person_id)


def remove_status(turn: Turn, person_id: str, status_id: str, *, quietly: bool = False) -> bool:
    person = turn.entities[person_id]
    if (old := status_of(person, status_id)) is None:
        return False
    turn.update(person_id, statuses=tuple(status for status in person.statuses if status is not old))
    if not quietly and not unseen(turn.world, status_id):
        turn.emit(StatusRemoved(status_id), person_id)
    return True


def _timed(person: Entity) -> str | None:
    for status in person.statuses:
        if status.expires_at_round is not None:
            return ""
    return None


_TIMED = rules.index(ENTITIES, _timed)


def expire(turn: Turn) -> None:
    """The last thing in a round. `upkeep` registers it."""
    now = turn.round
    for person_id in turn.find(_TIMED):
        for status in turn.entities[person_id].statuses:
            if status.expires_at_round is not None and status.expires_at_round <= now:
                remove_status(turn, person_id, status.status_id, quietly=True)
                if not unseen(turn.world, status.status_id):
                    turn.emit(StatusExpired(status.status_id, status.stacks), person_id)


@rules.on(Defeated)
def the_fallen_bear_nothing(turn: Turn, event: Event[Defeated]) -> None:
    if turn.entities[event.payload.entity_id].statuses:
        turn.update(event.payload.entity_id, statuses=())


@rules.hook(STAT_BONUS)
def added_by_statuses(state: State, person: Entity, name: str) -> Number:
    return sum(value * stacks for value, stacks in _modifiers(state, person, name, "add"))


@rules.hook(STAT_FACTOR)
def multiplied_by_statuses(state: State, person: Entity, name: str) -> Number:
    factor: Number = 1
    for value, stacks in _modifiers(state, person, name, "multiply"):
        # Repeated multiplication gives the same bits on every platform, which pow() does not promise.
        for _ in range(min(stacks, 99)):
            factor = tidy(factor * value)
    return factor


def _modifiers(state: State, person: Entity, name: str, operation: str) -> list[tuple[Number, int]]:
    written = state.world.statuses
    return [
        (modifier.value, status.stacks)
        for status in person.statuses
        if status.status_id in written
        for modifier in written[status.status_id].modifiers
        if modifier.stat == name and modifier.operation == operation
    ]


@rules.condition("has-status")
def has_status(state: State, scene: Scene, id_: StatusId, who: str = "actor") -> bool:
    """The person bears this status."""
    person = state.entities.get(scene.whom(who) or "")
    return person is not None and status_of(person, id_) is not None
