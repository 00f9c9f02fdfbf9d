"""`inspect`: a closer look at a zone, a person, a landmark or an item."""

from collections.abc import Iterator, Mapping

from ..content.schema.places import Landmark
from ..content.schema.things import Item
from ..content.world import World
from ..kernel import Cause, Entity, Module, Offer, Payload, Refusal, Scene, State, Steps, Turn
from ..kernel.state import recalled
from ..values.frozen import Number, Record, Scalar
from .districts import district_of
from .equipment import bonuses
from .floor import find_pile, piles_in, uncover
from .hazards import threats_to
from .items import TargetWord, ToolWord, belongings, item_of, pick
from .names import item_name, person_name, thing_name
from .people import alive, is_hero
from .sight import in_sight, sees
from .traversal import here
from .words import read

rules = Module("inspect-core", depends_on=["floor-core"])

# The landmarks whose effects have run, by hero.
_STUDIED = rules.table("studied", bool)


class Feature(Record):
    """Something that `inspect` takes by its id."""

    id: str
    name: str
    description: str
    count: int = 1


class Surroundings(Record):
    """What a hero sees of their zone, beyond its people."""

    description: str
    landmarks: tuple[Feature, ...]
    interactables: tuple[Feature, ...]
    items: tuple[Feature, ...]


class Figure(Record):
    id: str
    name: str
    type: str
    tags: tuple[str, ...]


@rules.event
class ZoneInspected(Payload):
    """Tags are secret, so in the fog `entities` gives way to `standing` and `fallen`, which hold ids."""

    event_type = "world.zone.inspected"
    reach = "private"
    secret = ("entities", "district_id")

    zone_id: str
    zone_name: str
    tags: tuple[str, ...]
    entities: tuple[Figure, ...]
    interactables: tuple[str, ...]
    exits: tuple[str, ...]
    hazards: tuple[str, ...]
    description: str
    standing: tuple[str, ...]
    fallen: tuple[str, ...]
    sights: tuple[str, ...]
    """The names of the landmarks and interactables."""
    item_ids: tuple[str, ...]
    district_id: str | None = None

    def worded(self, mine: bool) -> str:
        sentences = (
            (True, "{description}" if self.description else "You look around {zone_id:zone}."),
            (self.standing, "You see {standing:who}."),
            (self.fallen, "Among the fallen: {fallen:who}."),
            (self.sights, "You notice {sights}."),
            (self.item_ids, "Within reach: {item_ids:item}."),
            (self.hazards, "Beware: {hazards}."),
            (self.exits, "From here you can go to {exits:zone}."),
        )
        return " ".join(sentence for told, sentence in sentences if told)


@rules.event
class EntityInspected(Payload):
    event_type = "world.entity.inspected"
    reach = "private"
    secret = ("tags", "stats", "resources")

    entity_id: str
    name: str
    type: str
    tags: tuple[str, ...]
    stats: Mapping[str, Number]
    resources: Mapping[str, Number]
    statuses: tuple[str, ...]
    description: str
    hp: Number
    max_hp: Number
    worn: tuple[str, ...]

    def worded(self, mine: bool) -> str:
        sentences = (
            (self.description, "{description}"),
            (True, "{entity_id:have/has} {hp} of {max_hp} {=hp}." if self.hp else "{entity_id:have/has} fallen."),
            (self.worn, "Equipped: {worn:item}."),
            (self.statuses, "Condition: {statuses:status}."),
        )
        return " ".join(sentence for told, sentence in sentences if told)


@rules.event
class LandmarkInspected(Payload):
    """For one of a zone's interactables, `landmarkId` is its label."""

    event_type = "world.landmark.inspected"
    reach = "private"

    landmark_id: str
    name: str
    zone_id: str
    description: str

    def worded(self, mine: bool) -> str:
        return "{description}" if self.description else "You look over {name}."


@rules.event
class ItemInspected(Payload):
    event_type = "item.inspected"
    reach = "private"

    item_id: str
    item_name: str
    description: str

    def worded(self, mine: bool) -> str:
        return "{item_name}: {description}" if self.description else "You see nothing special about {item_id:item}."


def _landmarks_by_zone(world: World) -> Mapping[str, list[Landmark]]:
    zones: dict[str, list[Landmark]] = {}
    for landmark in world.landmarks.values():
        zones.setdefault(landmark.zone_id, []).append(landmark)
    return zones


def _describe_item(world: World, item: Item) -> str:
    story = (item.provenance.origin, item.provenance.lore) if item.provenance else ()
    facts = "; ".join(filter(None, [None if item.rarity == "common" else item.rarity, bonuses(world, item)]))
    return " ".join(filter(None, [item.description, *story, facts and f"({facts})"]))


def _fixtures(state: State, hero: Entity) -> tuple[tuple[Feature, ...], tuple[Feature, ...]]:
    """The landmarks and the interactables in sight."""
    zone, scene = here(state, hero), Scene(hero.id)
    landmarks = tuple(
        Feature(landmark.id, landmark.name, read(state, landmark.description, scene))
        for landmark in state.world.derived(_landmarks_by_zone).get(zone.id, ())
        if state.holds(landmark.condition, scene)
    )
    # An author gives an interactable its text by writing a landmark of the same id or name.
    described = {word.casefold() for landmark in landmarks for word in (landmark.id, landmark.name)}
    labels = (label for label in dict.fromkeys(zone.interactables) if label.casefold() not in described)
    return landmarks, tuple(Feature(label, label if " " in label else label.replace("-", " "), "") for label in labels)


