"""What the balance lab found, and how it reads."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Self

import msgspec

from ai_rpg_engine.match import MatchRecord

from .estimates import Estimate
from .reports import Fault, Part, Remark, Report, columns, counted, fault_lines, joined, read_json

_LABELS = {
    "winRate": "won",
    "finishedRate": "finished",
    "firstPlayerAdvantage": "first player's edge",
    "drawRate": "nobody won",
    "tieRate": "shared wins",
    "length.avgMoves": "moves, mean",
    "length.medianMoves": "moves, median",
    "length.p10Moves": "moves, shortest tenth",
    "length.p90Moves": "moves, longest tenth",
    "decisions.avgChoices": "choices a move",
    "decisions.forcedRate": "forced moves",
    "leadChanges": "lead changes a game",
    "comebackRate": "comebacks",
}
_MOST_ROWS = 12


class Length(Part):
    avg_moves: float
    median_moves: float | None
    p10_moves: float | None
    p90_moves: float | None
    histogram: Mapping[int, int]
    """How many finished games had each length."""


class Decisions(Part):
    avg_choices: float | None
    forced_rate: float | None


class TableSize(Part):
    games: int
    finished: int
    seat_win_rate: Mapping[int, float]
    avg_moves: float
    first_player_advantage: float | None
    intervals: Mapping[str, Estimate]


class Death(Part):
    zone: str
    cause: str
    count: int
    share: Estimate
    """Of all games, those in which a hero fell like this."""


class Use(Part):
    per_game: Estimate
    share: Estimate
    """Of all games, those in which a hero used it."""


class WorldFigures(Part):
    endings: Mapping[str, Estimate]
    builds: Mapping[str, Estimate]
    """The win rate of parties that had each pick, such as "archetype:gravewalker"."""
    deaths: tuple[Death, ...]
    abilities: Mapping[str, Use]
    items: Mapping[str, Use]

    def tables(self) -> dict[str, dict[str, Estimate]]:
        """Shares of games, under their headings."""
        return {
            "Endings": dict(self.endings),
            "Win rate by build": dict(self.builds),
            "Games in which a hero falls": {f"in {one.zone}, to {one.cause}": one.share for one in self.deaths},
            "Games in which an ability is used": {key: use.share for key, use in self.abilities.items()},
            "Games in which an item is used or worn": {key: use.share for key, use in self.items.items()},
        }


class BalanceReport(Report):
    name: str
    seed: int
    bots: tuple[str, ...]
    players: tuple[int, ...]
    games: int
    finished: int
    timed_out: bool
    errors: int
    cooperative: bool
    """Everyone wins or loses together, so there is a `winRate`, and seats are not compared."""
    win_rate: float | None
    length: Length
    seat_win_rate: Mapping[int, float]
    first_player_advantage: float | None
    first_player_advantage_se: float | None = msgspec.field(name="firstPlayerAdvantageSE")
    tie_rate: float | None
    draw_rate: float | None
    decisions: Decisions
    lead_changes: float | None
    comeback_rate: float | None
    strategies: Mapping[str, float] | None
    by_players: Mapping[int, TableSize]
    intervals: Mapping[str, Estimate]
    """Each figure above that has data, by its dotted name, with its 95% confidence interval."""
    world: WorldFigures | None
    warnings: tuple[Remark, ...]
    faults: tuple[Fault, ...]
    groups: Mapping[str, tuple[tuple[float, float], ...]]
    """Sums over fixed groups of games, from which `compare` pairs two runs."""
    records: Mapping[int, MatchRecord] = {}

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Raises `ValueError` for anything but what `to_json` wrote."""
        return read_json(text, cls)

    def heading(self) -> str:
        players = ", ".join(map(str, self.players)) + (" player" if self.players == (1,) else " players")
        return f"{counted(self.games, 'game')} from seed {self.seed}; {players}; bots: {', '.join(self.bots)}"

    def summary(self, locale: str = "en") -> str:
        lines = [f"{self.name}: {self.heading()}. Ranges are 95% confidence intervals."]
        lines += columns([(label_of(key), *cells(key, estimate)) for key, estimate in self.intervals.items()])
        for count, size in self.by_players.items() if len(self.by_players) > 1 else ():
            rows = [(label_of(key), *cells(key, estimate)) for key, estimate in size.intervals.items()]
            lines += [f"With {counted(count, 'player')}, {counted(size.games, 'game')}:", *columns(rows)]
        for title, shares in self.world.tables().items() if self.world else ():
            rows = [(key, *cells("winRate", share)) for key, share in shares.items()]
            if rows:
                shown = rows if title.endswith("build") else rows[:_MOST_ROWS]
                rest = [f"  and {len(rows) - len(shown):,} more"] if len(shown) < len(rows) else []
                lines += [f"{title}:", *columns(shown), *rest]
        return joined([*lines, *map(str, self.warnings), *fault_lines(self.faults, locale)])


def label_of(metric: str) -> str:
    kind, _, which = metric.partition(".")
    if kind == "seatWinRate" and which.isdecimal():
        return f"seat {int(which) + 1} wins"
    return f"{which} bot wins" if kind == "strategies" else _LABELS.get(metric, metric)


def is_share(metric: str) -> bool:
    return "Rate" in metric or metric.startswith(("strategies", "firstPlayer"))


def written(metric: str, value: float | None, sign: str = "") -> str:
    if value is None:
        return "?"
    return f"{value:{sign}.1%}" if is_share(metric) else f"{value:{sign},.2f}".rstrip("0").rstrip(".")


def cells(metric: str, estimate: Estimate) -> tuple[str, str]:
    """The figure, and its interval."""
    return written(metric, estimate.value), f"{written(metric, estimate.low)} to {written(metric, estimate.high)}"
