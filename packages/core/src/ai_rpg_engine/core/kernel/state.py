"""A game's state, to read."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, TypeVar

from ..content.schema.grammar import Condition
from ..values.frozen import Scalar
from .dice import Dice
from .events import Event
from .grammar import Scene
from .modules import Hook
from .records import BY_ZONE, ENTITIES, EVENT_LOG, GLOBALS, HEROES, HEROES_BY_ZONE, META, PLAYER_ID, ZONES, Entity, Zone
from .rulebook import Rulebook
from .tables import Index, Rows, Table

R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])


def recalled(query: Callable[[State, Entity], list[R]]) -> Callable[[State, Entity], list[R]]:
    """Remember a query's answer until the next write. Listing the actions asks the same few questions many times."""

    @wraps(query)
    def recall(state: State, person: Entity) -> list[R]:
        known = state.recalled.get((query, person.id))
        if known is None or known[0] is not person:
            known = state.recalled[query, person.id] = person, query(state, person)
        answer: list[R] = known[1]
        return answer.copy()

    return recall


class State:
    """Always the present: it follows the game as it goes. Tables iterate in key order."""

    def __init__(self, rulebook: Rulebook, rows: Mapping[Table[Any], Rows[Any]], dice: Dice) -> None:
        self.rulebook = rulebook
        self.world = rulebook.world
        self.meta: Mapping[str, Any] = rows[META]
        self.entities: Mapping[str, Entity] = rows[ENTITIES]
        self.zones: Mapping[str, Zone] = rows[ZONES]
        self.globals: Mapping[str, Scalar] = rows[GLOBALS]
        self._rows = rows
        self._dice = dice
        self._groups = {index: groups for table in rows.values() for index, groups in table.groups.items()}
        self._heroes_by_zone = self._groups[HEROES_BY_ZONE]
        self.recalled = rows[META].recalled
        for table in rows.values():
            table.recalled = self.recalled

    def __getitem__(self, table: Table[R]) -> Mapping[str, R]:
        return self._rows[table]

    def find(self, index: Index[Any], group: str | None = "") -> tuple[str, ...]:
        """The keys that an index has filed under `group`, in order."""
        return tuple(self._groups[index].get(group, ()))  # type: ignore[arg-type]

    def count(self, index: Index[Any], group: str = "") -> int:
        return len(self._groups[index].get(group, ()))

    def groups(self, index: Index[Any]) -> list[str]:
        """The groups of an index that are not empty, in order."""
        return sorted(self._groups[index])

    def hooks(self, hook: Hook[F]) -> tuple[F, ...]:
        return self.rulebook.hooks.get(hook, ())

    @property
    def tick(self) -> int:
        """How many inputs the game has had. Events carry the tick at which their input began."""
        return self.meta["tick"]  # type: ignore[no-any-return]

    @property
    def round(self) -> int:
        """Game time: the number of the latest round, which is 0 before the first."""
        return self.meta["round"]  # type: ignore[no-any-return]

    @property
    def ending(self) -> Mapping[str, str] | None:
        """The `id` and `outcome` of the ending, once one is reached."""
        return self.meta.get("ending")

    @property
    def player_id(self) -> str:
        """The first hero."""
        return self._rows[PLAYER_ID][""]  # type: ignore[no-any-return]

    @property
    def hero_ids(self) -> tuple[str, ...]:
        return tuple(self._groups[HEROES].get("", ()))

    @property
    def event_log(self) -> tuple[Event[Any], ...]:
        return self._rows[EVENT_LOG][""]  # type: ignore[no-any-return]

    def heroes_in(self, zone_id: str | None) -> tuple[str, ...]:
        return tuple(self._heroes_by_zone.get(zone_id, ()))  # type: ignore[arg-type]

    def people_in(self, zone_id: str | None) -> list[Entity]:
        """Everyone there, seen or not, living or not."""
        entities = self.entities
        return [entities[key] for key in self._groups[BY_ZONE].get(zone_id, ())]  # type: ignore[arg-type]

    def holds(self, condition: Condition | None, scene: Scene) -> bool:
        """Whether a condition is met. No condition is; one that cannot be evaluated is not."""
        return condition is None or self.rulebook.grammar.verdict(self, condition, scene) is True

    def luck(self, roller: str, purpose: str) -> float:
        """A number from 0 up to 1 that stays the same all round. Checks may use it, since it draws no die."""
        return self._dice.face(f"{self.round}\0luck\0{roller}\0{purpose}") / 2**64
