"""Bags: gaining and losing things, `give` and `use`."""

from collections.abc import Iterator, Mapping
from typing import Annotated

import msgspec

from ..content.intake import Advisory, Note
from ..content.schema.things import Item
from ..content.world import World
from ..kernel import Cause, Entity, Hint, Module, Offer, Payload, Refusal, Scene, State, Steps, Turn
from ..values.frozen import Number, Scalar
from .equipment import put_on, slot_of, take_off, unmet_tags
from .items import (
    Carried,
    TargetWord,
    ToolWord,
    belongings,
    find_carried,
    is_usable,
    is_wearable,
    item_and_person,
    item_of,
    restores,
    without,
)
from .names import item_name, person_name
from .people import alive, allies, change_resource, foes, health, party
from .sight import Standing, find_standing, in_sight
from .words import ItemId

rules = Module("inventory-core", depends_on=["equipment-core"])

MAX_COPIES = 999
"""The most copies of an item that one effect or one roll of a loot table gives."""
Copies = Annotated[int, msgspec.Meta(ge=1, le=MAX_COPIES)]
_REMEDIES = ("heal", "remove-status", "remove-status-by-tag")


def times(count: int) -> str:
    return f" (x{count})" if count > 1 else ""


@rules.event
class ItemAcquired(Payload):
    """`reason` is absent for a plain grant, and otherwise "given", "taken", "looted" or "bought"."""

    event_type = "item.acquired"
    reach = "private"

    item_id: str
    entity_id: str
    count: int = 1
    from_entity_id: str | None = None
    reason: str | None = None

    def worded(self, mine: bool) -> str:
        # Any other reason tells its own story.
        verb = {None: "receive/receives", "looted": "find/finds"}.get(self.reason)
        return f"{{actor:{verb}}} {{item_id:item}}{times(self.count)}." if verb else ""


@rules.event
class ItemLost(Payload):
    """`reason` is "removed", "given", "used", "dropped" or "sold"."""

    event_type = "item.lost"
    reach = "private"

    item_id: str
    entity_id: str
    reason: str
    count: int = 1
    to_entity_id: str | None = None

    def worded(self, mine: bool) -> str:
        return f"{{actor:part/parts}} with {{item_id:item}}{times(self.count)}." if self.reason == "removed" else ""


@rules.event
class ItemGiven(Payload):
    event_type = "item.given"
    hint = Hint(("objective", "narrator"), "normal", ("item.take",))
    wording = "{from_entity_id:hand/hands} {item_id:item} to {to_entity_id:who}."

    item_id: str
    from_entity_id: str
    from_name: str
    to_entity_id: str
    to_name: str


@rules.event
class ItemUsed(Payload):
    event_type = "item.used"
    hint = Hint(("objective",), "normal", ("item.use",))

    entity_id: str
    item_id: str
    consumed: bool
    target_id: str | None = None

    def worded(self, mine: bool) -> str:
        return "{actor:use/uses} {item_id:item}" + (" on {target_id:who}." if self.target_id else ".")


@rules.event
class Restored(Payload):
    """A consumable or a rest gave some of a resource back."""

    event_type = "resource.restored"
    reach = "private"
    wording = "{actor:recover/recovers} {amount} {resource:measure}."

    entity_id: str
    resource: str
    amount: Number


def gain_item(
    turn: Turn, person_id: str, item_id: str, count: int = 1, *, reason: str | None = None, from_id: str | None = None
) -> None:
    if count > 0:
        turn.update(person_id, inventory=turn.entities[person_id].inventory + (item_id,) * count)
        turn.emit(ItemAcquired(item_id, person_id, count, from_id, reason), person_id)


def lose_item(
    turn: Turn, person_id: str, item_id: str, count: int = 1, *, reason: str = "removed", to_id: str | None = None
) -> bool:
    """Take copies from someone's bag, and then off their back. If they have too few, they lose none."""
    if not 0 < count <= belongings(turn.entities[person_id]).count(item_id):
        return False
    while (person := turn.entities[person_id]).inventory.count(item_id) < count:
        take_off(turn, person_id, slot_of(person, item_id) or "")
    turn.update(person_id, inventory=without(person.inventory, item_id, count))
    turn.emit(ItemLost(item_id, person_id, reason, count, to_id), person_id)
    return True


def hand_over(turn: Turn, giver: Entity, receiver: Entity, item_id: str) -> None:
    turn.emit(ItemGiven(item_id, giver.id, giver.name, receiver.id, receiver.name), giver.id, (receiver.id,))
    lose_item(turn, giver.id, item_id, reason="given", to_id=receiver.id)
    gain_item(turn, receiver.id, item_id, reason="given", from_id=giver.id)


