"""Gathers faults and notes while a pack is read, and words their places."""

from __future__ import annotations

import difflib
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

from .documents import At, Document
from .intake import Advisory, Dropped, DropReason, Note, Problem, Stage, WorldError
from .manuscript import Manuscript

MAX_FAULTS = 500
NOTES_OF_A_KIND = 8
# Finding a close name costs a comparison with every known one.
_COMPARISONS = 50_000

_NEIGHBOURS = 40
# What newcomers write for each of these, though it is not spelt much like it.
_OTHER_WORDS = {
    "zones": "rooms places locations areas",
    "entities": "people npcs characters enemies monsters creatures",
    "playerTemplate": "player hero",
    "zoneId": "location room place",
    "targetZoneId": "to zone",
    "entryGate": "gate lock locked door",
    "baseStats": "stats vigor instinct will",
    "baseResources": "resources hp stamina",
    "hp": "health life hitpoints",
    "vigor": "strength might attack damage",
    "entryNodeId": "start entry",
    "nextNodeId": "next goto",
    "nextStage": "next",
    "choices": "options replies answers",
    "condition": "if when requires",
    "when": "if condition conditions",
    "victory": "win won",
    "defeat": "lose loss lost",
    "grant-item": "give give-item add-item",
    "defeated": "killed dead",
    "quest-completed": "quest-done quest-finished",
    "currency": "pay coin coins gold money",
    "has-currency": "has-coin has-coins has-gold has-money",
    "recruit": "join join-party add-companion",
    "value": "price cost worth",
    "statModifiers": "damage attack bonus",
}


def closest(name: str, known: Collection[str], cutoff: float = 0.6) -> str | None:
    for meant, words in _OTHER_WORDS.items() if cutoff <= 0.6 else ():
        if meant in known and name.lower() in words.split():
            return meant
    by_case = {other.lower(): other for other in known}
    word, likely = name.lower()[:200], list(by_case)
    if len(likely) > 4 * _NEIGHBOURS:
        # Comparing is slow, and a slip leaves either the start or the end of a word as it was.
        backwards = _neighbours(word[::-1], [other[::-1] for other in likely])
        likely = [*_neighbours(word, likely), *(other[::-1] for other in backwards)]
    close = difflib.get_close_matches(word, likely, n=1, cutoff=cutoff)
    return by_case[close[0]] if close else None


def _neighbours(word: str, words: list[str]) -> list[str]:
    words = sorted(words)
    at = bisect_left(words, word)
    return words[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]


def some(names: Collection[str]) -> str:
    """A list short enough for a sentence."""
    more = len(names) - NOTES_OF_A_KIND
    return ", ".join(list(names)[:NOTES_OF_A_KIND]) + (f" and {more:,} more" if more > 0 else "")


def path_of(data: Any, at: At) -> str:
    """A place as `zones[2](ford).name`."""
    path = ""
    for step in at:
        if isinstance(step, int):
            data = data[step] if isinstance(data, (list, tuple)) and step < len(data) else None
            name = isinstance(data, dict) and (data.get("id") or data.get("itemId") or data.get("entityId"))
            path += f"[{step}]({_shown(name)})" if name and isinstance(name, str) else f"[{step}]"
        else:
            data = data.get(step) if isinstance(data, dict) else None
            path += f".{_shown(step)}"
    return path.removeprefix(".")


def _shown(name: str) -> str:
    return name[:80] if name.isprintable() else ascii(name[:80])[1:-1]


