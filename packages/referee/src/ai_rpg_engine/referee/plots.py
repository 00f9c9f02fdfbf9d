"""Three kinds of plot, as SVG to put in a page. Their colours come from the page's style sheet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from html import escape
from math import ceil

from .estimates import Estimate

_ROW, _MOST_BARS = 24, 40


def _svg(width: int, height: int, title: str, parts: list[str]) -> str:
    return f'<svg viewBox="0 0 {width} {height}" role="img" aria-label="{escape(title)}">{"".join(parts)}</svg>'


def _text(x: float, y: float, words: str, anchor: str = "middle", style: str = "", most: int = 40) -> str:
    shown = escape(words) if len(words) <= most else f"{escape(words[: most - 1])}…<title>{escape(words)}</title>"
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" class="{style}">{shown}</text>'


def _line(style: str, x1: float, y1: float, x2: float, y2: float) -> str:
    return f'<line class="{style}" x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}"/>'


def _dot(x: float, y: float) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4"/>'


def _ends(estimate: Estimate) -> tuple[float, float]:
    value = estimate.value
    return value if estimate.low is None else estimate.low, value if estimate.high is None else estimate.high


def shares(title: str, rows: Mapping[str, Estimate]) -> str:
    """A dot for each share, on a line that spans its interval."""
    left, span, bottom = 280, 400, _ROW * len(rows) + 4
    parts = []
    for quarter in range(5):
        x = left + span * quarter / 4
        parts += [_line("grid", x, 0, x, bottom), _text(x, bottom + 15, f"{quarter / 4:.0%}", style="faint")]
    for row, (label, estimate) in enumerate(rows.items()):
        y, (low, high) = _ROW * row + 14, _ends(estimate)
        parts += [
            _text(left - 12, y + 4, label, "end"),
            _line("range", left + span * low, y, left + span * high, y),
            _dot(left + span * estimate.value, y),
            _text(left + span + 62, y + 4, f"{estimate.value:.1%}", "end"),
            _text(left + span + 72, y + 4, f"{low:.1%} to {high:.1%}", "start", "faint"),
        ]
    return _svg(880, bottom + 22, title, parts)


def histogram(title: str, counts: Mapping[int, int]) -> str:
    least, most = min(counts), max(counts)
    step = ceil((most - least + 1) / _MOST_BARS)
    bins = Counter[int]()
    for value, count in counts.items():
        bins[(value - least) // step] += count
    bars, tallest = max(bins) + 1, max(bins.values())
    left, floor, width = 60, 150, min(80, 800 / bars)
    parts = [_line("grid", left, y, left + bars * width, y) for y in (10, floor)]
    parts += [_text(left - 8, y + 4, f"{count:,}", "end", "faint") for y, count in ((10, tallest), (floor, 0))]
    for at in range(bars):
        x, height, first = left + at * width, (floor - 10) * bins[at] / tallest, least + at * step
        label = f"{first:,}" if step == 1 else f"{first:,} to {first + step - 1:,}"
        box = f'x="{x + 1:.1f}" y="{floor - height:.1f}" width="{width - 2:.1f}" height="{height:.1f}"'
        parts.append(f"<rect {box}><title>{label} moves: {bins[at]:,}</title></rect>")
        if not at % ceil(bars / 12):
            parts.append(_text(x + width / 2, floor + 16, f"{first:,}", style="faint"))
    return _svg(880, floor + 24, title, parts)


def trend(title: str, points: list[tuple[str, Estimate]], written: Callable[[float], str]) -> str:
    """One figure across a sweep's values, which are evenly spaced because they need not be numbers."""
    least, most = min(_ends(one)[0] for _, one in points), max(_ends(one)[1] for _, one in points)
    left, step = 56, 220 / len(points)

    def height(value: float) -> float:
        return 130 - 96 * ((value - least) / (most - least) if most > least else 0.5)

    parts = [_text(left, 16, title, "start")]
    for value in dict.fromkeys((least, most)):
        y = height(value)
        parts += [_line("grid", left, y, left + 220, y), _text(left - 6, y + 4, written(value), "end", "faint")]
    places = [(left + step * (at + 0.5), height(one.value)) for at, (_, one) in enumerate(points)]
    parts.append(f'<polyline points="{" ".join(f"{x:.1f},{y:.1f}" for x, y in places)}"/>')
    for (label, one), (x, y) in zip(points, places, strict=True):
        low, high = _ends(one)
        parts += [_line("range", x, height(low), x, height(high)), _dot(x, y)]
        parts.append(_text(x, 152, label, style="faint", most=max(3, int(step / 7))))
    return _svg(286, 162, title, parts)
