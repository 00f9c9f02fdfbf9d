"""Immutable mappings and records."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias, TypeVar

import msgspec
from msgspec.structs import force_setattr

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:
    from typing import dataclass_transform

Number: TypeAlias = int | float
Scalar: TypeAlias = str | int | float | bool
V = TypeVar("V")


class FrozenMap(dict[str, V]):
    """A mapping that refuses change. Make one with `frozen`."""

    __slots__ = ()

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("State and content cannot be changed in place. Put a changed record through the turn.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.items()))

    def __reduce__(self) -> str | tuple[Any, ...]:
        # EMPTY goes by name, because an encoder leaves out only that very object. A copy would change state hashes.
        return "EMPTY" if self is EMPTY else (FrozenMap, (dict(self),))


EMPTY: Mapping[str, Any] = FrozenMap()


def frozen(mapping: Mapping[str, V]) -> Mapping[str, V]:
    """An immutable copy in key order, so that it reads the same before and after a save."""
    return _sorted(mapping) if mapping else EMPTY


def _sorted(mapping: Mapping[str, V]) -> Mapping[str, V]:
    return FrozenMap(sorted(mapping.items()))


def with_key(mapping: Mapping[str, V], key: str, value: V) -> Mapping[str, V]:
    changed = {**mapping, key: value}
    return FrozenMap(changed) if key in mapping else frozen(changed)


def without_key(mapping: Mapping[str, V], key: str) -> Mapping[str, V]:
    return FrozenMap(member for member in mapping.items() if member[0] != key) or EMPTY


@dataclass_transform(frozen_default=True)
class Record(msgspec.Struct, frozen=True, rename="camel", omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """An immutable row of state. On the wire its fields are camelCase, and one left at its default is absent.

    Fields hold strings, numbers, booleans, None, tuples, `Mapping`s with string keys, and other records.
    """


def freeze(value: Any) -> Any:
    """Make a freshly decoded value immutable all the way down."""
    if isinstance(value, dict):
        return FrozenMap(sorted(zip(value, _freeze_each(value.values()), strict=True)))
    if isinstance(value, (list, tuple)):
        return tuple(_freeze_each(value))
    if isinstance(value, Record):
        for name, freeze_field in _thawed_fields(type(value)):
            # An encoder leaves out only the very object that is the default, so EMPTY must be neither made nor lost.
            if (member := getattr(value, name)) is not None and member is not EMPTY and member != ():
                force_setattr(value, name, freeze_field(member))
    return value


def _freeze_each(values: Iterable[Any]) -> list[Any]:
    return [value if isinstance(value, (str, int)) else freeze(value) for value in values]


@cache
def _thawed_fields(kind: type[Record]) -> list[tuple[str, Callable[[Any], Any]]]:
    """The fields that a decoder leaves mutable. Skipping the rest halves the time to load a crowd."""
    settled = (str, int, bool, Number, str | None, int | None, Number | None, tuple[str, ...])
    flat = (Mapping[str, Number], Mapping[str, Scalar], Mapping[str, str], Mapping[str, int])
    fields = msgspec.structs.fields(kind)
    return [(field.name, _sorted if field.type in flat else freeze) for field in fields if field.type not in settled]
