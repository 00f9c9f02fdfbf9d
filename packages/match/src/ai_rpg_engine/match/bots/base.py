"""What every bot is, and the simplest one."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Any

from ..game import Move, Position


class Bot:
    """Plays any listed move that advances play. One bot may play several seats of one match."""

    omniscient = False
    """It reads state that its player could not see."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self.notes: dict[str, dict[str, Any]] = {}
        """What it remembers for each player, as plain JSON. A match saves this."""

    def choose(self, position: Position, player_id: str, actions: Sequence[Move]) -> Move:
        return self.random.choice(advancing(actions))


def advancing(actions: Sequence[Move]) -> Sequence[Move]:
    return [move for move in actions if not move.free] or actions
