"""`attack`, `guard` and `disengage`."""

from collections.abc import Mapping
from typing import Literal

from ..kernel import Entity, Hint, Module, Offer, Payload, Refusal, State, Steps, Turn, Zone
from ..values.frozen import EMPTY, Number, frozen
from .interception import intercept
from .names import in_a_sentence, person_name
from .people import afford, change_resource, foes, is_enemy, might, pay, precision, resolve
from .sides import opponents
from .sight import Standing, has_seen
from .statuses import (
    BACKLINE,
    ENGAGED,
    EXPOSED,
    FLEEING,
    GUARDED,
    ISOLATED,
    OFF_BALANCE,
    PROTECTED,
    add_status,
    remove_status,
    status_of,
)
from .stealth import is_hidden, reveal
from .traversal import Neighbor, can_enter, check_way, enter, here, is_safe
from .wounds import hurt

rules = Module("combat-core", depends_on=["combat-sides", "status-core", "traversal-core"])
CHOKEPOINT = "chokepoint"
_EFFORT = frozen({"stamina": 1})
_GUARD_BREATH = 2
_SURPRISE_ODDS, _SURPRISE_DAMAGE = 25, 2

# What each status adds to its bearer's figures.
_TO_HIT = {OFF_BALANCE: -15}
_TO_BE_HIT = {OFF_BALANCE: 10, EXPOSED: 20, FLEEING: 10, ENGAGED: 5, BACKLINE: -10}
_DAMAGE_DEALT = {BACKLINE: -1}
_DAMAGE_TAKEN = {OFF_BALANCE: 1, EXPOSED: 2, ISOLATED: 1}
_TO_GET_AWAY = {ENGAGED: -15, BACKLINE: 15, ISOLATED: -10}


class _Contact(Payload):
    hint = Hint(("objective",), "normal")

    attacker_id: str
    target_id: str
    roll: int
    hit_chance: int


@rules.event
class Hit(_Contact):
    """The blow lands. Its damage is an event of its own."""

    event_type = "combat.contact.hit"
    private = ("roll", "hit_chance", "hit_style")

    hit_style: Literal["precise", "forceful", "balanced"]


@rules.event
class Missed(_Contact):
    event_type = "combat.contact.miss"
    hint = Hint(("objective",), "normal", ("combat.miss",))
    private = ("roll", "hit_chance")
    wording = "{attacker_id:miss/misses} {target_id:who}."
    overheard = "You hear fighting from {zone_id:zone}."


class Deed(Payload):
    """Something that one fighter does, or that befalls them."""

    hint = Hint(("objective",), "normal")

    entity_id: str
    entity_name: str


@rules.event
class GuardStarted(Deed):
    event_type = "combat.guard.start"
    hint = Hint(("objective",), "normal", ("combat.guard",))
    wording = "{actor:stand/stands} on guard."


@rules.event
class GuardAbsorbed(Deed):
    event_type = "combat.guard.absorbed"
    hint = Hint(("objective",), "normal", ("combat.guard",))
    wording = "{entity_id:turn/turns} the worst of the blow aside."

    original_damage: int
    reduced_damage: int


@rules.event
class GuardBroken(Payload):
    event_type = "combat.guard.broken"
    hint = Hint(("narrator",), "high")
    secret = ("attacker_vigor", "defender_resolve", "break_chance")
    wording = "{attacker_id:smash/smashes} through {target_id:whose} guard."

    attacker_id: str
    attacker_name: str
    target_id: str
    target_name: str
    attacker_vigor: int
    defender_resolve: int
    break_chance: int
    description: str


@rules.event
class Countered(Deed):
    """`entityId` is the attacker, whom the guard of `causedBy` has thrown off balance."""

    event_type = "combat.counter.off_balance"
    hint = Hint(("objective", "narrator"), "normal")
    wording = "{caused_by:shove/shoves} {entity_id:who} off balance."

    caused_by: str
    caused_by_name: str


@rules.event
class Stabilized(Deed):
    event_type = "combat.brace.stabilized"
    wording = "{entity_id:ride/rides} out the blow without giving a step."


@rules.event
class Disengaged(Deed):
    event_type = "combat.disengage.success"
    wording = "{actor:break/breaks} away."

    from_zone_id: str
    to_zone_id: str


