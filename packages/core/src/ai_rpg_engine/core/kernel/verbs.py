"""Verbs. Each is a generator that checks, yields an offer, and then changes the world.

The action list and a fogged preview stop at the offer; an action goes on past it. So what is listed is accepted.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Generator, Iterable, Mapping
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, get_args, get_origin

from ..values.frozen import EMPTY, Number, Record, Scalar, with_key
from .events import Payload
from .inputs import Action
from .records import Entity
from .signatures import Parameter, parameters_of

if TYPE_CHECKING:
    from .state import State
    from .turn import Turn


class Refusal(Exception):
    """Ordinary play: a stable code and a sentence for the player.

    `event` is logged in place of `action.rejected`. With a `label`, menus show the refused action and say why.
    """

    def __init__(self, code: str, reason: str, *, event: Payload | None = None, label: str = "") -> None:
        self.code, self.reason, self.event, self.label = code, reason, event, label

    def __str__(self) -> str:
        return self.reason


class Offer(Record):
    """What an action would be. It may tell only what its actor can know."""

    label: str
    odds: int | None = None
    """The chance of success, in percent."""
    costs: Mapping[str, Number] = EMPTY
    rash: bool = False
    """Legal but rarely meant, like striking a friend. Menus put it last."""


class Choice(Record):
    """An action with its verdict: an offer, or the code and reason of its refusal."""

    action: Action
    label: str
    odds: int | None = None
    costs: Mapping[str, Number] = EMPTY
    rash: bool = False
    code: str | None = None
    reason: str | None = None

    @property
    def legal(self) -> bool:
        return self.code is None


class Argument:
    """Marks a verb's parameter, inside `Annotated`: where its id comes from, what it becomes, and what could be given.

    `find` refuses an id that will not do. `wanted` is the refusal when no id is given.
    """

    def __init__(
        self,
        slot: Literal["target", "tool", "parameter"],
        find: Callable[[State, Entity, str], Any],
        options: Callable[[State, Entity], Iterable[str]],
        wanted: str,
    ) -> None:
        self.slot, self.find, self.options, self.wanted = slot, find, options, wanted


Steps: TypeAlias = Generator[Offer, None, None]
Options: TypeAlias = "Callable[[State, Entity], Iterable[Mapping[str, Scalar]]]"
# A parameter's name, the part of an action that fills it, and what finds its id, if it takes one.
_Slot: TypeAlias = tuple[str, str, Argument | None, Parameter]


class Verb:
    def __init__(
        self, name: str, rule: Callable[..., Steps], options: Options | None, free: bool, override: bool
    ) -> None:
        if not inspect.isgeneratorfunction(rule):
            raise TypeError(f"The verb {name!r} must `yield Offer(...)` between its checks and its effects.")
        self.name, self.rule, self._options = name, rule, options
        self.free, self.override = free, override

    @property
    def help(self) -> str:
        return (inspect.getdoc(self.rule) or "").partition("\n")[0]

    @cached_property
    def _slots(self) -> list[_Slot]:
        slots = []
        for parameter in parameters_of(self.rule, 2):
            argument = parameter.marker(Argument)
            slots.append((parameter.name, argument.slot if argument else "parameter", argument, parameter))
        # Targets are taken first, so that a tool can be given as whichever target is left over.
        return sorted(slots, key=lambda slot: slot[1] != "target")

    def begin(self, turn: Turn, actor: Entity, action: Action) -> Steps:
        if not (slots := self._slots):
            return self.rule(turn, actor)
        bound = {}
        targets = iter(action.target_ids)
        for name, slot, argument, parameter in slots:
            given: Scalar | None
            if slot == "target":
                given = next(targets, None)
            elif slot == "parameter":
                given = action.parameters.get(parameter.wire_name)
            else:
                given = action.tool_id or action.parameters.get("itemId") or next(targets, None)
            if given is not None:
                bound[name] = argument.find(turn, actor, str(given)) if argument else self._convert(parameter, given)
            elif parameter.required:
                wanted = argument.wanted if argument else f"That needs a value for {parameter.wire_name}."
                raise Refusal("action.incomplete", wanted)
        return self.rule(turn, actor, **bound)

    def _convert(self, parameter: Parameter, given: Scalar) -> Any:
        try:
            return parameter.convert(given)
        except ValueError as error:
            raise Refusal("action.malformed", f"That is no way to {self.name}. {error}") from None

    def candidates(self, state: State, actor: Entity) -> list[Action]:
        """Every action worth checking. Unless the verb lists its own, that is each combination of its arguments."""
        actor_id, slots = actor.id, self._slots
        if self._options:
            return [self._action(actor_id, option) for option in self._options(state, actor)]
        if not slots:
            return [Action(self.name, actor_id)]
        pools: dict[str, list[Any]] = {}
        for name, _, argument, parameter in slots:
            pool = pools[name] = [] if parameter.required else [None]
            if argument:
                pool += argument.options(state, actor)
            elif parameter.required:
                pool += _values_of(parameter.kind)
            if not pool:
                return []
        # Most verbs take one target, and this way lists them in a third of the time.
        if len(slots) == 1 and slots[0][1] == "target":
            return [Action(self.name, actor_id, () if target is None else (target,)) for target in pool]
        return [self._action(actor_id, dict(zip(pools, picked, strict=True))) for picked in product(*pools.values())]

    def _action(self, actor_id: str, option: Mapping[str, Any]) -> Action:
        targets: tuple[str, ...] = ()
        tool, parameters = None, EMPTY
        for name, slot, _, parameter in self._slots:
            if (given := option.get(name)) is None:
                continue
            if slot == "target":
                targets += (given,)
            elif slot == "parameter":
                parameters = with_key(parameters, parameter.wire_name, given)
            else:
                tool = given
        return Action(self.name, actor_id, targets, tool, parameters)


def _values_of(kind: Any) -> tuple[Scalar, ...]:
    """Every value of an annotation that has only a few."""
    return get_args(kind) if get_origin(kind) is Literal else (True, False) if kind is bool else ()
