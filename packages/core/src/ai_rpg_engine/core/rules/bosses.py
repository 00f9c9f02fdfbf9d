"""Phases: what changes as a boss, or anyone else who has them, is worn down."""

from ..content.schema.people import Phase
from ..kernel import Cause, Event, Hint, Module, Payload, Scene, Turn
from ..values.digest import tidy
from ..values.frozen import Number
from .encounters import spawn
from .people import alive, health
from .wounds import DamageApplied, Defeated

rules = Module("boss-phase", depends_on=["encounter-spawn"])

PASSED = rules.table("passed", tuple[int, ...])
"""By person: the places, in their list, of the phases that have begun."""


@rules.event
class PhaseBegan(Payload):
    """`phaseIndex` is the phase's place in the list as written, from 0."""

    event_type = "boss.phase.transition"
    hint = Hint(("narrator", "objective"), "critical", ("boss.phase",))
    secret = ("phase_index", "added_tags", "removed_tags", "spawned_entity_ids", "unresolved_spawn_ids")

    entity_id: str
    phase_index: int
    narrative_key: str
    hp_ratio: Number
    added_tags: tuple[str, ...]
    removed_tags: tuple[str, ...]
    spawned_entity_ids: tuple[str, ...]
    unresolved_spawn_ids: tuple[str, ...]
    text: str = ""

    def worded(self, mine: bool) -> str:
        return "{text}" if self.text else "A change comes over {entity_id:who}."


@rules.on(DamageApplied)
def wear_down(turn: Turn, event: Event[DamageApplied]) -> None:
    wound = event.payload
    blueprint = turn.world.blueprints.get(turn.entities[wound.target_id].blueprint_id)
    if blueprint is None or not blueprint.phases:
        return
    for index, phase in sorted(enumerate(blueprint.phases), key=lambda pair: -pair[1].hp_threshold):
        boss, passed = turn.entities[wound.target_id], turn[PASSED].get(wound.target_id, ())
        if alive(boss) and index not in passed and health(boss) <= phase.hp_threshold:
            turn.put(PASSED, boss.id, (*passed, index))
            _begin(turn, boss.id, index, phase, wound.source_id or wound.attacker_id)


def _begin(turn: Turn, boss_id: str, index: int, phase: Phase, culprit_id: str) -> None:
    tags = (*(tag for tag in turn.entities[boss_id].tags if tag not in phase.remove_tags), *phase.add_tags)
    boss = turn.update(boss_id, tags=tuple(dict.fromkeys(tags)))
    known = [key for key in phase.spawn_entity_ids if key in turn.world.blueprints]
    unknown = tuple(key for key in phase.spawn_entity_ids if key not in known)
    summoned = [spawn(turn, key, boss.zone_id) for key in known] if boss.zone_id else []
    came = tuple(person.id for person in summoned if person.zone_id == boss.zone_id)
    head = (boss_id, index, phase.narrative_key, tidy(health(boss)))
    turn.emit(PhaseBegan(*head, phase.add_tags, phase.remove_tags, came, unknown, phase.text or ""), boss_id)
    cause = Cause("phase", phase.narrative_key, boss.name)
    turn.apply(phase.effects, Scene(boss_id, culprit_id if culprit_id in turn.entities else None, cause=cause))


@rules.on(Defeated)
def forget_the_fallen(turn: Turn, event: Event[Defeated]) -> None:
    turn.remove(PASSED, event.payload.entity_id)
