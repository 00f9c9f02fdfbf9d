"""Taking a blow that was meant for another: companions do it for their party, and bodyguards for anyone."""

from ..kernel import Entity, Hint, Module, Payload, State, Turn
from ..values.frozen import Number
from .afflictions import held_by
from .people import FOLLOWERS, alive, health, precision, resolve
from .statuses import BACKLINE, FLEEING, GUARDED, OFF_BALANCE, PROTECTED, status_of
from .stealth import is_hidden
from .wounds import hurt

rules = Module("combat-interception", depends_on=["wounds-core"])
_READINESS = {
    GUARDED: 8,
    OFF_BALANCE: -10,
    "bodyguard": 15,
    "role:bodyguard": 15,
    "role:sentinel": 8,
    "role:brute": 5,
    "role:elite": 5,
    "role:minion": -5,
    "role:skirmisher": -8,
    "role:backliner": -10,
    "role:coward": -12,
    "companion:fighter": 8,
    "companion:scout": -5,
    "companion:smuggler": -5,
    "companion:healer": -8,
    "companion:diplomat": -10,
    "companion:scholar": -10,
}


@rules.event
class Intercepted(Payload):
    """It takes the place of `combat.contact.hit`. The damage that follows is the interceptor's."""

    event_type = "combat.companion.intercepted"
    hint = Hint(("narrator",), "normal")
    secret = ("intercept_chance",)
    wording = "{interceptor_id:step/steps} in front of {target_id:who}."

    interceptor_id: str
    interceptor_name: str
    target_id: str
    target_name: str
    attacker_id: str
    damage: int
    intercept_chance: int
    interceptor_hp_before: Number
    interceptor_hp_after: Number
    interceptor_max_hp: Number
    description: str


def intercept(turn: Turn, attacker: Entity, target: Entity, damage: int) -> bool:
    """Whether someone took the blow in the target's place."""
    ids = turn.find(FOLLOWERS, target.leader_id if status_of(target, BACKLINE) else target.id)
    if (escort := status_of(target, PROTECTED)) and escort.source_id and escort.source_id not in ids:
        ids = (escort.source_id, *ids)
    for key in ids:
        friend = turn.entities.get(key)
        if (
            friend is None
            or key in (attacker.id, target.id)
            or held_by(turn.world, friend)
            or not _would_step_in(friend, target, damage)
        ):
            continue
        odds = _chance(turn, friend)
        if turn.roll(key, "intercept") <= odds:
            _take_blow(turn, friend, attacker, target, damage, odds)
            return True
    return False


def _would_step_in(friend: Entity, target: Entity, damage: int) -> bool:
    if friend.zone_id != target.zone_id or not alive(friend) or is_hidden(friend) or status_of(friend, FLEEING):
        return False
    # Nobody gives their life, unless it saves one.
    return damage < friend.resources.get("hp", 1) or damage >= target.resources.get("hp", 1)


def _chance(state: State, friend: Entity) -> int:
    odds = 8 + 5 * precision(state, friend) // 2 + 3 * max(0, resolve(state, friend) - 3) // 2 + int(8 * health(friend))
    marks = (*friend.tags, *(status.status_id for status in friend.statuses))
    return max(5, min(90, odds + sum(_READINESS.get(mark, 0) for mark in marks)))


def _take_blow(turn: Turn, friend: Entity, attacker: Entity, target: Entity, damage: int, odds: int) -> None:
    def announce(before: Number, after: Number) -> None:
        most, told = friend.resources.get("maxHp", before), f"{friend.name} takes a blow meant for {target.name}."
        who = (friend.id, friend.name, target.id, target.name, attacker.id)
        hint = Hint(("narrator",), "high") if health(friend) < 0.3 else None
        turn.emit(Intercepted(*who, damage, odds, before, after, most, told), friend.id, (target.id,), hint=hint)

    hurt(turn, friend.id, damage, by=attacker.id, announce=announce, intercepting=True)
