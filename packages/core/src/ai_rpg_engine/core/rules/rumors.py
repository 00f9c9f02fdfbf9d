"""Rumours: a killing that someone saw reaches the victim's faction, if a witness lives long enough to tell it."""

from collections.abc import Callable

from ..kernel import Entity, Event, Hook, Module, Payload, State, Turn
from ..values.digest import tidy
from ..values.frozen import Number, Record
from .districts import adjust_metric, district_of
from .factions import adjust_reputation, begin_feud, raise_alert
from .people import alive, is_boss, is_enemy, is_hero, with_heroes
from .sight import sees
from .wounds import Defeated

rules = Module("rumor-propagation", depends_on=["faction-cognition", "district-core"])
TRAVEL_ROUNDS = 2
# More than this many cannot all be silenced in time, so the rest need not be listed.
_MAX_WITNESSES = 16

DELAY: Hook[Callable[[State, Entity], int]] = Hook()
"""How many more rounds it takes for word of this hero's deeds to get out."""


class Rumor(Record):
    faction_id: str
    hero_id: str
    zone_id: str
    witness_ids: tuple[str, ...]
    origin_tick: int
    arrives_round: int
    murder: bool
    """The victim was not someone who attacks on sight."""
    weight: int


RUMORS = rules.table("travelling", Rumor)


@rules.event
class RumorArrived(Payload):
    event_type = "rumor.belief.propagated"
    reach = "hidden"

    faction_id: str
    subject: str
    key: str
    value: bool
    confidence: Number
    source_entity_id: str
    distortion: Number
    origin_tick: int
    hops: int


@rules.on(Defeated)
def someone_saw(turn: Turn, event: Event[Defeated]) -> None:
    fall = event.payload
    victim, killer = turn.entities.get(fall.entity_id), turn.entities.get(fall.defeated_by)
    if victim is None or victim.faction is None or killer is None or not with_heroes(killer):
        return
    hero = turn.entities.get(killer.leader_id or killer.id)
    bystanders = (person for person in turn.people_in(fall.defeat_zone_id) if alive(person) and not with_heroes(person))
    witness_ids = tuple(person.id for person in bystanders if sees(person, killer))[:_MAX_WITNESSES]
    if witness_ids and hero and is_hero(hero):
        arrival = turn.round + TRAVEL_ROUNDS + sum(delay(turn, hero) for delay in turn.hooks(DELAY))
        murder, weight = not is_enemy(victim), 25 if is_boss(victim) else 10
        rumor = Rumor(victim.faction, hero.id, fall.defeat_zone_id, witness_ids, turn.tick, arrival, murder, weight)
        turn.put(RUMORS, victim.id, rumor)


@rules.on_round
def word_gets_out(turn: Turn) -> None:
    travelling = turn[RUMORS]
    for key, rumor in travelling.items() if travelling else ():
        if rumor.arrives_round <= turn.round:
            turn.remove(RUMORS, key)
            witnesses = filter(None, map(turn.entities.get, rumor.witness_ids))
            if tellers := [person.id for person in witnesses if alive(person) and not with_heroes(person)]:
                _arrive(turn, rumor, tellers)


def _arrive(turn: Turn, rumor: Rumor, tellers: list[str]) -> None:
    faction = turn.world.factions.get(rumor.faction_id)
    confidence = tidy(min(1, (faction.cohesion if faction else 0.8) + 0.05 * (len(tellers) - 1)))
    belief = RumorArrived(
        rumor.faction_id,
        rumor.hero_id,
        "hostile",
        True,
        confidence,
        tellers[0],
        tidy(1 - confidence),
        rumor.origin_tick,
        1,
    )
    turn.emit(belief, tellers[0])
    raise_alert(turn, rumor.faction_id, round((rumor.weight + 10) * confidence))
    adjust_reputation(turn, rumor.faction_id, -rumor.weight)
    # A loose faction hears the story, but does not rise as one.
    if rumor.murder and confidence >= 0.5:
        begin_feud(turn, rumor.faction_id, rumor.hero_id)
    if district := district_of(turn.world, rumor.zone_id):
        adjust_metric(turn, district.id, "rumorDensity", 5)
        adjust_metric(turn, district.id, "intruderLikelihood", 10)
