"""One sitting at the terminal: which game, which hero, and then play until the player leaves."""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Literal

from ai_rpg_engine.audio_director import sounds_of
from ai_rpg_engine.core import Engine, Module, SaveError, World, load_world, starters
from ai_rpg_engine.core.journal import Journal
from ai_rpg_engine.core.rules.builds import random_build
from ai_rpg_engine.core.saves import read_file
from ai_rpg_engine.sidecar import AsyncSidecarClient, Sidecar

from .controller import Controller, Load, Restart
from .creation import ask_for_hero, choose
from .face import BACK, Entry, Face, Line
from .keeper import Keeper, finish_the_turn
from .pages import WELCOME
from .shelf import Shelf, name_of
from .sound import Sound
from .workshop import DEBUG_HELP, debug_command, follow_edits, slips_in

_MOST_LISTED = 30


@dataclass(frozen=True)
class Wishes:
    """What the command line has settled. The rest is asked."""

    world: World | None = None
    seed: int | None = None
    hero: Literal["ask", "default", "random"] = "ask"
    resume: bool = False
    engine: Engine | None = None
    """A game to play on from, as a new game."""
    modules: Sequence[Module] = ()
    mute: bool = False
    voice: str | None = None
    reload: bool = False
    debug: bool = False


class Sitting:
    def __init__(self, wishes: Wishes) -> None:
        self._wishes, self._shelf = wishes, Shelf()
        self.farewell = ""

    async def __call__(self, face: Face) -> None:
        journal = await self._open(face)
        while True:
            try:
                journal = await self._play(face, journal)
            except Restart:
                face.show(None)
                self._wishes = replace(self._wishes, seed=None, hero="ask", resume=False, engine=None)
                journal = await self._open(face)

    async def _open(self, face: Face) -> Journal:
        wishes = self._wishes
        if wishes.engine:
            wishes.engine.catch_up()
            return self._shelf.begin(wishes.engine)
        unfinished = self._shelf.unfinished(wishes.world.id if wishes.world else None)
        if wishes.resume:
            if not unfinished:
                raise SaveError("save.missing", "There is no unfinished game to continue.")
            return self._resume(unfinished[0])
        # Whoever asks for a seed or a hero is asking for a new game.
        offer = unfinished if wishes.seed is None and wishes.hero == "ask" else []
        while isinstance(picked := await self._pick_game(face, offer), Path):
            try:
                return self._resume(picked)
            except SaveError as error:
                face.say(Line(str(error), "refusal"))
                offer = [path for path in offer if path != picked]
        face.say(Line(picked.title, "title"), *([Line(picked.description, "prose")] if picked.description else []))
        seed = secrets.randbelow(1_000_000) if wishes.seed is None else wishes.seed
        hero = {"build": random_build(picked, seed)} if wishes.hero == "random" else {}
        if wishes.hero == "ask":
            hero = await ask_for_hero(face, picked, seed)
        face.say(Line(f'Seed {seed}. Type "help" at any time.', "faint"))
        engine = Engine(picked, seed, modules=wishes.modules, hero=hero)
        face.say(*slips_in(engine))
        return self._shelf.begin(engine)

    async def _pick_game(self, face: Face, offer: list[Path]) -> World | Path:
        world = self._wishes.world
        worlds = [] if world else starters()
        entries = [Entry("Continue", _about(path)) for path in offer[:1]]
        entries += [Entry(f"Begin {world.title}")] if world else [Entry(one.title, one.tagline) for one in worlds]
        older = [Entry(_about(path)) for path in offer[1:_MOST_LISTED]]
        more = [Entry("An older game...", leads_on=True)] if older else []
        if not world:
            face.say(*WELCOME)
        while True:
            picked = await choose(face, "What will you play?", entries + more) if len(entries) > 1 else 0
            if offer and picked == 0:
                return offer[0]
            if picked < len(entries):
                return world or load_world(worlds[picked - bool(offer)].id)
            if (picked := await choose(face, "Which game?", [*older, BACK])) < len(older):
                return offer[picked + 1]

    def _resume(self, path: Path) -> Journal:
        journal = Journal.open(path, self._wishes.world, self._wishes.modules)
        with ExitStack() as on_failure:
            on_failure.enter_context(journal)
            finish_the_turn(journal.engine)
            journal.engine.catch_up()
            on_failure.pop_all()
        return journal

    async def _play(self, face: Face, journal: Journal) -> Journal:
        """Returns the game that the player loads in place of this one."""
        with ExitStack() as stack:
            stack.callback(self._put_away, journal)
            hear = stack.enter_context(_sound(face, self._wishes, journal.engine.world))
            sidecar = Sidecar(journal.engine, journal=journal)
            keeper = Keeper(sidecar, self._shelf)
            if self._wishes.reload:
                stack.callback(asyncio.ensure_future(follow_edits(keeper, face)).cancel)
            if self._wishes.debug:
                face.say(Line(f"Debug commands: {DEBUG_HELP}.", "faint"))
            async with AsyncSidecarClient.in_memory(sidecar) as client:
                cheat = partial(debug_command, keeper, face) if self._wishes.debug else None
                controller = Controller(client, face, keeper=keeper, hear=hear, cheat=cheat)
                await controller.begin()
                while True:
                    try:
                        await controller.play()
                    except Load as wanted:
                        if loaded := await self._load(face, wanted.name):
                            return loaded

    async def _load(self, face: Face, name: str) -> Journal | None:
        try:
            if not name:
                saves = self._shelf.named()[:_MOST_LISTED]
                entries = [Entry(name_of(path), _when(path)) for path in saves]
                if (picked := await choose(face, "Load which save?", [*entries, BACK])) == len(saves):
                    return None
                name = str(saves[picked])
            engine = Engine.deserialize(read_file(self._shelf.find(name)), modules=self._wishes.modules)
            engine.catch_up()
            return self._shelf.begin(engine)
        except SaveError as error:
            face.say(Line(str(error), "refusal"))
            return None

    def _put_away(self, journal: Journal) -> None:
        path = self._shelf.put_away(journal)
        again = (
            f'ai-rpg-engine replay "{path}" --watch' if journal.engine.state.ending else "ai-rpg-engine run --continue"
        )
        self.farewell = f"Your game is saved. To {'see it again' if journal.engine.state.ending else 'go on'}: {again}"


@dataclass(frozen=True)
class Visit:
    """A sitting at somebody else's sidecar."""

    wishes: Wishes
    host: str
    port: int
    viewer_id: str | None
    watching: bool
    token: str | None
    farewell: str = ""

    async def __call__(self, face: Face) -> None:
        async with await AsyncSidecarClient.connect(self.port, self.host) as client:
            with _sound(face, self.wishes, None) as hear:
                controller = Controller(client, face, hear=hear)
                await controller.begin(viewer_id=self.viewer_id, watching=self.watching, token=self.token)
                await controller.play()


@contextmanager
def _sound(face: Face, wishes: Wishes, world: World | None) -> Iterator[Callable[..., None] | None]:
    if wishes.mute:
        yield None
    else:
        with Sound(
            sounds_of(world) if world else None, wishes.voice, lambda notice: face.say(Line(notice, "faint"))
        ) as sound:
            yield sound.play


def _when(path: Path) -> str:
    return f"{datetime.fromtimestamp(path.stat().st_mtime):%d %b %H:%M}"


def _about(journal: Path) -> str:
    return f"{journal.name.partition('.')[0].replace('-', ' ').title()}, last played {_when(journal)}"
