"""`simulate`: bots play, and the referee reports whatever breaks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple, Unpack

from msgspec.structs import asdict, replace

from ai_rpg_engine.match import (
    Diverged,
    Game,
    GameFailed,
    GameModule,
    MatchRecord,
    WorldGame,
    WorldPosition,
    check_view,
    replay_match,
)

from .batches import play_all
from .chance import unseeded_calls
from .chronicle import Chronicle, Story, Unreached, has_a_goal, unreached
from .plans import Fixture, Plan, Settings, bots_in_turn, make_plan, require_actions
from .probes import Prober
from .reports import Fault, Faults, Part, Report, counted, fault_lines, joined, some_of
from .table import Table

_DAWDLING = 0.05
# Views and unchosen moves are checked at each of a game's first moves, and then at every so many.
_CLOSE_LOOKS = {"module": (200, 10), "world": (10, 15)}


class Counts(Part):
    games: int
    finished: int
    moves: int


class SimulationReport(Report):
    name: str
    games: int
    finished: int
    stuck: int
    capped: int
    timed_out: bool
    moves: int
    avg_moves: int
    wins_by_seat: Mapping[int, int]
    by_players: Mapping[int, Counts]
    errors: tuple[Fault, ...]
    rejected: tuple[Fault, ...]
    accepted: tuple[Fault, ...]
    stuck_at: tuple[Fault, ...]
    endless: tuple[Fault, ...]
    invariants: tuple[Fault, ...]
    views: tuple[Fault, ...]
    diverged: tuple[Fault, ...]
    never_reached: Unreached | None
    stalled_in: Mapping[str, int]
    """The zones in which the explorer's games of a world ran out of moves."""
    records: Mapping[int, MatchRecord]
    """Of the games that faults name, by number."""

    @property
    def faults(self) -> tuple[Fault, ...]:
        lists = self.errors, self.rejected, self.accepted, self.stuck_at, self.endless, self.invariants, self.views
        return tuple(fault for found in (*lists, self.diverged) for fault in found)

    def summary(self, locale: str = "en") -> str:
        lines = [
            f"{self.name}: {counted(self.games, 'game')}, {self.finished:,} finished, {self.stuck:,} stuck, "
            f"{self.capped:,} out of moves, {self.avg_moves:,} moves on average."
        ]
        if self.timed_out:
            lines.append("Time ran out before all the games were played.")
        if self.stalled_in:
            zones = [f"{zone} ({count:,})" for zone, count in self.stalled_in.items()]
            lines.append(f"The explorer ran out of moves in: {some_of(zones)}.")
        if self.never_reached and (missed := {kind: ids for kind, ids in asdict(self.never_reached).items() if ids}):
            lines += [
                "Never reached:",
                *(f"  {kind.replace('_', ' ')}: {some_of(ids)}" for kind, ids in missed.items()),
            ]
        return joined([*lines, *fault_lines(self.faults, locale)])


class _Outcome(NamedTuple):
    moves: int
    winners: list[int] | None
    """Seats. None if the game did not end."""
    capped: bool
    faults: list[Fault]
    record: MatchRecord | None
    story: Story | None
    came_through: bool
    """A world's game ended in something other than defeat."""


def simulate(game: Game, *, bot: str | None = None, **settings: Unpack[Settings]) -> SimulationReport:
    """`bot` fills every seat. By default it is "mixed": the game's best bot and the random one take turns."""
    return _run(game, bot, settings, must_end=True)


def quick_check(game: Game) -> SimulationReport:
    """A short run in this process, for `validate`. A world's games are cut off too early to say whether they end."""
    if isinstance(game, WorldGame):
        return _run(game, None, {"games": 2, "players": 1, "max_moves": 60, "workers": 1}, must_end=False)
    if not game.has_actions:
        return _run(game, None, {"games": 1, "workers": 1}, must_end=False)
    return _run(game, None, {"games": 6, "workers": 1, "seconds": 20}, must_end=True)


def _run(game: Game, bot: str | None, settings: Settings, *, must_end: bool) -> SimulationReport:
    if must_end:
        require_actions(game)
    plan = make_plan(game, settings, {"games": 20 if isinstance(game, WorldGame) else 100}, bots_in_turn(game, bot))
    tally = _Tally(plan, must_end)
    return tally.report(play_all(plan, _play, tally.add, settings))


