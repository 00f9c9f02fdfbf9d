"""Worn gear: `equip`, `unequip`, and all that gear lends to its wearer."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from ..content.intake import Dropped, Note
from ..content.schema.things import Item
from ..content.world import World
from ..kernel import Entity, Event, Hint, Module, Offer, Payload, Refusal, Scene, State, Steps, Turn
from ..values.digest import tidy
from ..values.frozen import EMPTY, Number, Record, Scalar, frozen, with_key, without_key
from .items import ToolWord, find_carried, is_wearable, item_of, pick, without
from .names import item_name, measure_name
from .people import STAT_BONUS, alive, cap_name, with_heroes
from .traversal import ZoneEntered
from .words import ItemId
from .wounds import Defeated

rules = Module("equipment-core", depends_on=["people-core"])


class Loan(Record):
    """What someone has only because of their gear, so that exactly this comes off again."""

    resources: Mapping[str, Number] = EMPTY
    tags: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    owed: Mapping[str, Number] = EMPTY
    """What was spent before it could be taken back. The next gear pays that off first, so re-equipping never heals."""


LOANS = rules.table("loans", Loan)
_NO_LOAN = Loan()


class _GearEvent(Payload):
    hint = Hint(("objective",), "low", ("item.equip",))

    entity_id: str
    entity_name: str
    item_id: str
    item_name: str
    slot: str


@rules.event
class Equipped(_GearEvent):
    event_type = "item.equipped"
    private = ("stat_modifiers", "resource_modifiers", "granted_tags", "granted_verbs")

    displaced_item_id: str | None = None
    stat_modifiers: Mapping[str, Number] = EMPTY
    resource_modifiers: Mapping[str, Number] = EMPTY
    granted_tags: tuple[str, ...] = ()
    granted_verbs: tuple[str, ...] = ()

    def worded(self, mine: bool) -> str:
        verb = "put on/puts on" if self.slot in ("armor", "accessory", "trinket") else "ready/readies"
        instead = " in place of {displaced_item_id:item}" if self.displaced_item_id else ""
        return f"{{actor:{verb}}} {{item_id:item}}{instead}."


@rules.event
class Unequipped(_GearEvent):
    event_type = "item.unequipped"
    wording = "{actor:put/puts} away {item_id:item}."


def _wearable(state: State, actor: Entity) -> list[str]:
    return [key for key in dict.fromkeys(actor.inventory) if is_wearable(item_of(state.world, key))]


def _gear_in_bag(state: State, actor: Entity) -> list[Mapping[str, Scalar]]:
    return [{"item": key} for key in _wearable(state, actor)]


def _gear_worn(state: State, actor: Entity) -> list[Mapping[str, Scalar]]:
    return [{"item": key} for key in dict.fromkeys(actor.equipment.values())]


def _the_only(candidates: list[str], verb: str) -> str:
    if len(candidates) != 1:
        raise Refusal("action.incomplete", f"Say what to {verb}." if candidates else f"You have nothing to {verb}.")
    return candidates[0]


def bonuses(world: World, item: Item) -> str:
    """Such as "vigor +1, hp +5"."""
    changes = (*item.stat_modifiers.items(), *item.resource_modifiers.items())
    return ", ".join(f"{measure_name(world, key)} {by:+}" for key, by in changes)


@rules.verb("equip", options=_gear_in_bag)
def equip(turn: Turn, actor: Entity, item: ToolWord | None = None) -> Steps:
    """Wear or wield something that you carry."""
    gear = find_carried(turn, actor, item or _the_only(_wearable(turn, actor), "equip"), or_worn=True)
    label = f"Equip {item_name(turn.world, gear.id)}"
    if not is_wearable(gear):
        raise Refusal("equip.not_gear", "That is not something to wear or wield.")
    if gear.id not in actor.inventory or actor.equipment.get(gear.slot or "") == gear.id:
        raise Refusal("equip.worn", "You have that equipped already.")
    if lacking := unmet_tags(turn, actor, gear):
        raise Refusal("equip.unfit", f"That is only for someone who is {' and '.join(lacking)}.", label=label)
    yield Offer(f"{label} ({gains})" if (gains := bonuses(turn.world, gear)) else label)
    put_on(turn, actor.id, gear)


@rules.verb("unequip", options=_gear_worn)
def unequip(turn: Turn, actor: Entity, item: ToolWord | None = None) -> Steps:
    """Put something that you wear or wield back in your bag. Name it, or its slot."""
    word = item or _the_only(list(actor.equipment), "put away")
    slot = slot_of(actor, pick(turn.world, word, actor.equipment.values())) or word
    if slot not in actor.equipment:
        raise Refusal("unequip.not_worn", "You have nothing like that equipped.")
    yield Offer(f"Put away {item_name(turn.world, actor.equipment[slot])}", rash=True)
    take_off(turn, actor.id, slot)


def slot_of(person: Entity, item_id: str | None) -> str | None:
    return next((slot for slot, worn in person.equipment.items() if worn == item_id), None)


def unmet_tags(state: State, person: Entity, item: Item) -> list[str]:
    """The piece that an item would displace cannot vouch for it."""
    lent = state[LOANS].get(person.id, _NO_LOAN).tags
    others = _pieces(state.world, without_key(person.equipment, item.slot or ""))
    held = {*(tag for tag in person.tags if tag not in lent), *(tag for piece in others for tag in piece.granted_tags)}
    return [tag for tag in item.required_tags if tag not in held]


def put_on(turn: Turn, person_id: str, item: Item) -> None:
    """Move a wearable item from someone's bag to its slot."""
    person, slot = turn.entities[person_id], item.slot or ""
    displaced = person.equipment.get(slot)
    bag = without(person.inventory, item.id) + ((displaced,) if displaced else ())
    turn.update(person_id, inventory=bag, equipment=with_key(person.equipment, slot, item.id))
    gives = item.stat_modifiers, item.resource_modifiers, item.granted_tags, item.granted_verbs
    turn.emit(Equipped(person_id, person.name, item.id, item.name, slot, displaced, *gives), person_id)
    refit(turn, person_id)


