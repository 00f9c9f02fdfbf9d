"""Plays a run's games here, on every core, or on a Dask cluster.

Each game's outcome is handed on in the games' own order and then dropped. So a report is the same however the games
were shared out, and memory does not grow with their number.
"""

from __future__ import annotations

import io
import logging
import pickle
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from math import inf
from time import monotonic
from typing import Any, Generic, TypeAlias, TypeVar

from ai_rpg_engine.core import Module

from .plans import BadRun, Fixture, Plan, Settings

T = TypeVar("T")
Play: TypeAlias = Callable[[Plan, Fixture], T]
# Workers take about this long to start, so a run that would be over sooner does without them.
_WORTH_WORKERS_SECONDS = 2.0
_FIRST_LOOK_SECONDS = 0.2
_CHUNK_SECONDS, _LARGEST_CHUNK = 0.25, 500
_CONNECT_SECONDS = 10


def play_all(plan: Plan, play: Play[T], fold: Callable[[Fixture, T], None], settings: Settings) -> int:
    """Returns how many games were played, which is fewer than planned only if time ran out."""
    run = _Run(plan, play, fold, settings)
    workers, scheduler = settings.get("workers"), settings.get("scheduler")
    if scheduler or (workers or 1) > 1:
        run.share_out(_packed(plan, play), workers or -1, scheduler)
    elif workers is None:
        run.play_here(until=run.is_long)
        if run.goes_on(run.done) and (job := _packed_if_possible(plan, play)):
            run.share_out(job, -1, None)
    run.play_here(until=lambda: False)
    return run.done


class _Run(Generic[T]):
    def __init__(self, plan: Plan, play: Play[T], fold: Callable[[Fixture, T], None], settings: Settings) -> None:
        self._plan, self._play, self._fold, self._progress = plan, play, fold, settings.get("progress")
        self._stop_at = monotonic() + (settings.get("seconds") or inf)
        self._spent = 0.0
        self.done = 0

    def goes_on(self, number: int) -> bool:
        return number < self._plan.games and (not number or monotonic() < self._stop_at)

    def is_long(self) -> bool:
        left = self._plan.games - self.done
        return self._spent > _FIRST_LOOK_SECONDS and left * self._spent / self.done > _WORTH_WORKERS_SECONDS

    def play_here(self, until: Callable[[], bool]) -> None:
        while self.goes_on(self.done) and not until():
            self._take(*_play_chunk(self._plan, self._play, range(self.done, self.done + 1)))

    def share_out(self, job: bytes, workers: int, scheduler: str | None) -> None:
        from joblib import Parallel, delayed, effective_n_jobs

        with _cluster(scheduler):
            tasks = (delayed(_work)(job, numbers) for numbers in self._chunks(effective_n_jobs(workers)))
            results = Parallel(workers, return_as="generator", batch_size=1)(tasks)
            try:
                for outcomes, seconds in results:
                    self._take(outcomes, seconds)
            except Exception:
                # The chunks in hand are short. Abandoning them would kill workers that other runs share.
                self._stop_at = -inf
                for _ in results:
                    pass
                raise

    def _chunks(self, workers: int) -> Iterator[range]:
        first = self.done
        while self.goes_on(first):
            # Chunks shrink towards the end, so that the workers finish together.
            fitting = _CHUNK_SECONDS * self.done / self._spent if self._spent else 1
            size = max(1, int(min(fitting, _LARGEST_CHUNK, (self._plan.games - first) / (2 * workers))))
            yield range(first, first + size)
            first += size

    def _take(self, outcomes: list[T], seconds: float) -> None:
        self._spent += seconds
        for outcome in outcomes:
            self._fold(self._plan.fixture(self.done), outcome)
            self.done += 1
        if self._progress:
            self._progress(self.done, self._plan.games)


def _play_chunk(plan: Plan, play: Play[T], numbers: range) -> tuple[list[T], float]:
    # A rule that raises is in the report. Without a handler, Python would also print it once for every game.
    logger, quiet, began = logging.getLogger("ai_rpg_engine"), logging.NullHandler(), monotonic()
    logger.addHandler(quiet)
    try:
        return [play(plan, plan.fixture(number)) for number in numbers], monotonic() - began
    finally:
        logger.removeHandler(quiet)


def _work(job: bytes, numbers: range) -> tuple[list[Any], float]:
    return _play_chunk(*_unpacked(job), numbers)


@lru_cache(maxsize=1)
def _unpacked(job: bytes) -> tuple[Plan, Play[Any]]:
    """A worker keeps its copy of the game between chunks, and with it the sandbox and the world's look-up tables."""
    plan, play = pickle.loads(job)
    return plan, play


class _Packer(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        if isinstance(value, Module):
            raise pickle.PicklingError("its rules were given as objects, not as files")
        return NotImplemented


def _packed(plan: Plan, play: Play[T]) -> bytes:
    try:
        _Packer(buffer := io.BytesIO()).dump((plan, play))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise BadRun(f"This game cannot be sent to workers ({error}). Use one worker.") from None
    return buffer.getvalue()


def _packed_if_possible(plan: Plan, play: Play[T]) -> bytes | None:
    try:
        return _packed(plan, play)
    except BadRun:
        return None


@contextmanager
def _cluster(scheduler: str | None) -> Iterator[None]:
    from joblib import parallel_config

    with ExitStack() as stack:
        if scheduler:
            try:
                from distributed import Client

                client = stack.enter_context(Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False))
            except ImportError:
                raise BadRun('A cluster needs Dask. Install it: pip install "ai-rpg-engine[dask]"') from None
            except (OSError, ValueError) as error:
                raise BadRun(f"No Dask scheduler answers at {scheduler}: {error}") from None
            if not client.nthreads():
                raise BadRun(f"The cluster at {scheduler} has no workers. Start one: dask worker {scheduler}")
            stack.enter_context(parallel_config(backend="dask", client=client))
        yield
