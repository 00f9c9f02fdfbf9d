"""Every input and event since tick 0, kept beside the state in sealed, compressed chunks."""

from __future__ import annotations

import zlib
from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from ..values.codec import revive
from ..values.frozen import Record, freeze
from .events import Event, Payload, typed
from .inputs import Input

CHUNK_INPUTS = 512
CHUNK_EVENTS = 4096
MAX_UNPACKED = 256 * 2**20


class DamagedHistory(ValueError):
    pass


class Chunk(Record):
    """Lines of JSON, one for each input, compressed. `hash` is that of the state after the last of them."""

    last_tick: int
    inputs: int
    events: int
    hash: str
    data: bytes


class Entry(NamedTuple):
    """One input and its events. The set-up is the first entry, and shares tick 0 with the first input."""

    tick: int
    input: Input
    events: tuple[Event[Any], ...]


class _Heading(msgspec.Struct, rename="camel", gc=False):
    """Enough of a stored event to tell whether a query wants the rest."""

    type: str
    actor_id: str | None = None
    witnesses: tuple[str, ...] = ()
    heard_by: tuple[str, ...] = ()


_encode_lines = msgspec.json.Encoder().encode_lines
_read_lines = msgspec.json.Decoder(tuple[int, msgspec.Raw, list[msgspec.Raw]]).decode_lines
_read_heading = msgspec.json.Decoder(_Heading).decode
_read_input = msgspec.json.Decoder(Input).decode


def unpack(data: bytes) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(data, MAX_UNPACKED)
    except zlib.error as error:
        raise DamagedHistory(f"it does not unpack ({error})") from None
    if not unpacker.eof:
        raise DamagedHistory(f"it is cut short, or unpacks to more than {MAX_UNPACKED // 2**20} MiB")
    return text


def is_full(inputs: int, events: int) -> bool:
    return inputs >= CHUNK_INPUTS or events >= CHUNK_EVENTS


def pack(lines: bytes) -> bytes:
    return zlib.compress(lines, 2)


class History:
    def __init__(self, kinds: Mapping[str, type[Payload]], sealed: list[Chunk], tail: Chunk | None = None) -> None:
        self.sealed = sealed
        self._kinds = kinds
        # The open tail is `_lines`, which a save or a load has encoded already, and then `_fresh`.
        self._lines = unpack(tail.data) if tail else b""
        self._fresh: list[tuple[int, Input, tuple[Event[Any], ...]]] = []
        self._inputs, self._events = (tail.inputs, tail.events) if tail else (0, 0)

    def would_fill(self, events: int) -> bool:
        """Whether one more input, with this many events, completes a chunk."""
        return is_full(self._inputs + 1, self._events + events)

    def add(self, tick: int, given: Input, events: tuple[Event[Any], ...], seal: str = "") -> None:
        """`seal` is the state's hash, for the input that completes a chunk."""
        self._fresh.append((tick, given, events))
        self._inputs += 1
        self._events += len(events)
        if seal:
            self.sealed.append(self.tail(tick, seal))
            self._lines, self._inputs, self._events = b"", 0, 0

    def tail(self, last_tick: int, state_hash: str) -> Chunk:
        self._lines += _encode_lines(self._fresh)
        self._fresh.clear()
        return Chunk(last_tick, self._inputs, self._events, state_hash, pack(self._lines))

    def entries(self, from_tick: int = 0) -> Iterator[Entry]:
        try:
            for tick, given, events in self._stored(from_tick):
                yield Entry(tick, freeze(_read_input(given)), tuple(map(self._revive, events)))
        except (ValueError, RecursionError) as error:
            raise DamagedHistory(f"The game's history is damaged: {error}") from None
        yield from (Entry(*entry) for entry in tuple(self._fresh) if entry[0] >= from_tick)

    def events(self, from_tick: int, to_tick: int, wanted: Callable[[Any], bool]) -> Iterator[Event[Any]]:
        """Oldest first, unpacking only the chunks in range. `wanted` may read type, actor, witnesses and hearers."""
        try:
            for tick, _, texts in self._stored(from_tick):
                if tick > to_tick:
                    return
                yield from (self._revive(text) for text in texts if wanted(_read_heading(text)))
        except (ValueError, RecursionError) as error:
            raise DamagedHistory(f"The game's history is damaged: {error}") from None
        for tick, _, events in tuple(self._fresh):
            if from_tick <= tick <= to_tick:
                yield from filter(wanted, events)

    def _stored(self, from_tick: int) -> Iterator[tuple[int, msgspec.Raw, list[msgspec.Raw]]]:
        first = bisect_left(self.sealed, from_tick, key=lambda chunk: chunk.last_tick)
        for chunk in self.sealed[first:]:
            yield from (line for line in _read_lines(unpack(chunk.data)) if line[0] >= from_tick)
        yield from (line for line in _read_lines(self._lines) if line[0] >= from_tick)

    def _revive(self, text: msgspec.Raw) -> Event[Any]:
        return typed(revive(bytes(text), Event[Any]), self._kinds)
