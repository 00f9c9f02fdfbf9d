"""`balance`: many games, and what they say of fairness, length, choice and luck."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import sqrt
from typing import Any, NamedTuple, Unpack

from msgspec.structs import replace

from ai_rpg_engine.match import Game, MatchRecord, WorldGame, WorldPosition, default_bot

from .balance_report import BalanceReport, Decisions, Length, TableSize
from .batches import play_all
from .chronicle import Chronicle, Story
from .estimates import Estimate, Ratio, quantile, rounded
from .plans import Fixture, Plan, Settings, make_plan, require_actions
from .remarks import Fairness, remarks
from .reports import Fault, Faults
from .table import Table
from .world_figures import WorldTally

_QUANTILES = {"length.medianMoves": 0.5, "length.p10Moves": 0.1, "length.p90Moves": 0.9}
_MEANS = {
    "firstPlayerAdvantage": (3, -1, 1),
    "length.avgMoves": (1,),
    "decisions.avgChoices": (2,),
    "decisions.forcedRate": (3, 0, 1),
    "leadChanges": (2,),
}
_RIVALRY = ("seatWinRate", "firstPlayerAdvantage", "tieRate", "drawRate", "leadChanges", "comebackRate")
_ORDER = ("winRate", "strategies", *_RIVALRY, "finishedRate", "length", "decisions")


class _Outcome(NamedTuple):
    moves: int
    winners: list[int] | None
    """Seats. None if the game did not end."""
    sides: int
    """How many teams, or players without one, are among the winners."""
    decisions: int
    choices: int
    forced: int
    lead_changes: int | None
    late_leader: int | None
    faults: list[Fault]
    record: MatchRecord | None
    story: Story | None


def balance(game: Game, *, bots: Sequence[str] | str | None = None, **settings: Unpack[Settings]) -> BalanceReport:
    """Several `bots` share each table, and move on one seat with every game. By default the game's best plays alone."""
    require_actions(game)
    names = [default_bot(game)] if bots is None else [bots] if isinstance(bots, str) else bots
    defaults: Settings = {"games": 200, "players": 1} if isinstance(game, WorldGame) else {"games": 200}
    plan = make_plan(game, settings, defaults, names, mixed_tables=True)
    tally = _Tally(plan)
    return tally.report(play_all(plan, _play, tally.add, settings))


