"""The protocol as an OpenRPC document, from which a host's types can be generated.

Params, events and state come from the models that run them. Results are written as bytes, for speed, so their shapes
are declared here, and a test holds real traffic to them.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from msgspec import UNSET, UnsetType
from pydantic.json_schema import models_json_schema

from ai_rpg_engine.audio_director import Felt
from ai_rpg_engine.core import Engine, Entity, Event, Intake, Module, Record, Zone, starters
from ai_rpg_engine.presentation import SceneDescription

from .messages import Code
from .methods import METHODS, VERSION

_REFERENCE = "#/components/schemas/{name}"


class Patch(Record):
    op: Literal["set", "remove"]
    path: list[str | int]
    value: Any = UNSET


class SentEvent(Event[dict[str, Any]]):
    """`x-events` has the payload of each type. In the fog, a payload may lack fields."""

    text: str | UnsetType = UNSET
    channel: str | UnsetType = msgspec.field(default=UNSET, name="_channel")
    filtered: bool | UnsetType = msgspec.field(default=UNSET, name="_filtered")


class Hello(Record):
    server_name: str
    engine_version: str
    capabilities: dict[str, bool | str]
    tick: int
    pack_id: str
    player_id: str
    location_id: str
    digest_spec_version: int | UnsetType = msgspec.field(default=UNSET, name="digest_spec_version")
    pack_intake: Intake | UnsetType = UNSET


class Loaded(Record):
    tick: int
    snapshot_seq: int
    hash: str | UnsetType = UNSET
    canonical_hash: str | UnsetType = UNSET


class Picture(Loaded):
    delta: tuple[Patch, ...] = ()
    felt: Felt | UnsetType = UNSET
    scene: SceneDescription | UnsetType = UNSET


class Commit(Picture):
    events: tuple[SentEvent, ...] = ()
    events_omitted: bool | UnsetType = UNSET


class Previewed(Record):
    tick: int
    events: list[SentEvent]
    hash: str | UnsetType = UNSET


class Replayed(Record):
    from_tick: int
    to_tick: int
    events: list[SentEvent]


class Expansion(Record):
    label: str = ""
    target_ids: tuple[str, ...] = ()
    tool_id: str | UnsetType = UNSET
    parameters: dict[str, str | bool | float] | UnsetType = UNSET
    odds: int | UnsetType = UNSET
    costs: dict[str, float] | UnsetType = UNSET
    rash: bool = False


class RefusedExpansion(Expansion):
    code: str = ""
    reason: str = ""


class ListedVerb(Record):
    verb: str
    available: bool
    reason: str | UnsetType = UNSET
    expansions: tuple[Expansion, ...] = ()
    help: str | UnsetType = UNSET
    free: bool | UnsetType = UNSET
    refused: tuple[RefusedExpansion, ...] = ()


class ActionList(Record):
    actor_id: str
    actions: list[ListedVerb]


class Saved(Record):
    serialized: str
    tick: int


class Done(Record):
    ok: bool


class Notice(Record):
    reason: str | UnsetType = UNSET


_RESULTS = {
    "initialize": Hello,
    "snapshot": Picture,
    "submitAction": Commit,
    "command": Commit,
    "advance": Commit,
    "preview": Previewed,
    "replay": Replayed,
    "listActions": ActionList,
    "save": Saved,
    "load": Loaded,
    "shutdown": Done,
}
_NOTIFICATIONS = {"sim/tick": Commit, "sim/closing": Notice, "sim/resyncRequired": Notice}


def describe_protocol(modules: Sequence[Module] = ()) -> dict[str, Any]:
    """With `modules`, their events and verbs are described too."""
    rulebook = Engine.from_world(starters()[0].id, modules=modules).state.rulebook
    groups: dict[str, dict[str, Any]] = {
        "results": _RESULTS,
        "x-notifications": _NOTIFICATIONS,
        "x-events": dict(sorted(rulebook.events.items())),
        "x-state": {"entities": dict[str, Entity], "zones": dict[str, Zone]},
    }
    kinds = [kind for group in groups.values() for kind in group.values()]
    schemas, components = msgspec.json.schema_components(kinds, ref_template=_REFERENCE)
    in_order = iter(schemas)
    described = {title: {name: next(in_order) for name in group} for title, group in groups.items()}
    results = described.pop("results")
    _, params = models_json_schema(
        [(method.params, "validation") for method in METHODS.values()], ref_template=_REFERENCE.format(name="{model}")
    )
    models = params["$defs"]
    return {
        "openrpc": "1.3.2",
        "info": {"title": "AI RPG Engine sidecar", "version": VERSION},
        "methods": [
            {
                "name": name,
                "paramStructure": "by-name",
                "params": _params(models[method.params.__name__]),
                "result": {"name": "result", "schema": results[name]},
                "x-writes": method.writes,
            }
            for name, method in METHODS.items()
        ],
        **described,
        "x-verbs": {name: {"help": verb.help, "free": verb.free} for name, verb in rulebook.verbs.items()},
        "components": {
            "schemas": {**components, "Capabilities": models["Capabilities"]},
            "errors": {code.name: {"code": code.value, "message": code.name} for code in Code},
        },
    }


def _params(model: dict[str, Any]) -> list[dict[str, Any]]:
    required = model.get("required", ())
    return [
        # What may be left out may not be null, so null is no default.
        {"name": name, "required": name in required, "schema": {k: v for k, v in schema.items() if v is not None}}
        for name, schema in model["properties"].items()
    ]
