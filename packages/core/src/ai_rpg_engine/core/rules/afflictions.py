"""Statuses as content defines them: how long they last, what they do each round, and which stop their bearer."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec

from ..content.schema.powers import StatusDefinition
from ..content.world import World
from ..kernel import ENTITIES, Cause, Entity, Event, Hint, Module, Payload, Refusal, Scene, State, Status, Turn
from ..values.digest import tidy
from ..values.frozen import EMPTY, Number, Scalar, frozen
from .flags import Key
from .harm import FACTORS, AbilityEffect, by_ability, culprit, heal, resistance, resource_modify
from .people import alive
from .statuses import Stacking, StatusId, add_status, definitions, remove_status, status_of, unseen
from .traversal import ZoneEntered

rules = Module("status-effects", depends_on=["effect-core"])
Rounds = Annotated[int, msgspec.Meta(ge=1)]
_STUNNING = ("control", "stun")
# A status that needs a look each round notes in its data the round when it took hold. Renewing it keeps that note.
_SINCE = "sinceRound"


class _AbilityStatus(AbilityEffect):
    status_id: str


@rules.event
class AbilityStatusApplied(_AbilityStatus):
    event_type = "ability.status.applied"


@rules.event
class AbilityStatusRemoved(_AbilityStatus):
    event_type = "ability.status.removed"


@rules.event
class AbilityStatusImmune(_AbilityStatus):
    event_type = "ability.status.immune"
    wording = "{status_id:status} has no hold on {target_id:who}."


@rules.event
class AbilityStatusResisted(_AbilityStatus):
    event_type = "ability.status.resisted"
    wording = "{target_id:fight/fights} it, and it will not last."


@rules.event
class AbilityStatusVulnerable(_AbilityStatus):
    event_type = "ability.status.vulnerable"
    wording = "It takes a deep hold of {target_id:who}."


@rules.event
class AbilityStatusUnregistered(_AbilityStatus):
    """The world does not define this status, so it is only a mark."""

    event_type = "ability.status.unregistered"
    reach = "hidden"


@rules.event
class StatusImmune(Payload):
    """Its actor is the one who is immune."""

    event_type = "status.immune"
    wording = "{status_id:status} has no hold on {actor:who}."

    status_id: str


@rules.event
class PeriodicExpired(Payload):
    """A periodic status has run its course. `status.expired` follows."""

    event_type = "status.periodic.expired"
    hint = Hint(("objective",), "low")

    status_id: str


_BY_RESISTANCE: Mapping[str | None, type[_AbilityStatus]] = {
    "immune": AbilityStatusImmune,
    "resistant": AbilityStatusResisted,
    "vulnerable": AbilityStatusVulnerable,
}


def tags_of(world: World, status_id: str) -> tuple[str, ...]:
    written = world.derived(definitions).get(status_id)
    return written.tags if written else ()


def periodic(kind: str, amount: Number, period: int = 1, resource: str = "hp") -> Mapping[str, Scalar]:
    """The `data` of a status that deals "damage" or does "heal" every so many rounds."""
    return {"periodicKind": kind, "periodTicks": period, "amount": tidy(amount), "resource": resource}


def afflict(
    turn: Turn,
    person_id: str,
    status_id: str,
    rounds: int | None = None,
    *,
    source_id: str | None = None,
    stacking: Stacking | None = None,
    max_stacks: int | None = None,
    data: Mapping[str, Scalar] = EMPTY,
    quietly: bool = False,
) -> bool:
    """Lay a status on someone living, with its definition's defaults and their resistances. Tells whether it took."""
    person = turn.entities[person_id]
    if not alive(person):
        return False
    written = turn.world.derived(definitions).get(status_id) or StatusDefinition.model_construct(id=status_id)
    if (resisted := resistance(person, written.tags)) == "immune":
        if not quietly and not unseen(turn.world, status_id):
            turn.emit(StatusImmune(status_id), person_id)
        return False
    rounds = _usual_rounds(written) if rounds is None else rounds
    if rounds is not None and resisted:
        rounds = max(1, int(rounds * FACTORS[resisted]))
    if data or written.each_round or _is_conditional(written):
        old = status_of(person, status_id)
        data = frozen({**data, _SINCE: old.data.get(_SINCE, turn.round) if old else turn.round})
    add_status(
        turn,
        person_id,
        status_id,
        rounds,
        source_id=source_id,
        stacking=stacking or written.stacking,
        max_stacks=max_stacks or written.max_stacks,
        data=data,
        quietly=quietly,
    )
    return True


