"""YAML as authors mean it: only what JSON would call a number, true, false or null is anything but text.

Values are built straight from libyaml's events, because its own composer has no limit on nesting or aliases, and
lets a repeated key pass.
"""

from __future__ import annotations

import re
from typing import Any

import yaml

from .documents import MAX_DEPTH, TOO_DEEP, At, Unreadable

MAX_ALIASED = 500_000
_WORDS = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("null", "Null", "NULL", "~", ""), None),
    **{word: float(word.replace(".", "")) for word in (".nan", ".NaN", ".inf", "-.inf")},
}
_NUMBER = re.compile(r"[-+]?(?:(?P<whole>0|[1-9][0-9]{0,99})|[0-9]*\.[0-9]+(?:[eE][-+]?[0-9]+)?)")
_QUOTE_IT = "Check the indentation, and put quotes around text that holds ': ' or starts with a sign such as * or [."


class YamlReader:
    def __init__(self, text: bytes, places: list[tuple[At, int]] | None = None) -> None:
        self.repeats_a_key = False
        self._text, self._places = text, places
        self._next: Any = yaml.CSafeLoader(text).get_event
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._size = self._aliased = 0

    def read(self) -> Any:
        try:
            documents = []
            while (event := self._next()) is not None:
                if isinstance(event, yaml.NodeEvent):
                    documents.append(self._value(event, ()))
                    if len(documents) > 1 and documents[-1] is not None:
                        raise _fault(event, "A second document starts here.", "Remove the '---', or use two files.")
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else None
            raise Unreadable("file.syntax", f"This is not YAML: {error.problem}.", _QUOTE_IT, line) from None
        except yaml.reader.ReaderError as error:
            message, line = f"This is not UTF-8 text: {error.reason}.", self._text.count(b"\n", 0, error.position) + 1
            raise Unreadable("file.encoding", message, "Save the file as UTF-8.", line) from None
        return documents[0] if documents and documents[0] is not None else {}

    def _value(self, event: Any, at: At) -> Any:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if len(at) > MAX_DEPTH:
            raise Unreadable(*TOO_DEEP, event.start_mark.line + 1)
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            raise _fault(event, f"The tag {event.tag!r} means nothing here.", "Quote text that starts with '!'.")
        before = self._size
        self._size += 1
        if isinstance(event, yaml.ScalarEvent):
            self._size += len(event.value) // 100
            value = _plain(event.value) if event.implicit[0] else event.value
        else:
            value = self._list(at) if isinstance(event, yaml.SequenceStartEvent) else self._mapping(at)
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - before
        return value

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            raise _fault(event, f"No finished value has the anchor &{event.anchor}.", "Quote text that starts with *.")
        value, size = self._anchors[event.anchor]
        self._size += size
        self._aliased += size
        if self._aliased > MAX_ALIASED:
            message = f"Aliases repeat more than {MAX_ALIASED:,} values."
            raise Unreadable("file.too_many_aliases", message, "Use fewer of them.", event.start_mark.line + 1)
        return value

    def _list(self, at: At) -> list[Any]:
        members: list[Any] = []
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            members.append(self._value(event, self._note((*at, len(members)), event)))
        return members

    def _mapping(self, at: At) -> dict[str, Any]:
        members: dict[str, Any] = {}
        while not isinstance(key := self._next(), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise _fault(key, "A key must be a plain name.", _QUOTE_IT)
            self.repeats_a_key |= key.value in members
            members[key.value] = self._value(self._next(), self._note((*at, key.value), key))
        merged: Any = members.get("<<")
        parents = merged if isinstance(merged, list) else [merged]
        if all(isinstance(parent, dict) for parent in parents):
            del members["<<"]
            for parent in parents:
                members = {**parent, **members}
        return members

    def _note(self, at: At, event: Any) -> At:
        if self._places is not None:
            self._places.append((at, event.start_mark.line + 1))
        return at


def _plain(text: str) -> Any:
    if number := _NUMBER.fullmatch(text):
        return int(text) if number["whole"] else float(text)
    return _WORDS.get(text, text)


def _fault(event: Any, message: str, hint: str) -> Unreadable:
    return Unreadable("file.syntax", message, hint, event.start_mark.line + 1)
