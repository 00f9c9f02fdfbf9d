"""Whom an ability is for, and how much good it would do them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..content.schema.grammar import Effect
from ..content.schema.powers import Ability
from ..content.world import World
from ..kernel import Entity, State
from .afflictions import stuns, tagged, tags_of
from .harm import life_sought, resistance, scaled
from .people import alive, allies, foes, health, is_hero
from .sight import in_sight
from .statuses import status_of

_KINDLY = ("heal", "support", "buff", "revive")
REMEDIES = ("heal", "remove-status", "remove-status-by-tag")
_HEXES = ("apply-status", "resource-modify", "stat-modify")
_SCOPES = {"self": "self", "none": "self", "single": "single", "zone": "all", "all-enemies": "all"}


class Reach(NamedTuple):
    """An ability's aim, with every default worked out."""

    scope: str
    side: str
    life: str
    includes_self: bool
    tags: frozenset[str]
    hostile: bool


def reaches(world: World) -> Mapping[str, Reach]:
    return {key: _reach(world, ability) for key, ability in world.abilities.items()}


def _reach(world: World, ability: Ability) -> Reach:
    aim, landing = ability.target, [effect for effect in ability.effects if effect.target != "actor"]
    harms = any(effect.type == "damage" for effect in landing)
    kindly = not harms and (
        any(tag in ability.tags for tag in _KINDLY) or (bool(landing) and all(_is_kind(world, one) for one in landing))
    )
    said = next((word for word in ("ally", "enemy") if word in aim.filter), None)
    usual = "enemy" if aim.type == "all-enemies" else "ally" if kindly else "any" if aim.type == "zone" else "enemy"
    side = aim.affiliation or said or usual
    includes_self = side == "ally" if aim.include_self is None else aim.include_self
    tags = frozenset(aim.filter) - {"ally", "enemy"}
    scope = aim.scope or _SCOPES[aim.type]
    hostile = scope != "self" and (harms or (side == "enemy" and any(effect.type in _HEXES for effect in landing)))
    return Reach(scope, side, life_sought(ability), includes_self, tags, hostile)


def _is_kind(world: World, effect: Effect) -> bool:
    if effect.type == "apply-status":
        return "buff" in tags_of(world, str(effect.params.get("statusId", effect.value)))
    return effect.type in REMEDIES


def may_aim_at(state: State, actor: Entity, reach: Reach, other: Entity) -> bool:
    """Judged only by what anyone can see, since the action list shows the answer."""
    if reach.life != "any" and alive(other) != (reach.life == "alive"):
        return False
    if other.id == actor.id:
        return reach.includes_self
    if reach.side == "enemy":
        # One bystander can be singled out, but a sweep spares them.
        return foes(state, actor, other) if reach.scope == "all" else not allies(actor, other)
    return reach.side == "any" or allies(actor, other)


def within_reach(state: State, actor: Entity, reach: Reach) -> list[Entity]:
    if reach.scope == "self":
        return [actor]
    return [other for other in (actor, *in_sight(state, actor)) if may_aim_at(state, actor, reach, other)]


def is_touched(reach: Reach, person: Entity) -> bool:
    """Whether the ability's `filter` lets it work on someone. Their tags are secret, so one has to try."""
    return not reach.tags or person.type in reach.tags or not reach.tags.isdisjoint(person.tags)


def worth(state: State, actor: Entity, effect: Effect, subject: Entity) -> float:
    """How glad the actor would be of an effect on someone, where a plain blow at a foe is about 50."""
    clause = state.rulebook.grammar.clause(effect)
    if clause is None:
        return 0
    if not clause.personal:
        return 55 if effect.type == "spawn" else 0
    # A hero who asks for advice is told nothing of another's resistances.
    good = _good(state.world, effect.type, clause.arguments, subject, not is_hero(actor))
    if good is None:
        return 30
    if foes(state, actor, subject):
        return -good
    return good if allies(actor, subject) else min(0, good)


def _good(world: World, kind: str, given: Mapping[str, Any], subject: Entity, knowing: bool) -> float | None:
    """What an effect does for the one it lands on, which is below 0 for harm, or None if that cannot be told."""
    hp = subject.resources.get("hp", 1)
    if kind == "heal" and given.get("resource", "hp") == "hp":
        return 110 * (1 - health(subject)) + 10 if health(subject) <= 0.6 else 0
    if not alive(subject):
        return 0
    if kind == "damage":
        dealt = scaled(given["amount"], resistance(subject, (given.get("damage_type"),)) if knowing else None)
        return -(45 + 3 * min(dealt, hp) + 20 * (dealt >= hp)) if dealt else 0
    if kind == "apply-status":
        return _good_of_status(world, given, subject, knowing)
    if kind in ("remove-status", "remove-status-by-tag"):
        lifted = [given["status_id"]] if kind == "remove-status" else tagged(world, subject, **given)
        return sum(-55 if "buff" in tags_of(world, key) else 55 for key in lifted if status_of(subject, key))
    if kind in ("heal", "resource-modify", "stat-modify"):
        return 30 if given["amount"] > 0 else -30
    return None


def _good_of_status(world: World, given: Mapping[str, Any], subject: Entity, knowing: bool) -> float:
    status_id = given["status_id"]
    tags, written, borne = tags_of(world, status_id), world.statuses.get(status_id), status_of(subject, status_id)
    stacks = written and written.stacking == "stack" and borne and borne.stacks < written.max_stacks
    if (borne and not stacks) or (knowing and resistance(subject, tags) == "immune"):
        return 0
    return -65 if stuns(tags) else 55 if "buff" in tags or given.get("periodic_kind") == "heal" else -55
