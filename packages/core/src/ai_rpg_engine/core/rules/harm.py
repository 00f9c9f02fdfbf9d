"""The effects that change someone's numbers. Each tells of it in the words of its cause, so none is ever silent."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from ..content.schema.powers import Ability
from ..kernel import Cause, Entity, Hint, Module, Payload, Scene, State, Turn
from ..values.digest import tidy
from ..values.frozen import Number
from .boosts import stat_boost, within_limits
from .flags import Key, change_stat
from .people import alive, change_resource
from .statuses import status_of
from .wounds import hurt

rules = Module("effect-core", depends_on=["wounds-core", "status-core"])
TriggerTarget: TypeAlias = Literal["self", "attacker", "target"]
FACTORS = {"immune": 0, "resistant": 0.5, "vulnerable": 2}
"""What a resistance does to an amount of damage or to a duration. Of several, the first here counts."""
_FATE = Cause("effect", "fate", "fate")


class AbilityEffect(Payload):
    ability_id: str
    ability_name: str
    target_id: str
    target_name: str


def _harm_wording(amount: Number, field: str, resisted: str | None) -> str:
    if not amount:
        return "It does {target_id:who} no harm."
    aside = ". It barely bites." if resisted == "resistant" else ". It bites deep." if resisted else "."
    return f"{{target_id:take/takes}} {{{field}}} damage{aside}"


def _healing_wording(resource: str, hp_gained: Number, revived: bool = False) -> str:
    if resource != "hp":
        return "{target_id:recover/recovers} {resource:measure}."
    if revived:
        return "{target_id:rise/rises} again, with {hp_gained} {=hp}."
    return "{target_id:recover/recovers} {hp_gained} {=hp}." if hp_gained else "{target_id:have/has} no wound to heal."


@rules.event
class AbilityDamage(AbilityEffect):
    """`halfDamage` tells of a failed check, and `resistance` of what the target's nature did to the damage."""

    event_type = "ability.damage.applied"
    private = ("base_damage",)

    base_damage: Number
    final_damage: Number
    damage_type: str
    half_damage: bool
    hp_before: Number
    hp_after: Number
    resistance: str | None = None

    def worded(self, mine: bool) -> str:
        return _harm_wording(self.final_damage, "final_damage", self.resistance)


@rules.event
class AbilityHeal(AbilityEffect):
    """`hpGained` is what onlookers can see of `actual`."""

    event_type = "ability.heal.applied"
    secret = ("actual", "before", "after")

    resource: str
    amount: Number
    actual: Number
    before: Number
    after: Number
    hp_gained: Number = 0
    revived: bool = False

    def worded(self, mine: bool) -> str:
        return _healing_wording(self.resource, self.hp_gained, self.revived)


@rules.event
class AbilityResource(AbilityEffect):
    event_type = "ability.resource.modified"
    secret = ("actual", "before", "after")

    resource: str
    delta: Number
    actual: Number
    before: Number
    after: Number

    def worded(self, mine: bool) -> str:
        return (
            "{target_id:gain/gains} {resource:measure}."
            if self.delta > 0
            else "{target_id:lose/loses} {resource:measure}."
        )


@rules.event
class AbilityStat(AbilityEffect):
    event_type = "ability.stat.modified"
    secret = ("before", "after")

    stat: str
    delta: Number
    before: Number
    after: Number

    def worded(self, mine: bool) -> str:
        return "{target_id:whose} {stat:measure} " + ("grows." if self.delta > 0 else "withers.")


class _StatusDamage(Payload):
    hint = Hint(("objective",), "high")
    secret = ("source_id",)
    wording = "{target_id:take/takes} {amount} damage ({status_id:status})."

    status_id: str
    target_id: str
    amount: Number
    hp_before: Number
    hp_after: Number
    source_id: str | None = None


@rules.event
class PeriodicDamage(_StatusDamage):
    event_type = "status.periodic.damage"


@rules.event
class TriggerDamage(_StatusDamage):
    event_type = "status.trigger.fired"


class _StatusHeal(Payload):
    hint = Hint(("objective",), "normal")
    wording = "{target_id:recover/recovers} {actual} {=hp} ({status_id:status})."

    status_id: str
    target_id: str
    resource: str
    amount: Number
    actual: Number
    before: Number
    after: Number


@rules.event
class PeriodicHeal(_StatusHeal):
    event_type = "status.periodic.heal"


@rules.event
class TriggerHeal(_StatusHeal):
    event_type = "status.trigger.heal"


@rules.event
class Harmed(Payload):
    """Damage from anything but a blow, an ability, a status or a hazard."""

    event_type = "effect.damage.applied"

    target_id: str
    amount: Number
    resistance: str | None = None

    def worded(self, mine: bool) -> str:
        return _harm_wording(self.amount, "amount", self.resistance)


@rules.event
class Healed(Payload):
    """Hit points from anything but an ability or a status."""

    event_type = "effect.heal.applied"

    target_id: str
    hp_gained: Number

    def worded(self, mine: bool) -> str:
        return _healing_wording("hp", self.hp_gained)


@rules.event
class ResourceModified(Payload):
    event_type = "effect.resource.modified"
    reach = "private"

    entity_id: str
    delta: Number
    resource: str

    def worded(self, mine: bool) -> str:
        return ("{actor:gain/gains}" if self.delta > 0 else "{actor:lose/loses}") + " {delta:abs} {resource:measure}."


def resistance(person: Entity, tags: Iterable[str | None]) -> str | None:
    """How someone stands up to a thing with these tags: "immune", "resistant", "vulnerable" or None."""
    levels = [person.resistances.get(tag) for tag in tags if tag] if person.resistances else ()
    return next((level for level in FACTORS if level in levels), None)


