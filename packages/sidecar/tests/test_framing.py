import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai_rpg_engine.sidecar import FrameReader, FramingError, frame
from ai_rpg_engine.sidecar.messages import Code, RpcError, parse

CASES = json.loads((Path(__file__).parent / "vectors/wire-framing.json").read_bytes())["cases"]
# The original reads on after these. We cannot know where the next frame begins, so we stop.
FATAL = {"no_length", "negative_length", "over_limit"}


def bodies(stream, size):
    reader = FrameReader()
    for at in range(0, len(stream), size):
        reader.feed(stream[at : at + size])
        yield from iter(reader.read, None)


def outcome(body):
    try:
        return {"message": parse(body)[0]}
    except RpcError as error:
        return {"error": "parse-error" if error.code == Code.PARSE_ERROR else error.code}


@pytest.mark.parametrize("size", [1, 3, 1000])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_the_vectors_hold_in_any_chunking(case, size):
    out = []
    try:
        out.extend(map(outcome, bodies(case["stream"].encode(), size)))
    except FramingError as error:
        out.append({"error": error.fault})
    assert out == (case["out"][:1] if case["id"] in FATAL else case["out"])


@given(st.lists(st.binary(max_size=40)), st.integers(1, 50))
def test_any_bodies_come_back_as_they_went(sent, size):
    assert list(bodies(frame(*sent), size)) == sent


@pytest.mark.parametrize("size", [1, 100_000])
@pytest.mark.parametrize(
    ("stream", "said"),
    [
        (b"\x02\x00\x00\x00{}", "put_data"),
        (b"\x17\x00\x00\x00" + frame(b"{}"), "put_data"),
        (b"POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}", "HTTP"),
        (b"POST /" + b"a" * 9000 + b" HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}", "oversize"),
        (b"Content-Length: " + b"9" * 5000 + b"\r\n\r\n", "bad-length"),
        (b'{"jsonrpc":"2.0","id":1,"method":"initialize"}\n', "no header"),
    ],
    ids=["length-prefix", "prefixed-frame", "http", "long-url", "endless-number", "json-lines"],
)
def test_a_stream_that_is_not_frames_is_named(stream, said, size):
    with pytest.raises(FramingError, match=said):
        next(bodies(stream, size))
