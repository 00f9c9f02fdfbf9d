"""Saves: a CBOR envelope around the state's own text, the history, and what finds the world again.

Reading checks everything before it builds anything, and never runs code that a save names.
"""

from __future__ import annotations

import base64
import io
import json
import zlib
from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import cbor2
import msgspec

from .content.world import Source
from .journal_records import JournalRecord, read_records
from .kernel.dice import seed_from_state
from .kernel.document import Document
from .kernel.events import typed
from .kernel.history import Chunk, History, pack, unpack
from .kernel.records import ENTITIES, EVENT_LOG, HERO, LOCATION_ID, LOG_WINDOW, META, PLAYER_ID, ZONES, check_place
from .kernel.rulebook import Rulebook
from .kernel.simulation import Simulation
from .kernel.tables import Table
from .kernel.texts import TableText
from .values.codec import revive
from .values.digest import check_key, short_hash
from .values.frozen import Record
from .values.patches import apply_patches

FORMAT = 1
KIND = "ai-rpg-engine save"
MAX_FILE = 4 * 2**30


class SaveError(ValueError):
    """A save that cannot be opened. Nothing has changed."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code, self.message = code, message

    def __str__(self) -> str:
        return self.message


class Save(Record):
    world_id: str
    source: Source | None
    rules: Mapping[str, str]
    """The user's own modules, with their versions."""
    state: bytes
    sealed: tuple[Chunk, ...]
    tail: Chunk


def write(simulation: Simulation) -> bytes:
    state, document, history = simulation.state, simulation.document, simulation.history
    save = Save(
        state.world.id,
        state.world.source,
        {module.id: module.version for module in state.rulebook.added},
        zlib.compress(document.text(), 1),
        tuple(history.sealed),
        history.tail(state.tick - 1, document.hashes()[0]),
    )
    body = cbor2.dumps(msgspec.to_builtins(save, builtin_types=(bytes,)))
    return cbor2.dumps([KIND, FORMAT, zlib.crc32(body), body])


def as_text(data: bytes) -> str:
    return base64.b64encode(data).decode()


def read_file(path: str | PathLike[str]) -> bytes:
    try:
        if not Path(path).is_file() or Path(path).stat().st_size > MAX_FILE:
            raise SaveError("save.missing", f"{path} is not a file, or is larger than any save can be.")
        return Path(path).read_bytes()
    except OSError as error:
        raise SaveError("save.unreadable", f"{path} cannot be read: {error.strerror}.") from error


def read(data: bytes | str) -> Save:
    """Open a save or a journal, given as bytes or as the text that the sidecar carries."""
    if data[:64].lstrip()[:1] in ("{", b"{"):
        raise SaveError(
            "save.foreign",
            "This is JSON, as the saves of the TypeScript engine are. Those cannot be opened here; start a new game.",
        )
    try:
        stream = io.BytesIO(base64.b64decode(data) if isinstance(data, str) else data)
        envelope = cbor2.load(stream)
        kind, version, checksum, body = msgspec.convert(envelope, tuple[str, int, int, bytes], builtin_types=(bytes,))
    except (ValueError, cbor2.CBORError):
        kind = None
    if kind != KIND:
        raise SaveError("save.unreadable", "This is not an AI RPG Engine save, or it has been cut short.")
    if version != FORMAT:
        raise SaveError("save.version", f"This save has format {version}; this version of the engine reads {FORMAT}.")
    if zlib.crc32(body) != checksum:
        raise _damaged("its checksum does not match")
    try:
        save = msgspec.convert(cbor2.loads(body), Save, builtin_types=(bytes,))
        return _with_records(save, records) if (records := read_records(stream.read())) else save
    except (ValueError, RecursionError, cbor2.CBORError) as error:
        raise _damaged(error) from None


def _with_records(save: Save, records: list[JournalRecord]) -> Save:
    """The save that a journal amounts to. It applies change sets and runs no rule."""
    state, sealed = json.loads(unpack(save.state)), list(save.sealed)
    lines, inputs, events = [unpack(save.tail.data)], save.tail.inputs, save.tail.events
    for tick, given, texts, patches, seal in records:
        state = apply_patches(state, patches)
        lines.append(msgspec.json.encode((tick, given, texts)) + b"\n")
        inputs, events = inputs + 1, events + len(texts)
        if seal:
            sealed.append(Chunk(tick, inputs, events, seal, pack(b"".join(lines))))
            lines, inputs, events = [], 0, 0
    try:
        state["eventLog"] = [*state["eventLog"], *(text for record in records for text in record[2])][-LOG_WINDOW:]
    except (KeyError, TypeError):
        raise ValueError("its state has no eventLog") from None
    text = msgspec.json.encode(state)
    tail = Chunk(records[-1][0], inputs, events, short_hash(text), pack(b"".join(lines)))
    return Save(save.world_id, save.source, save.rules, zlib.compress(text, 0), tuple(sealed), tail)


