"""Bots for one-file games."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from ..game import GameFailed, Move, Position, Refused
from ..module import GameModule, ModulePosition
from .base import Bot, advancing

_MOST_MOVES = 24
_SAMPLES = 3


class ModuleBot(Bot):
    """Asks the file's own `bot`."""

    def choose(self, position: Position, player_id: str, actions: Sequence[Move]) -> Move:
        assert isinstance(position, ModulePosition)
        advice = position.advice(player_id, actions, self.random.getrandbits(63))
        for move in actions:
            if move.name == advice.name and move.args == advice.args:
                return move
        problem = f"{position.game.path}: `bot` chose {advice.name} {dict(advice.args)}, which is not a listed action."
        raise GameFailed("moduleError", problem=problem)


class LookAheadBot(Bot):
    """Tries moves and keeps the best for its own `score`: on the file's `sample`s, and always with dice of its own."""

    def __init__(self, game: GameModule, seed: int) -> None:
        super().__init__(seed)
        self.omniscient = "sample" not in game.functions

    def choose(self, position: Position, player_id: str, actions: Sequence[Move]) -> Move:
        assert isinstance(position, ModulePosition)
        moves = advancing(actions)
        # Shuffled, so that the first of several equal moves is any of them.
        moves = self.random.sample(moves, min(len(moves), _MOST_MOVES))
        if len(moves) == 1:
            return moves[0]
        seeds = [self.random.getrandbits(63) for _ in range(1 if self.omniscient else _SAMPLES)]
        guesses = [(position.sampled(player_id, seed) or position, seed) for seed in seeds]
        return max(moves, key=lambda move: _worth(guesses, player_id, move))


def _worth(guesses: list[tuple[ModulePosition, int]], player_id: str, move: Move) -> tuple[float, float]:
    """Winning comes before any score."""
    wins = points = 0.0
    for guess, seed in guesses:
        with guess.trial(seed):
            try:
                guess.apply(player_id, move, 0)
            except Refused:
                return -inf, -inf
            if (result := guess.result()) and result["winners"]:
                wins += 1 if player_id in result["winners"] else -1
            points += guess.score(player_id) or 0
    return wins, points