def take_off(turn: Turn, person_id: str, slot: str) -> None:
    """Move what is in a slot to its wearer's bag."""
    person = turn.entities[person_id]
    item = item_of(turn.world, person.equipment[slot])
    turn.update(person_id, inventory=(*person.inventory, item.id), equipment=without_key(person.equipment, slot))
    turn.emit(Unequipped(person_id, person.name, item.id, item.name, slot), person_id)
    refit(turn, person_id)


def _pieces(world: World, equipment: Mapping[str, str]) -> list[Item]:
    return [world.items[key] for key in equipment.values() if key in world.items]


def refit(turn: Turn, person_id: str) -> None:
    """Bring someone's resources, tags and abilities into line with what they wear."""
    person, old = turn.entities[person_id], turn[LOANS].get(person_id, _NO_LOAN)
    pieces = _pieces(turn.world, person.equipment)
    tags, lent_tags = _lend(person.tags, old.tags, (tag for piece in pieces for tag in piece.granted_tags))
    verbs = (verb for piece in pieces for verb in piece.granted_verbs if verb in turn.world.abilities)
    abilities, lent_abilities = _lend(person.abilities, old.abilities, verbs)
    lent = _resource_bonuses(person, pieces)
    resources, owed = _settle(person, old, lent)
    if (loan := Loan(lent, lent_tags, lent_abilities, owed)) == old:
        return
    if loan == _NO_LOAN:
        turn.remove(LOANS, person_id)
    else:
        turn.put(LOANS, person_id, loan)
    turn.update(person_id, tags=tags, abilities=abilities, resources=resources)
    lapsed = set(old.tags).difference(tags)
    for piece in pieces:
        if lapsed.intersection(piece.required_tags) and (slot := slot_of(turn.entities[person_id], piece.id)):
            take_off(turn, person_id, slot)


