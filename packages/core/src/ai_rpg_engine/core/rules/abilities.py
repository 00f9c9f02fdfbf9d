"""`use-ability`: who knows an ability, what it costs, its checks, and its cooldown."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any

from ..content.schema.grammar import Effect
from ..content.schema.powers import Ability, AbilityLook, Check
from ..content.world import World
from ..kernel import (
    Action,
    Cause,
    Entity,
    Event,
    Hint,
    Module,
    Offer,
    Payload,
    Public,
    Refusal,
    Scene,
    State,
    Steps,
    Turn,
)
from ..kernel.review import clauses_in
from ..values.digest import tidy
from ..values.frozen import Number, Record, Scalar, frozen
from .afflictions import held_by
from .aims import REMEDIES, Reach, is_touched, may_aim_at, reaches, within_reach, worth
from .boosts import abilities_by_verb, grant_verb
from .harm import AbilityEffect
from .items import TargetWord
from .names import measure_name, person_name
from .people import alive, allies, foes, is_hero, pay, stat
from .sides import attacked
from .sight import foes_in_sight, in_sight, sees
from .words import AbilityId
from .wounds import Defeated

rules = Module("ability-core", depends_on=["effect-core"])
_VERB = "use-ability"

_OWN: Public[Any] = Public("owner")
COOLDOWNS = rules.table("readyAtRound", Mapping[str, int], public=_OWN)
"""By person and then by ability: the round from which it can be used again."""


class Paid(Record):
    resource_id: str
    amount: Number


class Tried(Record):
    stat: str
    difficulty: Number
    roll: int
    needed: int
    passed: bool


class Look(Record):
    text: str | None = None
    hit_text: str | None = None
    miss_text: str | None = None
    sound_cue: str | None = None


class _AbilityEvent(Payload):
    ability_id: str
    ability_name: str


@rules.event
class AbilityRejected(_AbilityEvent):
    event_type = "ability.rejected"
    reach = "private"
    wording = "{reason}"

    reason: str
    code: str


@rules.event
class CheckFailed(_AbilityEvent):
    event_type = "ability.check.failed"
    hint = Hint(("objective",), "normal")
    private = ("checks",)

    checks: tuple[Tried, ...]
    aborted: bool
    text: str = ""

    def worded(self, mine: bool) -> str:
        return "{actor:try/tries} {ability_name}, but it fails." + (" {text}" if self.text else "")


@rules.event
class AbilityUsed(_AbilityEvent):
    """`text` is the `hitText` or `missText` that fits how it went, and `about` is the ability's description."""

    event_type = "ability.used"
    private = ("costs", "checks", "tags", "ui", "about")

    verb: str
    actor_id: str
    actor_name: str
    target_ids: tuple[str, ...]
    target_names: tuple[str, ...]
    costs: tuple[Paid, ...]
    checks: tuple[Tried, ...]
    all_checks_passed: bool
    tags: tuple[str, ...]
    ui: Look | None = None
    text: str = ""
    about: str = ""

    def worded(self, mine: bool) -> str:
        aimed = " on {target_ids:who}" if self.target_ids not in ((), (self.actor_id,)) else ""
        ending = "." if self.all_checks_passed else ", but it falters."
        more = " {text}" if self.text else " {about}" if mine and self.about and self.all_checks_passed else ""
        return "{actor:use/uses} {ability_name}" + aimed + ending + more


@rules.event
class Untouched(AbilityEffect):
    """The target has none of the tags in the ability's `filter`."""

    event_type = "ability.target.unaffected"
    wording = "It has no hold on {target_id:who}."


@rules.event
class EffectUnknown(_AbilityEvent):
    event_type = "ability.effect.unknown"
    reach = "hidden"

    effect_type: str


@rules.event
class AbilityResolved(_AbilityEvent):
    event_type = "ability.resolved"
    hint = Hint(("objective",), "normal")
    private = ("effect_count",)

    actor_id: str
    target_ids: tuple[str, ...]
    effect_count: int
    all_checks_passed: bool


