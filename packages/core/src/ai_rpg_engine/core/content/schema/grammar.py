"""Conditions and effects as they are written. What each type means is up to the rule modules."""

from __future__ import annotations

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, model_validator

from ...values.frozen import EMPTY
from .base import Definition, Id, Map, Several, Value

JOINERS = ("all", "any", "not")
_COMPARISON = r"(?P<op>[<>]=?|==?)\s*(?P<value>-?\d+(?:\.\d+)?)"
# World Forge's one-line conditions, such as `faction:guild:>5`.
FORGE_TEXTS = {
    "has-item": r"item:(?P<id>.+)",
    "has-flag": r"flag:(?P<id>.+)",
    "quest-progress": r"quest:(?P<id>[^:]+):(?P<stage>.+)",
    "faction-rep": rf"faction:(?P<id>[^:]+):{_COMPARISON}",
    "party-size": rf"party-size:{_COMPARISON}",
    "party-member": r"member:(?P<id>.+)",
    "party-class": r"class:(?P<id>.+)",
    "time-of-day": r"time:(?P<equals>.+)",
    "player-level": rf"level:{_COMPARISON}",
    "party-level": rf"party-level:{_COMPARISON}",
    "random-probability": r"random:(?P<p>\d*\.?\d+)",
}


def _spelt_out(written: dict[str, Any], beside: tuple[str, ...] = ()) -> dict[str, Any]:
    """Turn `{has-item: key}` and `{has-item: {id: key}}` into the long form."""
    names = [name for name in written if name not in beside]
    if "type" in written:
        return written
    if len(names) != 1:
        raise ValueError("a pair of braces holds one condition or effect; list several as [{one: ...}, {another: ...}]")
    name, given = names[0], written[names[0]]
    slot = "of" if name in JOINERS else "params" if isinstance(given, dict) else "value"
    return {"type": name, slot: given, **{key: written[key] for key in beside if key in written}}


class Condition(Definition):
    """Something that holds or does not. A list means all of them; `all`, `any` and `not` nest."""

    type: Id
    """The condition's name, or `all`, `any` or `not`."""
    params: Map[Value] = EMPTY
    """Its parameters, by name."""
    value: Value | None = None
    """The first parameter, when it is given without its name."""
    of: Several[Condition] = ()
    """What `all`, `any` or `not` is asked of."""

    @model_validator(mode="before")
    @classmethod
    def _short_forms(cls, written: Any) -> Any:
        if isinstance(written, list):
            return {"type": "all", "of": written}
        if not isinstance(written, str):
            return _spelt_out(written) if isinstance(written, dict) else written
        for name, pattern in FORGE_TEXTS.items():
            if match := re.fullmatch(pattern, written.strip()):
                params = match.groupdict().items()
                return {"type": name, "params": {k: float(v) if k in ("value", "p") else v for k, v in params}}
        return {"type": written}


class Effect(Definition):
    """Something that happens, if `when` holds."""

    type: Id
    """The effect's name."""
    params: Map[Value] = EMPTY
    """Its parameters, by name."""
    value: Value | None = None
    """The first parameter, when it is given without its name."""
    target: Literal["actor", "target", "zone"] | None = None
    """Whom it lands on. By default an ability's or an item's lands on its target, and any other on the actor."""
    when: Condition | None = None

    @model_validator(mode="before")
    @classmethod
    def _short_forms(cls, written: Any) -> Any:
        if isinstance(written, str):
            return {"type": written}
        return _spelt_out(written, beside=("target", "when")) if isinstance(written, dict) else written


class Block(Definition):
    """A piece of prose, shown while its condition holds."""

    text: str
    condition: Condition | None = None


def with_text(written: Any) -> Any:
    """Text alone stands for a record that has only `text`."""
    return written if isinstance(written, dict) else {"text": written}


Passage = Several[Annotated[Block, BeforeValidator(with_text, json_schema_input_type=str | Block)]]


class Trigger(Definition):
    """Effects that follow an event."""

    event: Id
    """The type of an event, such as `world.zone.entered`."""
    condition: Condition | None = None
    """It can ask about the event, with `payload-equals`."""
    effect: Several[Effect]
    once: bool = False
    """It fires only the first time."""
