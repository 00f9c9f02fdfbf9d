"""YAML as authors mean it: only what JSON would call a number, true, false or null is anything but text.

Values are built straight from libyaml's events, because its own composer has no limit on nesting or aliases, and
lets a repeated key pass.
"""

from __future__ import annotations

import re
from typing import Any

import yaml

from .documents import MAX_DEPTH, TOO_DEEP, At, Unreadable, decode
from .syntax import QUOTE_IT, line_at, yaml_hint

MAX_ALIASED = 500_000
_WORDS = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("null", "Null", "NULL", "~", ""), None),
    **{word: float(word.replace(".", "")) for word in (".nan", ".NaN", ".inf", "-.inf")},
}
_NUMBER = re.compile(r"[-+]?(?:(?P<whole>0|[1-9][0-9]{0,99})|[0-9]*\.[0-9]+(?:[eE][-+]?[0-9]+)?)")
# Prose is kept as it was typed, even `True` or `1.50`. Not so in the mappings whose keys are the author's own.
_PROSE = ("text", "name", "description")
_FREE_KEYED = ("globals", "custom", "knowledge", "relations")
_UNFINISHED = {
    "while scanning a quoted scalar": "Close the quote that opens on this line.",
    "while scanning a simple key": "Write a key, a colon, a space and a value. Text that runs on must be indented.",
    "while parsing a flow sequence": "Close the [ that opens on this line, and put commas between its members.",
    "while parsing a flow mapping": "Close the { that opens on this line, and put commas between its members.",
}


class YamlReader:
    def __init__(self, text: bytes, places: list[tuple[At, int]] | None = None) -> None:
        self.repeats_a_key = False
        self.bare_keys: list[At] = []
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
            raise self._not_yaml(error) from None
        except yaml.reader.ReaderError as error:
            message, line = f"This is not UTF-8 text: {error.reason}.", self._text.count(b"\n", 0, error.position) + 1
            raise Unreadable("file.encoding", message, "Save the file as UTF-8.", line) from None
        return documents[0] if documents and documents[0] is not None else {}

    def _not_yaml(self, error: Any) -> Unreadable:
        """The parser stops where it can go no further, which may be long after the slip."""
        unfinished = _UNFINISHED.get(error.context)
        line, text = (error.context_mark if unfinished else error.problem_mark).line + 1, decode(self._text)
        suspects = ((number, yaml_hint(line_at(text, number))) for number in (line, line - 1))
        line, hint = next((found for found in suspects if found[1]), (line, None))
        return Unreadable("file.syntax", f"This is not YAML: {error.problem}.", hint or unfinished or QUOTE_IT, line)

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
            value = _plain(event.value, at) if event.implicit[0] else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._list(at, [])
        else:
            value = self._mapping(at, event.flow_style)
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

    def _list(self, at: At, members: list[Any]) -> list[Any]:
        while not isinstance(event := self._next(), yaml.SequenceEndEvent):
            members.append(self._value(event, self._note((*at, len(members)), event)))
        return members

    def _mapping(self, at: At, in_braces: bool) -> dict[str, Any]:
        members: dict[str, Any] = {}
        while not isinstance(key := self._next(), yaml.MappingEndEvent):
            if not isinstance(key, yaml.ScalarEvent):
                raise _fault(key, "A key must be a plain name.", QUOTE_IT)
            name, event, within = key.value, self._next(), self._note((*at, key.value), key)
            if in_braces and getattr(event, "value", None) == "" and event.implicit[0]:
                self.bare_keys.append(within)
            if name in members:
                self.repeats_a_key = True
                # The repeat is a fault, but all that either list defines should not be called missing as well.
                if isinstance(members[name], list) and isinstance(event, yaml.SequenceStartEvent):
                    members[name] = self._list(within, list(members[name]))
                    continue
            members[name] = self._value(event, within)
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


def _plain(text: str, at: At) -> Any:
    number = _NUMBER.fullmatch(text)
    value = (int(text) if number["whole"] else float(text)) if number else _WORDS.get(text, text)
    if value is not text and value is not None and len(at) > 1 and at[-1] in _PROSE and at[-2] not in _FREE_KEYED:
        return text
    return value


def _fault(event: Any, message: str, hint: str) -> Unreadable:
    return Unreadable("file.syntax", message, hint, event.start_mark.line + 1)