def _lend(
    held: tuple[str, ...], lent: tuple[str, ...], granted: Iterable[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """All that someone now holds, and the part of it that is not their own."""
    own = tuple(name for name in held if name not in lent)
    borrowed = tuple(name for name in dict.fromkeys(granted) if name not in own)
    return own + borrowed, borrowed


def _resource_bonuses(person: Entity, pieces: list[Item]) -> Mapping[str, Number]:
    total: dict[str, Number] = {}
    for piece in pieces:
        for name, amount in piece.resource_modifiers.items():
            for key in (name, cap_name(name)) if cap_name(name) in person.resources else (name,):
                total[key] = tidy(total.get(key, 0) + amount)
    return frozen(total)


def _settle(person: Entity, old: Loan, lent: Mapping[str, Number]) -> tuple[Mapping[str, Number], Mapping[str, Number]]:
    """Someone's resources once a loan has changed, and what they then owe."""
    resources, owed = dict(person.resources), dict(old.owed)
    for name in {**old.resources, **lent}:
        change = lent.get(name, 0) - old.resources.get(name, 0)
        # Gear neither kills nor revives.
        if change and (name != "hp" or alive(person)):
            due = resources.get(name, 0) + change - (owed.pop(name, 0) if change > 0 else 0)
            least = min(1, resources.get(name, 0)) if name in ("hp", "maxHp") else 0
            resources[name] = tidy(max(least, due))
            if due < least:
                owed[name] = tidy(owed.get(name, 0) + least - due)
    for name, amount in resources.items():
        if cap_name(name) in old.resources or cap_name(name) in lent:
            resources[name] = min(amount, resources.get(cap_name(name), amount))
    return frozen(resources), frozen(owed)


def keep_for_good(turn: Turn, person_id: str, name: str) -> None:
    """Someone has earned a tag or an ability. If their gear was lending it, it now stays when the gear comes off."""
    loan = turn[LOANS].get(person_id, _NO_LOAN)
    if name in loan.tags or name in loan.abilities:
        turn.put(
            LOANS, person_id, replace(loan, tags=without(loan.tags, name), abilities=without(loan.abilities, name))
        )


def _dress(turn: Turn, person: Entity) -> None:
    # World Forge lists a starting weapon in the bag as well as in the hand, and means one weapon.
    bag = person.inventory
    for item_id in person.equipment.values():
        bag = without(bag, item_id)
    if bag != person.inventory:
        turn.update(person.id, inventory=bag)
    refit(turn, person.id)


def _born_dressed(world: World) -> list[str]:
    return [key for key, blueprint in world.blueprints.items() if blueprint.equipment]


@rules.on_setup
def dress_the_cast(turn: Turn) -> None:
    for person_id in turn.world.derived(_born_dressed):
        if (person := turn.entities.get(person_id)) and person.zone_id:
            _dress(turn, person)


@rules.on_world_edited
def refit_everyone(turn: Turn) -> None:
    for person in turn.entities.values():
        if person.equipment:
            refit(turn, person.id)


@rules.on(ZoneEntered)
def dress_a_newcomer(turn: Turn, event: Event[ZoneEntered]) -> None:
    # On arrival, so that it covers whoever is spawned, and comes after all that a hero's build sets.
    if event.payload.previous_zone_id is None and (person := turn.entities.get(event.actor_id or "")):
        _dress(turn, person)


@rules.on(Defeated)
def write_off_a_copy(turn: Turn, event: Event[Defeated]) -> None:
    # The bodies of spawned enemies are cleared away in time, and must leave no row behind.
    person = turn.entities.get(event.payload.entity_id)
    if person and person.equipment and person.id != person.blueprint_id and not with_heroes(person):
        turn.remove(LOANS, person.id)


@rules.hook(STAT_BONUS)
def added_by_gear(state: State, person: Entity, name: str) -> Number:
    total: Number = 0
    for item_id in person.equipment.values():
        if item := state.world.items.get(item_id):
            total += item.stat_modifiers.get(name, 0)
    return total


@rules.condition("wears")
def wears(state: State, scene: Scene, id_: ItemId, who: str = "actor") -> bool:
    """The person has this item equipped."""
    person = state.entities.get(scene.whom(who) or "")
    return person is not None and id_ in person.equipment.values()


@rules.review
def name_idle_bonuses(world: World) -> Iterator[Note]:
    for item in world.items.values():
        if idle := [verb for verb in item.granted_verbs if verb not in world.abilities]:
            detail = f"This world has no ability {', '.join(map(repr, idle))}, so wearing the item grants none."
            yield Dropped(f"items({item.id}).grantedVerbs", "needs-module-vocabulary", detail)
        if item.slot is None and (item.stat_modifiers or item.resource_modifiers or item.granted_tags):
            detail = "An item's bonuses count while it is worn, and this one cannot be. Give it a slot."
            yield Dropped(f"items({item.id})", "no-runtime-field", detail)
