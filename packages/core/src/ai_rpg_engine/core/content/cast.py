"""The people of a world: who the hero is, where the others stand, whose side they are on and what they can say."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any
from zlib import crc32

from ..values.frozen import frozen
from .documents import At
from .draft import Draft
from .findings import some
from .guesses import name_from, words
from .references import is_id
from .schema.people import Blueprint, Mind, PlayerTemplate
from .schema.society import FactionDefinition
from .schema.story import Node
from .ways import reachable

HERO = "player"


def find_homes(draft: Draft) -> dict[str, str]:
    """The zone of each person whom the pack places."""
    homes: dict[str, str] = {}
    placed: set[str] = set()
    for at, person_id, zone_id in _placings(draft):
        if homes.setdefault(person_id, zone_id) != zone_id or (at[0] == "placements" and person_id in placed):
            message = f"{person_id!r} is already placed in {homes[person_id]!r}."
            draft.findings.fault(at, "pack.placed_twice", message, "Place each person once.")
        if at[0] == "placements":
            placed.add(person_id)
    return homes


def _placings(draft: Draft) -> Iterator[tuple[At, str, str]]:
    for number, person in enumerate(draft.content.entities):
        if person.zone_id:
            yield ("entities", number, "zoneId"), person.id, person.zone_id
    for number, zone in enumerate(draft.content.zones):
        for position, person_id in enumerate(zone.entities):
            yield ("zones", number, "entities", position), person_id, zone.id
    for number, placement in enumerate(draft.content.placements):
        yield ("placements", number), placement.entity_id, placement.zone_id


def choose_hero(draft: Draft) -> None:
    """The base's hero; or else the template, or else the pack's one entity of type `player`."""
    base, template, findings = draft.base, draft.content.player_template, draft.findings
    players = [person for person in draft.content.entities if person.type == HERO]
    draft.hero_id, draft.hero = (
        (base.hero_id, base.hero) if base else (HERO, template or PlayerTemplate.model_construct())
    )
    if len(players) == 1 and not base and not template:
        draft.hero_id, draft.hero = players[0].id, _template_from(draft.blueprints.pop(players.pop().id))
    for person in players:
        if person.id == draft.hero_id:
            draft.blueprints.pop(person.id, None)
        else:
            draft.blueprints[person.id] = person.model_copy(update={"type": "npc"})
    if players:
        names = some([person.id for person in players])
        findings.advise(("playerId",), f"The hero is {draft.hero.name!r}, so nobody plays {names}.")
    if draft.hero_id in draft.blueprints:
        number = [person.id for person in draft.content.entities].index(draft.hero_id)
        findings.fault(("entities", number, "id"), "pack.duplicate_id", "This is the hero's id.", "Choose another.")


def _template_from(person: Blueprint) -> PlayerTemplate:
    alike: dict[str, Any] = {name: value for name, value in person if name in PlayerTemplate.model_fields}
    worn = frozen({slot: item_id for slot, item_id in person.equipment.items() if item_id})
    return PlayerTemplate.model_construct(**alike, starting_inventory=person.inventory, starting_equipment=worn)


def settle_people(draft: Draft, homes: dict[str, str], mentioned_factions: Iterable[str]) -> None:
    """Put all that the pack says of each person into their blueprint."""
    content = draft.content
    changes: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    factions = dict.fromkeys(mentioned_factions)
    mind = cache(lambda profile_id: Mind.model_construct(profile_id=profile_id))
    for number, person in enumerate(content.entities):
        if person.ai_profile and not person.ai:
            changes[person.id]["ai"] = mind(person.ai_profile)
        if not person.faction and (faction_id := _tagged_faction(person)):
            changes[person.id]["faction"] = faction_id
            factions[faction_id] = None
        if draft.pack.exported and person.name == person.id:
            changes[person.id]["name"] = name = name_from(person.id)
            draft.findings.advise(("entities", number, "name"), f"The name is only the id, so it becomes {name!r}.")
    for person_id, own_mind in content.entity_ai.items():
        changes[person_id]["ai"] = own_mind
    for placement in content.placements:
        if placement.spawn_condition:
            changes[placement.entity_id]["spawn_condition"] = placement.spawn_condition
    for person_id, zone_id in {**homes, **_house_the_rest(draft, homes)}.items():
        changes[person_id]["zone_id"] = zone_id
    for person_id in changes.keys() & draft.blueprints.keys():
        draft.blueprints[person_id] = draft.blueprints[person_id].model_copy(update=changes[person_id])
    for new in factions:
        if new not in draft.factions:
            draft.factions[new] = FactionDefinition.model_construct(id=new, name=name_from(new))


def _tagged(person: Blueprint, prefix: str) -> list[str]:
    return [tag.removeprefix(prefix) for tag in person.tags if tag.startswith(prefix)]


def _tagged_faction(person: Blueprint) -> str | None:
    for name in _tagged(person, "faction:"):
        if name != "UNKNOWN" and is_id(name):
            return name
    return None


def _house_the_rest(draft: Draft, homes: dict[str, str]) -> dict[str, str]:
    """Whoever replaces one of the base's people stands where they stood. The earliest exports placed nobody."""
    content, inherited = draft.content, draft.base.blueprints if draft.base else {}
    rest = [person for person in content.entities if person.id not in homes and person.id in draft.blueprints]
    found = {person.id: zone for person in rest if person.id in inherited and (zone := inherited[person.id].zone_id)}
    rest = [person for person in rest if person.id not in found]
    if rest and draft.pack.exported and not homes and "placements" not in draft.pack.data:
        guessed = _spread(draft, rest)
        where = some([f"{person_id} in {zone_id}" for person_id, zone_id in guessed.items()])
        draft.findings.advise(("placements",), f"The pack places nobody, so these places are guesses: {where}.")
        return found | guessed
    summoned = (
        {name for _, name, at in draft.pack.survey.mentions if "enemyIds" in at or "spawnEntityIds" in at}
        if rest
        else set()
    )
    summoned.update(name for noun, name, _ in draft.pack.survey.affected if noun == "entity")
    if absent := [person.id for person in rest if person.id not in summoned]:
        draft.findings.advise(("placements",), f"These stand in no zone: {some(absent)}.")
    return found