def _is_conditional(written: StatusDefinition) -> bool:
    return bool(written.removal or (written.duration and written.duration.condition))


def _usual_rounds(written: StatusDefinition) -> int | None:
    if written.duration:
        return None if written.duration.type == "permanent" else written.duration.value
    # A stun whose author forgot to end it would end the game instead.
    return 1 if stuns(written.tags) and not written.removal else None


@rules.effect("apply-status")
def apply_status(
    turn: Turn,
    scene: Scene,
    subject: Entity,
    status_id: Annotated[StatusId, msgspec.Meta(pattern=r"\A[ -~]+\Z")],
    duration: Rounds | None = None,
    stacking: Stacking | None = None,
    max_stacks: Rounds | None = None,
    periodic_kind: Literal["damage", "heal"] | None = None,
    amount: Number = 1,
    period_ticks: Rounds = 1,
    resource: Key = "hp",
) -> None:
    """Lay a status on someone. With `periodicKind`, it takes or gives `amount` every `periodTicks` rounds."""
    world, head = turn.world, by_ability(scene, subject)
    resisted = resistance(subject, tags_of(world, status_id))
    told: list[type[_AbilityStatus]] = [_BY_RESISTANCE[resisted]] if resisted else []
    if not (head and resisted == "immune"):
        data = periodic(periodic_kind, amount, min(period_ticks, 1_000_000), resource) if periodic_kind else EMPTY
        rounds, source_id = duration and min(duration, 1_000_000), culprit(scene, subject)
        afflict(
            turn,
            subject.id,
            status_id,
            rounds,
            source_id=source_id,
            stacking=stacking,
            max_stacks=max_stacks,
            data=data,
        )
        told.append(AbilityStatusApplied)
    if status_id not in world.derived(definitions):
        told.append(AbilityStatusUnregistered)
    if head and alive(subject) and not unseen(world, status_id):
        for kind in told:
            turn.emit(kind(*head, status_id), scene.actor_id, (subject.id,))


@rules.effect("remove-status")
def lift_status(turn: Turn, scene: Scene, subject: Entity, status_id: StatusId) -> None:
    """Take a status off someone."""
    lifted = remove_status(turn, subject.id, status_id)
    if lifted and (head := by_ability(scene, subject)) and not unseen(turn.world, status_id):
        turn.emit(AbilityStatusRemoved(*head, status_id), scene.actor_id, (subject.id,))


def tagged(world: World, person: Entity, tags: str = "", tag: str = "") -> list[str]:
    """Which of someone's statuses have any of these comma-separated tags."""
    wanted = {word.strip() for word in f"{tags},{tag}".split(",")}
    return [status.status_id for status in person.statuses if not wanted.isdisjoint(tags_of(world, status.status_id))]


@rules.effect("remove-status-by-tag")
def lift_by_tag(turn: Turn, scene: Scene, subject: Entity, tags: str = "", tag: str = "") -> None:
    """Take off every status that has one of these tags, which are separated by commas."""
    for status_id in tagged(turn.world, subject, tags, tag):
        lift_status(turn, scene, subject, status_id)


def stuns(tags: tuple[str, ...]) -> bool:
    return any(tag in tags for tag in _STUNNING)


def _stunning(world: World) -> Mapping[str, str]:
    return {key: status.name for key, status in world.statuses.items() if stuns(status.tags)}


