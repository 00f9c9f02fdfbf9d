"""Saves that no engine would write."""

import json
import zlib

import cbor2

from ai_rpg_engine.core.values.digest import short_hash


def forged(data, edit_state=None, edit_save=None):
    """A save edited by someone who knows how to mend its checksums."""
    kind, version, _, body = cbor2.loads(data)
    save = cbor2.loads(body)
    if edit_state:
        state = json.loads(zlib.decompress(save["state"]))
        edit_state(state)
        text = json.dumps(state).encode()
        save["state"], save["tail"]["hash"] = zlib.compress(text), short_hash(text)
    if edit_save:
        edit_save(save)
    body = cbor2.dumps(save)
    return cbor2.dumps([kind, version, zlib.crc32(body), body])
