"""Plays one game through a sidecar client, which may lead to this process or to another."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from typing import Any

from ai_rpg_engine.core import BadInput, SaveError
from ai_rpg_engine.sidecar import SESSION_CLOSED, AsyncSidecarClient, SidecarError

from . import pages
from .face import BACK, Entry, Face, Line, Quit, numbered
from .keeper import Keeper
from .menus import TRADE, Fold, Option, main_menu, options_of
from .parser import Parser, Puzzled, Several, Unlisted, names_it, words_of
from .picture import Json, Picture
from .routes import route
from .story import begun, is_refusal, present, resumed, tell

_RECAP_TICKS = 6
_PAGES: dict[str, tuple[str, Callable[[Picture], list[Line]]]] = {
    "inventory": ("Inventory", pages.inventory),
    "journal": ("Journal", pages.journal),
    "sheet": ("Character", pages.sheet),
    "map": ("Map", pages.zone_map),
    "summary": ("Your story", pages.deeds),
}
_ALIASES = {
    "inventory": "i inv bag items",
    "journal": "j quests quest",
    "sheet": "c character stats status party abilities",
    "map": "m exits",
    "help": "h verbs",
    "undo": "u",
    "quit": "q exit",
    "menu": "back",
    "save": "",
    "load": "restore",
    "restart": "",
    "summary": "score",
}
_COMMANDS = {word: command for command, aliases in _ALIASES.items() for word in (command, *aliases.split())}


class Load(Exception):
    """The player wants another saved game in place of this one."""

    def __init__(self, name: str) -> None:
        self.name = name


class Restart(Exception):
    """The player wants a new game."""


class Controller:
    """Without a `keeper`, the game is somebody else's to save."""

    def __init__(
        self,
        client: AsyncSidecarClient,
        face: Face,
        *,
        keeper: Keeper | None = None,
        hear: Callable[[Json], None] | None = None,
        cheat: Callable[[str], bool] | None = None,
    ) -> None:
        self._client, self._face, self._keeper, self._hear, self._cheat = client, face, keeper, hear, cheat
        self._came_from: str | None = None
        self._rows: list[Json] = []
        self._options: list[Option] = []
        self._submenu: Fold | None = None
        self._changed = asyncio.Event()
        self._watching = self._trading = self._round_owed = False
        self.picture: Picture

    async def begin(self, *, viewer_id: str | None = None, watching: bool = False, token: str | None = None) -> None:
        client, self._watching = self._client, watching
        client.listeners.on_tick, client.listeners.on_felt = self._on_tick, self._on_felt
        client.listeners.on_stale = lambda _: self._changed.set()
        client.listeners.on_closing = lambda _: self._changed.set()
        wanted: dict[str, Any] = {"presentation": True, "prose": True, "audio": True, "writes": not watching}
        hello = await client.initialize(token=token, **wanted, **({"viewerId": viewer_id} if viewer_id else {}))
        if not hello["capabilities"].get("prose"):
            raise SidecarError(SESSION_CLOSED, "That sidecar has no `prose` capability, so there is nothing to read.")
        await self._look_again()
        tick = self.picture.mirror["meta"]["tick"]
        past = (await client.replay(from_tick=max(0, tick - _RECAP_TICKS)))["events"]
        self._face.say(*(resumed if tick else begun)(past, self.picture))

    async def play(self) -> None:
        """Until the player quits or asks for another game. It can be called again after a `Load` that failed."""
        while True:
            if self._client.stale:
                await self._look_again()
            if self._changed.is_set():
                self._changed.clear()
                self._rows = (await self._client.list_actions())["actions"]
                self._options, self._submenu = options_of(self._rows, self.picture), None
                # A stall stays open from one purchase to the next.
                if self._trading and not self.picture.in_fight:
                    self._submenu = self._fold_named(TRADE)
            self._face.show(self.picture)
            menu = self._menu()
            if (answer := await self._ask(menu)) is None:
                continue
            try:
                await self._answer(answer, menu)
            except (BadInput, SaveError) as error:
                self._face.say(Line(str(error), "refusal"))
            except SidecarError as error:
                if error.code == SESSION_CLOSED:
                    raise
                self._face.say(Line(error.message, "refusal"))

    async def _look_again(self) -> None:
        scene = (await self._client.snapshot())["scene"]
        self.picture = Picture(self._client.mirror, scene)
        self._changed.set()

    def _on_tick(self, update: Json) -> None:
        self._changed.set()
        if not self._client.stale:
            left, self.picture = self.picture.zone["id"], Picture(self._client.mirror, update["scene"])
            self._came_from = self._came_from if left == self.picture.zone["id"] else left
            self._face.say(*tell(update["events"], self.picture))

    def _on_felt(self, felt: Json) -> None:
        self._face.feel(felt.get("uiEffects", ()))
        if self._hear:
            self._hear(felt)

    def _menu(self) -> list[Option | Fold | tuple[Entry, str]]:
        """An entry with a text stands for typing that text."""
        if self._submenu:
            return [*self._submenu.options, (BACK, "menu")]
        leave = (Entry("Quit"), "quit")
        if self._watching:
            return [leave]
        if self.picture.ending or not self._options:
            # The first is harmless, for whoever is still pressing Enter to attack.
            undo = [(Entry("Undo the last turn"), "undo")] if self._keeper and self._keeper.earlier else []
            restart = [(Entry("Begin a new game"), "restart")] if self._keeper else []
            return [(Entry("Look back on this game", leads_on=True), "summary"), *undo, *restart, leave]
        others = [option for option in self._options if option.verb != "choose"]
        aside = [Fold("Do something else", others)] if self.picture.conversation else []
        return [*main_menu(self._options, self.picture), *aside]

    def _fold_named(self, text: str) -> Fold | None:
        folds = (item for item in self._menu() if isinstance(item, Fold))
        return next((fold for fold in folds if words_of(fold.title) == words_of(text)), None)

    async def _ask(self, menu: Sequence[Option | Fold | tuple[Entry, str]]) -> str | None:
        """None if the world moved, by someone else's doing, before the player answered."""
        entries = [item.entry if isinstance(item, (Option, Fold)) else item[0] for item in menu]
        ending = self.picture.ending
        prompt = self._submenu.title if self._submenu else f"The end: {ending['outcome']}" if ending else ""
        asking = asyncio.ensure_future(self._face.ask(prompt, entries))
        moved = asyncio.ensure_future(self._changed.wait())
        try:
            await asyncio.wait([asking, moved], return_when=asyncio.FIRST_COMPLETED)
            return asking.result() if asking.done() else None
        finally:
            asking.cancel()
            moved.cancel()
            await asyncio.gather(asking, return_exceptions=True)

    async def _answer(self, answer: str, menu: Sequence[Option | Fold | tuple[Entry, str]]) -> None:
        submenu, self._submenu, self._trading = self._submenu, None, False
        if (picked := numbered(answer, len(menu))) is None:
            await self._typed(answer, submenu)
        elif isinstance(item := menu[picked], Fold):
            self._submenu = item
        elif isinstance(item, Option):
            self._trading = submenu is not None and submenu.title == TRADE
            await self._take(item)
        else:
            await self._typed(item[1], None)

    async def _typed(self, text: str, submenu: Fold | None) -> None:
        if fold := self._fold_named(TRADE if words_of(text) == ["shop"] else text):
            self._submenu = fold
            return
        first, _, rest = text.strip().partition(" ")
        command = "help" if first == "?" else _COMMANDS.get(first.casefold())
        if command and (not rest or command in ("save", "load")):
            await self._command(command, rest.strip())
            return
        if self._cheat and self._cheat(text):
            return
        if not first or first.isdecimal():
            self._submenu = submenu
            self._face.say(Line('Pick a number from the menu, type what you want to do, or type "help".', "refusal"))
            return
        parser = Parser([row["verb"] for row in self._rows], self._options, self.picture.names(self._came_from))
        among = parser.narrow(words_of(text), submenu.options) if submenu and words_of(text) else []
        meaning = among[0] if len(among) == 1 else parser.parse(text, _ALIASES)
        # A slip leaves the question open.
        self._submenu = submenu if isinstance(meaning, Puzzled) else None
        await self._understood(meaning)

    async def _understood(self, meaning: Option | Several | Unlisted | Puzzled) -> None:
        if isinstance(meaning, Option):
            await self._take(meaning)
        elif isinstance(meaning, Several) and meaning.all_of_them:
            for option in meaning.options:
                if not self.picture.ending:
                    await self._take(option)
        elif isinstance(meaning, Several):
            self._submenu = Fold("Which do you mean?", meaning.options)
        elif isinstance(meaning, Puzzled):
            self._face.say(Line(meaning.message, "refusal"))
        elif meaning.verb == "move" and meaning.words and names_it(meaning.words, self.picture.zone["name"]):
            self._face.say(Line("You are there already.", "refusal"))
        elif meaning.verb == "move" and (steps := route(self.picture, meaning.words)):
            await self._travel(steps)
        else:
            events = (await self._client.preview(meaning.verb, meaning.target_ids))["events"]
            reason = next((event.get("text") for event in events if is_refusal(event)), None)
            self._face.say(Line(f"{reason or 'That is not on offer here.'} {meaning.hint}".strip(), "refusal"))

    async def _travel(self, steps: Sequence[str]) -> None:
        """A turn for each step. Anything that needs the player stops it."""
        for zone_id in steps:
            hp = self.picture.hero.hp
            await self._take(Option("move", {"targetIds": [zone_id]}, ""))
            now = self.picture
            if now.zone["id"] != zone_id or now.in_fight or now.conversation or now.ending or now.hero.hp < hp:
                return

    async def _take(self, option: Option) -> None:
        if self._watching:
            self._face.say(Line("You are only watching.", "refusal"))
            return
        if self._round_owed:
            # The disk filled up in the middle of the last turn.
            await self._let_the_world_answer()
        before = self._keeper.mark() if self._keeper and option.verb != "inspect" else None
        result = await self._client.request("submitAction", {"verb": option.verb, **option.arguments})
        if any(is_refusal(event) for event in result["events"]):
            return
        if self._keeper and before:
            self._keeper.earlier.append(before)
        if not option.free and not self.picture.ending:
            await self._let_the_world_answer()

    async def _let_the_world_answer(self) -> None:
        self._round_owed = True
        await self._client.advance()
        self._round_owed = False

    async def _command(self, command: str, argument: str) -> None:
        if command == "quit":
            raise Quit
        if command in _PAGES:
            title, lines = _PAGES[command]
            self._face.page(title, lines(self.picture))
        elif command == "help":
            self._face.page("How to play", pages.how_to_play(self._rows))
        elif command == "menu":
            self._face.say()
        else:
            await self._manage(command, argument)

    async def _manage(self, command: str, argument: str) -> None:
        if self._keeper is None:
            self._face.say(
                Line("This game belongs to the sidecar, so it cannot be saved or turned back here.", "refusal")
            )
        elif command == "load":
            raise Load(argument)
        elif command == "restart":
            raise Restart
        elif command == "save":
            self._face.say(Line(self._keeper.save(argument), "faint"))
        elif self._keeper.earlier:
            self._keeper.undo()
            self._round_owed = False
            await self._look_again()
            self._face.say(Line("You take back your last turn.", "faint"), *present(self.picture))
        else:
            self._face.say(Line("There is no turn to take back.", "refusal"))
