"""Morale: wounds and losses wear it down, until a fighter runs. Companions have a loyalty of their own instead."""

from ..kernel import Entity, Event, Hint, Module, Payload, Turn
from .combat import Deed, GuardAbsorbed, Missed
from .people import alive, allies, is_boss, resolve, with_heroes
from .profiles import profile_of
from .sides import watchful_ids
from .sight import sees
from .statuses import FLEEING, add_status, status_of
from .wounds import DamageApplied, Defeated

rules = Module("combat-morale", depends_on=["cognition-profiles"])
STEADY = 70
_ROUT = 30
_COWARDICE = 20
_FLIGHT_ROUNDS = 3

MORALE = rules.table("morale", int)
"""From 0 to 100, for those in a fight. It is forgotten when they calm down."""


@rules.event
class MoraleShifted(Payload):
    event_type = "combat.morale.shift"
    reach = "hidden"

    entity_id: str
    delta: int
    previous: int
    current: int
    reason: str


class _Nerve(Deed):
    secret = ("morale", "threshold", "reason")

    morale: int
    threshold: int
    reason: str


@rules.event
class Fled(_Nerve):
    event_type = "combat.morale.flee"
    hint = Hint(("narrator",), "normal")
    wording = "{actor:whose} nerve breaks."


@rules.event
class WillHeld(_Nerve):
    """Someone of less resolve would have fled."""

    event_type = "combat.will.hold"
    reach = "hidden"


@rules.event
class Routed(Deed):
    """A shaken fighter finds that they are the last of their side."""

    event_type = "combat.morale.rout"
    reach = "hidden"


def shift_morale(turn: Turn, person: Entity, delta: float, reason: str) -> None:
    """Resolve softens a loss, and lowers the morale at which a person runs."""
    if with_heroes(person) or not alive(person):
        return
    grit, previous = resolve(turn, person) - 3, turn[MORALE].get(person.id, STEADY)
    current = max(0, min(100, previous + round(delta * max(3, 10 - grit) / 10 if delta < 0 else delta)))
    if current != previous:
        turn.put(MORALE, person.id, current)
        turn.emit(MoraleShifted(person.id, current - previous, previous, current, reason), person.id)
    if delta > 0 or is_boss(person) or (usual := profile_of(turn, person).flees_at) is None:
        return
    usual += _COWARDICE * ("role:coward" in person.tags)
    threshold = usual - max(0, min(10, 3 * grit))
    if current <= threshold:
        if not status_of(turn.entities[person.id], FLEEING):
            turn.emit(Fled(person.id, person.name, current, threshold, reason), person.id)
            add_status(turn, person.id, FLEEING, _FLIGHT_ROUNDS)
    elif current <= usual < previous:
        turn.emit(WillHeld(person.id, person.name, current, threshold, reason), person.id)


@rules.on(DamageApplied)
def feel_a_wound(turn: Turn, event: Event[DamageApplied]) -> None:
    wound = event.payload
    victim = turn.entities[wound.target_id]
    # Nobody runs from a hazard or a poison.
    if not with_heroes(victim) and wound.attacker_id in turn.entities:
        shift_morale(turn, victim, -5 - 20 * min(1, wound.damage / wound.previous_hp), "wounded")


@rules.on(Missed)
def a_near_thing(turn: Turn, event: Event[Missed]) -> None:
    shift_morale(turn, turn.entities[event.payload.target_id], -2, "attacked")


@rules.on(GuardAbsorbed)
def take_heart(turn: Turn, event: Event[GuardAbsorbed]) -> None:
    shift_morale(turn, turn.entities[event.payload.entity_id], 3, "guard-held")


@rules.on(Defeated)
def see_someone_fall(turn: Turn, event: Event[Defeated]) -> None:
    fallen = turn.entities[event.payload.entity_id]
    turn.remove(MORALE, fallen.id)
    if not turn.heroes_in(fallen.zone_id):
        return
    present = [turn.entities[key] for key in watchful_ids(turn, event.payload.defeat_zone_id)]
    if with_heroes(fallen):
        for person in present:
            shift_morale(turn, person, 8 if person.id == event.payload.defeated_by else 5, "foe-fell")
        return
    friends = [person for person in present if allies(person, fallen) and sees(person, fallen)]
    for friend in friends:
        shift_morale(turn, friend, -20 if is_boss(fallen) else -12, "ally-fell")
    if len(friends) == 1 and turn[MORALE].get(friends[0].id, STEADY) <= _ROUT:
        turn.emit(Routed(friends[0].id, friends[0].name), friends[0].id)
        shift_morale(turn, friends[0], -10, "alone")