class Findings:
    def __init__(self, manuscript: Manuscript) -> None:
        self.manuscript = manuscript
        self._faults: dict[tuple[Document, At], tuple[str, str, str]] = {}
        self._notes: list[Note] = []
        self._kinds: Counter[tuple[str, DropReason | None, str]] = Counter()
        self._comparisons = 0
        for at, document in manuscript.clashes:
            message = f"{manuscript.origin(at)[0].file} already gives this."
            self._faults[document, at] = "pack.duplicate_key", message, "Keep one of the two."
        hint = "Inside { }, put a space after each colon, and quotes around text that holds a comma."
        for document in manuscript.documents:
            for at in document.bare_keys:
                self._faults[document, at] = "file.syntax", "This is read as a key, and it has no value.", hint

    def fault(self, at: At, code: str, message: str, hint: str) -> None:
        """Only the first fault at a place is kept: any other follows from it."""
        self._faults.setdefault(self.manuscript.origin(at), (code, message, hint))

    def suggest(self, name: str, known: Collection[str], cutoff: float = 0.6) -> str:
        """A did-you-mean, or nothing."""
        if self._comparisons > _COMPARISONS:
            return ""
        self._comparisons += len(known)
        close = closest(name, known, cutoff)
        return f"Did you mean {close!r}?" if close else ""

    def advise(self, at: At, message: str) -> None:
        if self._has_room(at, None, "repaired or guessed"):
            self._notes.append(Advisory(self._note_path(at), message))

    def drop(self, at: At, reason: DropReason, detail: str) -> None:
        if self._has_room(at, reason, "without effect"):
            self._notes.append(Dropped(self._note_path(at), reason, detail))

    def notes(self) -> list[Note]:
        notes = list(self._notes)
        for (path, reason, outcome), count in self._kinds.items():
            if count > NOTES_OF_A_KIND:
                text = f"{count - NOTES_OF_A_KIND:,} more of these are {outcome} in the same way."
                notes.append(Dropped(path, reason, text) if reason else Advisory(path, text))
        return notes

    def refuse_if_faulty(self, stage: Stage = "content") -> None:
        problems: list[Problem] = []
        faulty = {document for document, _ in self._faults}
        faults = list(self._faults.items())
        for document in self.manuscript.documents:
            if document.repeats_a_key or document in faulty:
                problems += _problems(document, {at: said for (where, at), said in faults if where is document})
        if len(problems) > MAX_FAULTS:
            message = f"There are {len(problems) - MAX_FAULTS:,} more faults."
            problems[MAX_FAULTS:] = [Problem("pack.more_faults", "", "", message, "Mend these, and load it again.")]
        if problems:
            raise WorldError(stage, problems)

    def _has_room(self, at: At, reason: DropReason | None, outcome: str) -> bool:
        names = [_shown(step) for step in at if isinstance(step, str)]
        kind = f"{names[0]}[*].{names[-1]}" if len(names) > 1 else f"pack.{names[0]}", reason, outcome
        self._kinds[kind] += 1
        return self._kinds[kind] <= NOTES_OF_A_KIND

    def _note_path(self, at: At) -> str:
        path = path_of(self.manuscript.data, at)
        return path if len(at) > 1 and isinstance(at[1], int) else f"pack.{path}"


def line_of(at: At, lines: Mapping[At, int]) -> int | None:
    """What is missing has no line of its own, so it takes that of the record it is missing from."""
    return next((lines[at[:end]] for end in range(len(at), 0, -1) if at[:end] in lines), 1 if lines else None)


def _problems(document: Document, faults: dict[At, tuple[str, str, str]]) -> list[Problem]:
    lines: dict[At, int] = {}
    problems = []
    repeated: At | None = None
    for at, line in document.places():
        if at in lines and at[: len(repeated or ())] != repeated:
            repeated, message = at, f"This key is already given on line {lines[at]}."
            path, hint = path_of(document.data, at), "Keep one of the two."
            if len(at) == 1:
                hint = "Write it once, with all that belongs to it beneath."
            elif at[-1] == "id":
                hint = "If a new record begins here, put '- ' before it."
            problems.append(Problem("pack.duplicate_key", document.file, path, message, hint, line))
        lines[at] = line
    for at, (code, message, hint) in faults.items():
        problems.append(Problem(code, document.file, path_of(document.data, at), message, hint, line_of(at, lines)))
    return sorted(problems, key=lambda problem: problem.line or 0)
