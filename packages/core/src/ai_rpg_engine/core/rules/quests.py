"""Quests. Each hero has their own, and goes through its stages as things happen."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec.structs import replace

from ..content.intake import Advisory, Note
from ..content.schema.grammar import Effect
from ..content.schema.story import Stage
from ..content.world import World
from ..kernel import Cause, Entity, Event, Hint, Module, Payload, Public, Scene, State, Turn
from ..values.frozen import EMPTY, Record, Scalar, frozen, with_key, without_key
from .inventory import Copies, gain_item
from .items import item_of
from .objectives import EACH_ROUND, Plan, heralds, plans, triggers_by_event
from .triggers import elsewhere, heroes_of, scene_of
from .words import ItemId, QuestId

rules = Module("quest-core", depends_on=["story-triggers", "progression-core", "inventory-core"])
Standing: TypeAlias = Literal["active", "completed", "failed"]


class QuestState(Record):
    id: str
    quest_id: str
    hero_id: str
    status: Standing
    current_stage: str
    stage_statuses: Mapping[str, str]
    data: Mapping[str, Scalar] = EMPTY
    """The current stage's `progress`, and the `once` triggers that have fired."""


class _QuestShown(Record):
    id: str
    quest_id: str
    hero_id: str
    status: Standing
    current_stage: str
    stage_statuses: Mapping[str, str]
    name: str
    stage_name: str
    stage_description: str
    objectives: tuple[str, ...]
    progress: int | None = None
    needed: int | None = None


def _show(world: World, quest: QuestState) -> _QuestShown | None:
    plan = world.derived(plans).get(quest.quest_id)
    if plan is None or (objective := plan.objectives.get(quest.current_stage)) is None:
        return None
    # The stages ahead would give the story away.
    reached = frozen({key: status for key, status in quest.stage_statuses.items() if status != "locked"})
    stage, needed = objective.stage, objective.needed
    return _QuestShown(
        id=quest.id,
        quest_id=quest.quest_id,
        hero_id=quest.hero_id,
        status=quest.status,
        current_stage=stage.id,
        stage_statuses=reached,
        name=plan.quest.name,
        stage_name=stage.name,
        stage_description=stage.description or "",
        objectives=stage.objectives,
        progress=(needed if quest.status == "completed" else int(quest.data.get("progress", 0))) if needed else None,
        needed=needed or None,
    )


QUESTS = rules.table("quests", QuestState, public=Public("owner", lambda quest: quest.hero_id, _show), top_level=True)
_ACTIVE = rules.index(QUESTS, lambda quest: "" if quest.status == "active" else None)


class _QuestEvent(Payload):
    reach = "private"

    quest_id: str
    quest_name: str


class _StageBegun(_QuestEvent):
    stage_id: str
    stage_name: str
    stage_description: str
    objectives: tuple[str, ...]

    def _task(self) -> str:
        return "{stage_description}" if self.stage_description else "{stage_name}."


@rules.event
class Offered(_StageBegun):
    event_type = "quest.offered"
    hint = Hint(("narrator",), "high", ("quest.offered",))

    auto_accepted: bool

    def worded(self, mine: bool) -> str:
        return f"New quest: {{quest_name}}. {self._task()}"


@rules.event
class Advanced(_StageBegun):
    """`via` is "advance", "progress", "when" or "fail"."""

    event_type = "quest.stage.advanced"
    hint = Hint(("narrator",), "normal")

    via: str
    from_stage_id: str
    from_stage_name: str
    already_done: bool = False

    def worded(self, mine: bool) -> str:
        # Nobody wants to be told to do what they have done.
        if self.already_done:
            return ""
        return f"{{quest_name}}{' takes a turn for the worse.' if self.via == 'fail' else ':'} {self._task()}"


@rules.event
class Progressed(_QuestEvent):
    event_type = "quest.progressed"
    hint = Hint(("narrator",), "low")
    wording = "{stage_name}: {progress} of {needed}."

    stage_id: str
    stage_name: str
    progress: int
    needed: int