def _play(plan: Plan, fixture: Fixture) -> _Outcome:
    table, chronicle = Table(plan, fixture), None
    choices: list[int] = []
    leaders: list[int | None] = []
    with table.guarded():
        table.start()
        if isinstance(table.position, WorldPosition):
            chronicle = Chronicle(table.position.engine)
        scored = len(table.ids) > 1 and table.position.score(table.ids[0]) is not None
        while step := table.choose():
            if scored:
                leaders.append(_leader(table, leaders[-1] if leaders else None))
            if step.player_id:
                choices.append(step.choices)
            if table.make(step) is None:
                break
        table.check_invariants()
    winners, players = table.winners, table.match.players
    return _Outcome(
        table.match.moves,
        winners,
        len({players[seat].team or seat for seat in winners or ()}),
        len(choices),
        sum(choices),
        choices.count(1),
        sum(old is not None and old != new for old, new in pairwise(leaders)) if leaders else None,
        leaders[(len(leaders) - 1) * 2 // 3] if leaders else None,
        table.faults,
        table.record() if table.faults else None,
        chronicle.story() if chronicle else None,
    )


def _leader(table: Table, last: int | None) -> int | None:
    scores = [table.position.score(player_id) or 0 for player_id in table.ids]
    return scores.index(max(scores)) if scores.count(max(scores)) == 1 else last


class _Figures:
    """The sums for some of a run's games."""

    def __init__(self) -> None:
        self.ratios: dict[str, Ratio] = defaultdict(Ratio)
        self.games = self.finished = self.moves = self.contested = 0
        self.fair_share = self.fair_variance = 0.0

    def add(self, group: int, seats: int, outcome: _Outcome) -> None:
        ratios, winners = self.ratios, outcome.winners
        self.games += 1
        self.moves += outcome.moves
        ratios["winRate"].add(group, bool(winners))
        if winners is None:
            return
        self.finished += 1
        for seat in range(seats):
            ratios[f"seatWinRate.{seat}"].add(group, _credit(seat, winners))
        if seats > 1:
            # Had the seats been dealt by lot, this is what any one of them would expect, and how much that would vary.
            share = bool(winners) / seats
            ratios["firstPlayerAdvantage"].add(group, _credit(0, winners) - share)
            self.contested += 1
            self.fair_share += share
            self.fair_variance += share * (1 / len(winners) - share) if winners else 0

    def estimates(self, cooperative: bool) -> dict[str, Estimate]:
        left_out = _RIVALRY if cooperative else ("winRate",)
        return {
            key: ratio.mean(*_MEANS[key]) if key in _MEANS else ratio.rate()
            for key, ratio in self.ratios.items()
            if ratio.bottom and not key.startswith(left_out)
        }

    def fairness(self) -> Fairness | None:
        games = self.contested
        return Fairness(games, self.fair_share / games, sqrt(self.fair_variance) / games) if games else None


def _credit(seat: int, winners: Sequence[int]) -> float:
    return 1 / len(winners) if seat in winners else 0


class _Tally:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._all, self._sizes = _Figures(), {count: _Figures() for count in sorted(plan.counts)}
        self._world = WorldTally(plan.game.world) if isinstance(plan.game, WorldGame) else None
        self._faults, self._lengths, self._verdicts = Faults(), Counter[int](), set[str]()
        self._errors = 0

    def add(self, fixture: Fixture, outcome: _Outcome) -> None:
        # A group holds whole laps of the table sizes and bots, so that groups differ only by luck.
        group = fixture.game // (len(self._plan.counts) * len(self._plan.bots))
        seats, winners, ratios = len(fixture.bots), outcome.winners, self._all.ratios
        self._all.add(group, seats, outcome)
        self._sizes[seats].add(group, seats, outcome)
        self._faults.add(outcome.faults, outcome.record)
        self._errors += bool(outcome.faults)
        ratios["finishedRate"].add(group, winners is not None)
        ratios["decisions.avgChoices"].add(group, outcome.choices, outcome.decisions)
        ratios["decisions.forcedRate"].add(group, outcome.forced, outcome.decisions)
        if self._world and outcome.story:
            self._world.add(outcome.story, bool(winners))
        if len(set(self._plan.bots)) > 1 and (self._world or winners is not None):
            for name in dict.fromkeys(fixture.bots):
                held = [seat for seat, bot in enumerate(fixture.bots) if bot == name]
                earned = (
                    (bool(winners), 1) if self._world else (sum(_credit(s, winners or ()) for s in held), len(held))
                )
                ratios[f"strategies.{name}"].add(group, *earned)
        if winners is not None:
            self._add_finished(group, seats, winners, outcome)

    def _add_finished(self, group: int, seats: int, winners: list[int], outcome: _Outcome) -> None:
        ratios = self._all.ratios
        self._lengths[outcome.moves] += 1
        self._verdicts.add("none" if not winners else "all" if len(winners) == seats else "some")
        ratios["length.avgMoves"].add(group, outcome.moves)
        ratios["tieRate"].add(group, outcome.sides > 1)
        ratios["drawRate"].add(group, not winners)
        if outcome.lead_changes is not None:
            ratios["leadChanges"].add(group, outcome.lead_changes)
        if outcome.sides == 1 and outcome.late_leader is not None:
            ratios["comebackRate"].add(group, outcome.late_leader not in winners)

    def report(self, games: int) -> BalanceReport:
        plan = self._plan
        cooperative = bool(self._world) or set(plan.counts) == {1} or self._verdicts == {"all", "none"}
        found = self._all.estimates(cooperative)
        found |= {key: quantile(self._lengths, share) for key, share in _QUANTILES.items() if self._lengths}
        found = dict(sorted(found.items(), key=lambda entry: _ORDER.index(entry[0].partition(".")[0])))
        value = {key: estimate.value for key, estimate in found.items()}.get
        sizes = {count: figures for count, figures in self._sizes.items() if figures.games}
        fairness = None if cooperative else self._all.fairness()
        report = BalanceReport(
            ok=not self._errors,
            name=plan.game.meta.name,
            seed=plan.seed,
            bots=plan.bots,
            players=plan.counts,
            games=games,
            finished=self._all.finished,
            timed_out=games < plan.games,
            errors=self._errors,
            cooperative=cooperative,
            win_rate=value("winRate"),
            length=Length(
                value("length.avgMoves") or 0,
                value("length.medianMoves"),
                value("length.p10Moves"),
                value("length.p90Moves"),
                dict(sorted(self._lengths.items())),
            ),
            seat_win_rate=_under("seatWinRate", found, int),
            first_player_advantage=value("firstPlayerAdvantage"),
            first_player_advantage_se=rounded(fairness.error) if fairness else None,
            tie_rate=value("tieRate"),
            draw_rate=value("drawRate"),
            decisions=Decisions(value("decisions.avgChoices"), value("decisions.forcedRate")),
            lead_changes=value("leadChanges"),
            comeback_rate=value("comebackRate"),
            strategies=_under("strategies", found, str) or None,
            by_players={count: _table_size(figures, cooperative) for count, figures in sizes.items()},
            intervals=found,
            world=self._world.figures() if self._world else None,
            warnings=(),
            faults=self._faults.of(),
            groups={
                key: tuple((rounded(top, 6), bottom) for top, bottom in self._all.ratios[key].groups)
                for key in found
                if key not in _QUANTILES
            },
            records=self._faults.records,
        )
        fair = {count: one for count, figures in sizes.items() if not cooperative and (one := figures.fairness())}
        return replace(report, warnings=tuple(remarks(report, plan.game, fair)))


def _under(kind: str, found: Mapping[str, Estimate], key_type: type) -> dict[Any, float]:
    return {key_type(key.partition(".")[2]): one.value for key, one in found.items() if key.startswith(f"{kind}.")}


def _table_size(figures: _Figures, cooperative: bool) -> TableSize:
    found = figures.estimates(cooperative)
    edge = found["firstPlayerAdvantage"].value if "firstPlayerAdvantage" in found else None
    moves = rounded(figures.moves / figures.games, 1)
    return TableSize(figures.games, figures.finished, _under("seatWinRate", found, int), moves, edge, found)
