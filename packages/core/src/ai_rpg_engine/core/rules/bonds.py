"""What passes between people and is not coin: leverage, access, trust and debts."""

from typing import Literal, TypeAlias

from ..kernel import Entity, Module, Payload, Scene, State, Turn
from ..values.digest import tidy
from ..values.frozen import Number, Scalar, with_key, without_key
from .flags import Key
from .words import PersonId

rules = Module("player-leverage", depends_on=["people-core"])
Direction: TypeAlias = Literal["npc-owes-player", "player-owes-npc", "npc-owes-npc"]


@rules.event
class LeverageAdjusted(Payload):
    event_type = "leverage.adjusted"
    reach = "private"

    currency: str
    delta: Number
    value: Number

    def worded(self, mine: bool) -> str:
        return f"You {'gain' if self.delta > 0 else 'spend'} {{delta:abs}} {{currency}}."


def _number(value: Scalar | None) -> Number:
    return value if isinstance(value, (int, float)) else 0


def _other(state: State, scene: Scene, npc_id: str | None) -> Entity | None:
    return state.entities.get(npc_id or scene.target_id or "")


def _feeling(person: Entity, hero_id: str, axis: str) -> Number:
    """Toward this hero if it has ever moved, and otherwise as the author wrote it, which holds for any hero."""
    relations = person.relations
    return _number(relations.get(f"{hero_id}-{axis}", relations.get(axis, relations.get(f"player-{axis}"))))


@rules.condition("leverage-at-least")
def leverage_at_least(state: State, scene: Scene, currency: str, amount: Number) -> bool:
    """The actor has this much of a kind of leverage, such as `favor`."""
    return _number(state.entities[scene.actor_id].custom.get(f"leverage.{currency}")) >= amount


@rules.effect("leverage-adjust")
def leverage_adjust(turn: Turn, scene: Scene, currency: Key, delta: Number) -> None:
    """Add to the actor's leverage of one kind, within 0 and 100."""
    actor, key = turn.entities[scene.actor_id], f"leverage.{currency}"
    previous = _number(actor.custom.get(key))
    if (value := tidy(min(100, max(0, previous + delta)))) != previous:
        turn.update(actor.id, custom=with_key(actor.custom, key, value))
        turn.emit(LeverageAdjusted(currency, tidy(value - previous), value), actor.id)


@rules.effect("grant-access")
def grant_access(
    turn: Turn, scene: Scene, faction_id: Key, level: Literal["denied", "restricted", "normal", "privileged"] = "normal"
) -> None:
    """Set the actor's access to a faction."""
    actor = turn.entities[scene.actor_id]
    turn.update(actor.id, custom=with_key(actor.custom, f"access.{faction_id}", level))


@rules.condition("npc-relationship-at-least")
def relationship_at_least(
    state: State, scene: Scene, axis: str, amount: Number, npc_id: PersonId | None = None
) -> bool:
    """Someone, by default the speaker, has this much trust, fear, greed or loyalty toward the actor."""
    return (person := _other(state, scene, npc_id)) is not None and _feeling(person, scene.actor_id, axis) >= amount


@rules.effect("relationship-adjust")
def relationship_adjust(turn: Turn, scene: Scene, axis: Key, delta: Number, npc_id: PersonId | None = None) -> None:
    """Add to what someone, by default the speaker, feels toward the actor."""
    if person := _other(turn, scene, npc_id):
        value = tidy(_feeling(person, scene.actor_id, axis) + delta)
        turn.update(person.id, relations=with_key(person.relations, f"{scene.actor_id}-{axis}", value))


@rules.condition("obligation-exists")
def obligation_exists(
    state: State, scene: Scene, npc_id: PersonId | None = None, direction: Direction | None = None
) -> bool:
    """A debt stands between the actor and someone, by default the speaker."""
    person = _other(state, scene, npc_id)
    debt = person.relations.get(f"{scene.actor_id}-obligation") if person else None
    return debt is not None and direction in (None, debt)


@rules.effect("set-obligation")
def set_obligation(
    turn: Turn, scene: Scene, direction: Direction | None = None, npc_id: PersonId | None = None
) -> None:
    """Record a debt between the actor and someone, by default the speaker. Without a direction, settle it."""
    if person := _other(turn, scene, npc_id):
        key, relations = f"{scene.actor_id}-obligation", person.relations
        turn.update(
            person.id, relations=with_key(relations, key, direction) if direction else without_key(relations, key)
        )
