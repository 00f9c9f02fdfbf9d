"""`WorldGame`: any RPG world as a `Game`. Each hero acts once, in any order, and then the world's round runs."""

from __future__ import annotations

import dataclasses
import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import blake2b
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

import msgspec
from msgspec.structs import replace

from ai_rpg_engine.core import (
    Action,
    BadInput,
    Choice,
    Commit,
    Engine,
    Module,
    Record,
    Round,
    World,
    load_rules,
    load_world,
    random_build,
)
from ai_rpg_engine.core.engine import WorldLike
from ai_rpg_engine.core.journal_records import write_record
from ai_rpg_engine.core.rules.people import alive
from ai_rpg_engine.core.values.frozen import EMPTY
from ai_rpg_engine.presentation import SceneDescription, View, describe_scene

from .game import Deadline, Effect, Json, Meta, Move, Player, Refused, is_bot, plain
from .viewpoints import Viewpoint

Rules: TypeAlias = Sequence[Module | str | PathLike[str]]
MAX_HEROES = 6
# While no hero can act, rounds run on by themselves. Past this many, the world has a fault, and the game is stuck.
_MOST_IDLE_ROUNDS = 100
_MOST_FAULTS = 10
_ROUND, _TIME_UP = Round(), Move("timeUp")
_ARGS = {"targetIds", "toolId", "parameters"}
_OPTIONS = {
    "turnSeconds": Annotated[float, msgspec.Meta(gt=0, le=30 * 24 * 3600)] | None,
    "builds": Literal["random"] | dict[str, Literal["random"] | dict[str, Any]],
    "felt": bool,
}


class _Party(Record):
    """What a match adds to the engine's state. Every id in it is a player's, but for the values of `heroes`."""

    heroes: Mapping[str, str]
    turn_ms: int | None
    felt: bool
    acted: tuple[str, ...] = ()
    due: int | None = None


_read_head = msgspec.json.Decoder(tuple[_Party, dict[str, list[Any]]]).decode


class WorldGame:
    """`modules` are extra rules. Give them as files if the game is to be pickled, so that the copy can load its own."""

    has_actions = True
    digest_every = 32

    def __init__(self, world: WorldLike, modules: Rules = ()) -> None:
        self.world = world if isinstance(world, World) else load_world(world)
        self.modules = [found for one in modules for found in ([one] if isinstance(one, Module) else load_rules(one))]
        self._rules = [one if isinstance(one, Module) else Path(one).resolve() for one in modules]
        self.meta = Meta(self.world.title, 1, MAX_HEROES, self.world.description)

    def __reduce__(self) -> tuple[Any, ...]:
        # A copy leaves behind the look-up tables that rules have worked out, which hold functions.
        return WorldGame, (dataclasses.replace(self.world), self._rules)

    def setup(
        self, players: Sequence[Player], seed: int, options: Mapping[str, Any], now: int
    ) -> tuple[WorldPosition, list[Effect]]:
        seconds, builds = _option(options, "turnSeconds", None), _option(options, "builds", {})
        first, *others = (
            {"name": player.name, "build": self._build(builds, player.id, seed, place)}
            for place, player in enumerate(players)
        )
        faults, hero_ids = _Faults(), [self.world.hero_id]
        try:
            engine = Engine(self.world, seed, modules=self.modules, hero=first, on_error=faults.note)
            for number, hero in enumerate(others, 2):
                hero_id = f"hero-{number}"
                while hero_id in engine.state.entities or hero_id in self.world.blueprints:
                    hero_id += "b"
                engine.command("join", heroId=hero_id, **hero)
                hero_ids.append(hero_id)
        except BadInput as error:
            raise Refused("badOption", option="builds", reason=str(error)) from None
        heroes = {player.id: hero_id for player, hero_id in zip(players, hero_ids, strict=True)}
        party = _Party(heroes, seconds and round(seconds * 1000), _option(options, "felt", True))
        position = WorldPosition(engine, party, faults, {})
        return position, position.begin(now)

    def _build(self, builds: Any, player_id: str, seed: int, place: int) -> Mapping[str, Any]:
        build = builds if isinstance(builds, str) else builds.get(player_id, {})
        if not isinstance(build, str):
            return dict(build)
        return random_build(self.world, int.from_bytes(blake2b(b"%d/%d" % (seed, place), digest_size=16).digest()))

    def load(self, dump: bytes, changes: bytes = b"") -> WorldPosition:
        (head, _, save), (later, _, records) = dump.partition(b"\n"), changes.partition(b"\n")
        faults = _Faults()
        # A save with records after it is a journal.
        engine = Engine.deserialize(save + records, self.world, self.modules, faults.note)
        party, logs = _read_head(head)
        if later:
            party, lines = _read_head(later)
            logs |= {player_id: logs.get(player_id, []) + new for player_id, new in lines.items()}
        return WorldPosition(engine, party, faults, logs)


