"""One file's bytes as plain data, and the line that each part of it stands on."""

from __future__ import annotations

import json
import re
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from .intake import Problem
from .syntax import json_hint, line_at

At: TypeAlias = tuple[str | int, ...]
"""The keys and positions that lead to a value."""

MAX_BYTES = 64 * 2**20
MAX_DEPTH = 64
YAML_SUFFIXES = (".yaml", ".yml")
TOO_DEEP = ("file.too_deep", f"Values are nested more than {MAX_DEPTH} deep.", "Flatten them.")
TOO_BIG = ("file.too_big", f"A world's files may hold {MAX_BYTES >> 20} MB at most.", "Check that this is a world.")


class Unreadable(Exception):
    """A fault after which nothing more can be learnt from a file."""

    def __init__(self, code: str, message: str, hint: str, line: int | None = None) -> None:
        self.code, self.message, self.hint, self.line = code, message, hint, line

    def problem(self, file: object) -> Problem:
        return Problem(self.code, str(file), "", self.message, self.hint, self.line)


@dataclass(frozen=True, eq=False)
class Document:
    data: Any
    file: str = ""
    text: bytes = b""
    repeats_a_key: bool = False
    bare_keys: tuple[At, ...] = ()
    """Keys with no value inside braces, which is how YAML reads the second half of `{text: Well, then.}`."""

    def decoded(self) -> str:
        return decode(self.text)

    def places(self) -> list[tuple[At, int]]:
        """Each value's line, in the file's order. This reads the text again, so it is only for reporting faults."""
        if not self.text:
            return []
        if not self.file.lower().endswith(YAML_SUFFIXES):
            return list(_json_places(self.text))
        from .yaml_reader import YamlReader

        places: list[tuple[At, int]] = []
        YamlReader(self.text, places).read()
        return places


def decode(text: bytes) -> str:
    """For looking into text that a parser has had its say on."""
    return text.decode(json.detect_encoding(text), "replace")


def read_document(path: Path) -> Document:
    """Read YAML if the name says so, and otherwise JSON. Raises `Unreadable`."""
    text = _read_bytes(path)
    if path.suffix.lower() in YAML_SUFFIXES:
        from .yaml_reader import YamlReader

        reader = YamlReader(text)
        document = Document(reader.read(), str(path), text, reader.repeats_a_key, tuple(reader.bare_keys))
    else:
        document = _read_json(text, str(path))
    if not isinstance(document.data, dict):
        raise Unreadable("file.not_a_mapping", "This file must hold keys with values.", "See docs/loading.md.", 1)
    return document


def _read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        # Opening a pipe can wait for ever, and a device may never end.
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable("file.not_a_file", "This is not an ordinary file.", "Give a JSON or YAML file.")
        if status.st_size > MAX_BYTES:
            raise Unreadable(*TOO_BIG)
        return path.read_bytes()
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise Unreadable("file.unreadable", f"This cannot be read: {cause}.", "Check the path.") from None


def _read_json(text: bytes, file: str) -> Document:
    repeats_a_key = False

    def gather(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal repeats_a_key
        members = dict(pairs)
        if len(members) < len(pairs):
            repeats_a_key = True
        return members

    try:
        return Document(json.loads(text, object_pairs_hook=gather), file, text, repeats_a_key)
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise Unreadable("file.empty", "This file is empty.", "Write a world in it, or remove it.", 1) from None
        message = f"This is not JSON: {error.msg.removesuffix(' at')} at column {error.colno}."
        raise Unreadable("file.syntax", message, json_hint(line_at(error.doc, error.lineno)), error.lineno) from None
    except UnicodeDecodeError as error:
        line = text.count(b"\n", 0, error.start) + 1
        raise Unreadable("file.encoding", "This is not UTF-8 text.", "Save the file as UTF-8.", line) from None
    except RecursionError:
        raise Unreadable(*TOO_DEEP) from None
    except ValueError:
        raise Unreadable("file.syntax", "A number has thousands of digits.", "Shorten it.") from None


def _json_places(text: bytes) -> Iterator[tuple[At, int]]:
    """`json` keeps no positions, so this follows the tokens of a text that it has already accepted."""
    trail: list[str | int] = []
    line, previous = 1, ""
    for token in re.findall(r'"(?:[^"\\]++|\\.)*+"|[][{},\n]|[^][{},:"\s]+', decode(text)):
        if token == "\n":
            line += 1
            continue
        if token in ("]", "}"):
            trail.pop()
        elif previous in ("[", "{", ","):
            trail[-1] = trail[-1] + 1 if isinstance(trail[-1], int) else json.loads(token)
            yield tuple(trail), line
        if token in ("[", "{"):
            trail.append(-1 if token == "[" else "")
        previous = token
