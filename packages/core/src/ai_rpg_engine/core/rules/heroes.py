"""Heroes joining a game. The first joins in the set-up; any other is an input like the rest."""

from collections.abc import Callable, Mapping
from typing import Any

from ..kernel import ENTITIES, Entity, Hook, Module, Payload, Refusal, Turn
from ..kernel.records import HERO
from ..kernel.review import did_you_mean
from ..values.digest import Unhashable, check_key
from ..values.frozen import EMPTY
from .people import full_resources, full_stats, stat_names
from .traversal import enter

rules = Module("heroes-core", depends_on=["traversal-core"])
MAX_NAME = 80

OUTFIT: Hook[Callable[[Turn, str, Mapping[str, Any]], None]] = Hook()
"""Given a new hero's id and the build that was asked for, before they enter the world. It may raise a `Refusal`."""


@rules.event
class HeroJoined(Payload):
    event_type = "hero.joined"
    reach = "private"

    entity_id: str
    entity_name: str


@rules.command("join")
def join(
    turn: Turn, hero_id: str, name: str | None = None, zone_id: str | None = None, build: Mapping[str, Any] = EMPTY
) -> None:
    """Add a hero, made from the world's template."""
    world, template = turn.world, turn.world.hero
    zone_id = world.start if zone_id is None else zone_id
    _check_newcomer(turn, hero_id, name)
    if zone_id not in turn.zones:
        raise Refusal("join.no_zone", f"This world has no zone {zone_id!r}.{did_you_mean(zone_id, turn.zones)}")
    hero = Entity(
        id=hero_id,
        blueprint_id=HERO,
        type=HERO,
        name=name or template.name,
        tags=tuple(dict.fromkeys((HERO, *template.tags))),
        stats=EMPTY,
        resources=full_resources(world, template.base_resources, "hero"),
        statuses=(),
        inventory=template.starting_inventory,
        equipment=template.starting_equipment,
        abilities=template.abilities,
        custom=template.custom,
    )
    turn.put(ENTITIES, hero_id, hero)
    turn.update(hero_id, stats=full_stats(world, template.base_stats, stat_names(world, hero)))
    for outfit in turn.hooks(OUTFIT):
        outfit(turn, hero_id, build)
    turn.emit(HeroJoined(hero_id, hero.name), hero_id)
    enter(turn, hero_id, zone_id)


def _check_newcomer(turn: Turn, hero_id: str, name: str | None) -> None:
    try:
        check_key(hero_id, "heroId")
    except Unhashable as error:
        raise Refusal("join.bad_id", str(error)) from None
    # Tables join a hero's id to other ids with a slash.
    if not 0 < len(hero_id) <= MAX_NAME or "/" in hero_id:
        raise Refusal("join.bad_id", f"A hero's id has 1 to {MAX_NAME} characters, and no slash.")
    if hero_id in turn.entities:
        raise Refusal("join.taken", f"Someone already has the id {hero_id!r}.")
    if name is not None and not 0 < len(name.strip()) <= MAX_NAME:
        raise Refusal("join.bad_name", f"A hero's name has 1 to {MAX_NAME} characters.")
