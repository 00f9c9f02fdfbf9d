"""Who has a stake in a fight, found without looking through the crowd, and the grudge of whoever is attacked."""

from collections.abc import Callable
from typing import Any

from ..kernel import ENTITIES, Entity, Event, Hook, Module, State, Turn
from ..kernel.state import recalled
from ..values.frozen import with_key
from .factions import sworn_against
from .people import FOLLOWERS, GRUDGE, alive, allies, foes, is_enemy, with_heroes
from .sight import sees
from .wounds import DamageApplied

rules = Module("combat-sides", depends_on=["wounds-core", "faction-cognition"])
STIRRED = "stirred"
MELEE = 32
"""How many in one zone can get at the heroes at once. The rest wait for a gap."""
_GRUDGE = "-grudge"

ATTACKED: Hook[Callable[[Turn, Entity, Entity], None]] = Hook()
"""Given an attacker and their victim, after a blow, a miss or a harmful ability. The victim may have fallen."""


def _post(person: Entity) -> str | None:
    """The watchful are filed by zone. Those who may yet take up arms are filed apart, where no round need look."""
    if person.type == "player" or person.leader_id is not None or person.zone_id is None:
        return None
    if STIRRED in person.tags:
        group = person.zone_id
    elif is_enemy(person):
        group = f"{person.zone_id}\n" if person.ai and person.ai.profile_id == "passive" else person.zone_id
    elif person.faction:
        group = f"{person.zone_id}\n{person.faction}"
    else:
        return None
    return group if alive(person) else None


WATCHFUL = rules.index(ENTITIES, _post)


def stir(turn: Turn, person_id: str) -> None:
    """From now on, give someone a turn whenever a hero is in their zone. Do this for whoever your `GRUDGE` names."""
    person = turn.entities[person_id]
    if STIRRED not in person.tags and not with_heroes(person) and _post(person) != person.zone_id:
        turn.update(person_id, tags=(*person.tags, STIRRED))


def heroes_side(state: State, zone_id: str) -> list[Entity]:
    """The heroes and companions who are standing in a zone."""
    entities, side = state.entities, []
    for hero_id in state.heroes_in(zone_id):
        for key in (hero_id, *state.find(FOLLOWERS, hero_id)):
            if (member := entities[key]).zone_id == zone_id and alive(member):
                side.append(member)
    return side


def watchful_ids(state: State, zone_id: str) -> tuple[str, ...]:
    """Whoever in a zone may act against the heroes there: enemies, the stirred, and factions sworn against them."""
    ids = state.find(WATCHFUL, zone_id)
    for faction_id in state.world.factions:
        group = f"{zone_id}\n{faction_id}"
        if state.count(WATCHFUL, group) and any(
            sworn_against(state, faction_id, key) for key in state.heroes_in(zone_id)
        ):
            ids += state.find(WATCHFUL, group)
    return ids[:MELEE]


def other_side(state: State, zone_id: str) -> list[Entity]:
    """The watchful, and passive enemies too, since no hero can tell those apart."""
    return [state.entities[key] for key in watchful_ids(state, zone_id) + state.find(WATCHFUL, f"{zone_id}\n")[:MELEE]]


def foes_among(state: State, person: Entity, people: list[Entity]) -> list[Entity]:
    """Those of them who are standing, in the person's sight, and at odds with them."""
    return [other for other in people if alive(other) and sees(person, other) and foes(state, person, other)]


def resented(state: State, person: Entity) -> list[Entity]:
    """Those outside the heroes' side against whom the person holds a grudge."""
    ids = (key.removesuffix(_GRUDGE) for key in person.relations if key.endswith(_GRUDGE))
    return [other for other in map(state.entities.get, ids) if other and not with_heroes(other)]


@recalled
def opponents(state: State, person: Entity) -> list[Entity]:
    """Whom the person faces in a fight here."""
    zone_id = person.zone_id or ""
    if with_heroes(person):
        return foes_among(state, person, other_side(state, zone_id))
    return foes_among(state, person, heroes_side(state, zone_id) + resented(state, person))


def _grudge_key(other: Entity) -> str:
    return f"{other.leader_id or other.id}{_GRUDGE}"


@rules.hook(GRUDGE)
def was_attacked(state: State, one: Entity, other: Entity) -> bool:
    held = one.relations.get(_grudge_key(other)) if one.relations else None
    return isinstance(held, (int, float)) and held > 0


@rules.on("combat.contact.miss")
def resent_a_miss(turn: Turn, event: Event[Any]) -> None:
    attacked(turn, event.payload.attacker_id, event.payload.target_id)


@rules.on(DamageApplied)
def resent_a_wound(turn: Turn, event: Event[DamageApplied]) -> None:
    wound = event.payload
    if wound.cause is None:
        attacked(turn, wound.attacker_id, wound.target_id)
    elif wound.cause in ("ability", "item"):
        attacker = turn.entities.get(wound.attacker_id)
        # A friend who is caught in a blast takes it for an accident.
        if attacker and not allies(attacker, turn.entities[wound.target_id]):
            attacked(turn, wound.attacker_id, wound.target_id)


def attacked(turn: Turn, attacker_id: str, victim_id: str) -> None:
    attacker, victim = turn.entities.get(attacker_id), turn.entities[victim_id]
    if attacker is None or attacker_id == victim_id:
        return
    if alive(victim) and victim.type != "player":
        if not (is_enemy(victim) and with_heroes(attacker)) and not (is_enemy(attacker) and with_heroes(victim)):
            _hold_grudge(turn, victim, attacker)
        stir(turn, victim_id)
        victim = turn.entities[victim_id]
    for rule in turn.hooks(ATTACKED):
        rule(turn, attacker, victim)


def _hold_grudge(turn: Turn, victim: Entity, attacker: Entity) -> None:
    if not was_attacked(turn, victim, attacker):
        turn.update(victim.id, relations=with_key(victim.relations, _grudge_key(attacker), 1))