def held_by(world: World, person: Entity) -> str | None:
    """The name of a status that keeps someone from acting."""
    if person.statuses and (stunning := world.derived(_stunning)):
        return next((stunning[status.status_id] for status in person.statuses if status.status_id in stunning), None)
    return None


@rules.guard
def the_stunned_only_wait(state: State, actor: Entity, verb: str) -> None:
    if actor.statuses and verb != "wait" and (name := held_by(state.world, actor)):
        raise Refusal("action.stunned", f"You can do nothing but wait ({name}).")


def _restless(person: Entity) -> str | None:
    for status in person.statuses:
        if status.data:
            return ""
    return None


_RESTLESS = rules.index(ENTITIES, _restless)


@rules.on_round
def run_their_course(turn: Turn) -> None:
    for person_id in turn.find(_RESTLESS):
        for status_id in [status.status_id for status in turn.entities[person_id].statuses if status.data]:
            bearer = turn.entities.get(person_id)
            if bearer and alive(bearer) and (status := status_of(bearer, status_id)):
                _take_its_course(turn, bearer, status)


def status_cause(world: World, status: Status) -> Cause:
    written = world.derived(definitions).get(status.status_id)
    return Cause("status", status.status_id, written.name if written else status.status_id, status.stacks)


def _take_its_course(turn: Turn, bearer: Entity, status: Status) -> None:
    written, source = turn.world.statuses.get(status.status_id), turn.entities.get(status.source_id or "")
    # Whoever laid it on is the scene's target only while they are near, so a leech does not feed from afar.
    near = source.id if source and source.zone_id == bearer.zone_id else None
    scene = Scene(bearer.id, near, cause=status_cause(turn.world, status))
    if written and _is_over(turn, written, scene):
        remove_status(turn, bearer.id, status.status_id)
        return
    data: Mapping[str, Any] = status.data
    # One laid on in this very round waits for the next, so that it strikes as many times as it has rounds.
    if (age := turn.round - data.get(_SINCE, 0)) < 1:
        return
    if "periodicKind" in data and (age - 1) % max(1, data.get("periodTicks", 1)) == 0:
        amount, resource = data.get("amount", 1), data.get("resource", "hp")
        if data["periodicKind"] == "heal":
            heal(turn, scene, bearer, amount, resource)
        else:
            resource_modify(turn, scene, bearer, resource, -abs(amount))
    if written:
        turn.apply([effect for effect in written.each_round if near or effect.target != "target"], scene)
    pulses = "periodicKind" in data or (written and written.each_round)
    if pulses and status.expires_at_round == turn.round and not unseen(turn.world, status.status_id):
        turn.emit(PeriodicExpired(status.status_id), bearer.id)


def _is_over(state: State, written: StatusDefinition, scene: Scene) -> bool:
    if written.duration and not state.holds(written.duration.condition, scene):
        return True
    return bool(written.removal) and all(state.holds(condition, scene) for condition in written.removal)


def _born_with(world: World) -> Mapping[str, tuple[str, ...]]:
    return {key: written.starting_statuses for key, written in world.blueprints.items() if written.starting_statuses}


def _endow(turn: Turn, person: Entity) -> None:
    born_with = turn.world.derived(_born_with)
    for status_id in born_with.get(person.id) or born_with.get(person.blueprint_id, ()):
        afflict(turn, person.id, status_id, quietly=True)


@rules.on_setup
def endow_the_cast(turn: Turn) -> None:
    for person_id in turn.world.derived(_born_with):
        if (person := turn.entities.get(person_id)) and person.zone_id:
            _endow(turn, person)


@rules.on(lambda world: [ZoneEntered.event_type] if world.derived(_born_with) else [])
def endow_a_newcomer(turn: Turn, event: Event[ZoneEntered]) -> None:
    if event.payload.previous_zone_id is None and (person := turn.entities.get(event.actor_id or "")):
        _endow(turn, person)
