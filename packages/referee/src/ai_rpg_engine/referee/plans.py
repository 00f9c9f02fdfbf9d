"""Which games a run plays. A game depends on nothing but its `Fixture`, so each can be played again alone."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict

from ai_rpg_engine.core import Record
from ai_rpg_engine.core.kernel.inputs import MAX_SEED
from ai_rpg_engine.match import Game, WorldGame, default_bot, make_bot

_SEED_STEP = 7919


class BadRun(ValueError):
    """The run cannot begin as it was asked for."""


class Settings(TypedDict, total=False):
    """What every kind of run takes. None stands for the default."""

    games: int | None
    seed: int | None
    players: int | Sequence[int] | None
    """How many sit at the table. Several counts take turns."""
    options: Mapping[str, Any] | None
    max_moves: int | None
    seconds: float | None
    """No game is begun after this long."""
    workers: int | None
    scheduler: str | None
    """The address of a Dask cluster."""
    progress: Callable[[int, int], object] | None
    """Told how many games are done, and of how many."""


class Fixture(Record):
    game: int
    """Its number in the run, from 0."""
    seed: int
    bots: tuple[str, ...]
    """One for each seat."""


@dataclass(frozen=True)
class Plan:
    game: Game
    games: int
    seed: int
    counts: tuple[int, ...]
    bots: tuple[str, ...]
    options: Mapping[str, Any]
    max_moves: int
    mixed_tables: bool
    """Different bots share a table, rather than taking turns to fill one."""

    def fixture(self, number: int) -> Fixture:
        lap, place = divmod(number, len(self.counts))
        seats = range(self.counts[place])
        bots = tuple(self.bots[(lap + seat * self.mixed_tables) % len(self.bots)] for seat in seats)
        return Fixture(number, (self.seed + _SEED_STEP * number) % (MAX_SEED + 1), bots)


def require_actions(game: Game) -> None:
    if not game.has_actions:
        raise BadRun(f"Bots cannot play {game.meta.name}. Add to its file: def actions(state, player_id)")


def bots_in_turn(game: Game, bot: str | None) -> list[str]:
    return [bot] if bot and bot != "mixed" else list(dict.fromkeys([default_bot(game), "random"]))


def make_plan(
    game: Game, given: Settings, defaults: Settings, bots: Sequence[str], *, mixed_tables: bool = False
) -> Plan:
    if strays := given.keys() - Settings.__annotations__.keys():
        raise TypeError(f"There is no setting {min(strays)!r}. Choose from: {', '.join(Settings.__annotations__)}.")
    low, high = game.meta.min_players, game.meta.max_players
    asked: dict[str, Any] = {"seed": 1, "players": range(low, high + 1), "max_moves": 4000, "options": {}, **defaults}
    asked |= {name: value for name, value in given.items() if value is not None}
    counts = tuple(asked["players"]) if isinstance(asked["players"], Sequence) else (asked["players"],)
    if not counts or not all(type(count) is int and low <= count <= high for count in counts):
        takes = f"{low} to {high}" if low < high else low
        raise BadRun(f"{game.meta.name} takes {takes} players, not {', '.join(map(str, counts)) or 0}.")
    _check_numbers(asked)
    if not bots:
        raise BadRun("Name at least one bot.")
    try:
        for name in bots:
            make_bot(name, game, 0)
    except ValueError as error:
        raise BadRun(str(error)) from None
    # Nobody listens to these games, and a world should hold up for any hero that a player could build.
    usual = {"felt": False, "builds": "random"} if isinstance(game, WorldGame) else {}
    options = {**usual, **(defaults.get("options") or {}), **asked["options"]}
    return Plan(game, asked["games"], asked["seed"], counts, tuple(bots), options, asked["max_moves"], mixed_tables)


def _check_numbers(asked: Mapping[str, Any]) -> None:
    for name in ("games", "max_moves", "workers"):
        if type(value := asked.get(name, 1)) is not int or value < 1:
            raise BadRun(f"{name} must be a whole number from 1 up, not {value!r}.")
    if type(seed := asked["seed"]) is not int or not 0 <= seed <= MAX_SEED:
        raise BadRun(f"A seed is a whole number from 0 to 2**128 - 1, not {seed!r}.")
    if not asked.get("seconds", 1) > 0:
        raise BadRun(f"The time limit must be more than 0 seconds, not {asked['seconds']!r}.")
