"""The explorer plays a world as a careful newcomer would, from its own view and the action list alone.

It does all that a place offers, runs the errands that quests name, and falls back to rest when hurt. What might be a
mistake, such as giving things away, waits until it has been everywhere and found nothing else to do.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...game import Move, Position
from ...world import WorldPosition
from ..base import Bot, advancing
from .chores import gather, look_into, try_harder
from .fighting import fight, recover
from .outlook import Outlook
from .routes import travel
from .talk import reply, speak


class Explorer(Bot):
    def choose(self, position: Position, player_id: str, actions: Sequence[Move]) -> Move:
        assert isinstance(position, WorldPosition)
        now = Outlook(position, player_id, actions, self.notes.setdefault(player_id, {}), self.random)
        move = (
            reply(now)
            or now.untried(now.of("unlock"))
            or fight(now)
            or gather(now)
            or recover(now)
            or speak(now)
            or look_into(now)
            or try_harder(now)
            or travel(now)
        )
        return move or self.random.choice(now.of("wait") or advancing(actions))
