"""The items of a world: what each is called, and who holds it or where it lies."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection

from .draft import Draft
from .guesses import name_from, words
from .schema.things import Item, ItemPlacement
from .ways import keys_to, locks, reachable


def settle_items(draft: Draft, granted: Collection[str]) -> None:
    content = draft.content
    for number, item in enumerate(content.items):
        if not item.name or (draft.pack.exported and item.name == item.id):
            draft.items[item.id] = item.model_copy(update={"name": (name := name_from(item.id))})
            if item.name:
                draft.findings.advise(("items", number, "name"), f"The name is only the id, so it becomes {name!r}.")
    floor = [placement for placement in content.item_placements if not placement.entity_id]
    written = {(placement.item_id, placement.zone_id) for placement in floor}
    lying = [(item_id, zone.id) for zone in content.zones for item_id in zone.items]
    written.update(lying)
    lying += [
        (item.id, item.zone_id) for item in content.items if item.zone_id and (item.id, item.zone_id) not in written
    ]
    floor += [_lying(*place) for place in lying]
    for placement in content.item_placements:
        if placement.entity_id:
            _hand_over(draft, placement.item_id, placement.entity_id)
    # An item that the pack both replaces and places no longer lies where the base left it.
    moved = {placement.item_id for placement in (*floor, *content.item_placements)} & {
        item.id for item in content.items
    }
    inherited = draft.base.item_placements if draft.base else ()
    draft.item_placements = (*(placement for placement in inherited if placement.item_id not in moved), *floor)
    if draft.pack.exported:
        _scatter(draft, granted)


def _lying(item_id: str, zone_id: str) -> ItemPlacement:
    return ItemPlacement.model_construct(item_id=item_id, zone_id=zone_id)


def _hand_over(draft: Draft, item_id: str, person_id: str) -> None:
    if person := draft.blueprints.get(person_id):
        if item_id not in person.inventory:
            draft.blueprints[person_id] = person.model_copy(update={"inventory": (*person.inventory, item_id)})
    elif item_id not in (kit := draft.hero.starting_inventory):
        draft.hero = draft.hero.model_copy(update={"starting_inventory": (*kit, item_id)})


def _scatter(draft: Draft, granted: Collection[str]) -> None:
    """Most exports list their floor items without saying where. Each goes where it can be reached without itself."""
    found = {*granted, *draft.hero.starting_inventory, *draft.hero.starting_equipment.values()}
    found.update(placement.item_id for placement in draft.item_placements)
    for person in draft.blueprints.values():
        found.update(person.inventory, filter(None, person.equipment.values()))
    lost = [(number, draft.items[item.id]) for number, item in enumerate(draft.content.items) if item.id not in found]
    if not lost:
        return
    zones = draft.zones
    keys = {
        key for zone_id in zones for needs in locks(zones, zone_id).values() for lock in needs for key in keys_to(lock)
    }
    mentioning = defaultdict(list)
    for zone in draft.content.zones:
        for word in words(" ".join((zone.name, *zone.interactables))):
            mentioning[word].append(zone.id)
    # Only the keys placed here count as carried: one that someone holds may itself be behind the door.
    carried = {*draft.hero.starting_inventory}
    order: list[str] = []
    within_reach: set[str] = set()
    placements = []
    for turn, (number, item) in enumerate(sorted(lost, key=lambda entry: entry[1].id not in keys)):
        if not order:
            order = reachable(zones, draft.entrance, carried)
            within_reach = set(order)
        zone_id = _mentioned_in(item, mentioning, within_reach) or order[turn % len(order)]
        placements.append(_lying(item.id, zone_id))
        draft.findings.advise(("items", number), f"Nobody holds this and it lies nowhere, so it is put in {zone_id!r}.")
        if item.id in keys:
            carried.add(item.id)
            order = []
    draft.item_placements += tuple(placements)
    draft.guessed_items |= {placement.item_id for placement in placements}


def _mentioned_in(item: Item, mentioning: dict[str, list[str]], within_reach: Collection[str]) -> str | None:
    telling = [word for word in reversed(words(item.name)) if len(word) > 3]
    return next((zone_id for word in telling for zone_id in mentioning.get(word, ()) if zone_id in within_reach), None)