@rules.event
class Completed(_QuestEvent):
    event_type = "quest.completed"
    hint = Hint(("narrator",), "high", ("quest.completed",))
    wording = "Quest complete: {quest_name}."

    reward_summary: tuple[str, ...]


@rules.event
class Failed(_QuestEvent):
    event_type = "quest.failed"
    hint = Hint(("narrator",), "high")
    wording = "Quest failed: {quest_name}."


def _key(state: State, hero_id: str, quest_id: str) -> str:
    return quest_id if hero_id == state.player_id else f"{hero_id}/{quest_id}"


def _hero_id(state: State, scene: Scene) -> str:
    return state.entities[scene.actor_id].leader_id or scene.actor_id


def _active(state: State, scene: Scene, quest_id: str) -> QuestState | None:
    quest = state[QUESTS].get(_key(state, _hero_id(state, scene), quest_id))
    plan = state.world.derived(plans).get(quest_id)
    return quest if quest and plan and quest.status == "active" and quest.current_stage in plan.objectives else None


def _own(scene: Scene) -> str:
    """The quest whose trigger is running."""
    return scene.cause.id if scene.cause and scene.cause.kind == "quest" else ""


def _cause(plan: Plan) -> Cause:
    return Cause("quest", plan.quest.id, plan.quest.name)


def _about(plan: Plan, stage: Stage) -> tuple[str, str, str, str, str, tuple[str, ...]]:
    return plan.quest.id, plan.quest.name, stage.id, stage.name, stage.description or "", stage.objectives


def _leave_stage(turn: Turn, quest: QuestState, via: str, to: str | None = None) -> QuestState:
    """Go on to the stage that follows, or end the quest if none does."""
    plan = turn.world.derived(plans)[quest.quest_id]
    stage = plan.objectives[quest.current_stage].stage
    outcome: Standing = "failed" if via == "fail" else "completed"
    ahead = plan.objectives.get(to or (stage.fail_stage if via == "fail" else stage.next_stage) or "")
    if ahead is None:
        return _end(turn, quest, outcome)
    statuses = frozen({**quest.stage_statuses, stage.id: outcome, ahead.stage.id: "active"})
    done = any(turn.holds(condition, Scene(quest.hero_id, cause=_cause(plan))) for condition in ahead.done_when)
    turn.emit(Advanced(*_about(plan, ahead.stage), via, stage.id, stage.name, done), quest.hero_id)
    data = without_key(quest.data, "progress")
    return turn.put(QUESTS, quest.id, replace(quest, current_stage=ahead.stage.id, stage_statuses=statuses, data=data))


def _end(turn: Turn, quest: QuestState, outcome: Standing) -> QuestState:
    plan = turn.world.derived(plans)[quest.quest_id]
    statuses = with_key(quest.stage_statuses, quest.current_stage, outcome)
    quest = turn.put(QUESTS, quest.id, replace(quest, status=outcome, stage_statuses=statuses))
    if outcome == "failed":
        turn.emit(Failed(plan.quest.id, plan.quest.name), quest.hero_id)
        return quest
    scene = Scene(quest.hero_id, cause=_cause(plan))
    summary = [_summary(turn, reward) for reward in plan.quest.rewards if turn.holds(reward.when, scene)]
    turn.emit(Completed(plan.quest.id, plan.quest.name, tuple(filter(None, summary))), quest.hero_id)
    turn.apply(plan.quest.rewards, scene)
    return quest


def _summary(state: State, reward: Effect) -> str:
    if (clause := state.rulebook.grammar.clause(reward)) is None:
        return ""
    given = clause.arguments
    if reward.type in ("xp", "currency"):
        return f"{given.get('amount', 1)} {given.get('currency_id', 'xp')}"
    return item_of(state.world, given["item_id"]).name if reward.type in ("item", "grant-item") else ""


