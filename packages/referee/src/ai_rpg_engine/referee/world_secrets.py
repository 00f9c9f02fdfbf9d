"""The audit of a world, which needs no annotation: whatever lies out of a hero's sight is secret from them.

It plays on copies of the game, which differ only in such things and must send the viewer the same bytes.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from msgspec.structs import replace

from ai_rpg_engine.core import Commit, Entity, State
from ai_rpg_engine.core.kernel.records import ENTITIES, GLOBALS, META, ZONES
from ai_rpg_engine.core.kernel.tables import Rows
from ai_rpg_engine.core.kernel.tables import Table as StateTable
from ai_rpg_engine.core.rules.people import alive
from ai_rpg_engine.core.rules.sight import has_seen, sees
from ai_rpg_engine.core.values.frozen import frozen, with_key
from ai_rpg_engine.match import Effect, Move, Refused, WorldGame, WorldPosition

from .sightings import Note, answers, leaks_between, sent
from .table import Step, Table

# Copies are dear, so after a game's first moves only some are examined.
_FIRST_MOVES, _SHARE_OF_MOVES, _SHARE_OF_FORKS = 3, 0.1, 0.5
_NOTHING = "no-such-thing"
# One hero can change these for all, from anywhere: a flag, a price, a reputation.
_COMMON_MODULES = {"faction-cognition", "district-core", "zone-state", "trade-core"}


class WorldSecrets:
    def __init__(self, table: Table, game: WorldGame) -> None:
        assert isinstance(table.position, WorldPosition)
        self._table, self._game, self._real = table, game, table.position
        self._state = table.position.engine.state
        self._random = Random(f"{table.fixture.seed}/audit")
        self._viewers = (*table.ids, None)
        self.views = 0
        # A player's log is kept from their first look, and the copies should have it.
        for viewer in table.ids:
            self._real.view(viewer)

    def _copies(self, count: int) -> list[WorldPosition]:
        dump = self._real.dump()
        return [self._game.load(dump) for _ in range(count)]

    def _hero(self, viewer: str | None) -> Entity | None:
        return self._state.entities[self._real.hero_of(viewer)] if viewer else None

    def _examined(self) -> Sequence[str | None]:
        if self._table.match.moves < _FIRST_MOVES or self._table.match.result is not None:
            return self._viewers
        return [self._random.choice(self._viewers)] if self._random.random() < _SHARE_OF_MOVES else []

    def _leaks(self, viewer: str | None, runs: Iterable[tuple[WorldPosition, list[Effect]]], secret: str) -> list[Note]:
        self.views += 1
        real, twin = (sent(position, viewer, effects) for position, effects in runs)
        # Whom the table is waiting for is told to all, though it shows that a hero has fallen.
        for one in (real, twin):
            one.get("view", {}).pop("waitingFor", None)
        return list(leaks_between(viewer, real, twin, secret))

    def standing(self) -> Iterator[Note]:
        for viewer in self._examined():
            hero, (real, twin) = self._hero(viewer), self._copies(2)
            state = twin.engine.state
            for person in state.entities.values():
                if hero is None or hero.id not in (person.id, person.leader_id):
                    person = _renamed(person, rename=not (hero and sees(hero, person)))
                    _put(state, ENTITIES, person.id, person if hero and sees(hero, person) else _refitted(person))
            for zone in state.zones.values():
                if hero is None or not has_seen(state, hero.id, zone.id):
                    _put(state, ZONES, zone.id, replace(zone, interactables=(*zone.interactables, _NOTHING)))
            _put(state, META, "seed", 0 if state.meta["seed"] else 1)
            yield from self._leaks(viewer, [(real, []), (twin, [])], "what is out of sight")
            if viewer and real.result() is None:
                yield from self._guesses(real, viewer)

    def _guesses(self, position: WorldPosition, viewer: str) -> Iterator[Note]:
        """Naming something unseen must be refused just as naming something that does not exist."""
        state, shown = self._state, json.dumps(position.view(viewer))
        unseen = [
            [key for key in keys if json.dumps(key) not in shown]
            for keys in (state.entities, state.zones, state.world.items, state.world.landmarks)
        ]
        for key in (self._random.choice(keys) for keys in unseen if keys):
            told = []
            for name in (key, _NOTHING):
                ways: list[dict[str, Any]] = [{"targetIds": [name]}, {"toolId": name}]
                moves = [Move(verb, args) for verb in state.rulebook.verbs for args in ways]
                refusals = answers(position, viewer, moves, self._table.now)["refusals"]
                labels = [f"{move.name} {next(iter(move.args))}" for move in moves]
                # A refusal may repeat what it was given.
                words = [json.dumps(one).replace(_NOTHING, key) for one in refusals]
                told.append({"refusals": dict(zip(labels, words, strict=True))})
            yield from leaks_between(viewer, told[0], told[1], "what exists out of sight")

    def moving(self, step: Step) -> Iterator[Note]:
        for viewer in self._examined():
            with suppress(Refused):
                yield from self._under_other_names(viewer, step)
        if step.player_id and (mover := self._hero(step.player_id)):
            far = [key for key in self._table.ids if mover.zone_id not in self._earshot(self._hero(key))]
            if self._random.random() < (_SHARE_OF_FORKS if far else _SHARE_OF_MOVES):
                with suppress(Refused):
                    yield from self._another_choice([*far, None], step, step.player_id)

    def _earshot(self, hero: Entity | None) -> set[str | None]:
        return {hero.zone_id, *self._state.zones[hero.zone_id].neighbors} if hero and hero.zone_id else set()

    def _under_other_names(self, viewer: str | None, step: Step) -> Iterator[Note]:
        """Names change nothing in play, so both copies can make the move, and run the round that follows."""
        hero, (real, twin) = self._hero(viewer), self._copies(2)
        near, state = self._earshot(hero), twin.engine.state
        party = self._state.hero_ids
        far = [one for one in state.entities.values() if one.zone_id not in near and one.leader_id not in party]
        for person in far:
            _put(state, ENTITIES, person.id, _renamed(person, rename=True))
        effects = step.make(real), step.make(twin)
        # Someone who is summoned or met on arrival is out of sight no longer.
        near |= {state.entities[hero.id].zone_id} if hero else set()
        if not any(state.entities.get(person.id, person).zone_id in near for person in far):
            yield from self._leaks(viewer, zip((real, twin), effects, strict=True), "who is far away")

    def _another_choice(self, viewers: Sequence[str | None], step: Step, mover_id: str) -> Iterator[Note]:
        """A hero out of earshot does one thing in one copy, and another in the other."""
        others = [move for move in self._real.actions(mover_id) if not move.free and move != step.move]
        if step.move.free or not others:
            return
        name = self._random.choice(sorted({move.name for move in others}))
        other = step._replace(move=self._random.choice([move for move in others if move.name == name]))
        copies, commits = self._copies(2), list[Commit]()
        for copy in copies:
            copy.engine.watch(commits.append)
        effects = step.make(copies[0]), other.make(copies[1])
        # Once the round has run, the world has had its chance to carry the difference anywhere.
        if any(copy.engine.state.round != self._state.round or copy.result() for copy in copies):
            return
        for viewer in viewers:
            if not (hero := self._hero(viewer)) or not any(self._reaches(hero, commit) for commit in commits):
                yield from self._leaks(viewer, zip(copies, effects, strict=True), "what a distant hero does")

    def _reaches(self, hero: Entity, commit: Commit) -> bool:
        """Whether an act changed something that this hero has a right to notice."""
        near = self._earshot(hero)
        added = {table for module in self._state.rulebook.added for table in module.tables}
        for rows, key, old in commit.writes:
            table, versions = rows.table, [one for one in (old, rows.get(key)) if one is not None]
            if table is ENTITIES:
                if len(set(map(alive, versions))) > 1 or any(one.zone_id in near for one in versions):
                    return True
            elif table in (GLOBALS, ZONES) or table.path[0] == "factions" or _COMMON_MODULES & set(table.path):
                return True
            elif table.public and table not in added:
                whose = table.public.whose
                if any((whose(one) if whose else key) in (hero.id, hero.zone_id) for one in versions):
                    return True
        return False


def _put(state: State, table: StateTable[Any], key: str, record: object) -> None:
    """Outside any transaction, which is safe only in a copy that is about to be thrown away."""
    rows = state[table]
    assert isinstance(rows, Rows)
    rows.swap(key, record)


def _renamed(person: Entity, *, rename: bool) -> Entity:
    name = f"{person.name} in disguise" if rename else person.name
    return replace(person, name=name, custom=with_key(person.custom, "disguise", True))


def _refitted(person: Entity) -> Entity:
    """Who stands and who has fallen stays the same, as a place's description may tell of that."""

    def raised(numbers: Mapping[str, Any]) -> Mapping[str, Any]:
        return frozen({name: value and value + 1 for name, value in numbers.items()})

    bag = person.inventory + person.inventory[:1]
    return replace(person, stats=raised(person.stats), resources=raised(person.resources), inventory=bag)
