"""What lies in a zone: `take`, `drop` and `search`."""

from collections.abc import Callable, Iterator, Mapping

from ..content.schema.things import ItemPlacement
from ..content.world import World
from ..kernel import Entity, Event, Hint, Hook, Module, Offer, Payload, Public, Refusal, Scene, State, Steps, Turn
from ..values.frozen import Record, Scalar
from .inventory import gain_item, hand_over, lose_item, times
from .items import Carried, ToolWord, belongings, item_of, pick
from .loot import roll_loot
from .names import item_name, person_name, thing_name
from .people import is_hero, party
from .traversal import ZoneEntered

rules = Module("floor-core", depends_on=["inventory-core"])

SEARCH: Hook[Callable[[Turn, Entity], None]] = Hook()
"""Given whoever is searching their zone. An event that they witness counts as a find."""


class Pile(Record):
    """Copies of an item in plain sight."""

    zone_id: str
    item_id: str
    count: int
    container: str | None = None


class SeenPile(Record):
    zone_id: str
    item_id: str
    name: str
    count: int
    container: str | None = None


def _seen(world: World, pile: Pile) -> SeenPile:
    return SeenPile(pile.zone_id, pile.item_id, item_of(world, pile.item_id).name, pile.count, pile.container)


PILES = rules.table("piles", Pile, public=Public("zone", lambda pile: pile.zone_id, _seen))
_BY_ZONE = rules.index(PILES, lambda pile: pile.zone_id)
# The placements that have come to light, which each does only once.
_SURFACED = rules.table("surfaced", bool)


class _FloorEvent(Payload):
    hint = Hint(("objective",), "normal", ("item.take",))

    entity_id: str
    item_id: str
    zone_id: str
    count: int = 1


@rules.event
class ItemTaken(_FloorEvent):
    event_type = "item.taken"

    def worded(self, mine: bool) -> str:
        return f"{{actor:take/takes}} {{item_id:item}}{times(self.count)}."


@rules.event
class ItemDropped(_FloorEvent):
    event_type = "item.dropped"
    wording = "{actor:drop/drops} {item_id:item}."


@rules.event
class ItemFound(_FloorEvent):
    """Something hidden now lies in plain sight."""

    event_type = "item.found"

    container: str | None = None

    def worded(self, mine: bool) -> str:
        return f"{{actor:uncover/uncovers}} {{item_id:item}}{times(self.count)}" + (
            " in {container}." if self.container else "."
        )


@rules.event
class Searched(Payload):
    event_type = "world.zone.searched"
    wording = "{actor:search/searches} every corner."

    entity_id: str
    zone_id: str


@rules.event
class NothingFound(Payload):
    event_type = "world.search.failed"
    reach = "private"
    wording = "Nothing turns up."

    entity_id: str


def piles_in(state: State, zone_id: str | None) -> list[Pile]:
    return [state[PILES][key] for key in state.find(_BY_ZONE, zone_id)]


def find_pile(state: State, zone_id: str | None, word: str) -> Pile | None:
    """By its item's id or name. An id is looked up directly, so that listing a littered zone stays quick."""
    if pile := state[PILES].get(f"{zone_id}/{word}"):
        return pile if pile.zone_id == zone_id else None
    piles = {pile.item_id: pile for pile in piles_in(state, zone_id)}
    return piles.get(pick(state.world, word, piles) or "")


def lay(turn: Turn, zone_id: str, item_id: str, count: int = 1, container: str | None = None) -> None:
    """Leave an item in plain sight."""
    key = f"{zone_id}/{item_id}"
    old = turn[PILES].get(key, Pile(zone_id, item_id, 0, container))
    turn.put(PILES, key, Pile(zone_id, item_id, old.count + count, old.container))


def _holders(state: State, actor: Entity) -> dict[str, Entity]:
    """What the actor's companions here have, and who has it."""
    near = (
        member for member in party(state, actor) if member.leader_id == actor.id and member.zone_id == actor.zone_id
    )
    return {item_id: member for member in near for item_id in belongings(member)}


def _within_reach(state: State, actor: Entity) -> Iterator[Mapping[str, Scalar]]:
    lying = (pile.item_id for pile in piles_in(state, actor.zone_id))
    return ({"item": item_id} for item_id in dict.fromkeys((*lying, *_holders(state, actor))))


@rules.verb("take", options=_within_reach)
def take(turn: Turn, actor: Entity, item: ToolWord) -> Steps:
    """Pick up something that lies here, or have a companion hand it over."""
    world = turn.world
    if pile := find_pile(turn, actor.zone_id, item):
        source = f" from {thing_name(pile.container)}" if pile.container else ""
        yield Offer(f"Take {item_name(world, pile.item_id)}{times(pile.count)}{source}")
        turn.remove(PILES, f"{pile.zone_id}/{pile.item_id}")
        turn.emit(ItemTaken(actor.id, pile.item_id, pile.zone_id, pile.count))
        gain_item(turn, actor.id, pile.item_id, pile.count, reason="taken")
    elif item_id := pick(world, item, holders := _holders(turn, actor)):
        yield Offer(f"Take {item_name(world, item_id)} from {person_name(holders[item_id])}", rash=True)
        hand_over(turn, holders[item_id], actor, item_id)
    else:
        raise Refusal("take.not_here", "You see nothing like that here.")


