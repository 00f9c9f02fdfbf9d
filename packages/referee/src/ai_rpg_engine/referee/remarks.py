"""The balance lab's warnings. One about seats or bots is given only when luck would not explain it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from statistics import NormalDist
from typing import NamedTuple

from ai_rpg_engine.match import Game, make_bot

from .balance_report import BalanceReport
from .estimates import difference
from .reports import Remark, counted

# How often luck alone may raise a `seat_imbalance`, over all the seats of a report together.
_FALSE_ALARMS = 0.01
_FEWEST_GAMES = 20


class Fairness(NamedTuple):
    """What each seat of a fair game would have won of some finished games, and the standard error of that."""

    games: int
    share: float
    error: float


def remarks(report: BalanceReport, game: Game, fair: Mapping[int, Fairness]) -> Iterator[Remark]:
    if unfinished := report.games - report.finished:
        yield Remark("unfinished", "warn", f"{unfinished:,} of {counted(report.games, 'game')} did not end.")
    if report.timed_out:
        yield Remark("timed_out", "info", f"Time ran out after {counted(report.games, 'game')}.")
    yield from _seats(report, fair)
    yield from _pace(report)
    yield from _skill(report, fair)
    if report.comeback_rate is not None and report.comeback_rate < 0.1:
        yield Remark("no_comebacks", "info", "Whoever leads after two thirds of a game nearly always wins it.")
    for name in dict.fromkeys(report.bots):
        if make_bot(name, game, 0).omniscient:
            yield Remark("omniscient_bot", "info", f"The {name} bot sees all secrets, as the game has no `sample`.")
    if report.errors:
        yield Remark("errors", "warn", f"{counted(report.errors, 'game')} went wrong, so run simulate.")


def _seats(report: BalanceReport, fair: Mapping[int, Fairness]) -> Iterator[Remark]:
    edge, error = report.first_player_advantage, report.first_player_advantage_se
    if edge is not None and error is not None and abs(edge) > max(0.04, 2.5 * error):
        words = f"The first seat wins {abs(edge) * 100:.1f} points {'more' if edge > 0 else 'less'} than its share."
        yield Remark("first_player_advantage", "warn" if abs(edge) > 0.08 else "info", words)
    tested = {count: one for count, one in fair.items() if one.games >= _FEWEST_GAMES and len(set(report.bots)) == 1}
    for count, one in tested.items():
        errors = NormalDist().inv_cdf(1 - _FALSE_ALARMS / (2 * sum(tested)))
        for seat, rate in report.by_players[count].seat_win_rate.items():
            if abs(rate - one.share) > max(0.1, errors * one.error):
                words = f"With {count} players, seat {seat + 1} wins {rate:.1%}. Its share is {one.share:.1%}."
                yield Remark("seat_imbalance", "warn", words)


def _pace(report: BalanceReport) -> Iterator[Remark]:
    forced, median, longest = report.decisions.forced_rate, report.length.median_moves, report.length.p90_moves
    if forced and forced > 0.4:
        yield Remark("forced_decisions", "warn", f"In {forced:.0%} of moves there is only one thing to do.")
    if median and longest and longest > 3 * median:
        yield Remark("long_tail", "warn", f"A tenth of games take {longest:g} moves or more; the median is {median:g}.")
    if report.tie_rate and report.tie_rate > 0.15:
        yield Remark("many_ties", "info", f"In {report.tie_rate:.0%} of games, rivals share the win.")


def _skill(report: BalanceReport, fair: Mapping[int, Fairness]) -> Iterator[Remark]:
    rates = report.strategies or {}
    skilled = [name for name in rates if name != "random"]
    if fair and len(skilled) > 1:
        # 1.3 times a seat's share is 65% at a table of two.
        share = sum(one.games for one in fair.values()) / sum(count * one.games for count, one in fair.items())
        for name in skilled:
            if rates[name] > 1.3 * share and (report.intervals[f"strategies.{name}"].low or 0) > share:
                yield Remark("dominant_strategy", "warn", f"The {name} bot wins {rates[name]:.1%} of its games.")
    for name in skilled if "random" in rates else ():
        gain = rates[name] - rates["random"]
        low, high = difference(report.groups["strategies.random"], report.groups[f"strategies.{name}"]) or (-1, 1)
        words = f"The {name} bot wins {rates[name]:.1%}, and the random one {rates['random']:.1%}."
        if gain >= 0.05 and low > 0:
            yield Remark("skill_matters", "info", words)
        elif gain < 0.05 and high < 0.2:
            yield Remark("luck_dominates", "warn", words)
