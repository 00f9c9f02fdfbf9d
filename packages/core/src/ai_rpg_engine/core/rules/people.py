"""People: who is alive, who is on whose side, and what their numbers come to."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from ..content.intake import Advisory, Note
from ..content.schema.people import Blueprint, StatMapping
from ..content.world import World
from ..kernel import Ai, Entity, Hook, Module, Payload, Refusal, State, Turn, Visibility
from ..kernel.records import ENTITIES, HERO
from ..values.digest import tidy
from ..values.frozen import Number, frozen, with_key
from .names import measure_name

rules = Module("people-core")

STAT_BONUS: Hook[Callable[[State, Entity, str], Number]] = Hook()
"""What to add to a stat."""
STAT_FACTOR: Hook[Callable[[State, Entity, str], Number]] = Hook()
"""What to multiply a stat by, after every bonus."""
GRUDGE: Hook[Callable[[State, Entity, Entity], bool]] = Hook()
"""Whether the first person would fight the second, although neither was born to it. It is asked both ways round."""

_DEFAULT_STAT = 3
_DEFAULT_RESOURCES = {
    "hero": {"hp": 20, "stamina": 8},
    "boss": {"hp": 24, "stamina": 8},
    "other": {"hp": 8, "stamina": 5},
}
# These are capped at what a person starts with, unless the author gives a cap.
_POOLS = ("hp", "stamina")
_USUAL_STATS = StatMapping.model_construct()


@rules.event
class ResourceChanged(Payload):
    event_type = "resource.changed"
    reach = "private"

    entity_id: str
    resource: str
    previous: Number
    current: Number
    delta: Number


def alive(person: Entity) -> bool:
    return person.resources.get("hp", 1) > 0


def is_hero(person: Entity) -> bool:
    return person.type == HERO


def is_boss(person: Entity | Blueprint) -> bool:
    return "role:boss" in person.tags or "boss" in person.tags


def with_heroes(person: Entity) -> bool:
    """Whether this is a hero or a hero's companion."""
    return person.type == HERO or person.leader_id is not None


def is_enemy(person: Entity) -> bool:
    """Whether this is someone who fights heroes on sight."""
    born_to_it = person.type == "enemy" or "hostile" in person.tags or "enemy" in person.tags
    return born_to_it and person.leader_id is None and person.type != HERO


def allies(one: Entity, other: Entity) -> bool:
    if with_heroes(one) or with_heroes(other):
        return with_heroes(one) and with_heroes(other)
    if one.faction and other.faction:
        return one.faction == other.faction
    return one.id == other.id or (is_enemy(one) and is_enemy(other))


def foes(state: State, one: Entity, other: Entity) -> bool:
    if with_heroes(one):
        if is_enemy(other):
            return True
        if with_heroes(other):
            return False
    elif with_heroes(other) and is_enemy(one):
        return True
    for grudge in state.hooks(GRUDGE):  # noqa: SIM110 - a generator would double the time of this much-asked question
        if grudge(state, one, other) or grudge(state, other, one):
            return True
    return False


FOLLOWERS = rules.index(ENTITIES, lambda person: person.leader_id)


def party(state: State, person: Entity) -> list[Entity]:
    """The leader of a person's party, and then the companions who are still standing."""
    leader = state.entities.get(person.leader_id or person.id, person)
    return [leader, *filter(alive, (state.entities[key] for key in state.find(FOLLOWERS, leader.id)))]


def stat(state: State, person: Entity, name: str) -> int:
    """A stat with all its bonuses."""
    value = person.stats.get(name, _DEFAULT_STAT)
    if person.statuses or person.equipment:
        for bonus in state.hooks(STAT_BONUS):
            value += bonus(state, person, name)
        for factor in state.hooks(STAT_FACTOR):
            value *= factor(state, person, name)
    return int(tidy(value))


def stat_names(world: World, person: Entity | Blueprint) -> StatMapping:
    profile = world.rule_profiles.get(person.rule_profile_id) if person.rule_profile_id else None
    return profile.stat_mapping if profile else world.ruleset.stat_mapping or _USUAL_STATS


def might(state: State, person: Entity) -> int:
    return stat(state, person, stat_names(state.world, person).attack)


def precision(state: State, person: Entity) -> int:
    return stat(state, person, stat_names(state.world, person).precision)


def resolve(state: State, person: Entity) -> int:
    return stat(state, person, stat_names(state.world, person).resolve)


def cap_name(resource: str) -> str:
    return f"max{resource[:1].upper()}{resource[1:]}"


def health(person: Entity) -> float:
    """Hit points, as a share of the most they can be."""
    return person.resources.get("hp", 1) / (person.resources.get("maxHp") or 1)


def change_resource(turn: Turn, person_id: str, resource: str, delta: Number, *, quietly: bool = False) -> Number:
    """Add to a resource, keeping it between 0 and its cap. Returns the real change. To take hp, use `wounds.hurt`."""
    resources = turn.entities[person_id].resources
    previous = resources.get(resource, 0)
    current = max(0, previous + delta)
    if delta > 0:
        current = max(previous, min(current, resources.get(cap_name(resource), current)))
    if (current := tidy(current)) == previous:
        return 0
    turn.update(person_id, resources=with_key(resources, resource, current))
    change = tidy(current - previous)
    if not quietly:
        turn.emit(ResourceChanged(person_id, resource, previous, current, change), person_id)
    return change


