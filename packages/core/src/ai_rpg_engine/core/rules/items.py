"""What the rules about things share: what an item is, and how a player names one."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from ..content.schema.things import Item
from ..content.world import World
from ..kernel import Argument, Entity, Refusal, State
from ..values.frozen import EMPTY, Number
from .sight import sees

COIN = "coin"


def item_of(world: World, item_id: str) -> Item:
    """An id that the catalog lacks is a plain object, which can still be carried and open a gate."""
    return world.items.get(item_id) or Item.model_construct(id=item_id, name=item_id.replace("-", " "))


def restores(item: Item) -> Mapping[str, Number]:
    """What a World Forge consumable gives back. It exports one as a trinket with nothing but resource modifiers."""
    worn_for = item.stat_modifiers or item.granted_tags or item.granted_verbs
    if item.slot != "trinket" or worn_for or item.use_effects:
        return EMPTY
    gains = all(amount > 0 and not name.startswith("max") for name, amount in item.resource_modifiers.items())
    return item.resource_modifiers if gains else EMPTY


def is_usable(item: Item) -> bool:
    return bool(item.use_effects or restores(item))


def is_wearable(item: Item) -> bool:
    """Packs give draughts a slot too, so something that is used up is worn only if that does some good."""
    if item.slot is None or restores(item):
        return False
    worn_for = item.stat_modifiers or item.resource_modifiers or item.granted_tags or item.granted_verbs
    return bool(worn_for) or not (item.use_effects and item.consumed)


def belongings(person: Entity) -> list[str]:
    """Each thing that someone carries or wears, with its copies."""
    return [*person.inventory, *person.equipment.values()]


def without(bag: tuple[str, ...], item_id: str, count: int = 1) -> tuple[str, ...]:
    left = list(bag)
    for _ in range(min(count, bag.count(item_id))):
        left.remove(item_id)
    return tuple(left)


def pick(world: World, word: str, among: Iterable[str]) -> str | None:
    """The item that an id or a name means."""
    item_ids = list(among)
    if word in item_ids:
        return word
    return next((key for key in item_ids if item_of(world, key).name.casefold() == word.casefold()), None)


def find_carried(state: State, actor: Entity, word: str, *, or_worn: bool = False) -> Item:
    item_id = pick(state.world, word, belongings(actor) if or_worn else actor.inventory)
    if item_id is not None:
        return item_of(state.world, item_id)
    if pick(state.world, word, actor.equipment.values()):
        raise Refusal("item.worn", "You would have to take that off first.")
    raise Refusal("item.not_carried", "You are not carrying that.")


def _bag(state: State, actor: Entity) -> Iterable[str]:
    return dict.fromkeys(actor.inventory)


def _as_said(state: State, actor: Entity, word: str) -> str:
    return word


def _unlisted(state: State, actor: Entity) -> Iterable[str]:
    return ()


Carried = Annotated[Item, Argument("tool", find_carried, _bag, "Name something that you carry.")]
"""A verb's argument: something in the actor's bag."""
TargetWord = Annotated[str, Argument("target", _as_said, _unlisted, "Say what you mean.")]
"""A verb's argument: its first target as it was given, for a verb that lists its own options."""
ToolWord = Annotated[str, Argument("tool", _as_said, _unlisted, "Name an item.")]
"""A verb's argument: its item as it was given, for a verb that lists its own options."""


def item_and_person(state: State, actor: Entity, target: str | None, tool: str | None) -> tuple[str, str | None]:
    """Sort out a verb whose person is optional. Hosts give the item as the tool, or as a target in either place."""
    if tool is None:
        if target is None:
            raise Refusal("action.incomplete", "Name an item.")
        return target, None
    other = state.entities.get(tool)
    if target is not None and other is not None and sees(actor, other) and tool not in belongings(actor):
        return target, tool
    return tool, target
