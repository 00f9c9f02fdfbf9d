"""Ties the conditions and effects that content names to the functions that modules register."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from ..content.schema.grammar import JOINERS, Condition, Effect
from ..values.frozen import Number, Record
from .events import Event
from .signatures import Parameter, bind, parameters_of

if TYPE_CHECKING:
    from ..content.world import World
    from .state import State


class Cause(Record):
    """What set some effects off: an "ability", a "status", an "item", a "hazard", a "dialogue" and so on."""

    kind: str
    id: str
    name: str
    strength: Number = 1


class Scene(Record):
    """Who and what a condition or an effect is about."""

    actor_id: str
    target_id: str | None = None
    event: Event[Any] | None = None
    cause: Cause | None = None
    aimed: bool = False
    """Whether an effect that names no target lands on the target, as an ability's does, and not on the actor."""

    def whom(self, who: str) -> str | None:
        """The id behind "actor", "target" or an id."""
        return self.actor_id if who == "actor" else self.target_id if who == "target" else who


class Ref:
    """Marks a parameter, inside `Annotated`, as an id that the world must define. Loading reports any that it lacks."""

    def __init__(self, noun: str, known: Callable[[World], Collection[str]]) -> None:
        self.noun, self.known = noun, known


Test: TypeAlias = "Callable[[State, Scene], object]"


class Clause(NamedTuple):
    """A condition or an effect that is ready to call."""

    rule: Callable[..., Any]
    arguments: Mapping[str, Any]
    parameters: tuple[Parameter, ...]
    personal: bool
    """Whether the rule takes a `subject`, and so runs once for each person it lands on."""


class Grammar:
    def __init__(self, conditions: Mapping[str, Callable[..., Any]], effects: Mapping[str, Callable[..., Any]]) -> None:
        self.conditions, self.effects = conditions, effects
        # Keyed by identity, which is far quicker than hashing a model. Holding the model keeps its id from reuse.
        self._clauses: dict[int, tuple[Effect, Clause | None]] = {}
        self._tests: dict[int, tuple[Condition, Test]] = {}

    def parse(self, written: Condition | Effect) -> Clause:
        """Raises KeyError for an unknown type, and ValueError for parameters that do not fit."""
        rule = (self.effects if isinstance(written, Effect) else self.conditions)[written.type]
        parameters = parameters_of(rule, 2)
        personal = bool(parameters) and parameters[0].name == "subject"
        parameters = parameters[personal:]
        given = written.params
        if written.value is not None and parameters:
            given = {parameters[0].wire_name: written.value, **given}
        return Clause(rule, bind(parameters, given), parameters, personal)

    def clause(self, effect: Effect) -> Clause | None:
        if (known := self._clauses.get(id(effect))) is None:
            known = self._clauses[id(effect)] = effect, self._parsed(effect)
        return known[1]

    def forget(self, effect: Effect) -> None:
        """For an effect that is no part of the world, and will not be seen again."""
        self._clauses.pop(id(effect), None)

    def verdict(self, state: State, condition: Condition, scene: Scene) -> bool | None:
        """None means that it cannot be told. That stays so under `not`, so that a typo never opens a door."""
        if (known := self._tests.get(id(condition))) is None:
            known = self._tests[id(condition)] = condition, self._test(condition)
        told = known[1](state, scene)
        return told if told is None else bool(told)

    def _parsed(self, written: Condition | Effect) -> Clause | None:
        try:
            return self.parse(written)
        except (KeyError, ValueError):
            return None

    def _test(self, condition: Condition) -> Test:
        if condition.type not in JOINERS:
            clause = self._parsed(condition)
            return partial(clause.rule, **clause.arguments) if clause else lambda state, scene: None
        members = [self._test(member) for member in condition.of]
        decisive, negated = condition.type == "any", condition.type == "not"

        def joined(state: State, scene: Scene) -> bool | None:
            sure = True
            for member in members:
                if (told := member(state, scene)) is None:
                    sure = False
                elif bool(told) is decisive:
                    return decisive != negated
            return decisive == negated if sure else None

        return joined