@rules.event
class DisengageFailed(Deed):
    event_type = "combat.disengage.fail"
    private = ("roll", "needed")
    wording = "{actor:try/tries} to break away, and cannot."

    roll: int
    needed: int


def shifted_by(table: Mapping[str, int], person: Entity) -> int:
    """What a person's statuses add up to in one of the tables of modifiers."""
    total = 0
    for status in person.statuses:
        total += table.get(status.status_id, 0)
    return total


def effort(state: State, person: Entity, label: str) -> Mapping[str, Number]:
    """What a combat verb costs, or a refusal. Someone written with no stamina at all never tires."""
    if person.resources.get("maxStamina", 0) < 1:
        return EMPTY
    afford(state, person, _EFFORT, label)
    return _EFFORT


def exert(turn: Turn, actor: Entity, costs: Mapping[str, Number]) -> None:
    """Pay for a combat verb, which also lowers one's guard and ends one's flight."""
    pay(turn, actor.id, costs)
    for status in actor.statuses:
        if status.status_id in (GUARDED, FLEEING):
            remove_status(turn, actor.id, status.status_id)


def raise_guard(turn: Turn, person_id: str, *, braced: bool = False) -> None:
    remove_status(turn, person_id, OFF_BALANCE)
    add_status(turn, person_id, GUARDED, 1, data=frozen({"braced": True}) if braced else EMPTY)


def is_braced(person: Entity) -> bool:
    return (stance := status_of(person, GUARDED)) is not None and "braced" in stance.data


def hit_chance(state: State, attacker: Entity, target: Entity) -> int:
    odds = 60 + 5 * precision(state, attacker) - 3 * precision(state, target)
    # Whether or not the target has noticed, since the odds would otherwise tell the attacker so.
    surprise = _SURPRISE_ODDS if is_hidden(attacker) else 0
    return max(5, min(95, odds + surprise + shifted_by(_TO_HIT, attacker) + shifted_by(_TO_BE_HIT, target)))


@rules.verb("attack")
def attack(turn: Turn, actor: Entity, target: Standing) -> Steps:
    """Strike someone. Whoever you attack will not forget it."""
    label = f"Attack {person_name(target)}"
    costs, odds = effort(turn, actor, label), hit_chance(turn, actor, target)
    yield Offer(label, odds, costs, not foes(turn, actor, target))
    if surprise := is_hidden(actor):
        reveal(turn, actor.id)
    exert(turn, actor, costs)
    if (roll := turn.roll(actor.id, "attack")) > odds:
        turn.emit(Missed(actor.id, target.id, roll, odds), actor.id, (target.id,))
        return
    force, finesse = might(turn, actor), precision(turn, actor)
    damage = max(1, force + shifted_by(_DAMAGE_DEALT, actor) + surprise * _SURPRISE_DAMAGE)
    if not surprise and intercept(turn, actor, target, damage):
        return
    damage += shifted_by(_DAMAGE_TAKEN, target)
    if target.statuses:
        if status_of(target, GUARDED):
            damage = _meet_guard(turn, actor, target, damage)
        remove_status(turn, target.id, EXPOSED)
    hit = Hit(
        actor.id, target.id, roll, odds, "precise" if finesse > force else "forceful" if force > finesse else "balanced"
    )
    turn.emit(hit, actor.id, (target.id,))
    hurt(turn, target.id, damage, by=actor.id)


