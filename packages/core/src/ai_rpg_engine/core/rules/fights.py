"""A fight from its first blow to its end, which is told once, as a victory or a retreat."""

from typing import Literal

from ..kernel import Entity, Event, Hint, Module, Payload, State, Turn
from ..values.frozen import Record
from .engagement import take_positions
from .people import change_resource, foes, is_hero, party, with_heroes
from .sides import ATTACKED, foes_among, heroes_side, other_side
from .stealth import is_hidden
from .traversal import ZoneEntered
from .wounds import Defeated

rules = Module("combat-aftermath", depends_on=["engagement-core"])

FIGHTS = rules.table("fights", int)
"""For each zone where the heroes' side has come to blows, the round in which it did."""


class Participants(Record):
    survivors: tuple[str, ...]
    """Those of the heroes' side who are still standing."""
    final_opponent: str | None = None


@rules.event
class Cleared(Payload):
    """A victory leaves no foe in the heroes' sight. A retreat is the last hero leaving while one is still there."""

    event_type = "combat.encounter.cleared"
    hint = Hint(("objective", "narrator"), "high")
    # A viewer's events have ids of their own.
    secret = ("final_defeat_event_id", "encounter_ref")

    zone_id: str
    outcome: Literal["victory", "retreat"]
    participants: Participants
    final_defeat_event_id: str | None = None
    encounter_ref: str | None = None

    def worded(self, mine: bool) -> str:
        return "The fight is won." if self.outcome == "victory" else "{actor:quit/quits} the fight."


_FANFARE = Hint(("objective", "narrator"), "high", ("combat.victory",))


@rules.hook(ATTACKED)
def come_to_blows(turn: Turn, attacker: Entity, victim: Entity) -> None:
    zone_id = victim.zone_id
    if zone_id is None or zone_id in turn[FIGHTS] or with_heroes(attacker) == with_heroes(victim):
        return
    # Cutting down a bystander before they can raise a hand is no fight.
    if foes(turn, attacker, victim) and turn.heroes_in(zone_id):
        turn.put(FIGHTS, zone_id, turn.round)
        take_positions(turn, zone_id)


@rules.on(Defeated)
def one_fewer(turn: Turn, event: Event[Defeated]) -> None:
    fallen = turn.entities[event.payload.entity_id]
    if event.payload.defeat_zone_id in turn[FIGHTS] and not with_heroes(fallen):
        _see_if_won(turn, event.payload.defeat_zone_id, fallen, event.id)


@rules.on(ZoneEntered)
def one_gone(turn: Turn, event: Event[ZoneEntered]) -> None:
    zone_id = event.payload.previous_zone_id
    if zone_id is None or zone_id not in turn[FIGHTS]:
        return
    person = turn.entities[event.actor_id or ""]
    if not with_heroes(person):
        if not is_hidden(person):
            _see_if_won(turn, zone_id, person, None)
    elif is_hero(person) and not any(map(is_hero, heroes_side(turn, zone_id))):
        turn.remove(FIGHTS, zone_id)
        take_positions(turn, zone_id)
        if left := [other for other in other_side(turn, zone_id) if not is_hidden(other) and foes(turn, person, other)]:
            survivors = tuple(member.id for member in party(turn, person))
            ended = Cleared(zone_id, "retreat", Participants(survivors, left[0].id), None, _encounter(left[0]))
            turn.emit(ended, person.id, zone_id=zone_id)


def _see_if_won(turn: Turn, zone_id: str, last: Entity, defeat_id: str | None) -> None:
    ours = heroes_side(turn, zone_id)
    heroes = [member for member in ours if is_hero(member)]
    if not heroes or _any_foe_seen(turn, heroes, zone_id):
        return
    turn.remove(FIGHTS, zone_id)
    take_positions(turn, zone_id)
    survivors = tuple(member.id for member in ours if member is heroes[0] or not is_hidden(member))
    won = Cleared(zone_id, "victory", Participants(survivors, last.id), defeat_id, _encounter(last))
    turn.emit(won, heroes[0].id, hint=_FANFARE)
    # The winners get their breath back, so that each fight can be fought with everything.
    for member in ours:
        change_resource(turn, member.id, "stamina", member.resources.get("maxStamina", 0))


def _any_foe_seen(state: State, heroes: list[Entity], zone_id: str) -> bool:
    theirs = other_side(state, zone_id)
    return any(foes_among(state, hero, theirs) for hero in heroes)


def _encounter(person: Entity) -> str | None:
    return str(person.custom["encounterId"]) if "encounterId" in person.custom else None
