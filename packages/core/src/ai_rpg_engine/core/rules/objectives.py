"""What each quest waits for, worked out once for a world."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ..content.schema.grammar import JOINERS, Condition, Effect, Trigger
from ..content.schema.story import Quest, Stage
from ..content.world import World
from .triggers import by_event

_FALL, _FLAG, _ARRIVAL = "combat.entity.defeated", "world.flag.changed", "world.zone.entered"
# The events that can change a condition's answer. Any other condition is asked again each round.
_HERALDS = {
    "defeated": (_FALL,),
    "all-bosses-down": (_FALL,),
    "has-flag": (_FLAG,),
    "global-set": (_FLAG,),
    "global-equals": (_FLAG,),
    "global-compare": (_FLAG,),
    "visited": (_ARRIVAL,),
    "in-zone": (_ARRIVAL,),
    "has-item": ("item.acquired", "item.lost", "companion.recruited", "companion.departed"),
    "party-member": ("companion.recruited", "companion.departed", _FALL),
    "quest-completed": ("quest.completed",),
    "quest-progress": ("quest.offered", "quest.stage.advanced", "quest.completed", "quest.failed"),
}
EACH_ROUND = ""


class Objective(NamedTuple):
    stage: Stage
    triggers: Mapping[str, Mapping[str, Trigger]]
    """By event: the stage's own, and then the quest's."""
    needed: int
    """The count that `progress` has to reach, or 0 if the stage counts nothing."""
    done_when: tuple[Condition, ...]
    watched: frozenset[str]
    """The events after which `done_when` and the quest's fail conditions are asked."""


class Plan(NamedTuple):
    quest: Quest
    offers: Mapping[str, Mapping[str, Trigger]]
    objectives: Mapping[str, Objective]


def plans(world: World) -> Mapping[str, Plan]:
    return {quest.id: _plan(world, quest) for quest in world.quests.values() if quest.stages}


def triggers_by_event(world: World) -> Mapping[str, list[tuple[Plan, list[Trigger]]]]:
    filed: dict[str, list[tuple[Plan, list[Trigger]]]] = {}
    for plan in world.derived(plans).values():
        every = (*plan.quest.triggers, *(trigger for stage in plan.quest.stages for trigger in stage.triggers))
        for event, triggers in by_event(every).items():
            filed.setdefault(event, []).append((plan, list(triggers.values())))
    return filed


def heralds(world: World) -> frozenset[str]:
    """Every event that some stage watches."""
    stages = (objective for plan in world.derived(plans).values() for objective in plan.objectives.values())
    return frozenset(event for objective in stages for event in objective.watched)


def _plan(world: World, quest: Quest) -> Plan:
    offers = [trigger for trigger in quest.triggers if _has(trigger, "offer")]
    standing = [trigger for trigger in quest.triggers if not _has(trigger, "offer")]
    objectives = {}
    for stage in quest.stages:
        needed = max((_count(effect) for trigger in stage.triggers for effect in trigger.effect), default=0)
        done_when = (*([stage.when] if stage.when else ()), *_nobody_left(world, stage, needed))
        watched = frozenset(_heralds((*done_when, *quest.fail_conditions)))
        objectives[stage.id] = Objective(stage, by_event((*stage.triggers, *standing)), needed, done_when, watched)
    return Plan(quest, by_event(offers), objectives)


def _has(trigger: Trigger, effect_type: str) -> bool:
    return any(effect.type == effect_type for effect in trigger.effect)


def _given(clause: Condition | Effect, name: str, default: object = None) -> object:
    """A clause's first parameter, which may be written without its name."""
    return clause.params.get(name, default if clause.value is None else clause.value)


def _count(effect: Effect) -> int:
    count = _given(effect, "count", 1) if effect.type == "progress" else 0
    return count if isinstance(count, int) else 0


def _nobody_left(world: World, stage: Stage, needed: int) -> Iterator[Condition]:
    """A stage that asks for certain people to fall is done once they all have, however early and by whatever hand."""
    for trigger in stage.triggers:
        wanted, counts = trigger.condition, _has(trigger, "progress")
        # A trigger that branches to a stage of its own is one way among others, and not the stage's task.
        onward = any(effect.type == "advance" and not _given(effect, "stage") for effect in trigger.effect)
        if trigger.event != _FALL or wanted is None or not (counts or onward):
            continue
        if wanted.params.get("key", "entityId") != "entityId":
            continue
        if wanted.type == "payload-equals":
            quarry = [str(wanted.params.get("value"))]
        elif wanted.type == "payload-entity-has-tag":
            tag = _given(wanted, "tag")
            quarry = [key for key, person in world.blueprints.items() if person.zone_id and tag in person.tags]
        else:
            continue
        # With too few of them in the world, the author is counting on encounters.
        if len(quarry) >= (needed if counts else 1):
            falls = tuple(Condition.model_construct(type="defeated", value=key) for key in quarry)
            yield Condition.model_construct(type="all", of=falls)


def _heralds(conditions: Iterable[Condition]) -> Iterator[str]:
    for condition in conditions:
        yield from _heralds(condition.of) if condition.type in JOINERS else _HERALDS.get(condition.type, (EACH_ROUND,))
