"""The one serializer: some tables as hosts receive them, in snapshots, deltas and hashes.

The whole state is a document, and so is each fogged view. All that it returns is JSON text.
"""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Iterable, Sequence
from typing import Any, TypeAlias

from ..values.codec import Spelling, spell
from ..values.digest import DigestVersion
from .tables import Rows, Table, Write
from .texts import ModulesText, Olds, Part, Pieces, Quirks, TableText, ValueText, WindowText

Projection: TypeAlias = tuple[str, ...]
"""The top-level keys that a host has asked for, in order."""
_WORTH_A_MARK = 8192
_MAX_DIGESTS = 32


class Digest:
    """SHA-256 of a list of pieces. It resumes after the large pieces at the front that have not changed."""

    def __init__(self) -> None:
        self._pieces: Pieces = []
        self._marks: list[tuple[int, Any]] = []
        self._hash = ""

    def of(self, pieces: Pieces) -> str:
        if pieces == self._pieces:
            return self._hash
        marks = self._marks
        if not marks and max(map(len, pieces)) <= _WORTH_A_MARK:
            self._pieces, self._hash = pieces, hashlib.sha256(b"".join(pieces)).hexdigest()[:32]
            return self._hash
        if marks:
            pairs = enumerate(zip(pieces, self._pieces, strict=False))
            same = next((at for at, (new, old) in pairs if new is not old), 0)
            while marks and marks[-1][0] > same:
                marks.pop()
        done, hasher = (marks[-1][0], marks[-1][1].copy()) if marks else (0, hashlib.sha256())
        for piece in pieces[done:]:
            hasher.update(piece)
            done += 1
            if len(piece) > _WORTH_A_MARK:
                marks.append((done, hasher.copy()))
        self._pieces, self._hash = pieces, hasher.hexdigest()[:32]
        return self._hash


class Document:
    def __init__(self, tables: Iterable[Rows[Any]]) -> None:
        self._quirks = quirks = Quirks()
        self._top: dict[Table[Any], TableText | ValueText] = {}
        self._nested: dict[Table[Any], TableText] = {}
        for rows in tables:
            if rows.table.path == ("eventLog",):
                self._top[rows.table] = self._log = WindowText(rows, quirks)
            elif len(rows.table.path) == 1:
                self._top[rows.table] = ValueText(rows, quirks) if rows.table.single else TableText(rows, quirks)
            else:
                self._nested[rows.table] = TableText(rows, quirks)
        self._modules = ModulesText(self._nested.values(), quirks)
        self._parts: dict[str, Part] = {table.path[0]: part for table, part in self._top.items()}
        self._parts["modules"] = self._modules
        self.everything: Projection = tuple(sorted(self._parts))
        self._labels = {key: b',"%b":' % key.encode() for key in self._parts}
        self._first_labels = {key: b'{"%b":' % key.encode() for key in self._parts}
        self._digests: dict[tuple[Projection, Spelling], Digest] = {}

    def text_of(self, table: Table[Any]) -> TableText | None:
        part = self._top.get(table) or self._nested.get(table)
        return part if isinstance(part, TableText) else None

    def inherit(self, other: Document) -> None:
        self._quirks.index_keys = other._quirks.index_keys
        for table in (*self._top, *self._nested):
            if (ours := self.text_of(table)) and (theirs := other.text_of(table)):
                ours.inherit(theirs)

    def project(self, collections: Collection[str] | None = None, omit_event_log: bool = False) -> Projection:
        wanted = [key for key in self.everything if collections is None or key in collections]
        return tuple(key for key in wanted if not (omit_event_log and key == "eventLog"))

    def text(self, projection: Projection | None = None) -> bytes:
        """The text that `hash` covers."""
        return b"".join(self._pieces(self.everything if projection is None else projection, Spelling.HASH))

    def hashes(self, projection: Projection | None = None, version: DigestVersion | None = None) -> tuple[str, str]:
        """`hash`, and `canonicalHash` in the given version. Without a version the second is empty."""
        projection = self.everything if projection is None else projection
        plain = self._digest(projection, Spelling.HASH)
        if version is None:
            return plain, ""
        if version == 1 and not self._quirks.index_keys:
            return plain, plain
        return plain, self._digest(projection, Spelling(version))

    def snapshot(self, projection: Projection | None = None) -> bytes:
        """The patches that lead here from nothing."""
        pieces = []
        for key in self.everything if projection is None else projection:
            pieces += [b",", *self._parts[key].whole()]
        return b"".join([b"[", *pieces[1:], b"]"])

    def delta(self, writes: Iterable[Write], projection: Projection | None = None) -> bytes:
        """The patches that lead here from before `writes`, which must be all the writes since then."""
        projection = self.everything if projection is None else projection
        before: dict[Table[Any], dict[str, Any]] = {}
        for rows, key, old in writes:
            if (olds := before.get(rows.table)) is None:
                before[rows.table] = {key: old}
            else:
                olds.setdefault(key, old)
        patches: Pieces = []
        modules: dict[str, dict[TableText, Olds]] = {}
        for table, olds in before.items():
            if table.path[0] not in projection:
                continue
            if part := self._top.get(table):
                patches += part.patches(olds)
            else:
                modules.setdefault(table.path[1], {})[self._nested[table]] = olds
        for name, changes in modules.items():
            patches += self._modules.patches(name, changes)
        return b"[%b]" % b",".join(patches)

    def events(self, events: Sequence[object]) -> bytes:
        return b"[%b]" % b",".join(self.event_texts(events))

    def event_texts(self, events: Sequence[object]) -> list[bytes]:
        """The newest events share their text with `eventLog`."""
        window, count = self._log.rows[""], len(events)
        if 0 < count <= len(window) and window[-count:] == tuple(events):
            return self._log.texts()[-count:]
        return [spell(event)[0] for event in events]

    def _pieces(self, projection: Projection, spelling: Spelling) -> Pieces:
        pieces: Pieces = []
        labels = self._first_labels
        for key in projection:
            pieces.append(labels[key])
            pieces += self._parts[key].pieces(spelling)
            labels = self._labels
        pieces.append(b"}" if pieces else b"{}")
        return pieces

    def _digest(self, projection: Projection, spelling: Spelling) -> str:
        if (digest := self._digests.get((projection, spelling))) is None:
            if len(self._digests) >= _MAX_DIGESTS:
                del self._digests[next(iter(self._digests))]
            digest = self._digests[projection, spelling] = Digest()
        return digest.of(self._pieces(projection, spelling))
