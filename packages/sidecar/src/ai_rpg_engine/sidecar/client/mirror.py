"""A host's copy of the state, which checks itself against every hash that it is sent."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.json import encode

from ai_rpg_engine.core.kernel.document import Digest
from ai_rpg_engine.core.values.codec import spell
from ai_rpg_engine.core.values.digest import index_keys_first
from ai_rpg_engine.core.values.patches import apply_patches


class Stale(NamedTuple):
    tick: int
    expected: str
    actual: str


class Mirror:
    """Only the records that a patch touched are encoded again."""

    def __init__(self) -> None:
        self.state: dict[str, Any] = {}
        self._text, self._digest = _Text(), Digest()

    def apply(self, update: Mapping[str, Any]) -> Stale | None:
        try:
            self.state = apply_patches(self.state, update["delta"])
        except ValueError as error:
            return Stale(update["tick"], update.get("hash", ""), str(error))
        if "hash" not in update:
            return None
        for patch in update["delta"]:
            self._text.forget(patch["path"])
        first, *rest = self._text.members(self.state) or [b""]
        actual = self._digest.of([b"{", first, *(piece for member in rest for piece in (b",", member)), b"}"])
        return None if actual == update["hash"] else Stale(update["tick"], update["hash"], actual)


class _Text:
    """The text of a value that patches reach into, member by member."""

    def __init__(self) -> None:
        self._members: dict[str, bytes] = {}
        self._inner: dict[str, _Text] = {}
        self._changed: set[str] = set()
        # By identity. Each entry holds its member, so that the id cannot pass to another.
        self._listed: dict[int, tuple[object, bytes]] = {}

    def forget(self, path: Sequence[Any]) -> None:
        if not path:
            self._members, self._inner, self._listed = {}, {}, {}
        elif type(key := path[0]) is not str:
            if len(path) > 1:
                self._listed = {}
        else:
            self._changed.add(key)
            if len(path) == 1:
                self._inner.pop(key, None)
            else:
                (self._inner.get(key) or self._inner.setdefault(key, _Text())).forget(path[1:])

    def of(self, value: Any) -> bytes:
        if isinstance(value, list):
            pairs = [self._listed.get(id(member)) or (member, spell(member)[0]) for member in value]
            self._listed = dict(zip(map(id, value), pairs, strict=True))
            return b"[%b]" % b",".join([text for _, text in pairs])
        return b"{%b}" % b",".join(self.members(value))

    def members(self, value: Mapping[str, Any]) -> Iterable[bytes]:
        members, grown = self._members, False
        for key in self._changed if members else value:
            if key in value:
                inner = self._inner.get(key)
                grown = grown or key not in members
                members[key] = b"%b:%b" % (encode(key), inner.of(value[key]) if inner else spell(value[key])[0])
            else:
                members.pop(key, None)
        self._changed.clear()
        if grown:
            plain = "".join(members).isascii() and not any(map(str.isdigit, members))
            members = self._members = {
                key: members[key] for key in sorted(members, key=None if plain else index_keys_first)
            }
        return members.values()