@recalled
def _features(state: State, hero: Entity) -> list[Feature]:
    landmarks, interactables = _fixtures(state, hero)
    return [*landmarks, *interactables]


def describe_surroundings(state: State, hero: Entity) -> Surroundings:
    written = state.world.zones.get(hero.zone_id or "")
    lying = ((item_of(state.world, pile.item_id), pile.count) for pile in piles_in(state, hero.zone_id))
    return Surroundings(
        read(state, written.description, Scene(hero.id)) if written else "",
        *_fixtures(state, hero),
        tuple(Feature(item.id, item.name, _describe_item(state.world, item), count) for item, count in lying),
    )


def _find_item(state: State, actor: Entity, word: str) -> str | None:
    if item_id := pick(state.world, word, belongings(actor)):
        return item_id
    return pile.item_id if (pile := find_pile(state, actor.zone_id, word)) else None


def _worth_a_look(state: State, actor: Entity) -> Iterator[Mapping[str, Scalar]]:
    yield {}
    if actor.zone_id:
        keys = [person.id for person in (*in_sight(state, actor), actor)]
        keys += [feature.id for feature in _features(state, actor)]
        keys += [pile.item_id for pile in piles_in(state, actor.zone_id)]
        for key in dict.fromkeys((*keys, *belongings(actor))):
            yield {"what": key}


@rules.verb("inspect", options=_worth_a_look, free=True)
def inspect(turn: Turn, actor: Entity, what: TargetWord | None = None, item: ToolWord | None = None) -> Steps:
    """Look around, or look closely at someone or something here."""
    word = what or item
    if word and (person := turn.entities.get(word)) and sees(actor, person):
        yield Offer("Look yourself over" if person.id == actor.id else f"Look at {person_name(person)}")
        turn.emit(_look_at(turn, actor, person))
    elif word and (feature := _find_feature(turn, actor, word)):
        yield Offer(f"Examine {thing_name(feature.name)}")
        _study(turn, actor, feature)
    elif word and (item_id := _find_item(turn, actor, word)):
        yield Offer(f"Examine {item_name(turn.world, item_id)}")
        thing = item_of(turn.world, item_id)
        turn.emit(ItemInspected(item_id, thing.name, _describe_item(turn.world, thing)))
    elif not word or word == actor.zone_id:
        yield Offer("Look around")
        turn.emit(_look_around(turn, actor))
    else:
        raise Refusal("inspect.not_here", "You see nothing like that here.")


def _look_around(state: State, actor: Entity) -> ZoneInspected:
    zone, around, people = here(state, actor), describe_surroundings(state, actor), in_sight(state, actor)
    district = district_of(state.world, zone.id)
    return ZoneInspected(
        zone_id=zone.id,
        zone_name=zone.name,
        tags=zone.tags,
        entities=tuple(Figure(person.id, person.name, person.type, person.tags) for person in people),
        interactables=zone.interactables,
        exits=zone.neighbors,
        hazards=tuple(dict.fromkeys((*zone.hazards, *(hazard.name for hazard in threats_to(state, actor))))),
        description=around.description,
        standing=tuple(person.id for person in people if alive(person)),
        fallen=tuple(person.id for person in people if not alive(person)),
        sights=tuple(thing_name(feature.name) for feature in (*around.landmarks, *around.interactables)),
        item_ids=tuple(feature.id for feature in around.items),
        district_id=district.id if district else None,
    )


def _look_at(state: State, actor: Entity, person: Entity) -> EntityInspected:
    world, hp = state.world, person.resources.get("hp", 1)
    written = world.hero if is_hero(person) else world.blueprints.get(person.blueprint_id)
    borne = ((status.status_id, world.statuses.get(status.status_id)) for status in person.statuses)
    return EntityInspected(
        entity_id=person.id,
        name=person.name,
        type=person.type,
        tags=person.tags,
        stats=person.stats,
        resources=person.resources,
        statuses=tuple(
            key for key, status in borne if person.id == actor.id or not status or "hidden" not in status.tags
        ),
        description=read(state, written.description, Scene(actor.id, person.id)) if written else "",
        hp=hp,
        max_hp=person.resources.get("maxHp", hp),
        worn=tuple(person.equipment.values()),
    )


def _find_feature(state: State, actor: Entity, word: str) -> Feature | None:
    word = word.casefold()
    for feature in _features(state, actor):
        if word in (feature.id.casefold(), feature.name.casefold()):
            return feature
    return None


def _study(turn: Turn, actor: Entity, feature: Feature) -> None:
    turn.emit(LandmarkInspected(feature.id, thing_name(feature.name), actor.zone_id or "", feature.description))
    uncover(turn, actor, (feature.id, feature.name))
    landmark, key = turn.world.landmarks.get(feature.id), f"{actor.id}/{feature.id}"
    if not landmark or not landmark.effects or not is_hero(actor) or key in turn[_STUDIED]:
        return
    scene = Scene(actor.id, cause=Cause("landmark", landmark.id, landmark.name))
    # An interactable may share its label with a landmark that is elsewhere, or not yet revealed.
    if landmark.zone_id == actor.zone_id and turn.holds(landmark.condition, Scene(actor.id)):
        turn.put(_STUDIED, key, True)
        turn.apply(landmark.effects, scene)
