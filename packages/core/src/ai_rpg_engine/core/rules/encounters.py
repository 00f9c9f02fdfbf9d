"""Who turns up: groups that lie in wait at anchors, people who are summoned, and people who wait for a condition."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Annotated

import msgspec
from msgspec.structs import replace

from ..content.intake import Dropped, Note
from ..content.schema.dangers import Anchor
from ..content.schema.people import Blueprint
from ..content.world import World
from ..kernel import ENTITIES, Cause, Entity, Event, Hint, Module, Payload, Scene, State, Turn
from ..values.frozen import Record, with_key
from .districts import district_of
from .equipment import LOANS
from .flags import number_flag
from .people import alive, embody, is_boss, is_enemy, is_hero
from .traversal import ZoneEntered, enter
from .words import PersonId, ZoneId
from .wounds import Defeated

rules = Module("encounter-spawn", depends_on=["traversal-core", "district-core"])
MAX_SUMMONED = 20
"""The `spawn` effect adds nobody to a zone once this many of its copies are standing."""
_BODIES_KEPT = 8
_OPENINGS = {
    "ambush": ("Ambush", "It is an ambush!"),
    "patrol": ("Patrol", "A patrol has found you."),
    "horde": ("Horde", "They come in a rush."),
    "duel": ("Challenge", "You are called out."),
}


class Copy(Record):
    """Someone made from a blueprint in play. `zone_id` is where that was."""

    zone_id: str
    blueprint_id: str
    seen_by: tuple[str, ...]
    anchor_id: str | None = None
    fell_in_round: int | None = None


COPIES = rules.table("copies", Copy)
READY = rules.table("readyAtRound", int)
_BY_ZONE = rules.index(COPIES, lambda copy: copy.zone_id)
_BY_BLUEPRINT = rules.index(COPIES, lambda copy: copy.blueprint_id)


@rules.event
class EncounterSpawned(Payload):
    event_type = "encounter.spawned"
    hint = Hint(("narrator",), "high", ("encounter.spawned",))
    wording = "{description} You face {spawned_entity_ids:who}."

    encounter_id: str
    encounter_name: str
    composition: str
    zone_id: str
    zone_name: str
    label: str
    description: str
    spawned_entity_ids: tuple[str, ...]
    spawned_entity_names: tuple[str, ...]
    tone: str | None = None


@rules.event
class EntityRemoved(Payload):
    """The old body of a copy is gone from the state. A module that keeps rows by person should drop theirs."""

    event_type = "entity.removed"
    reach = "hidden"

    entity_id: str


def _is_unique(world: World, blueprint: Blueprint) -> bool:
    return is_boss(blueprint) or "named" in blueprint.tags or not is_enemy(embody(world, blueprint, blueprint.id, None))


def spawn(turn: Turn, blueprint_id: str, zone_id: str, *, anchor_id: str | None = None) -> Entity:
    """Bring a copy of an enemy into a zone.

    There is only one of a boss, of anyone tagged `named`, and of anyone who is no enemy. They come in person if they
    are not in the world yet, and otherwise stay where they are.
    """
    blueprint = turn.world.blueprints[blueprint_id]
    if _is_unique(turn.world, blueprint) and blueprint_id in turn.entities:
        person = turn.entities[blueprint_id]
    else:
        _clear_bodies(turn, zone_id, _BODIES_KEPT)
        person = embody(turn.world, blueprint, turn.mint("enc", zone_id), None)
        custom = with_key(person.custom, "encounterId", anchor_id) if anchor_id else person.custom
        turn.put(ENTITIES, person.id, replace(person, name=_free_name(turn, blueprint, zone_id), custom=custom))
        turn.put(COPIES, person.id, Copy(zone_id, blueprint_id, turn.heroes_in(zone_id), anchor_id))
    if person.zone_id is None:
        # A group is announced as one.
        enter(turn, person.id, zone_id, following=anchor_id is not None)
    return turn.entities[person.id]


def _free_name(state: State, blueprint: Blueprint, zone_id: str) -> str:
    """A name that no copy has whom the heroes here know of. Counting the others would tell of them."""
    heroes = set(state.heroes_in(zone_id))
    taken = {blueprint.name} if blueprint.zone_id else set()
    for key in (blueprint.id, *state.find(_BY_BLUEPRINT, blueprint.id)):
        person, copy = state.entities.get(key), state[COPIES].get(key)
        known = copy and (copy.zone_id == zone_id or not heroes.isdisjoint(copy.seen_by))
        if person and (known or person.zone_id == zone_id):
            taken.add(person.name)
    names = (f"{blueprint.name} {number}" if number > 1 else blueprint.name for number in count(1))
    return next(name for name in names if name not in taken)


def _standing(state: State, zone_id: str) -> list[str]:
    """The copies made in a zone who still stand against the heroes, wherever they have got to."""
    people = filter(None, map(state.entities.get, state.find(_BY_ZONE, zone_id)))
    return [person.id for person in people if alive(person) and person.leader_id is None]


def _clear_bodies(turn: Turn, zone_id: str, keep: int) -> None:
    # A body stays until a whole round has passed, in which other rules let go of their rows about it.
    falls = ((turn[COPIES][key].fell_in_round, key) for key in turn.find(_BY_ZONE, zone_id))
    old = sorted(
        ((fell, key) for fell, key in falls if fell is not None and fell < turn.round - turn.in_round), reverse=True
    )
    for _, key in old[keep:]:
        body = turn.entities.get(key)
        if body is None or not (alive(body) or body.leader_id):
            for table in (ENTITIES, COPIES, LOANS):
                turn.remove(table, key)
            turn.emit(EntityRemoved(key))


@rules.effect("spawn")
def spawn_effect(
    turn: Turn,
    scene: Scene,
    entity_id: PersonId,
    zone_id: ZoneId | None = None,
    count: Annotated[int, msgspec.Meta(ge=1, le=MAX_SUMMONED)] = 1,
) -> None:
    """Bring someone into a zone, by default the actor's. An ordinary enemy comes as `count` copies."""
    zone_id = zone_id or turn.entities[scene.actor_id].zone_id
    if zone_id and zone_id in turn.zones and entity_id in turn.world.blueprints:
        for _ in range(min(count, MAX_SUMMONED - len(_standing(turn, zone_id)))):
            spawn(turn, entity_id, zone_id)


