"""What each method takes. Fields are in checking order."""

from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, GetPydanticSchema, ValidationError
from pydantic.alias_generators import to_camel
from pydantic_core import core_schema

from .messages import Code, RpcError

T = TypeVar("T")
MAX_ROUNDS = 1000
_SAFE_INTEGER = 2**53 - 1


def _whole(value: Any) -> Any:
    """Godot holds every parsed number as a float, and sends 2 back as 2.0."""
    return int(value) if type(value) is float and value.is_integer() else value


def _scalar(kind: Any, schema_of: Any) -> core_schema.CoreSchema:
    return core_schema.union_schema(
        [schema_of(member) for member in get_args(kind)],
        custom_error_type="scalar_type",
        custom_error_message="Input should be a string, a number or a boolean",
    )


Integer = Annotated[int, Field(ge=-_SAFE_INTEGER, le=_SAFE_INTEGER), BeforeValidator(_whole)]
Name = Annotated[str, Field(min_length=1, max_length=4096)]
Scalar = Annotated[str | bool | int | float, GetPydanticSchema(_scalar)]
# May be left out, but may not be null.
Maybe = Annotated[T | None, GetPydanticSchema(lambda kind, schema_of: schema_of(get_args(kind)[0]))]


class Params(BaseModel):
    # Building is deferred, so a host waits only for the methods that it calls.
    model_config = ConfigDict(strict=True, extra="forbid", alias_generator=to_camel, defer_build=True)

    @classmethod
    def read(cls, params: dict[str, Any]) -> Self:
        try:
            return cls.__pydantic_validator__.validate_python(params)  # type: ignore[no-any-return]
        except ValidationError as error:
            first = error.errors(include_url=False, include_input=False)[0]
            problem = "should be an object" if first["type"] == "model_type" else first["msg"].removeprefix("Input ")
            place = ".".join(map(str, ("params", *first["loc"])))
            raise RpcError(Code.INVALID_PARAMS, f"{place}: {problem[:1].lower()}{problem[1:]}.") from None


class Capabilities(Params):
    model_config = ConfigDict(extra="ignore")

    notifications: bool = True
    hashes: bool = True
    canonical_hashes: bool = False
    digest: Maybe[Annotated[int, Field(ge=1, le=2), BeforeValidator(_whole)]] = None
    writes: Maybe[bool] = None
    role: Maybe[Literal["writer", "observer"]] = None
    list_actions: bool = False
    presentation: bool = False
    viewer_id: Maybe[Name] = None
    prose: bool = False
    audio: bool = False


class Initialize(Params):
    client_name: Maybe[Name] = None
    client_version: Maybe[Name] = None
    capabilities: Capabilities = Field(default_factory=Capabilities)
    token: Maybe[Name] = None


class Snapshot(Params):
    omit_event_log: bool = False
    collections: Maybe[Annotated[list[str], Field(min_length=1, fail_fast=True)]] = None


class Preview(Params):
    verb: Name
    target_ids: Maybe[Annotated[list[str], Field(fail_fast=True)]] = None
    tool_id: Maybe[str] = None
    parameters: Maybe[dict[str, Scalar]] = None


class SubmitAction(Preview):
    actor_id: Maybe[Name] = None


class Advance(Params):
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS), BeforeValidator(_whole)] = 1


class Replay(Params):
    from_tick: Integer = 0
    to_tick: Maybe[Integer] = None
    limit: Maybe[Annotated[int, Field(ge=0, le=_SAFE_INTEGER), BeforeValidator(_whole)]] = None
    type_prefix: str = ""
    type: Maybe[str] = None
    actor_id: Maybe[str] = None


class ListActions(Params):
    actor_id: Maybe[Name] = None


class Command(Params):
    name: Name
    parameters: Maybe[dict[str, Any]] = None


class Load(Params):
    serialized: Annotated[str, Field(min_length=1)]
