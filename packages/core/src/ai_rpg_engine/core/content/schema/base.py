"""What every definition is built from."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints
from pydantic.alias_generators import to_camel

from ...values.digest import check_hashable, tidy
from ...values.frozen import frozen

T = TypeVar("T")
LIMIT = 1_000_000_000


class Definition(BaseModel):
    # The loader names unknown fields, from the file itself. Building is deferred to keep start-up short.
    model_config = ConfigDict(
        frozen=True,
        alias_generator=to_camel,
        extra="ignore",
        coerce_numbers_to_str=True,
        defer_build=True,
        protected_namespaces=(),
    )


def listed(value: Any) -> Any:
    return value if isinstance(value, (list, tuple)) else [value]


def _tidy_scalar(value: Any) -> Any:
    check_hashable(value, "this")
    return value if isinstance(value, (str, bool)) else tidy(value)


def _not_a_flag(value: Any) -> Any:
    if value is True or value is False:
        raise ValueError(f"a number is wanted, not {str(value).lower()}")
    return value


# Ids become keys of hashed state, which must be ASCII.
Id = Annotated[str, StringConstraints(pattern=r"^[ -~]+$", max_length=200)]
Text = Annotated[str, StringConstraints(min_length=1)]
Count = Annotated[int, Field(ge=0, le=LIMIT), BeforeValidator(_not_a_flag)]
Chance = Annotated[float, Field(ge=0, le=1), BeforeValidator(_not_a_flag)]
Amount = Annotated[float, Field(ge=-LIMIT, le=LIMIT), BeforeValidator(_not_a_flag), AfterValidator(tidy)]
Value = Annotated[bool | int | float | str, AfterValidator(_tidy_scalar)]
Map = Annotated[Mapping[Id, T], AfterValidator(frozen)]
# A list, or its one member alone.
Several = Annotated[tuple[T, ...], BeforeValidator(listed)]