def afford(state: State, person: Entity, costs: Mapping[str, Number], label: str = "") -> None:
    for resource, amount in costs.items():
        if person.resources.get(resource, 0) < amount:
            reason = f"That takes {amount} {measure_name(state.world, resource)}, and you have too little."
            raise Refusal("action.too_costly", reason, label=label)


def pay(turn: Turn, person_id: str, costs: Mapping[str, Number]) -> None:
    for resource, amount in costs.items():
        change_resource(turn, person_id, resource, -amount)


@rules.guard
def only_the_living_act(state: State, actor: Entity, verb: str) -> None:
    if not alive(actor):
        raise Refusal("action.fallen", "You have fallen, and can do nothing.")
    if actor.zone_id is None:
        raise Refusal("action.absent", "You are not in the world yet.")


def full_stats(world: World, given: Mapping[str, Number], names: StatMapping) -> Mapping[str, Number]:
    if names.attack in given and names.precision in given and names.resolve in given and not world.ruleset.stats:
        return given
    usual: dict[str, Number] = dict.fromkeys((names.attack, names.precision, names.resolve), _DEFAULT_STAT)
    return frozen({**usual, **_ruleset_defaults(world.ruleset.stats), **given})


def full_resources(world: World, given: Mapping[str, Number], rank: str) -> Mapping[str, Number]:
    """Resources with defaults for a "hero", a "boss" or any "other", and with caps."""
    capped = {pool: given[cap_name(pool)] for pool in _POOLS if cap_name(pool) in given}
    resources = {**_DEFAULT_RESOURCES[rank], **_ruleset_defaults(world.ruleset.resources), **capped, **given}
    for pool in (*_POOLS, *(measure.id for measure in world.ruleset.resources if measure.regen_rate)):
        if pool in resources:
            resources.setdefault(cap_name(pool), resources[pool])
    return frozen(resources)


def _ruleset_defaults(measures: Iterable[Any]) -> dict[str, Number]:
    return {measure.id: measure.default for measure in measures if measure.default is not None}


def embody(world: World, blueprint: Blueprint, entity_id: str, zone_id: str | None) -> Entity:
    """An entity fresh from its blueprint."""
    mind = blueprint.ai
    return Entity(
        id=entity_id,
        blueprint_id=blueprint.id,
        # Heroes come only from `join`.
        type="npc" if blueprint.type == HERO else blueprint.type,
        name=blueprint.name,
        tags=blueprint.tags,
        stats=full_stats(world, blueprint.base_stats, stat_names(world, blueprint)),
        resources=full_resources(world, blueprint.base_resources, "boss" if is_boss(blueprint) else "other"),
        statuses=(),
        zone_id=zone_id,
        inventory=blueprint.inventory,
        equipment=frozen({slot: item for slot, item in blueprint.equipment.items() if item}),
        abilities=blueprint.abilities,
        relations=blueprint.relations,
        visibility=Visibility(hidden=True) if blueprint.hidden else None,
        ai=Ai(mind.profile_id, mind.goals, mind.fears, mind.alert_level, mind.knowledge) if mind else None,
        resistances=blueprint.resistances,
        faction=blueprint.faction,
        rule_profile_id=blueprint.rule_profile_id,
        custom=blueprint.custom,
    )


def _first_cast(world: World) -> list[Entity]:
    # Whoever has a spawn condition waits outside the world until it holds.
    return [
        embody(world, blueprint, blueprint.id, None if blueprint.spawn_condition else blueprint.zone_id)
        for blueprint in world.blueprints.values()
        if blueprint.id != world.hero_id
    ]


@rules.on_setup
@rules.on_world_edited
def populate(turn: Turn) -> None:
    for person in turn.world.derived(_first_cast):
        if person.id not in turn.entities:
            turn.put(ENTITIES, person.id, person)
        elif (known := turn.entities[person.id]).name != person.name and not is_hero(known):
            turn.update(person.id, name=person.name)


@rules.command("recast")
def recast(turn: Turn, entity_ids: tuple[str, ...]) -> None:
    """Make these people anew, as the world now has them. A companion stays with the party."""
    for person in turn.world.derived(_first_cast):
        if person.id in entity_ids:
            known = turn.entities.get(person.id)
            company = {"leader_id": known.leader_id, "zone_id": known.zone_id} if known and known.leader_id else {}
            turn.put(ENTITIES, person.id, replace(person, **company))


@rules.review
def name_the_defaults(world: World) -> Iterator[Note]:
    bare = [key for key, blueprint in world.blueprints.items() if not blueprint.base_resources.keys() & {"hp", "maxHp"}]
    if bare:
        names = ", ".join(bare[:8]) + (f" and {len(bare) - 8} more" if len(bare) > 8 else "")
        message = f"These have no hit points of their own, so they get the defaults: {names}."
        yield Advisory(f"pack.entities({bare[0]})", message)