def _open_to_heroes(world: World) -> tuple[str, ...]:
    """The abilities that nothing in the world grants."""
    if not world.abilities:
        return ()
    granted: set[object] = {*world.hero.abilities, *(key for one in world.blueprints.values() for key in one.abilities)}
    granted.update(key for item in world.items.values() for key in item.granted_verbs)
    if catalog := world.build_catalog:
        granted.update(key for archetype in catalog.archetypes for key in archetype.granted_verbs)
        granted.update(discipline.granted_verb for discipline in catalog.disciplines)
    for _, clause in clauses_in(tuple(getattr(world, field.name) for field in fields(world) if field.init), ""):
        if isinstance(clause, Effect) and clause.type in ("grant-ability", "grant-verb", "verb-access"):
            granted.update((clause.value, *clause.params.values()))
    taught = {key for verb, keys in world.derived(abilities_by_verb).items() if verb in granted for key in keys}
    return tuple(key for key in world.abilities if key not in taught)


def _repertoire(world: World, person: Entity) -> list[Ability]:
    keys = (*person.abilities, *world.derived(_open_to_heroes)) if is_hero(person) else person.abilities
    return [world.abilities[key] for key in dict.fromkeys(keys) if key in world.abilities]


def known_abilities(state: State, person: Entity) -> list[str]:
    """Those that the person was given, and those that are open to them."""
    abilities = _repertoire(state.world, person)
    return [one.id for one in abilities if one.id in person.abilities or _qualifies(state, person, one, None)]


def _qualifies(state: State, actor: Entity, ability: Ability, target_id: str | None) -> bool:
    scene = Scene(actor.id, target_id, cause=Cause("ability", ability.id, ability.name))
    return all(state.holds(requirement, scene) for requirement in ability.requirements)


def _uses(state: State, actor: Entity) -> Iterator[Mapping[str, Scalar]]:
    for ability in _repertoire(state.world, actor):
        reach = state.world.derived(reaches)[ability.id]
        people = within_reach(state, actor, reach) if reach.scope == "single" else []
        # With nobody to aim at it is still listed, so that a menu can say why not.
        for person in people or [actor]:
            if ability.id in actor.abilities or _qualifies(state, actor, ability, person.id):
                yield {"ability_id": ability.id} | ({} if person.id == actor.id else {"on": person.id})


def _costs(ability: Ability) -> Mapping[str, Number]:
    total: dict[str, Number] = {}
    for cost in ability.costs:
        total[cost.resource_id] = total.get(cost.resource_id, 0) + cost.amount
    return frozen({name: tidy(amount) for name, amount in total.items() if amount > 0})


def _odds(state: State, actor: Entity, check: Check) -> int:
    """The chance in percent that the stat, plus a roll spread evenly from 1 to 21, reaches twice the difficulty."""
    short = 2 * check.difficulty - stat(state, actor, check.stat) - 1
    return max(0, min(100, 100 - math.ceil(short * 99 / 20)))


def _hindrance(state: State, actor: Entity, ability: Ability, target: Entity | None) -> tuple[str, str] | None:
    """The code and reason of the first thing, apart from its aim, that keeps an ability from use."""
    if not _qualifies(state, actor, ability, target.id if target else None):
        return "ability.requirements", f"You cannot use {ability.name} as things stand."
    if (wait := state[COOLDOWNS].get(actor.id, {}).get(ability.id, 0) - state.round) > 0:
        return "ability.cooldown", f"{ability.name} is ready again in {wait} round{'s' if wait > 1 else ''}."
    for name, amount in _costs(ability).items():
        # Nobody may pay with their last hit point.
        if (held := actor.resources.get(name, 0)) < amount or (name == "hp" and held == amount):
            price = f"{amount} {measure_name(state.world, name)}"
            return "ability.too_costly", f"{ability.name} takes {price}, and you have too little."
    return None


