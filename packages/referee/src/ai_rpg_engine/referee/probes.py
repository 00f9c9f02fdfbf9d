"""Tries moves that the bots did not choose, listed and unlisted, and takes them back."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from ai_rpg_engine.match import GameFailed, Move, Position, Refused, WorldPosition

from .table import Table

_MOST_REMEMBERED = 200
_TRIES = 3


def key_of(move: Move) -> tuple[str, str]:
    return move.name, json.dumps(move.args, sort_keys=True)


def attempt(position: Position, player_id: str, move: Move, now: int, seed: int = 0) -> Refused | None:
    """How the game would refuse this move, or None if it would accept it."""
    with position.trial(seed):
        try:
            position.apply(player_id, move, now)
        except Refused as refused:
            return refused
    return None


class Prober:
    """Its unlisted moves are those that a careless rule lets through: out of turn, out of date, or off by one."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._random = Random(f"{table.fixture.seed}/probes")
        self._seen: dict[tuple[str, str], Move] = {}

    def survey(self) -> dict[str, list[Move]]:
        """Everyone's listed moves, of which some are remembered."""
        listed = {player_id: self._table.position.actions(player_id) for player_id in self._table.ids}
        for moves in listed.values():
            self._seen.update((key_of(move), move) for move in self._some(moves, 4 * _TRIES))
        for key in list(self._seen)[:-_MOST_REMEMBERED]:
            del self._seen[key]
        return listed

    def unlisted(self, listed: Sequence[Move]) -> list[Move]:
        # A free move, such as a chat line, may take arguments that no list could hold.
        open_ended = {move.name for move in listed if move.free}
        known = set(map(key_of, listed))
        stale = [move for key, move in self._seen.items() if key not in known and move.name not in open_ended]
        near = [other for move in self._some(listed, _TRIES) if not move.free for other in _neighbours(move)]
        return [*self._some(stale, _TRIES), *self._some([move for move in near if key_of(move) not in known], _TRIES)]

    def probe(self) -> None:
        table = self._table
        for player_id, listed in self.survey().items():
            for move in self._some(listed, _TRIES):
                if refused := attempt(table.position, player_id, move, table.now, self._random.getrandbits(63)):
                    table.refused(player_id, move, refused)
            for move in self.unlisted(listed):
                if (refused := attempt(table.position, player_id, move, table.now)) is None:
                    if key_of(_as_listed(table.position, player_id, move)) not in map(key_of, listed):
                        table.fault("accepted", "It is not listed, and was accepted.", player_id, move)
                elif isinstance(refused, GameFailed):
                    table.refused(player_id, move, refused)

    def _some(self, moves: Sequence[Move], most: int) -> list[Move]:
        return self._random.sample(moves, min(most, len(moves)))


def _as_listed(position: Position, player_id: str, move: Move) -> Move:
    """A world lists what heroes do to themselves without a target, and takes their own id to mean the same."""
    if isinstance(position, WorldPosition) and move.args.get("targetIds") == [position.hero_of(player_id)]:
        return Move(move.name, {name: value for name, value in move.args.items() if name != "targetIds"})
    return move


def _neighbours(move: Move) -> Iterator[Move]:
    args: Mapping[str, object] = move.args
    for name, value in args.items():
        if type(value) is int:
            yield from (Move(move.name, {**args, name: other}) for other in (value - 1, value + 1, -1))