def _option(options: Mapping[str, Any], name: str, default: Any) -> Any:
    try:
        return msgspec.convert(options[name], _OPTIONS[name]) if name in options else default
    except msgspec.ValidationError as error:
        raise Refused("badOption", option=name, reason=f"{error}.") from None


class _Faults(list[str]):
    """The engine undoes a rule that raises, and plays on. The referee still has to hear of it."""

    def note(self, error: Exception) -> None:
        fault = f"A rule raised {type(error).__name__}: {error}"
        if fault not in self and len(self) < _MOST_FAULTS:
            self.append(fault)
            logging.getLogger("ai_rpg_engine").error("A rule raised, and was undone.", exc_info=error)


class WorldPosition:
    def __init__(self, engine: Engine, party: _Party, faults: _Faults, logs: Mapping[str, list[Json]]) -> None:
        self.engine, self._party, self._faults = engine, party, faults
        self._verbs = engine.state.rulebook.verbs
        self._viewpoints = {
            player_id: Viewpoint(engine, hero_id, logs.get(player_id)) for player_id, hero_id in party.heroes.items()
        }
        self._in_trial = False
        self._records: list[bytes] = []
        self._listeners = [player_id for player_id in party.heroes if party.felt and not is_bot(player_id)]
        for player_id in self._listeners:
            self._viewpoints[player_id].listen()

    def hero_of(self, player_id: str) -> str:
        if player_id not in self._party.heroes:
            raise Refused("notPlayer")
        return self._party.heroes[player_id]

    def has_human_left(self) -> bool:
        entities = self.engine.state.entities
        return any(alive(entities[hero_id]) for key, hero_id in self._party.heroes.items() if not is_bot(key))

    def begin(self, now: int) -> list[Effect]:
        self._open_round(now)
        loops = [_felt(player_id, self._viewpoints[player_id].listen()) for player_id in self._listeners]
        return loops + self._settle([], now)

    def apply(self, player_id: str | None, move: Move, now: int) -> list[Effect]:
        """A refusal costs no tick here, because a tick is something that every player would see."""
        player_id = player_id or ""
        hero_id, engine = self.hero_of(player_id), self.engine
        if (verb := self._verbs.get(move.name)) is None:
            raise Refused("unknownMove")
        if not alive(engine.state.entities[hero_id]):
            raise Refused("fallen")
        if not verb.free and player_id in self._party.acted:
            raise Refused("alreadyActed")
        action = self._action(hero_id, move)
        if (choice := engine.check(action)).code is not None:
            raise Refused(choice.code, reason=choice.reason)
        commit = engine.submit(action)
        if not verb.free:
            self._party = replace(self._party, acted=(*self._party.acted, player_id))
        return self._settle([commit], now)

    def _action(self, hero_id: str, move: Move) -> Action:
        args = move.args
        targets, parameters = args.get("targetIds", ()), args.get("parameters", EMPTY)
        if not (args.keys() <= _ARGS and isinstance(targets, (list, tuple)) and isinstance(parameters, dict)):
            raise Refused("invalidMove")
        try:
            return self.engine.action(move.name, targets, args.get("toolId"), parameters, hero_id)
        except BadInput:
            raise Refused("invalidMove") from None

    def expire(self, now: int) -> list[Effect]:
        """Whoever has not acted loses their act."""
        if self.deadline() is None:
            raise Refused("noDeadline")
        self._party = replace(self._party, acted=tuple(self._party.heroes))
        return self._settle([], now)

    def _settle(self, commits: list[Commit], now: int) -> list[Effect]:
        for _ in range(_MOST_IDLE_ROUNDS):
            if self.engine.state.ending or any(map(self._is_awaited, self._party.heroes)):
                break
            commits.append(self.engine.submit(_ROUND))
            self._open_round(now)
        if self._in_trial or not commits:
            return []
        return [
            _felt(player_id, felt)
            for player_id, viewpoint in self._viewpoints.items()
            if (felt := viewpoint.follow(commits))
        ]

    def _open_round(self, now: int) -> None:
        party = self._party
        self._party = replace(party, acted=(), due=None if party.turn_ms is None else now + party.turn_ms)

    def _is_awaited(self, player_id: str) -> bool:
        engine, hero_id = self.engine, self._party.heroes[player_id]
        if player_id in self._party.acted or not alive(engine.state.entities[hero_id]):
            return False
        # Nearly always a hero can wait, and one check is far cheaper than the whole list.
        return engine.check(Action("wait", hero_id)).legal or not all(move.free for move in self.actions(player_id))

    @contextmanager
    def trial(self, seed: int) -> Iterator[None]:
        before = self._party, self._in_trial
        self._in_trial = True
        try:
            with self.engine.trial(seed):
                yield
        finally:
            self._party, self._in_trial = before

    def actions(self, player_id: str) -> list[Move]:
        return self._moves(player_id, self.engine.available_actions(self.hero_of(player_id)))

    def _moves(self, player_id: str, legal: Iterable[Choice]) -> list[Move]:
        if not alive(self.engine.state.entities[self.hero_of(player_id)]):
            return []
        moves = map(self._move, legal)
        return [move for move in moves if move.free] if player_id in self._party.acted else list(moves)

    def _move(self, choice: Choice) -> Move:
        action = choice.action
        args: dict[str, Any] = {"targetIds": list(action.target_ids)} if action.target_ids else {}
        hints: dict[str, Any] = {} if choice.odds is None else {"odds": choice.odds}
        if action.tool_id is not None:
            args["toolId"] = action.tool_id
        if action.parameters:
            args["parameters"] = action.parameters
        if choice.costs:
            hints["costs"] = choice.costs
        if choice.rash:
            hints["rash"] = True
        return Move(action.verb, args, choice.label, self._verbs[action.verb].free, hints or EMPTY)

    def _viewpoint(self, player_id: str) -> Viewpoint:
        """A viewpoint cannot be rolled back, so a trial gets one to throw away."""
        hero_id = self.hero_of(player_id)
        return Viewpoint(self.engine, hero_id) if self._in_trial else self._viewpoints[player_id]

    def known(self, player_id: str) -> View:
        """The `state` of this player's view, as live records and without the cost of prose. Bots read this."""
        return self._viewpoint(player_id).known

    def scene(self, player_id: str) -> SceneDescription:
        """The `scene` of this player's view."""
        return describe_scene(self.engine.state, self.hero_of(player_id))

    def refusals(self, player_id: str) -> list[tuple[str, str]]:
        """The `refused` of this player's view: the label of each action that a menu shows as barred, and why."""
        return _barred(self._choices(player_id))

    def _choices(self, player_id: str) -> list[Choice]:
        return [choice for row in self.engine.list_actions(self.hero_of(player_id)) for choice in row.choices]

    def view(self, player_id: str | None) -> Json:
        party, deadline = self._party, self.deadline()
        public = {
            "type": "world",
            "title": self.engine.world.title,
            "round": self.engine.state.round,
            "acted": list(party.acted),
            "waitingFor": list(filter(self._is_awaited, party.heroes)),
            "deadline": deadline and deadline.at,
        }
        if player_id is None:
            return public
        viewpoint, choices = self._viewpoint(player_id), self._choices(player_id)
        return {
            **public,
            **viewpoint.picture(),
            "heroes": dict(party.heroes),
            "actions": plain(self._moves(player_id, (choice for choice in choices if choice.legal))),
            "refused": [{"label": label, "reason": reason} for label, reason in _barred(choices)],
            **({"loops": viewpoint.listen()} if player_id in self._listeners else {}),
        }

    def result(self) -> Mapping[str, Any] | None:
        state = self.engine.state
        if (ending := state.ending) is None:
            return None
        told = [event.payload.text for event in state.event_log if event.type == "game.ended"]
        return {
            "winners": list(self._party.heroes) if ending["outcome"] == "victory" else [],
            "reason": told[-1] if told else "",
            "ending": ending["id"],
            "outcome": ending["outcome"],
        }

    def deadline(self) -> Deadline | None:
        due = self._party.due
        return None if due is None or self.engine.state.ending else Deadline(due, _TIME_UP)

    def score(self, player_id: str) -> None:
        """Heroes win or lose together."""

    def invariants(self) -> list[str]:
        heroes = (self.engine.state.entities[hero_id] for hero_id in self._party.heroes.values())
        return self._faults + [
            f"{hero.id} has {hp} hp."
            for hero in heroes
            if not 0 <= (hp := hero.resources.get("hp", 0)) <= hero.resources.get("maxHp", hp)
        ]

    def digest(self) -> str:
        party = self._party
        return blake2b(
            msgspec.json.encode((self.engine.state_hash(), party.acted, party.due)), digest_size=16
        ).hexdigest()

    def dump(self) -> bytes:
        logs = {player_id: list(one.log) for player_id, one in self._viewpoints.items() if one.log is not None}
        return msgspec.json.encode((self._party, logs)) + b"\n" + self.engine.serialize()

    def checkpoint(self) -> bytes:
        records = self._records = []
        document = self.engine.document
        projection = document.project(omit_event_log=True)
        self.engine.keep(lambda commit, seal: records.append(write_record(commit, seal, document, projection)))
        for viewpoint in self._viewpoints.values():
            viewpoint.new_lines = 0
        return self.dump()

    def changes(self) -> bytes:
        lines = {
            key: list(one.log)[-one.new_lines :] for key, one in self._viewpoints.items() if one.log and one.new_lines
        }
        return b"".join([msgspec.json.encode((self._party, lines)), b"\n", *self._records])


def _barred(choices: Iterable[Choice]) -> list[tuple[str, str]]:
    return list({(one.label, one.reason or ""): None for one in choices if one.label and not one.legal})


def _felt(player_id: str, felt: Json) -> Effect:
    return {"type": "felt", "to": [player_id], **felt}
