"""Tables of immutable records, and the indexes that spare rules from scanning them."""

from __future__ import annotations

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias, TypeVar

from ..values.frozen import FrozenMap

if TYPE_CHECKING:
    from ..content.world import World

R = TypeVar("R")


class Public(Generic[R]):
    """The part of a table that gets through the fog. A table without one is secret.

    `to` is "owner" (one hero), "zone" (heroes who stand there) or "everyone". `whose` names a row's hero or zone; by
    default that is the row's key. `show` gives what they learn of the row, or None for nothing; by default all of it.
    """

    def __init__(
        self,
        to: Literal["owner", "zone", "everyone"],
        whose: Callable[[R], str] | None = None,
        show: Callable[[World, R], object] | None = None,
    ) -> None:
        self.to, self.whose, self.show = to, whose, show


class Table(Generic[R]):
    """Declares a table. Its rows belong to each game's state, so one declaration serves any number of engines."""

    def __init__(self, path: tuple[str, ...], kind: Any, public: Public[R] | None = None, single: bool = False) -> None:
        self.path, self.kind, self.public = path, kind, public
        # A single table has one row, under the empty key, and is written as that bare value.
        self.single = single
        self.by_audience = Index(self, public.whose) if public and public.whose else None

    def __repr__(self) -> str:
        return f"<Table {'.'.join(self.path)}>"


class Index(Generic[R]):
    """Groups a table's keys by what `group` says of each record. None leaves a record out."""

    def __init__(self, table: Table[R], group: Callable[[R], str | None]) -> None:
        self.table, self.group = table, group


Groups: TypeAlias = dict[str, list[str]]
_put, _drop = dict.__setitem__, dict.__delitem__


class Rows(FrozenMap[R]):
    """One table's rows in one game. They iterate in key order, which no rollback or load can change."""

    __slots__ = ("_filed", "dirty", "groups", "recalled", "table")

    def __init__(self, table: Table[R], indexes: Iterable[Index[R]] = (), rows: Mapping[str, R] | None = None) -> None:
        super().__init__(rows or ())
        self.table = table
        self.recalled: dict[Any, Any] = {}
        """Answers worked out from the state, which any write makes void. A game's tables share one of these."""
        self.dirty = set(self.keys())
        """Keys written since their text was last made."""
        self.groups: dict[Index[R], Groups] = {index: {} for index in indexes}
        self._filed: list[tuple[Callable[[R], str | None], dict[str, str], Groups]] = []
        members = self.items()
        for index, groups in self.groups.items():
            filed = {key: group for key, record in members if (group := index.group(record)) is not None}
            for key, group in filed.items():
                groups.setdefault(group, []).append(key)
            self._filed.append((index.group, filed, groups))

    def swap(self, key: str, record: R | None) -> R | None:
        """Replace a row, or remove it for None, and return the old one. Only a transaction may call this."""
        old = self.get(key)
        if self.recalled:
            self.recalled.clear()
        try:
            for group_of, filed, groups in self._filed:
                group = None if record is None else group_of(record)
                if group != filed.get(key):
                    _refile(key, group, filed, groups)
        except BaseException:
            self.swap(key, old)
            raise
        if record is not None:
            _put(self, key, record)
        elif old is not None:
            _drop(self, key)
        self.dirty.add(key)
        return old

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def keys(self) -> list[str]:  # type: ignore[override]
        return sorted(dict.keys(self))

    def values(self) -> list[R]:  # type: ignore[override]
        return [self[key] for key in self.keys()]

    def items(self) -> list[tuple[str, R]]:  # type: ignore[override]
        return [(key, self[key]) for key in self.keys()]


def _refile(key: str, group: str | None, filed: dict[str, str], groups: Groups) -> None:
    if (former := filed.pop(key, None)) is not None:
        keys = groups[former]
        del keys[bisect_left(keys, key)]
        if not keys:
            del groups[former]
    if group is not None:
        filed[key] = group
        insort(groups.setdefault(group, []), key)


# What a transaction notes of each write: the rows, the key, and the record that was there before.
Write: TypeAlias = tuple[Rows[Any], str, Any]


def undo(writes: list[Write], keep: int = 0) -> None:
    while len(writes) > keep:
        rows, key, old = writes.pop()
        rows.swap(key, old)
