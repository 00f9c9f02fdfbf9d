"""`compare`: what changed between two balance reports, and whether luck could explain it."""

from __future__ import annotations

from .balance_report import BalanceReport, label_of, written
from .estimates import Estimate, difference, rounded
from .reports import Part, Report, columns, fault_lines, joined


class Change(Part):
    metric: str
    before: float | None
    after: float | None
    delta: float | None
    low: float | None
    high: float | None
    """The 95% confidence interval of `delta`."""

    @property
    def is_clear(self) -> bool:
        """The interval leaves out 0."""
        return self.low is not None and self.high is not None and not self.low <= 0 <= self.high

    def cells(self) -> tuple[str, ...]:
        before, after = (written(self.metric, value) for value in (self.before, self.after))
        delta, low, high = (written(self.metric, value, "+") for value in (self.delta, self.low, self.high))
        return label_of(self.metric), before, after, delta, f"{low} to {high}", "changed" if self.is_clear else ""


class Comparison(Report):
    paired: bool
    """Both runs dealt the same games, so their shared luck cancels and small changes show."""
    changes: tuple[Change, ...]
    before: BalanceReport
    after: BalanceReport

    def summary(self, locale: str = "en") -> str:
        pairing = "on paired seeds" if self.paired else "unpaired, as their seeds, tables or games differ"
        notes = [*map(str, self.after.warnings), *fault_lines(self.after.faults, locale)]
        rows = [("", "before", "after", "change", "95% interval", ""), *(change.cells() for change in self.changes)]
        return joined([f"{self.after.name}, before and after, {pairing}:", *columns(rows), *notes])


def compare(before: BalanceReport, after: BalanceReport) -> Comparison:
    paired = len({(one.seed, one.players, one.games, len(one.bots)) for one in (before, after)}) == 1
    return Comparison(after.ok, paired, changes(before, after), before, after)


def changes(before: BalanceReport, after: BalanceReport) -> tuple[Change, ...]:
    return tuple(_change(metric, before, after) for metric in {**before.intervals, **after.intervals})


def _change(metric: str, before: BalanceReport, after: BalanceReport) -> Change:
    old, new = before.intervals.get(metric), after.intervals.get(metric)
    if old is None or new is None:
        return Change(metric, old.value if old else None, new.value if new else None, None, None, None)
    if metric in before.groups and metric in after.groups:
        interval = difference(before.groups[metric], after.groups[metric])
    else:
        interval = _widest(old, new)
    return Change(metric, old.value, new.value, rounded(new.value - old.value), *(interval or (None, None)))


def _widest(old: Estimate, new: Estimate) -> tuple[float, float] | None:
    """A quantile is no sum, so it cannot be paired. This bound errs on the side of no change."""
    if old.low is None or old.high is None or new.low is None or new.high is None:
        return None
    return new.low - old.high, new.high - old.low