@rules.verb("drop")
def drop(turn: Turn, actor: Entity, item: Carried) -> Steps:
    """Leave something that you carry on the ground."""
    yield Offer(f"Drop {item_name(turn.world, item.id)}", rash=True)
    turn.emit(ItemDropped(actor.id, item.id, actor.zone_id or ""))
    lose_item(turn, actor.id, item.id, reason="dropped")
    lay(turn, actor.zone_id or "", item.id)


@rules.verb("search")
def search(turn: Turn, actor: Entity) -> Steps:
    """Look for hidden things and hidden people."""
    yield Offer("Search the area")
    turn.emit(Searched(actor.id, actor.zone_id or ""))
    before = len(turn.events)
    uncover(turn, actor)
    for rule in turn.hooks(SEARCH):
        rule(turn, turn.entities[actor.id])
    if not any(actor.id in event.witnesses for event in turn.events[before:]):
        turn.emit(NothingFound(actor.id))


def uncover(turn: Turn, finder: Entity, within: tuple[str, ...] | None = None) -> None:
    """Bring to light what is hidden in someone's zone, or only what is in a container that has one of these names."""
    names = [thing_name(name).casefold() for name in within or ()]
    for key, placement in turn.world.derived(_hidden).get(finder.zone_id or "", {}).items():
        container = thing_name(placement.container) if placement.container else None
        if within is None or (container and container.casefold() in names):
            for item_id, count in _surface(turn, key, placement, finder.id):
                turn.emit(ItemFound(finder.id, item_id, finder.zone_id or "", count, container), finder.id)


def _surface(turn: Turn, key: str, placement: ItemPlacement, hero_id: str) -> list[tuple[str, int]]:
    if key in turn[_SURFACED] or not turn.holds(placement.spawn_condition, Scene(hero_id)):
        return []
    turn.put(_SURFACED, key, True)
    things = [(placement.item_id, 1), *roll_loot(turn, placement.loot_table_id, key, Scene(hero_id))]
    for item_id, count in things:
        lay(turn, placement.zone_id or "", item_id, count, placement.container)
    return things


def _needs_a_hero(placement: ItemPlacement) -> bool:
    """Conditions, its own or its loot table's, are asked of someone."""
    return bool(placement.spawn_condition or placement.loot_table_id)


def _by_zone(world: World, wanted: Callable[[ItemPlacement], bool]) -> Mapping[str, Mapping[str, ItemPlacement]]:
    # Keys count within a zone and an item, so that a save still fits after an edit elsewhere in the world.
    zones: dict[str, dict[str, ItemPlacement]] = {}
    copies: dict[str, int] = {}
    for placement in world.item_placements:
        name = f"{placement.zone_id}/{placement.item_id}"
        copies[name] = copies.get(name, 0) + 1
        if placement.zone_id and wanted(placement):
            zones.setdefault(placement.zone_id, {})[f"{name}/{copies[name]}"] = placement
    return zones


def _hidden(world: World) -> Mapping[str, Mapping[str, ItemPlacement]]:
    return _by_zone(world, lambda placement: placement.hidden)


def _waiting(world: World) -> Mapping[str, Mapping[str, ItemPlacement]]:
    return _by_zone(world, lambda placement: not placement.hidden and _needs_a_hero(placement))


@rules.on_setup
@rules.on_world_edited
def strew(turn: Turn) -> None:
    plain = _by_zone(turn.world, lambda placement: not placement.hidden and not _needs_a_hero(placement))
    for placements in plain.values():
        for key, placement in placements.items():
            _surface(turn, key, placement, hero_id="")


def _appear_before(turn: Turn, hero: Entity) -> None:
    for key, placement in turn.world.derived(_waiting).get(hero.zone_id or "", {}).items():
        _surface(turn, key, placement, hero.id)


def _arrivals(world: World) -> list[str]:
    return [ZoneEntered.event_type] if world.derived(_waiting) else []


@rules.on(_arrivals)
def appear_on_arrival(turn: Turn, event: Event[ZoneEntered]) -> None:
    if (person := turn.entities.get(event.actor_id or "")) and is_hero(person):
        _appear_before(turn, person)


@rules.on_round
def appear_in_time(turn: Turn) -> None:
    if turn.world.derived(_waiting):
        for hero_id in turn.hero_ids:
            _appear_before(turn, turn.entities[hero_id])
