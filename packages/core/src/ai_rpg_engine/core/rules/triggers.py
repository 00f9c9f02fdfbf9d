"""A world's own reactions: triggers, which follow events, and beats, which the host fires by name."""

from collections.abc import Iterable, Mapping
from typing import Any
from zlib import crc32

from ..content.schema.grammar import Condition, Trigger
from ..content.world import World
from ..kernel import Cause, Event, Module, Payload, Refusal, Scene, State, Turn
from ..kernel.review import did_you_mean
from ..values.frozen import EMPTY
from .people import is_hero, with_heroes
from .traversal import ZoneEntered, ZoneLeft
from .wounds import Defeated

rules = Module("story-triggers", depends_on=["traversal-core", "wounds-core"])
FIRED = rules.table("fired", bool)


@rules.event
class BeatFired(Payload):
    event_type = "story.beat.fired"
    reach = "hidden"

    beat_id: str


def heroes_of(state: State, event: Event[Any]) -> tuple[str, ...]:
    """The heroes whose story an event is part of, with the one who did it first."""
    payload = event.payload
    fall = isinstance(payload, Defeated)
    doer = state.entities.get(payload.defeated_by if fall else event.actor_id or "")
    # Nobody arrives on a hero's behalf, not even a companion who is keeping up.
    if isinstance(payload, (ZoneEntered, ZoneLeft)):
        return (doer.id,) if doer and is_hero(doer) else ()
    if doer and with_heroes(doer):
        return tuple(dict.fromkeys((doer.leader_id or doer.id, *(event.witnesses if fall else ()))))
    return state.hero_ids if event.actor_id is None or event.visibility == "hidden" else event.witnesses


def scene_of(event: Event[Any], hero_id: str, cause: Cause) -> Scene:
    """The hero is the actor, and the target is the other person in the event."""
    other = next((key for key in (*event.target_ids, event.actor_id) if key != hero_id), None)
    return Scene(hero_id, other, event, cause)


def elsewhere(trigger: Trigger, event: Event[Any]) -> bool:
    """Whether it waits for an arrival in some other zone. Most triggers do, and this keeps a move cheap."""
    wanted, payload = trigger.condition, event.payload
    if wanted is None or type(payload) is not ZoneEntered or wanted.type != "payload-equals":
        return False
    return wanted.params.get("key") == "zoneId" and wanted.params.get("value") != payload.zone_id


def _gist(condition: Condition) -> object:
    return condition.type, condition.value, sorted(condition.params.items()), [_gist(part) for part in condition.of]


def by_event(triggers: Iterable[Trigger]) -> Mapping[str, Mapping[str, Trigger]]:
    """Each is named after what it waits for, so a save knows it again when others are added or its text changes."""
    filed: dict[str, dict[str, Trigger]] = {}
    for trigger in triggers:
        gist = trigger.condition and _gist(trigger.condition), [effect.type for effect in trigger.effect]
        name, named = f"{trigger.event}#{crc32(ascii(gist).encode()):08x}", filed.setdefault(trigger.event, {})
        while name in named:
            name += "+"
        named[name] = trigger
    return filed


def _triggers(world: World) -> Mapping[str, Mapping[str, Trigger]]:
    return by_event(world.triggers)


@rules.on(_triggers)
def spring(turn: Turn, event: Event[Any]) -> None:
    for name, trigger in turn.world.derived(_triggers).get(event.type, EMPTY).items():
        if (trigger.once and name in turn[FIRED]) or elsewhere(trigger, event):
            continue
        if not (heroes := heroes_of(turn, event)):
            return
        scene = scene_of(event, heroes[0], Cause("trigger", name, "fate"))
        if turn.holds(trigger.condition, scene):
            if trigger.once:
                turn.put(FIRED, name, True)
            turn.apply(trigger.effect, scene)


@rules.command("beat")
def beat(turn: Turn, beat_id: str, hero_id: str | None = None) -> None:
    """Run one of the world's beats, with a hero as its actor. By default that is the first hero."""
    beats, hero_id = turn.world.beats, turn.player_id if hero_id is None else hero_id
    if beat_id not in beats:
        raise Refusal("beat.unknown", f"This world has no beat {beat_id!r}.{did_you_mean(beat_id, beats)}")
    if hero_id not in turn.hero_ids:
        raise Refusal("beat.no_hero", f"There is no hero {hero_id!r}.{did_you_mean(hero_id, turn.hero_ids)}")
    if turn.ending:
        raise Refusal("game.over", "The game is over.")
    turn.emit(BeatFired(beat_id), hero_id)
    turn.apply(beats[beat_id].effects, Scene(hero_id, cause=Cause("beat", beat_id, "fate")))
