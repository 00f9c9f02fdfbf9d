"""Zones and the ways between them: `move`, with its gates, and `wait`."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any

from msgspec.structs import replace

from ..content.schema.grammar import Condition
from ..content.schema.places import Exit, GateDefinition, ZoneDefinition
from ..content.world import World
from ..kernel import (
    ZONES,
    Argument,
    Entity,
    Hint,
    Hook,
    Module,
    Offer,
    Payload,
    Refusal,
    Scene,
    Scenery,
    State,
    Steps,
    Turn,
    Zone,
)
from ..kernel.modules import CATCH_UP
from ..values.frozen import Record, freeze
from .names import in_a_sentence
from .people import is_hero
from .sight import remember, sees

rules = Module("traversal-core", depends_on=["sight-core"])

BARRIER: Hook[Callable[[State, Entity, Zone], None]] = Hook()
"""May raise a `Refusal` to keep someone out of a zone."""
TONE: Hook[Callable[[State, Zone], str | None]] = Hook()
"""A zone's mood, in a word. The first answer counts."""


class Unmet(Record):
    type: str
    reason: str
    unevaluable: bool


class _Gated(Payload):
    # Which of several conditions failed could tell of flags that the hero knows nothing of.
    secret = ("unmet",)
    reach = "private"
    wording = "{reason}"

    zone_id: str
    zone_name: str
    from_zone_id: str
    mode: str
    reason: str
    unmet: tuple[Unmet, ...]


@rules.event
class GateRefused(_Gated):
    event_type = "world.zone.gate.refused"
    hint = Hint(("objective",), "high", ("gate.refused",))

    code: str = ""


@rules.event
class GateWarned(_Gated):
    event_type = "world.zone.gate.warned"
    hint = Hint(("narrator",), "normal")


@rules.event
class ZoneEntered(Payload):
    event_type = "world.zone.entered"
    hint = Hint(("objective",), "normal", ("scene.enter",))
    private = ("previous_zone_id",)

    zone_id: str
    zone_name: str
    tags: tuple[str, ...]
    previous_zone_id: str | None = None
    tone: str | None = None
    following: bool = False
    """A companion keeping up, which goes without saying."""

    def worded(self, mine: bool) -> str:
        if self.following:
            return ""
        if mine:
            return "You enter {zone_id:zone}." if self.previous_zone_id else "You stand in {zone_id:zone}."
        return "{actor:arrive/arrives}."


@rules.event
class ZoneLeft(Payload):
    event_type = "world.zone.left"
    reach = "onlookers"

    zone_id: str
    to_zone_id: str | None = None

    def worded(self, mine: bool) -> str:
        return "{actor:leave/leaves} for {to_zone_id:zone}." if self.to_zone_id else "{actor:are/is} gone."


@rules.event
class Waited(Payload):
    event_type = "world.waited"
    reach = "private"
    wording = "{actor:let/lets} a moment pass."

    entity_id: str


def _find_exit(state: State, actor: Entity, zone_id: str) -> Zone:
    # A far zone and a nonexistent one get the same words.
    if zone_id not in here(state, actor).neighbors:
        raise Refusal("move.no_way", "There is no way there from here.")
    return state.zones[zone_id]


def _exits(state: State, actor: Entity) -> Iterable[str]:
    return here(state, actor).neighbors if actor.zone_id else ()


Neighbor = Annotated[Zone, Argument("target", _find_exit, _exits, "Say where to go.")]
"""A verb's argument: a zone next to the actor's."""


def here(state: State, person: Entity) -> Zone:
    return state.zones[person.zone_id or ""]


def is_safe(state: State, zone: Zone) -> bool:
    return not set(state.world.ruleset.safe_tags).isdisjoint(zone.tags)


def tone_of(state: State, zone: Zone) -> str | None:
    for tone in state.hooks(TONE):
        if told := tone(state, zone):
            return told
    return None


@rules.verb("move")
def move(turn: Turn, actor: Entity, zone: Neighbor) -> Steps:
    """Walk to a neighbouring zone."""
    warning = check_way(turn, actor, zone)
    yield Offer(f"Go to {in_a_sentence(zone.name)}")
    if warning:
        turn.emit(warning)
    enter(turn, actor.id, zone.id)


@rules.verb("wait")
def wait(turn: Turn, actor: Entity) -> Steps:
    """Do nothing, and catch your breath."""
    yield Offer("Wait")
    turn.emit(Waited(actor.id))


