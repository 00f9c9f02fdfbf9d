"""Frames: `Content-Length: N`, an empty line, then N bytes. Bytes go in and bodies come out; there is no I/O here."""

import re

MAX_BODY = 16 * 2**20
MAX_HEADER = 8192
_END = b"\r\n\r\n"
_find_length = re.compile(rb"content-length:\s*0*(\d+)", re.IGNORECASE).search


class FramingError(ValueError):
    """The stream cannot be followed any further."""

    def __init__(self, fault: str, detail: str) -> None:
        super().__init__(fault, detail)
        self.fault, self.detail = fault, detail

    def __str__(self) -> str:
        return f"framing error: {self.fault}: {self.detail}"


def frame(*bodies: bytes) -> bytes:
    return b"".join([b"Content-Length: %d\r\n\r\n%b" % (len(body), body) for body in bodies])


class FrameReader:
    """`feed` it whatever arrives, then call `read` until that gives None. The cost is linear in the bytes."""

    def __init__(self) -> None:
        self._buffer = bytearray()
        self._searched = 0
        self._framed = False
        self._length: int | None = None

    @property
    def pending(self) -> bool:
        """Whether anything that was fed has yet to be read."""
        return bool(self._buffer) or self._length is not None

    def feed(self, data: bytes | memoryview) -> None:
        self._buffer += data

    def read(self) -> bytes | None:
        """The next whole body, if there is one. Raises `FramingError`."""
        if self._length is None:
            self._length = self._read_header()
        buffer, length = self._buffer, self._length
        if length is None or len(buffer) < length:
            return None
        body = bytes(buffer[:length])
        del buffer[:length]
        self._length = None
        return body

    def _read_header(self) -> int | None:
        buffer = self._buffer
        # Any binary length that fits a frame has a zero among its four bytes, and no header has.
        if buffer.find(0, 0, 4) >= 0:
            raise FramingError(
                "malformed-header",
                "A binary length came before the text. In Godot, send with put_data, not put_utf8_string.",
            )
        # Later on, a brace may be the tail of a miscounted body, which is skipped.
        if not self._framed and buffer.startswith(b"{"):
            raise FramingError("malformed-header", "JSON came with no header. Begin with Content-Length: N.")
        end = buffer.find(_END, self._searched, MAX_HEADER)
        if end < 0:
            if len(buffer) >= MAX_HEADER:
                raise FramingError("oversize", f"No empty line ended the header within {MAX_HEADER} bytes.")
            self._searched = max(0, len(buffer) - len(_END) + 1)
            return None
        # Any web page can post to a local port, and its request has a Content-Length too.
        if buffer.find(b" HTTP/", 0, end) >= 0:
            raise FramingError("http", "This port does not speak HTTP. Send Content-Length frames over plain TCP.")
        if (found := _find_length(buffer, 0, end)) is None:
            raise FramingError("malformed-header", "A frame begins with Content-Length: N, its body's size in bytes.")
        if (length := int(found[1][:12])) > MAX_BODY:
            raise FramingError("bad-length", f"A body has at most {MAX_BODY} bytes.")
        del buffer[: end + len(_END)]
        self._searched, self._framed = 0, True
        return length
