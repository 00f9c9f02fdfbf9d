"""`run` and `packs`."""

from __future__ import annotations

import json
import os
import shlex
import sys
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from .errors import harmless
from .options import RulesOption, fail, modules_from, reported

if TYPE_CHECKING:
    from .terminal.face import Face


class VoiceKind(StrEnum):
    ESPEAK = "espeak"
    NEURAL = "neural"


PlainOption = Annotated[bool, typer.Option("--plain", help="Line by line, as for a screen reader or a pipe.")]
MuteOption = Annotated[bool, typer.Option("--mute", help="No sound.")]


def run(
    world: Annotated[str | None, typer.Argument(help="A starter's id, or a world's file or folder.")] = None,
    seed: Annotated[
        int | None, typer.Option(min=0, max=2**128 - 1, show_default=False, metavar="N", help="Fix the dice.")
    ] = None,
    resume: Annotated[bool, typer.Option("--continue", help="Go on with the latest unfinished game.")] = False,
    load: Annotated[
        str | None, typer.Option(metavar="SAVE", help="Play on from a named save, or a save's file.")
    ] = None,
    default_hero: Annotated[bool, typer.Option("--default-hero", help="Skip making a hero.")] = False,
    random_hero: Annotated[bool, typer.Option("--random-hero", help="Roll a hero from the seed.")] = False,
    plain: PlainOption = False,
    ascii_only: Annotated[bool, typer.Option("--ascii", help="--plain, in ASCII alone.")] = False,
    mute: MuteOption = False,
    voice: Annotated[bool, typer.Option("--voice", help="Speak the dialogue.")] = False,
    voice_kind: Annotated[VoiceKind, typer.Option(help="Which voice --voice uses.")] = VoiceKind.ESPEAK,
    rules: RulesOption = None,
    reload: Annotated[bool, typer.Option("--reload", help="Pick up edits to the world as you play.")] = False,
    debug: Annotated[bool, typer.Option("--debug", help="Add the commands goto, grant, set and beat.")] = False,
    attach: Annotated[str | None, typer.Option(metavar="HOST:PORT", help="Play a running sidecar's game.")] = None,
    hero: Annotated[str | None, typer.Option(metavar="ID", help="With --attach: whose eyes to use.")] = None,
    watch: Annotated[bool, typer.Option("--watch", help="With --attach: only look on.")] = False,
    token: Annotated[str | None, typer.Option(envvar="AI_RPG_ENGINE_TOKEN", help="With --attach: its token.")] = None,
    pack: Annotated[str | None, typer.Option(metavar="ID", help="The same as WORLD.")] = None,
    list_packs: Annotated[bool, typer.Option("--list-packs", help="The same as the command packs.")] = False,
) -> None:
    """Play in the terminal. The game saves itself after every turn.

    Example: ai-rpg-engine run chapel-threshold --seed 7
    """
    if list_packs:
        packs()
        return
    new = {"--seed": seed is not None, "--default-hero": default_hero, "--random-hero": random_hero}
    _at_most_one({"WORLD": world, "--pack": pack, "--attach": attach})
    _at_most_one({"--default-hero": default_hero, "--random-hero": random_hero})
    _at_most_one({"--reload": reload, "--attach": attach})
    _at_most_one({"--debug": debug, "--attach": attach})
    for flag, given in new.items():
        _at_most_one({flag: given, "--continue": resume, "--load": load, "--attach": attach})
    if (hero or watch) and not attach:
        fail("FLAGS_CONFLICT", "--hero and --watch go with --attach.")
    with reported():
        from ai_rpg_engine.core import Engine, load_world
        from ai_rpg_engine.core.saves import read_file

        from .terminal.shelf import Shelf
        from .terminal.sitting import Sitting, Visit, Wishes

        loaded, modules = load_world(source) if (source := world or pack) else None, modules_from(rules)
        who: Literal["ask", "default", "random"] = "default" if default_hero else "random" if random_hero else "ask"
        engine = Engine.deserialize(read_file(Shelf().find(load)), loaded, modules) if load else None
        spoken = voice_kind.value if voice else None
        wishes = Wishes(loaded, seed, who, resume, engine, modules, mute, spoken, reload, debug)
        sitting = Visit(wishes, *_address(attach), hero, watch, token) if attach else Sitting(wishes)
        sit(sitting, plain=plain, ascii_only=ascii_only)
        if sitting.farewell:
            flags = shlex.join(word for path in rules or () for word in ("--rules", str(path)))
            print(harmless(f"{sitting.farewell} {flags}".rstrip()))


def _at_most_one(flags: dict[str, object]) -> None:
    if len(given := [flag for flag, value in flags.items() if value]) > 1:
        fail("FLAGS_CONFLICT", f"{' and '.join(given)} do not go together.")


def _address(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    if not (port.isdecimal() and len(port) < 6 and 0 < int(port) < 65536):
        fail("ATTACH_MALFORMED", f"--attach takes HOST:PORT, such as 127.0.0.1:47820, not {text!r}.")
    return host.strip("[]") or "127.0.0.1", int(port)


def sit(sitting: Callable[[Face], Awaitable[None]], *, plain: bool, ascii_only: bool = False) -> None:
    """Run a sitting on the face that suits this terminal."""
    import asyncio

    from ai_rpg_engine.sidecar import SESSION_CLOSED, SidecarError

    from .terminal.face import Quit

    ascii_only = ascii_only or os.environ.get("ASCII_ONLY") == "1"
    terminal = sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    try:
        if plain or ascii_only or not terminal:
            from .terminal.plain import PlainFace

            async def plainly() -> None:
                await sitting(face)

            face = PlainFace(ascii_only)
            with closing(face), suppress(Quit, KeyboardInterrupt):
                asyncio.run(plainly())
        else:
            # Textual reads this on import. At its 60 frames a second, half of a turn is waiting for the next one.
            os.environ.setdefault("TEXTUAL_FPS", "240")
            from .terminal.app import PlayerApp

            PlayerApp(sitting).play()
    except SidecarError as error:
        # The sidecar words its refusals for a programmer, who would send these and not type them.
        message = error.message.replace("params.token", "--token").replace("params.capabilities.viewerId", "--hero")
        fail("SIDECAR_GONE" if error.code == SESSION_CLOSED else "SIDECAR_REFUSED", message)


def packs(as_json: Annotated[bool, typer.Option("--json", help="For programs.")] = False) -> None:
    """List the starter worlds."""
    from ai_rpg_engine.core import starters

    found = starters()
    if as_json:
        print(json.dumps([{"id": one.id, "name": one.title, "tagline": one.tagline} for one in found], indent=2))
        return
    for one in found:
        print(f"{one.id:{max(len(other.id) for other in found)}}  {one.title}: {one.tagline}")
