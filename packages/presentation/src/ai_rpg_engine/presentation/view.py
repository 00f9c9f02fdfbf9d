"""One hero's fogged view, built up from what they know and never cut down from the whole.

Rows are written in an order that depends only on the view itself, so the order of patches gives nothing away either.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from ai_rpg_engine.core import Action, BadInput, Commit, Document, Engine, Event, Payload, Public
from ai_rpg_engine.core.kernel.events import ActionDeclared, matching
from ai_rpg_engine.core.kernel.records import (
    BY_ZONE,
    ENTITIES,
    EVENT_LOG,
    LOCATION_ID,
    LOG_WINDOW,
    META,
    PLAYER_ID,
    ZONES,
)
from ai_rpg_engine.core.kernel.tables import Rows, Table, Write
from ai_rpg_engine.core.rules.people import FOLLOWERS
from ai_rpg_engine.core.rules.sight import MEMORIES, sees
from ai_rpg_engine.core.values.codec import checked
from ai_rpg_engine.core.values.frozen import EMPTY, Number

from .glimpses import exit_to, explored, sheet, stranger
from .perception import Perception, Presented

_PUBLIC_META = ("ending", "gameId", "round", "tick")
# A new view looks this far back for its `eventLog`. Ticks are public, so the bound tells nothing.
_RECENT_TICKS = 64


class ActionOffered(Payload):
    """What a fogged preview gives for an action that would be accepted."""

    event_type = "action.offered"

    label: str
    odds: int | None = None
    costs: Mapping[str, Number] = EMPTY


class Update(NamedTuple):
    events: list[Presented]
    writes: list[Write]
    """For `view.document.delta`."""


class View:
    """Give `follow` every commit, before the engine moves on. With `prose` off, events carry no sentence."""

    def __init__(self, engine: Engine, viewer_id: str | None = None, *, prose: bool = True) -> None:
        self.engine, self.state = engine, engine.state
        self.viewer_id = viewer_id = viewer_id or self.state.player_id
        if viewer_id not in self.state.hero_ids:
            raise BadInput(f"There is no hero with the id {viewer_id!r}.")
        self._prose = prose
        self._perception = Perception(self.state, viewer_id, prose=prose)
        self._public = {table: table.public for table in self.state.rulebook.tables if table.public}
        del self._public[MEMORIES]
        tables = (META, ENTITIES, ZONES, PLAYER_ID, LOCATION_ID, EVENT_LOG, *self._public)
        self._rows: dict[Table[Any], Rows[Any]] = {table: Rows(table) for table in tables}
        self.document = Document(self._rows.values())
        self._writes: list[Write] = []
        self._zone_id: str | None = None
        self._open()

    def __getitem__(self, table: Table[Any]) -> Mapping[str, Any]:
        """The rows of a table that the viewer knows, as they know them."""
        return self._rows[table]

    def _open(self) -> None:
        state, viewer_id = self.state, self.viewer_id
        self._show(PLAYER_ID, "", viewer_id)
        self._show(EVENT_LOG, "", tuple(seen.event for seen in self._past(state.tick - _RECENT_TICKS))[-LOG_WINDOW:])
        changed = {table: set(self._keys(table, viewer_id)) for table in self._public}
        changed.update({table: set(state[table]) for table, public in self._public.items() if public.to == "everyone"})
        changed[MEMORIES] = set(self._keys(MEMORIES, viewer_id))
        changed[ENTITIES] = {viewer_id, *state.find(FOLLOWERS, viewer_id)}
        changed[META] = set(_PUBLIC_META)
        self._catch_up(changed)

    def follow(self, commits: Sequence[Commit]) -> Update:
        self._writes = []
        changed: dict[Table[Any], set[str]] = {}
        for commit in commits:
            for rows, key, _ in commit.writes:
                if (keys := changed.get(rows.table)) is None:
                    changed[rows.table] = {key}
                else:
                    keys.add(key)
        self._catch_up(changed)
        events = list(self._perception.present(chain.from_iterable([commit.events for commit in commits])))
        if events:
            log = self._rows[EVENT_LOG]
            window = (*log[""], *[seen.event for seen in events])[-LOG_WINDOW:]
            self._writes.append((log, "", log.swap("", window)))
        return Update(events, self._writes)

    def _catch_up(self, changed: dict[Table[Any], set[str]]) -> None:
        state, zone_id = self.state, self.state.entities[self.viewer_id].zone_id
        left, moved = self._zone_id, zone_id != self._zone_id
        self._zone_id = zone_id
        for key in _PUBLIC_META:
            if key in changed.get(META, ()):
                self._show(META, key, state.meta.get(key))
        people = changed.get(ENTITIES, set())
        if moved:
            self._show(LOCATION_ID, "", zone_id or "")
            people.update(dict.keys(self._rows[ENTITIES]), state.find(BY_ZONE, zone_id))
        self._show_people(people)
        if moved or ZONES in changed or MEMORIES in changed:
            self._show_zones(changed.get(MEMORIES, ()))
        for table, public in self._public.items():
            if moved and public.to == "zone":
                changed.setdefault(table, set()).update(self._keys(table, left), self._keys(table, zone_id))
            for key in sorted(changed[table]) if table in changed else ():
                self._show(table, key, self._public_part(table, public, key))

    def _show_people(self, keys: Iterable[str]) -> None:
        entities, world, viewer_id = self.state.entities, self.state.world, self.viewer_id
        viewer = entities[viewer_id]
        for key in sorted(keys):
            person = entities.get(key)
            if person is None:
                self._show(ENTITIES, key, None)
            elif viewer_id in (key, person.leader_id):
                self._show(ENTITIES, key, sheet(world, person))
            else:
                self._show(ENTITIES, key, stranger(world, person) if sees(viewer, person) else None)

    def _show_zones(self, memory_keys: Iterable[str]) -> None:
        state, known = self.state, self._rows[ZONES]
        memories = (state[MEMORIES].get(key) for key in sorted(memory_keys))
        zones = {memory.zone.id: memory.zone for memory in memories if memory and memory.hero_id == self.viewer_id}
        if self._zone_id:
            zones[self._zone_id] = state.zones[self._zone_id]
        for zone in zones.values():
            if self._show(ZONES, zone.id, explored(zone)):
                for neighbor in zone.neighbors:
                    if neighbor not in known and neighbor in state.zones:
                        self._show(ZONES, neighbor, exit_to(state.world, neighbor))

    def _keys(self, table: Table[Any], whose: str | None) -> Sequence[str]:
        if table.by_audience:
            return self.state.find(table.by_audience, whose)
        return (whose,) if whose and whose in self.state[table] else ()

    def _public_part(self, table: Table[Any], public: Public[Any], key: str) -> object:
        if (record := self.state[table].get(key)) is None:
            return None
        whose = public.whose(record) if public.whose else key
        if public.to != "everyone" and whose != (self.viewer_id if public.to == "owner" else self._zone_id):
            return None
        if public.show is None:
            return record
        shown = public.show(self.state.world, record)
        return checked(shown, Any) if self.state.rulebook.added else shown

    def _show(self, table: Table[Any], key: str, record: object) -> bool:
        """Write a row only if it differs: a patch that changed nothing would tell that a secret had changed."""
        rows = self._rows[table]
        if rows.get(key) == record:
            return False
        self._writes.append((rows, key, rows.swap(key, record)))
        return True

    def preview(self, action: Action) -> list[Presented]:
        """The refusal, or else the odds and costs. No effect runs, so the dice and the next room stay secret."""
        choice = self.engine.check(action)
        if not choice.legal:
            with self.engine.trial():
                events = self.engine.submit(action).events
        else:
            declared = ActionDeclared(action.verb, action.actor_id, action.target_ids)
            tick, viewer = self.state.tick, (self.viewer_id,)
            events = tuple(
                Event(f"evt_{tick}_{at}", tick, payload.event_type, payload, action.actor_id, witnesses=viewer)
                for at, payload in enumerate((declared, ActionOffered(choice.label, choice.odds, choice.costs)))
            )
        return list(self._perception.present(events))

    def replay(
        self,
        *,
        type: str | None = None,  # noqa: A002
        type_prefix: str = "",
        actor_id: str | None = None,
        from_tick: int = 0,
        to_tick: int | None = None,
        limit: int | None = None,
    ) -> Iterator[Presented]:
        """The viewer's own past events, with the filters of `Engine.query_events`."""
        wanted = matching(type, type_prefix, actor_id)
        return islice((seen for seen in self._past(from_tick, to_tick) if wanted(seen.event)), limit)

    def _past(self, from_tick: int, to_tick: int | None = None) -> Iterator[Presented]:
        viewer_id = self.viewer_id
        events = self.engine.history.events(
            from_tick,
            self.state.tick if to_tick is None else to_tick,
            lambda event: viewer_id in event.witnesses or viewer_id in event.heard_by,
        )
        return Perception(self.state, viewer_id, prose=self._prose, fresh=False).present(events)
