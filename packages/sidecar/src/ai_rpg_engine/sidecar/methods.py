"""The methods. Each returns its result as JSON text, or None if its reply is sent along with something else."""

from __future__ import annotations

from collections.abc import Callable
from hmac import compare_digest
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

from msgspec.json import encode
from pydantic.alias_generators import to_camel

from ai_rpg_engine.core import SaveError, save_as_text
from ai_rpg_engine.core.content.loading import collector_paused
from ai_rpg_engine.core.kernel.inputs import make_command

from . import params as takes
from .feeds import Lens
from .messages import MAX_RESULT, Code, RpcError, reply, too_large
from .mirrors import Mirror

if TYPE_CHECKING:
    from .connection import Connection

VERSION = "0.1.0"
# The Godot stage verifies digest 2 only, and has no way to ask for it.
_WANT_DIGEST_2 = ("ai-rpg-stage", "stage/")
_REPLAY_BATCH = 256
P = TypeVar("P", bound=takes.Params)
Run: TypeAlias = Callable[["Connection", P, bytes | None], bytes | None]


class Method:
    def __init__(self, name: str, params: type[P], run: Run[P], writes: bool) -> None:
        self.name, self.writes = name, writes
        self.params: type[takes.Params] = params
        self.run: Run[Any] = run
        self._keys = dict.fromkeys(map(to_camel, params.model_fields)).keys()

    def check_keys(self, given: object) -> None:
        if type(given) is not dict:
            raise RpcError(Code.INVALID_PARAMS, "params must be an object.")
        if not given.keys() <= self._keys:
            strays = ", ".join(islice((repr(key[:80]) for key in given if key not in self._keys), 8))
            known = ", ".join(self._keys) or "no params"
            raise RpcError(Code.INVALID_PARAMS, f"{self.name} does not take {strays}. It takes {known}.")


METHODS: dict[str, Method] = {}


def _method(name: str, params: type[P], *, writes: bool = False) -> Callable[[Run[P]], Run[P]]:
    def register(run: Run[P]) -> Run[P]:
        METHODS[name] = Method(name, params, run, writes)
        return run

    return register


@_method("initialize", takes.Initialize)
def initialize(connection: Connection, params: takes.Initialize, _: bytes | None) -> bytes:
    sidecar, wanted = connection.sidecar, params.capabilities
    if sidecar.token and not compare_digest((params.token or "").encode(), sidecar.token.encode()):
        raise RpcError(Code.BAD_TOKEN, "Give the token that this sidecar was started with, as params.token.")
    writer = wanted.role != "observer" if wanted.writes is None else wanted.writes
    if wanted.role and writer != (wanted.role == "writer"):
        raise RpcError(Code.INVALID_PARAMS, "params.capabilities: role and writes contradict each other. Give one.")
    is_stage = (params.client_name or "").startswith(_WANT_DIGEST_2)
    digest: Literal[1, 2] = 2 if wanted.digest == 2 or (wanted.digest is None and is_stage) else 1
    granted: dict[str, Any] = dict.fromkeys(("preview", "hashes", "replay", "snapshot"), True)
    if wanted.canonical_hashes:
        granted["canonicalHashes"] = True
    if wanted.role or wanted.writes is not None:
        granted["writes"] = writer
    engine = sidecar.engine
    if wanted.viewer_id not in (None, *engine.state.hero_ids):
        raise RpcError(Code.INVALID_PARAMS, f"params.capabilities.viewerId: there is no hero {wanted.viewer_id!r}.")
    # Asking for a hero's eyes is asking for their fog.
    lens = Lens(wanted.presentation or bool(wanted.viewer_id), wanted.viewer_id, wanted.prose, wanted.audio)
    extras = {"listActions": wanted.list_actions, "presentation": lens.fogged, "prose": lens.prose, "audio": lens.audio}
    granted |= {name: value for name, value in {**extras, "viewerId": lens.viewer_id}.items() if value}
    intake, hero_id = None if lens.fogged else sidecar.intake, lens.viewer_id or engine.state.player_id
    hello = {
        "serverName": sidecar.name,
        "engineVersion": VERSION,
        "digest_spec_version": 2 if digest == 2 else None,
        "capabilities": granted,
        "tick": engine.tick,
        "packId": engine.world.id,
        "playerId": hero_id,
        "locationId": engine.state.entities[hero_id].zone_id,
        "packIntake": intake if intake and (intake.dropped or intake.advisories or intake.warnings) else None,
    }
    connection.mirror = Mirror(
        sidecar.feed(lens),
        pushed=wanted.notifications,
        hashed=wanted.hashes,
        digest=digest if wanted.canonical_hashes else None,
    )
    connection.initialized, connection.writer = True, writer
    return encode({name: value for name, value in hello.items() if value is not None})