def check_way(state: State, actor: Entity, zone: Zone) -> GateWarned | None:
    """Refuse a step into a neighbouring zone if anything bars it. Returns the warning of a soft gate."""
    for barrier in state.hooks(BARRIER):
        barrier(state, actor, zone)
    gates = state.world.derived(_gates)
    for key in ((actor.zone_id, zone.id), (None, zone.id)) if gates else ():
        if (gate := gates.get(key)) and (unmet := _unmet(state, actor, gate.conditions)):
            reason = (
                gate.reason
                or f"The way to {in_a_sentence(zone.name)} is closed{'' if gate.mode == 'hard' else ', or should be'}."
            )
            fields = (zone.id, zone.name, actor.zone_id or "", gate.mode, reason, unmet)
            if gate.mode == "hard":
                refused = GateRefused(*fields, code="move.gated")
                raise Refusal(refused.code, reason, event=refused, label=f"Go to {in_a_sentence(zone.name)}")
            return GateWarned(*fields)
    return None


def can_enter(state: State, actor: Entity, zone: Zone) -> bool:
    try:
        check_way(state, actor, zone)
    except Refusal:
        return False
    return True


def enter(turn: Turn, person_id: str, zone_id: str, *, following: bool = False) -> None:
    """Put someone in a zone, whatever bars the way."""
    person, zone = turn.entities[person_id], turn.zones[zone_id]
    previous, hero = person.zone_id, is_hero(person)
    if previous:
        if hero:
            remember(turn, person_id, previous)
        if len(watching := turn.heroes_in(previous)) > hero and any(
            sees(turn.entities[key], person) for key in watching
        ):
            turn.emit(ZoneLeft(previous, zone_id if zone_id in turn.zones[previous].neighbors else None), person_id)
    turn.update(person_id, zone_id=zone_id)
    if hero:
        remember(turn, person_id, zone_id)
    turn.emit(ZoneEntered(zone_id, zone.name, zone.tags, previous, tone_of(turn, zone), following), person_id)


def _unmet(state: State, actor: Entity, conditions: Iterable[Condition]) -> tuple[Unmet, ...]:
    unmet = []
    for condition in conditions:
        verdict = state.rulebook.grammar.verdict(state, condition, Scene(actor.id))
        if not verdict:
            values = ", ".join(
                str(value) for value in (condition.value, *condition.params.values()) if value is not None
            )
            unmet.append(Unmet(condition.type, f"needs {condition.type} {values}".strip(), verdict is None))
    return tuple(unmet)


def _gates(world: World) -> Mapping[tuple[str | None, str], GateDefinition]:
    """By the zone that a step leaves, which is None for any, and the zone that it enters."""
    gates: dict[tuple[str | None, str], GateDefinition] = {}
    for zone in world.zones.values():
        if zone.entry_gate:
            gates[None, zone.id] = zone.entry_gate
        gates.update({(zone.id, way.target_zone_id): _exit_gate(way) for way in zone.exits if way.condition})
    return gates


def _exit_gate(way: Exit) -> GateDefinition:
    return GateDefinition.model_construct(conditions=(way.condition,), reason=way.reason)


def _first_zones(world: World) -> list[Zone]:
    return [_zone(definition) for definition in world.zones.values()]


def _zone(written: ZoneDefinition) -> Zone:
    scene, gate = written.scene, written.entry_gate
    return Zone(
        id=written.id,
        room_id=written.id,
        name=written.name,
        tags=written.tags,
        neighbors=written.neighbors,
        light=written.light,
        noise=written.noise,
        stability=written.stability,
        authority=written.authority,
        hazards=written.hazards,
        interactables=written.interactables,
        hazard_refs=written.hazard_refs,
        scene=Scenery(scene.biome, scene.time_of_day, scene.dressing_density, scene.variant_tags) if scene else None,
        entry_gate=freeze(_gate_shape(gate)) if gate else None,
    )


def _gate_shape(gate: GateDefinition) -> dict[str, Any]:
    def shape(condition: Condition) -> dict[str, Any]:
        parts = {"params": condition.params, "value": condition.value, "of": [shape(part) for part in condition.of]}
        return {"type": condition.type, **{key: part for key, part in parts.items() if part not in (None, {}, [])}}

    reason = {"reason": gate.reason} if gate.reason else {}
    return {"conditions": [shape(condition) for condition in gate.conditions], "mode": gate.mode, **reason}


@rules.on_setup
@rules.on_world_edited
def lay_out(turn: Turn) -> None:
    for zone in turn.world.derived(_first_zones):
        # Play changes a zone's scene, and nothing else about it.
        known = turn.zones.get(zone.id)
        if (fresh := replace(zone, scene=known.scene) if known else zone) != known:
            turn.put(ZONES, zone.id, fresh)


@rules.command("catch-up")
def catch_up(turn: Turn) -> None:
    """Take in what has been added to the world since this game was saved."""
    for rule in turn.hooks(CATCH_UP):
        rule(turn)
