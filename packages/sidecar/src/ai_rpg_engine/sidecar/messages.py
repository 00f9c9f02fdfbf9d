"""JSON-RPC envelopes and error codes. Results arrive here as JSON text, and are never parsed again."""

import json
from enum import IntEnum
from typing import Any, NoReturn

from .framing import MAX_BODY

MAX_ID = 256
NO_ID = b"null"
MAX_RESULT = MAX_BODY - MAX_ID - 64
"""What fits a frame in any envelope, so that a reply and its tick are either both sent or both too large."""
_MAX_MESSAGE = 1000


class Code(IntEnum):
    PARSE_ERROR = -32700
    INVALID_REQUEST = -32600
    METHOD_NOT_FOUND = -32601
    INVALID_PARAMS = -32602
    INTERNAL_ERROR = -32603
    NOT_INITIALIZED = -32000
    ALREADY_INITIALIZED = -32001
    NOT_A_WRITER = -32002
    SESSION_CLOSED = -32004
    TOO_LARGE = -32005
    BAD_TOKEN = -32006


class RpcError(Exception):
    def __init__(self, code: Code, message: str, data: dict[str, Any] | None = None) -> None:
        super().__init__(code, message, data)
        # A message may quote the request, which can be as large as a frame.
        self.code, self.message, self.data = code, message[:_MAX_MESSAGE], data

    def __str__(self) -> str:
        return self.message


def too_large(size: int, advice: str, **retry: Any) -> RpcError:
    message = f"The reply takes {size} bytes or more, and a frame holds {MAX_BODY}. {advice}"
    return RpcError(Code.TOO_LARGE, message, {"byteLength": size, "retry": retry or {"omitEventLog": True}})


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a JSON number")


# Not strict, because Godot leaves control characters unescaped. It also lets 1e400 and half a surrogate pair through
# to the check of params, whose error carries the request's id.
_decode = json.JSONDecoder(strict=False, parse_constant=_refuse_constant).decode
_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


def parse(body: bytes) -> tuple[dict[str, Any], bytes | None]:
    """A message, and its id as JSON text."""
    try:
        message = _decode(body.decode())
    except ValueError as error:
        raise RpcError(Code.PARSE_ERROR, f"The body is not JSON in UTF-8: {error}.") from None
    except RecursionError:
        raise RpcError(Code.PARSE_ERROR, "The body is nested too deeply.") from None
    if type(message) is not dict:
        raise RpcError(Code.PARSE_ERROR, "The body must be one JSON object. Send each request in a frame of its own.")
    if (given := message.get("id")) is None:
        return message, None
    try:
        text = b"%d" % given if type(given) is int else _encode(given).encode()
    except (ValueError, RecursionError):
        text = b""
    if not 0 < len(text) <= MAX_ID:
        raise RpcError(Code.INVALID_REQUEST, f"An id must be JSON of at most {MAX_ID} bytes. Count up from 1.")
    return message, text


def reply(request_id: bytes, result: bytes) -> bytes:
    return b'{"jsonrpc":"2.0","id":%b,"result":%b}' % (request_id, result)


def failure(request_id: bytes, error: RpcError) -> bytes:
    fields = {"code": error.code, "message": error.message, **({"data": error.data} if error.data else {})}
    return b'{"jsonrpc":"2.0","id":%b,"error":%b}' % (request_id, _encode(fields).encode())


def tick(commit: bytes) -> bytes:
    return b'{"jsonrpc":"2.0","method":"sim/tick","params":%b}' % commit


def notice(method: str, **params: Any) -> bytes:
    return _encode({"jsonrpc": "2.0", "method": method, "params": params}).encode()