def _anchors(world: World) -> Mapping[str, list[Anchor]]:
    by_zone: dict[str, list[Anchor]] = {}
    for anchor in world.anchors.values():
        by_zone.setdefault(anchor.zone_id, []).append(anchor)
    return by_zone


def _awaited(world: World) -> Mapping[str, list[Blueprint]]:
    by_zone: dict[str, list[Blueprint]] = {}
    for blueprint in world.blueprints.values():
        if blueprint.spawn_condition and blueprint.zone_id:
            by_zone.setdefault(blueprint.zone_id, []).append(blueprint)
    return by_zone


def _arrivals(world: World) -> list[str]:
    awaited = world.derived(_awaited)
    return [ZoneEntered.event_type] if world.anchors or awaited else []


@rules.on(_arrivals)
def meet_a_hero(turn: Turn, event: Event[ZoneEntered]) -> None:
    hero, zone_id = turn.entities.get(event.actor_id or ""), event.payload.zone_id
    if hero is None or not is_hero(hero) or hero.zone_id != zone_id or not alive(hero):
        return
    _admit(turn, hero)
    anchors = turn.world.derived(_anchors).get(zone_id)
    if anchors and event.payload.previous_zone_id and not _standing(turn, zone_id):
        for anchor in anchors:
            if (members := _members(turn, anchor)) and _springs(turn, anchor, hero):
                _muster(turn, anchor, members)
                return


@rules.on_round
def admit_the_awaited(turn: Turn) -> None:
    if turn.world.derived(_awaited):
        for hero_id in turn.hero_ids:
            if alive(hero := turn.entities[hero_id]):
                _admit(turn, hero)