def _meet_guard(turn: Turn, attacker: Entity, defender: Entity, damage: int) -> int:
    """What is left of the blow."""
    force, firmness = might(turn, attacker), resolve(turn, defender)
    turned = min(75, 50 + 3 * max(0, firmness - 3) + (10 if status_of(defender, PROTECTED) else 0))
    reduced = max(1, damage * (100 - turned) // 100)
    turn.emit(GuardAbsorbed(defender.id, defender.name, damage, reduced), defender.id)
    if reduced >= defender.resources.get("hp", 1):
        return reduced
    if not is_braced(defender):
        remove_status(turn, defender.id, GUARDED)
    break_chance = min(25, 5 * (force - firmness - 2))
    if break_chance > 0 and turn.roll(attacker.id, "guardbreak") <= break_chance:
        if _keeps_footing(turn, defender):
            turn.emit(Stabilized(defender.id, defender.name), defender.id)
            return reduced
        told = f"{attacker.name} breaks the guard of {defender.name}."
        broken = GuardBroken(
            attacker.id, attacker.name, defender.id, defender.name, force, firmness, break_chance, told
        )
        turn.emit(broken, attacker.id, (defender.id,))
        remove_status(turn, defender.id, GUARDED)
        add_status(turn, defender.id, OFF_BALANCE, 1, source_id=attacker.id)
    elif turn.roll(defender.id, "counter") <= 25 + 2 * precision(turn, defender) + 2 * firmness:
        turn.emit(Countered(attacker.id, attacker.name, defender.id, defender.name), defender.id, (attacker.id,))
        add_status(turn, attacker.id, OFF_BALANCE, 1, source_id=defender.id, quietly=True)
    return reduced


def _keeps_footing(turn: Turn, person: Entity) -> bool:
    odds = min(90, 40 + 6 * might(turn, person)) + (15 if CHOKEPOINT in here(turn, person).tags else 0)
    return is_braced(person) and turn.roll(person.id, "stabilize") <= odds


@rules.verb("guard")
def guard(turn: Turn, actor: Entity) -> Steps:
    """Halve the next blow, perhaps throw its dealer off balance, and get back 2 stamina."""
    yield Offer("Guard")
    turn.emit(GuardStarted(actor.id, actor.name))
    raise_guard(turn, actor.id)
    if "maxStamina" in actor.resources:
        change_resource(turn, actor.id, "stamina", _GUARD_BREATH)


def must_be_fighting(state: State, actor: Entity) -> list[Entity]:
    if not (facing := opponents(state, actor)):
        raise Refusal("combat.no_foe", "There is no foe in sight.")
    return facing


def _ways_out(state: State, actor: Entity) -> list[Mapping[str, str]]:
    return [{}, *({"zone": key} for key in here(state, actor).neighbors)] if opponents(state, actor) else []


@rules.verb("disengage", options=_ways_out)
def disengage(turn: Turn, actor: Entity, zone: Neighbor | None = None) -> Steps:
    """Break away to a neighbouring zone, so that nobody gives chase. If you fail, you stay and are exposed."""
    must_be_fighting(turn, actor)
    refuge = zone or _refuge(turn, actor)
    try:
        warning = check_way(turn, actor, refuge)
    except Refusal as barred:
        # Without its label, which is the one for `move`.
        raise Refusal(barred.code, barred.reason, event=barred.event) from None
    label = f"Break away to {in_a_sentence(refuge.name)}" if zone else "Break away by any exit"
    costs, cramped = effort(turn, actor, label), CHOKEPOINT in here(turn, actor).tags
    odds = 55 + 5 * precision(turn, actor) + 2 * resolve(turn, actor) + shifted_by(_TO_GET_AWAY, actor) - 10 * cramped
    odds = max(5, min(90, odds))
    yield Offer(label, odds, costs, rash=zone is None)
    pay(turn, actor.id, costs)
    remove_status(turn, actor.id, GUARDED)
    if (roll := turn.roll(actor.id, "disengage")) > odds:
        turn.emit(DisengageFailed(actor.id, actor.name, roll, odds))
        add_status(turn, actor.id, EXPOSED, 1)
        return
    turn.emit(Disengaged(actor.id, actor.name, actor.zone_id or "", refuge.id))
    # Not renewed, so that whoever is chased turns at bay in the end.
    if not status_of(actor, FLEEING):
        add_status(turn, actor.id, FLEEING, 2)
    if warning:
        turn.emit(warning)
    enter(turn, actor.id, refuge.id)


def _refuge(state: State, person: Entity) -> Zone:
    """A hero's choice rests only on zones that they have seen. No enemy runs into a safe zone."""
    ways = [state.zones[key] for key in here(state, person).neighbors]
    ways = [way for way in ways if can_enter(state, person, way) and not (is_enemy(person) and is_safe(state, way))]
    if not ways:
        raise Refusal("disengage.cornered", "There is no way out.")

    def appeal(way: Zone) -> tuple[bool, ...]:
        known = has_seen(state, person.id, way.id)
        if person.type == "player":
            return known, known and is_safe(state, way)
        return not state.heroes_in(way.id), CHOKEPOINT not in way.tags

    return max(ways, key=appeal)