def _spread(draft: Draft, people: list[Blueprint]) -> dict[str, str]:
    """Friends fill the nearer zones and enemies the farther, each in their faction's districts if it has any."""
    zones = reachable(draft.zones, draft.entrance)
    middle = (len(zones) + 1) // 2
    owners = {
        zone_id: district.controlling_faction for district in draft.content.districts for zone_id in district.zone_ids
    }

    @cache
    def haunts(is_enemy: bool, faction_id: str | None) -> list[str]:
        far = [zone_id for zone_id in zones[middle:] if "safe" not in draft.zones[zone_id].tags] or zones[-1:]
        half = far[::-1] if is_enemy else zones[:middle]
        return [zone_id for zone_id in half if faction_id and owners.get(zone_id) == faction_id] or half

    housed: Counter[bool] = Counter()
    homes = {}
    for person in people:
        is_enemy = person.type == "enemy"
        choices = haunts(is_enemy, person.faction or _tagged_faction(person))
        homes[person.id] = choices[housed[is_enemy] % len(choices)]
        housed[is_enemy] += 1
    return homes


def settle_dialogues(draft: Draft) -> None:
    content = draft.content
    linked = defaultdict(list)
    for person in content.entities if draft.dialogues else ():
        for dialogue_id in _tagged(person, "dialogue:"):
            linked[dialogue_id].append(person.id)
    for placement in content.placements:
        if placement.dialogue_id:
            linked[placement.dialogue_id].append(placement.entity_id)
    own = {dialogue.id: number for number, dialogue in enumerate(content.dialogues)}
    voiced = {name for dialogue in content.dialogues for name in (*dialogue.speakers, *linked[dialogue.id])}
    # Someone who is replaced and given new lines no longer says the base's.
    recast = voiced.intersection(person.id for person in content.entities)
    for dialogue_id, dialogue in draft.dialogues.items():
        kept = [name for name in dialogue.speakers if dialogue_id in own or name not in recast]
        update: dict[str, Any] = {"speakers": tuple(dict.fromkeys((*kept, *linked[dialogue_id])))}
        if dialogue_id in own:
            update["nodes"] = frozen({key: _settled(node) for key, node in dialogue.nodes.items()})
            if not update["speakers"]:
                draft.findings.advise(("dialogues", own[dialogue_id], "speakers"), "Nobody speaks this dialogue.")
        draft.dialogues[dialogue_id] = dialogue.model_copy(update=update)


def _name_for(text: str) -> str:
    """Ids are ASCII and short, so a text that is neither is told from others by a checksum."""
    whole = "-".join(words(text))
    plain = whole.encode("ascii", "ignore").decode()[:40].strip("-")
    return whole if plain and plain == whole else f"{plain or 'choice'}-{crc32(text.encode()):08x}"


def _settled(node: Node) -> Node:
    """Each reply gets an id of its own. Saves hold these, so a missing one comes from its words, not its position."""
    given = {reply.id for reply in node.choices}
    replies: dict[str, Any] = {}
    said = Counter(_name_for(reply.text) for reply in node.choices if not reply.id)
    for reply in node.choices:
        stem = reply.id or _name_for(reply.text)
        if not reply.id and (said[stem] > 1 or stem in given):
            stem = f"{stem}-{_name_for(reply.next_node_id or 'end')}"
        reply_id, twins = stem, 1
        while reply_id in replies or (reply_id != reply.id and reply_id in given):
            twins += 1
            reply_id = f"{stem}-{twins}"
        replies[reply_id] = reply.model_copy(update={"id": reply_id, "next_node_id": reply.next_node_id or None})
    return node.model_copy(update={"choices": tuple(replies.values()), "next_node_id": node.next_node_id or None})