def _settle(turn: Turn, quest: QuestState) -> None:
    """Pass through the stages that are already done. None is passed twice at once, so a ring of stages ends."""
    plan = turn.world.derived(plans)[quest.quest_id]
    scene = Scene(quest.hero_id, cause=_cause(plan))
    passed = set()
    while quest.status == "active" and quest.current_stage not in passed:
        passed.add(quest.current_stage)
        if any(turn.holds(condition, scene) for condition in plan.quest.fail_conditions):
            quest = _end(turn, quest, "failed")
        elif any(turn.holds(condition, scene) for condition in plan.objectives[quest.current_stage].done_when):
            quest = _leave_stage(turn, quest, "when")


@rules.on(triggers_by_event, heralds)
def follow_events(turn: Turn, event: Event[Any]) -> None:
    for plan, triggers in turn.world.derived(triggers_by_event).get(event.type, ()):
        for trigger in triggers:
            if not elsewhere(trigger, event):
                for hero_id in heroes_of(turn, event):
                    _spring(turn, plan, hero_id, event)
                break
    if event.type in turn.world.derived(heralds):
        _watch(turn, event.type)


def _spring(turn: Turn, plan: Plan, hero_id: str, event: Event[Any]) -> None:
    """Fire the first trigger that fits, so that one event moves a quest by one step."""
    quest = turn[QUESTS].get(key := _key(turn, hero_id, plan.quest.id))
    if quest is None:
        triggers = plan.offers.get(event.type)
    else:
        objective = plan.objectives.get(quest.current_stage) if quest.status == "active" else None
        triggers = objective.triggers.get(event.type) if objective else None
    if not triggers:
        return
    scene = scene_of(event, hero_id, _cause(plan))
    for name, trigger in triggers.items():
        mark = f"{quest.current_stage}/{name}" if quest and trigger.once else ""
        if (quest and mark in quest.data) or not turn.holds(trigger.condition, scene):
            continue
        if quest and mark:
            turn.put(QUESTS, key, replace(quest, data=with_key(quest.data, mark, True)))
        turn.apply(trigger.effect, scene)
        return


def _watch(turn: Turn, herald: str) -> None:
    planned = turn.world.derived(plans)
    for key in turn.find(_ACTIVE):
        quest = turn[QUESTS][key]
        plan = planned.get(quest.quest_id)
        if plan and (objective := plan.objectives.get(quest.current_stage)) and herald in objective.watched:
            _settle(turn, quest)


@rules.on_round
def look_again(turn: Turn) -> None:
    if EACH_ROUND in turn.world.derived(heralds):
        _watch(turn, EACH_ROUND)


@rules.on_world_edited
def resume_cut_stages(turn: Turn) -> None:
    """A quest whose stage was cut goes on from the first one that the hero has not been through."""
    for key in turn.find(_ACTIVE):
        quest = turn[QUESTS][key]
        plan = turn.world.derived(plans).get(quest.quest_id)
        if plan and quest.current_stage not in plan.objectives:
            fresh = [stage for stage in plan.objectives if quest.stage_statuses.get(stage, "locked") == "locked"]
            stage_id = fresh[0] if fresh else plan.quest.stages[-1].id
            statuses = with_key(without_key(quest.stage_statuses, quest.current_stage), stage_id, "active")
            data = without_key(quest.data, "progress")
            _settle(
                turn, turn.put(QUESTS, key, replace(quest, current_stage=stage_id, stage_statuses=statuses, data=data))
            )


@rules.effect("start-quest")
def start_quest(turn: Turn, scene: Scene, quest_id: QuestId) -> None:
    """Give the actor a quest, unless they have ever had it."""
    plan, hero_id = turn.world.derived(plans).get(quest_id), _hero_id(turn, scene)
    if plan and hero_id in turn.hero_ids and (key := _key(turn, hero_id, quest_id)) not in turn[QUESTS]:
        first = plan.quest.stages[0]
        statuses = frozen({**dict.fromkeys(plan.objectives, "locked"), first.id: "active"})
        turn.emit(Offered(*_about(plan, first), True), hero_id)
        _settle(turn, turn.put(QUESTS, key, QuestState(key, quest_id, hero_id, "active", first.id, statuses)))


