"""Hazards: what a zone does to whoever enters it, stays in it or leaves it, and which zones cannot be entered."""

from collections.abc import Iterator, Mapping

from ..content.intake import Advisory, Dropped, Note
from ..content.schema.dangers import Hazard, HazardEffect
from ..content.ways import reachable
from ..content.world import World
from ..kernel import Cause, Entity, Event, Hint, Module, Payload, Refusal, Scene, State, Turn, Zone
from ..values.frozen import EMPTY, Number
from .afflictions import afflict, periodic, tags_of
from .harm import resistance, scaled
from .names import in_a_sentence
from .people import alive, change_resource, is_enemy, with_heroes
from .statuses import BURNING, status_of
from .traversal import BARRIER, ZoneEntered
from .wounds import hurt

rules = Module("environment-core", depends_on=["traversal-core", "effect-core"])
_KINDS = ("damage", "status", "instakill", "ignite")
_FLIERS = frozenset(("flying", "flight"))
_BURN_ROUNDS = 3


class _HazardEvent(Payload):
    hazard_id: str
    hazard_name: str
    zone_id: str
    entity_id: str


@rules.event
class HazardDamage(_HazardEvent):
    """Its actor is the hazard."""

    event_type = "hazard.damage.applied"
    hint = Hint(("narrator",), "high", ("hazard.hit",))
    wording = "{hazard_name}: {entity_id:take/takes} {amount} damage."
    # For a hazard that strikes on the way out, it would tell onlookers where the victim came from.
    secret = ("zone_id",)

    amount: Number
    current_hp: Number


@rules.event
class HazardToll(_HazardEvent):
    """The stamina that a hazard's `moveCostDelta` took."""

    event_type = "hazard.toll.paid"
    reach = "private"
    wording = "{hazard_name}: the going costs {entity_id:who} {amount} {=stamina}."

    amount: Number


def _by_zone(world: World) -> Mapping[str, list[Hazard]]:
    return {
        zone.id: [world.hazards[key] for key in dict.fromkeys(zone.hazard_refs) if key in world.hazards]
        for zone in world.zones.values()
        if zone.hazard_refs
    }


def _lasting(world: World) -> Mapping[str, list[Hazard]]:
    return {
        zone_id: lasting
        for zone_id, hazards in world.derived(_by_zone).items()
        if (lasting := [hazard for hazard in hazards if hazard.trigger in ("per-turn", "timed")])
    }


def _barring(world: World) -> Mapping[str, list[Hazard]]:
    return {
        zone_id: barring
        for zone_id, hazards in world.derived(_by_zone).items()
        if (barring := [hazard for hazard in hazards if hazard.passable != "yes"])
    }


def _threatens(state: State, hazard: Hazard, person: Entity, zone_id: str) -> bool:
    weather = state.globals.get("weather")
    if weather is not None and hazard.weather_conditions and weather not in hazard.weather_conditions:
        return False
    if not alive(person) or any(tag in person.tags for tag in hazard.immune_tags):
        return False
    # Peaceful people know the dangers of their own home, or a hero's visit would be the death of them.
    written = state.world.blueprints.get(person.id)
    if written and written.zone_id == zone_id and not (with_heroes(person) or is_enemy(person)):
        return False
    return state.holds(hazard.condition, Scene(person.id, cause=Cause("hazard", hazard.id, hazard.name)))


def threats_to(state: State, person: Entity) -> list[Hazard]:
    """The hazards that bear on someone where they stand."""
    zone_id = person.zone_id or ""
    present = state.world.derived(_by_zone).get(zone_id, ())
    return [hazard for hazard in present if _threatens(state, hazard, person, zone_id)]


@rules.hook(BARRIER)
def bar_the_way(state: State, person: Entity, zone: Zone) -> None:
    for hazard in state.world.derived(_barring).get(zone.id, ()) if zone.hazard_refs else ():
        # Whoever is already caught in it may go on through it, to get out.
        if hazard.id in state.zones[person.zone_id or zone.id].hazard_refs:
            continue
        flies = hazard.passable == "flying-only"
        if not (flies and not _FLIERS.isdisjoint(person.tags)) and _threatens(state, hazard, person, zone.id):
            reason = f"{hazard.name} bars the way to {in_a_sentence(zone.name)}." + (
                " You would have to fly." if flies else ""
            )
            raise Refusal("move.impassable", reason, label=f"Go to {in_a_sentence(zone.name)}")


@rules.on(lambda world: [ZoneEntered.event_type] if world.derived(_by_zone) else [])
def cross(turn: Turn, event: Event[ZoneEntered]) -> None:
    hazards, person_id = turn.world.derived(_by_zone), event.actor_id or ""
    left, entered = event.payload.previous_zone_id, event.payload.zone_id
    # Whoever starts in a zone, or is spawned there, has crossed nothing.
    if left is None or person_id not in turn.entities:
        return
    for hazard in hazards.get(left, ()):
        if hazard.trigger == "on-exit" and _threatens(turn, hazard, turn.entities[person_id], left):
            _strike(turn, hazard, person_id, left)
    for hazard in hazards.get(entered, ()):
        if not _threatens(turn, hazard, turn.entities[person_id], entered):
            continue
        if hazard.trigger == "on-enter":
            _strike(turn, hazard, person_id, entered)
        toll = max(0, hazard.move_cost_delta) if alive(turn.entities[person_id]) else 0
        if paid := change_resource(turn, person_id, "stamina", -toll, quietly=True):
            turn.emit(HazardToll(hazard.id, hazard.name, entered, person_id, -paid), person_id)


