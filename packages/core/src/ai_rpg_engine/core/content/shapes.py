"""Holds plain data to the schema, and words what does not fit."""

from __future__ import annotations

import sys
from collections.abc import Collection, Mapping
from typing import Any

from pydantic import ValidationError
from pydantic.alias_generators import to_camel

from ..values.digest import Unhashable, check_hashable
from .documents import MAX_DEPTH, TOO_DEEP, At
from .findings import Findings, some
from .schema.base import Definition
from .schema.pack import ContentPack

_A_LIST = ("must be a list", "Write it as [one, another], or start each member with '- '.")
_KEYS = ("must hold keys with values", "Write it as {key: value}, and check the indentation.")
_A_NUMBER = ("must be a number", "Write digits, with a point for a fraction.")
_WHOLE = ("must be a whole number", "Write digits only.")
_A_FLAG = ("must be true or false", "Write true or false.")
_WANTED = {
    "string_type": ("must be text", "Put quotes around it."),
    "string_too_short": ("must not be empty", "Write something, or leave the key out."),
    "string_pattern_mismatch": ("must be an id in plain ASCII", "Accents belong in names, which may hold anything."),
    "tuple_type": _A_LIST,
    **dict.fromkeys(("model_type", "dict_type", "mapping_type"), _KEYS),
    **dict.fromkeys(("float_type", "float_parsing"), _A_NUMBER),
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), _WHOLE),
    **dict.fromkeys(("bool_type", "bool_parsing"), _A_FLAG),
}


def cleaned(value: Any, findings: Findings, at: At = ()) -> Any:
    """A plain copy without the keys that are null. Whatever state could not hash is a fault."""
    if len(at) > MAX_DEPTH:
        findings.fault(at[:4], *TOO_DEEP)
        findings.refuse_if_faulty()
    if isinstance(value, (dict, Mapping)):
        members = {}
        for key, member in value.items():
            if type(key) is not str or key == "__proto__":
                key = _checked(str(key), findings, (*at, str(key)))
            # Nearly every value passes here, which spares it a call and a path.
            kind = type(member)
            if (kind is str and member.isprintable() and member != "__proto__") or (kind is int and 0 <= member < 1e9):
                members[key] = member
            elif member is not None:
                members[key] = cleaned(member, findings, (*at, key))
        return members
    if isinstance(value, (list, tuple)):
        return [cleaned(member, findings, (*at, position)) for position, member in enumerate(value)]
    return _checked(value, findings, at)


def _checked(value: Any, findings: Findings, at: At) -> Any:
    try:
        # The schema limits the numbers that it reads. One that nothing reads, such as a timestamp, may be larger.
        if not (isinstance(value, (int, float)) and abs(value) <= sys.float_info.max):
            check_hashable(value, "This")
    except Unhashable as error:
        findings.fault(at, "pack.unhashable", str(error), "Hosts could not verify a game that held it, so change it.")
        return None
    if value == "__proto__":
        findings.fault(at, "pack.unhashable", "JavaScript hosts cannot hold the name '__proto__'.", "Choose another.")
    return value


def shaped(data: dict[str, Any], findings: Findings, misspelt: Collection[At] = ()) -> ContentPack | None:
    """The definitions, or None after noting each fault. A key that is only misspelt is not also called missing."""
    try:
        return ContentPack.model_validate(data)
    except ValidationError as refusal:
        for error in refusal.errors(include_url=False):
            at = _as_written(data, error["loc"])
            if error["type"] != "missing":
                findings.fault(at, "pack.bad_value", *_worded(error, findings))
            elif (at := (*at, error["loc"][-1])) not in misspelt:
                findings.fault(at, "pack.missing", f"{at[-1]!r} is missing.", "Add it.")
        return None


def _as_written(data: Any, steps: At) -> At:
    """pydantic's path runs through the long forms, so keep only the steps that the author wrote."""
    at = []
    step: Any
    for step in steps:
        if (isinstance(data, dict) and step in data) or (isinstance(data, list) and isinstance(step, int)):
            at.append(step)
            data = data[step]
    return tuple(at)


def _worded(error: Any, findings: Findings) -> tuple[str, str]:
    given = error["input"]
    shown = "a list" if isinstance(given, list) else "a mapping" if isinstance(given, dict) else f"{given!r:.60}"
    if error["type"] == "value_error":
        return f"This cannot be used: {str(error['ctx']['error']).rstrip('.')}.", "Change it."
    if error["loc"][-1] == "bool":
        return f"This must be text, a number, true or false, not {shown}.", "Give one plain value."
    wanted = error["msg"].removeprefix("Input ").removeprefix("String ").replace("should", "must"), "Change it."
    rule, hint = _WANTED.get(error["type"], wanted)
    if error["type"] == "model_type":
        kinds = {kind.__name__: kind for kind in Definition.__subclasses__()}
        if kind := kinds.get(error["ctx"]["class_name"]):
            hint += f" Its keys are {some([to_camel(name) for name in kind.model_fields])}."
    if error["type"] == "literal_error":
        hint = findings.suggest(str(given), error["ctx"]["expected"].split("'")[1::2]) or "Choose one of those."
    return f"This {rule}." if given == "" else f"This {rule}, not {shown}.", hint
