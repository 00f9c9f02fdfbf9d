"""Fuzz the frame reader or the save loader: uv run --with atheris python scripts/fuzz.py frames|saves [libFuzzer flags]

Checksums would stop nearly every mutation at the door, so most runs edit a real save and then make its checksums good.
"""

import json
import random
import sys
import zlib
from contextlib import suppress
from typing import Any

import atheris
import cbor2

with atheris.instrument_imports(include=["ai_rpg_engine"]):
    from ai_rpg_engine.core import DamagedHistory, Engine, SaveError, load_world
    from ai_rpg_engine.core.values.digest import short_hash
    from ai_rpg_engine.presentation import View, describe_scene
    from ai_rpg_engine.sidecar import FrameReader, FramingError, Sidecar, frame

WORLD = load_world("chapel-threshold")
ODDITIES = [None, True, -1, 0, 2**53, 1e300, 0.1234567, "", "player", "chapel-nave", "é", "__proto__", [], {}, [[]]]


class Nobody:
    def send(self, bodies: list[bytes]) -> None:
        for body in bodies:
            assert json.loads(body).get("error", {}).get("code") != -32603, body

    def close(self) -> None:
        pass


def read_all(data: bytes, step: int) -> list[bytes | str]:
    reader, found = FrameReader(), []
    try:
        for at in range(0, len(data), step):
            reader.feed(data[at : at + step])
            found += iter(reader.read, None)
    except FramingError:
        found.append("refused")
    return found


def frames(data: bytes) -> None:
    """However a stream is cut up it reads the same, and no body makes the sidecar fail."""
    found = read_all(data, len(data) or 1)
    assert found == read_all(data, 1 + len(data) % 7)
    assert read_all(frame(data), 64) == [data]
    connection = Sidecar(GAME).connect(Nobody())
    with GAME.trial():
        for body in (b'{"jsonrpc":"2.0","id":1,"method":"initialize"}', data):
            if b"save" not in body:
                connection.receive(body)


def played() -> Engine:
    engine, rng = Engine(WORLD, 3), random.Random(3)
    for _ in range(60):
        if choices := [choice for choice in engine.available_actions() if not choice.rash]:
            engine.submit(rng.choice(choices).action)
        if rng.random() < 0.2:
            engine.advance_round()
    return engine


def edit(value: Any, fuzz: Any) -> None:
    """Change, drop or rename one member, somewhere inside."""
    while True:
        keys = list(value) if isinstance(value, dict) else range(len(value))
        key = keys[fuzz.ConsumeIntInRange(0, len(keys) - 1)]
        if not (value[key] and isinstance(value[key], (dict, list)) and fuzz.ConsumeIntInRange(0, 5)):
            break
        value = value[key]
    how = fuzz.ConsumeIntInRange(0, 3)
    if how == 0 and len(value) > 1:
        del value[key]
    elif how == 1 and isinstance(value, dict):
        value[fuzz.ConsumeUnicodeNoSurrogates(8)] = value.pop(key)
    else:
        value[key] = json.loads(json.dumps(fuzz.PickValueInList(ODDITIES))) if how == 2 else fuzz.ConsumeString(8)


def forged(fuzz: Any) -> bytes:
    kind, version, _, body = cbor2.loads(SAVE)
    save, part, after = cbor2.loads(body), fuzz.ConsumeIntInRange(0, 7), b""
    if part == 0:
        return SAVE[: fuzz.ConsumeIntInRange(0, len(SAVE))] + fuzz.ConsumeBytes(4096)
    if part == 1:
        edit(save, fuzz)
    elif part == 2:
        record = [
            GAME.tick,
            {"type": "round"},
            [],
            [{"op": "set", "path": ["meta", "tick"], "value": GAME.tick + 1}],
            "",
        ]
        edit(record, fuzz)
        after = b"%08x%b\n" % (zlib.crc32(line := json.dumps(record).encode()), line)
    elif part == 3:
        lines = [json.loads(line) for line in zlib.decompress(save["tail"]["data"]).splitlines()]
        edit(lines, fuzz)
        save["tail"]["data"] = zlib.compress("\n".join(map(json.dumps, lines)).encode(), 0)
    else:
        state = json.loads(zlib.decompress(save["state"]))
        edit(state, fuzz)
        text = json.dumps(state).encode()
        save["state"], save["tail"]["hash"] = zlib.compress(text, 0), short_hash(text)
    body = cbor2.dumps(save)
    return cbor2.dumps([kind, version, zlib.crc32(body), body]) + after


def saves(data: bytes) -> None:
    """A save is refused, or else it is a whole game: one that can be shown, played and saved again."""
    try:
        save = forged(atheris.FuzzedDataProvider(data))
    except UnicodeEncodeError:
        return
    with suppress(SaveError, DamagedHistory):
        engine = Engine.deserialize(save, WORLD, on_error=lambda _: None)
        View(engine).document.hashes()
        describe_scene(engine.state)
        engine.query_events()
        for choice in engine.available_actions()[:1]:
            engine.submit(choice.action)
        engine.advance_round()
        try:
            assert GAME.reopen(engine.serialize()).state_hash() == engine.state_hash()
        except SaveError as error:
            raise AssertionError("It loaded, but its own save does not.") from error


GAME = played()
SAVE = GAME.serialize()

if __name__ == "__main__":
    atheris.Setup([sys.argv[0], *sys.argv[2:]], {"frames": frames, "saves": saves}[sys.argv[1]])
    atheris.Fuzz()
