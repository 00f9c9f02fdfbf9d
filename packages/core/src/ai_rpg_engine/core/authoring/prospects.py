"""What could ever come true in a world, if everything went the hero's way.

The answer errs only toward "possible". Nothing is ever spent or lost, every `not` can be met, and so can each condition
that is not judged here. So a fact that is missing from the result cannot happen in any game.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from ..content.schema.grammar import Condition, Effect, Trigger
from ..content.schema.people import Blueprint
from ..content.schema.story import Dialogue
from ..content.ways import locks
from ..content.world import World
from ..kernel.grammar import Grammar
from ..kernel.review import clauses_of
from ..rules.markets import needed_items, stock_of
from ..rules.objectives import Plan, plans
from ..rules.people import is_boss
from ..rules.words import compare

Fact: TypeAlias = tuple[Any, ...]
"""Such as ("zone", "crypt"), ("item", "key"), ("met", "warden") or ("stage", quest, stage)."""

ANYTHING: Fact = ("anything",)
FLAG_CONDITIONS = ("has-flag", "global-set", "global-equals", "global-compare")
FLAG_EFFECTS = ("set-flag", "set-global", "add-global")
_PLAIN_NEEDS = {
    "has-item": "item",
    "wears": "item",
    "visited": "zone",
    "in-zone": "zone",
    "party-member": "met",
    "defeated": "fallen",
    "quest-completed": "completed",
    "global-set": "flag given",
    "has-flag": "flag raised",
}
_PLAIN_GIFTS = {"grant-item": "item", "item": "item", "teleport": "zone", "spawn": "met", "start-quest": "quest"}


def is_kept_by_rules(flag: str) -> bool:
    return flag.startswith(("reputation_", "district_"))


def arguments(grammar: Grammar, written: Any) -> tuple[Any, Mapping[str, Any]]:
    """A condition's or an effect's first argument, and all of them. One that the rules cannot read has none."""
    clause = grammar.clause(written)
    if clause is None or not clause.parameters:
        return None, {}
    return clause.arguments.get(clause.parameters[0].name), clause.arguments


class Prospects:
    """Each way to a fact waits for a count of others, so the fixpoint takes time in step with the world's size."""

    def __init__(self, world: World, grammar: Grammar) -> None:
        self._world, self._grammar = world, grammar
        self._facts: set[Fact] = {ANYTHING}
        self._waiting: defaultdict[Fact, list[tuple[Fact, set[Fact]]]] = defaultdict(list)
        self._followed: set[int] = set()
        self._follow_places()
        self._follow_things()
        for person in world.blueprints.values():
            self._follow_person(person)
        for dialogue in world.dialogues.values():
            self._follow_dialogue(dialogue)
        for plan in world.derived(plans).values():
            self._follow_quest(plan)
        self._follow_triggers(world.triggers)
        self._follow_the_rest()

    def __contains__(self, fact: Fact) -> bool:
        return fact in self._facts

    def can_hold(self, condition: Condition | None) -> bool:
        return self._need(condition) in self._facts

    def _allow(self, fact: Fact, *needs: Fact) -> None:
        if missing := {need for need in needs if need not in self._facts}:
            for need in missing:
                self._waiting[need].append((fact, missing))
            return
        fresh = [fact]
        for found in fresh:
            self._facts.add(found)
            for waiter, missing in self._waiting.pop(found, ()):
                missing.remove(found)
                if not missing:
                    fresh.append(waiter)

    def _need(self, condition: Condition | None) -> Fact:
        """The fact without which a condition cannot hold."""
        if condition is None:
            return ANYTHING
        if condition.type not in ("all", "any"):
            return self._simple_need(condition)
        joined, parts = ("holds", id(condition)), [self._need(part) for part in condition.of]
        for needs in [parts] if condition.type == "all" else [[part] for part in parts]:
            self._allow(joined, *needs)
        return joined

    def _simple_need(self, condition: Condition) -> Fact:
        kind, (first, given) = condition.type, arguments(self._grammar, condition)
        if kind in ("never", "all-bosses-down"):
            return (kind,)
        if first is None or given.get("who", "actor") != "actor" or given.get("count", 1) < 1:
            return ANYTHING
        if kind in FLAG_CONDITIONS and is_kept_by_rules(first):
            return ANYTHING
        if kind in ("party-member", "defeated") and first not in self._world.blueprints:
            return ANYTHING
        if kind == "global-equals":
            self._allow(("flag is", first, given["value"]), ("flag counted", first))
            return "flag is", first, given["value"]
        if kind == "global-compare":
            start = self._world.globals.get(first, 0)
            at_once = compare(0 if isinstance(start, str) else start, given.get("op", ">="), given["value"])
            return ANYTHING if at_once else ("flag changed", first)
        if kind == "quest-progress":
            stage = given.get("stage")
            if stage and stage not in ("active", "completed", "failed"):
                return "stage", first, stage
            return ("completed" if given.get("status") == "completed" else "quest"), first
        return (_PLAIN_NEEDS[kind], first) if kind in _PLAIN_NEEDS else ANYTHING

    def _run(self, effects: Iterable[Effect], *needs: Fact, quest: str = "", stage: str = "") -> None:
        for effect in effects:
            self._followed.add(id(effect))
            for fact in self._gifts(effect, quest, stage):
                self._allow(fact, *needs, self._need(effect.when))

    def _gifts(self, effect: Effect, quest: str, stage: str) -> Iterator[Fact]:
        kind, (first, given) = effect.type, arguments(self._grammar, effect)
        if kind in _PLAIN_GIFTS:
            yield _PLAIN_GIFTS[kind], first
        if who := given.get("who"):
            yield "met", who
        if kind in FLAG_EFFECTS:
            yield "flag changed", first
            yield from _flag_facts(first, True if kind == "add-global" else given.get("value", True))
        if kind == "add-global":
            yield "flag counted", first
        if kind in ("grant-tag", "remove-tag") and first in ("boss", "role:boss"):
            yield ("all-bosses-down",)
        if kind in ("advance-quest", "complete-quest"):
            quest, stage = first, ""
        if kind in ("advance", "advance-quest", "progress"):
            yield ("sent", quest, given["stage"]) if given.get("stage") else ("finished", quest, stage)
        if kind in ("offer", "fail", "complete-quest"):
            yield {"offer": "quest"}.get(kind, kind), quest

    def _follow_places(self) -> None:
        world = self._world
        self._allow(("zone", world.start))
        for zone in world.zones.values():
            for target, needs in locks(world.zones, zone.id).items():
                self._allow(("zone", target), ("zone", zone.id), *map(self._need, needs))
        for landmark in world.landmarks.values():
            self._run(landmark.effects, ("zone", landmark.zone_id), self._need(landmark.condition))
        for anchor in world.anchors.values():
            for enemy_id in anchor.enemy_ids:
                self._allow(("met", enemy_id), ("zone", anchor.zone_id))

    def _follow_things(self) -> None:
        world, catalog = self._world, self._world.build_catalog
        at_hand = [*world.hero.starting_inventory, *world.hero.starting_equipment.values()]
        if catalog:
            at_hand += [key for archetype in catalog.archetypes for key in archetype.starting_inventory]
            at_hand += [key for background in catalog.backgrounds for key in background.starting_inventory]
        if any("merchant" in person.tags for person in world.blueprints.values()):
            at_hand += world.items.keys() - world.derived(needed_items)
        for item_id in at_hand:
            self._allow(("item", item_id))
        for placement in world.item_placements:
            needs = ("zone", placement.zone_id), self._need(placement.spawn_condition)
            self._allow(("item", placement.item_id), *needs)
            self._allow(("loot", placement.loot_table_id), *needs)
        for table in world.loot_tables.values():
            for entry in table.entries:
                self._allow(("item", entry.item_id), ("loot", table.id), self._need(entry.condition))
        for market in world.markets.values():
            keeper = ("met", market.merchant_entity_id) if market.merchant_entity_id else ("zone", market.zone_id)
            for item_id in stock_of(world, market):
                self._allow(("item", item_id), keeper)
        for item in world.items.values():
            self._run(item.use_effects, ("item", item.id))

    def _follow_person(self, person: Blueprint) -> None:
        met = "met", person.id
        if person.zone_id:
            # People stir only when a hero is with them, except for those who roam, who may come through any door.
            roams = person.ai is not None and person.ai.profile_id in ("patrol", "wander")
            self._allow(met, ANYTHING if roams else ("zone", person.zone_id), self._need(person.spawn_condition))
            if person.starting_statuses or self._world.zones[person.zone_id].hazard_refs:
                self._allow(("fallen", person.id))
        self._allow(("fallen", person.id), met)
        self._allow(("loot", person.loot_table_id), met)
        for item_id in (*person.inventory, *person.equipment.values()):
            self._allow(("item", item_id), met)
        for phase in person.phases:
            self._run(phase.effects, ("fallen", person.id))
            for other_id in phase.spawn_entity_ids:
                self._allow(("met", other_id), ("fallen", person.id))
            if {"boss", "role:boss"}.intersection((*phase.add_tags, *phase.remove_tags)):
                self._allow(("all-bosses-down",), ("fallen", person.id))

    def _follow_dialogue(self, dialogue: Dialogue) -> None:
        for speaker_id in dialogue.speakers:
            opening = "node", dialogue.id, dialogue.entry_node_id
            self._allow(opening, ("met", speaker_id), self._need(dialogue.condition))
        for key, node in dialogue.nodes.items():
            said = "node", dialogue.id, key
            self._run(node.effects, said)
            self._allow(("node", dialogue.id, node.next_node_id), said)
            for reply in node.choices:
                offered = self._need(reply.condition)
                self._run(reply.effects, said, offered)
                self._allow(("node", dialogue.id, reply.next_node_id), said, offered)

    def _follow_quest(self, plan: Plan) -> None:
        quest, had, completed = plan.quest, ("quest", plan.quest.id), ("completed", plan.quest.id)
        self._allow(("stage", quest.id, quest.stages[0].id), had)
        self._allow(completed, had, ("complete-quest", quest.id))
        self._run(quest.rewards, completed)
        for trigger in quest.triggers:
            offers = any(effect.type == "offer" for effect in trigger.effect)
            self._follow_triggers([trigger], ANYTHING if offers else had, quest=quest.id)
        for key, objective in plan.objectives.items():
            stage, begun, finished = objective.stage, ("stage", quest.id, key), ("finished", quest.id, key)
            self._allow(begun, had, ("sent", quest.id, key))
            self._follow_triggers(stage.triggers, begun, quest=quest.id, stage=key)
            for way in (("finished", quest.id, ""), *map(self._need, objective.done_when)):
                self._allow(finished, way)
            self._allow(("stage", quest.id, stage.next_stage) if stage.next_stage else completed, begun, finished)
            self._allow(("stage", quest.id, stage.fail_stage), begun, ("fail", quest.id))

    def _follow_triggers(self, triggers: Iterable[Trigger], *needs: Fact, quest: str = "", stage: str = "") -> None:
        for trigger in triggers:
            occasion, condition = ANYTHING, trigger.condition
            if condition and condition.type == "payload-equals":
                key, value = condition.params.get("key", condition.value), str(condition.params.get("value"))
                if (trigger.event, key) == ("world.zone.entered", "zoneId"):
                    occasion = "zone", value
                elif (trigger.event, key) == ("combat.entity.defeated", "entityId") and value in self._world.blueprints:
                    occasion = "fallen", value
            self._run(trigger.effect, *needs, occasion, self._need(condition), quest=quest, stage=stage)

    def _follow_the_rest(self) -> None:
        world = self._world
        for key, value in world.globals.items():
            for fact in _flag_facts(key, value):
                self._allow(fact)
        bosses = [person for person in world.blueprints.values() if is_boss(person)]
        standing = [("fallen", boss.id) for boss in bosses if boss.zone_id and not boss.spawn_condition]
        for boss in bosses:
            self._allow(("a boss down",), ("fallen", boss.id))
        self._allow(("all-bosses-down",), ("a boss down",), *standing)
        # Beats, abilities, statuses and talents may run at any time, for anyone.
        for _, written in world.derived(clauses_of):
            if isinstance(written, Effect) and id(written) not in self._followed:
                for fact in self._gifts(written, "", ""):
                    self._allow(fact)


def _flag_facts(key: str, value: object) -> list[Fact]:
    return [("flag given", key), ("flag is", key, value), *([("flag raised", key)] if value else [])]
