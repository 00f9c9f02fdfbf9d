"""`brace` and `reposition`."""

from collections.abc import Mapping

from ..kernel import Entity, Hint, Module, Offer, Refusal, State, Steps, Turn
from .combat import CHOKEPOINT, Deed, effort, exert, is_braced, must_be_fighting, raise_guard, shifted_by
from .engagement import take_positions
from .names import person_name
from .people import foes, precision
from .sides import opponents
from .sight import Standing, foes_in_sight
from .statuses import BACKLINE, ENGAGED, EXPOSED, GUARDED, OFF_BALANCE, PROTECTED, add_status, remove_status, status_of
from .stealth import reveal
from .traversal import here

rules = Module("combat-tactics", depends_on=["combat-core", "engagement-core"])
_FOOTWORK = {OFF_BALANCE: -20, ENGAGED: -10, BACKLINE: 10}


@rules.event
class Braced(Deed):
    event_type = "combat.brace.start"
    hint = Hint(("objective", "narrator"), "normal", ("combat.guard",))

    at_chokepoint: bool

    def worded(self, mine: bool) -> str:
        return "{actor:hold/holds} the narrow way." if self.at_chokepoint else "{actor:brace/braces} for the onslaught."


class _Footwork(Deed):
    hint = Hint(("objective", "narrator"), "normal")
    private = ("roll", "needed")

    target_id: str | None
    roll: int
    needed: int


@rules.event
class Repositioned(_Footwork):
    event_type = "combat.reposition.success"

    def worded(self, mine: bool) -> str:
        return "" if self.target_id else "{actor:find/finds} room and better footing."


@rules.event
class RepositionFailed(_Footwork):
    event_type = "combat.reposition.fail"
    wording = "{actor:stumble/stumbles}, trying for better ground."

    description: str


@rules.event
class Outflanked(Deed):
    event_type = "combat.reposition.outflank"
    hint = Hint(("objective", "narrator"), "high")
    wording = "{actor:slip/slips} round behind {target_id:who}."

    target_id: str
    target_name: str


@rules.event
class GuardTurned(Deed):
    event_type = "combat.reposition.guard_broken"
    hint = Hint(("objective", "narrator"), "high")
    wording = "That leaves {entity_id:whose} guard facing the wrong way."

    broken_by: str


@rules.verb("brace")
def brace(turn: Turn, actor: Entity) -> Steps:
    """Guard against every blow of the coming round, and be hard to break or get round."""
    must_be_fighting(turn, actor)
    costs = effort(turn, actor, "Brace")
    yield Offer("Brace", costs=costs)
    exert(turn, actor, costs)
    turn.emit(Braced(actor.id, actor.name, CHOKEPOINT in here(turn, actor).tags))
    raise_guard(turn, actor.id, braced=True)


def _flanks(state: State, actor: Entity) -> list[Mapping[str, str]]:
    return [{}, *({"target": foe.id} for foe in foes_in_sight(state, actor))] if opponents(state, actor) else []


@rules.verb("reposition", options=_flanks)
def reposition(turn: Turn, actor: Entity, target: Standing | None = None) -> Steps:
    """Outflank a foe, leaving them exposed and off balance. With no target, get clear and recover your footing."""
    facing = must_be_fighting(turn, actor)
    if target and not foes(turn, actor, target):
        raise Refusal("reposition.no_foe", f"You are not fighting {person_name(target)}.")
    label = f"Outflank {person_name(target)}" if target else "Find better footing"
    costs = effort(turn, actor, label)
    odds = 55 + 5 * precision(turn, actor) + shifted_by(_FOOTWORK, actor) - 15 * (CHOKEPOINT in here(turn, actor).tags)
    if any(map(is_braced, facing)):
        odds -= 20
    elif target and status_of(target, GUARDED):
        odds += 15
    odds = max(10, min(90, odds))
    yield Offer(label, odds, costs)
    reveal(turn, actor.id)
    exert(turn, actor, costs)
    roll = turn.roll(actor.id, "reposition")
    fields, targets = (actor.id, actor.name, target.id if target else None, roll, odds), (target.id,) if target else ()
    if roll > odds:
        turn.emit(RepositionFailed(*fields, f"{actor.name} is caught out of position."), actor.id, targets)
        add_status(turn, actor.id, EXPOSED, 1)
        return
    turn.emit(Repositioned(*fields), actor.id, targets)
    if target:
        _outflank(turn, actor, target)
        return
    for status_id in (EXPOSED, OFF_BALANCE, ENGAGED):
        remove_status(turn, actor.id, status_id)
    take_positions(turn, actor.zone_id or "")


def _outflank(turn: Turn, actor: Entity, target: Entity) -> None:
    turn.emit(Outflanked(actor.id, actor.name, target.id, target.name), actor.id, (target.id,))
    if remove_status(turn, target.id, GUARDED):
        turn.emit(GuardTurned(target.id, target.name, actor.id), actor.id, (target.id,))
    remove_status(turn, target.id, PROTECTED, quietly=True)
    add_status(turn, target.id, EXPOSED, 1, source_id=actor.id)
    add_status(turn, target.id, OFF_BALANCE, 1, source_id=actor.id)
