"""What is in view, in the author's words. It travels beside a view, and is never hashed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ai_rpg_engine.core import Entity, Record, Scene, State, World
from ai_rpg_engine.core.rules.abilities import known_abilities
from ai_rpg_engine.core.rules.inspect import Feature, describe_surroundings
from ai_rpg_engine.core.rules.names import measure_names
from ai_rpg_engine.core.rules.people import alive, foes, party
from ai_rpg_engine.core.rules.sight import has_seen, in_sight
from ai_rpg_engine.core.rules.statuses import definitions
from ai_rpg_engine.core.rules.traversal import here, is_safe
from ai_rpg_engine.core.rules.words import read

from .glimpses import sheet, stranger


class Place(Record):
    id: str
    name: str
    description: str
    safe: bool = False


class Way(Record):
    id: str
    name: str
    label: str | None = None


class Figure(Record):
    id: str
    name: str
    description: str = ""
    foe: bool = False


class Term(Record):
    name: str
    description: str = ""
    slot: str | None = None


class SceneDescription(Record):
    title: str
    premise: str
    start_zone_id: str | None
    """Where the story began, if the viewer has been there. A map can grow from it."""
    zone: Place
    exits: tuple[Way, ...]
    people: tuple[Figure, ...]
    features: tuple[Feature, ...]
    """What else can be inspected: landmarks, and then interactables."""
    floor: tuple[Feature, ...]
    items: Mapping[str, Term]
    """These three name each id that the viewer's party carries or knows, and that anyone in view wears or bears."""
    statuses: Mapping[str, Term]
    abilities: Mapping[str, Term]
    measures: Mapping[str, str]
    """What the world calls its stats and resources, in its own order. Any other goes by its id."""


def describe_scene(state: State, viewer_id: str | None = None) -> SceneDescription:
    world, viewer = state.world, state.entities[viewer_id or state.player_id]
    zone, around, others = here(state, viewer), describe_surroundings(state, viewer), in_sight(state, viewer)
    labels = {way.target_zone_id: way.label for way in world.zones[zone.id].exits}
    known = [sheet(world, member) for member in party(state, viewer)]
    known += [stranger(world, other) for other in others if other.statuses or other.equipment]
    return SceneDescription(
        world.title,
        world.description,
        world.start if has_seen(state, viewer.id, world.start) else None,
        Place(zone.id, zone.name, around.description, is_safe(state, zone)),
        tuple(Way(key, world.zones[key].name, labels.get(key)) for key in zone.neighbors),
        tuple(_figure(state, viewer, other) for other in others),
        (*around.landmarks, *around.interactables),
        around.items,
        _items(world, (key for person in known for key in (*person.inventory, *person.equipment.values()))),
        _statuses(world, (status.status_id for person in known for status in person.statuses)),
        _abilities(world, known_abilities(state, viewer)),
        world.derived(measure_names),
    )


def _figure(state: State, viewer: Entity, other: Entity) -> Figure:
    blueprint = state.world.blueprints.get(other.blueprint_id)
    description = read(state, blueprint.description, Scene(viewer.id, other.id)) if blueprint else ""
    return Figure(other.id, other.name, description, alive(other) and foes(state, viewer, other))


def _items(world: World, keys: Iterable[str]) -> dict[str, Term]:
    items = filter(None, map(world.items.get, sorted(set(keys))))
    return {item.id: Term(item.name, item.description or "", item.slot) for item in items}


def _statuses(world: World, keys: Iterable[str]) -> dict[str, Term]:
    statuses = filter(None, map(world.derived(definitions).get, sorted(set(keys))))
    return {status.id: Term(status.name, (status.ui and status.ui.description) or "") for status in statuses}


def _abilities(world: World, keys: Iterable[str]) -> dict[str, Term]:
    abilities = filter(None, map(world.abilities.get, sorted(set(keys))))
    return {ability.id: Term(ability.name, (ability.ui and ability.ui.text) or "") for ability in abilities}
