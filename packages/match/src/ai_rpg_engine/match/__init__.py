"""Seats and turns around any game. Start with `open_game` and `Match`; write a board game with `kit`."""

from .bots import BOTS, Bot, bots_for, default_bot, make_bot
from .effects import PACES, bot_delay, effects_for
from .game import (
    Deadline,
    Effect,
    Game,
    GameFailed,
    Json,
    Meta,
    ModuleError,
    Move,
    Player,
    Position,
    Refused,
    Seat,
    is_bot,
)
from .match import BotMove, Match, replay_match
from .module import GameModule, ModulePosition
from .opening import open_game, shipped_games
from .records import Diverged, LoggedMove, MatchRecord
from .refusals import add_catalogue, explain, locales
from .views import check_view
from .world import WorldGame, WorldPosition

__all__ = [
    "BOTS",
    "PACES",
    "Bot",
    "BotMove",
    "Deadline",
    "Diverged",
    "Effect",
    "Game",
    "GameFailed",
    "GameModule",
    "Json",
    "LoggedMove",
    "Match",
    "MatchRecord",
    "Meta",
    "ModuleError",
    "ModulePosition",
    "Move",
    "Player",
    "Position",
    "Refused",
    "Seat",
    "WorldGame",
    "WorldPosition",
    "add_catalogue",
    "bot_delay",
    "bots_for",
    "check_view",
    "default_bot",
    "effects_for",
    "explain",
    "is_bot",
    "locales",
    "make_bot",
    "open_game",
    "replay_match",
    "shipped_games",
]
