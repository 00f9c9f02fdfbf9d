"""What loading a pack has to tell its author: faults that refuse it, and notes that do not."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, TypeAlias

from ..values.frozen import Record

DropReason: TypeAlias = Literal[
    "no-runtime-field", "needs-module-vocabulary", "inert-without-pack-code", "session-scoped", "evaluated-not-mapped"
]


class Dropped(Record):
    """Content that has no effect in play."""

    path: str
    reason: DropReason
    detail: str


class Advisory(Record):
    """A repair or a guess."""

    path: str
    message: str


class Caution(Record):
    """A guess that a host may choose to treat as a fault."""

    code: str
    path: str
    message: str


Note: TypeAlias = Dropped | Advisory | Caution


class Intake(Record):
    dropped: tuple[Dropped, ...]
    advisories: tuple[Advisory, ...]
    warnings: tuple[Caution, ...] = ()

    def plus(self, notes: Iterable[Note]) -> Intake:
        every = dict.fromkeys((*self.dropped, *self.advisories, *self.warnings, *notes))
        return Intake(
            tuple(note for note in every if isinstance(note, Dropped)),
            tuple(note for note in every if isinstance(note, Advisory)),
            tuple(note for note in every if isinstance(note, Caution)),
        )


NO_NOTES = Intake((), ())


class Problem(Record):
    """One fault in a file: where it is, what is wrong, and what to do next."""

    code: str
    file: str
    path: str
    message: str
    hint: str = ""
    line: int | None = None

    def __str__(self) -> str:
        place = ": ".join(filter(None, [f"{self.file}:{self.line}" if self.line else self.file, self.path]))
        said = f"{place}: {self.message} [{self.code}]".removeprefix(": ")
        return f"{said}\n  {self.hint}" if self.hint else said


Stage: TypeAlias = Literal["world", "content", "manifest", "gate"]


class WorldError(ValueError):
    """A world that cannot be loaded. `stage` says how far loading got."""

    def __init__(self, stage: Stage, problems: Iterable[Problem]) -> None:
        self.stage, self.problems = stage, tuple(problems)
        super().__init__(stage, self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))