@_method("snapshot", takes.Snapshot)
def snapshot(connection: Connection, params: takes.Snapshot, _: bytes | None) -> bytes:
    mirror = connection.mirror
    document = mirror.feed.document
    projection = document.project(params.collections, params.omit_event_log)
    plain, canonical = mirror.hashes(projection)
    fields = (connection.sidecar.engine.tick, plain, mirror.seq + 1, document.snapshot(projection), canonical)
    result = b'{"tick":%d%b,"snapshotSeq":%d,"delta":%b%b%b}' % (*fields, mirror.feed.beside((), with_loops=True))
    if len(result) > MAX_RESULT:
        raise too_large(len(result), "Ask for fewer collections.")
    mirror.projection, mirror.exists = projection, True
    mirror.seq += 1
    mirror.forget(whole=False)
    mirror.owed_loops = True
    return result


def _actor(connection: Connection, named: str | None = None) -> str:
    lens = connection.mirror.feed.lens
    hero_id = lens.viewer_id or connection.sidecar.engine.state.player_id
    if lens.fogged and named not in (None, hero_id):
        raise RpcError(Code.INVALID_PARAMS, f"params.actorId: in the fog, this connection is only {hero_id!r}.")
    return named or hero_id


@_method("submitAction", takes.SubmitAction, writes=True)
def submit_action(connection: Connection, params: takes.SubmitAction, request_id: bytes | None) -> None:
    engine, actor_id = connection.sidecar.engine, _actor(connection, params.actor_id)
    action = engine.action(params.verb, params.target_ids or (), params.tool_id, params.parameters, actor_id)
    connection.sidecar.publish([engine.submit(action)], connection, request_id)


@_method("command", takes.Command, writes=True)
def command(connection: Connection, params: takes.Command, request_id: bytes | None) -> None:
    if connection.mirror.feed.lens.fogged:
        raise RpcError(Code.NOT_A_WRITER, "A connection in the fog acts only as its hero. Send commands from another.")
    commit = connection.sidecar.engine.submit(make_command(params.name, params.parameters or {}))
    connection.sidecar.publish([commit], connection, request_id)


@_method("advance", takes.Advance, writes=True)
def advance(connection: Connection, params: takes.Advance, request_id: bytes | None) -> None:
    connection.sidecar.advance(params.rounds, connection, request_id)


@_method("preview", takes.Preview)
def preview(connection: Connection, params: takes.Preview, _: bytes | None) -> bytes:
    engine, feed = connection.sidecar.engine, connection.mirror.feed
    action = engine.action(params.verb, params.target_ids or (), params.tool_id, params.parameters, _actor(connection))
    events = feed.preview(action)
    plain = b',"hash":"%b"' % feed.document.hashes()[0].encode() if connection.mirror.hashed else b""
    return b'{"tick":%d%b,"events":[%b]}' % (engine.tick, plain, b",".join(feed.event_texts(events)))


@_method("replay", takes.Replay)
def replay(connection: Connection, params: takes.Replay, _: bytes | None) -> bytes:
    feed = connection.mirror.feed
    to_tick = connection.sidecar.engine.tick if params.to_tick is None else params.to_tick
    if params.from_tick > to_tick:
        raise RpcError(Code.INVALID_PARAMS, f"params.fromTick ({params.from_tick}) is after toTick ({to_tick}).")
    events = islice(feed.replay(params, to_tick), params.limit)
    head = b'{"fromTick":%d,"toTick":%d,"events":[' % (params.from_tick, to_tick)
    texts: list[bytes] = []
    size = len(head) + 1
    while batch := list(islice(events, _REPLAY_BATCH)):
        for text in feed.event_texts(batch):
            if (size := size + len(text) + 1) > MAX_RESULT:
                raise too_large(size, "Give a limit, or ask for fewer ticks.", limit=len(texts))
            texts.append(text)
    return b"%b%b]}" % (head, b",".join(texts))


@_method("listActions", takes.ListActions)
def list_actions(connection: Connection, params: takes.ListActions, _: bytes | None) -> bytes:
    actor_id = _actor(connection, params.actor_id)
    return encode({"actorId": actor_id, "actions": connection.mirror.feed.actions(actor_id)})


@_method("save", takes.Params, writes=True)
def save(connection: Connection, params: takes.Params, _: bytes | None) -> bytes:
    engine = connection.sidecar.engine
    return b'{"serialized":"%b","tick":%d}' % (save_as_text(engine.serialize()).encode(), engine.tick)


@_method("load", takes.Load, writes=True)
@collector_paused()
def load(connection: Connection, params: takes.Load, _: bytes | None) -> bytes:
    sidecar, mirror = connection.sidecar, connection.mirror
    try:
        engine = sidecar.engine.reopen(params.serialized)
    except SaveError as error:
        raise RpcError(Code.INVALID_PARAMS, f"load refused: {error}", {"code": error.code}) from None
    sidecar.replace(engine)
    plain, canonical = mirror.hashes(mirror.projection)
    return b'{"tick":%d%b,"snapshotSeq":%d%b}' % (engine.tick, plain, mirror.seq, canonical)


@_method("shutdown", takes.Params, writes=True)
def shutdown(connection: Connection, params: takes.Params, request_id: bytes | None) -> None:
    if request_id is not None:
        connection.send(reply(request_id, b'{"ok":true}'))
    connection.sidecar.close()