def _rejection(ability_id: str, name: str, code: str, reason: str, label: str = "") -> Refusal:
    return Refusal(code, reason, event=AbilityRejected(ability_id, name, reason, code), label=label)


@rules.verb(_VERB, options=_uses)
def use_ability(turn: Turn, actor: Entity, ability_id: str, on: TargetWord | None = None) -> Steps:
    """Use an ability that you know."""
    ability = next((known for known in _repertoire(turn.world, actor) if known.id == ability_id), None)
    named = turn.entities.get(on) if on else actor
    target = named if named and sees(actor, named) else None
    # One that is someone else's, one that is not for you and one that does not exist all get the same words.
    if ability is None or not (
        ability_id in actor.abilities or _qualifies(turn, actor, ability, target.id if target else None)
    ):
        raise _rejection(ability_id, ability_id, "ability.unknown", "You know no such ability.")
    reach = turn.world.derived(reaches)[ability.id]
    single = reach.scope == "single"
    label = f"Use {ability.name}" + (
        f" on {person_name(target)}" if single and target and target.id != actor.id else ""
    )
    if hindrance := _hindrance(turn, actor, ability, target):
        raise _rejection(ability.id, ability.name, *hindrance, label)
    if single and target is None:
        raise _rejection(ability.id, ability.name, "target.not_here", "You see no one here by that name.")
    targets = _targets(turn, actor, reach, target)
    if not targets:
        reason = f"{ability.name} needs someone to use it on."
        if single and target and target.id != actor.id:
            reason = f"{ability.name} is not for {person_name(target)}."
        raise _rejection(ability.id, ability.name, "ability.no_target", reason, label)
    odds = [_odds(turn, actor, check) for check in ability.checks]
    rash = reach.hostile and not all(foes(turn, actor, person) for person in targets)
    yield Offer(label, math.prod(odds) * 100 // 100 ** len(odds) if odds else None, _costs(ability), rash)
    _perform(turn, actor, ability, targets, odds)


def _targets(state: State, actor: Entity, reach: Reach, named: Entity | None) -> list[Entity]:
    if reach.scope != "single":
        return within_reach(state, actor, reach)
    return [named] if named and may_aim_at(state, actor, reach, named) else []


def _perform(turn: Turn, actor: Entity, ability: Ability, targets: list[Entity], odds: list[int]) -> None:
    costs, look, head = _costs(ability), ability.ui or AbilityLook.model_construct(), (ability.id, ability.name)
    pay(turn, actor.id, costs)
    if ability.cooldown:
        cooling = {key: ready for key, ready in turn[COOLDOWNS].get(actor.id, {}).items() if ready > turn.round}
        turn.put(COOLDOWNS, actor.id, frozen({**cooling, ability.id: turn.round + ability.cooldown}))
    tried, aborted = [], False
    for check, needed in zip(ability.checks, odds, strict=True):
        roll = turn.roll(actor.id, f"check:{ability.id}:{check.stat}")
        tried.append(Tried(check.stat, check.difficulty, roll, needed, roll <= needed))
        aborted |= roll > needed and check.on_fail == "abort"
    if aborted:
        turn.emit(CheckFailed(*head, tuple(tried), True, look.miss_text or ""))
        return
    passed, reach = all(one.passed for one in tried), turn.world.derived(reaches)[ability.id]
    target_ids = tuple(person.id for person in targets)
    used = AbilityUsed(
        *head,
        verb=ability.verb,
        actor_id=actor.id,
        actor_name=actor.name,
        target_ids=target_ids,
        target_names=tuple(person.name for person in targets),
        costs=tuple(Paid(*cost) for cost in costs.items()),
        checks=tuple(tried),
        all_checks_passed=passed,
        tags=ability.tags,
        ui=Look(look.text, look.hit_text, look.miss_text, look.sound_cue) if ability.ui else None,
        text=(look.hit_text if passed else look.miss_text) or "",
        about=look.text or "",
    )
    cue = look.sound_cue or ("ability.damage" if reach.hostile else "ability.heal")
    turn.emit(used, actor.id, target_ids, hint=Hint(("objective", "narrator"), "high", (cue,)))
    for person in targets:
        if not is_touched(reach, person):
            turn.emit(Untouched(*head, person.id, person.name), actor.id, (person.id,))
    cause = Cause("ability", *head, 1 if passed else 0.5)
    for effect, subject in _landings(turn, actor, ability, targets):
        if turn.rulebook.grammar.clause(effect) is None:
            turn.emit(EffectUnknown(*head, effect.type))
        turn.apply((effect,), Scene(actor.id, subject.id, cause=cause, aimed=True))
    for person in targets if reach.hostile else ():
        if not allies(actor, person):
            attacked(turn, actor.id, person.id)
    turn.emit(AbilityResolved(*head, actor.id, target_ids, len(ability.effects), passed), actor.id, target_ids)


def _one_at_a_time(world: World) -> Mapping[int, Effect]:
    """Each effect that is written for a whole zone, as one for a single target, by the identity of the original."""
    effects = (effect for ability in world.abilities.values() for effect in ability.effects if effect.target == "zone")
    return {id(effect): effect.model_copy(update={"target": "target"}) for effect in effects}


def _landings(state: State, actor: Entity, ability: Ability, targets: list[Entity]) -> Iterator[tuple[Effect, Entity]]:
    """Each effect with each target that it is run for. One that is on the user, or on nobody, is run once."""
    reach = state.world.derived(reaches)[ability.id]
    for effect in ability.effects:
        clause, people = state.rulebook.grammar.clause(effect), targets
        if clause is None or not clause.personal or effect.target == "actor":
            yield effect, targets[0]
            continue
        if effect.target == "zone" and reach.scope != "all":
            people = list(filter(alive, in_sight(state, actor)))
        single = state.world.derived(_one_at_a_time).get(id(effect), effect)
        yield from ((single, person) for person in people if is_touched(reach, person))


def best_ability(turn: Turn, actor: Entity) -> tuple[int, Action] | None:
    """The best legal use of an ability, and its worth from 0 to 100, where a plain blow at a foe is about 50."""
    if not (actor.abilities or is_hero(actor)) or held_by(turn.world, actor):
        return None
    best: tuple[int, Action] | None = None
    fighting = bool(foes_in_sight(turn, actor))
    for use in _uses(turn, actor):
        ability, named = turn.world.abilities[str(use["ability_id"])], turn.entities[str(use.get("on", actor.id))]
        targets = _targets(turn, actor, turn.world.derived(reaches)[ability.id], named)
        if not targets or _hindrance(turn, actor, ability, named):
            continue
        if (score := _appraise(turn, actor, ability, targets, fighting)) > (best[0] if best else 0):
            aimed = (named.id,) if "on" in use else ()
            best = score, Action(_VERB, actor.id, aimed, None, frozen({"abilityId": ability.id}))
    return best


def _appraise(state: State, actor: Entity, ability: Ability, targets: list[Entity], fighting: bool) -> int:
    values = [
        worth(state, actor, effect, actor if effect.target == "actor" else person)
        for effect, person in _landings(state, actor, ability, targets)
        # Out of a fight, only mending is worth the effort.
        if (fighting or effect.type in REMEDIES) and state.holds(effect.when, Scene(actor.id, person.id))
    ]
    top = max(values, default=0)
    value = top + (sum(values) - top) / 3
    for check in ability.checks:
        value *= 1 - (100 - _odds(state, actor, check)) / (200 if check.on_fail == "abort" else 400)
    return min(100, round(value))


@rules.effect("grant-ability")
def grant_ability(turn: Turn, scene: Scene, subject: Entity, ability_id: AbilityId) -> None:
    """Teach someone an ability."""
    grant_verb(turn, scene, subject, ability_id)


@rules.on(Defeated)
def the_fallen_wait_for_nothing(turn: Turn, event: Event[Defeated]) -> None:
    turn.remove(COOLDOWNS, event.payload.entity_id)