def _play(plan: Plan, fixture: Fixture) -> _Outcome:
    table, chronicle = Table(plan, fixture, dawdling=_DAWDLING), None
    with table.guarded():
        table.start()
        if isinstance(table.position, WorldPosition):
            chronicle = Chronicle(table.position.engine)
        _referee(table, *_CLOSE_LOOKS["world" if chronicle else "module"])
        _play_again(table)
    story, result = chronicle.story() if chronicle else None, table.match.result
    # A world is not endless because a bot that acts at random has not got through it.
    if table.capped and (not story or fixture.bots[0] == "explorer"):
        table.fault("endless", f"It had not ended after {plan.max_moves:,} moves.")
    return _Outcome(
        table.match.moves,
        table.winners,
        table.capped,
        table.faults,
        table.record() if table.faults else None,
        story,
        result is not None and result.get("outcome") != "defeat",
    )


def _referee(table: Table, first_moves: int, then_every: int) -> None:
    prober, match = Prober(table), table.match
    while table.check_invariants():
        if match.moves < first_moves or not match.moves % then_every or match.result is not None:
            _check_views(table)
            if match.result is None:
                prober.probe()
        if not table.plan.game.has_actions or (step := table.choose()) is None or table.make(step) is None:
            return


def _check_views(table: Table) -> None:
    for viewer in (*table.ids, None):
        try:
            problems = check_view(table.position.view(viewer))
        except GameFailed as failure:
            problems = [failure.details["problem"]]
        for problem in problems:
            table.fault("views", problem if viewer else f"For a spectator: {problem}", viewer)


def _play_again(table: Table) -> None:
    try:
        replay_match(table.plan.game, table.record())
    except Diverged:
        # Where it first differs is itself a matter of chance, and a report must not be.
        advice = "Look for the clock, unseeded dice, or something kept outside the state."
        table.fault("diverged", f"The same seed and moves led to another state. {advice}")


class _Tally:
    def __init__(self, plan: Plan, must_end: bool) -> None:
        self._plan, self._must_end = plan, must_end
        self._faults, self._wins, self._stalled = Faults(), Counter[int](), Counter[str]()
        self._by_players: dict[int, Counts] = {}
        self._reached: set[tuple[str, str]] = set()
        self._stuck = self._capped = self._came_through = 0
        if isinstance(plan.game, GameModule):
            first = plan.fixture(0)
            calls = unseeded_calls(plan.game.path)
            self._faults.add([Fault("diverged", call, 0, first.seed, first.bots, 0) for call in calls], None)

    def add(self, fixture: Fixture, outcome: _Outcome) -> None:
        so_far = self._by_players.get(len(fixture.bots), Counts(0, 0, 0))
        self._by_players[len(fixture.bots)] = Counts(
            so_far.games + 1, so_far.finished + (outcome.winners is not None), so_far.moves + outcome.moves
        )
        self._wins.update(outcome.winners or ())
        self._faults.add(outcome.faults, outcome.record)
        self._stuck += any(fault.kind == "stuckAt" for fault in outcome.faults)
        self._capped += outcome.capped
        self._came_through += outcome.came_through
        if story := outcome.story:
            self._reached |= story.reached
            if outcome.capped and fixture.bots[0] == "explorer":
                self._stalled[story.last_zone] += 1

    def report(self, games: int) -> SimulationReport:
        game, faults = self._plan.game, self._faults
        world = game.world if isinstance(game, WorldGame) else None
        moves = sum(counts.moves for counts in self._by_players.values())
        can_end = world is not None and (self._came_through or not has_a_goal(world))
        report = SimulationReport(
            ok=True,
            name=game.meta.name,
            games=games,
            finished=sum(counts.finished for counts in self._by_players.values()),
            stuck=self._stuck,
            capped=self._capped,
            timed_out=games < self._plan.games,
            moves=moves,
            avg_moves=round(moves / games),
            wins_by_seat=dict(sorted(self._wins.items())),
            by_players=dict(sorted(self._by_players.items())),
            errors=faults.of("errors"),
            rejected=faults.of("rejected"),
            accepted=faults.of("accepted"),
            stuck_at=faults.of("stuckAt"),
            endless=faults.of("endless") if self._must_end and not can_end else (),
            invariants=faults.of("invariants"),
            views=faults.of("views"),
            diverged=faults.of("diverged"),
            never_reached=unreached(world, self._reached) if world and self._must_end else None,
            stalled_in=dict(self._stalled.most_common()) if world and self._must_end and has_a_goal(world) else {},
            records={},
        )
        named = {fault.game for fault in report.faults}
        return replace(report, ok=not named, records={key: one for key, one in faults.records.items() if key in named})