@rules.effect("advance-quest")
def advance_quest(turn: Turn, scene: Scene, quest_id: QuestId, stage: str | None = None) -> None:
    """Finish the current stage of the actor's quest, and go on to the next one or to `stage`."""
    quest = _active(turn, scene, quest_id)
    if quest and stage != quest.current_stage and stage in (None, *turn.world.derived(plans)[quest_id].objectives):
        _settle(turn, _leave_stage(turn, quest, "advance", stage))


@rules.effect("complete-quest")
def complete_quest(turn: Turn, scene: Scene, quest_id: QuestId) -> None:
    """End the actor's quest at whatever stage it is, with its rewards."""
    if quest := _active(turn, scene, quest_id):
        _end(turn, quest, "completed")


@rules.effect("fail-quest")
def fail_quest(turn: Turn, scene: Scene, quest_id: QuestId) -> None:
    """End the actor's quest in failure."""
    if quest := _active(turn, scene, quest_id):
        _end(turn, quest, "failed")


@rules.effect("offer")
def offer(turn: Turn, scene: Scene) -> None:
    """In a quest's trigger: give the actor this quest."""
    start_quest(turn, scene, _own(scene))


@rules.effect("advance")
def advance(turn: Turn, scene: Scene, stage: str | None = None) -> None:
    """In a quest's trigger: finish the stage, and go on to the next one or to `stage`."""
    advance_quest(turn, scene, _own(scene), stage)


@rules.effect("progress")
def progress(turn: Turn, scene: Scene, count: Annotated[int, msgspec.Meta(ge=1)] = 1) -> None:
    """In a quest's trigger: count one more, and finish the stage on reaching `count`."""
    if (quest := _active(turn, scene, _own(scene))) is None:
        return
    done = int(quest.data.get("progress", 0)) + 1
    if done >= count:
        _settle(turn, _leave_stage(turn, quest, "progress"))
        return
    turn.put(QUESTS, quest.id, replace(quest, data=with_key(quest.data, "progress", done)))
    plan = turn.world.derived(plans)[quest.quest_id]
    stage = plan.objectives[quest.current_stage].stage
    turn.emit(Progressed(plan.quest.id, plan.quest.name, stage.id, stage.name, done, count), quest.hero_id)


@rules.effect("fail")
def fail(turn: Turn, scene: Scene) -> None:
    """In a quest's trigger: go to the stage's `failStage`, or fail the quest if it has none."""
    if quest := _active(turn, scene, _own(scene)):
        _settle(turn, _leave_stage(turn, quest, "fail"))


@rules.effect("item")
def item(turn: Turn, scene: Scene, subject: Entity, item_id: ItemId, count: Copies = 1) -> None:
    """The same as `grant-item`, as a quest's rewards write it."""
    gain_item(turn, subject.id, item_id, count)


@rules.condition("quest-progress")
def quest_progress(
    state: State, scene: Scene, id_: QuestId, stage: str | None = None, status: Standing | None = None
) -> bool:
    """The actor has had the quest, and it is at this stage and has this status, where those are given."""
    quest = state[QUESTS].get(_key(state, _hero_id(state, scene), id_))
    # World Forge has only `stage`, so a status is written there.
    return quest is not None and stage in (None, quest.current_stage, quest.status) and status in (None, quest.status)


@rules.condition("quest-completed")
def quest_completed(state: State, scene: Scene, id_: QuestId) -> bool:
    """The actor has finished the quest."""
    return quest_progress(state, scene, id_, status="completed")


@rules.review
def name_loose_ends(world: World) -> Iterator[Note]:
    for quest in world.quests.values():
        linked = {key for stage in quest.stages for key in (stage.next_stage, stage.fail_stage)}
        for before, stage in zip(quest.stages, quest.stages[1:], strict=False):
            if stage.id not in linked and before.next_stage is None:
                message = f"It has no nextStage, so finishing it ends the quest, and no stage leads to {stage.id!r}."
                yield Advisory(f"quests({quest.id}).stages({before.id})", message)
