"""The referee for a server: each run goes on in a thread, so the event loop stays free."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from time import monotonic
from typing import TypeVar, Unpack

from ai_rpg_engine.match import Game

from .auditing import AuditReport, audit
from .balance_report import BalanceReport
from .balancing import balance
from .plans import Settings
from .simulation import SimulationReport, simulate

R = TypeVar("R")
_PROGRESS_SECONDS = 0.05


class _Abandoned(Exception):
    """Nobody is waiting for this run any more."""


async def simulate_async(game: Game, *, bot: str | None = None, **settings: Unpack[Settings]) -> SimulationReport:
    return await _in_a_thread(partial(simulate, game, bot=bot), settings)


async def balance_async(
    game: Game, *, bots: Sequence[str] | str | None = None, **settings: Unpack[Settings]
) -> BalanceReport:
    return await _in_a_thread(partial(balance, game, bots=bots), settings)


async def audit_async(
    game: Game, *, bot: str | None = None, allow: Sequence[str] = (), **settings: Unpack[Settings]
) -> AuditReport:
    return await _in_a_thread(partial(audit, game, bot=bot, allow=allow), settings)


async def _in_a_thread(run: Callable[..., R], settings: Settings) -> R:
    """`progress` is called on the loop. Cancelling stops the run once the games in hand are over."""
    loop, abandoned, progress = asyncio.get_running_loop(), threading.Event(), settings.get("progress")

    told_at = -inf

    def between_games(done: int, games: int) -> None:
        nonlocal told_at
        if abandoned.is_set():
            raise _Abandoned
        # Waking the loop for each of thousands of games a second would starve it.
        if progress and (done == games or monotonic() > told_at + _PROGRESS_SECONDS):
            told_at = monotonic()
            loop.call_soon_threadsafe(progress, done, games)

    try:
        return await asyncio.to_thread(run, **{**settings, "progress": between_games})
    finally:
        abandoned.set()
