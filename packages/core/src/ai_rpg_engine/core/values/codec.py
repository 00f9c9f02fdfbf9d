"""Records to hashed text and back, at the speed of msgspec.

msgspec's sorted JSON already is the text of `hash`, except for fractions and for keys made of digits. A glance at the
bytes tells when one of those may be present, and only then does the plain speller in `digest` take over.
"""

from __future__ import annotations

from enum import IntEnum
from functools import cache
from typing import Any

import msgspec

from .digest import canonical_text, check_hashable, hash_text, tidy_text
from .frozen import freeze

_encode = msgspec.json.Encoder(order="sorted").encode
_decode = msgspec.json.Decoder().decode
# Every digit becomes 0, and whatever can follow a digit in a fraction becomes a point.
_SHAPE = bytes.maketrans(b"123456789eE", b"000000000..")


class Spelling(IntEnum):
    """Which digest's text is wanted. The wire carries the text of `hash`."""

    HASH = 0
    CANONICAL_1 = 1
    CANONICAL_2 = 2


def spell(value: Any) -> tuple[bytes, bytes]:
    """The texts of `hash` and of canonical digest 1. They are one object when they are equal, as is usual."""
    text = _encode(value)
    shape = text.translate(_SHAPE)
    # `find` takes a third of the time of `in`, which first tries to read its operand as a number.
    if shape.find(b"0.") < 0 and shape.find(b'0":') < 0:
        return text, text
    plain = _decode(text)
    text, canonical = hash_text(plain, 2), canonical_text(plain, 1)
    return text, text if canonical == text else canonical


def scale(text: bytes) -> bytes:
    """The text of canonical digest 2, from that of `hash`."""
    return canonical_text(_decode(text), 2)


def revive(text: bytes, kind: Any) -> Any:
    """Decode text that nobody vouches for into an immutable, hashable value of the given type."""
    shape = text.translate(_SHAPE)
    odd = max(shape.find(b"0."), shape.find(b"0000000000"), text.find(b"\\u"), text.find(b"__proto__")) >= 0
    if odd or not text.isascii():
        plain = _decode(text)
        check_hashable(plain)
        text = tidy_text(plain)
    return freeze(_decoder(kind).decode(text))


def checked(value: Any, kind: Any) -> Any:
    """`value` exactly as a save would bring it back, or an error if a save could not."""
    return revive(_encode(value), kind)


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)
