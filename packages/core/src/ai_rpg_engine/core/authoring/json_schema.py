"""The content schema as JSON Schema: worlds as authors type them, short forms included."""

from __future__ import annotations

import ast
import inspect
import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
from pydantic.alias_generators import to_camel
from pydantic.json_schema import GenerateJsonSchema

from ..content.schema.base import Definition, listed
from ..content.schema.grammar import FORGE_TEXTS
from ..content.schema.pack import ContentPack
from ..content.survey import IDLE_COLLECTIONS, IDLE_FIELDS, LABELS
from ..kernel.modules import Module
from ..kernel.signatures import Parameter
from .vocabulary import vocabulary, written_parameters

Schema: TypeAlias = dict[str, Any]
_CONDITION = {"$ref": "#/$defs/Condition"}
_SCALAR = {"type": ["string", "number", "boolean"]}
_IDLE = {"description": "No rule reads this.", "deprecated": True}
_JOINERS = {"all": "Every one of these holds.", "any": "At least one of these holds.", "not": "This does not hold."}


def json_schema(modules: Sequence[Module] = ()) -> Schema:
    """For editors. It knows the conditions, effects and events of the built-in rules and of `modules`."""
    rulebook = vocabulary(modules)
    schema = ContentPack.model_json_schema(schema_generator=_AsWritten)
    records = schema["$defs"]
    records["Condition"] = _condition(rulebook.grammar.conditions, records["Condition"])
    records["Effect"] = _effect(rulebook.grammar.effects, records["Effect"])
    records["EventType"] = {"enum": sorted(rulebook.events)}
    for record in records.values():
        if "event" in record.get("properties", ()):
            record["properties"]["event"] = {"$ref": "#/$defs/EventType"}
    schema["properties"] |= {**dict.fromkeys(LABELS, True), **dict.fromkeys(IDLE_COLLECTIONS, _IDLE)}
    written = {"$schema": "http://json-schema.org/draft-07/schema#", **schema, "title": "An AI RPG Engine world"}
    # Draft 7 is the one that every editor reads in full, and it keeps shared parts under another name.
    plain: Schema = json.loads(
        json.dumps(written).replace('"$defs"', '"definitions"').replace("#/$defs", "#/definitions")
    )
    return plain


class _AsWritten(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def sort(self, value: Any, parent_key: str | None = None) -> Any:
        return value

    def str_schema(self, schema: Any) -> Schema:
        return {**super().str_schema(schema), "type": ["string", "number"]}

    def nullable_schema(self, schema: Any) -> Schema:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: Any) -> Schema:
        default = schema.get("default")
        telling = isinstance(default, (str, int, float)) and default != ""
        return _or_null({**self.generate_inner(schema["schema"]), **({"default": default} if telling else {})})

    def function_before_schema(self, schema: Any) -> Schema:
        inner = super().function_before_schema(schema)
        return {"anyOf": [inner, inner["items"]]} if schema["function"]["function"] is listed else inner

    def dict_schema(self, schema: Any) -> Schema:
        # Ids are checked by `validate`, which can say what is wrong with one.
        members = self.generate_inner(schema["values_schema"])
        keys = self.generate_inner(schema["keys_schema"])
        return {"type": "object", "additionalProperties": members} | ({"propertyNames": keys} if "enum" in keys else {})

    def model_schema(self, schema: Any) -> Schema:
        record, kind = super().model_schema(schema), schema["cls"]
        for name, said in _field_docs(kind).items():
            record["properties"][name] = {**record["properties"][name], "description": said}
        record["properties"] |= dict.fromkeys(IDLE_FIELDS.get(kind.__name__, "").split(), _IDLE)
        # What holds only after loading is for programmers.
        record["description"] = re.sub(r"Once it is loaded.*?\.(\s|$)", "", kind.__doc__ or "", flags=re.S).strip()
        return {**record, "additionalProperties": False}


def _field_docs(kind: type[Definition]) -> dict[str, str]:
    """pydantic can gather these too, but only by reading the source at every start of a game."""
    docs = {}
    for ancestor in reversed(kind.__mro__[: kind.__mro__.index(Definition)]):
        for pair in pairwise(_classes_in(inspect.getfile(ancestor))[ancestor.__name__].body):
            match pair:
                case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(said))):
                    docs[to_camel(name)] = " ".join(said.split())
    return docs


@cache
def _classes_in(file: str) -> dict[str, ast.ClassDef]:
    return {node.name: node for node in ast.parse(Path(file).read_bytes()).body if isinstance(node, ast.ClassDef)}


def _or_null(schema: Schema) -> Schema:
    """A key with nothing after it counts as absent."""
    if "anyOf" in schema:
        return {**schema, "anyOf": [*schema["anyOf"], {"type": "null"}]}
    if "type" not in schema:
        return {"anyOf": [schema, {"type": "null"}]}
    values = {"enum": [*schema["enum"], None]} if "enum" in schema else {}
    return {**schema, "type": [*listed(schema["type"]), "null"], **values}


def _condition(rules: Mapping[str, Callable[..., Any]], long_form: Schema) -> Schema:
    joiners = {name: {**_CONDITION, "description": said} for name, said in _JOINERS.items()}
    one_line = "|".join(re.sub(r"\?P<\w+>", "", pattern) for pattern in FORGE_TEXTS.values())
    forms = _forms(rules, long_form, joiners, {"maxProperties": 1})
    forms["anyOf"] += [{"type": "string", "pattern": f"^({one_line})$"}, {"type": "array", "items": _CONDITION}]
    return forms


def _effect(rules: Mapping[str, Callable[..., Any]], long_form: Schema) -> Schema:
    beside = {key: long_form["properties"][key] for key in ("when", "target")}
    has_more = {"anyOf": [{"required": [key]} for key in beside]}
    return _forms(rules, long_form, beside, {"if": has_more, "else": {"maxProperties": 1}})


def _forms(rules: Mapping[str, Callable[..., Any]], long_form: Schema, beside: Schema, size: Schema) -> Schema:
    """`name`, `{name: value}`, `{name: {parameter: value}}` and `{type: name, params: {...}}`."""
    bare = [name for name, rule in rules.items() if not any(p.required for p in written_parameters(rule))]
    short = {"properties": {**{name: _arguments(rule) for name, rule in rules.items()}, **beside}, **size}
    long_form["properties"]["type"] = {"enum": [*rules, *(name for name in beside if name in _JOINERS)]}
    mapping = {
        "type": "object",
        "if": {"required": ["type"]},
        "then": long_form,
        "else": {**short, "additionalProperties": False, "minProperties": 1},
    }
    return {"description": long_form["description"], "anyOf": [mapping, {"enum": bare}]}


def _arguments(rule: Callable[..., Any]) -> Schema:
    parameters = written_parameters(rule)
    named = {
        "type": "object",
        "properties": {parameter.wire_name: _value(parameter) for parameter in parameters},
        "required": [parameter.wire_name for parameter in parameters if parameter.required],
        "additionalProperties": False,
    }
    first = [] if any(p.required for p in parameters[1:]) else [_value(parameters[0]) if parameters else _SCALAR]
    return {"description": inspect.getdoc(rule) or "", "anyOf": [named, *first]}


def _value(parameter: Parameter) -> Schema:
    schema = msgspec.json.schema(parameter.kind)
    forms = [{"type": ["string", "integer"]} if f.get("type") == "string" else f for f in schema.get("anyOf", [schema])]
    return forms[0] if len(forms) == 1 else {"anyOf": forms}
