"""Sight and memory: who sees whom, who witnesses an event, and what a hero remembers of a place."""

from collections.abc import Iterable
from typing import Annotated

from ..kernel import Argument, Entity, Module, Payload, Public, Refusal, State, Turn, Zone
from ..kernel.modules import WITNESS, Audience
from ..kernel.state import recalled
from ..values.frozen import Record
from .names import person_name
from .people import alive, allies, foes

rules = Module("sight-core")
_NOBODY: Audience = ((), (), None)


class Memory(Record):
    """A zone as a hero last saw it."""

    hero_id: str
    zone: Zone


# A view puts these among its zones, so the rows themselves stay out of it.
MEMORIES = rules.table("memories", Memory, public=Public("owner", lambda memory: memory.hero_id, lambda *_: None))


def sees(viewer: Entity, other: Entity) -> bool:
    if viewer.zone_id != other.zone_id:
        return False
    cover = other.visibility
    return cover is None or not cover.hidden or viewer.id in cover.detectable_by or allies(viewer, other)


@recalled
def in_sight(state: State, viewer: Entity) -> list[Entity]:
    """Everyone else whom the viewer can see, living or not, by id."""
    return [other for other in state.people_in(viewer.zone_id) if other.id != viewer.id and sees(viewer, other)]


@recalled
def foes_in_sight(state: State, viewer: Entity) -> list[Entity]:
    return [other for other in in_sight(state, viewer) if alive(other) and foes(state, viewer, other)]


def find_nearby(state: State, actor: Entity, entity_id: str) -> Entity:
    other = state.entities.get(entity_id)
    # The hidden, the distant and the nonexistent all get the same words.
    if other is None or not sees(actor, other):
        raise Refusal("target.not_here", "You see no one here by that name.")
    if other.id == actor.id:
        raise Refusal("target.self", "That needs someone other than yourself.")
    return other


def find_standing(state: State, actor: Entity, entity_id: str) -> Entity:
    other = find_nearby(state, actor, entity_id)
    if not alive(other):
        name = person_name(other)
        raise Refusal("target.fallen", f"{name[:1].upper()}{name[1:]} has fallen.")
    return other


def _ids_in_sight(state: State, actor: Entity) -> Iterable[str]:
    return [other.id for other in in_sight(state, actor)]


def _ids_standing(state: State, actor: Entity) -> Iterable[str]:
    return [other.id for other in in_sight(state, actor) if alive(other)]


Nearby = Annotated[Entity, Argument("target", find_nearby, _ids_in_sight, "Name someone who is here.")]
"""A verb's argument: someone else whom the actor can see, living or not."""
Standing = Annotated[Entity, Argument("target", find_standing, _ids_standing, "Name someone who is here.")]
"""A verb's argument: someone else whom the actor can see, and who has not fallen."""


@rules.hook(WITNESS)
def witnesses(
    state: State, kind: type[Payload], actor_id: str | None, target_ids: tuple[str, ...], zone_id: str | None
) -> Audience:
    reach, entities = kind.reach, state.entities
    actor = entities.get(actor_id) if actor_id else None
    if reach == "private" and not target_ids:
        return ((actor.id,), (), None) if actor and actor.type == "player" else _NOBODY
    if reach == "hidden":
        return _NOBODY
    if reach == "everyone":
        return state.hero_ids, (), None
    named = [entities[key] for key in target_ids if key in entities]
    if actor:
        named.append(actor)
    if zone_id is None and named:
        zone_id = named[-1].zone_id
    seen_by = [person.id for person in named if person.type == "player"]
    if reach != "private":
        for hero_id in state.heroes_in(zone_id):
            if hero_id not in seen_by and _sees_all(entities[hero_id], named):
                seen_by.append(hero_id)
    if reach == "onlookers" and actor_id in seen_by:
        seen_by.remove(actor_id)
    heard_by = _within_earshot(state, zone_id, seen_by) if kind.overheard and zone_id else ()
    return tuple(sorted(set(seen_by)) if len(seen_by) > 1 else seen_by), heard_by, zone_id if heard_by else None


def _sees_all(hero: Entity, people: list[Entity]) -> bool:
    return all(sees(hero, person) for person in people)


def _within_earshot(state: State, zone_id: str, seen_by: list[str]) -> tuple[str, ...]:
    # A sound is placed by the exit that it comes through, so it takes a way from the listener to the noise.
    listeners = (state.entities[hero_id] for hero_id in state.hero_ids if hero_id not in seen_by)
    return tuple(hero.id for hero in listeners if hero.zone_id and zone_id in state.zones[hero.zone_id].neighbors)


def remember(turn: Turn, hero_id: str, zone_id: str) -> None:
    key, zone = f"{hero_id}/{zone_id}", turn.zones[zone_id]
    memory = turn[MEMORIES].get(key)
    if memory is None or memory.zone != zone:
        turn.put(MEMORIES, key, Memory(hero_id, zone))


def has_seen(state: State, hero_id: str, zone_id: str) -> bool:
    return f"{hero_id}/{zone_id}" in state[MEMORIES]