def restore(save: Save, rulebook: Rulebook, report: Callable[[Exception], None], like: Document | None) -> Simulation:
    """Records that `like`, a game under the same rules, has just as the save has them are shared and not read again."""
    world = rulebook.world
    if save.world_id != world.id:
        raise SaveError("save.other_world", f"This save is of the world {save.world_id!r}, not {world.id!r}.")
    if missing := sorted(save.rules.keys() - {module.id for module in rulebook.modules}):
        names = ", ".join(map(repr, missing))
        raise SaveError(
            "save.missing_rules", f"This save needs the rule module {names}. Give it with --rules or modules=."
        )
    try:
        text = unpack(save.state)
        if short_hash(text) != save.tail.hash:
            raise ValueError("its state does not match its hash")
        tables = _tables(text, rulebook, like)
        _check_references(tables, save)
        history = History(rulebook.events, list(save.sealed), save.tail)
        simulation = Simulation(
            rulebook, seed_from_state(tables[META]["seed"]), rulebook.make_rows(tables), history, report
        )
    except (ValueError, RecursionError) as error:
        raise _damaged(error) from None
    if gone := [zone_id for zone_id in tables[ZONES] if zone_id not in world.zones]:
        names = ", ".join(map(repr, gone[:5])) + (f" and {len(gone) - 5} more" if len(gone) > 5 else "")
        raise SaveError("save.world_changed", f"This save has zones that the world {world.id!r} now lacks: {names}.")
    if like:
        simulation.document.inherit(like)
    return simulation


def _damaged(cause: object) -> SaveError:
    return SaveError("save.damaged", f"This save is damaged: {str(cause).rstrip('.')}.")


class _Meta(msgspec.Struct, rename="camel"):
    game_id: str
    tick: int
    round: int
    seed: int | str
    module_versions: dict[str, str]
    ending: dict[str, str] | None = None


_members = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def _tables(text: bytes, rulebook: Rulebook, like: Document | None) -> dict[Table[Any], dict[str, Any]]:
    texts = {(key,): member for key, member in _members(text).items()}
    if ("meta",) not in texts or ("modules",) not in texts:
        raise ValueError("its state has no meta or no modules")
    versions = msgspec.json.decode(texts["meta",], type=_Meta).module_versions
    modules = {module.id: module for module in rulebook.modules}
    paths: dict[tuple[str, ...], msgspec.Raw] = {}
    for name, member in _members(texts.pop(("modules",))).items():
        module, saved_version = modules.get(name), versions.get(name, "0.0.0")
        if module and module.migrate and saved_version != module.version:
            try:
                member = msgspec.Raw(msgspec.json.encode(module.migrate(msgspec.json.decode(member), saved_version)))
            except Exception as error:
                raise ValueError(f"{name} could not migrate it from version {saved_version}: {error!r}") from error
        paths.update({("modules", name, table): rows for table, rows in _members(member).items()})
    paths.update(texts.items())
    tables = {}
    for table in rulebook.tables:
        if table.path in paths:
            tables[table] = _rows(table, paths.pop(table.path), like.text_of(table) if like else None)
        elif table.single:
            raise ValueError(f"its state has no {table.path[0]}")
    if paths:
        raise ValueError(f"no module knows its {', '.join('.'.join(path) for path in paths)}")
    tables[EVENT_LOG][""] = tuple(typed(event, rulebook.events) for event in tables[EVENT_LOG][""][-LOG_WINDOW:])
    migrated = {name: module.version for name, module in modules.items() if module.migrate}
    tables[META]["moduleVersions"] = revive(msgspec.json.encode(versions | migrated), Any)
    return tables


def _rows(table: Table[Any], text: msgspec.Raw, known: TableText | None) -> dict[str, Any]:
    rows, key = {}, ""
    try:
        for key, member in {"": text}.items() if table.single else _members(text).items():
            if (record := known.recognise(key, bytes(member)) if known else None) is None:
                check_key(key)
                record = revive(bytes(member), table.kind)
            if record is None:
                raise ValueError("it is null")
            rows[key] = record
    except ValueError as error:
        raise ValueError(f"{'.'.join((*table.path, key)).rstrip('.')}: {error}") from None
    return rows


def _check_references(tables: Mapping[Table[Any], Mapping[str, Any]], save: Save) -> None:
    entities, zones, meta = tables.get(ENTITIES, {}), tables.get(ZONES, {}), tables[META]
    if meta["gameId"] != save.world_id:
        raise ValueError(f"its state is of the world {meta['gameId']!r}")
    if meta["tick"] != save.tail.inputs + sum(chunk.inputs for chunk in save.sealed) - 1 or meta["round"] < 0:
        raise ValueError("its history does not lead to its tick")
    for key, entity in entities.items():
        check_place(key, entity, zones)
        if entity.zone_id is None and entity.type == HERO:
            raise ValueError(f"the hero {key} is nowhere")
    for key, zone in zones.items():
        if zone.id != key or not all(neighbor in zones for neighbor in zone.neighbors):
            raise ValueError(f"zones.{key} has another id, or a neighbor that is not a zone")
    player = entities.get(tables[PLAYER_ID][""])
    if player is None or player.type != HERO or player.zone_id != tables[LOCATION_ID][""]:
        raise ValueError("playerId and locationId do not name a hero and the zone that they are in")
