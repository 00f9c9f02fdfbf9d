"""Finds the file and line behind a path in a loaded world, such as `zones(ford).exits[0].condition.of[1]`."""

from __future__ import annotations

import re
from typing import Any

from ..content.documents import At, Document
from ..content.findings import line_of, path_of
from ..content.intake import Problem
from ..content.manuscript import Manuscript
from ..content.schema.grammar import JOINERS
from ..content.survey import id_text
from .dead_ends import Remark

_STEP = re.compile(r"\[(?P<position>\d+)\](?P<label>\(.*?\)(?=[.\[]|$))?|\((?P<id>.*?)\)(?=[.\[]|$)|(?P<key>[^.\[(]+)")


class Lines:
    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript
        self._lines: dict[Document, dict[At, int]] = {}
        self._positions: dict[At, dict[str | None, int]] = {}

    def problem(self, remark: Remark, at: At | None = None) -> Problem:
        at = self._follow(remark.path) if at is None else at
        document, within = self._manuscript.origin(at)
        if not at:
            return Problem(remark.code, document.file, remark.path, remark.message, remark.hint)
        if document not in self._lines:
            self._lines[document] = dict(document.places())
        path, line = path_of(document.data, within), line_of(within, self._lines[document])
        return Problem(remark.code, document.file, path, remark.message, remark.hint, line)

    def _follow(self, path: str) -> At:
        """As far as the author wrote it. A short form leaves steps out, and those are passed over."""
        data: Any = self._manuscript.data
        at: At = ()
        for found in _STEP.finditer(path.removeprefix("pack.")):
            if (step := self._step(found, data, at)) is not None:
                data, at = data[step], (*at, step)
            elif not (found["key"] in ("of", "params") or found["position"] == "0"):
                break
        return at

    def _step(self, found: re.Match[str], data: Any, at: At) -> str | int | None:
        if isinstance(data, dict):
            name = found["key"] or found["id"]
            if name in ("of", "params") and "type" not in data:
                return next((key for key in data if (key in JOINERS) == (name == "of") and key != "when"), None)
            return name if name in data else None
        if not isinstance(data, list) or found["key"]:
            return None
        if found["id"]:
            if at not in self._positions:
                self._positions[at] = {id_text(r.get("id")): n for n, r in enumerate(data) if isinstance(r, dict)}
            return self._positions[at].get(found["id"])
        written = range(len(data))
        # A loaded world's placements are only those on the floor.
        on_floor = at == ("itemPlacements",) and not found["label"]
        positions = [n for n in written if not data[n].get("entityId")] if on_floor else written
        return positions[position] if (position := int(found["position"])) < len(positions) else None
