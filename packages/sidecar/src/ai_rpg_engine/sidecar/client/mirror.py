"""A host's copy of the state, which checks itself against every hash that it is sent."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.json import encode

from ai_rpg_engine.core.values.codec import spell
from ai_rpg_engine.core.values.digest import index_keys_first, short_hash
from ai_rpg_engine.core.values.patches import apply_patches


class Stale(NamedTuple):
    tick: int
    expected: str
    actual: str


class Mirror:
    """Only the records that a patch touched are encoded again."""

    def __init__(self) -> None:
        self.state: dict[str, Any] = {}
        self._collections: dict[str, bytes] = {}
        # By identity. Each entry holds its record, so that the id cannot pass to another.
        self._records: dict[str, dict[int, tuple[object, bytes]]] = {}

    def apply(self, update: Mapping[str, Any]) -> Stale | None:
        try:
            for patch in update["delta"]:
                self._forget(patch["path"])
                self.state = apply_patches(self.state, [patch])
        except ValueError as error:
            return Stale(update["tick"], update.get("hash", ""), str(error))
        if "hash" in update and (actual := self.hash()) != update["hash"]:
            return Stale(update["tick"], update["hash"], actual)
        return None

    def hash(self) -> str:
        for key in self.state.keys() - self._collections.keys():
            self._collections[key] = self._text(key, self.state[key])
        return short_hash(_object({key: self._collections[key] for key in self.state}))

    def _forget(self, path: Sequence[Any]) -> None:
        if not path:
            self._collections.clear()
            return
        self._collections.pop(path[0], None)
        if len(path) > 2:
            try:
                del self._records[path[0]][id(self.state[path[0]][path[1]])]
            except (LookupError, TypeError):
                return

    def _text(self, key: str, collection: Any) -> bytes:
        if not isinstance(collection, (dict, list)):
            return spell(collection)[0]
        records = collection.values() if isinstance(collection, dict) else collection
        known = self._records.get(key, {})
        pairs = [known.get(id(record)) or (record, spell(record)[0]) for record in records]
        self._records[key] = dict(zip(map(id, records), pairs, strict=True))
        texts = [text for _, text in pairs]
        if isinstance(collection, list):
            return b"[%b]" % b",".join(texts)
        return _object(dict(zip(collection, texts, strict=True)))


def _object(members: Mapping[str, bytes]) -> bytes:
    plain = "".join(members).isascii() and not any(map(str.isdigit, members))
    keys = sorted(members) if plain else sorted(members, key=index_keys_first)
    return b"{%b}" % b",".join([b"%b:%b" % (encode(key), members[key]) for key in keys])
