"""`replay` and `inspect-save`."""

from __future__ import annotations

import json
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .errors import harmless
from .options import RulesOption, fail, modules_from, reported
from .referee_options import Trusted
from .referee_records import is_record, replay_record
from .run import MuteOption, PlainOption, sit

if TYPE_CHECKING:
    from ai_rpg_engine.core import Engine

SaveArgument = Annotated[
    str | None, typer.Argument(help="A save's name or file, or a journal. By default, the game played last.")
]
WorldOption = Annotated[
    str | None, typer.Option("--world", "--pack", help="The world, if it is no longer where the save says.")
]
_SECONDS_PER_LETTER = 0.012


def _open(save: str | None, world: str | None, rules: list[Path] | None) -> Engine:
    from ai_rpg_engine.core import Engine, SaveError
    from ai_rpg_engine.core.saves import read_file

    from .terminal.shelf import Shelf

    shelf = Shelf()
    if (path := shelf.find(save) if save else shelf.latest()) is None:
        raise SaveError("save.missing", "No game has been played yet. Name a save or a file.")
    return Engine.deserialize(read_file(path), world, modules_from(rules))


def replay(
    save: SaveArgument = None,
    to: Annotated[int | None, typer.Option(metavar="TICK", help="Play on from this tick, as a new game.")] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Tell the story as it is played back.")] = False,
    world: WorldOption = None,
    rules: RulesOption = None,
    plain: PlainOption = False,
    mute: MuteOption = False,
    trusted: Trusted = False,
) -> None:
    """Play a game again from its seed and inputs, and check that every tick comes out the same.

    It also opens a record from simulate, balance or audit. There --watch lists every move, and --to shows the views.

    Example: ai-rpg-engine replay before-the-crypt --to 40
    """
    from ai_rpg_engine.core.replays import Divergence, rewind, verify

    if save and is_record(save):
        replay_record(Path(save), world, rules or (), trusted=trusted, watch=watch, to=to)
        return
    with reported():
        recorded = _open(save, world, rules)
        try:
            if watch:
                _watch(recorded, recorded.tick if to is None else to)
            if to is not None:
                _play_on(rewind(recorded, to), plain, mute)
            else:
                verify(recorded)
                print(f"All {recorded.tick} ticks replay the same, to the hash {recorded.state_hash()}.")
        except Divergence as divergence:
            fail("REPLAY_DIFFERS", str(divergence))


def _play_on(engine: Engine, plain: bool, mute: bool) -> None:
    from .terminal.sitting import Sitting, Wishes

    sitting = Sitting(Wishes(engine=engine, modules=engine.state.rulebook.added, mute=mute))
    sit(sitting, plain=plain)
    print(harmless(sitting.farewell))


def _watch(recorded: Engine, until: int) -> None:
    from ai_rpg_engine.core.replays import replay as begin
    from ai_rpg_engine.presentation import present_all

    engine, commits = begin(recorded)
    events = tuple(engine.query_events())
    while True:
        for seen in present_all(engine.state, events):
            if seen.text:
                print(f"{seen.event.tick:>5}  {harmless(seen.text)}", flush=True)
                if sys.stdout.isatty():
                    time.sleep(0.15 + _SECONDS_PER_LETTER * min(200, len(seen.text)))
        if engine.tick >= until or (commit := next(commits, None)) is None:
            return
        events = commit.events


def inspect_save(
    save: SaveArgument = None,
    as_json: Annotated[bool, typer.Option("--json", help="For programs.")] = False,
    world: WorldOption = None,
    rules: RulesOption = None,
) -> None:
    """Check a save or a journal, history and all, and sum it up.

    Example: ai-rpg-engine inspect-save before-the-crypt --json
    """
    from ai_rpg_engine.core.saves import FORMAT

    with reported():
        engine = _open(save, world, rules)
        events = sum(len(entry.events) for entry in engine.history.entries())
    state = engine.state
    heroes = [state.entities[key] for key in state.hero_ids]
    summary: dict[str, Any] = {
        "format": FORMAT,
        "world": engine.world.id,
        "seed": state.meta["seed"],
        "tick": state.tick,
        "round": state.round,
        "events": events,
        "ending": state.ending,
        "rules": [module.id for module in state.rulebook.added],
        "heroes": [{"id": h.id, "name": h.name, "zoneId": h.zone_id, "hp": h.resources.get("hp")} for h in heroes],
        "hash": engine.state_hash(),
    }
    if as_json:
        print(json.dumps(summary, indent=2))
        return
    summary["ending"] = state.ending and f"{state.ending['id']} ({state.ending['outcome']})"
    summary["rules"] = ", ".join(summary["rules"])
    summary["heroes"] = "; ".join(f"{hero['name']}, {hero['hp']} hp, in {hero['zoneId']}" for hero in summary["heroes"])
    for key, value in summary.items():
        if value not in (None, ""):
            print(harmless(f"{key:8}{value}"))
