"""The greedy bot of a world."""

from __future__ import annotations

from collections.abc import Sequence

from ..game import Move, Position
from .base import Bot, advancing


class Brawler(Bot):
    """Strikes its likeliest blow, grabs what lies about, and otherwise wanders. It plans nothing and never runs."""

    def choose(self, position: Position, player_id: str, actions: Sequence[Move]) -> Move:
        moves = [move for move in advancing(actions) if not move.hints.get("rash")] or advancing(actions)
        if blows := [move for move in moves if move.name == "attack"]:
            return max(blows, key=lambda move: move.hints.get("odds", 100))
        grabs = [move for move in moves if move.name in ("take", "loot")]
        return self.random.choice(grabs or [move for move in moves if move.name in ("move", "equip", "rest")] or moves)