def _admit(turn: Turn, hero: Entity) -> None:
    zone_id = hero.zone_id or ""
    for blueprint in turn.world.derived(_awaited).get(zone_id, ()):
        person = turn.entities.get(blueprint.id)
        scene = Scene(hero.id, blueprint.id, cause=Cause("arrival", blueprint.id, blueprint.name))
        if person and person.zone_id is None and turn.holds(blueprint.spawn_condition, scene):
            enter(turn, person.id, zone_id)


def _can_come(world: World, blueprint: Blueprint) -> bool:
    """Someone unique joins an encounter only if the world has no other place for them."""
    return not _is_unique(world, blueprint) or not (blueprint.zone_id or blueprint.spawn_condition)


def _casts(world: World) -> Mapping[str, list[tuple[str, bool]]]:
    """By anchor: who can come, and whether they are unique."""
    casts = {}
    for anchor in world.anchors.values():
        written = [one for one in map(world.blueprints.get, anchor.enemy_ids) if one and _can_come(world, one)]
        casts[anchor.id] = [(one.id, _is_unique(world, one)) for one in written]
    return casts


def _members(state: State, anchor: Anchor) -> list[str]:
    members: list[str] = []
    for key, unique in state.world.derived(_casts)[anchor.id]:
        if not unique or (key not in members and key in state.entities and state.entities[key].zone_id is None):
            members.append(key)
    return members


def _springs(turn: Turn, anchor: Anchor, hero: Entity) -> bool:
    scene = Scene(hero.id, cause=Cause("encounter", anchor.id, anchor.id))
    if turn[READY].get(anchor.id, 0) > turn.round or not turn.holds(anchor.condition, scene):
        return False
    chance = anchor.probability
    if chance in (0, 1):
        return chance == 1
    if district := district_of(turn.world, anchor.zone_id):
        swayed = chance - 0.02 * number_flag(turn, f"district_{district.id}_safety")
        chance = max(min(0.05, chance), min(max(0.95, chance), swayed))
    return turn.chance(hero.id, f"encounter:{anchor.id}", chance)


def _muster(turn: Turn, anchor: Anchor, members: list[str]) -> None:
    zone = turn.zones[anchor.zone_id]
    _clear_bodies(turn, zone.id, 0)
    _rest(turn, anchor)
    group = [spawn(turn, key, zone.id, anchor_id=anchor.id) for key in members]
    # Whoever comes hidden is not named. If they all do, no hero sees the event's actor, and so none learns of it.
    shown = [person for person in group if not person.visibility] or group
    label, opening = _OPENINGS.get(anchor.encounter_type, ("Encounter", "You are not alone here."))
    spawned = EncounterSpawned(
        encounter_id=anchor.id,
        encounter_name=anchor.id,
        composition=anchor.encounter_type,
        zone_id=zone.id,
        zone_name=zone.name,
        label=label,
        description=anchor.description or opening,
        spawned_entity_ids=tuple(person.id for person in shown),
        spawned_entity_names=tuple(person.name for person in shown),
        tone=anchor.tags[0] if anchor.tags else None,
    )
    turn.emit(spawned, shown[0].id)


def _rest(turn: Turn, anchor: Anchor) -> None:
    if anchor.cooldown_turns:
        turn.put(READY, anchor.id, turn.round + anchor.cooldown_turns)


@rules.on(Defeated)
def note_a_fall(turn: Turn, event: Event[Defeated]) -> None:
    if copy := turn[COPIES].get(event.payload.entity_id):
        turn.put(COPIES, event.payload.entity_id, replace(copy, fell_in_round=turn.round))
        # Otherwise the fight itself would use up the cooldown.
        if anchor := turn.world.anchors.get(copy.anchor_id or ""):
            _rest(turn, anchor)


@rules.review
def name_who_cannot_come(world: World) -> Iterator[Note]:
    for key, cast in world.derived(_casts).items():
        if absent := [name for name in dict.fromkeys(world.anchors[key].enemy_ids) if name not in dict(cast)]:
            outcome = "is short of someone" if cast else "never happens"
            detail = (
                f"This encounter {outcome}. A boss, anyone tagged named and anyone who is no enemy are never copied, "
                f"and these have a place of their own: {', '.join(absent)}."
            )
            yield Dropped(f"encounterAnchors({key}).enemyIds", "evaluated-not-mapped", detail)
