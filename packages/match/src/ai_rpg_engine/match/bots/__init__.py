"""Bots, by name."""

from __future__ import annotations

from ..game import Game
from ..module import GameModule
from ..world import WorldGame
from .base import Bot
from .brawler import Brawler
from .explorer import Explorer
from .tabletop import LookAheadBot, ModuleBot

__all__ = ["BOTS", "Bot", "bots_for", "default_bot", "make_bot"]

BOTS = ("random", "greedy", "module", "explorer")


def bots_for(game: Game) -> list[str]:
    """The bots that can play this game. The last is its default."""
    if isinstance(game, GameModule):
        return ["random", "greedy", "module"] if "bot" in game.functions else ["random", "greedy"]
    return ["random", "greedy", "explorer"] if isinstance(game, WorldGame) else ["random"]


def default_bot(game: Game) -> str:
    """The best that does not cheat."""
    best = bots_for(game)[-1]
    return "random" if make_bot(best, game, 0).omniscient else best


def make_bot(name: str, game: Game, seed: int) -> Bot:
    """Raises `ValueError` for a bot that cannot play this game."""
    if name not in (fitting := bots_for(game)):
        raise ValueError(f"There is no bot {name!r} for {game.meta.name}. Choose from: {', '.join(fitting)}.")
    if name == "random":
        return Bot(seed)
    if isinstance(game, GameModule):
        return ModuleBot(seed) if name == "module" else LookAheadBot(game, seed)
    return Explorer(seed) if name == "explorer" else Brawler(seed)
