"""Loot tables, and stripping the fallen."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import accumulate

from ..content.intake import Advisory, Note
from ..content.world import World
from ..kernel import Entity, Hint, Module, Offer, Payload, Refusal, Scene, State, Steps, Turn
from ..values.frozen import EMPTY, Number, Scalar, frozen
from .equipment import refit
from .inventory import MAX_COPIES, gain_item
from .items import COIN, belongings
from .names import person_name
from .people import alive, allies, change_resource
from .sight import Nearby, in_sight

rules = Module("loot-core", depends_on=["inventory-core"])

MAX_ROLLS = 100
_FACES = 1_000_000
# A body notes who knows it to be stripped. The note goes when the body does, and anyone else has to look.
_KNOWN_TO = "looted."


@rules.event
class Looted(Payload):
    """Each item follows as an `item.acquired`."""

    event_type = "item.looted"
    hint = Hint(("objective",), "normal", ("item.take",))
    private = ("item_ids", "coin")

    entity_id: str
    from_entity_id: str
    item_ids: tuple[str, ...]
    coin: Number

    def worded(self, mine: bool) -> str:
        searching = "{actor:go/goes} through {from_entity_id:whose} things"
        if mine and self.coin:
            return searching + " and find {coin} {=coin}."
        return searching + (" and find nothing." if mine and not self.item_ids else ".")


def roll_loot(turn: Turn, table_id: str | None, roller: str, scene: Scene) -> list[tuple[str, int]]:
    """Items and their counts. Each roll picks by weight among the entries whose conditions hold."""
    if (table := turn.world.loot_tables.get(table_id or "")) is None:
        return []
    entries = [entry for entry in table.entries if entry.weight > 0 and turn.holds(entry.condition, scene)]
    bounds = list(accumulate(entry.weight for entry in entries))
    found: dict[str, int] = {}
    for _ in range(min(table.rolls, MAX_ROLLS) if entries else 0):
        entry = entries[bisect_left(bounds, turn.roll(roller, "loot", _FACES) / _FACES * bounds[-1])]
        least, most = (entry.quantity.min, entry.quantity.max) if entry.quantity else (1, 1)
        count = least + turn.roll(roller, "loot-count", max(0, most - least) + 1) - 1
        found[entry.item_id] = min(MAX_COPIES, found.get(entry.item_id, 0) + count)
    return [(item_id, count) for item_id, count in found.items() if count]


def _bodies(state: State, actor: Entity) -> list[Mapping[str, Scalar]]:
    return [{"body": other.id} for other in in_sight(state, actor) if not alive(other)]


@rules.verb("loot", options=_bodies)
def loot(turn: Turn, actor: Entity, body: Nearby) -> Steps:
    """Take all that someone fallen carries and wears."""
    if alive(body):
        raise Refusal("loot.standing", "Only the fallen can be looted.")
    if _KNOWN_TO + actor.id in body.custom:
        raise Refusal("loot.stripped", "There is nothing left there.")
    yield Offer(f"Loot {person_name(body)}", rash=allies(actor, body))
    found = Counter(belongings(body))
    blueprint = turn.world.blueprints.get(body.blueprint_id)
    if blueprint and not any(key.startswith(_KNOWN_TO) for key in body.custom):
        found.update(dict(roll_loot(turn, blueprint.loot_table_id, body.id, Scene(actor.id, body.id))))
    turn.update(body.id, inventory=(), equipment=EMPTY)
    refit(turn, body.id)
    coin = change_resource(turn, actor.id, COIN, turn.entities[body.id].resources.get(COIN, 0), quietly=True)
    change_resource(turn, body.id, COIN, -coin, quietly=True)
    turn.emit(Looted(actor.id, body.id, tuple(found), coin), actor.id, (body.id,))
    knowing = {_KNOWN_TO + key: True for key in (actor.id, *turn.events[-1].witnesses)}
    turn.update(body.id, custom=frozen({**body.custom, **knowing}))
    for item_id, count in found.items():
        gain_item(turn, actor.id, item_id, count, reason="looted", from_id=body.id)


@rules.review
def name_idle_tables(world: World) -> Iterator[Note]:
    if not world.loot_tables:
        return
    used = {holder.loot_table_id for holder in world.blueprints.values()}
    used.update(placement.loot_table_id for placement in world.item_placements)
    for key, table in world.loot_tables.items():
        if key not in used:
            yield Advisory(
                f"lootTables({key})", "Nothing rolls on this. Name it as the lootTableId of a person or a placement."
            )
        elif table.rolls > MAX_ROLLS:
            yield Advisory(f"lootTables({key}).rolls", f"A table is rolled at most {MAX_ROLLS} times.")
