"""The balance lab on the chapel: uv run python benchmarks/referee.py [SCALE]

Whole turns a second on one core, two workers against one, and memory against the number of games.
"""

import subprocess
import sys
import time

from ai_rpg_engine.match import Game, open_game
from ai_rpg_engine.referee import BalanceReport, balance

TARGET_TURNS, TARGET_SPEED_UP, TARGET_GROWTH = 3000, 1.7, 1.05
# Not getrusage, whose peak a child inherits from its parent. So this needs Linux.
PEAK_MEMORY = """
import pathlib, sys
from ai_rpg_engine.match import open_game
from ai_rpg_engine.referee import balance
balance(open_game(sys.argv[1]), bots="random", games=int(sys.argv[2]), workers=int(sys.argv[3]))
print(int(pathlib.Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 2**10)
"""


def turns_a_second(game: Game, bot: str, games: int) -> float:
    """A lone hero's turn is the action list, the choice, the act and the round. Setting games up is in the time."""
    began = time.process_time()
    report = balance(game, bots=bot, games=games, workers=1)
    return report.by_players[1].avg_moves * games / (time.process_time() - began)


def timed(game: Game, games: int, workers: int) -> tuple[float, BalanceReport]:
    began = time.perf_counter()
    report = balance(game, games=games, workers=workers)
    return time.perf_counter() - began, report


def peak_megabytes(name: str, games: int, workers: int) -> float:
    """Of the process that makes the report."""
    return float(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, name, str(games), str(workers)]))


def main(scale: float) -> int:
    def scaled(games: int) -> int:
        return max(2, round(games * scale))

    chapel = open_game("chapel-threshold")
    rates = {bot: turns_a_second(chapel, bot, scaled(200)) for bot in ("random", "explorer")}
    for bot, rate in rates.items():
        print(f"{bot} bot: {rate:,.0f} turns a second on one core", flush=True)

    (one, alone), (two, shared) = (timed(chapel, scaled(600), workers) for workers in (1, 2))
    if alone != shared:
        sys.exit("The two reports differ.")
    print(f"{alone.games:,} games: {one:.1f} s with one worker, {two:.1f} s with two and their start: {one / two:.2f}x")

    growths = []
    for name, games, workers in (("chapel-threshold", scaled(100), 1), ("tic-tac-toe", scaled(5000), 2)):
        few, many = peak_megabytes(name, games, workers), peak_megabytes(name, 10 * games, workers)
        print(f"{name}: {few:.1f} MB at most for {games:,} games, {many:.1f} MB for {10 * games:,}", flush=True)
        growths.append(many / few)
    return int(rates["random"] < TARGET_TURNS or one / two < TARGET_SPEED_UP or max(growths) > TARGET_GROWTH)


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]) if len(sys.argv) > 1 else 1))
