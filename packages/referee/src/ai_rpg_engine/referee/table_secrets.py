"""The audit of a one-file game. Its `disguise` deals anew all that a viewer should not know, which makes a twin."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from ai_rpg_engine.match import Effect, GameModule, Json, ModulePosition, Refused

from .probes import Prober
from .sightings import Note, Path, answers, differences, leak, leaks_between, place, quoted, sent
from .table import DAWN, Step, Table
from .tells import Doubts, Traits, doubts_of, gains_of, sent_traits, state_traits, tells, value_at

_RUNS, _RUNS_TO_BE_SURE, _DISGUISES = 72, 240, 8
# Many runs are dear, so each kind of move gets them the first few times and then now and again. The last always does.
_FIRST_FEW, _NOW_AND_AGAIN = 3, 0.06


class _Run(NamedTuple):
    """One way that a move or the deal might have gone."""

    before: Json
    after: ModulePosition
    effects: list[Effect]


class TableSecrets:
    def __init__(self, table: Table, game: GameModule) -> None:
        self._table, self._game = table, game
        self._random, self._prober = Random(f"{table.fixture.seed}/audit"), Prober(table)
        self._viewers = (*table.ids, None)
        self._proven: set[str] = set()
        self._made = Counter[str]()

    def _seed(self) -> int:
        return self._random.getrandbits(63)

    def _here(self) -> ModulePosition:
        return self._game.load(self._table.position.dump())

    def dealt(self, effects: list[Effect]) -> Iterator[Note]:
        match = self._table.match

        def deals(count: int) -> Iterator[_Run]:
            for _ in range(count):
                position, others = self._game.setup(match.players, self._seed(), match.options, DAWN)
                # The match puts a sound of its own first.
                yield _Run({}, position, [effects[0], *others])

        for viewer in self._viewers:
            yield from self._sure_tells(viewer, _Run({}, self._here(), effects), deals)

    def standing(self) -> Iterator[Note]:
        """A twin must look the same, list the same moves, and refuse the rest in the same words."""
        real, now, listed = self._here(), self._table.now, self._prober.survey()
        for viewer in self._viewers:
            twin = _disguised(real, viewer, self._seed())
            if not (secret := _changed(real.state, twin.state)):
                continue
            yield from leaks_between(viewer, sent(real, viewer), sent(twin, viewer), secret)
            if viewer and real.result() is None:
                guesses = self._prober.unlisted(listed[viewer])
                told = (answers(position, viewer, guesses, now) for position in (real, twin))
                yield from leaks_between(viewer, next(told), next(told), secret)

    def moving(self, step: Step) -> Iterator[Note]:
        """Called before the step is made. If the game refuses it, the table will say so."""
        before, after = self._here(), self._here()
        try:
            effects = step.make(after)
        except Refused:
            return
        real = _Run(before.state, after, effects)
        self._made[kind := step.move.name] += 1
        closely = self._made[kind] <= _FIRST_FEW or after.result() or self._random.random() < _NOW_AND_AGAIN
        for viewer in self._viewers:
            yield from self._untouched(viewer, step, before, real)
            if closely:
                yield from self._sure_tells(viewer, real, partial(self._other_runs, viewer, step, before))

    def _untouched(self, viewer: str | None, step: Step, before: ModulePosition, real: _Run) -> Iterator[Note]:
        """If a move leaves the twin's secrets as they were, and as secret, it must send what the real move sends."""
        twin = _disguised(before, viewer, seed := self._seed())
        varied = list(differences(real.before, twin.state))
        if not varied or varied != list(differences(real.after.state, _disguised(real.after, viewer, seed).state)):
            return
        with suppress(Refused):
            effects = step.make(twin)
            if all(change in list(differences(real.after.state, twin.state)) for change in varied):
                secret = _names([path for path, _, _ in varied])
                shown = sent(real.after, viewer, real.effects)
                yield from leaks_between(viewer, shown, sent(twin, viewer, effects), secret)

    def _other_runs(self, viewer: str | None, step: Step, before: ModulePosition, count: int) -> Iterator[_Run]:
        """With other secrets, other dice, and another choice of the same kind unless the viewer made it."""
        for _ in range(count):
            twin, own = _disguised(before, viewer, self._seed()), step
            with suppress(Refused), twin.trial(self._seed()):
                if step.player_id not in (viewer, None):
                    alike = [move for move in twin.actions(step.player_id or "") if move.name == step.move.name]
                    own = step._replace(move=self._random.choice(alike or [step.move]))
                state, effects = twin.state, own.make(twin)
                yield _Run(state, self._game.load(twin.dump()), effects)

    def _doubts(self, viewer: str | None, run: _Run) -> dict[Path, Doubts]:
        """What is secret from the viewer after this run."""
        twins = (_disguised(run.after, viewer, seed).state for seed in range(_DISGUISES))
        return doubts_of(_truth(run), dict(gains_of(run.before, run.after.state)), twins)

    def _sure_tells(self, viewer: str | None, real: _Run, others: Callable[[int], Iterator[_Run]]) -> list[Note]:
        """A tie can seem perfect only because its exceptions are rare, so a new one must hold in many more runs."""
        if not self._doubts(viewer, real):
            return []
        runs = [real, *others(_RUNS)]
        notes = list(self._tells(viewer, runs))
        if any(note.message not in self._proven for note in notes):
            notes = list(self._tells(viewer, [*runs, *others(_RUNS_TO_BE_SURE)]))
            self._proven.update(note.message for note in notes)
        return notes

    def _tells(self, viewer: str | None, runs: Sequence[_Run]) -> Iterator[Note]:
        shown = [sent(run.after, viewer, run.effects) for run in runs]
        seen, truths = [dict(sent_traits(one)) for one in shown], list(map(_truth, runs))
        varying = [path for path, value in seen[0].items() if any(one.get(path) != value for one in seen)]
        if not varying:
            return
        doubts = {0: self._doubts(viewer, runs[0])}

        def among(secret: Path, kept: list[int]) -> list[Path]:
            columns = {path: [seen[at].get(path) for at in kept] for path in varying}
            return tells([truths[at][secret] for at in kept], doubts[0][secret], columns)

        for secret in doubts[0]:
            if among(secret, kept := [at for at, truth in enumerate(truths) if secret in truth]):
                # Another run may have shown this on purpose, and is then no evidence.
                doubts |= {at: self._doubts(viewer, runs[at]) for at in kept if at not in doubts}
                for path in among(secret, [at for at in kept if secret in doubts[at]]):
                    yield leak(viewer, path, _names([secret]), quoted(value_at(shown[0], path)))


def _disguised(position: ModulePosition, viewer: str | None, seed: int) -> ModulePosition:
    twin = position.disguised(viewer, seed)
    assert twin is not None
    return twin


def _truth(run: _Run) -> Traits:
    state = run.after.state
    return dict(state_traits(state, dict(gains_of(run.before, state))))


def _changed(state: Json, other: Json) -> str:
    return _names([path for path, _, _ in differences(state, other)])


def _names(paths: Sequence[Path]) -> str:
    return " or ".join(sorted({f"state.{place(path[:1])}" for path in paths}))
