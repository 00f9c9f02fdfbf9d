"""Figures with their 95% confidence intervals, in closed form and in constant memory."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from copy import copy
from itertools import zip_longest
from math import ceil, floor, sqrt
from statistics import NormalDist

from .reports import Part

Z = NormalDist().inv_cdf(0.975)
GROUPS = 32
# Student's t is too far from the normal curve here for the series below.
_FEW_DEGREES = {1: 12.706, 2: 4.303, 3: 3.182}


class Estimate(Part):
    """`low` and `high` are None when there are too few games to say."""

    value: float
    low: float | None
    high: float | None
    n: int


def rounded(value: float, places: int = 3) -> float:
    """Halves go up."""
    return float(floor(value * 10**places + 0.5) / 10**places)


def wilson(hits: float, tries: int) -> Estimate:
    rate, spread = hits / tries, Z * Z / tries
    centre = (rate + spread / 2) / (1 + spread)
    reach = Z * sqrt(max(0, rate * (1 - rate)) / tries + spread / (4 * tries)) / (1 + spread)
    return Estimate(rounded(rate), rounded(max(0, centre - reach)), rounded(min(1, centre + reach)), tries)


def student(degrees: int) -> float:
    series = Z + (Z**3 + Z) / (4 * degrees) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * degrees**2)
    return _FEW_DEGREES.get(degrees, series + (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / (384 * degrees**3))


def quantile(counts: Counter[int], share: float) -> Estimate:
    """The interval lies between two order statistics, so it assumes no shape."""
    total, values = counts.total(), sorted(counts)

    def at(rank: int) -> int | None:
        for value in values if rank >= 0 else ():
            if (rank := rank - counts[value]) < 0:
                return value
        return None

    reach = Z * sqrt(total * share * (1 - share))
    low, high = at(floor(total * share - reach) - 1), at(ceil(total * share + reach))
    return Estimate(at(floor(share * (total - 1) + 0.5)) or 0, low, high, total)


class Ratio:
    """One sum over another, where each game adds to both. A game's moves hang together, so the game is the sample.

    The sums are also kept for a fixed number of groups of games, which is all that a paired comparison needs.
    """

    def __init__(self) -> None:
        self.games = 0
        self.top = self.bottom = self._tops = self._bottoms = self._products = 0.0
        self.groups = [[0.0, 0.0] for _ in range(GROUPS)]

    def add(self, group: int, top: float, bottom: float = 1) -> None:
        self.games += 1
        self.top += top
        self.bottom += bottom
        self._tops += top * top
        self._bottoms += bottom * bottom
        self._products += top * bottom
        sums = self.groups[group % GROUPS]
        sums[0] += top
        sums[1] += bottom

    def with_zeros(self, games: int) -> Ratio:
        """A mean over this many games, of which the rest would have added 0."""
        whole = copy(self)
        whole.games, whole.bottom, whole._bottoms = games, games, games
        return whole

    def rate(self) -> Estimate:
        return wilson(self.top, round(self.bottom))

    def mean(self, places: int = 3, least: float = 0, most: float = float("inf")) -> Estimate:
        value, games = self.top / self.bottom, self.games
        if games < 2:
            return Estimate(rounded(value, places), None, None, games)
        scatter = max(0, self._tops - 2 * value * self._products + value * value * self._bottoms)
        reach = student(games - 1) * sqrt(scatter * games / (games - 1)) / self.bottom
        low, high = max(least, value - reach), min(most, value + reach)
        return Estimate(rounded(value, places), rounded(low, places), rounded(high, places), games)


def difference(before: Sequence[Sequence[float]], after: Sequence[Sequence[float]]) -> tuple[float, float] | None:
    """The interval of `after` less `before`, from two ratios' groups. Luck that both runs shared cancels out."""
    (old, old_pulls), (new, new_pulls) = _pulls(before), _pulls(after)
    groups = min(sum(1 for _, bottom in run if bottom) for run in (before, after))
    if groups < 2:
        return None
    scatter = sum((one - other) ** 2 for one, other in zip_longest(old_pulls, new_pulls, fillvalue=0))
    reach = student(groups - 1) * sqrt(scatter * groups / (groups - 1))
    return rounded(new - old - reach), rounded(new - old + reach)


def _pulls(groups: Sequence[Sequence[float]]) -> tuple[float, list[float]]:
    """The ratio, and how far each group draws it one way or the other."""
    total = sum(bottom for _, bottom in groups) or 1
    ratio = sum(top for top, _ in groups) / total
    return ratio, [(top - ratio * bottom) / total for top, bottom in groups]
