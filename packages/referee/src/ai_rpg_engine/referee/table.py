"""One game among bots, on a clock of its own."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import NamedTuple

from ai_rpg_engine.match import Effect, GameFailed, Match, MatchRecord, Move, Position, Refused, explain, make_bot

from .plans import BadRun, Fixture, Plan
from .reports import Fault, Kind, likeness

DAWN, MOVE_MS = 1_700_000_000_000, 1500
_MOST_FAULTS = 20


class Step(NamedTuple):
    """A move that is about to be made. Without a player, it is the deadline's."""

    player_id: str | None
    move: Move
    choices: int
    """How many listed moves would have advanced play."""
    at: int

    def make(self, position: Position) -> list[Effect]:
        """On a copy, or in a trial."""
        return position.apply(self.player_id, self.move, self.at) if self.player_id else position.expire(self.at)


class Table:
    """Call `start`, and then `choose` and `make` in turn, inside `guarded`. `dawdling` lets some deadlines pass."""

    def __init__(self, plan: Plan, fixture: Fixture, *, dawdling: float = 0) -> None:
        self.plan, self.fixture, self._dawdling = plan, fixture, dawdling
        self.match = Match(plan.game, seed=fixture.seed, options=plan.options)
        self.ids = [f"p{number}" for number in range(1, len(fixture.bots) + 1)]
        self.now = DAWN
        self.capped = False
        self._faults: dict[object, Fault] = {}
        self._random = Random(f"{fixture.seed}/table")
        bots = {name: make_bot(name, plan.game, self._random.getrandbits(63)) for name in dict.fromkeys(fixture.bots)}
        self._bots = {player_id: bots[name] for player_id, name in zip(self.ids, fixture.bots, strict=True)}
        for place, player_id in enumerate(self.ids):
            self._seat(player_id, place)

    def _seat(self, player_id: str, place: int) -> None:
        seats: list[str | None] = [seat.id for seat in self.plan.game.meta.seats] or [None]
        for turn in range(place, place + len(seats)):
            with suppress(Refused):
                self.match.join(player_id, name=f"Test {place + 1}", seat=seats[turn % len(seats)])
                return
        raise BadRun(f"The seats of {self.plan.game.meta.name} have no room for {len(self.ids)} players.")

    @property
    def position(self) -> Position:
        assert self.match.position is not None
        return self.match.position

    @property
    def faults(self) -> list[Fault]:
        return list(self._faults.values())

    @property
    def winners(self) -> list[int] | None:
        """Seats. None if the game has not ended."""
        if (result := self.match.result) is None:
            return None
        return [seat for seat, key in enumerate(self.ids) if key in result["winners"]]

    def start(self) -> list[Effect]:
        try:
            return self.match.start(self.now)
        except Refused as refused:
            if refused.code == "badOption":
                raise BadRun(explain(refused)) from None
            raise

    def choose(self) -> Step | None:
        """None once the game is over, has run too long, or is stuck."""
        if self.match.result is not None:
            return None
        if self.match.moves >= self.plan.max_moves:
            self.capped = True
            return None
        position, at = self.position, self.now + MOVE_MS
        deadline = position.deadline()
        if not deadline or (at < deadline.at and self._random.random() >= self._dawdling):
            for player_id in self._random.sample(self.ids, len(self.ids)) if len(self.ids) > 1 else self.ids:
                actions = position.actions(player_id)
                if choices := sum(not move.free for move in actions):
                    return Step(player_id, self._bots[player_id].choose(position, player_id, actions), choices, at)
        if deadline:
            return Step(None, deadline.move, 0, max(self.now, deadline.at))
        self.fault("stuckAt", "Nobody can act, no deadline is set, and the game is not over.")
        return None

    def make(self, step: Step) -> list[Effect] | None:
        """None if the game refuses it, which is a fault."""
        self.now = step.at
        try:
            if step.player_id is None:
                return self.match.apply_deadline(step.at)
            return self.match.move(step.player_id, step.move.name, step.move.args, step.at)
        except Refused as refused:
            self.refused(step.player_id, step.move, refused)
            return None

    def refused(self, player_id: str | None, move: Move, refused: Refused) -> None:
        if isinstance(refused, GameFailed):
            self.fault("errors", refused.details["problem"], player_id, move if player_id else None)
        elif player_id:
            self.fault("rejected", "It is listed, and was refused.", player_id, move, refused)
        else:
            self.fault("errors", f"The deadline's move, {move.name}, was refused.", refused=refused)

    def check_invariants(self) -> bool:
        broken = self.position.invariants()
        for rule in broken[:3]:
            self.fault("invariants", rule)
        return not broken

    def fault(
        self,
        kind: Kind,
        error: str,
        player_id: str | None = None,
        move: Move | None = None,
        refused: Refused | None = None,
    ) -> None:
        fixture, action = self.fixture, move and Move(move.name, move.args)
        refusal = {"code": refused.code, "details": refused.details} if refused else None
        fault = Fault(
            kind, error, fixture.game, fixture.seed, fixture.bots, self.match.moves, player_id, action, refusal
        )
        if len(self._faults) < _MOST_FAULTS:
            self._faults.setdefault(likeness(fault), fault)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Whatever goes wrong in a game ends that game alone."""
        try:
            yield
        except BadRun:
            raise
        except GameFailed as failure:
            self.fault("errors", failure.details["problem"])
        except Refused as refused:
            self.fault("errors", "The game refused to go on.", refused=refused)
        except Exception as error:
            self.fault("errors", f"{type(error).__name__}: {error}")

    def record(self) -> MatchRecord:
        if self.match.position is not None:
            return self.match.record()
        return MatchRecord(self.fixture.seed, tuple(self.match.players), self.match.options, DAWN, (), "", "", None)
