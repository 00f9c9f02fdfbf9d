"""Verbs. Each is a generator that checks, yields an offer, and then changes the world.

The action list and a fogged preview stop at the offer; an action goes on past it. So what is listed is accepted.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Generator, Iterable, Mapping
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from ..values.frozen import EMPTY, Number, Record, Scalar, frozen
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
    def _arguments(self) -> list[tuple[Parameter, Argument | None]]:
        # Targets are taken first, so that a tool can be given as whichever target is left over.
        marked = [(parameter, parameter.marker(Argument)) for parameter in parameters_of(self.rule, 2)]
        return sorted(marked, key=lambda pair: pair[1] is None or pair[1].slot != "target")

    def begin(self, turn: Turn, actor: Entity, action: Action) -> Steps:
        bound = {}
        targets = iter(action.target_ids)
        for parameter, argument in self._arguments:
            given: Scalar | None
            if argument is None or argument.slot == "parameter":
                given = action.parameters.get(parameter.wire_name)
            elif argument.slot == "target":
                given = next(targets, None)
            else:
                given = action.tool_id or action.parameters.get("itemId") or next(targets, None)
            if given is not None:
                found = argument.find(turn, actor, str(given)) if argument else self._convert(parameter, given)
                bound[parameter.name] = found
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
        if self._options:
            return [self._action(actor, option) for option in self._options(state, actor)]
        names, pools = [], []
        for parameter, argument in self._arguments:
            pool: list[str | None] = [] if parameter.required else [None]
            if argument:
                pool += argument.options(state, actor)
            if not pool:
                return []
            names.append(parameter.name)
            pools.append(pool)
        return [self._action(actor, dict(zip(names, picked, strict=True))) for picked in product(*pools)]

    def _action(self, actor: Entity, option: Mapping[str, Any]) -> Action:
        targets, tool, parameters = [], None, {}
        for parameter, argument in self._arguments:
            if (given := option.get(parameter.name)) is None:
                continue
            if argument is None or argument.slot == "parameter":
                parameters[parameter.wire_name] = given
            elif argument.slot == "target":
                targets.append(given)
            else:
                tool = given
        return Action(self.name, actor.id, tuple(targets), tool, frozen(parameters) if parameters else EMPTY)
