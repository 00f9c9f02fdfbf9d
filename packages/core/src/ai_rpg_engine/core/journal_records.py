"""The records that follow the save in a journal: a line each, of a checksum and then JSON.

Lines, unlike lengths, show where the next record starts even after a damaged one. So a tail that a crash cut short can
be told from damage in the middle, which must not be passed over.
"""

import zlib
from typing import Any, TypeAlias

import msgspec

from .kernel.document import Document, Projection
from .kernel.simulation import Commit

# The tick, the input, its events, its change set, and the state's hash if the input seals a chunk of history.
JournalRecord: TypeAlias = tuple[int, msgspec.Raw, list[msgspec.Raw], list[dict[str, Any]], str]
_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(JournalRecord).decode


def write_record(commit: Commit, seal: str, document: Document, projection: Projection) -> bytes:
    parts = commit.tick - 1, _encode(commit.input), _encode(commit.events), document.delta(commit.writes, projection)
    body = b'[%d,%b,%b,%b,"%b"]' % (*parts, seal.encode())
    return b"%08x%b\n" % (zlib.crc32(body), body)


def read_records(data: bytes) -> list[JournalRecord]:
    *lines, _unfinished = data.split(b"\n")
    for number, line in enumerate(lines, start=1):
        if line[:8] != b"%08x" % zlib.crc32(line[8:]):
            raise ValueError(f"record {number} of its journal fails its checksum")
    return [_decode(line[8:]) for line in lines]
