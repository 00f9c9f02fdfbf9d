"""What all reports share, and the faults that a game can show."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypeVar, dataclass_transform

import msgspec
from msgspec.structs import replace

from ai_rpg_engine.match import MatchRecord, Move, Refused, explain

Kind: TypeAlias = Literal[
    "errors", "rejected", "accepted", "stuckAt", "endless", "invariants", "views", "diverged", "leaks"
]
Severity: TypeAlias = Literal["error", "warn", "info"]
TITLES: Mapping[Kind, str] = {
    "errors": "Errors",
    "rejected": "Listed actions that are refused",
    "accepted": "Unlisted actions that are accepted",
    "stuckAt": "Dead ends",
    "endless": "Endless games",
    "invariants": "Broken invariants",
    "views": "Faulty views",
    "diverged": "Games that do not play the same twice",
    "leaks": "What the audit found",
}
FORMAT = 1
P = TypeVar("P", bound="Part")
_MOST_KEPT, _MOST_SHOWN, _LONGEST_LINE = 15, 6, 400


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Part(msgspec.Struct, frozen=True, rename="camel"):
    """A piece of a report. Unlike a record of state, it writes every field, so that a reader can count on each."""


class Report(Part):
    ok: bool

    def summary(self, locale: str = "en") -> str:
        """A few lines for a person. Refusals are worded in `locale`."""
        raise NotImplementedError

    def to_json(self) -> str:
        """Without the `records`, which are long."""
        return json.dumps({"format": FORMAT, **_plain(self)}, indent=2)


def _plain(value: Any) -> Any:
    if isinstance(value, Part):
        fields = msgspec.structs.fields(value)
        return {field.encode_name: _plain(getattr(value, field.name)) for field in fields if field.name != "records"}
    return [_plain(member) for member in value] if isinstance(value, tuple) else msgspec.to_builtins(value)


class _Heading(msgspec.Struct):
    format: int


def read_json(text: str | bytes, shape: type[P]) -> P:
    try:
        if (written := msgspec.json.decode(text, type=_Heading).format) != FORMAT:
            raise ValueError(f"It has format {written}, and this version reads format {FORMAT}")
        return msgspec.json.decode(text, type=shape)
    except RecursionError:
        raise ValueError("It is nested too deeply") from None


class Remark(Part):
    code: str
    severity: Severity
    message: str

    def __str__(self) -> str:
        return f"{self.severity}: {self.message} [{self.code}]"


class Fault(Part):
    """Where it first showed. A run of one game with this `seed` and these `bots`, one a seat, shows it again."""

    kind: Kind
    error: str
    game: int
    seed: int
    bots: tuple[str, ...]
    move: int
    """How many moves had been made."""
    player: str | None = None
    action: Move | None = None
    """The move that was being tried."""
    refusal: Mapping[str, Any] | None = None
    """Its `code` and `details`."""
    count: int = 1
    """In how many games it showed."""

    def words(self, locale: str = "en") -> str:
        words = self.error
        if self.action:
            words = f"{self.player} {describe_move(self.action)}: {words}"
        if refusal := self.refusal:
            words += f" {explain(Refused(refusal['code'], **refusal['details']), locale)} [{refusal['code']}]"
        return words

    def describe(self, locale: str = "en") -> str:
        others = f" and {self.count - 1:,} more" if self.count > 1 else ""
        return f"game {self.game}{others}, move {self.move}: {self.words(locale)}"[:_LONGEST_LINE]


class Faults:
    """The first few different faults of each kind, with the records of their games."""

    def __init__(self) -> None:
        self._kept: dict[Kind, dict[object, Fault]] = {kind: {} for kind in TITLES}
        self.records: dict[int, MatchRecord] = {}

    def add(self, faults: Iterable[Fault], record: MatchRecord | None) -> None:
        for fault in faults:
            kept, key = self._kept[fault.kind], likeness(fault)
            if first := kept.get(key):
                kept[key] = replace(first, count=first.count + 1)
            elif len(kept) < _MOST_KEPT:
                kept[key] = fault
                if record:
                    self.records[fault.game] = record

    def of(self, *kinds: Kind) -> tuple[Fault, ...]:
        return tuple(fault for kind in kinds or TITLES for fault in self._kept[kind].values())


def likeness(fault: Fault) -> object:
    return fault.kind, fault.error, fault.action and fault.action.name, fault.refusal and fault.refusal["code"]


def fault_lines(faults: Sequence[Fault], locale: str) -> list[str]:
    lines = []
    for kind, title in TITLES.items():
        if found := [f"  {fault.describe(locale)}" for fault in faults if fault.kind == kind]:
            lines += [f"{title}:", *found[:_MOST_SHOWN]]
    return lines


def describe_move(move: Move) -> str:
    return f"{move.name} {json.dumps(move.args, ensure_ascii=False)}" if move.args else move.name


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some_of(names: Sequence[str], most: int = 12) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def joined(lines: Iterable[str]) -> str:
    """A game chose some of these words, and they end up in terminals."""
    return "\n".join("".join(letter if letter.isprintable() else " " for letter in line) for line in lines)


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