@rules.on_round
def wear_down(turn: Turn) -> None:
    """Only where a living hero stands, so that the cost does not grow with the world."""
    if not (lasting := turn.world.derived(_lasting)):
        return
    heroes = (turn.entities[key] for key in turn.hero_ids)
    for zone_id in dict.fromkeys(hero.zone_id or "" for hero in heroes if alive(hero)):
        for hazard in lasting.get(zone_id, ()):
            if hazard.trigger == "timed" and turn.round % max(1, hazard.every_rounds):
                continue
            for person in turn.people_in(zone_id):
                if _threatens(turn, hazard, person, zone_id):
                    _strike(turn, hazard, person.id, zone_id)


def _strike(turn: Turn, hazard: Hazard, person_id: str, zone_id: str) -> None:
    for effect in hazard.effects:
        person = turn.entities[person_id]
        if effect.kind == "instakill":
            _wound(turn, hazard, person, zone_id, person.resources.get("hp", 1))
        elif effect.kind == "damage" and (amount := _amount(effect, person)):
            if effect.duration_ticks:
                _lay_on(turn, person, f"hazard:{hazard.id}", effect, amount)
            else:
                _wound(turn, hazard, person, zone_id, scaled(amount, resistance(person, hazard.tags)))
        elif effect.kind == "status" and effect.status_id:
            if turn.chance(person_id, f"hazard:{hazard.id}", effect.chance):
                _lay_on(turn, person, effect.status_id, effect)
        elif effect.kind == "ignite" and turn.chance(person_id, f"ignite:{hazard.id}", effect.ignite_chance):
            burn = next((tag[5:] for tag in hazard.tags if tag.startswith("burn:")), BURNING)
            _lay_on(turn, person, burn, effect, 0 if burn in turn.world.statuses else 1)


def _amount(effect: HazardEffect, person: Entity) -> int:
    amount = effect.amount
    if effect.amount_is_percent_max_hp:
        amount = (amount / 100 if amount > 1 else amount) * person.resources.get("maxHp", 1)
    return max(0, int(amount + 0.5))


def _wound(turn: Turn, hazard: Hazard, person: Entity, zone_id: str, amount: Number) -> None:
    def announce(before: Number, after: Number) -> None:
        told = HazardDamage(hazard.id, hazard.name, zone_id, person.id, amount, after)
        turn.emit(told, hazard.id, (person.id,))

    hurt(turn, person.id, amount, cause=Cause("hazard", hazard.id, hazard.name), announce=announce)


def _lay_on(turn: Turn, person: Entity, status_id: str, effect: HazardEffect, each_round: int = 0) -> None:
    immune = resistance(person, tags_of(turn.world, status_id)) == "immune"
    if immune or (effect.stacking == "ignore" and status_of(person, status_id)):
        return
    afflict(
        turn,
        person.id,
        status_id,
        effect.duration_ticks or (_BURN_ROUNDS if each_round else None),
        stacking="stack" if effect.stacking == "stack" else "refresh",
        data=periodic("damage", each_round) if each_round else EMPTY,
    )


@rules.review
def name_the_loose_ends(world: World) -> Iterator[Note]:
    for key, hazard in world.hazards.items():
        path = f"hazardDefinitions({key})"
        if hazard.blocks_vision:
            detail = "Sight goes by whole zones, so this hides nobody. A low light in the zone helps those who hide."
            yield Dropped(f"{path}.blocksVision", "no-runtime-field", detail)
        if hazard.move_cost_delta < 0:
            yield Dropped(f"{path}.moveCostDelta", "no-runtime-field", "Moving is free, so it cannot cost less.")
        for number, effect in enumerate(hazard.effects):
            at = f"{path}.effects[{number}]"
            if effect.kind not in _KINDS or (effect.kind == "status" and not effect.status_id):
                detail = "This does nothing. The kinds are damage, status (with a statusId), instakill and ignite."
                yield Dropped(at, "needs-module-vocabulary", detail)
            elif effect.amount_is_percent_max_hp and effect.amount > 1:
                yield Advisory(at, f"A share of hit points is from 0 to 1, so this is taken as {effect.amount}%.")
    if timed := [key for key, hazard in world.hazards.items() if any(effect.tick_on for effect in hazard.effects)]:
        message = f"A hazard strikes in the move, or late in the round, whatever tickOn says: {', '.join(timed)}."
        yield Advisory("pack.hazardDefinitions", message)


@rules.review
def name_what_is_walled_off(world: World) -> Iterator[Note]:
    if not (barring := world.derived(_barring)):
        return
    # The walk finds a barred zone, and stops there.
    ends = {key: world.zones[key].model_copy(update={"neighbors": ()}) for key in barring if key != world.start}
    near = set(reachable({**world.zones, **ends}, world.start)) - ends.keys()
    beyond = [key for key in reachable(world.zones, world.start) if key not in near]
    walls = {hazard.id: None for key in beyond for hazard in barring.get(key, ())}
    if walls:
        yield Advisory(
            "pack.hazardDefinitions",
            f"While {' or '.join(walls)} is active, a hero on foot cannot reach "
            f"{', '.join(beyond[:8])}{' and more' if len(beyond) > 8 else ''}. To open a way, give heroes one of its "
            "immuneTags or the tag flying, or give the hazard a condition.",
        )
