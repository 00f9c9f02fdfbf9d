"""The kinds of parameter that conditions and effects share, and authored prose."""

import operator
from collections.abc import Iterable
from typing import Annotated, Literal, TypeAlias

from ..content.schema.grammar import Block
from ..kernel import Ref, Scene, State
from ..values.frozen import Number

ZoneId = Annotated[str, Ref("zone", lambda world: world.zones)]
ItemId = Annotated[str, Ref("item", lambda world: world.items)]
PersonId = Annotated[str, Ref("person", lambda world: world.blueprints)]
QuestId = Annotated[str, Ref("quest", lambda world: world.quests)]
AbilityId = Annotated[str, Ref("ability", lambda world: world.abilities)]
FactionId = Annotated[str, Ref("faction", lambda world: world.factions)]
DistrictId = Annotated[str, Ref("district", lambda world: world.districts)]

Op: TypeAlias = Literal[">", "<", ">=", "<=", "==", "=", "!="]
_OPS = {
    ">": operator.gt,
    "<": operator.lt,
    ">=": operator.ge,
    "<=": operator.le,
    "==": operator.eq,
    "=": operator.eq,
    "!=": operator.ne,
}


def compare(left: Number, op: Op, right: Number) -> bool:
    return bool(_OPS[op](left, right))


def read(state: State, passage: Iterable[Block], scene: Scene) -> str:
    """The blocks of a passage whose conditions hold, as one text."""
    return " ".join([block.text for block in passage if state.holds(block.condition, scene)])
