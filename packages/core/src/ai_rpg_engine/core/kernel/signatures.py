"""A rule's signature is the schema of its arguments."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar, get_args, get_origin

import msgspec

M = TypeVar("M")
_TEXT = (str, str | None)


class Parameter(NamedTuple):
    name: str
    wire_name: str
    kind: Any
    required: bool

    def marker(self, kind: type[M]) -> M | None:
        """The annotation's mark of this class, also when the annotation is optional."""
        return next((mark for mark in _marks(self.kind) if isinstance(mark, kind)), None)

    def convert(self, value: Any) -> Any:
        """`value` as the rule wants it, or ValueError. An id typed as a number still counts as text."""
        if type(value) is str and self.kind in _TEXT:
            return value
        try:
            return msgspec.convert(value, self.kind)
        except msgspec.ValidationError as error:
            if type(value) is int and "`str" in str(error):
                return self.convert(str(value))
            raise ValueError(f"{self.wire_name}: {error}") from None


def _marks(kind: Any) -> Iterator[object]:
    if get_origin(kind) is Annotated:
        yield from kind.__metadata__
    else:
        for member in get_args(kind):
            yield from _marks(member)


@cache
def parameters_of(rule: Callable[..., Any], skip: int) -> tuple[Parameter, ...]:
    """The parameters after the first `skip`. On the wire and in content their names are camelCase."""
    found = []
    for parameter in list(inspect.signature(rule, eval_str=True).parameters.values())[skip:]:
        first, *rest = parameter.name.rstrip("_").split("_")
        kind = Any if parameter.annotation is parameter.empty else parameter.annotation
        wire_name = first + "".join(word.title() for word in rest)
        found.append(Parameter(parameter.name, wire_name, kind, parameter.default is parameter.empty))
    return tuple(found)


def bind(parameters: tuple[Parameter, ...], given: Mapping[str, Any]) -> dict[str, Any]:
    """Keyword arguments for a rule, or ValueError. Names that the rule does not take are left out."""
    bound = {}
    for parameter in parameters:
        if parameter.wire_name in given:
            bound[parameter.name] = parameter.convert(given[parameter.wire_name])
        elif parameter.required:
            raise ValueError(f"{parameter.wire_name} is missing")
    return bound
