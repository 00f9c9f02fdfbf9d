"""Whole turns through a `Match`, with the actions listed at every step: uv run python benchmarks/match.py [SCALE]

For the comparison with boardgame.io, first run: npm install --prefix benchmarks/peers
"""

import json
import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ai_rpg_engine.core import starters
from ai_rpg_engine.match import Game, GameModule, Match, WorldGame, make_bot, open_game, shipped_games

PEERS = Path(__file__).parent / "peers"
LONGEST_GAME = 1000


class Run(NamedTuple):
    moves: int
    seconds: float
    cpu: float | None


def playing(game: Game, bot_name: str, wanted: int) -> Run:
    """Set-up is included. A free move, such as a line of talk, takes its time but is not counted as a turn."""
    moves, started, cpu = 0, time.perf_counter(), time.process_time()
    for seed in count():
        match = Match(game, seed=seed, options={"felt": False})
        players = [match.join(f"p{number}").id for number in range(game.meta.min_players)]
        match.start(0)
        bot, position = make_bot(bot_name, game, seed), match.position
        while match.result is None and match.moves < LONGEST_GAME:
            player_id = players[match.moves % len(players)]
            move = bot.choose(position, player_id, position.actions(player_id))
            match.move(player_id, move.name, move.args, 0)
            moves += not move.free
        if moves >= wanted:
            break
    in_a_child = isinstance(game, GameModule) and game.sandboxed
    return Run(moves, time.perf_counter() - started, None if in_a_child else time.process_time() - cpu)


def measured(game: Game, bot_name: str, wanted: int) -> Run:
    playing(game, bot_name, 1)
    return playing(game, bot_name, wanted)


def peer(games: int) -> Run:
    printed = subprocess.run(["node", PEERS / "bots.js", str(games)], stdout=subprocess.PIPE, check=True).stdout
    return Run(**json.loads(printed))


def report(name: str, run: Run, beside: Run | None = None) -> None:
    rate = run.moves / run.seconds
    by_cpu = f"{run.moves / run.cpu:,.0f}" if run.cpu else "-"
    ratio = f"{rate * beside.seconds / beside.moves:8.2f}x" if beside else ""
    print(f"{name:52}{rate:10,.0f}{by_cpu:>16}{ratio}", flush=True)


def main(scale: float) -> None:
    print(f"{'':52}{'a second':>10}{'a CPU second':>16}")
    for starter in starters():
        world = WorldGame(starter.id)
        for bot_name in ("random", "explorer"):
            report(f"RPG turns in {starter.id}, {bot_name} bot", measured(world, bot_name, round(6000 * scale)))

    theirs = None
    if (PEERS / "node_modules").is_dir():
        theirs = peer(max(1, round(4000 * scale)))
        report("tic-tac-toe moves, boardgame.io", theirs)
    else:
        print("boardgame.io is not installed. Run: npm install --prefix benchmarks/peers")
    wanted = round(30_000 * scale)
    report("tic-tac-toe moves, trusted", measured(open_game("tic-tac-toe"), "random", wanted), theirs)
    with GameModule(shipped_games()["tic-tac-toe"]) as sandboxed:
        report("tic-tac-toe moves, sandboxed", measured(sandboxed, "random", wanted), theirs)


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 1)
