import asyncio
import os
import subprocess
import sys

import pytest

from ai_rpg_engine.core import Module
from ai_rpg_engine.match import WorldGame, open_game
from ai_rpg_engine.referee import BadRun, audit, audit_async, balance, balance_async, simulate, simulate_async
from planted import CARDS, COIN, RACE, keep, planted


@pytest.fixture(scope="module", autouse=True)
def _end_the_workers():
    yield
    from joblib.externals.loky import get_reusable_executor

    get_reusable_executor().shutdown(wait=True)


def test_reports_are_the_same_with_one_worker_and_with_two(tmp_path):
    runs = [
        (balance, open_game("chapel-threshold"), {"games": 4, "bots": ["explorer", "random"], "max_moves": 150}),
        (balance, open_game("sealed-bids"), {"games": 40}),
        (simulate, planted(tmp_path, RACE, "steps not in (1, 2)", "steps > 3", trusted=False), {"games": 6}),
        (audit, planted(tmp_path, CARDS, "to=[ctx.player_id], ", ""), {"games": 2, "max_moves": 1}),
    ]
    for run, game, settings in runs:
        alone, shared = (run(game, workers=workers, **settings) for workers in (1, 2))
        assert alone.to_json() == shared.to_json()
        assert alone.records == shared.records
    runs[2][1].close()


def test_a_report_does_not_depend_on_the_order_of_hashes():
    script = (
        "from ai_rpg_engine.match import open_game; from ai_rpg_engine.referee import balance, simulate;"
        "game = open_game('chapel-threshold');"
        "print(balance(game, games=2, seed=7, max_moves=200, workers=1).to_json());"
        "print(simulate(game, games=1, seed=7, players=2, max_moves=30).to_json())"
    )
    printed = {
        subprocess.check_output([sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in ("0", "1", "42")
    }
    assert len(printed) == 1


def test_a_cluster_gives_the_same_report():
    distributed = pytest.importorskip("distributed", reason="the dask extra is not installed")
    game = open_game("liars-dice")
    on_loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0", "processes": False}
    with distributed.LocalCluster(n_workers=0, threads_per_worker=1, **on_loopback) as cluster:
        with pytest.raises(BadRun, match="has no workers"):
            balance(game, games=1, scheduler=cluster.scheduler_address)
        cluster.scale(2)
        cluster.wait_for_workers(2)
        shared = balance(game, games=12, bots="random", scheduler=cluster.scheduler_address)
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) >= 2
    assert shared == balance(game, games=12, bots="random", workers=1)


def test_rules_that_cannot_travel_are_refused_by_name():
    with pytest.raises(BadRun, match="given as objects"):
        balance(WorldGame(keep(), [Module("mine")]), games=2, workers=2)


def test_when_time_runs_out_the_report_holds_the_first_games(tmp_path):
    game = planted(tmp_path, COIN)
    report = balance(game, games=10**9, seconds=1e-9)
    assert report.timed_out
    assert report.intervals == balance(game, games=report.games).intervals


def test_the_async_forms_give_the_same_reports(tmp_path):
    game = planted(tmp_path, RACE)

    async def all_three():
        return await asyncio.gather(*(run(game, games=3) for run in (simulate_async, balance_async, audit_async)))

    assert asyncio.run(all_three()) == [run(game, games=3) for run in (simulate, balance, audit)]


@pytest.mark.parametrize("workers", [1, 2])
def test_cancelling_stops_the_run(tmp_path, workers):
    async def cancelled():
        begun = asyncio.Event()
        run = balance_async(planted(tmp_path, COIN), games=10**9, workers=workers, progress=lambda *_: begun.set())
        task = asyncio.create_task(run)
        await begun.wait()
        task.cancel()
        await asyncio.wait([task])
        return task.cancelled()

    # Closing the loop waits for its threads, so this returns only if the run has stopped.
    assert asyncio.run(cancelled())