def restore(turn: Turn, person_id: str, resource: str, amount: Number) -> None:
    if gained := change_resource(turn, person_id, resource, amount):
        turn.emit(Restored(person_id, resource, gained), person_id)


@rules.verb("give")
def give(turn: Turn, actor: Entity, to: Standing, item: Carried) -> Steps:
    """Hand something that you carry to someone nearby."""
    yield Offer(f"Give {item_name(turn.world, item.id)} to {person_name(to)}", rash=not allies(actor, to))
    hand_over(turn, actor, to, item.id)
    # Nobody plays a companion, so they see to their own gear.
    if to.leader_id and is_wearable(item) and item.slot not in to.equipment and not unmet_tags(turn, to, item):
        put_on(turn, to.id, item)


def _meant_for(item: Item) -> str:
    if item.use_target:
        return item.use_target
    aimed = [effect for effect in item.use_effects if effect.target in (None, "target")]
    if any(effect.type == "damage" for effect in aimed):
        return "foe"
    if restores(item) or any(effect.type in _REMEDIES for effect in aimed):
        return "friend"
    return "foe" if any(effect.target for effect in aimed) else "self"


def _uses(state: State, actor: Entity) -> Iterator[Mapping[str, Scalar]]:
    for item_id in dict.fromkeys(belongings(actor)):
        if is_usable(item := item_of(state.world, item_id)):
            if (meant_for := _meant_for(item)) != "foe":
                yield {"item": item_id}
            if meant_for != "self":
                yield from ({"item": item_id, "on": other.id} for other in in_sight(state, actor) if alive(other))


def _wasted(item: Item, patient: Entity) -> bool:
    """Whether it only heals, and there is no wound. Anyone can see that much."""
    heals = [effect.type == "heal" and effect.params.get("resource", "hp") == "hp" for effect in item.use_effects]
    return health(patient) >= 1 and all(heals or [name == "hp" for name in restores(item)])


@rules.verb("use", options=_uses)
def use(turn: Turn, actor: Entity, on: TargetWord | None = None, item: ToolWord | None = None) -> Steps:
    """Use something that you carry or wear, on yourself or on someone nearby."""
    word, target_id = item_and_person(turn, actor, on, item)
    thing = find_carried(turn, actor, word, or_worn=True)
    if not is_usable(thing):
        raise Refusal("use.no_effect", "You can think of no way to use that.")
    target = None if target_id is None or target_id == actor.id else find_standing(turn, actor, target_id)
    meant_for, hostile = _meant_for(thing), target is not None and foes(turn, actor, target)
    if meant_for == "foe" and not target:
        raise Refusal("use.no_target", "Say whom to use that on.")
    if target and (meant_for == "self" or (meant_for == "friend" and hostile)):
        raise Refusal("use.wrong_target", f"That is not for {person_name(target)}.")
    label = f"Use {item_name(turn.world, thing.id)}" + (f" on {person_name(target)}" if target else "")
    patient = target or actor
    scene = Scene(actor.id, patient.id, cause=Cause("item", thing.id, thing.name), aimed=True)
    if not turn.holds(thing.use_condition, scene):
        raise Refusal("use.not_now", "That would do nothing here and now.", label=label)
    yield Offer(label, rash=not hostile if meant_for == "foe" else _wasted(thing, patient))
    used = ItemUsed(actor.id, thing.id, thing.consumed, target.id if target else None)
    turn.emit(used, actor.id, (target.id,) if target else ())
    if thing.consumed:
        lose_item(turn, actor.id, thing.id, reason="used")
    for resource, amount in restores(thing).items():
        restore(turn, patient.id, resource, amount)
    turn.apply(thing.use_effects, scene)


@rules.effect("grant-item")
def grant_item(turn: Turn, scene: Scene, subject: Entity, item_id: ItemId, count: Copies = 1) -> None:
    """Put an item in someone's bag."""
    gain_item(turn, subject.id, item_id, count)


@rules.effect("remove-item")
def remove_item(turn: Turn, scene: Scene, subject: Entity, item_id: ItemId, count: Copies = 1) -> None:
    """Take an item from someone, or else from their party, just as `has-item` looks for it."""
    for member_id in dict.fromkeys((subject.id, *(member.id for member in party(turn, subject)))):
        taken = min(count, belongings(turn.entities[member_id]).count(item_id))
        lose_item(turn, member_id, item_id, taken)
        count -= taken


@rules.review
def name_the_consumables(world: World) -> Iterator[Note]:
    if names := ", ".join(key for key, item in world.items.items() if restores(item)):
        yield Advisory(
            "pack.items",
            f"These trinkets have only resource modifiers, so each is used up to restore that much: {names}. "
            "To have one worn, give it another slot.",
        )
