"""Any report as one web page, with no script and nothing to fetch."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from html import escape

from . import plots
from .balance_report import BalanceReport, cells, label_of, written
from .comparison import Comparison
from .reports import Report, fault_lines
from .sweeps import Sweep

_MOST_ROWS = 60
_HEAD = """<!doctype html>
<html lang="en"><meta name="generator" content="ai-rpg-engine referee"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; --ink: #1c2128; --faint: #5d6672; --rule: #dde1e6; --mark: #1f63b5; --warn: #a14e00 }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e4e7eb; --faint: #9aa3af; --rule: #363c45; --mark: #74b0f7; --warn: #f2ae5c }
}
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); max-width: 880px; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0 } h2 { font-size: 1.1rem; margin: 2rem 0 .5rem } p { color: var(--faint); margin-top: .25rem }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; display: block; overflow-x: auto }
th, td { padding: .25rem 1.25rem .25rem 0; border-bottom: 1px solid var(--rule); text-align: left }
pre { white-space: pre-wrap } .warn b, .error b { color: var(--warn) } summary { cursor: pointer; margin-top: 1rem }
.trends { display: grid; grid-template-columns: repeat(auto-fill, minmax(260px, 1fr)); gap: .5rem }
svg { width: 100%; font-size: 13px } text { fill: var(--ink) } .faint { fill: var(--faint); font-size: 12px }
circle, rect { fill: var(--mark) } .grid { stroke: var(--rule) } polyline { fill: none; stroke: var(--mark) }
.range { stroke: var(--mark); stroke-width: 4; stroke-linecap: round; opacity: .35 }
</style>
"""
_INTERVALS = "Lines and ranges are 95% confidence intervals."


def html_report(report: Report, locale: str = "en") -> str:
    body: Iterable[str]
    if isinstance(report, BalanceReport):
        title, body = report.name, _balance(report, locale)
    elif isinstance(report, Sweep):
        title, body = report.points[0].report.name, _sweep(report, locale)
    elif isinstance(report, Comparison):
        title, body = report.after.name, _comparison(report, locale)
    else:
        verdict = "It passed." if report.ok else "It did not pass."
        title, body = getattr(report, "name", ""), [_tag("p", verdict), _tag("pre", report.summary(locale))]
    return "\n".join([_HEAD + _tag("title", title), _tag("h1", title), *body, "</html>\n"])


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["".join(_tag("th", cell) for cell in head), *("".join(_tag("td", cell) for cell in row) for row in rows)]
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def _balance(report: BalanceReport, locale: str) -> Iterator[str]:
    yield _tag("p", f"{report.heading()}. {_INTERVALS}")
    for one in report.warnings:
        yield f'<div class="{escape(one.severity)}">{_tag("b", one.severity)} {escape(one.message)}</div>'
    if report.faults:
        yield _tag("pre", "\n".join(fault_lines(report.faults, locale)))
    wins = ("winRate", "strategies", "seatWinRate", "drawRate")
    tables = {"Who wins": report.intervals}
    if len(report.by_players) > 1:
        tables |= {f"Who wins at a table of {count}": size.intervals for count, size in report.by_players.items()}
    plotted = {
        title: {label_of(key): one for key, one in found.items() if key.startswith(wins)}
        for title, found in tables.items()
    }
    for title, rows in (plotted | (report.world.tables() if report.world else {})).items():
        if rows:
            yield _tag("h2", title) + plots.shares(title, dict(list(rows.items())[:_MOST_ROWS]))
        if len(rows) > _MOST_ROWS:
            yield _tag("p", f"The other {len(rows) - _MOST_ROWS:,} are in the JSON report.")
    if report.length.histogram:
        yield _tag("h2", title := "Finished games, by moves") + plots.histogram(title, report.length.histogram)
    figures = ((label_of(key), *cells(key, one), f"{one.n:,}") for key, one in report.intervals.items())
    yield _tag("h2", "All figures") + _table(("", "value", "interval", "sample"), figures)


def _folded(label: str, report: BalanceReport, locale: str) -> str:
    return f"<details>{_tag('summary', label)}{''.join(_balance(report, locale))}</details>"


def _trends(runs: Sequence[tuple[str, BalanceReport]]) -> str:
    drawn = []
    for metric in {metric: None for _, report in runs for metric in report.intervals}:
        points = [(label, report.intervals[metric]) for label, report in runs if metric in report.intervals]
        drawn.append(plots.trend(label_of(metric), points, partial(written, metric)))
    return f'<div class="trends">{"".join(drawn)}</div>'


def _sweep(sweep: Sweep, locale: str) -> Iterator[str]:
    yield _tag("p", f"By {sweep.path}: for each value, {sweep.points[0].report.heading()}. {_INTERVALS}")
    yield _trends([(point.label, point.report) for point in sweep.points])
    yield _tag("h2", "All figures") + _table(("", *(point.label for point in sweep.points)), sweep.rows())
    yield _tag("p", "A * differs from the first value by more than luck.")
    yield from (_folded(f"The whole report at {point.label}", point.report, locale) for point in sweep.points)


def _comparison(comparison: Comparison, locale: str) -> Iterator[str]:
    yield _tag("p", f"Before and after, {'on paired seeds' if comparison.paired else 'unpaired'}. {_INTERVALS}")
    yield _table(("", "before", "after", "change", "interval", ""), (one.cells() for one in comparison.changes))
    runs = [("before", comparison.before), ("after", comparison.after)]
    yield _tag("h2", "Each figure") + _trends(runs)
    yield from (_folded(f"The whole report {label}", report, locale) for label, report in runs)
