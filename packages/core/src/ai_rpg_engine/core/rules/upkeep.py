"""The end of a round: statuses run out, and the weary get their breath back."""

from collections.abc import Mapping
from functools import lru_cache

from ..content.world import World
from ..kernel import ENTITIES, Entity, Event, Module, Turn
from ..values.frozen import Number
from .people import alive, cap_name, change_resource
from .statuses import expire
from .traversal import Waited

rules = Module("combat-recovery", depends_on=["status-core"])
rules.on_round(expire)


def _spent(person: Entity) -> str | None:
    resources = person.resources
    for name, cap in _capped(*resources):
        if resources[name] < resources[cap]:
            return "" if alive(person) else None
    return None


@lru_cache(maxsize=256)
def _capped(*names: str) -> list[tuple[str, str]]:
    return [(name, cap_name(name)) for name in names if name != "hp" and cap_name(name) in names]


_SPENT = rules.index(ENTITIES, _spent)


def _rates(world: World) -> Mapping[str, Number]:
    written = {measure.id: measure.regen_rate for measure in world.ruleset.resources if measure.regen_rate is not None}
    return {name: rate for name, rate in {"stamina": 1, **written}.items() if rate > 0 and name != "hp"}


@rules.on_round
def recover(turn: Turn) -> None:
    for person_id in turn.find(_SPENT):
        _regain(turn, person_id)


@rules.on(Waited)
def catch_breath(turn: Turn, event: Event[Waited]) -> None:
    _regain(turn, event.payload.entity_id)


def _regain(turn: Turn, person_id: str) -> None:
    for name, rate in turn.world.derived(_rates).items():
        if cap_name(name) in turn.entities[person_id].resources:
            change_resource(turn, person_id, name, rate, quietly=True)
