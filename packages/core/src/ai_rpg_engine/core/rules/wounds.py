"""Losing hit points, and falling. Every kind of harm comes through `hurt`."""

from collections.abc import Callable

from ..kernel import Cause, Hint, Module, Payload, Turn
from ..values.digest import tidy
from ..values.frozen import Number
from .people import alive, change_resource

rules = Module("wounds-core", depends_on=["people-core"])


@rules.event
class DamageApplied(Payload):
    """`cause` is absent for a plain blow, and otherwise the kind of thing that did it, such as "hazard"."""

    event_type = "combat.damage.applied"
    hint = Hint(("objective",), "high", ("combat.hit",))
    overheard = "You hear fighting from {zone_id:zone}."
    secret = ("source_id",)

    attacker_id: str
    target_id: str
    damage: Number
    previous_hp: Number
    current_hp: Number
    cause: str | None = None
    source_id: str | None = None
    """Who is to blame, when the harm came from something that they left behind, such as a poison."""

    def worded(self, mine: bool) -> str:
        # Any other cause tells its own story.
        return "" if self.cause else "{attacker_id:hit/hits} {target_id:who} for {damage}."


@rules.event
class Defeated(Payload):
    event_type = "combat.entity.defeated"
    hint = Hint(("objective", "narrator"), "critical", ("combat.defeat",))
    wording = "{entity_id:fall/falls}."
    overheard = "You hear something heavy fall in {zone_id:zone}."
    # The killer may be far away by the time that a poison does its work.
    secret = ("defeated_by", "defeated_by_name", "attacker_id")

    entity_id: str
    entity_name: str
    defeated_by: str
    defeated_by_name: str
    attacker_id: str
    defeat_zone_id: str
    was_interceptor: bool
    cause: str | None = None
    ability_id: str | None = None
    ability_name: str | None = None
    status_id: str | None = None


def hurt(
    turn: Turn,
    victim_id: str,
    amount: Number,
    *,
    by: str | None = None,
    cause: Cause | None = None,
    announce: Callable[[Number, Number], object] | None = None,
    intercepting: bool = False,
) -> Number:
    """Take hit points from someone living, log it, and let them fall at 0. Returns how many they lost.

    `by` is the person to blame. `announce(before, after)` may emit the cause's own event, ahead of the common ones.
    """
    victim = turn.entities[victim_id]
    if amount <= 0 or not alive(victim):
        return 0
    amount, before = tidy(amount), victim.resources.get("hp", 1)
    after = tidy(max(0, before - amount))
    culprit = turn.entities.get(by) if by else None
    thing_id, thing_name = (cause.id, cause.name) if cause else (victim_id, victim.name)
    blamed_id, blamed_name = (culprit.id, culprit.name) if culprit else (thing_id, thing_name)
    # Harm that is not dealt face to face is the doing of the thing itself, as far as anyone there can tell.
    direct = culprit is not None and (cause is None or cause.kind in ("ability", "item"))
    actor_id, kind = blamed_id if direct else thing_id, cause.kind if cause else None
    if announce:
        announce(before, after)
    damage = DamageApplied(actor_id, victim_id, amount, before, after, kind, None if direct else by)
    turn.emit(damage, actor_id, (victim_id,), zone_id=victim.zone_id)
    change_resource(turn, victim_id, "hp", -amount)
    if after == 0:
        ability = cause if kind == "ability" else None
        fall = Defeated(
            entity_id=victim_id,
            entity_name=victim.name,
            defeated_by=blamed_id,
            defeated_by_name=blamed_name,
            attacker_id=blamed_id,
            defeat_zone_id=victim.zone_id or "",
            was_interceptor=intercepting,
            cause=kind,
            ability_id=ability.id if ability else None,
            ability_name=ability.name if ability else None,
            status_id=thing_id if kind == "status" else None,
        )
        turn.emit(fall, actor_id, (victim_id,), zone_id=victim.zone_id)
    return tidy(before - after)
