"""What happened in one game of a world, read from its events."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from ai_rpg_engine.core import Engine, Event, World
from ai_rpg_engine.core.rules.abilities import known_abilities
from ai_rpg_engine.core.rules.endings import endings_of
from ai_rpg_engine.core.rules.people import is_boss

from .reports import Part

# For each event that marks something as reached: its list in `Unreached`, and the payload's fields that make its id.
_MARKS = {
    "world.zone.entered": ("zones", "zone_id"),
    "world.landmark.inspected": ("landmarks", "landmark_id"),
    "dialogue.node.entered": ("dialogue_nodes", "dialogue_id", "node_id"),
    "item.acquired": ("items", "item_id"),
    "item.taken": ("items", "item_id"),
    "item.bought": ("items", "item_id"),
    "quest.offered": ("quest_stages", "quest_id", "stage_id"),
    "quest.stage.advanced": ("quest_stages", "quest_id", "stage_id"),
    "quest.completed": ("quests", "quest_id"),
}
_BUILD_PARTS = {"archetype": "archetypeId", "background": "backgroundId", "discipline": "disciplineId"}


class Unreached(Part):
    """Ids that no game of a run got to."""

    zones: tuple[str, ...]
    people: tuple[str, ...]
    landmarks: tuple[str, ...]
    items: tuple[str, ...]
    dialogue_nodes: tuple[str, ...]
    quest_stages: tuple[str, ...]
    quests: tuple[str, ...]
    abilities: tuple[str, ...]
    endings: tuple[str, ...]


class Story(NamedTuple):
    reached: set[tuple[str, str]]
    builds: list[str]
    """Such as "archetype:gravewalker", once for the whole party."""
    deaths: list[tuple[str, str]]
    """The zone, and who or what did it."""
    abilities: Counter[str]
    """Uses by heroes, with a 0 for one that they knew and left alone."""
    items: Counter[str]
    last_zone: str


class Chronicle:
    def __init__(self, engine: Engine) -> None:
        self._state, self._heroes = engine.state, engine.state.hero_ids
        self._story = Story(set(), self._builds(), [], Counter(), Counter(), "")
        self._read(engine.query_events())
        self._note_belongings()
        engine.watch(lambda commit: self._read(commit.events))

    def _builds(self) -> list[str]:
        picks = set()
        for sheet in (self._state.entities[hero_id].custom for hero_id in self._heroes):
            picks |= {f"{part}:{sheet[key]}" for part, key in _BUILD_PARTS.items() if key in sheet}
            picks |= {f"trait:{trait}" for trait in str(sheet.get("traitIds", "")).split(",") if trait}
        return sorted(picks)

    def _read(self, events: Iterable[Event[Any]]) -> None:
        story, heroes = self._story, self._heroes
        for event in events:
            kind, payload = event.type, event.payload
            if (mark := _MARKS.get(kind)) and event.witnesses:
                if kind != "world.zone.entered" or event.actor_id in heroes:
                    story.reached.add((mark[0], "/".join(getattr(payload, field) for field in mark[1:])))
                if kind == "world.zone.entered" and event.actor_id in heroes:
                    self._meet(person.id for person in self._state.people_in(payload.zone_id))
            elif kind == "ability.used":
                story.reached.add(("abilities", payload.ability_id))
                if event.actor_id in heroes:
                    story.abilities[payload.ability_id] += 1
            elif kind in ("item.used", "item.equipped") and payload.entity_id in heroes:
                story.items[payload.item_id] += 1
            elif kind == "combat.entity.defeated" and payload.entity_id in heroes:
                killer = self._state.entities.get(payload.defeated_by)
                story.deaths.append((payload.defeat_zone_id, killer.blueprint_id if killer else payload.defeated_by))
            if event.witnesses and event.actor_id not in heroes:
                self._meet([event.actor_id or ""])
            elif event.witnesses and event.target_ids:
                self._meet(event.target_ids)

    def _meet(self, entity_ids: Iterable[str]) -> None:
        for person in filter(None, map(self._state.entities.get, entity_ids)):
            self._story.reached.add(("people", person.blueprint_id))

    def _note_belongings(self) -> None:
        for hero in (self._state.entities[hero_id] for hero_id in self._heroes):
            self._story.reached.update(("items", item_id) for item_id in (*hero.inventory, *hero.equipment.values()))
            self._story.abilities.update(dict.fromkeys(known_abilities(self._state, hero), 0))
            self._meet(person.id for person in self._state.people_in(hero.zone_id))

    def story(self) -> Story:
        self._note_belongings()
        if ending := self._state.ending:
            self._story.reached.add(("endings", ending["id"]))
        return self._story._replace(last_zone=self._state.entities[self._state.player_id].zone_id or "")


def has_a_goal(world: World) -> bool:
    """A world with neither a boss nor an ending to play for is meant to go on for ever."""
    goals = (ending for ending in world.endings.values() if ending.outcome != "defeat")
    return any(goals) or any(map(is_boss, world.blueprints.values()))


def unreached(world: World, reached: set[tuple[str, str]]) -> Unreached:
    written: dict[str, Iterable[str]] = {
        "zones": world.zones,
        "people": world.blueprints,
        "landmarks": world.landmarks,
        "items": world.items,
        "dialogue_nodes": (f"{talk.id}/{node_id}" for talk in world.dialogues.values() for node_id in talk.nodes),
        "quest_stages": (f"{quest.id}/{stage.id}" for quest in world.quests.values() for stage in quest.stages),
        "quests": world.quests,
        "abilities": world.abilities,
        "endings": (
            ending.id
            for ending in world.derived(endings_of)
            if ending.id in world.endings or (ending.outcome == "victory" and has_a_goal(world))
        ),
    }
    return Unreached(**{kind: tuple(key for key in ids if (kind, key) not in reached) for kind, ids in written.items()})
