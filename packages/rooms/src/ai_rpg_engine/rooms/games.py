"""The games that a server offers, and where their code runs."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from ai_rpg_engine.match import Game, Refused
from ai_rpg_engine.match.sandbox.pool import MAX_CHILDREN

from .room import log
from .saving import Ledger
from .store import Stored

T = TypeVar("T")


class Games:
    def __init__(self, by_name: Mapping[str, Game]) -> None:
        self.by_name = dict(by_name)
        # A thread for each child, and threads for each game, so a slow game holds up neither the loop nor another game.
        self._threads = {
            name: ThreadPoolExecutor(MAX_CHILDREN, "rooms-sandbox")
            for name, game in by_name.items()
            if getattr(game, "sandboxed", False)
        }

    def pick(self, wanted: str | Game | None) -> str:
        """A game's name. The first is the default."""
        for name, game in self.by_name.items():
            if wanted is None or wanted is game or wanted == name:
                return name
        raise Refused("noGame")

    async def call(self, name: str, work: Callable[..., T], *arguments: Any) -> T:
        if threads := self._threads.get(name):
            return await asyncio.get_running_loop().run_in_executor(threads, work, *arguments)
        return work(*arguments)

    async def load(self, code: str, stored: Stored) -> Ledger:
        try:
            return await self.call(stored.game, Ledger.load, self.by_name[stored.game], stored.checkpoint, stored.tail)
        except Exception as error:
            log.error("Room %s cannot be opened, and is left as it is: %r", code, str(error))
            raise Refused("roomUnreadable") from error

    async def close(self) -> None:
        for threads in self._threads.values():
            await asyncio.to_thread(threads.shutdown)