def scaled(amount: Number, resisted: str | None = None) -> int:
    """Rounded half up, and at least 1 unless there is nothing to it."""
    exact = amount * FACTORS[resisted] if resisted else amount
    return int(tidy(max(1, exact + 0.5))) if exact > 0 else 0


def culprit(scene: Scene, subject: Entity) -> str | None:
    """Who answers for an effect. What a status does to its own bearer is down to whoever laid it on."""
    if subject.id != scene.actor_id:
        return scene.actor_id
    borne = status_of(subject, scene.cause.id) if scene.cause and scene.cause.kind == "status" else None
    return borne.source_id if borne else None


def by_ability(scene: Scene, subject: Entity) -> tuple[str, str, str, str] | None:
    """The fields that every event of an ability's effect begins with, if an ability is the cause."""
    cause = scene.cause
    return (cause.id, cause.name, subject.id, subject.name) if cause and cause.kind == "ability" else None


def life_sought(ability: Ability) -> str:
    """Whether an ability is for the "alive", the "dead" or "any"."""
    return ability.target.life or ("dead" if "revive" in ability.tags else "alive")


def _redirected(state: State, scene: Scene, subject: Entity, to: TriggerTarget | None) -> Entity | None:
    if to is None or (event := scene.event) is None:
        return subject
    named = {"self": scene.actor_id, "attacker": event.actor_id, "target": next(iter(event.target_ids), None)}
    return state.entities.get(named[to] or "")


@rules.effect("damage")
def damage(
    turn: Turn,
    scene: Scene,
    subject: Entity,
    amount: Number,
    damage_type: str | None = None,
    trigger_target: TriggerTarget | None = None,
) -> None:
    """Take hit points from someone. A `damageType` meets their resistances."""
    victim, cause = _redirected(turn, scene, subject, trigger_target), scene.cause or _FATE
    if victim is None or amount <= 0 or not alive(victim):
        return
    resisted, by = resistance(victim, (damage_type,)), culprit(scene, victim)
    dealt, before = scaled(amount * cause.strength, resisted), victim.resources.get("hp", 1)
    after = tidy(max(0, before - dealt))
    if head := by_ability(scene, victim):
        halved = cause.strength < 1
        told = AbilityDamage(*head, tidy(amount), dealt, damage_type or "physical", halved, before, after, resisted)
        turn.emit(told, scene.actor_id, (victim.id,))
    elif cause.kind != "status":
        turn.emit(Harmed(victim.id, dealt, resisted), victim.id)
    elif dealt:
        kind = TriggerDamage if scene.event else PeriodicDamage
        turn.emit(kind(cause.id, victim.id, dealt, before, after, by), scene.actor_id, (victim.id,))
    hurt(turn, victim.id, dealt, by=by, cause=cause)


@rules.effect("heal")
def heal(
    turn: Turn,
    scene: Scene,
    subject: Entity,
    amount: Number,
    resource: Key = "hp",
    trigger_target: TriggerTarget | None = None,
) -> None:
    """Give back hit points or another resource, up to its cap. Only an ability aimed at the dead raises them."""
    patient, cause = _redirected(turn, scene, subject, trigger_target), scene.cause or _FATE
    if patient is None or amount <= 0:
        return
    head, fallen = by_ability(scene, patient), not alive(patient)
    if fallen and not (head and resource == "hp" and life_sought(turn.world.abilities[cause.id]) != "alive"):
        return
    amount, before = scaled(amount * cause.strength), patient.resources.get(resource, 0)
    actual = change_resource(turn, patient.id, resource, amount)
    after, gained = tidy(before + actual), actual if resource == "hp" else 0
    if head:
        told = AbilityHeal(*head, resource, amount, actual, before, after, gained, fallen)
        turn.emit(told, scene.actor_id, (patient.id,))
    elif resource != "hp":
        _tell_of_resource(turn, patient, resource, actual)
    elif cause.kind != "status":
        turn.emit(Healed(patient.id, actual), patient.id)
    elif actual:
        kind = TriggerHeal if scene.event else PeriodicHeal
        turn.emit(kind(cause.id, patient.id, resource, amount, actual, before, after), scene.actor_id, (patient.id,))


def _tell_of_resource(turn: Turn, person: Entity, resource: str, actual: Number) -> None:
    if actual:
        turn.emit(ResourceModified(person.id, actual, resource), person.id)


@rules.effect("resource-modify")
def resource_modify(turn: Turn, scene: Scene, subject: Entity, resource: Key, amount: Number) -> None:
    """Add to a resource or take from it, within 0 and its cap. For `hp` this is `heal` or `damage`."""
    if resource == "hp":
        (heal if amount > 0 else damage)(turn, scene, subject, abs(amount))
    elif amount and alive(subject):
        delta = tidy(amount * max(1, (scene.cause or _FATE).strength))
        before, actual = subject.resources.get(resource, 0), change_resource(turn, subject.id, resource, delta)
        if head := by_ability(scene, subject):
            told = AbilityResource(*head, resource, delta, actual, before, tidy(before + actual))
            turn.emit(told, scene.actor_id, (subject.id,))
        else:
            _tell_of_resource(turn, subject, resource, actual)


@rules.effect("stat-modify")
def stat_modify(turn: Turn, scene: Scene, subject: Entity, stat: Key, amount: Number) -> None:
    """Change a stat for good, within the `min` and `max` that the ruleset gives it."""
    if head := by_ability(scene, subject):
        before = subject.stats.get(stat, 0)
        after = change_stat(turn, subject, stat, within_limits(turn.world, stat, before + amount) - before)
        turn.emit(AbilityStat(*head, stat, tidy(amount), before, after), scene.actor_id, (subject.id,))
    else:
        stat_boost(turn, scene, subject, stat, amount)
