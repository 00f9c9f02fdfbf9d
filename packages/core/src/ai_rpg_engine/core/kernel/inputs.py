"""Inputs. Each is one tick, and a game is a function of its world, seed, set-up and inputs."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from ..values.codec import checked
from ..values.digest import Unhashable, check_hashable, tidy
from ..values.frozen import EMPTY, Record, Scalar, frozen

MAX_SEED = 2**128 - 1
MAX_TEXT = 4096
MAX_MEMBERS = 64


class BadInput(ValueError):
    """An input that cannot be logged at all. Unlike a refused action, it costs no tick."""


class Action(Record, tag="action"):
    verb: str
    actor_id: str
    target_ids: tuple[str, ...] = ()
    tool_id: str | None = None
    parameters: Mapping[str, Scalar] = EMPTY


class Command(Record, tag="command"):
    """An order from the host, such as `join` or `shock`."""

    name: str
    parameters: Mapping[str, Any] = EMPTY


class Round(Record, tag="round"):
    commands: tuple[Command, ...] = ()


class Setup(Record, tag="setup"):
    commands: tuple[Command, ...] = ()


Input: TypeAlias = Action | Command | Round | Setup


def make_action(
    verb: str, actor_id: str, target_ids: Iterable[str], tool_id: str | None, parameters: Mapping[str, Scalar] | None
) -> Action:
    """An action from a caller's arguments, or `BadInput` for what state could not hold."""
    if isinstance(target_ids, str):
        raise BadInput(f"target_ids must be a list of ids, such as [{target_ids!r}].")
    targets = tuple(target_ids or ())
    if len(targets) > MAX_MEMBERS or (parameters and len(parameters) > MAX_MEMBERS):
        raise BadInput(f"An action takes at most {MAX_MEMBERS} targets and {MAX_MEMBERS} parameters.")
    _check_text(verb, "$.verb")
    _check_text(actor_id, "$.actorId")
    for target in targets:
        _check_text(target, "$.targetIds")
    if tool_id is not None:
        _check_text(tool_id, "$.toolId")
    return Action(verb, actor_id, targets, tool_id, _scalars(parameters) if parameters else EMPTY)


def make_command(name: str, parameters: Mapping[str, Any]) -> Command:
    _check(parameters, "$.parameters")
    _check_text(name, "$.name")
    return Command(name, checked(dict(parameters), Mapping[str, Any]) or EMPTY)


def _scalars(parameters: Mapping[str, Scalar]) -> Mapping[str, Scalar]:
    if not hasattr(parameters, "items"):
        raise BadInput(f"$.parameters must be a mapping, not {type(parameters).__name__}.")
    _check(parameters, "$.parameters")
    for key, value in parameters.items():
        if not isinstance(value, (str, int, float)):
            raise BadInput(f"$.parameters.{key} must be a string, a number or a boolean.")
        if len(key) > MAX_TEXT or len(str(value)) > MAX_TEXT:
            raise BadInput(f"$.parameters holds a text of more than {MAX_TEXT} characters.")
    return frozen({key: tidy(value) if isinstance(value, float) else value for key, value in parameters.items()})


def _check_text(text: object, path: str) -> None:
    if not isinstance(text, str):
        raise BadInput(f"{path} must be a string, not {type(text).__name__}.")
    if len(text) > MAX_TEXT:
        raise BadInput(f"{path} is longer than {MAX_TEXT} characters.")
    if not text.isprintable():
        _check(text, path)


def _check(value: object, path: str) -> None:
    try:
        check_hashable(value, path)
    except Unhashable as error:
        raise BadInput(str(error)) from error
