"""The texts that hosts hash, spelt out plainly for any JSON value.

Hosts compute these in JavaScript and GDScript, so numbers are doubles and keys sort by UTF-16 code unit.
"""

from __future__ import annotations

import hashlib
import json
import math
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, Literal, TypeAlias

from .frozen import Number

DigestVersion: TypeAlias = Literal[1, 2]
MAX_NUMBER = 9_007_199_254  # The largest whole number that a double still holds exactly after scaling by a million.
_SURROGATE = re.compile("[\ud800-\udfff]")
_INDEX_KEY = re.compile("0|[1-9][0-9]{0,9}")


class Unhashable(ValueError):
    """A value that one of the digests refuses, and which state may therefore not hold."""

    def __init__(self, code: str, path: str, problem: str) -> None:
        super().__init__(code, path, problem)
        self.code, self.path, self.problem = code, path, problem

    def __str__(self) -> str:
        return f"{self.path} {self.problem}"


def short_hash(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:32]


def hash_text(value: Any, version: DigestVersion = 1) -> bytes:
    """The text behind `hash`."""
    if version == 2:
        check_hashable(value, allow_proto=True)
    return _text(value, index_keys_first, lambda number: _js_number(_quantize(number, version)), skip="__proto__")


def canonical_text(value: Any, version: DigestVersion = 1) -> bytes:
    """The text behind `canonicalHash`."""
    if version == 1:
        return _text(value, _code_units, lambda number: _js_number(_quantize(number, 1)), skip="__proto__")
    check_hashable(value, allow_proto=True)
    return _text(value, _code_units, lambda number: str(_millionths(number, 2)), skip="__proto__")


def content_text(value: Any) -> bytes:
    """The text behind a manifest's `contentHash`, which rounds nothing."""
    return _text(value, _code_units, _js_number)


def tidy_text(value: Any) -> bytes:
    """JSON with every number as state would hold it."""
    return _text(value, _code_units, lambda number: _js_number(tidy(number)))


def tidy(number: Number) -> Number:
    """The nearest number that state can hold: six decimals at most, in range, and an int when it is whole."""
    if type(number) is int and -MAX_NUMBER <= number <= MAX_NUMBER:
        return number
    rounded = _quantize(max(-MAX_NUMBER, min(MAX_NUMBER, number)), 2)
    # Hosts round their mirror again before hashing, which can move a fraction as large as this.
    if abs(rounded) >= 2**31:
        return round(rounded)
    return int(rounded) if rounded.is_integer() else rounded


def check_hashable(value: Any, path: str = "$", *, allow_proto: bool = False) -> None:
    """Raise `Unhashable` for the first part of `value` that digest 2 refuses, or that `hash` would lose."""
    if isinstance(value, str):
        if "\0" in value:
            raise Unhashable("NUL_CHARACTER", path, "holds the character U+0000.")
        if not value.isascii() and _SURROGATE.search(value):
            raise Unhashable("LONE_SURROGATE", path, "holds half of a surrogate pair.")
    elif isinstance(value, (int, float)):
        if isinstance(value, float) and not math.isfinite(value):
            raise Unhashable("NON_FINITE_NUMBER", path, "is not a finite number.")
        if abs(value) > (2**53 - 1) / 1e6:
            raise Unhashable("UNSAFE_SCALED_INTEGER", path, f"is beyond ±{MAX_NUMBER:,}.")
    elif isinstance(value, Mapping):
        for key, member in value.items():
            check_key(key, path, allow_proto=allow_proto)
            check_hashable(member, f"{path}.{key}", allow_proto=allow_proto)
    elif isinstance(value, (list, tuple)):
        for position, member in enumerate(value):
            check_hashable(member, f"{path}[{position}]", allow_proto=allow_proto)
    elif value is not None:
        raise Unhashable("UNSUPPORTED_VALUE_TYPE", path, f"is a {type(value).__name__}, which JSON cannot hold.")


def check_key(key: object, path: str = "$", *, allow_proto: bool = False) -> None:
    if not isinstance(key, str):
        raise Unhashable("UNSUPPORTED_VALUE_TYPE", path, f"has the key {key!r}, which is not a string.")
    if not key.isascii():
        raise Unhashable("NON_ASCII_KEY", path, f"has the key {key!r}; keys and ids must be ASCII.")
    if "\0" in key:
        raise Unhashable("NUL_CHARACTER", path, "has a key that holds the character U+0000.")
    if key == "__proto__" and not allow_proto:
        raise Unhashable("RESERVED_KEY", path, "has the key '__proto__', which JavaScript hosts cannot hold.")


def is_index_key(key: str) -> bool:
    """Whether JavaScript would move this key to the front of an object."""
    return key.isdigit() and _INDEX_KEY.fullmatch(key) is not None and int(key) <= 4_294_967_294


def index_keys_first(key: str) -> tuple[int, bytes]:
    return (int(key), b"") if is_index_key(key) else (2**32, _code_units(key))


def _code_units(key: str) -> bytes:
    return key.encode("utf-16-be", "surrogatepass")


def _millionths(number: Number, version: DigestVersion) -> int:
    """Ties go up in version 1 and away from zero in version 2. Python's `round` does neither."""
    if version == 2 and number < 0:
        return -_millionths(-number, 2)
    scaled = number * 1e6
    floor = math.floor(scaled)
    return floor + (scaled - floor >= 0.5)


def _quantize(number: Number, version: DigestVersion) -> float:
    double = float(number)
    return double if double.is_integer() or not math.isfinite(double) else _millionths(double, version) / 1e6


def _js_number(number: Number) -> str:
    double = float(number)
    if not math.isfinite(double):
        return "null"
    if double.is_integer() and abs(double) < 2**53:
        return str(int(double))
    return format(Decimal(repr(double)).normalize(), "f" if 1e-6 <= abs(double) < 1e21 else "e")


def _text(value: Any, order: Callable[[str], Any], number: Callable[[Number], str], skip: str | None = None) -> bytes:
    string = json.JSONEncoder(ensure_ascii=False).encode

    def spell(part: Any) -> str:
        if isinstance(part, (str, bool)) or part is None:
            return string(part)
        if isinstance(part, (int, float)):
            return number(part)
        if isinstance(part, (list, tuple)):
            return f"[{','.join([spell(member) for member in part])}]"
        members = [f"{string(key)}:{spell(part[key])}" for key in sorted(part, key=order) if key != skip]
        return f"{{{','.join(members)}}}"

    return spell(value).encode(errors="backslashreplace")
