"""The cached text of each part of a document.

A record is encoded when someone first asks, and again only after it has been replaced. A large table is kept in pages,
so a change joins one page anew. Text is handed on as lists of pieces, which are never changed once they are returned.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, TypeAlias

from msgspec.json import encode

from ..values.codec import Spelling, scale, spell
from ..values.digest import is_index_key
from .tables import Rows

PAGE = 128
Pieces: TypeAlias = list[bytes]
# For each key that was written, the record that it had at first.
Olds: TypeAlias = Mapping[str, Any]
# One Godot host skips any patch with these in its path.
_UNPATCHABLE = frozenset(("constructor", "prototype"))
_SCALED = Spelling.CANONICAL_2


class Quirks:
    index_keys = False
    """Whether `hash` and canonical digest 1 may differ. While they cannot, one text and one pass serve both."""


def _set(path: Sequence[str]) -> bytes:
    return b'{"op":"set","path":%b,"value":' % encode(path)


def _remove(path: Sequence[str | int]) -> bytes:
    return b'{"op":"remove","path":%b}' % encode(path)


class Part:
    """What stands at one path of the document."""

    def __init__(self, path: Sequence[str], quirks: Quirks) -> None:
        self._set = _set(path)
        self._quirks = quirks
        self._pieces: dict[Spelling, Pieces] = {}

    def pieces(self, spelling: Spelling) -> Pieces:
        raise NotImplementedError

    def whole(self) -> Pieces:
        """The patch that sets all of it."""
        return [self._set, *self.pieces(Spelling.HASH), b"}"]

    def _spell(self, value: Any) -> tuple[bytes, bytes]:
        texts = spell(value)
        if texts[0] is not texts[1]:
            self._quirks.index_keys = True
        return texts


def _pick(texts: tuple[bytes, bytes], spelling: Spelling) -> bytes:
    return scale(texts[0]) if spelling is _SCALED else texts[spelling]


class ValueText(Part):
    def __init__(self, rows: Rows[Any], quirks: Quirks) -> None:
        super().__init__(rows.table.path, quirks)
        self.rows = rows

    def pieces(self, spelling: Spelling) -> Pieces:
        if self.rows.dirty:
            self.rows.dirty.clear()
            self._pieces.clear()
        if (pieces := self._pieces.get(spelling)) is None:
            pieces = self._pieces[spelling] = [_pick(self._spell(self.rows[""]), spelling)]
        return pieces

    def patches(self, olds: Olds) -> Pieces:
        return [b"%b%b}" % (self._set, *self.pieces(Spelling.HASH))]


def _added(old: Sequence[object], new: Sequence[object]) -> int:
    """How many members at the end of a window are new, given that it only ever slides forward."""
    if old:
        last = old[-1]
        for count, member in enumerate(reversed(new)):
            if member is last:
                return count if len(new) - count <= len(old) else len(new)
    return len(new)


class WindowText(ValueText):
    """A sliding window of events. Its patches drop the oldest and append the newest."""

    def __init__(self, rows: Rows[Any], quirks: Quirks) -> None:
        super().__init__(rows, quirks)
        self._window: Sequence[object] = ()
        self._texts: dict[Spelling, list[bytes]] = {Spelling.HASH: []}
        self._drop_oldest = _remove([*rows.table.path, 0])
        self._append = b'{"op":"set","path":[%b,%%d],"value":%%b}' % encode(rows.table.path[0])

    def texts(self, spelling: Spelling = Spelling.HASH) -> list[bytes]:
        if (window := self.rows[""]) is not self._window:
            kept = len(window) - _added(self._window, window)
            fresh = [self._spell(event) for event in window[kept:]]
            for each, texts in self._texts.items():
                texts[:] = texts[len(texts) - kept :] + [_pick(pair, each) if each else pair[0] for pair in fresh]
            self._window = window
            self._pieces.clear()
        if spelling not in self._texts:
            self._texts[spelling] = [_pick(self._spell(event), spelling) for event in window]
        return self._texts[spelling]

    def pieces(self, spelling: Spelling) -> Pieces:
        texts = self.texts(spelling)
        if (pieces := self._pieces.get(spelling)) is None:
            pieces = self._pieces[spelling] = [b"[%b]" % b",".join(texts)]
        return pieces

    def patches(self, olds: Olds) -> Pieces:
        old, texts = olds[""] or (), self.texts()
        kept = len(texts) - _added(old, self._window)
        if not kept:
            return super().patches(olds)
        appended = [self._append % (at, texts[at]) for at in range(kept, len(texts))]
        return [self._drop_oldest] * (len(old) - kept) + appended


class _Pages:
    """One table's members in one spelling, in that spelling's order."""

    def __init__(self, spelling: Spelling, texts: Mapping[str, tuple[Any, bytes, tuple[bytes, bytes]]]) -> None:
        self.spelling, self._texts = spelling, texts
        self.stale: set[str] = set()
        self._lay_out()

    def _lay_out(self) -> None:
        keys = sorted(self._texts, key=self._rank)
        self._ranks = list(map(self._rank, keys))
        self._members = list(map(self._member, keys))
        self._pages: list[bytes] = []

    def _rank(self, key: str) -> str:
        # Keys are ASCII without NUL, so plain order is UTF-16 order, and a NUL sorts before them all.
        return f"\0{key:0>10}" if key.isdigit() and self.spelling == Spelling.HASH and is_index_key(key) else key

    def _member(self, key: str) -> bytes:
        _, name, texts = self._texts[key]
        return b"%b:%b" % (name, _pick(texts, self.spelling) if self.spelling else texts[0])

    def pieces(self) -> Pieces:
        ranks, members, pages = self._ranks, self._members, self._pages
        for key in self.stale:
            rank = self._rank(key)
            at = bisect_left(ranks, rank)
            present = at < len(ranks) and ranks[at] == rank
            if key not in self._texts:
                if present:
                    del ranks[at], members[at], pages[at // PAGE :]
            elif present:
                members[at] = self._member(key)
                if at // PAGE < len(pages):
                    pages[at // PAGE] = b""
            else:
                ranks.insert(at, rank)
                members.insert(at, self._member(key))
                del pages[at // PAGE :]
        self.stale.clear()
        if len(members) <= PAGE:
            pages.clear()
            return [b"{%b}" % b",".join(members)]
        pages += [b""] * (-(-len(members) // PAGE) - len(pages))
        for number, page in enumerate(pages):
            if not page:
                pages[number] = (b"," if number else b"{") + b",".join(members[number * PAGE : (number + 1) * PAGE])
        return [*pages, b"}"]


class TableText(Part):
    def __init__(self, rows: Rows[Any], quirks: Quirks) -> None:
        super().__init__(rows.table.path, quirks)
        self.rows = rows
        self.version = 0
        self._texts: dict[str, tuple[Any, bytes, tuple[bytes, bytes]]] = {}
        self._pages: dict[Spelling, _Pages] = {}
        start = encode(rows.table.path)[:-1]
        self._set_row = b'{"op":"set","path":%b,%%b],"value":%%b}' % start

    def recognise(self, key: str, text: bytes) -> Any:
        """The record that last had this text, if one did."""
        cached = self._texts.get(key)
        return cached[0] if cached and cached[2][0] == text else None

    def inherit(self, other: TableText) -> None:
        """Before any text is made: take over that of each record that the two tables share."""
        rows = self.rows
        self._texts.update({key: cached for key, cached in other._texts.items() if rows.get(key) is cached[0]})
        rows.dirty -= self._texts.keys()
        self.version += 1

    def refresh(self) -> None:
        rows, texts = self.rows, self._texts
        for key in rows.dirty:
            record, cached = rows.get(key), texts.get(key)
            if record is (cached and cached[0]):
                continue
            if record is None:
                del texts[key]
            else:
                if not cached and key.isdigit():
                    self._quirks.index_keys = True
                texts[key] = record, cached[1] if cached else encode(key), self._spell(record)
            for pages in self._pages.values():
                pages.stale.add(key)
            self._pieces.clear()
            self.version += 1
        rows.dirty.clear()

    def pieces(self, spelling: Spelling) -> Pieces:
        if self.rows.dirty:
            self.refresh()
        if (pieces := self._pieces.get(spelling)) is None:
            if spelling not in self._pages:
                self._pages[spelling] = _Pages(spelling, self._texts)
            pieces = self._pieces[spelling] = self._pages[spelling].pieces()
        return pieces

    def patches(self, olds: Olds) -> Pieces:
        if not _UNPATCHABLE.isdisjoint(olds):
            return [b"".join(self.whole())]
        if self.rows.dirty:
            self.refresh()
        patches = []
        for key, old in olds.items():
            if cached := self._texts.get(key):
                patches.append(self._set_row % (cached[1], cached[2][0]))
            elif old is not None:
                patches.append(_remove([*self.rows.table.path, key]))
        return patches

    def had_rows(self, olds: Olds) -> bool:
        return len(self.rows) + sum([(old is not None) - (key in self.rows) for key, old in olds.items()]) > 0


class ModulesText(Part):
    """`modules.<module>.<table>`. Empty ones are left out, so a new module does not change the hash of an old save."""

    def __init__(self, tables: Iterable[TableText], quirks: Quirks) -> None:
        super().__init__(["modules"], quirks)
        self._tables = sorted(tables, key=lambda table: table.rows.table.path)
        grouped = groupby(self._tables, key=lambda table: table.rows.table.path[1])
        self._modules = {name: list(members) for name, members in grouped}
        self._labels = {table: b"%b:" % encode(table.rows.table.path[2]) for table in self._tables}
        self._version = 0

    def pieces(self, spelling: Spelling) -> Pieces:
        version = 0
        for table in self._tables:
            if table.rows.dirty:
                table.refresh()
            version += table.version
        if version != self._version:
            self._version = version
            self._pieces.clear()
        if (pieces := self._pieces.get(spelling)) is None:
            pieces = []
            for name in self._modules:
                if module := self._module(name, spelling):
                    pieces += (b"," if pieces else b"{", b'"%b":' % name.encode(), *module)
            pieces.append(b"}" if pieces else b"{}")
            if sum(map(len, pieces)) < 2**16:
                pieces = [b"".join(pieces)]
            self._pieces[spelling] = pieces
        return pieces

    def _module(self, name: str, spelling: Spelling) -> Pieces:
        pieces: Pieces = []
        for table in self._modules[name]:
            if table.rows:
                pieces += (b"," if pieces else b"{", self._labels[table], *table.pieces(spelling))
        return pieces and [*pieces, b"}"]

    def patches(self, name: str, changes: Mapping[TableText, Olds]) -> Pieces:
        """For one module. Hosts differ on patches whose parent is missing, so whatever is new is set whole."""
        tables = self._modules[name]
        had = {table: table.had_rows(changes[table]) if table in changes else bool(table.rows) for table in tables}
        if not any([table.rows for table in tables]):  # noqa: C419
            return [_remove(["modules", name])] if any(had.values()) else []
        if not any(had.values()):
            return [b"".join([_set(["modules", name]), *self._module(name, Spelling.HASH), b"}"])]
        patches = []
        for table, olds in changes.items():
            if had[table]:
                patches += table.patches(olds) if table.rows else [_remove(table.rows.table.path)]
            elif table.rows:
                patches.append(b"".join(table.whole()))
        return patches
